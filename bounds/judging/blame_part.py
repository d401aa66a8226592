"""A step that cannot be searched whole is still suspect, if a part of it that can has a slip."""

from __future__ import annotations

import re
from dataclasses import replace

from bounds.judging.blame import blame
from bounds.judging.case import Case
from bounds.judging.conventions import WHOLE
from bounds.judging.engines import Engines
from bounds.reading.derivation.relations import UNRANGED
from bounds.reading.derivation.symbols import is_unstated
from symbolic import terms
from symbolic.evidence import Finding, Verdict
from symbolic.terms import Term, call, subterms, var
from symbolic.terms.vocabulary import BINDERS, RELATIONS

_NOT_NUMBERS = re.compile("transpos|vector|matri")


def blame_part(case: Case, engines: Engines) -> Finding | None:
    if case.other or _NOT_NUMBERS.search(case.task.vague):
        return None
    return _of_what_changed(case, engines) or _with_a_range(case, engines)


def _of_what_changed(case: Case, engines: Engines) -> Finding | None:
    core = _core(case.written)
    if core == case.written or core.heads & {*BINDERS, "word", "conditioned"}:
        return None
    finding = _slip_in(core, case, engines)
    if not finding or not finding.repairs:
        return None
    if core.head == "eq" and finding.repairs[0].claim.statement.head != "eq":
        return None
    return replace(finding, reason=f"the part that changed, {core}, fails at typical values")


def _with_a_range(case: Case, engines: Engines) -> Finding | None:
    """Sums and maxima over one index that has no range: it runs to the count in the step, if there is one."""
    ends = {part for part in subterms(case.written) if is_unstated(part)}
    if "member" in case.written.free:
        return None  # a sum over all x is as often over a mass function
    if len(ends) != 1 or not all(map(UNRANGED.fullmatch, case.task.vague.split("; "))):
        return None
    counts = [name for name, kind in case.kinds.items() if kind in WHOLE and name in case.written.free]
    if len(counts) > 1:
        return None
    size = var(counts[0] if counts else "n")
    finding = _slip_in(terms.replace(case.written, dict.fromkeys(ends, size)), case, engines)
    return finding and replace(finding, reason=f"it fails at typical values, with indices from 1 to {size}")


def _slip_in(line: Term, case: Case, engines: Engines) -> Finding | None:
    inner = Case.of(replace(case.task, vague=""), line)
    if inner.protection or not inner.has_same_symbols or not inner.symbols:
        return None
    failure = engines.counterexample(inner.claim(*inner.conventions))
    finding = failure and blame(replace(inner, is_guess=True), failure, engines)
    return replace(finding, verdict=Verdict.SUSPECT) if finding else None


def _core(line: Term) -> Term:
    """Without the sums and terms that both sides have around the one place where they differ."""
    if line.head not in RELATIONS:
        return line
    left, right = line.args
    changed = [at for at, pair in enumerate(zip(left.args, right.args, strict=False)) if pair[0] != pair[1]]
    if left.head != right.head or len(left.args) != len(right.args) or len(changed) != 1:
        return line
    (at,) = changed
    keeps_order = left.head == "add" or (left.head in ("sum", "sum_arms", "integral") and at == 0)
    is_wrapper = keeps_order or (
        line.head == "eq" and left.head in ("mul", "neg", "product") and (at == 0 or left.head == "mul")
    )
    return _core(call(line.head, left.args[at], right.args[at])) if is_wrapper else line
