"""An answer that was typed into Canvas or Moodle, which export it as a web page."""

import re

TEXT_BOX = re.compile(r".+_\d+_text\.html|onlinetext\.html")
_MARKS = {"sup": ("^(", ")"), "sub": ("_{", "}"), "br": ("\n", "")} | dict.fromkeys(
    ["p", "div", "li", "tr", "h1", "h2", "h3", "h4"], ("", "\n\n")
)


def read_text_box(page: bytes) -> tuple[str, bool]:
    """Its text, and whether it also has pictures. Canvas draws each formula, but keeps the LaTeX."""
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(f"<div>{page.decode(errors='replace')}</div>", "html.parser")
    for tag in soup.find_all(True):
        if formula := tag.get("data-equation-content"):
            tag.replace_with(f"\\({formula}\\)")
        elif tag.name == "head":
            tag.extract()
        elif marks := _MARKS.get(tag.name):
            tag.insert_before(marks[0])
            tag.insert_after(marks[1])
    return soup.get_text().strip(), soup.find("img") is not None
