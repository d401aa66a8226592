"""The order of the elaborator's passes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from bounds.reading.elaboration import chance, copies, densities, finite, functions, laws, moving, subscripts
from bounds.reading.elaboration.building import build
from bounds.reading.elaboration.draft import Draft, Inference, Mismatch
from bounds.reading.elaboration.imaginary import may_be_imaginary, may_spoil_a_proof
from bounds.reading.elaboration.raw import opened
from bounds.reading.elaboration.starts import settle_starts
from bounds.reading.elaboration.universals import close
from symbolic.terms import SortError, Term, conjuncts


@dataclass(frozen=True)
class Elaboration:
    statements: tuple[Term, ...]
    given: tuple[Term, ...]
    unsure: tuple[Term, ...]  # hypotheses that may be meant too. A counterexample has to meet them
    inferences: tuple[Inference, ...]
    vague: tuple[str, ...]  # what is not understood. A failure then shows nothing
    presumed: tuple[tuple[str, str], ...]  # each letter whose sort could spoil a proof, and why


def elaborate(
    statements: Iterable[Term],
    hypotheses: Iterable[Term],
    *,
    families: Iterable[str] = (),
    points: Iterable[tuple[Term, str]] = (),
    guess: bool = True,
    literal: bool = False,
) -> Elaboration:
    """Sort raw terms, or sorted ones anew. Raises Mismatch if no sorts fit.

    `families` names letters that the terms may not show to be such, and `points` hypotheses, each with a
    letter that stands for one value in it. If `literal`, all do. Only with `guess` is anything random by
    custom.
    """
    given = dict.fromkeys(part for hypothesis in hypotheses for part in conjuncts(opened(hypothesis)))
    draft = Draft([opened(statement) for statement in statements], list(given))
    pinned = {(part, x) for hypothesis, x in points for part in conjuncts(opened(hypothesis))}
    # The exceptions are listed, so that a hypothesis which a pass makes anew is not generalised.
    draft.points = frozenset(x for _, x in pinned)
    draft.general = {(hypothesis, x) for hypothesis in given for x in draft.points} - pinned
    try:
        copies.read_copies(draft)
        densities.read_masses(draft)
        densities.read_densities(draft)
        laws.doubt_joint_laws(draft)
        chance.declare_filtrations(draft)
        subscripts.promote(draft, families)
        functions.read_derivatives(draft)
        functions.read_monotone_families(draft)
        laws.expand_laws(draft)
        subscripts.promote(draft, families)
        subscripts.time_trial_averages(draft)
        functions.read_bare_symbols(draft)
        functions.doubt_standard_names(draft)
        finite.read_sets(draft)
        finite.name_maximisers(draft)
        finite.settle_ranges(draft)
        subscripts.resolve(draft)
        if "i" in draft.names and may_be_imaginary(draft.statements, draft.hypotheses):
            draft.doubt("i may be the imaginary unit")
        if "i" in draft.names and may_spoil_a_proof(draft.statements, draft.hypotheses):
            draft.presumed["i"] = "i was taken for a real number, but it may be the imaginary unit"
        moving.move_tied_symbols(draft)
        if not literal:
            close(draft)
        settle_starts(draft)
        chance.declare_random(draft, guess)
        chance.make_sure(draft)
        laws.read_moment_norms(draft)
        laws.separate_measures(draft)
        build(draft)
    except SortError as error:
        raise Mismatch(f"the sorts do not fit: {error}") from None
    return Elaboration(
        tuple(draft.statements),
        tuple(draft.hypotheses),
        tuple(draft.unsure),
        tuple(draft.inferences),
        tuple(draft.vague),
        tuple(draft.presumed.items()),
    )
