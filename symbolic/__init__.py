"""What a claim means, and whether it can be proved."""
