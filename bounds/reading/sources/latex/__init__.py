"""LaTeX: tokens, then macro expansion, then structure, since a macro can hide a whole environment."""
