"""Whether a subscript is an index, as in R_T, or only completes a name, as in Delta_max.

The reader leaves a simple subscript in the name. It stays there where that means the same: a single member
whose index nothing moves is just a number.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from bounds.reading.elaboration.draft import Draft
from bounds.reading.elaboration.raw import (
    ANY,
    COUNTERS,
    OF_SYMBOLS,
    SLOPE,
    Use,
    is_call,
    quoted,
    rewritten,
    space_of,
    under_quantifiers,
    unsorted,
    use_of,
    uses,
    with_uses,
)
from symbolic.terms import Term, all_of, call, num
from symbolic.terms.latex import is_letter
from symbolic.terms.vocabulary import BINDERS

_ARM_FAMILIES = ("Delta", "mu", "muhat")
_DUMMIES = frozenset("ijktsn")


def split(use: Use) -> Use | None:
    """The name X_i as a member of the family X."""
    if use.indices or use.name[0] == "?":
        return None
    quotation, mark, rest = use.name.rpartition('"')
    stem, *labels = rest.split("_")
    stem = quotation + mark + stem
    indices = [label for label in labels if label.isdecimal() or is_letter(label)]
    words = [label for label in labels if label not in indices]
    if not indices or any(unsorted(label) in use.arguments for label in indices if label not in COUNTERS):
        return None  # the x of a density f_x(x) is a label
    terms = tuple(num(label) if label.isdecimal() else unsorted(label) for label in indices)
    return use._replace(name="_".join([stem, *words]), indices=terms)


def promote(draft: Draft, known: Iterable[str] = ()) -> None:
    """Make members of the names that belong to families."""
    if not any("_" in name for name in draft.names):
        return
    families = _families(draft) | set(known)
    random = {part.args[0].label for part in draft.parts("random", "distributed")}

    def member(use: Use) -> Term | None:
        found = split(use)
        if found is None or found.name not in families:
            return None
        is_label = any(index.label in random and index.label in tuple("XYZ") for index in found.indices)
        return None if is_label else found.term

    def partial(term: Term) -> Term | None:
        if is_call(term, SLOPE) and term.args[1].head != "derivative":
            return term.args[1]
        if term.head != "derivative" or not member(Use(term.args[1].name)):
            return None
        draft.doubt(f"a derivative in one member, {term.args[1]}, is not understood")
        symbols = [split(use) or use for use in uses(term) if not use.binder]
        return quoted(str(term), [*symbols, *[Use(name) for use in symbols for name in _letters(use)]])

    if draft.parts("derivative"):
        draft.rewrite(lambda term: rewritten(term, partial))
    draft.rewrite(lambda term: with_uses(term, member))


def time_trial_averages(draft: Draft) -> None:
    """Under explore-then-commit a bare muhat_a is the average when exploration ends, unless it is defined."""
    policies = [part.args for part in draft.parts("policy") if part.args[0].name == "explore_then_commit"]
    if len(policies) != 1 or len(policies[0]) != 2:
        return
    [(_, parameter)] = policies
    length = parameter.args[-1] if parameter.head == "eq" else parameter
    if call("integer", length) not in draft.hypotheses and not str(length).isdecimal():
        length = call("ceil", length)

    def timed(use: Use) -> Term | None:
        is_bare = use.name == "muhat" and len(use.indices) == 1 and not use.arguments
        return use._replace(indices=(*use.indices, length)).term if is_bare else None

    equations = [h for h in map(under_quantifiers, draft.hypotheses) if h.head == "eq"]
    if not any("muhat" in equation.args[0].free for equation in equations):
        draft.rewrite(lambda term: with_uses(term, timed))


def _families(draft: Draft) -> set[str]:
    families = {use.name for use in draft.uses if use.indices}
    families |= set(_ARM_FAMILIES) if draft.is_about_bandits else _indexed_by_variables(draft)
    for part in draft.parts("iid", "independent", "filtration", "increasing", "decreasing"):
        named = [use_of(arg) for arg in part.args] if len(part.args) == 1 else []
        for use in filter(None, named):
            member = split(use)
            if member and member.indices[-1].label in COUNTERS:
                families.add(member.name)
            elif part.head == "iid":
                families.add(use.name)
    return families | _vectors(draft) | _spoken_for(draft)


def _vectors(draft: Draft) -> set[str]:
    """The subscripts of these may be coordinates."""
    parts = [arg for part in draft.parts("norm", "inner", "transpose") for arg in part.args]
    parts += [part.args[0] for part in draft.parts("member") if space_of(part)]
    return {part.name for part in parts if part.head == "var"}


def _letters(member: Use) -> set[str]:
    return {index.name for index in member.indices if index.head == "var"}


def _indexed_by_variables(draft: Draft) -> set[str]:
    values = {use.name for use in draft.uses if not use.inputs} - set("XYZ")
    moving = {part.args[0].label for part in draft.parts("tends")}
    moving |= {part.args[1].name for part in draft.parts("derivative")}
    if not draft.parts("tends") and draft.parts("big_o", "soft_o", "asymptotic"):
        moving |= values
    bound = {part.args[1].name for part in draft.parts(*BINDERS)}
    members: dict[str, set[tuple[Term, ...]]] = defaultdict(set)
    found = set()
    for term in draft.terms:
        own = {use.name for use in uses(term) if not use.inputs}
        for member in filter(None, (split(use) for use in uses(term) if not use.binder)):
            members[member.name].add(member.indices)
            is_given = term in draft.hypotheses
            is_formula = is_given and term.head == "eq" and _letters(member) & own.intersection(COUNTERS)
            if (
                _letters(member) & (moving | member.bound)
                or (is_given and _letters(member) & bound)
                or is_formula
            ):
                found.add(member.name)
    for name, subscripts in members.items():
        if len(subscripts) > 1 and any(index.label in values for indices in subscripts for index in indices):
            found.add(name)
    return found


def _spoken_for(draft: Draft) -> set[str]:
    """A hypothesis on a_i is meant for the a_1 or the a_j that only the claim mentions."""

    def members(terms: list[Term]) -> set[Use]:
        found = (split(use) for term in terms for use in uses(term))
        return {Use(member.name, member.indices) for member in found if member}

    given = members(draft.hypotheses)
    general = {member.name for member in given if _letters(member) & _DUMMIES}
    return general & {member.name for member in members(draft.statements) - given}


def resolve(draft: Draft) -> None:
    """Say which symbol is meant where one stands for all its values, as in `X random`."""
    seen: dict[str, dict[Use, None]] = defaultdict(dict)
    for use in draft.uses:
        if not use.is_whole or (use.inputs and ANY not in use.inputs):
            seen[use.name][use.symbol] = None
    for part in draft.parts("iid", "filtration"):
        if (family := use_of(part.args[0])) and not any(known.indices for known in seen[family.name]):
            seen[family.name][Use(family.name, (ANY,))] = None

    unsure: list[Term] = []

    samples = {each.name for part in draft.parts("iid") if (each := use_of(part.args[0]))}

    def meant(term: Term, is_family: bool = False) -> list[Term]:
        use = use_of(term)
        if use is None:
            return [term]
        known = list(seen[use.name])
        if use.symbol in known and not (is_family and not use.indices):
            return [use.symbol.term]
        others = [symbol for symbol in known if symbol.indices] or [s for s in known if s.arguments]
        return [symbol.term for symbol in others] or [use.symbol.term]

    def resolved(term: Term) -> Term | None:
        if term.head == "independent" and (pair := _two_samples(term, samples, draft.points)):
            return call(term.head, *pair)
        if term.head == "independent":
            is_family = len(term.args) == 1  # and not the sum X of its members X_i
            wholes = (meant(arg, is_family)[0] if _is_whole(arg, term) else arg for arg in term.args)
            entire = call(term.head, *wholes)
            members = [
                use for use in map(use_of, term.args) if use and use.indices and ANY not in use.indices
            ]
            if len(members) == len(term.args) > 1 and entire != term:  # it may be said of each i alone
                unsure.append(entire)
                return None
            return entire
        if term.head in OF_SYMBOLS:
            is_family = term.head in ("iid", "filtration")
            return all_of(call(term.head, symbol) for symbol in meant(term.args[0], is_family))
        if term.head == "apply" and str(term.args[0].label).startswith('"'):
            bound = {part.args[1] for part in draft.parts(*BINDERS)}
            inputs = [meant(x)[0] if x.head == "var" and x not in bound else x for x in term.args[1:]]
            return call("apply", term.args[0], *inputs)
        return None

    def whole(term: Term) -> Term:
        core = under_quantifiers(term)
        subject = use_of(core.args[0]) if space_of(core) else None
        if subject and subject.inputs and not subject.name.startswith("?"):
            return call("member", subject.symbol.term, core.args[1])
        is_of_symbol = core.head in OF_SYMBOLS and len(core.args) == 1
        has_work = not term.heads.isdisjoint(OF_SYMBOLS) or any(name[0] == '"' for name in term.free)
        return rewritten(core if is_of_symbol else term, resolved) if has_work else term

    draft.rewrite(whole)
    draft.unsure += unsure


def _two_samples(hypothesis: Term, samples: set[str], points: frozenset[str]) -> list[Term]:
    """Of two i.i.d. families, `X_i and Y_j independent` says that the two samples are."""
    members = [use for use in map(use_of, hypothesis.args) if use and use.name in samples]
    letters = {str(index) for use in members for index in use.indices}
    is_general = letters == {"i", "j"} and letters.isdisjoint(points)
    is_pair = len(hypothesis.args) == len({use.name for use in members}) == 2
    return [use.symbol.term for use in members] * (is_general and is_pair)


def _is_whole(subject: Term, hypothesis: Term) -> bool:
    """independent(X_i) is about a family, and independent(X_1, X_2) about two members."""
    use = use_of(subject)
    if use is None or use.arguments or not use.indices or ANY in use.indices:
        return use is not None and not use.arguments
    names = [other.name for other in map(use_of, hypothesis.args) if other]
    is_dummy = use.indices[-1].label == "i" or (len(names) == 1 and use.indices[-1].label in COUNTERS)
    return is_dummy and names.count(use.name) == 1
