"""The symbols that stand for a bandit and its run in the logic."""

from symbolic.terms import INFINITY, Operand, Term, call, var
from symbolic.terms.sorts import FAMILY, NUMBER, SIGMA_ALGEBRA, TRUTH, function

_BY_ARM, _FILTRATION = function(NUMBER, FAMILY), function(NUMBER, SIGMA_ALGEBRA)

K, T, BEST, BEST_MEAN = map(var, ("K", "T", "astar", "mu_star"))
LEAST_GAP, MOST_GAP = var("Delta_min"), var("Delta_max")
MEAN, GAP = var("mean", FAMILY), var("gap", FAMILY)
STACK = var("stack", _BY_ARM)  # an arm's rewards, in the order of its pulls

# A run of rounds.
ACTION, PAYOFF, PULLS = var("action", FAMILY), var("payoff", FAMILY), var("count", _BY_ARM)
PAST = var("past", _FILTRATION)  # of a round: all up to its reward, and the next action

# Exp3, by arm and round.
CHANCE, ESTIMATE = var("chance", _BY_ARM), var("estimate", _BY_ARM)
HISTORY = var("history", _FILTRATION)  # without the next action

# A sequential test.
SAMPLES = var("samples", FAMILY)  # of each arm, when it stops
DIFFERENCE = var("difference", FAMILY)  # within each pair
WRONG = var("wrong", TRUTH)  # it names the worse arm

# Beside a second bandit.
OTHER_MEAN, OTHER_GAP, OTHER_BEST_MEAN = var("mean'", FAMILY), var("gap'", FAMILY), var("best'")
RATIO = var("ratio", _BY_ARM)  # the log-likelihood ratio of each reward in the stacks
DIVERGENCE, SPREAD = var("divergence", FAMILY), var("spread", FAMILY)  # its mean, and its mean size
SEEN = var("seen", function(NUMBER, _FILTRATION))  # the start of one stack, and all besides that stack

ARM, RIVAL, SIZE, STEP, ROUND = (var(f"{letter}''") for letter in "abnst")

TAKEN = frozenset(
    x.name
    for group in (
        (MEAN, GAP, STACK, ACTION, PAYOFF, PULLS, PAST, SAMPLES, DIFFERENCE, WRONG),
        (CHANCE, ESTIMATE, HISTORY, OTHER_MEAN, OTHER_GAP, OTHER_BEST_MEAN),
        (RATIO, DIVERGENCE, SPREAD, SEEN, ARM, RIVAL, SIZE, STEP, ROUND),
    )
    for x in group
)


def of(family: Term, *indices: Operand) -> Term:
    member = call("at", family, indices[0])
    return call("apply", member, *indices[1:]) if indices[1:] else member


def average(arm: Term, size: Term) -> Term:
    return call("sum", of(STACK, arm, STEP), STEP, 1, size) / size


def each_arm(fact: Term, arm: Term = ARM) -> Term:
    return call("forall", fact, arm, 1, K)


def each_round(fact: Term, start: Operand = 1) -> Term:
    return call("forall", fact, ROUND, start, INFINITY)


def each_size(fact: Term, start: Operand = 1) -> Term:
    return call("forall", fact, SIZE, start, INFINITY)
