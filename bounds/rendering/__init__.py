"""Results as people read them: in a terminal, as Markdown, as figures, in a notebook."""
