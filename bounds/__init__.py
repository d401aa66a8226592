"""Prove, refute and simulate the bounds of bandit theory and concentration of measure."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bounds.api import check, check_file, parse, recheck
    from bounds.entries import Entry, catalogue
    from bounds.reading.errors import ReadError
    from bounds.results import Document, Result, Step
    from symbolic.evidence import Verdict

__all__ = [
    "Document", "Entry", "ReadError", "Result", "Step", "Verdict",
    "catalogue", "check", "check_file", "parse", "recheck",
]  # fmt: skip

# Each name is imported on first use, so that `bounds --help` loads none of the engines.
_HOMES = {
    **dict.fromkeys(["check", "check_file", "parse", "recheck"], "bounds.api"),
    **dict.fromkeys(["Entry", "catalogue"], "bounds.entries"),
    **dict.fromkeys(["Document", "Result", "Step", "Verdict"], "bounds.results"),
    "ReadError": "bounds.reading.errors",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bounds' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
