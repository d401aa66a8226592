"""A term as MathML, which browsers typeset with no script and no font to fetch."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from bounds.rendering.text import around_dollars
from symbolic.terms import Term, plain
from symbolic.terms.latex import latex

_LAYOUT = frozenset(
    re.findall(
        r"\w+",
        "display displaystyle scriptlevel mathvariant stretchy fence form accent movablelimits largeop "
        "lspace rspace width minsize maxsize linethickness columnalign",
    )
)
_FUNCTION = re.compile("[A-Za-z]{2,}")


@lru_cache(maxsize=4096)
def mathml(term: Term) -> Markup:
    return _typeset(latex(term), "block", plain(term))


def with_formulas(comment: str) -> Markup:
    """What the assistant wrote, with mathematics between dollars."""
    parts = enumerate(around_dollars(comment))
    return Markup().join(_typeset(part, "inline", part) if index % 2 else part for index, part in parts)


def _typeset(formula: str, display: str, fallback: str) -> Markup:
    try:
        return Markup(_written(convert_to_element(formula, display=display)))
    except Exception:  # latex2mathml's errors share no class
        return Markup("<code>{}</code>").format(fallback)


def _written(element: Element) -> str:
    """latex2mathml's own output is not escaped, and a name in a term may be anything that a user typed."""
    attributes = {name: value for name, value in element.attrib.items() if name in _LAYOUT}
    text, tag = html.unescape(element.text or ""), element.tag
    if tag == "mi" and _FUNCTION.fullmatch(text):
        tag, attributes = "mo", {"lspace": "0.15em", "rspace": "0.15em"}  # or 2 log T would run together
    opening = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{opening}>{escape(text)}{''.join(map(_written, element))}</{tag}>"
