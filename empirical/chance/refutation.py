"""Counterexamples with exact laws. The kernel turns a named law into a real claim, and confirms a point."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from empirical.chance.cases import Point, value_at
from empirical.chance.instances import Instance, instances, typical
from symbolic import counterexamples, second_opinion
from symbolic.counterexamples.confirmation import confirm
from symbolic.counterexamples.search import Survey, survey
from symbolic.counterexamples.structures import is_classical, look
from symbolic.evidence import TIME_IS_SHORT, Counterexample, Settings
from symbolic.kernel.points import truth_at, violates
from symbolic.kernel.probability.definitions import without_definitions
from symbolic.kernel.probability.space import space_of
from symbolic.kernel.probability.syntax import law_conditions
from symbolic.kernel.probability.translation import real_goal
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import context_of
from symbolic.models.readings import refutable_forms
from symbolic.models.theory import opened
from symbolic.reals.points import related
from symbolic.terms import TRUE, ZERO, Claim, Term, all_of, call, fresh, num, plain, subterms
from symbolic.terms import replace as at

SHRINKING_TRIES = 60
MOST_COINS = 2000  # longer sums are searched through one of their terms
FEW_COINS = 100  # a counterexample with more is not shrunk
_VALUES = [
    num(Fraction(text)) for text in ("0", "1", "2", "-1", "1/2", "3", "-2", "1/3", "1/4", "3/4", "4", "1/10")
]


@dataclass
class Search:
    """What was tried, and what came of it."""

    counterexample: Counterexample | None = None
    tried: dict[str, int] = field(default_factory=dict)  # laws and values that met the hypotheses, by kind
    has_doubts: bool = False  # whether it seemed to fail in a small model
    is_biased: bool = False  # whether most small models were out of reach


def search(claim: Claim, settings: Settings, *, deep: bool = False, shrunk: bool = False) -> Search:
    """On small models, and then under named laws, which reach further tails and longer sums."""
    is_plain = is_classical(claim)
    claim = _consequence(claim) if is_plain else claim
    small = look(claim, replace(settings, timeout=settings.timeout / (1 + is_plain)), deep=deep)
    seen = Search(
        small.counterexample, {"laws on a few points": small.tried}, small.has_doubts, small.is_biased
    )
    if is_plain and seen.counterexample is None and refutable_forms(claim):
        with suppress(Rejected):
            _search_named_laws(claim, settings, seen, deep=deep, shrunk=shrunk)
    if deep and seen.counterexample is None:
        seen.counterexample = _under_a_sparse_law(claim, settings)
    return seen


def _under_a_sparse_law(claim: Claim, settings: Settings) -> Counterexample | None:
    """A subgaussian variable can have a larger fourth moment than any normal or bounded one that is tried.

    The law that is ±2s with chance 1/5, and else 0, has the proxy s²: 4/5 + cosh(2x)/5 <= exp(x²/2).
    """
    stated = [h for h in claim.given if h.head == "subgaussian" and h.args[0].head == "var"]
    if len(stated) != 1 or claim.symbols:
        return None
    (x, proxy), sign = stated[0].args, fresh("W", claim.free)
    law = [call("random", sign), call("integer", sign), call("ge", sign, -1), call("le", sign, 1)]
    law += [call("eq", call("E", sign), 0), call("eq", 5 * call("E", sign**2), 1)]
    others = tuple(h for h in claim.given if h not in stated)
    sparse = Claim(claim.statement, (*others, *law, call("eq", x, 2 * call("sqrt", proxy) * sign)))
    found = look(sparse, settings).counterexample
    return found and replace(found, values={name: v for name, v in found.values.items() if name != sign.name})


def _search_named_laws(claim: Claim, settings: Settings, seen: Search, *, deep: bool, shrunk: bool) -> None:
    plain_claim, defined = without_definitions(claim)
    candidates = list(instances(plain_claim, deep=True)) if deep else []
    share = replace(settings, timeout=settings.timeout * min(1, 1 / (len(candidates) or 1)))
    for instance in candidates if deep else instances(plain_claim, deep=False):
        if deep and TIME_IS_SHORT.is_set():
            break
        result = survey(_of_few_coins(instance.guide or instance.real), share, deep=deep)
        if instance.guide is not None:
            result = _followed(instance, result)
        # The survey leaves aside the hypotheses that have no variable in common with the statement.
        if result.tried and counterexamples.find_point(related(instance.real)[1]) is not None:
            seen.tried["named laws"] = seen.tried.get("named laws", 0) + result.tried
        if (found := result.counterexample) is not None:
            if result.instance:
                second_opinion.check_counterexample(result.instance, found.point)
                found = _shrunk(instance.real, found) if shrunk else found
            seen.counterexample = told(claim, defined, found, instance.sizes, instance.laws_at(found.point))
            break


def _of_few_coins(real: Claim) -> Claim:
    """The kernel adds up a binomial law exactly, which takes minutes for a long one."""
    sums = [part for part in subterms(real.statement) if part.head == "sum"]
    counts = [part.args[0] for whole in sums for part in subterms(whole) if part.head == "binomial"]
    context = context_of(real.given)
    open_counts = [
        n
        for n in counts
        if n.free and n.free <= real.free and not context.holds(call("ge", 2 * n, MOST_COINS))
    ]
    return real.assuming(*[call("le", n, MOST_COINS) for n in open_counts])


def _consequence(claim: Claim) -> Claim:
    """A claim about a law fails if what it says of some mean does."""
    match claim.statement:
        case Term("subgaussian"):
            return opened(claim)
        case Term("distributed", (subject, law)):
            model = fresh("W", claim.free)
            named = Claim(TRUE, (call("distributed", model, law),))
            with suppress(Rejected):
                means = [call("Var", model), call("E", model), call("E", model**4)]
                values = [real_goal(named.asking(mean), with_tails=True).statement for mean in means]
                equations = [
                    call("eq", at(m, {model: subject}), v) for m, v in zip(means, values, strict=True)
                ]
                return claim.asking(all_of(equations)).assuming(*law_conditions(law))
    return claim


def _is_costly(real: Claim, point: Mapping[str, Term]) -> bool:
    """Whether it has a binomial or Poisson sum that may be long at this point."""
    is_long = any(n.head == "num" and n.value > FEW_COINS for n in point.values())
    return is_long and "sum" in real.heads and not real.heads.isdisjoint({"binomial", "factorial"})


def _followed(instance: Instance, guided: Survey) -> Survey:
    """From a failure of the guide to one of the claim, if the kernel agrees."""
    if guided.counterexample is None:
        return guided
    point = dict.fromkeys(instance.real.free, ZERO) | guided.counterexample.point
    if not all(truth_at(call("defined", formula), point) for formula in instance.formulas.values()):
        return Survey()
    point |= {name: value_at(formula, point) for name, formula in instance.formulas.items()}
    return Survey(confirm(instance.real, point), instance.real, guided.tried)


def _shrunk(real: Claim, found: Counterexample) -> Counterexample:
    """Let hypothesis move the values to simpler ones, as long as the kernel still sees a failure."""
    from hypothesis.errors import Flaky

    from empirical.generation import shrink

    if _is_costly(real, found.point):
        return found
    names = list(found.point)
    ladders = [[*_VALUES[: _VALUES.index(v) if v in _VALUES else None], v] for v in found.point.values()]
    if all(value in _VALUES[:5] for value in found.point.values()) or not violates(real, found.point):
        return found
    try:
        values = shrink(
            ladders, lambda values: violates(real, dict(zip(names, values, strict=True))), SHRINKING_TRIES
        )
    except Flaky:  # the point is a counterexample as it stands
        return found
    return confirm(real, dict(zip(names, values, strict=True))) or found


def told(
    claim: Claim, defined: Mapping[Term, Term], found: Counterexample, sizes: Point, laws: dict[str, str]
) -> Counterexample:
    """In the claim's own variables: the laws first, then the numbers, then what the hypotheses define."""
    space = space_of(claim)
    point = {
        name: v for name, v in sorted((found.point | sizes).items()) if "'" not in name or name in claim.free
    }
    values = laws | {name: plain(value) for name, value in point.items()}
    for name, value in defined.items():
        if space.is_random(value) or "at" in value.heads or not value.free <= point.keys():
            values[plain(name)] = plain(value)
        else:
            point[plain(name)] = value_at(value, point)
            values[plain(name)] = plain(point[plain(name)])
    missing = [
        name
        for name in sorted(claim.free)
        if not any(key.split("_")[0] == name or key == name for key in values)
    ]
    return replace(
        found,
        values=values | {name: "0 surely" if name in space.random else "0" for name in missing},
        point=point,
    )


def find_counterexample(claim: Claim, settings: Settings, *, deep: bool = False) -> Counterexample | None:
    """Only the exact search: no proof is tried, and nothing is sampled."""
    return search(claim, settings, deep=deep).counterexample


def holds_somewhere(claim: Claim) -> bool:
    """Whether it seems to hold on a whole region of laws and values, other than for constant variables."""
    if not is_classical(claim) or "distributed" not in claim.heads:
        return counterexamples.holds_somewhere(claim)
    with suppress(Rejected):
        general = typical(without_definitions(claim)[0])
        return not general or any(counterexamples.holds_somewhere(instance.real) for instance in general)
    return True
