"""What `arms`, `alternative` and `policy` mean: hypotheses on stacks of rewards, on actions and on counts.

The n-th pull of arm a pays the n-th member of that arm's stack. A policy is a property of the actions. Only
what is listed here is known of it, so a policy that is not listed is any policy at all.
"""

from collections.abc import Iterator

from symbolic.kernel.bandits import arms, rounds, sequential
from symbolic.kernel.bandits.experiment import Experiment
from symbolic.kernel.bandits.symbols import OTHER_GAP, OTHER_MEAN, PAYOFF, STACK, K
from symbolic.kernel.rule import Reach, rule
from symbolic.terms import Claim, Term, num


@rule("bandits", "Give each arm a stack of independent rewards.", reach=Reach.ALL)
def by_the_protocol(goal: Claim) -> list[Claim]:
    experiment = Experiment(goal)
    claim = experiment.translated_claim()
    whole = claim.assuming(*_facts(experiment, claim))
    return [whole.replacing({K: num(len(experiment.means))}) if experiment.means else whole]


def _facts(experiment: Experiment, claim: Claim) -> Iterator[Term]:
    yield from arms.means_and_gaps(experiment)
    yield from sequential.test(experiment) if experiment.is_test else rounds.run()
    if experiment.policy in rounds.POLICIES:
        yield from rounds.POLICIES[experiment.policy](experiment)
    if STACK in claim.symbols:
        yield from arms.stacks(experiment)
    if PAYOFF in claim.symbols and experiment.policy != "exp3":  # which tells of the rewards itself
        yield from rounds.payoffs()
    if experiment.alternative:
        yield from arms.second_bandit(experiment)
    if not claim.symbols.isdisjoint({OTHER_MEAN, OTHER_GAP}):
        yield from arms.other_means(experiment)
    yield from arms.extreme_gaps(claim.free)
