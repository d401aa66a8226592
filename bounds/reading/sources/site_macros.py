"""The macros that a web site gives to MathJax or KaTeX. The script is matched as text, never run."""

import re

from bounds.reading.sources.latex.expander import Expander
from bounds.reading.sources.text import Sheet, Text

# Where Jekyll, Hugo, Jupyter Book and MyST keep them, from the site's folder.
SITE_FILES = ("_includes/*.html", "_layouts/*.html", "layouts/partials/*.html", "_config.yml", "myst.yml")

_TABLE = re.compile(r"\b(?:[Mm]acros|math)[\"']?\s*:\s*\{?")
_ENTRY = re.compile(
    r"""(?:[\s,]|(?://|\#)[^\n]*\n)*["']?\\{0,2}(?P<name>[A-Za-z]+)["']?\s*:\s*\[?\s*"""
    r"""(?P<quote>["'])(?P<body>(?:\\.|(?!(?P=quote))[^\\\n])*)(?P=quote)"""
    r"""(?:\s*,\s*(?P<count>\d))?(?:\s*,\s*["'](?P<default>[^"'\n]*)["'](?=\s*\]))?(?:\s*\])?"""
)


def learn_site_macros(sheet: Sheet, start: int, end: int, expander: Expander) -> None:
    position = start
    while table := _TABLE.search(sheet.content, position, end):
        position = table.end()
        while entry := _ENTRY.match(sheet.content, position, end):
            position = entry.end()
            is_raw = entry["quote"] == "'" and not table[0].endswith("{")  # YAML's single quotes
            body = entry["body"] if is_raw else re.sub(r"\\([\\\"'])", r"\1", entry["body"])
            count = entry["count"] or max(re.findall(r"#(\d)", body), default="0")
            default = "" if entry["default"] is None else f"[{entry['default']}]"
            latex = f"\\newcommand\\{entry['name']}[{count}]{default}{{{body}}}"
            expander.learn(Text.standing_for(latex, sheet, *entry.span()))
