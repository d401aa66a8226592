"""The bandit and the policy that a claim describes, and its notation in the symbols of the logic."""

import re
from collections.abc import Iterable
from functools import cached_property

from symbolic.kernel.bandits import symbols as s
from symbolic.kernel.bandits.symbols import ARM, SIZE, STEP, K, T, average, of
from symbolic.kernel.logic.atoms import ELEMENTARY, is_elementary
from symbolic.kernel.rule import Rejected, require
from symbolic.kernel.signs import context_of
from symbolic.terms import TRUE, Claim, Term, call, map_args, negation, replace, subterms
from symbolic.terms.vocabulary import BANDITS, BINDERS, OF_THE_BANDIT

DESCRIPTIONS = ("arms", "alternative", "policy")
TAU = call("tau")

# What the letters of a claim mean, by name and number of indices.
_FAMILIES = {
    ("mu", 1): s.MEAN, ("Delta", 1): s.GAP, ("A", 1): s.ACTION, ("X", 2): s.STACK, ("llr", 2): s.RATIO,
    ("mu'", 1): s.OTHER_MEAN, ("Delta'", 1): s.OTHER_GAP,
}  # fmt: skip
_OF_EXP3 = {("X", 1): s.PAYOFF, ("p", 2): s.CHANCE, ("ellhat", 2): s.ESTIMATE}
_UNTRANSLATED = re.compile(r"([AXN]|llr)_.*|(mu|ell)hat.*|p_[^_]*,.*")  # of the run, and so no constant
_TIMED = ("pulls", "regret", "reward", "KL_history")


def random_letters(given: Iterable[Term]) -> frozenset[str]:
    """Those that stand for a part of the run."""
    is_exp3 = any(h.head == "policy" and h.args[0].name == "exp3" for h in given)
    return frozenset({"A", "X", "muhat", "llr", *(letter for letter, _ in _OF_EXP3 if is_exp3)})


def _only(goal: Claim, head: str) -> Term:
    found = [hypothesis for hypothesis in goal.given if hypothesis.head == head]
    require(len(found) == 1, f"it needs `{head}` once")
    return found[0]


class Experiment:
    def __init__(self, goal: Claim) -> None:
        arms, policy = _only(goal, "arms"), _only(goal, "policy")
        require(goal.free.isdisjoint(s.TAKEN), "a name is taken")
        self.family, self.means = arms.args[0].name, arms.args[1:]
        self.alternative = _only(goal, "alternative") if "alternative" in goal.heads else None
        self.other_means = self.alternative.args[1:] if self.alternative else ()
        for mean in (*self.means, *self.other_means):
            require(is_elementary(mean) and not mean.free & OF_THE_BANDIT - {"T"}, "the means are circular")
        self.policy, self.parameter = policy.args[0].name, policy.args[-1]
        self._letters = random_letters(goal.given)
        self._symbols = _FAMILIES | _OF_EXP3 if self.policy == "exp3" else _FAMILIES
        if self.policy == "exp3" and not policy.args[1:]:
            self.parameter = call("sqrt", 2 * call("log", K) / (K * T))
        self.claim = Claim(goal.statement, tuple(h for h in goal.given if h.head not in DESCRIPTIONS))
        if self.parameter.head == "eq":
            label, self.parameter = self.parameter.args
            is_fixed = label.name not in self.claim.free or "t" not in self.parameter.free
            require(is_fixed, f"{label} changes with the round")
            self.claim = self.claim.replacing({label: self.parameter})
        require(goal.random.isdisjoint(arms.free | policy.free), "the description is random")
        self.known = context_of(tuple(filter(is_elementary, self.claim.given)))
        self.is_test = self.policy == "sequential" or not goal.heads.isdisjoint({"tau", "error"})
        if self.is_test:
            self._require_a_test()
        else:
            require(self._is_one_run(), "it has several horizons")
        if self.alternative:
            self._require_the_same_rewards(self.alternative)

    @cached_property
    def _times(self) -> set[Term]:
        parts = (part for term in (self.claim.statement, *self.claim.given) for part in subterms(term))
        return {part.args[-1] for part in parts if part.head in _TIMED}

    def _is_one_run(self) -> bool:
        """In R(2*T) the policy is told the horizon 2*T, and so it is n in R(n) if the claim has no T."""
        if "T" not in self.parameter.free:
            return True
        if "T" not in self.claim.free:
            return len(self._times) <= 1
        return all(time == T or "T" not in time.free for time in self._times)

    def _require_a_test(self) -> None:
        require(self.policy in ("sequential", "any") and len(self.means) == 2, "a test needs two listed arms")
        has_rounds = self._times - {TAU} or self.claim.heads & {"regret", "reward"} or "A" in self.claim.free
        require(not has_rounds, "a sequential test plays no rounds")
        require(self.stops or not ("tau" in self.claim.heads or self.alternative), "the test may never stop")

    @cached_property
    def stops(self) -> bool:
        """Whether a test takes finitely many samples on average. In a fixed band that is Stein's lemma."""
        if self.policy == "any":
            return True
        return "k" not in self.parameter.free and self.is_closed("k") and self._has_full_support()

    def _has_full_support(self) -> bool:
        """Whether each reward that the family allows is possible for each arm."""
        means = (*self.means, *self.other_means)
        is_listed = self.means and (self.other_means or not self.alternative)
        inside = (c for mean in means for c in (call("gt", mean, 0), call("lt", mean, 1)))
        is_fair = self.family == "bernoulli" and bool(is_listed) and all(map(self.known.holds, inside))
        return self.family == "gaussian" or is_fair

    def _require_the_same_rewards(self, alternative: Term) -> None:
        require(alternative.args[0].name == self.family, "the two bandits are of different families")
        require(len(self.other_means) in (0, len(self.means)), "the two bandits list different arms")
        require(self._has_full_support(), "a reward may be possible in one bandit alone")
        told = self.parameter.free & OF_THE_BANDIT - {"K", "T"} or self.parameter.symbols
        require(not told, "the policy is told which bandit it plays")

    def is_closed(self, own: str) -> bool:
        """With `delta = 1/t` among the hypotheses, a parameter `delta` is a schedule and no constant."""
        names = self.parameter.free - {"T", "K"}
        return is_elementary(self.parameter) and not any(
            own in h.free and h.free & names for h in self.claim.given
        )

    def better_arm(self, means: tuple[Term, ...]) -> int | None:
        """Of two, if the hypotheses show it at a glance."""
        orders = ((1, call("gt", *means)), (2, call("lt", *means))) if len(means) == 2 else ()
        return next((arm for arm, order in orders if self.known.holds(order)), None)

    def size(self, arm: Term) -> Term:
        """The arm's pulls in the whole history."""
        return of(s.SAMPLES, arm) if self.is_test else of(s.PULLS, arm, T)

    @property
    def evidence(self) -> Term:
        """The log-likelihood ratio of the history. The policy's own chances cancel in it."""
        return call("sum", call("sum", of(s.RATIO, ARM, SIZE), SIZE, 1, self.size(ARM)), ARM, 1, K)

    def translated_claim(self) -> Claim:
        given = (h for h in self.claim.given if not self._is_of_the_run(h))
        found = Claim(self._translated(self.claim.statement), tuple(map(self._translated, given)))
        left = {symbol.name for symbol in found.symbols} & self._letters
        left |= set(filter(_UNTRANSLATED.fullmatch, found.free))
        require(not left, f"the logic has no {min(left, default='')}")
        needs_a_second = not found.symbols.isdisjoint({s.RATIO, s.DIVERGENCE, s.OTHER_MEAN, s.OTHER_GAP})
        require(self.alternative or not needs_a_second, "it needs `alternative` once")
        return found

    def _translated(self, term: Term) -> Term:
        match term:
            case Term("at", (Term("var") as family, *indices)) if (
                family.name,
                len(indices),
            ) in self._symbols:
                return of(self._symbols[family.name, len(indices)], *map(self._translated, indices))
            case Term("at", (Term("var") as family, arm, size)) if family.name == "muhat":
                return average(self._translated(arm), self._translated(size))
            case Term("apply", (Term("at", (Term("var") as family, arm)), time)) if (
                family.name.rstrip("_") == "muhat"
            ):
                return average(self._translated(arm), self._translated(call("pulls", arm, time)))
            case Term(head, (_, bound, *_)) if head in BINDERS and bound.name in self._described:
                raise Rejected(f"{bound} moves, and the bandit with it")
            case Term("pulls", (arm, Term("tau"))):
                return of(s.SAMPLES, self._translated(arm))
            case Term("KL_history", (time,)):
                require(time == (TAU if self.is_test else T), "the histories have another length")
                return call("E", self.evidence)
            case Term("primed", (mean,)):
                return self._in_the_second_bandit(mean)
        return self._spelled_out(map_args(term, self._translated))

    @cached_property
    def _described(self) -> frozenset[str]:
        return OF_THE_BANDIT.union(*[mean.free for mean in (*self.means, *self.other_means)])

    def _spelled_out(self, term: Term) -> Term:
        match term:
            case Term("pulls", (arm, time)):
                return of(s.PULLS, arm, time)
            case Term("regret", (time,)):
                return call("sum", of(s.GAP, ARM) * call("E", of(s.PULLS, ARM, time)), ARM, 1, K)
            case Term("reward", (time,)):
                return call("sum", of(s.PAYOFF, STEP), STEP, 1, time)
            case Term("sum_arms", (body, arm, condition)):
                return call("sum", body if condition == TRUE else call("if", condition, body, 0), arm, 1, K)
            case Term("tau"):
                return of(s.SAMPLES, 1) + of(s.SAMPLES, 2)
            case Term("error"):
                return s.WRONG
            case Term("KL_arm", (arm,)):
                return of(s.DIVERGENCE, arm)
            case Term("add", (Term("apply", (_, n)), _)) if self.policy == "sequential" and (
                term == of(s.STACK, 1, n) - of(s.STACK, 2, n)
            ):
                return of(s.DIFFERENCE, n)
            case Term(head) if head in BANDITS or head == "derivative":
                raise Rejected(f"the logic has no {head}")
        return term

    def _in_the_second_bandit(self, mean: Term) -> Term:
        """A change of measure: weigh each history by its likelihood ratio."""
        require(self.alternative, "it needs `alternative` once")
        if mean.head == "regret":
            pulls = self._in_the_second_bandit(call("E", call("pulls", ARM, *mean.args)))
            return call("sum", of(s.OTHER_GAP, ARM) * pulls, ARM, 1, K)
        require(mean.head in ("E", "P"), f"the logic has no second {mean.head}")
        [subject] = mean.args
        require(self._is_of_the_history(subject), f"{subject} is no function of the history")
        value = self._translated(subject if mean.head == "E" else call("indicator", subject))
        if s.WRONG in value.symbols:
            first, second = self.better_arm(self.means), self.better_arm(self.other_means)
            require(first and second, "it is not plain which arm is the worse")
            value = value if first == second else replace(value, {s.WRONG: negation(s.WRONG)})
        return call("E", value * call("exp", -self.evidence))

    def _is_of_the_history(self, term: Term) -> bool:
        """What it holds besides counts and the answer must be the same in both bandits."""
        match term:
            case Term("pulls", (arm, time)):
                return time == (TAU if self.is_test else T) and self._is_of_the_history(arm)
            case Term("tau" | "error"):
                return True
            case Term("var"):
                is_shared = term.name not in OF_THE_BANDIT - {"K", "T"} and term.name not in self.claim.random
                return is_shared and is_elementary(term)
        is_plain = term.head in ELEMENTARY or term.head == "sum"
        return is_plain and all(map(self._is_of_the_history, term.args))

    def _is_of_the_run(self, declaration: Term) -> bool:
        is_family = declaration.head == "random" and bool(declaration.symbols)
        return is_family and declaration.args[0].label in self._letters
