"""From what people write to claims."""
