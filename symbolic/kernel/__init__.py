"""The trusted code: it alone accepts a proof or confirms a counterexample."""
