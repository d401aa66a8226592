"""The compiled loops. They allocate nothing, and count their work in nominal nanoseconds."""
