"""Gather what a report shows beyond the verdicts, and write it: for the catalogue, and for `--out`."""
