"""Check the bounds of bandit theory and concentration of measure."""
