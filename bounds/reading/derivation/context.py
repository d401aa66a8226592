"""What is in force at a point of the document, and what a new hypothesis does to the old ones."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bounds.reading.derivation.caveats import stem
from bounds.reading.derivation.model import Caveat, Fact, Hypothesis, Reach
from bounds.reading.derivation.symbols import families_in, name_of
from bounds.reading.elaboration.raw import unsorted
from symbolic.terms import Term, subterms
from symbolic.terms.vocabulary import ORDERS, SHAPES

MOST_HYPOTHESES, MOST_FACTS, MOST_CAVEATS = 80, 24, 40  # the latest are kept, so the work stays linear


@dataclass(frozen=True)
class Context:
    hypotheses: tuple[Hypothesis, ...] = ()
    caveats: tuple[Caveat, ...] = ()
    facts: tuple[Fact, ...] = ()
    used: frozenset[str] = frozenset()  # the symbols that steps have mentioned
    dependent: frozenset[str] = frozenset()  # the letters of variables whose independence is denied
    points: frozenset[str] = frozenset()  # the letters that stand for one thing: "fix t"

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(hypothesis.term for hypothesis in self.hypotheses if not hypothesis.any_real)

    def defines(self, symbol: Term) -> bool:
        return any(old.defines and name_of(old.term.args[0]) == name_of(symbol) for old in self.hypotheses)

    def mentions(self, name: str) -> bool:
        return name in self.used or any(name in hypothesis.term.free for hypothesis in self.hypotheses)

    def assuming(self, new: Hypothesis, *, afresh: bool = False) -> Context:
        """`afresh` is for "let x ...", which may start to use a letter for something else."""
        if new.place and _is_of_a_formula(new.term, self):
            inside = (h.term.free for h in self.hypotheses if h.defines and h.term.free & new.term.free)
            return self.warning(Caveat(str(new.term), Reach.TIE, frozenset(map(stem, set().union(*inside)))))
        subject = _introduced(new)
        is_replaced = new.defines or new.term.head == "distributed"
        renewed = subject if is_replaced or (afresh and subject in self.used) else None
        kept = [old for old in self.hypotheses if old.term != new.term and not _supersedes(new, old, renewed)]
        lost = len(kept) < sum(old.term != new.term for old in self.hypotheses)
        facts = tuple(
            fact
            for fact in self.facts
            if subject not in fact.term.free
            or (fact.steps and not lost)
            or fact.name
            or (fact.defines and not is_replaced)
        )
        used = self.used - {renewed} if renewed and not new.defines else self.used
        return replace(self, hypotheses=(*kept, new)[-MOST_HYPOTHESES:], facts=facts, used=used)

    @property
    def stems(self) -> frozenset[str]:
        """The letters that have been introduced."""
        return frozenset(
            map(stem, self.used.union(*[hypothesis.term.free for hypothesis in self.hypotheses]))
        )

    def warning(self, *caveats: Caveat) -> Context:
        kept = tuple(dict.fromkeys(self.caveats + caveats))
        if len(kept) > MOST_CAVEATS:  # the oldest become one, so that no symbol loses its caveat
            old, kept = kept[: MOST_CAVEATS // 2], kept[MOST_CAVEATS // 2 :]
            kept = (*filter(None, (_merged(old, reach) for reach in Reach)), *kept)
        return replace(self, caveats=kept)

    def dropping(self, terms: Container[Term]) -> Context:
        """Those that the text has stated. A sort stays."""
        return self.without(
            [h for h in self.hypotheses if h.place and h.term in terms and h.term.head != "random"]
        )

    def without(self, gone: Sequence[Hypothesis]) -> Context:
        """Also without the facts that may have rested on them."""
        facts = tuple(
            fact for fact in self.facts if all(fact.term.free.isdisjoint(h.term.free) for h in gone)
        )
        return replace(self, hypotheses=tuple(h for h in self.hypotheses if h not in gone), facts=facts)

    def doubting(self, gone: Sequence[Hypothesis]) -> Context:
        """Without them, though the writer may still have them in mind."""
        doubts = (Caveat(str(h.term), Reach.TIE, frozenset(map(stem, h.term.free))) for h in gone)
        return self.without(gone).warning(*doubts)

    def forgetting(self, *facts: Fact) -> Context:
        return replace(self, facts=tuple(fact for fact in self.facts if fact not in facts))

    def knowing(self, fact: Fact) -> Context:
        facts = tuple(old for old in self.facts if old.term != fact.term or old.name)
        return replace(self, facts=(*facts, fact)[-MOST_FACTS:], used=self.used | fact.term.free)


def _is_of_a_formula(shape: Term, context: Context) -> bool:
    """That a function with a formula is increasing is a claim. Assumed, it could prove a false step."""
    if shape.head not in SHAPES or shape.args[0].head not in ("var", "apply"):
        return False
    equations = (h.term.args for h in context.hypotheses if h.defines and h.term.args[0].head == "apply")
    formulas = {name_of(use): value for use, value in equations if all(x.head == "var" for x in use.args)}
    if (value := formulas.get(name_of(shape.args[0]))) is None:
        return False
    return all(name_of(part) in formulas for part in subterms(value) if part.head == "apply")


def _merged(caveats: tuple[Caveat, ...], reach: Reach) -> Caveat | None:
    alike = [caveat for caveat in caveats if caveat.reach == reach]
    stems = [caveat.stems for caveat in alike if caveat.stems is not None]
    if not alike:
        return None
    return Caveat(alike[-1].words, reach, frozenset().union(*stems) if len(stems) == len(alike) else None)


def _range(term: Term) -> tuple[str, Fraction | None, Fraction | None, bool] | None:
    """For a symbol against a number: its name, its least and greatest value, and if that is strict."""
    if term.head not in ("lt", "le", "gt", "ge", "eq"):
        return None
    for (symbol, bound), below in ((term.args, term.head[0] == "l"), (term.args[::-1], term.head[0] == "g")):
        value = _rational(bound)
        if symbol.head == "var" and value is not None:
            low, high = (value, value) if term.head == "eq" else (None, value) if below else (value, None)
            return symbol.name, low, high, term.head[1] == "t"
    return None


def _rational(term: Term) -> Fraction | None:
    if term.head == "div" and all(arg.head == "num" for arg in term.args) and term.args[1].value:
        return term.args[0].value / term.args[1].value
    return term.value if term.head == "num" else None


def _introduced(hypothesis: Hypothesis) -> str | None:
    term = hypothesis.term
    if hypothesis.defines or hypothesis.any_real or term.head in ("random", "event", "distributed"):
        return name_of(term.args[0]) if term.args[0].head in ("var", "at", "apply") else None
    return found[0] if (found := _range(term)) else None


def is_the_other_case(new: Term, old: Term) -> bool:
    """As `a > b` is after `a <= b`."""
    if new.head not in ORDERS or old.head not in ORDERS:
        return False
    mine, theirs = (term.args[:: 1 if term.head[0] == "l" else -1] for term in (new, old))
    return mine == theirs[::-1]


def _supersedes(new: Hypothesis, old: Hypothesis, renewed: str | None) -> bool:
    if new.term.head in ("arms", "policy", "alternative", "tends"):
        return old.term.head == new.term.head and (
            new.term.head != "tends" or old.term.args[0] == new.term.args[0]
        )
    if old.place and is_the_other_case(new.term, old.term):
        return True
    mine, theirs = _range(new.term), _range(old.term)
    if mine and theirs and mine[0] == theirs[0]:
        is_value = "eq" in (new.term.head, old.term.head) and not (mine[3] or theirs[3])
        for low, high in ((mine[1], theirs[2]), (theirs[1], mine[2])):
            # x >= 0 and x <= 0 are two cases, while x >= 0 and x = 0 agree.
            if low is not None and high is not None and (low > high or (low == high and not is_value)):
                return True
    if renewed is None or renewed not in old.term.free:
        return False
    is_of_a_witness = renewed in old.points and len(old.term.free) > 1 and old.term.head in ORDERS
    if new.defines and (old.is_generic or is_of_a_witness):
        return True
    if old.defines:
        return name_of(old.term.args[0]) == renewed and (new.defines or new.term.head != "random")
    if new.term.head in ("random", "event") or new.any_real:
        return True
    if new.term.head == "distributed":
        return old.term.head == "distributed" and old.term.args[0] == new.term.args[0]
    return False


def reopened(context: Context, names: set[str]) -> Context:
    """Forget the ranges of symbols that are being given a new one, no narrower from below than the old."""
    kept = tuple(old for old in context.hypotheses if not ((found := _range(old.term)) and found[0] in names))
    facts = tuple(fact for fact in context.facts if names.isdisjoint(fact.term.free))
    return replace(context, hypotheses=kept, facts=facts)


def without_family(context: Context, name: str) -> Context:
    """`X ~ N(0, 1)` ends what was said of X_1, ..., X_n, and of all that was defined from them."""
    if not any(h.term.head in ("forall", "iid") and name in families_in(h.term) for h in context.hypotheses):
        return context
    if any(h.defines and h.term.args[0] == unsorted(name) for h in context.hypotheses):
        return context
    names = {name}
    for hypothesis in context.hypotheses:
        if hypothesis.defines and hypothesis.term.free & names:
            names.add(name_of(hypothesis.term.args[0]))
    kept = tuple(h for h in context.hypotheses if h.term.free.isdisjoint(names))
    return replace(reopened(context, names), hypotheses=kept)


def loosened(context: Context, terms: list[Term]) -> Context:
    """Whoever says 0 < x < 1 after x <= 1/2, or "any c > 0" after c = 2, may have left that case behind."""

    def is_wider(new: Term, old: Term) -> bool:
        mine, theirs = _range(new), _range(old)
        if not mine or not theirs or mine[0] != theirs[0] or new.head == "eq":
            return False
        ends = ((mine[1], theirs[1]), (theirs[2], mine[2]))
        return any(low is not None and high is not None and low < high for low, high in ends)

    stated = (old for old in context.hypotheses if old.place and not old.is_directive)
    return context.doubting([old for old in stated if any(is_wider(new, old.term) for new in terms)])


def widened(context: Context, terms: list[Term]) -> set[str]:
    """The symbols, already used in steps, whose lower bound `terms` state again or relax."""
    old = {
        found[0]: found[1] for h in context.hypotheses if (found := _range(h.term)) and found[1] is not None
    }
    new = [found for term in terms if (found := _range(term)) and term.head != "eq"]
    return {
        name
        for name, low, _, _ in new
        if low is not None and name in context.used and name in old and low <= old[name]
    }
