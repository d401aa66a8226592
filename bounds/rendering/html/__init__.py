"""Pages that need no network: MathML for the mathematics, and the style and the script inline."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from bounds.rendering.html.mathml import mathml, with_formulas
from bounds.rendering.step_text import step_rows
from bounds.rendering.text import counted, printable, tally
from bounds.results import MISTAKES, UPHELD, Document, Step

MARGIN = 120  # characters of the source line that are shown on each side of a step


def _source(step: Step) -> tuple[str, str, str]:
    line, (start, end) = printable(step.place.excerpt), step.place.underline
    return line[max(0, start - MARGIN) : start].lstrip(), line[start:end][:1000], line[end : end + MARGIN]


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.PackageLoader(__name__)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    style, script = (loader.get_source(environment, name)[0] for name in ("page.css", "table.js"))
    environment.filters.update(mathml=mathml, rows=step_rows, source=_source, counted=counted, tally=tally)
    environment.filters.update(with_formulas=with_formulas)
    environment.globals.update(
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        MISTAKES=MISTAKES,
        UPHELD=UPHELD,
    )
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def render_html(documents: Sequence[Document]) -> str:
    return render("documents.html", documents=documents)
