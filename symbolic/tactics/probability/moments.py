"""Facts about moments: ranges, variances, Jensen's tangents, Cauchy-Schwarz, and the cells of events."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations
from itertools import product as choices

from symbolic.kernel.derivative import derivative
from symbolic.kernel.probability import rules
from symbolic.kernel.probability.events import RandomExpansion, complement
from symbolic.kernel.probability.integrability import integrability
from symbolic.kernel.probability.space import Space, space_of
from symbolic.kernel.probability.syntax import averages, conditions_of
from symbolic.kernel.probability.translation import translation_of
from symbolic.kernel.rule import Proof, Rejected
from symbolic.search import Search, Tactic
from symbolic.tactics.citing import cite
from symbolic.tactics.probability.shapes import about_the_mean, holders, parabolas, triangles
from symbolic.tactics.probability.steps import Fact, Lemma, cited, seems_true, with_facts
from symbolic.terms import ZERO, Claim, Term, all_of, call, fresh, num, replace, subterms, var
from symbolic.terms.vocabulary import ORDERS

MOST_BASIC_EVENTS = 4
MOST_CROSSED = 4
HALF = Fraction(1, 2)


def _in_question(goal: Claim, space: Space) -> frozenset[str]:
    """The random variables of the statement. If it has none, it can only follow from what is said of them."""
    return goal.statement.free & space.random or frozenset(space.random)


def means_in(goal: Claim) -> list[Term]:
    """Those of the statement, then those of the hypotheses on the same variables."""
    space = space_of(goal)
    found = averages(goal.statement)
    names = _in_question(goal, space)
    stated = [h for h in space.facts if h.head in ("eq", "le", "lt", "ge", "gt")]
    found += [mean for h in stated if h.free & names for mean in averages(h)]
    return [mean for mean in dict.fromkeys(found) if mean.free <= goal.free]


def _subjects(goal: Claim) -> list[Term]:
    """What is averaged, and the random parts of it."""
    space = space_of(goal)
    outer = [
        arg for mean in means_in(goal) if mean.head != "P" for arg in mean.args if arg.head != "conditioned"
    ]
    inner = [part for term in outer for part in subterms(term) if part.head in ("var", "at", "abs")]
    families = {part.args[0] for term in outer for part in subterms(term) if part.head == "at"}
    chosen = [t for t in dict.fromkeys([*inner, *outer]) if t.free <= goal.free and t not in families]
    return [term for term in chosen if space.is_random(term) and not space.is_event(term)]


def _mean(relation: Term) -> Fact:
    return Fact(rules.take_means, (relation,))


def sure_slacks(goal: Claim, space: Space) -> list[tuple[str, Term]]:
    """Each sure inequality on the statement's variables, as a term that is positive or not negative."""
    found = []
    for fact in space.facts:
        if (
            fact.head in ("le", "lt", "ge", "gt", "eq")
            and space.is_random(fact)
            and fact.free & _in_question(goal, space)
        ):
            if space.is_event(fact.args[0]):
                continue
            small, large = fact.args if fact.head in ("le", "lt") else fact.args[::-1]
            sign = {"le": "ge", "lt": "gt"}.get(fact.head, fact.head)
            found += [(sign, large - small)]
            found += [
                (sign, large + s * small.args[0]) for s in (1, -1) if small.head == "abs" and sign != "eq"
            ]
    return found


def ranges(goal: Claim) -> list[Fact]:
    """The means of the sure hypotheses, of the obvious signs, and of the bounds on abs, max and min."""
    space = space_of(goal)
    relations = [call(sign, slack, 0) for sign, slack in sure_slacks(goal, space)]
    for subject in _subjects(goal):
        match subject:
            case Term("abs", (inner,)):
                relations += [call("ge", subject, inner), call("ge", subject, -inner)]
            case Term("max" | "min", parts):
                relations += [call("ge" if subject.head == "max" else "le", subject, part) for part in parts]
            case Term("var" | "at"):
                continue
            case _ if space.context.nonnegative(subject):
                relations.append(call("ge", subject, 0))
    named = [h.args for h in space.facts if h.head == "subgaussian" and h.free & _in_question(goal, space)]
    has_square = any(
        part.head in ("Var", "Cov", "pow", "abs", "mul") for mean in means_in(goal) for part in subterms(mean)
    )
    return [
        *map(_mean, dict.fromkeys(relations)),
        *[cited(cite("subgaussian variance", X=x, v=v)) for x, v in named * has_square],
    ]


def extents(goal: Claim) -> list[Fact]:
    """Each mean that is left when sums are multiplied out lies within the range of what it averages."""
    translation = translation_of(goal, with_tails=False)
    with suppress(Rejected):
        translation.value(goal.statement)
    means = (mean for mean in translation.unknowns.symbols if mean.head == "E" and mean.free <= goal.free)
    relations = []
    for subject in (mean.args[0] for mean in means):
        factors = subject.args if subject.head == "mul" else ()
        if len(set(factors)) == 1 and (size := _largest_size(goal, factors[0])):
            relations.append(call("le", factors[0] ** len(factors), size ** len(factors)))
    return list(map(_mean, relations))


def _largest_size(goal: Claim, variable: Term) -> Term | None:
    """Of a member of a family whose ends are given as numbers."""
    if variable.head != "at":
        return None
    bodies = [h.args[0] for h in goal.given if h.head == "forall" and variable.args[0] in subterms(h)]
    sure = [body for body in bodies if body.head in ORDERS and "E" not in body.heads]
    ends = [side for body in sure for side in body.args if not side.free]
    return call("max", *[call("abs", end) for end in ends], 0) if ends else None


def _has_a_high_power(goal: Claim) -> bool:
    """Of a random sum, whose square would have thousands of terms."""
    powers = (part for part in subterms(goal.statement) if part.head == "pow" and "sum" in part.heads)
    return any(
        p.args[1].head == "num" and p.args[1].value > 2 and space_of(goal).is_random(p) for p in powers
    )


def squares(goal: Claim) -> list[Fact]:
    """Variances are not negative, and neither are products of slacks such as X*(1 - X)."""
    space = space_of(goal)
    relations = []
    for subject in _subjects(goal) + _roots(goal):
        if integrability(space).has_mean(square := space.simplify(subject**2)):
            mean = call("E", subject)
            relations.append(call("ge", square + mean**2, 2 * mean * subject))
    slacks = [slack for sign, slack in sure_slacks(goal, space) if sign != "eq"]
    for first, second in combinations(slacks, 2):
        if space.sources(first) == space.sources(second):
            relations.append(call("ge", first * second, 0))
    return list(map(_mean, dict.fromkeys(relations)))


def crossed_ranges(goal: Claim) -> list[Fact]:
    """Products of the slacks of two variables, such as X*(1 - Y), where the mean of a product matters."""
    space = space_of(goal)
    slacks = [slack for sign, slack in sure_slacks(goal, space) if sign != "eq"]
    pairs = [(f, g) for f, g in combinations(slacks, 2) if space.sources(f) != space.sources(g)]
    return [_mean(call("ge", f * g, 0)) for f, g in pairs] if len(pairs) <= MOST_CROSSED else []


def halves(goal: Claim) -> list[Fact]:
    """max(a, b) is (a + b + abs(a - b))/2, and the mean of abs is at most the root of the mean square."""
    space, facts = space_of(goal), []
    for subject in _subjects(goal):
        if subject.head in ("max", "min") and len(subject.args) == 2:
            a, b = subject.args
            size = call("abs", space.simplify(a - b))
            mean = call("E", size)
            facts.append(_mean(call("eq", 2 * subject, a + b + (size if subject.head == "max" else -size))))
            facts += [_mean(call("ge", size, 0)), _mean(call("ge", size**2 + mean**2, 2 * mean * size))]
    return facts


def _roots(goal: Claim) -> list[Term]:
    """The terms whose squares are averaged."""
    found = []
    for mean in means_in(goal):
        match mean:
            case Term("E", (Term("pow", (base, Term("num") as power)),)) if power.value % 2 == 0:
                found.append(base if power.value == 2 else base ** num(power.value / 2))
    return found


def tangents(goal: Claim, search: Search) -> Iterator[Fact]:
    """Jensen's inequality: a convex function lies above its tangent at the mean."""
    space, subjects = space_of(goal), _subjects(goal)
    for outer in [mean.args[0] for mean in means_in(goal) if mean.head == "E"]:
        for inner in dict.fromkeys([*subjects, *outer.args[: outer.head in ("exp", "log", "sqrt", "pow")]]):
            is_averaged = _as_function(outer, inner, ZERO) and integrability(space).has_mean(inner)
            if is_averaged and (found := tangent(goal, search, outer, inner, call("E", inner))):
                yield Fact(rules.take_means, found[:1], found[1])


def tangent(
    goal: Claim, search: Search, outer: Term, inner: Term, centre: Term
) -> tuple[Term, Tactic] | None:
    """How `outer`, as a function of `inner`, compares with its tangent at the centre; and the proof."""
    space, y, m = space_of(goal), fresh("y", goal.free), fresh("m", goal.free)
    curve = _as_function(outer, inner, y)
    if curve is None or (space.is_random(curve) and len(space.independent_groups([inner, curve])) < 2):
        return None
    try:
        slope = derivative(curve, y)
    except Rejected:
        return None
    if y.name not in space.simplify(slope).free:
        return None
    line = replace(curve, {y: m}) + replace(slope, {y: m}) * (y - m)
    domain = _domain(space, inner, y, m, line)
    parameters = [h for h in space.facts if h.free and h.free <= curve.free and not Claim(h).is_about_chance]
    for sign in ("ge", "le"):
        lemma = Lemma(call(sign, curve, line), (*domain, *[h for h in parameters if h.head != "defined"]))
        if search.plausible(Claim(*lemma)):
            values = {y.name: inner, m.name: centre}
            return call(sign, outer, lemma.at(**values).args[1]), with_facts([lemma.fact(**values)])
    return None


def _as_function(outer: Term, inner: Term, y: Term) -> Term | None:
    if inner in subterms(outer):
        return replace(outer, {inner: y})
    match outer, inner:
        case _, Term("pow", (_, low)) if low == ZERO:
            return None
        case Term("pow", (base, high)), Term("pow", (other, low)) if other in (
            base,
            *base.args[: base.head == "abs"],
        ):
            return (
                y ** (high / low)
                if high.head != "num" or low.head != "num"
                else y ** num(high.value / low.value)
            )
    return None


def _domain(space: Space, inner: Term, y: Term, m: Term, line: Term) -> list[Term]:
    """The range of the variable, which its mean shares."""
    found = []
    for fact in (call("gt", inner, 0), call("ge", inner, 0), call("le", inner, 0), *space.facts):
        if fact.head in ORDERS and inner in fact.args and space.context.holds(fact):
            general = replace(fact, {inner: y})
            if not space.is_random(general) and not Claim(general).is_about_chance:
                found += [general, replace(general, {y: m})]
    return list(dict.fromkeys([*found, *[c for c in conditions_of(line) if not c.free - {m.name}]]))


def _factors(space: Space, means: list[Term]) -> list[tuple[Term, Term]]:
    """The two factors of each averaged product, if their squares have means."""
    pairs = [(f - call("E", f), g - call("E", g)) for f, g in [m.args for m in means if m.head == "Cov"]]
    products = [m.args[0].args for m in means if m.head == "E" and m.args[0].head == "mul"]
    pairs += [(args[0], args[1]) for args in products if len(args) == 2 and all(map(space.is_random, args))]
    return [pair for pair in pairs if all(integrability(space).has_mean(f, 2) for f in pair)]


def cauchy_schwarz(goal: Claim) -> Iterator[Fact]:
    space, means = space_of(goal), means_in(goal)
    centred = [mean.args[0] - call("E", mean.args[0]) for mean in means if mean.head == "Var"]
    chances = [mean.args[0] for mean in means if mean.head == "P" and mean.args[0].head != "conditioned"]
    events = [call("indicator", event) for event in (*chances, *map(complement, chances))]
    mentioned = [mean.args[0] for mean in means if mean.head == "E"]
    pairs = [*combinations(centred, 2), *combinations(_roots(goal), 2), *choices(_roots(goal), events)]
    pairs += _factors(space, means)
    crosses = [(f**2, g**2, f * g) for f, g in pairs]
    for f, g in pairs:
        sized = [term for term in mentioned if "abs" in term.heads]
        crosses += [(f**2, g**2, t) for t in sized if space.context.algebra.equal(t**2, (f * g) ** 2)]
    for first, second in permutations(mentioned, 2):
        # Such as E[X]*E[1/X] >= 1, or E[X^2]^2 <= E[X]*E[X^3].
        if (
            space.context.nonnegative(first)
            and space.context.nonnegative(second)
            and str(first) < str(second)
        ):
            middle = space.simplify(call("sqrt", first * second))
            if not space.is_random(middle) or any(
                space.context.algebra.equal(middle, term) for term in mentioned
            ):
                crosses.append((first, second, middle))
    for first, second, cross in dict.fromkeys(crosses):
        a, b, c = (call("E", term) for term in (first, second, cross))
        values = {"f": first, "g": second, "h": cross}
        steps = [
            _SQUARE.averaged(s=s, t=t, **values)
            for s, t in ((b, c), (c, a), (num(1), num(1)), (num(1), num(-1)))
        ]
        signs = [_mean(call("ge", term, 0)) for term in (first, second)]
        finish = with_facts([*signs, *steps, _DISCRIMINANT.fact(a=a, b=b, c=c)])
        yield Fact(rules.use, (_DISCRIMINANT.at(a=a, b=b, c=c),), finish)


_a, _b, _c, _f, _g, _h, _s, _t = map(var, "abcfghst")
_SQUARE = Lemma(
    call("ge", _s**2 * _f + _t**2 * _g, 2 * _s * _t * _h),
    (call("ge", _f, 0), call("ge", _g, 0), call("eq", _h**2, _f * _g)),
)
_DISCRIMINANT = Lemma(
    call("le", _c**2, _a * _b),
    (
        *[call("ge", x, 0) for x in (_a, _b, _a + _b - 2 * _c, _a + _b + 2 * _c)],
        *[call("ge", x * (_a * _b - _c**2), 0) for x in (_a, _b)],
    ),
)


def partitions(goal: Claim, search: Search) -> list[Fact]:
    """The events cut the space into cells. No cell has a negative chance, and an impossible one has none."""
    space = space_of(goal)
    basic: list[Term] = []
    for mean in [mean for mean in means_in(goal) if mean.head == "P"]:
        for event in mean.args[0].args if mean.args[0].head == "conditioned" else mean.args:
            if space.is_event(event):
                parts = RandomExpansion(space)(call("indicator", event))
                basic += [f.args[0] for monomial in parts for f in monomial if f.head == "indicator"]
    basic = list(dict.fromkeys(basic))
    if not 2 <= len(basic) <= MOST_BASIC_EVENTS:
        return []
    facts = []
    for cell in choices(*[(event, complement(event)) for event in basic]):
        inside = call("indicator", all_of(cell))
        if RandomExpansion(space)(inside):
            is_empty = seems_true(goal.asking(call("le", inside, 0)), search) and "forall" not in inside.heads
            facts.append(_mean(call("eq" if is_empty else "ge", inside, 0)))
    return facts


def tail_sums(goal: Claim) -> Iterator[Fact]:
    for part in subterms(goal.statement):
        if part.head in ("sum", "integral"):
            match part.args[0]:
                case Term("P" | "indicator", (event,)) | Term("E", (Term("indicator", (event,)),)) if (
                    event.head in ("ge", "gt")
                ):
                    yield Fact(
                        rules.tail_sum, (event.args[0], call(part.head, call("P", event), *part.args[1:]))
                    )


def by_moments(goal: Claim, search: Search) -> Proof | None:
    """Try ever more facts, so that an easy goal is not buried under them."""
    basic = ranges(goal)

    def batches() -> Iterator[list[Fact]]:
        yield []
        if not search.spend(10):
            return
        yield from ([fact] for fact in tail_sums(goal))
        if "sum" in goal.statement.heads and (bounded := extents(goal)):
            yield bounded
        if _has_a_high_power(goal):
            return
        if cells := partitions(goal, search):
            yield cells
        if second := squares(goal):
            yield second
        yield from filter(None, (crossed_ranges(goal), halves(goal), triangles(goal)))
        yield from ([fact] for fact in parabolas(goal, search))
        yield from ([fact] for fact in holders(goal))
        lines = list(tangents(goal, search))
        yield from ([fact] for fact in lines)
        crosses = list(cauchy_schwarz(goal))[:6]
        yield from ([fact] for fact in crosses)
        yield from ([*second, *facts] for facts in about_the_mean(goal, search))
        if len(everything := [*second, *lines, *crosses]) > max(len(second), 1):
            yield everything

    proofs = (with_facts([*basic, *batch])(goal, search) for batch in batches() if basic or batch)
    return next(filter(None, proofs), None)
