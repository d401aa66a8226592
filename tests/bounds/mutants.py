"""Pages of the catalogue with one edit that makes a proved line false, wherever the page has that text."""

from itertools import count
from typing import NamedTuple

import bounds
from bounds.entries import main_steps
from bounds.judging import check_document
from bounds.reading.sources import read_text
from bounds.workers import settings_for


class Mutant(NamedTuple):
    page: str
    old: str
    new: str

    def step(self, timeout):
        """The first display that the edit changed, or the next theorem if it changed a hypothesis."""
        text = bounds.catalogue[self.page].text
        assert self.old in text
        edited = text.replace(self.old, self.new)
        changed = {at for at, a, b in zip(count(1), text.splitlines(), edited.splitlines()) if a != b}
        steps = check_document(read_text(edited, syntax="markdown"), settings_for(timeout, seed=0)).steps
        displayed = [step for step in steps if not step.inline]
        theorems = sorted(main_steps(displayed), key=lambda step: step.line < min(changed))
        return next((step for step in displayed if step.line in changed), theorems[0])


CONSTANTS = [
    Mutant("markov", r"\frac{E[X]}{a}", r"\frac{E[X]}{2a}"),
    Mutant("azuma-hoeffding", "2nc^2", "nc^2"),
    Mutant("bretagnolle-huber", r"\frac{1}{2} e^{-D}", "2 e^{-D}"),
    Mutant("epsilon-greedy", r"\frac{\epsilon T}{K}", r"\frac{2 \epsilon T}{K}"),
    Mutant("exp3", r"\frac{\eta K T}{2}$$", r"\frac{\eta T}{200}$$"),
    Mutant("explore-then-commit", r"\Delta_a^2 / 4}", r"\Delta_a^2}"),
    Mutant("gaussian-chernoff", "e^{-x^2/2}", "e^{-x^2}"),
    Mutant("gaussian-tail", r"\frac{\phi(x)}{x}", r"\frac{\phi(x)}{2x}"),
    Mutant("hedge", r"\frac{\ln K}{\eta}", r"\frac{\ln K}{10 \eta}"),
    Mutant("kl-formulas", r"\frac{\Delta^2}{2}", r"\frac{\Delta^2}{4}"),
    Mutant("kl-lower-bound", "2.4", "2.3"),
    Mutant("maximal-inequality", r"e^{-\Delta u}", r"e^{-2 \Delta u}"),
    Mutant("mills-ratio", r"\frac{1}{x^3}", r"\frac{1}{2x^3}"),
    Mutant("minimax-lower-bound", "T}}{14}", "T}}{1}"),
    Mutant("minimax-regret", r"12 \sqrt", r"0.01 \sqrt"),
    Mutant("regret-decomposition", r"= \sum_{a=1}^K", r"= 2 \sum_{a=1}^K"),
    Mutant("sample-complexity", r"\frac{2}{\Delta^2}", r"\frac{3}{\Delta^2}"),
    Mutant("sequential-test", "sequential(log(1/delta)/Delta)", "sequential(log(1/delta)/(2*Delta))"),
    Mutant("stopping-time", r"\frac{2 \ln(1/\delta)}{\Delta^2}", r"\frac{\ln(1/\delta)}{\Delta^2}"),
    Mutant("subgaussian", r"\sigma^2 / 2}", r"\sigma^2 / 3}"),
    Mutant("ucb-regret", r"16 \ln T", r"\ln T"),
    Mutant("uniform-policy", "0.05", "0.06"),
]
HYPOTHESES = [
    Mutant("markov", r"$X \ge 0$ be", "$X$ be"),
    Mutant("azuma-hoeffding", "be martingale differences", "be random variables"),
    Mutant("bretagnolle-huber", r" Suppose $0 \le z_i \le 1$ for all $i$.", ""),
    Mutant("gaussian-chernoff", " and $x > 0$", ""),
    Mutant("hedge", r" Suppose $0 \le \ell_i(t) \le 1$.", ""),
    Mutant("hoeffding", "be independent random variables", "be random variables"),
    Mutant("minimax-lower-bound", " E[N_j(T)] <= T/(K - 1),", ""),
    Mutant("minimax-regret", ", Delta_max <= 1", ""),
    Mutant("sample-complexity", r" and $P'(\text{error}) \le \delta$", ""),
    Mutant("tail-sum", "an integer-valued random", "a random"),
    Mutant("ucb-regret", "policy ucb(delta = 1/T^2)", "policy any, delta = 1/T^2"),
]
DIRECTIONS = [
    Mutant("markov", r"&\le E\left[", r"&\ge E\left["),
    Mutant("data-processing", r"(T) \ge \mathrm{kl}", r"(T) \le \mathrm{kl}"),
    Mutant("sequential-test", r"&\le e^{-\Delta u}", r"&\ge e^{-\Delta u}"),
    Mutant("ucb-regret", r"E[B] \le", r"E[B] \ge"),
    Mutant("union-bound", r"A_n\right) \le", r"A_n\right) \ge"),
]
MUTANTS = [*CONSTANTS, *HYPOTHESES, *DIRECTIONS]
