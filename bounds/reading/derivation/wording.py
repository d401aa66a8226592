"""English phrases, listed so that a person can read and extend them."""

import re


def any_of(phrases: str) -> str:
    """A regular expression for phrases that a comma and a space, or a line end, separate."""
    return "(?:" + "|".join(re.split(r",?\n\s*|, ", phrases.strip())) + ")"


def words(phrases: str) -> re.Pattern[str]:
    """Finds any of the phrases, as whole words in either case."""
    return re.compile(rf"(?<![\w-]){any_of(phrases)}(?![\w-])", re.IGNORECASE)


def opening(phrases: str) -> re.Pattern[str]:
    """Matches a sentence that starts with one of the phrases."""
    return re.compile(rf"\W*{any_of(phrases)}(?!\w)", re.IGNORECASE)


def listed(names: str) -> frozenset[str]:
    return frozenset(names.split())
