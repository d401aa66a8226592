"""What `arms` and `alternative` say: means and gaps, stacks of rewards, and likelihood ratios."""

from collections.abc import Iterator

from symbolic.kernel.bandits import symbols as s
from symbolic.kernel.bandits.experiment import Experiment
from symbolic.kernel.bandits.symbols import ARM, BEST, RIVAL, SIZE, K, T, each_arm, each_size, of
from symbolic.terms import Term, all_of, call

SUBGAUSSIAN = frozenset({"gaussian", "subgaussian", "bernoulli", "rademacher", "constant"})


def means_and_gaps(experiment: Experiment) -> Iterator[Term]:
    yield from (call("integer", K), call("ge", K, 2), call("integer", T), call("ge", T, 1))
    yield from (call("eq", of(s.MEAN, arm), mean) for arm, mean in enumerate(experiment.means, 1))
    if experiment.means:
        yield call("eq", s.BEST_MEAN, call("max", *experiment.means))
    yield each_arm(call("eq", of(s.GAP, ARM), s.BEST_MEAN - of(s.MEAN, ARM)))
    yield each_arm(call("ge", of(s.GAP, ARM), 0))
    yield from (call("integer", BEST), call("le", 1, BEST), call("le", BEST, K))
    yield call("eq", of(s.GAP, BEST), 0)


def extreme_gaps(named: frozenset[str]) -> Iterator[Term]:
    gap = of(s.GAP, ARM)
    if s.MOST_GAP.name in named:
        yield each_arm(call("le", gap, s.MOST_GAP))
    if s.LEAST_GAP.name in named:
        yield each_arm(call("or", call("eq", gap, 0), call("ge", gap, s.LEAST_GAP)))


def stacks(experiment: Experiment) -> Iterator[Term]:
    yield call("random", s.STACK)
    yield each_arm(call("iid", of(s.STACK, ARM)))
    if experiment.family in SUBGAUSSIAN:
        yield each_arm(each_size(call("subgaussian", of(s.STACK, ARM, SIZE) - of(s.MEAN, ARM), 1)))


def independent_stacks() -> Term:
    """Of two arms whose gaps tell them apart."""
    apart = call("independent", of(s.STACK, ARM), of(s.STACK, RIVAL))
    return each_arm(each_arm(call("implies", call("gt", of(s.GAP, ARM), of(s.GAP, RIVAL)), apart), RIVAL))


def second_bandit(experiment: Experiment) -> Iterator[Term]:
    """Whether an arm gets another pull is settled before that pull's reward is seen."""
    ratio, size, seen = of(s.RATIO, ARM, SIZE), experiment.size(ARM), of(s.SEEN, ARM)

    def expected(value: Term) -> Term:
        return call("E", call("conditioned", value, of(seen, SIZE - 1)))

    yield call("random", s.RATIO)
    each = [
        call("filtration", seen),
        each_size(call("measurable", call("le", size, SIZE), of(seen, SIZE)), 0),
        each_size(call("measurable", ratio, of(seen, SIZE))),
        each_size(call("eq", expected(ratio), of(s.DIVERGENCE, ARM))),
        each_size(call("le", expected(call("abs", ratio)), of(s.SPREAD, ARM))),
    ]
    yield each_arm(all_of(each))
    yield call("eq", call("E", call("exp", -experiment.evidence)), 1)
    for arm, (p, q) in enumerate(zip(experiment.means, experiment.other_means, strict=False), 1):
        divergence = (p - q) ** 2 / 2 if experiment.family == "gaussian" else call("kl", p, q)
        yield call("eq", of(s.DIVERGENCE, arm), divergence)


def other_means(experiment: Experiment) -> Iterator[Term]:
    mean, gap = of(s.OTHER_MEAN, ARM), of(s.OTHER_GAP, ARM)
    yield from (
        call("eq", of(s.OTHER_MEAN, arm), value) for arm, value in enumerate(experiment.other_means, 1)
    )
    yield from (each_arm(call("eq", gap, s.OTHER_BEST_MEAN - mean)), each_arm(call("ge", gap, 0)))
    if experiment.family == "gaussian":
        yield each_arm(call("eq", of(s.DIVERGENCE, ARM), (of(s.MEAN, ARM) - mean) ** 2 / 2))
