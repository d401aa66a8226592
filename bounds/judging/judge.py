"""The verdict on one step. This runs in a worker, and depends on nothing but its task."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from bounds.judging import narrowings
from bounds.judging.accusation import accusation, accusation_of_a_part
from bounds.judging.case import Case
from bounds.judging.congruence import cancelled
from bounds.judging.earlier import with_earlier
from bounds.judging.engines import DECLARED_SHARE, UNDECLARED_SHARE, UPHELD, Engines
from bounds.judging.generalisations import by_the_goal, reason_in_general
from bounds.judging.meanings import unusual_meaning
from bounds.judging.natural import natural_hypothesis
from bounds.judging.obstacles import obstacle_to_proof
from bounds.judging.readings import other_reading
from bounds.judging.rounding import as_rounded
from bounds.judging.task import LONGEST_SMALL_PROOF, Judgement, Task, proof_size
from bounds.reading.derivation.model import Reach, Role
from bounds.reading.elaboration import Mismatch
from bounds.results import BY_URGENCY, MISTAKES
from symbolic import terms
from symbolic.evidence import TIME_IS_SHORT, Counterexample, Finding, Support, Verdict, Void
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import context_of
from symbolic.terms import Claim, Term, all_of, call, negation, plain, var

FAILING = (*MISTAKES, Verdict.CONDITIONAL)


def judge(task: Task) -> Judgement:
    try:
        return _of_task(task, Engines(task.settings, task.expects_no_proof))
    except Mismatch as error:
        return Judgement(Finding(Verdict.UNKNOWN, str(error)))


def _of_task(task: Task, engines: Engines) -> Judgement:
    if meaning := unusual_meaning(task, engines):
        reason = f"the text gives its own meaning to a usual notation: “{meaning.words}”"
        return Judgement(Finding(Verdict.UNKNOWN, reason))
    first = _of_reading(task, task.readings[0], engines)
    if len(task.readings) == 1 or (task.is_clear and first.finding.verdict not in MISTAKES):
        return first
    others = [_of_reading(task, reading, engines) for reading in task.readings[1:]]
    verdicts = [judgement.finding.verdict for judgement in (first, *others)]
    listed = "; ".join(
        f"{plain(reading)} is {verdict}" for reading, verdict in zip(task.readings, verdicts, strict=True)
    )
    if len({verdict in MISTAKES or verdict for verdict in verdicts}) > 1:
        return Judgement(Finding(Verdict.UNREAD, f"ambiguous, so add brackets: {listed}"))
    return replace(
        first,
        finding=replace(first.finding, notes=(*first.finding.notes, f"it has several readings: {listed}")),
    )


def _of_reading(task: Task, line: Term, engines: Engines) -> Judgement:
    def towards(*, is_assumed: bool) -> Judgement:
        return _of_case(Case.of(task, line, is_assumed=is_assumed), engines)

    def urgency(judgement: Judgement) -> int:
        return BY_URGENCY.index(judgement.finding.verdict)

    first = towards(is_assumed=task.role in (Role.SUFFICIENT, Role.SOLVING))
    if task.role == Role.EQUIVALENCE and first.finding.verdict != Verdict.REFUTED:
        return _both_ways(first, towards(is_assumed=True)) if first.finding.verdict not in MISTAKES else first
    if task.role in (Role.STEP, Role.EQUIVALENCE) or first.finding.verdict in UPHELD or first.quiet:
        return first
    alone = Case.of(replace(task, role=Role.STEP, premise=None), line)
    if task.role == Role.IMPLICATION:  # an arrow may only mean "so"
        is_open = first.finding.verdict == Verdict.UNKNOWN and not (task.earlier or task.needs_proof)
        own = _of_case(alone, engines) if is_open else first
        return replace(own, stands_alone=True) if own.finding.verdict == Verdict.PROVED else first
    if task.role == Role.SOLVING:
        # A bound such as n >= log(δ) follows from the line above only because it always holds.
        if first.finding.repairs and alone.is_about_one_symbol and _always_holds(alone, engines):
            return first
        forward = towards(is_assumed=False)
        is_shown = forward.finding.verdict in UPHELD or forward.quiet
        if first.finding.repairs and not is_shown and forward.finding.verdict not in MISTAKES:
            return replace(first, finding=replace(first.finding, verdict=Verdict.SUSPECT))
        return max(first, forward, key=urgency)
    # What looked like the next line of a requirement may be a fact in its own right.
    if first.finding.verdict in FAILING and not alone.is_about_one_symbol and _always_holds(alone, engines):
        return replace(_of_case(alone, engines), stands_alone=True)
    return first


def _always_holds(case: Case, engines: Engines) -> bool:
    return engines.survives(case.claim(*case.conventions))


def _both_ways(forward: Judgement, backward: Judgement) -> Judgement:
    if forward.finding.verdict == backward.finding.verdict == Verdict.PROVED:
        from bounds.certificates import bundle

        certificate = bundle([forward.finding.certificate, backward.finding.certificate])
        return replace(forward, finding=replace(forward.finding, certificate=certificate))
    return min(
        forward,
        backward,
        key=lambda judgement: (BY_URGENCY.index(judgement.finding.verdict), judgement.quiet),
    )


def _of_case(case: Case, engines: Engines) -> Judgement:
    judgement = with_earlier(case, engines) if case.task.earlier else _alone(case, engines)
    finding = judgement.finding
    if finding.counterexample:
        finding = replace(
            finding, counterexample=replace(finding.counterexample, values=_all_values(case, finding))
        )
    return replace(judgement, finding=finding, implied=case.implied, is_backward=case.is_assumed)


def _alone(case: Case, engines: Engines) -> Judgement:
    if case.line.head == "approx":
        rounded = as_rounded(case, engines)
        if rounded and rounded.verdict == Verdict.REFUTED and (meaning := other_reading(case, engines)):
            return Judgement(Finding(Verdict.CONDITIONAL, meaning), needs=(case.line,))
        return Judgement(rounded or Finding(Verdict.UNKNOWN, "≈ does not say how close the sides should be"))
    if case.line.head == "big_o" and _is_undefined_symbol(case):
        return Judgement(Finding(Verdict.CONDITIONAL, f"it needs {case.written}"), needs=(case.written,))
    # Most steps need little of their context, which is slow to search, and may be stale or misread.
    if proof := _proof_as_written(case, engines):
        return Judgement(_shortest(proof, case, engines))
    judgement = _in_context(case, engines)
    if judgement.finding.verdict != Verdict.UNKNOWN or case.task.needs_proof or TIME_IS_SHORT.is_set():
        return judgement
    if pathwise := narrowings.outcome_by_outcome(case):
        finding = engines.certified(case, pathwise, engines.glance(pathwise))
        if finding.verdict == Verdict.SUPPORTED and not case.vague:
            finding = engines.examine(pathwise, UNDECLARED_SHARE, deep=True)
            finding = engines.certified(case, pathwise, finding)
        is_shown = finding.verdict == Verdict.PROVED or (finding.verdict in UPHELD and not case.vague)
        if is_shown and not obstacle_to_proof(case):
            return Judgement(finding)
    if reason := None if obstacle_to_proof(case) else reason_in_general(case, engines):
        return Judgement(Finding(Verdict.SUPPORTED, reason, support=Support(reason)))
    if (
        case.task.supposed
        and not (case.vague or case.is_assumed)
        and judgement.finding.void in (Void.CONTRADICTION, Void.NO_MODEL)
    ):
        freed = _in_context(narrowings.without_suppositions(case), engines)
        if freed.finding.verdict in UPHELD:
            return freed
    bare = narrowings.without_context(case)
    clear = narrowings.sorted_alone(case) if case.vague else bare
    if clear and not clear.vague and engines.counterexample(clear.claim()):
        second = _in_context(clear, engines)
        if second.finding.verdict == Verdict.SUSPECT or second.quiet:
            return second
    slip = accusation_of_a_part(bare or case, engines)
    return Judgement(slip) if slip else judgement


def _proof_as_written(case: Case, engines: Engines) -> Finding | None:
    written = None if obstacle_to_proof(case) else narrowings.as_written(case)
    if not written or (finding := engines.glance(written)).verdict != Verdict.PROVED:
        return None
    if not finding.conditions:
        return finding
    undefined = Claim(negation(all_of(finding.conditions)), case.folded.given)
    return None if engines.proves(undefined) else finding


def _shortest(proof: Finding, case: Case, engines: Engines) -> Finding:
    """A step is as large as its proof, which may have derived again what the context grants."""
    if (size := proof_size(proof.certificate)) <= LONGEST_SMALL_PROOF:
        return proof
    other = engines.certified(case, case.claim(), engines.glance(case.claim()))
    return other if other.verdict == Verdict.PROVED and proof_size(other.certificate) < size else proof


def _in_context(case: Case, engines: Engines) -> Judgement:
    is_whole = (case.is_stated and not case.vague) or case.task.literal
    share = 1 if case.task.literal else DECLARED_SHARE if is_whole else UNDECLARED_SHARE
    finding = (is_whole and by_the_goal(case, engines)) or engines.examine(case.claim(), share, deep=is_whole)
    if (
        finding.verdict == Verdict.UNKNOWN
        and not (is_whole or case.vague)
        and engines.awaits_samples(case.claim())
    ):
        finding = engines.examine(case.claim(), share, deep=True)
    is_shown = finding.verdict == Verdict.PROVED
    finding = engines.certified(case, case.claim(), finding)
    if finding.verdict in UPHELD and (reason := obstacle_to_proof(case)):
        return Judgement(Finding(Verdict.UNKNOWN, reason))
    is_whole_claim = case.task.is_only_short and case.vague == case.task.vague
    if case.vague and not is_shown:
        if is_whole_claim and finding.verdict == Verdict.SUPPORTED:
            finding = _searched_longer(case, finding, engines)
        if is_whole_claim and finding.verdict == Verdict.SUPPORTED and not engines.divergence(case.claim()):
            return Judgement(finding)
        return Judgement(Finding(Verdict.UNKNOWN, case.vague))
    if finding.verdict == Verdict.REFUTED and case.claim(whole=True) != case.claim():
        wider = engines.examine(case.claim(whole=True), 0.4, deep=is_whole)
        finding = wider if wider.verdict != Verdict.UNKNOWN else finding
    if finding.verdict == Verdict.REFUTED and (rounded := as_rounded(case, engines)):
        return Judgement(rounded)
    if finding.verdict == Verdict.SUPPORTED and not is_whole:
        finding = _searched_longer(case, finding, engines)
    if finding.verdict == Verdict.SUPPORTED and is_whole and (reason := engines.divergence(case.claim())):
        return Judgement(Finding(Verdict.CONDITIONAL, reason), needs=(call("defined", case.written),))
    if finding.verdict in UPHELD:
        return Judgement(finding)
    usual = _by_convention(case, engines) if case.conventions else finding
    if usual.verdict in UPHELD and (reason := obstacle_to_proof(case)):
        return Judgement(Finding(Verdict.UNKNOWN, reason))
    if usual.verdict in UPHELD:
        needs = engines.fewest(case.conventions[::-1], lambda kept: case.claim(*kept))
        holds = "holds" if usual.verdict == Verdict.PROVED else "seems to hold"
        reason = f"{holds} by the convention {_listed(needs)}"
        return Judgement(Finding(Verdict.CONDITIONAL, reason), conventions=needs, needs=needs, quiet=True)
    if finding.verdict == Verdict.UNKNOWN and not usual.counterexample:
        is_plain = (
            case.symbols and case.is_understood and not case.task.definitions
        )  # 0 log 0 is a convention
        if finding.void == Void.UNDEFINED and is_plain:
            return Judgement(replace(finding, verdict=Verdict.SUSPECT))
        return Judgement(finding)
    if case.task.needs_proof:
        return Judgement(Finding(Verdict.UNKNOWN))
    failure = usual.counterexample
    if failure and (accused := accusation(case, failure, engines)):
        return Judgement(replace(accused, conditions=usual.conditions), conventions=case.conventions)
    return _conditional(case, failure, engines)


def _by_convention(case: Case, engines: Engines) -> Finding:
    claim = case.claim(*case.conventions)
    finding = engines.glance(claim)
    # The short search may have missed what the long one found.
    is_open = finding.verdict == Verdict.SUPPORTED
    return engines.examine(claim, UNDECLARED_SHARE, deep=True) if is_open else finding


def _searched_longer(case: Case, supported: Finding, engines: Engines) -> Finding:
    """A short search can spend itself where the step is undefined, or an integral diverges."""
    if failure := engines.counterexample(case.claim(*case.positive, *case.typical)):
        return Finding(Verdict.REFUTED, counterexample=failure)
    longer = engines.examine(case.claim(), UNDECLARED_SHARE, deep=True)
    return longer if longer.verdict == Verdict.REFUTED else supported


def _conditional(case: Case, failure: Counterexample | None, engines: Engines) -> Judgement:
    """With the smallest fact that would make the step true."""
    left, right = (side & case.random for side in case.sides)
    natural = natural_hypothesis(case, engines) if left == right else ()
    if natural and not any("distributed" in fact.heads for fact in natural):
        return Judgement(Finding(Verdict.CONDITIONAL, f"it needs {_listed(natural)}"), needs=natural)
    as_written = (
        case.task.definitions and not case.other and not any(name[0] == "?" for name in case.written.free)
    )
    need = cancelled(case.written if as_written else case.claim().statement, case.signs)
    is_whole_step = need in (case.written, case.line)
    reason = "it does not follow from what was read" if is_whole_step else f"it needs {need}"
    if meaning := other_reading(case, engines):
        return Judgement(Finding(Verdict.CONDITIONAL, f"{reason}; {meaning}"), needs=(need,))
    caveat = case.unread(Reach.TIE) or case.unread(Reach.WORDS)
    if caveat and (case.is_stated or case.has_same_symbols):
        reason += f"; the words “{caveat.words}” were not understood, and may supply that"
    return Judgement(
        Finding(Verdict.CONDITIONAL, reason), needs=(need,), failure=None if natural else failure
    )


def _is_undefined_symbol(case: Case) -> bool:
    """Nothing can be said of the growth of a letter that stands for an unknown quantity."""
    left, right = case.line.args
    return (
        left.head == "var"
        and left.name not in right.free
        and not any(left.name in h.free and h.head != "random" for h in case.given)
    )


def _listed(facts: tuple[Term, ...]) -> str:
    return ", ".join(map(plain, facts))


def _all_values(case: Case, finding: Finding) -> dict[str, str]:
    """The engines never saw the defined symbols, so their values are added here."""
    assert finding.counterexample is not None
    values = dict(finding.counterexample.values)
    point = {var(name): value for name, value in finding.counterexample.point.items()}
    for name, formula in case.values.items():
        value = terms.replace(formula, point)
        with suppress(Rejected):
            value = (
                value
                if value.free
                else min(value, context_of(()).algebra.simplify(value), key=lambda t: t.size)
            )
        values.setdefault(name, plain(value))
    return values
