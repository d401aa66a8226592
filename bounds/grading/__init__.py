"""A class's submissions, checked against the problem sheet. It reports evidence and gives no marks."""
