"""`python -m bounds` is the `bounds` command."""

from bounds.cli import main

main()
