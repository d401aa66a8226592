"""Divergences and entropies of finite laws, as sums, and means that are taken under a named law."""

from __future__ import annotations

from bounds.reading.elaboration.chance import OPERATORS, declared_symbols
from bounds.reading.elaboration.draft import Draft, Source
from bounds.reading.elaboration.raw import (
    ANY,
    DIVERGENCE,
    DRAWN,
    FIRST,
    OF_SYMBOLS,
    UNDER,
    VARIATION,
    Use,
    is_call,
    last,
    quoted,
    rewritten,
    under_quantifiers,
    unsorted,
    use_of,
    uses,
    with_uses,
)
from bounds.reading.elaboration.subscripts import split
from symbolic.terms import INFINITY, ONE, TRUE, Term, call, num, replace, subterms
from symbolic.terms.sorts import LAW
from symbolic.terms.vocabulary import BINDERS, CHANCE, RELATIONS

_ORDER = unsorted("order")
_ENTROPIES = ("H", "Ent", "entropy", "Hcal")


def _weight(draft: Draft, law: Term, index: Term) -> Term | None:
    """p_i or p(i), if the scope speaks of the members of this law."""
    use = use_of(law)
    if use is None or use.arguments or use.name[0] in '"?':
        return None
    seen = {(split(other) or other).symbol for other in draft.uses}
    for base in filter(None, (use, split(use))):
        for member in (base._replace(indices=(*base.indices, index)), base._replace(arguments=(index,))):
            if member.symbol in seen and not (member.arguments and use.name[0].isupper()):
                return member.term
    return None


def _is_number(draft: Draft, law: Term) -> bool:
    return any(hypothesis.head in RELATIONS and law in hypothesis.args for hypothesis in draft.hypotheses)


def _looks_like_law(law: Term) -> bool:
    return any(name[0].isupper() or name.startswith(("nu", "pi", "rho", '"')) for name in law.free)


def _is_normalised(draft: Draft, weight: Term) -> bool:
    totals = [
        h.args[0] for h in map(under_quantifiers, draft.hypotheses) if h.head == "eq" and h.args[1] == ONE
    ]
    summed = [use_of(total.args[0]) for total in totals if total.head == "sum"]
    return any(use and use.symbol == uses(weight)[0].symbol for use in summed)


def _may_be_law(draft: Draft, law: Term, weight: Term | None) -> bool:
    is_usual = _looks_like_law(law) or uses(law)[0].name.startswith(("p", "q", "r", "mu"))
    return is_usual or weight is None or _is_normalised(draft, weight)


def expand_laws(draft: Draft) -> None:
    if draft.names.isdisjoint((DIVERGENCE.name, VARIATION.name, DRAWN.name, *_ENTROPIES)):
        return
    whole = Draft(list(draft.statements), list(draft.hypotheses))
    laws = {
        arg
        for part in whole.parts("apply")
        if part.args[0] in (DIVERGENCE, VARIATION)
        for arg in part.args[1:]
    }
    bound = {part.args[1].name for part in whole.parts(*BINDERS)}
    drawn: dict[Term, Term] = {}

    def expanded(term: Term) -> Term | None:
        if is_call(term, DRAWN):
            return _drawn(draft, whole, term, drawn, bound)
        if term.head != "apply" or term.args[0].label not in (DIVERGENCE.name, VARIATION.name, *_ENTROPIES):
            return None
        i = unsorted(next(name for name in "ijkl" if name not in term.free))
        sides = term.args[1:]
        weights = [_weight(whole, side, i) for side in sides]
        if term.args[0].label in _ENTROPIES:
            is_defined = any(under_quantifiers(h).args[:1] == (term,) for h in whole.hypotheses)
            if len(sides) > 1 or not (weights[0] or sides[0] in laws) or is_defined:
                if any(name[0] in "XYZ" for side in sides for name in side.free):
                    draft.doubt("the entropy of a random variable is not understood")
                return None
        if any(_is_number(whole, side) for side in sides) or not (
            any(weights)
            or term.args[0] != DIVERGENCE
            or any(_looks_like_law(s) for s in sides if s.free - bound)
        ):
            return (
                call("kl", *sides)
                if term.args[0] == DIVERGENCE
                else None
                if len(sides) == 1
                else _opaque(term)
            )
        members = [use_of(side) for side in sides]
        if not all(use and not use.arguments and use.name[0] != '"' for use in members):
            return _opaque(term)
        if not all(_may_be_law(whole, side, weight) for side, weight in zip(sides, weights, strict=True)):
            draft.doubt(f"nothing says that {sides[0]} is a law")
            return _opaque(term)
        p = [w or _member(use, i) for w, use in zip(weights, filter(None, members), strict=True)]
        for side, weight in zip(sides, p, strict=True):
            _assume_law(draft, whole, side, weight, i)
        return _summed(whole, term.args[0], p, i)

    measures = {law.name for law in laws if law.head == "var" and _looks_like_law(law)}
    draft.rewrite(lambda term: rewritten(term, lambda part: _mass(part, measures)))
    whole = Draft(list(draft.statements), list(draft.hypotheses))
    draft.rewrite(lambda term: rewritten(term, expanded))


def _mass(term: Term, measures: set[str]) -> Term | None:
    """Q(A), for a finite law Q and a set A of its outcomes."""
    name, event = ("P", term.args[0]) if term.head == "P" else (None, term)
    if term.head == "apply" and len(term.args) == 2 and term.args[0].head == "var":
        name, event = term.args[0].name, term.args[1]
    if name not in measures or not event.heads <= {"var", "not", "and", "or", "pow"}:
        return None
    i = unsorted(next(letter for letter in "ijkl" if letter not in term.free))

    def inside(part: Term) -> Term | None:
        if part.head == "pow":
            return (
                call("not", inner) if part.args[1].label == "c" and (inner := inside(part.args[0])) else None
            )
        if part.head == "var":
            return call("member", i, part) if part.name[0].isupper() and part.name[0] not in "XYZ" else None
        parts = [inside(arg) for arg in part.args]
        return call(part.head, *filter(None, parts)) if all(parts) else None

    test = inside(event)
    return test and call("sum", call("if", test, Use(str(name), (i,)).term, 0), i, FIRST, last(i.name))


def _member(law: Use, index: Term) -> Term:
    law = law if law.indices or law.name.partition("_")[2] not in tuple("tsnk") else split(law) or law
    return law._replace(indices=(*law.indices, index)).term


def _opaque(term: Term) -> Term:
    return quoted(str(term).replace("?", ""), [use for use in uses(term) if not use.binder])


def _is_positive(draft: Draft, weight: Term) -> bool:
    def symbol(term: Term) -> Use | None:
        return (split(use) or use).symbol if (use := use_of(term)) else None

    facts = [h for h in draft.hypotheses if h.head in ("lt", "gt") and not h.args[h.head == "gt"].free]
    return any(
        symbol(h.args[h.head == "lt"]) == symbol(weight) and h.args[h.head == "gt"] == num(0) for h in facts
    )


def _summed(draft: Draft, name: Term, p: list[Term], i: Term) -> Term:
    if name == VARIATION:
        return num("1/2") * call("sum", call("abs", p[0] - p[1]), i, FIRST, last(i.name))
    body = p[0] * call("log", p[0] / p[1] if name == DIVERGENCE else p[0])
    body = body if _is_positive(draft, p[0]) else call("if", call("gt", p[0], 0), body, 0)
    total = call("sum", body, i, FIRST, last(i.name))
    return total if name == DIVERGENCE else -total


def _assume_law(draft: Draft, whole: Draft, law: Term, weight: Term, i: Term) -> None:
    own = uses(weight)[0]
    if not (is_said := _is_normalised(whole, weight)):
        draft.assume(call("eq", call("sum", weight, i, FIRST, last(i.name)), 1))
    if not _is_positive(whole, weight):
        draft.assume(call("forall", call("ge", weight, 0), i, FIRST, INFINITY))
    draft.record(law, "is a law on finitely many outcomes", Source.DECLARED if is_said else Source.GUESSED)
    is_measure = any(
        use.name == own.name and use.arguments and use.symbol != own.symbol for use in whole.uses
    )
    drawn = {part.args[1].args[0] for part in whole.parts("apply") if is_call(part, DRAWN)}
    if is_measure or set(whole.parts(*OPERATORS)) - drawn:
        draft.doubt(f"how the law {law} gives probabilities and means is not understood")


def _drawn(draft: Draft, whole: Draft, term: Term, drawn: dict[Term, Term], bound: set[str]) -> Term:
    """E_{x ~ D}: a weighted sum for a finite law, and else the mean of a variable that has the law."""
    (mean, x), law = term.args[1].args, term.args[2]
    body = mean.args[0]
    others = {use.name for use in uses(body) if not use.binder} - {x.name}
    random = {use.name for use in declared_symbols(whole, "random", "distributed", "iid")} | set("XYZ")
    if mean.head != "Var" and body.head != "conditioned" and (weight := _weight(whole, law, x)):
        _assume_law(draft, whole, law, weight, x)
        return call(
            "sum", weight * (call("indicator", body) if mean.head == "P" else body), x, FIRST, last(x.name)
        )
    if others & (random | {one.name for one in drawn.values()}) or law.free & (bound | random):
        return _opaque(call("apply", unsorted(f"{x} ~ {law}"), term.args[1], law))
    if law not in drawn:
        is_taken = x.name in whole.names or x in drawn.values()
        is_named = law.sort == LAW and not is_taken
        drawn[law] = x if is_named else unsorted('"' + f"{x} ~ {law}".replace('"', "") + '"')
        draft.assume(
            call("random", drawn[law]), *[call("distributed", drawn[law], law)] if law.sort == LAW else []
        )
    return replace(mean, {x: drawn[law]})


def separate_measures(draft: Draft) -> None:
    """Under each of several laws a variable is a copy of its own, of which only sure facts are known."""
    if UNDER.name not in draft.names:
        return
    marked = [part for part in draft.parts("apply") if is_call(part, UNDER)]
    labels = {part.args[2].name for part in marked}
    random = declared_symbols(draft, "random", "event")
    draft.doubt(f"the law that a mean is taken under ({', '.join(sorted(labels))}) is not understood")
    is_twice = any(_has_unmarked(term) for term in draft.terms)
    described = [h for h in draft.hypotheses if not h.heads.isdisjoint(CHANCE)]
    is_parameter = all(any(label in h.free for h in described) for label in labels)
    has_laws = any(h.heads.isdisjoint(OPERATORS) for h in described)
    is_one = len({part.args[2:] for part in marked}) == 1 and len(marked[0].args) == 3
    if is_one and not is_twice and (is_parameter or not has_laws):
        return draft.rewrite(lambda term: rewritten(term, lambda p: p.args[1] if is_call(p, UNDER) else None))
    sure = [h for h in draft.hypotheses if h not in described and random & {use.symbol for use in uses(h)}]

    def copied(term: Term) -> Term | None:
        if not is_call(term, UNDER):
            return None
        mean, label, *letters = term.args[1:]
        inside = {use.symbol for use in uses(mean)}
        if any(name.endswith('"') and " under " in name for name in mean.free) or label.name in tuple("XYZ"):
            return _opaque(call("apply", unsorted(label.name), mean, *letters))

        def copy(use: Use) -> Term | None:
            if use.symbol not in random:
                return None
            extra = [ANY] * len(letters) if use.symbol.term == use.term and is_whole else letters
            name = f'"{use.name.strip(chr(34))} under {label.name}"'
            return use._replace(name=name, indices=(*extra, *use.indices)).term

        for fact in (h for h in sure if inside & random & {use.symbol for use in uses(h)}):
            is_whole = fact.head in OF_SYMBOLS
            fact = with_uses(fact, copy)
            for letter in () if is_whole else letters:
                fact = call("forall", fact, letter, ONE, INFINITY)
            draft.assume(fact)
        is_whole = False
        return with_uses(mean, copy)

    draft.rewrite(lambda term: rewritten(term, copied))


def _has_unmarked(term: Term) -> bool:
    if is_call(term, UNDER):
        return any(map(_has_unmarked, term.args[1].args))
    return term.head in OPERATORS or any(map(_has_unmarked, term.args))


def read_moment_norms(draft: Draft) -> None:
    """The norm of a random variable that nothing shows to be a vector is the root of a moment."""
    if not draft.parts("norm"):
        return
    random = declared_symbols(draft, "random")
    shown = draft.parts("inner", "transpose", "weighted_norm", "member", "gradient", "entry")
    shown += [part for mean in draft.parts(*OPERATORS) for part in subterms(mean) if part.head == "norm"]
    shown += [part for part in draft.parts("pow") if part.args[1].label == "T"]
    if random & {use.symbol for part in shown for use in uses(part)}:
        return

    parts = (part for hypothesis in draft.hypotheses for part in subterms(hypothesis))
    raised = (use_of(part.args[0]) for part in parts if part.head == "pow" and part.args[1].head == "num")
    has_orders = any(norm.args[1] != num(2) for norm in draft.parts("norm"))  # bare bars may mean abs
    numbers = {use.symbol for use in raised if use and has_orders}  # a vector has no powers

    def moment(term: Term) -> Term | None:
        if term.head != "norm" or random.isdisjoint(use.symbol for use in uses(term)):
            return None
        inner, order = term.args
        if not {use.symbol for use in uses(inner)} & random <= numbers:
            draft.doubt(f"nothing says whether {inner} is a random vector or a random number")
        if order == INFINITY:
            return call(
                "sup", call("E", call("abs", inner) ** _ORDER) ** (1 / _ORDER), _ORDER, call("ge", _ORDER, 1)
            )
        mean = call("E", call("abs", inner) if order == ONE else call("abs", inner) ** order)
        return mean if order == ONE else call("sqrt", mean) if order == num(2) else mean ** (1 / order)

    draft.rewrite(lambda term: rewritten(term, moment))


def doubt_joint_laws(draft: Draft) -> None:
    """N(μ, Σ) is no law of one number, and must not make numbers of μ and Σ."""
    matrices = ("I", "Sigma", "Sigmahat", "Lambda", *("VCKPQ" if draft.parts("transpose") else ""))

    def without_law(part: Term) -> Term | None:
        if part.head != "distributed" or part.args[1].head != "Normal":
            return None
        variance = part.args[1].args[1]
        if "transpose" not in variance.heads and not any(
            x.partition("_")[0] in matrices for x in variance.free
        ):
            return None
        draft.doubt("a normal law with a covariance matrix is not understood")
        return call("random", part.args[0]) if use_of(part.args[0]) else TRUE

    if draft.parts("Normal"):
        hypotheses = [without_law(under_quantifiers(h)) or h for h in draft.hypotheses]
        draft.hypotheses = [hypothesis for hypothesis in hypotheses if hypothesis != TRUE]
