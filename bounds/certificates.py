"""Certificates as users keep them: one proof, or a bundle of the proofs of a chain or a document."""

import json
from collections.abc import Iterable
from typing import Any

from bounds import workers
from bounds.results import FORMAT
from symbolic.evidence import InputError
from symbolic.terms import Claim

SECONDS_PER_PROOF = 60.0


def bundle(certificates: Iterable[dict[str, Any] | None]) -> dict[str, Any]:
    return {"format": FORMAT, "certificates": [each for each in certificates if each]}


def serialized(certificate: dict[str, Any]) -> str:
    return json.dumps(certificate, separators=(",", ":")) + "\n"


def proofs_in(stored: object) -> list[Any]:
    if isinstance(stored, dict) and stored.keys() == {"format", "certificates"}:
        parts = stored["certificates"]
        if stored["format"] == FORMAT and isinstance(parts, list) and parts:
            return parts
    return [stored]


def proved_by(stored: object) -> list[Claim]:
    """The claims that a certificate proves. Raises InputError, or Stopped, with the reason to refuse it."""
    try:
        text = json.dumps(stored)
    except (TypeError, ValueError, RecursionError):
        raise InputError("it is not JSON data") from None
    claims: list[Claim] = workers.call(_replay, text, timeout=SECONDS_PER_PROOF * len(proofs_in(stored)))
    return claims


def _replay(text: str) -> list[Claim]:
    """It runs inside a worker, since the kernel's precision is shared by a whole process."""
    from symbolic.kernel.certificate import replay
    from symbolic.kernel.rule import Rejected

    try:
        return [replay(proof) for proof in proofs_in(json.loads(text))]
    except Rejected as error:
        raise InputError(str(error)) from None
