"""A bandit claim, taken apart into its arms, its policy, its variables and their conditions."""

from __future__ import annotations

import re
from functools import cached_property

from empirical.bandits.families import NATURAL
from empirical.bandits.kernels import rules
from empirical.bandits.kernels.draws import BERNOULLI, CONSTANT, COUNTS, GAUSSIAN, POISSON, RADEMACHER
from empirical.bandits.policies import Policy, own_names, policy_of
from empirical.bandits.rewriting import RANDOM, measurable, standard_names
from empirical.bandits.values import MEASURED, NoValue, Scope, Unsupported, evaluate, is_of_arm
from symbolic.evidence import InputError
from symbolic.terms import Claim, Term, call, map_args, member, replace, subterms, var, word
from symbolic.terms.vocabulary import BANDITS, BINDERS

FAMILIES = {
    "bernoulli": BERNOULLI,
    "gaussian": GAUSSIAN,
    "poisson": POISSON,
    "rademacher": RADEMACHER,
    "constant": CONSTANT,
}
MOST_ARMS = 1000

ARMS = "$arms"  # stands for the arms' means among the names that a term depends on
FROM_ARMS = frozenset({"Delta_min", "Delta_max", "mu_star"})
K = var("K")
TIMED = ("regret", "pulls", "reward", "KL_history")  # their last argument is a horizon

_ANY_ARMS = call("arms", word("gaussian"))
# An action, an average or a count of the run itself. Taken for a free parameter, it would break true claims.
_OF_THE_RUN = re.compile(r"[AX]_.*|astar|(muhat|ellhat|llr)(_.*)?|p_[^_]+_.+|N_[a-z0-9]")
_OF_THE_SECOND = re.compile(r"(mu|Delta)'(_.*)?")
_DESCRIPTIONS = ("arms", "alternative", "policy", "tends")


def names_in(term: Term) -> frozenset[str]:
    """The variables that a term needs, with ARMS if it needs each arm's mean."""
    if is_of_arm(term):
        return names_in(term.args[1]) | {ARMS}
    if not term.args:
        return term.free
    names = frozenset().union(*map(names_in, term.args)) | ({ARMS} if term.head == "sum_arms" else set())
    return names - term.args[1].free if term.head in BINDERS else names


def _arm_names(term: Term) -> set[str]:
    """The free variables that stand for an arm."""
    places = [
        part.args[is_of_arm(part)]
        for part in subterms(term)
        if is_of_arm(part) or part.head in ("pulls", "KL_arm")
    ]
    return {place.name for place in places if place.head == "var"} & names_in(term) - {"K"}


def _own_variables(term: Term) -> Term:
    """Where they define the arms, mu_1 and Delta_2 are plain variables."""
    return var(f"{term.args[0]}_{term.args[1]}") if is_of_arm(term) else map_args(term, _own_variables)


class Setting:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        arms, alternative = self._only("arms"), self._only("alternative")
        self.arms = map_args(arms or _ANY_ARMS, _own_variables)
        self.alternative = alternative and map_args(alternative, _own_variables)
        self.family = _family(self.arms)
        self.tends = self._only("tends")
        self.mean_names = self.arms.free | (self.alternative.free if self.alternative else set())
        self.statement = measurable(standard_names(claim.statement, self.mean_names))
        self.hypotheses: list[Term] = []
        self.for_each_gap: list[Term] = []  # hypotheses on Delta_a that hold for every arm with a gap
        self._given = [standard_names(h, self.mean_names) for h in claim.given if h.head not in _DESCRIPTIONS]
        self.policy = self._policy()
        self._check(has_arms=arms is not None)
        self._add_hypotheses()
        self._add_ranges()

    @property
    def is_sequential(self) -> bool:
        return self.policy is not None and self.policy.kind == rules.SEQUENTIAL

    @property
    def can_get_stuck(self) -> bool:
        """Whether bad luck can keep the policy off the best arm, in a claim about one bandit's pulls."""
        learns = self.policy is not None and self.policy.kind <= rules.THOMPSON
        return (
            learns
            and self.family in NATURAL
            and not self.alternative
            and "reward" not in self.statement.heads
        )

    @cached_property
    def names(self) -> frozenset[str]:
        """Every variable that needs a value, and those that the arms provide."""
        names = frozenset({"K", *self.mean_names}).union(*map(names_in, [self.statement, *self.hypotheses]))
        return names | (self.policy.variables - {"T"} if self.policy else set())

    @cached_property
    def horizons(self) -> frozenset[str]:
        ends = [part.args[-1] for part in subterms(self.statement) if part.head in TIMED]
        return frozenset({"T", *(end.name for end in ends if end.head == "var")}) & self.names

    @cached_property
    def arm_names(self) -> frozenset[str]:
        return frozenset(_arm_names(self.statement))

    @cached_property
    def integers(self) -> frozenset[str]:
        declared = {
            h.args[0].name for h in self.hypotheses if h.head == "integer" and h.args[0].head == "var"
        }
        return frozenset({"K", *declared, *self.horizons, *self.arm_names})

    def _only(self, head: str) -> Term | None:
        found = [hypothesis for hypothesis in self.claim.given if hypothesis.head == head]
        if len(found) > 1:
            raise InputError(f"both `{found[0]}` and `{found[1]}` are given; keep one")
        return found[0] if found else None

    def _policy(self) -> Policy | None:
        policy = self._only("policy")
        if policy is None:
            return None
        name, arguments = policy.args[0].name, []
        for argument in policy.args[1:]:
            argument = standard_names(argument, self.mean_names)
            if argument.head == "eq":
                label, value = argument.args
                if not value.free.isdisjoint(own_names(name)):
                    self._refuse_in_statement(label)
                elif any(label.free & term.free for term in (self.statement, *self._given)):
                    self.hypotheses.append(argument)
                argument = value
            arguments.append(self._with_schedules(argument, set(own_names(name)) - self.statement.free))
        return policy_of(name, tuple(arguments), self.family)

    def _with_schedules(self, argument: Term, own: set[str]) -> Term:
        """In `epsilon_greedy(epsilon), epsilon = 1/t` the t is the round, and no variable of the claim."""
        for hypothesis in self._given:
            if hypothesis.head == "eq":
                label, value = hypothesis.args
                if label.head == "var" and label.name in argument.free - own and value.free & own:
                    self._refuse_in_statement(label)
                    self._given.remove(hypothesis)
                    return self._with_schedules(replace(argument, {label: value}), own)
        return argument

    def _refuse_in_statement(self, schedule: Term) -> None:
        if schedule.free & self.statement.free:
            raise Unsupported(f"{schedule} changes from round to round, so write its formula in the claim")

    def _check(self, *, has_arms: bool) -> None:
        heads = self.statement.heads
        for name in sorted(self.claim.free) if self.policy else ():
            is_of_the_second = self.alternative and _OF_THE_SECOND.fullmatch(name)
            if _OF_THE_RUN.fullmatch(name) or (is_of_the_second and name not in self.mean_names):
                raise Unsupported(f"the simulator measures regret, pulls and rewards, and not {name}")
        if heads & {*RANDOM, "regret", "KL_history"} and not (has_arms and self.policy):
            raise Unsupported("say what to simulate, as in `policy ucb(delta = 1/T^2), arms gaussian`")
        if heads & {"primed", "KL_arm", "KL_history"} and not self.alternative:
            raise InputError("the claim needs a second bandit, as in `alternative bernoulli(0.4, 0.6)`")
        if self.alternative and _family(self.alternative) != self.family:
            raise InputError(f"`{self.alternative}` must be of the same family as `{self.arms}`")
        if heads & {"KL_arm", "KL_history"} and self.family not in NATURAL:
            raise InputError(f"the divergence between {self.arms.args[0]} arms is 0 or infinite")
        if heads & {"tau", "error"} and not self.is_sequential:
            raise InputError("tau and error belong to a sequential test, as in `policy sequential(6)`")
        if self.is_sequential and (heads & {"regret", "reward"} or len(self.arms.args) > 3):
            raise InputError("a sequential test has two arms and no horizon; ask for E[tau] or P(error)")

    def _add_hypotheses(self) -> None:
        given = self._given
        random = {h.args[0].name for h in given if h.head in ("random", "event")}
        foreign = [h for h in given if h.free & random or h.heads & MEASURED]
        for hypothesis in given:
            if hypothesis not in foreign and hypothesis.head != "defined":
                self.hypotheses.append(self._quantified(hypothesis))
        used = self.mean_names.union(self.statement.free, *(h.free for h in self.hypotheses))
        for hypothesis in foreign:
            if hypothesis.free & used or not hypothesis.heads.isdisjoint(BANDITS):
                raise Unsupported(f"the simulator cannot impose `{hypothesis}`")

    def _quantified(self, hypothesis: Term) -> Term:
        """A hypothesis on an arm that the statement does not name is about all arms."""
        if hypothesis.head == "forall" and hypothesis.args[3].head == "oo":
            hypothesis = hypothesis.args[0]
        for name in sorted(_arm_names(hypothesis) - self.arm_names):
            gap = member("Delta", var(name))
            if gap in subterms(hypothesis):
                self.for_each_gap.append(hypothesis)
                hypothesis = call("implies", call("gt", gap, 0), hypothesis)
            hypothesis = call("forall", hypothesis, var(name), 1, K)
        return hypothesis

    def _add_ranges(self) -> None:
        """What the description itself requires. A constant that breaks it is the user's slip."""
        needs = [(str(self._only("policy")), need) for need in self.policy.requires] if self.policy else []
        for bandit in filter(None, [self.arms, self.alternative]):
            means = bandit.args[1:]
            if means:
                self.hypotheses.append(call("eq", K, len(means)))
            if len(means) == 1 or len(means) > MOST_ARMS:
                raise InputError(f"a bandit has from 2 to {MOST_ARMS} arms, and this one has {len(means)}")
            needs += [(str(bandit), call("ge", mean, 0)) for mean in means if self.family in COUNTS]
            needs += [(str(bandit), call("le", mean, 1)) for mean in means if self.family == BERNOULLI]
        if self.is_sequential:
            self.hypotheses.append(call("eq", K, 2))
        names_horizon = any("T" in term.free for term in (self.statement, self.arms, *self.hypotheses))
        for owner, need in needs:
            if "T" in need.free and not (names_horizon or self.is_sequential):
                continue  # in R(1000) the policy's T is 1000, and no variable to search
            if need.free:
                self.hypotheses.append(need)
            elif not _holds(need):
                raise InputError(f"`{owner}` is impossible: it needs {need}")


def _holds(condition: Term) -> bool:
    try:
        return bool(evaluate(condition, Scope({})))
    except NoValue:
        return False


def _family(bandit: Term) -> int:
    name = bandit.args[0].name
    if name == "subgaussian":
        raise InputError("`arms subgaussian` is a class of laws; name one of them, such as `arms gaussian`")
    if name not in FAMILIES:
        raise InputError(f"there are no {name} arms; the families are {', '.join(FAMILIES)}")
    return FAMILIES[name]
