"""What a run of rounds is, and what each policy says of its actions."""

from collections.abc import Callable, Iterator

from symbolic.kernel.bandits import symbols as s
from symbolic.kernel.bandits.arms import independent_stacks, stacks
from symbolic.kernel.bandits.experiment import Experiment
from symbolic.kernel.bandits.symbols import ARM, RIVAL, ROUND, STEP, K, average, each_arm, each_round, of
from symbolic.kernel.logic.atoms import is_elementary
from symbolic.kernel.rule import require
from symbolic.terms import Term, all_of, call, replace, var

_PLAYED = call("eq", of(s.ACTION, ROUND), ARM)


def run() -> Iterator[Term]:
    action, count = of(s.ACTION, ROUND), of(s.PULLS, ARM, ROUND)
    yield from (call("random", s.ACTION), call("random", s.PULLS))
    yield each_round(all_of([call("integer", action), call("le", 1, action), call("le", action, K)]))
    played = call("sum", call("indicator", call("eq", of(s.ACTION, STEP), ARM)), STEP, 1, ROUND)
    sizes = [call("integer", count), call("ge", count, 0), call("le", count, ROUND)]
    for fact in (all_of(sizes), call("eq", count, played), call("defined", call("E", count))):
        yield each_arm(each_round(fact, 0))


def payoffs() -> Iterator[Term]:
    """An arm is chosen before its reward is seen."""
    payoff, due = of(s.PAYOFF, ROUND), of(s.MEAN, of(s.ACTION, ROUND))
    yield from (call("random", s.PAYOFF), call("filtration", s.PAST))
    yield each_round(call("measurable", payoff, of(s.PAST, ROUND)))
    yield each_round(call("measurable", of(s.ACTION, ROUND), of(s.PAST, ROUND - 1)))
    yield each_round(call("eq", call("E", call("conditioned", payoff, of(s.PAST, ROUND - 1))), due))
    yield each_round(all_of(call("defined", call("E", term)) for term in (payoff, due)))


def _count(arm: Term) -> Term:
    """Before the round."""
    return of(s.PULLS, arm, ROUND - 1)


def _schedule(experiment: Experiment) -> Term:
    """The policy's parameter in the round."""
    require(experiment.is_closed("t"), "the parameter is defined apart")
    return replace(experiment.parameter, {var("t"): ROUND})


def _highest(index: Callable[[Term], Term]) -> Iterator[Term]:
    """No arm is played twice until each has been once, and then it is one with the highest index."""
    again, tried = all_of([_PLAYED, call("ge", _count(ARM), 1)]), call("ge", _count(RIVAL), 1)
    for fact in (
        call("implies", again, tried),
        call("implies", all_of([again, tried]), call("le", index(RIVAL), index(ARM))),
    ):
        yield each_round(each_arm(each_arm(fact, RIVAL)))


def _ucb(experiment: Experiment) -> Iterator[Term]:
    level = _schedule(experiment)
    require(level.free.isdisjoint({"n", "mean"}), "the level depends on the arm")
    yield from stacks(experiment)
    yield from _highest(
        lambda arm: average(arm, _count(arm)) + call("sqrt", 2 * call("log", 1 / level) / _count(arm))
    )


def _uniform(_: Experiment) -> Iterator[Term]:
    yield each_round(each_arm(call("eq", call("P", _PLAYED), 1 / K)))


def _epsilon_greedy(experiment: Experiment) -> Iterator[Term]:
    """Each arm once, and then at least its share of the explorations."""
    chance = _schedule(experiment)
    chance = chance if experiment.known.holds(call("le", chance, 1)) else call("min", 1, chance)
    yield each_arm(call("eq", of(s.PULLS, ARM, K), 1))
    yield each_round(each_arm(call("ge", call("P", _PLAYED), chance / K)), K + 1)


def _explore_then_commit(experiment: Experiment) -> Iterator[Term]:
    """Only an arm that won the trial is played beyond it."""
    length = experiment.parameter
    require(is_elementary(length), "the length depends on the arms")
    length = length if experiment.known.holds(call("integer", length)) else call("ceil", length)
    yield call("ge", length, 1)
    yield from stacks(experiment)
    yield independent_stacks()
    beyond = all_of([_PLAYED, call("gt", _count(ARM), length - 1)])
    won = call("le", average(RIVAL, length), average(ARM, length))
    yield each_round(each_arm(each_arm(call("implies", beyond, won), RIVAL)))


def _exp3(experiment: Experiment) -> Iterator[Term]:
    """Arms are drawn by their weights. On coins a run has finitely many outcomes, so its means are finite."""
    rate = experiment.parameter
    require(experiment.family == "bernoulli", "the losses are not between 0 and 1")
    require("t" not in rate.free and experiment.is_closed("t"), "the rate changes with the round")
    chance, estimate, payoff = of(s.CHANCE, ARM, ROUND), of(s.ESTIMATE, ARM, ROUND), of(s.PAYOFF, ROUND)
    played, before = call("indicator", _PLAYED), of(s.HISTORY, ROUND - 1)

    def weight(arm: Term) -> Term:
        return call("exp", -rate * call("sum", of(s.ESTIMATE, arm, STEP), STEP, 1, ROUND - 1))

    def expected(value: Term) -> Term:
        return call("E", call("conditioned", value, before))

    yield from (call("random", symbol) for symbol in (s.CHANCE, s.ESTIMATE, s.PAYOFF))
    yield call("filtration", s.HISTORY)
    yield each_round(all_of([call("ge", payoff, 0), call("le", payoff, 1)]))
    yield each_arm(all_of([call("ge", of(s.MEAN, ARM), 0), call("le", of(s.MEAN, ARM), 1)]))
    for fact in (
        call("eq", chance, weight(ARM) / call("sum", weight(RIVAL), RIVAL, 1, K)),
        call("eq", estimate, played * (1 - payoff) / chance),
        call("measurable", chance, before),
        call("eq", expected(played), chance),
        call("eq", expected(played * payoff), chance * of(s.MEAN, ARM)),
        all_of(call("defined", call("E", value)) for value in (estimate, chance * estimate)),
    ):
        yield each_arm(each_round(fact))


POLICIES = {
    "exp3": _exp3,
    "ucb": _ucb,
    "uniform": _uniform,
    "epsilon_greedy": _epsilon_greedy,
    "explore_then_commit": _explore_then_commit,
}
