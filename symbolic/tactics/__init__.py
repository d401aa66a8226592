"""Untrusted ways to find a proof. Each applies kernel rules, and leaves the rest to the search."""
