"""Whether a claim survives experiment."""
