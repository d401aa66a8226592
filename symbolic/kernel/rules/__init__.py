"""The core rules: logic, algebra, analysis of one variable, intervals, and polynomial leaves."""
