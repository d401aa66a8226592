"""Connectives, lemmas, cases and substitution."""

from collections.abc import Iterable

from symbolic.kernel.binding import canonical, is_random
from symbolic.kernel.domain import conditions, is_infinite
from symbolic.kernel.rule import Reach, require, rule
from symbolic.kernel.signs import context_of
from symbolic.terms import FALSE, TRUE, Claim, Term, call, conjuncts, negation, replace, subterms
from symbolic.terms.claim import declared_random
from symbolic.terms.sorts import NUMBER, TRUTH
from symbolic.terms.vocabulary import ARITHMETIC, BINDERS, FUNCTIONS, OTHER_VALUES

_NUMERIC = frozenset({"num", "var", "pi", *ARITHMETIC, *FUNCTIONS, *OTHER_VALUES, *BINDERS}) - {
    "forall",
    "exists",
}


def is_defined(goal: Claim, term: Term) -> Claim:
    """The subgoal that a rule owes for each term that it brings in."""
    return goal.asking(call("defined", term))


def _require_condition(term: Term) -> None:
    require(term.sort == TRUTH, f"{term} is not a condition")


def supposing(goal: Claim, *conditions: Term) -> Claim:
    """A hypothesis holds surely, also under a mean. So what holds at some outcomes only cannot become one."""
    require(not any(is_random(c, goal.random) for c in conditions), "a random condition cannot be supposed")
    return goal.assuming(*conditions)


def _require_numbers(goal: Claim, *terms: Term) -> None:
    """A variable ranges over the reals, so it cannot stand for infinity, a family or a function."""
    symbols = {
        t.args[0] for c in (goal.statement, *goal.given) for t in subterms(c) if t.head in ("at", "apply")
    }
    for term in terms:
        require(
            term.head in _NUMERIC and not is_infinite(term) and term not in symbols, f"{term} is not a number"
        )


def _asks_if_defined(term: Term, places: Iterable[Term]) -> bool:
    """Whether the term is inside a `defined`. That has a truth value even where the term has no value."""
    questions = [part for place in places for part in subterms(place) if part.head == "defined"]
    return any(replace(question, {term: -term}) != question for question in questions)


def _without(goal: Claim, hypotheses: tuple[Term, ...]) -> Claim:
    return Claim(goal.statement, tuple(h for h in goal.given if h not in hypotheses))


def is_given(condition: Term, goal: Claim) -> bool:
    alike = [h for h in goal.given if h.size == condition.size]
    return condition in alike or canonical(condition) in map(canonical, alike)


@rule("core", reach=Reach.ALL)
def assumption(goal: Claim) -> list[Claim]:
    require(goal.statement == TRUE or is_given(goal.statement, goal), "it is not a hypothesis")
    return []


@rule("core", "Use {0}.", reach=Reach.ALL)
def have(goal: Claim, *facts: Term) -> list[Claim]:
    for fact in facts:
        _require_condition(fact)
    shown = [subgoal for fact in facts for subgoal in (is_defined(goal, fact), goal.asking(fact))]
    return [*shown, goal.assuming(*facts)]


@rule("core", reach=Reach.ALL)
def forget(goal: Claim, *hypotheses: Term) -> list[Claim]:
    rest = _without(goal, hypotheses)
    # An undeclared variable is a constant, so forgetting `X random` would make Var(X) zero.
    lost = {name for h in hypotheses for name in declared_random(h)}
    lost -= {name for h in rest.given for name in declared_random(h)}
    lost = lost.union(*[h.free for h in hypotheses if not h.heads.isdisjoint({"random", "event"})])
    require(
        not rest.is_about_chance or lost.isdisjoint(rest.free),
        "a random variable or an event that is still in use must stay declared",
    )
    return [rest]


@rule("core", reach=Reach.ALL)
def both(goal: Claim) -> list[Claim]:
    require(goal.statement.head == "and", "it is not a conjunction")
    return [goal.asking(part) for part in goal.statement.args]


@rule("core", reach=Reach.CHANCE)
def where_defined(goal: Claim) -> list[Claim]:
    """Assume what being defined needs."""
    return [goal.assuming(*new_conditions(goal))]


def new_conditions(goal: Claim) -> list[Term]:
    """Those that the hypotheses do not already show at a glance."""
    context = context_of(goal.given)
    needs = [need for hypothesis in goal.given for need in conditions(hypothesis)]
    needs += conditions(goal.statement)
    return [need for need in dict.fromkeys(needs) if not context.holds(need)]


@rule("core", reach=Reach.CHANCE)
def each_condition(goal: Claim) -> list[Claim]:
    """A term is defined if its conditions hold."""
    require(goal.statement.head == "defined", "it does not ask whether a term is defined")
    require(not is_infinite(goal.statement), "infinity is not a number")
    needs = conditions(goal.statement.args[0])
    require(goal.statement not in needs, "it has no elementary conditions")
    return [goal.asking(need) for need in needs]


@rule("core", reach=Reach.SORTS)
def unless(goal: Claim, alternative: Term) -> list[Claim]:
    """A disjunction holds if one alternative does wherever the others fail."""
    require(goal.statement.head == "or" and alternative in goal.statement.args, "it is not an alternative")
    return [
        goal.asking(alternative).assuming(*[negation(a) for a in goal.statement.args if a != alternative])
    ]


@rule("core", reach=Reach.ALL)
def unfold(goal: Claim) -> list[Claim]:
    match goal.statement:
        case Term("implies", (guard, body)):
            return [supposing(goal.asking(body), guard)]
        case Term("iff", (left, right)):
            return [supposing(goal.asking(right), left), supposing(goal.asking(left), right)]
        case Term("eq", (left, right)) if left.sort == NUMBER:
            return [goal.asking(call("le", left, right)), goal.asking(call("le", right, left))]
    require(goal.statement.head == "not", "there is nothing to unfold")
    return [goal.asking(negation(goal.statement.args[0]))]


@rule("core", "Treat {0} and its opposite apart.", reach=Reach.ALL)
def cases(goal: Claim, condition: Term) -> list[Claim]:
    _require_condition(condition)
    return [is_defined(goal, condition), supposing(goal, condition), supposing(goal, negation(condition))]


@rule("core", "Take the cases of {0} in turn.", reach=Reach.SORTS)
def alternatives(goal: Claim, hypothesis: Term) -> list[Claim]:
    require(hypothesis in goal.given, "it is not a hypothesis")
    rest = _without(goal, (hypothesis,))
    match hypothesis:
        case Term("implies", (guard, body)):
            return [rest.assuming(negation(guard)), rest.assuming(guard, body)]
        case Term("ne", (left, right)):
            return [rest.assuming(call("lt", left, right)), rest.assuming(call("gt", left, right))]
        case Term("not", (inner,)):
            return [rest.assuming(negation(inner))]
    require(hypothesis.head == "or", "it has no alternatives")
    return [rest.assuming(part) for part in hypothesis.args]


@rule("core", "Suppose not, and contradict {0}.", reach=Reach.SORTS)
def contradict(goal: Claim, hypothesis: Term) -> list[Claim]:
    require(hypothesis == TRUE or hypothesis in goal.given, "it is not a hypothesis")
    rest = _without(goal, (hypothesis,)).assuming(negation(goal.statement))
    return [rest.asking(FALSE if hypothesis == TRUE else negation(hypothesis))]


@rule("core", "Put {0} = {1}.")
def substitute(goal: Claim, old: Term, new: Term) -> list[Claim]:
    """Replace a term by its equal everywhere, in the hypotheses too."""
    _require_numbers(goal, old, new)
    equal = call("eq", old, new)
    return [is_defined(goal, equal), goal.asking(equal), goal.replacing({old: new})]


@rule("core", "Write {0} as {1}.")
def rewrite(goal: Claim, old: Term, new: Term) -> list[Claim]:
    """Replace a term by its equal in the statement."""
    _require_numbers(goal, old, new)
    equal, rewritten = call("eq", old, new), goal.asking(replace(goal.statement, {old: new}))
    owed = equal if _asks_if_defined(old, [goal.statement]) else new
    return [is_defined(goal, owed), goal.asking(equal), rewritten]


@rule("core", "Write {1} for {0}.")
def generalize(goal: Claim, term: Term, name: Term) -> list[Claim]:
    """What holds for every value of a new variable holds for this one."""
    require(name.head == "var" and name.name not in goal.free | term.free, f"{name} is not a new variable")
    _require_numbers(goal, term)
    # A hypothesis that is itself `defined(t)` stays true with a number in place of a part of t.
    places = [goal.statement, *[part for hypothesis in goal.given for part in hypothesis.args]]
    owed = [is_defined(goal, term)] if _asks_if_defined(term, places) else []
    return [*owed, goal.replacing({term: name})]


@rule("core", "Let {0} = {1}.")
def let(goal: Claim, name: Term, value: Term) -> list[Claim]:
    require(name.head == "var" and name.name not in goal.free | value.free, f"{name} is not a new variable")
    _require_numbers(goal, value)
    return [is_defined(goal, value), goal.assuming(call("eq", name, value))]


@rule("core", "It is a case of {1}.")
def instance(goal: Claim, hypotheses: Term, statement: Term, *pairs: Term) -> list[Claim]:
    """A general claim, at the values listed after it: a variable, its value, a variable, its value..."""
    values = dict(zip(pairs[::2], pairs[1::2], strict=True))
    require(all(name.head == "var" for name in values), "only variables can be given values")
    require(replace(statement, values) == goal.statement, "the goal is not that case of the claim")
    _require_numbers(Claim(statement, (hypotheses,)), *pairs)
    met = replace(hypotheses, values)
    defined = [is_defined(goal, term) for term in (*values.values(), met)]
    return [Claim(statement, tuple(conjuncts(hypotheses))), *defined, goal.asking(met)]
