"""What is in force at a point of the document. Sections, items, theorems and proofs each keep their own."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bounds.reading.derivation.caveats import stem
from bounds.reading.derivation.model import Caveat, Fact, Hypothesis, Reach
from bounds.reading.derivation.symbols import families_in, name_of
from bounds.reading.elaboration.raw import unsorted
from bounds.reading.sources.blocks import Block, Kind
from symbolic.terms import Term
from symbolic.terms.vocabulary import ORDERS

MOST_HYPOTHESES, MOST_FACTS, MOST_CAVEATS = 80, 24, 40  # the latest are kept, so the work stays linear

STATEMENTS = frozenset("theorem lemma proposition corollary claim fact".split())  # noqa: SIM905
_PROBLEMS = frozenset("problem exercise question task homeworkproblem prob ex".split())  # noqa: SIM905
_OWN_HYPOTHESES = STATEMENTS | {"proof", "example", "remark", "footnote", "algorithm", "table", "figure"}
_PART = re.compile(r"\W*(step\b.*|(part\W*)?\d*\W*[a-z]\W*)", re.IGNORECASE)
_PROOF = re.compile(r"[\W\d]*proof\W*", re.IGNORECASE)
_ANSWER = re.compile(
    r"(?:\W*|[\d. ]*(?=proof))(solution|proof|answer)\b"
    r"(?!s? (to|of|for)?\s*(problem|exercise|question)?\s*\d)",
    re.IGNORECASE,
)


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


@dataclass
class _Frame:
    kind: str  # "heading", "item", "aside", or the name of an environment
    level: float
    title: str
    outer: Context
    steps: int = 0  # how many the document had when it opened
    shares: bool = False  # its hypotheses outlive it
    name: str = ""  # of a theorem: "Lemma 2", or its label
    claims: range = range(0)  # of a proof: the steps of its theorem


@dataclass
class Scopes:
    context: Context
    is_answer: bool = False  # to one problem
    steps: int = 0
    frames: list[_Frame] = field(default_factory=list)
    statement: Context | None = None  # what the last theorem assumed, for its proof
    claims: range = range(0)  # the steps of that theorem
    proofs: list[tuple[range, tuple[Fact, ...]]] = field(default_factory=list)  # claims, and what was shown

    @property
    def section(self) -> tuple[str, ...]:
        return tuple(
            frame.title for frame in self.frames if frame.kind in ("heading", "item") and frame.title
        )

    def inside(self, *kinds: str) -> bool:
        return any(frame.kind in kinds for frame in self.frames)

    @property
    def theorem(self) -> _Frame | None:
        """The statement that is being made, if any."""
        inner = [frame for frame in self.frames if {frame.kind, frame.title} & (STATEMENTS | {"proof"})]
        return inner[-1] if inner and "proof" not in (inner[-1].kind, inner[-1].title) else None

    def take(self, block: Block) -> None:
        title = block.text.value.strip()
        if block.kind == Kind.HEADING:
            self._heading(title, block.level)
        elif block.kind == Kind.ITEM:
            self._close_from(lambda frame: frame.kind == "item" and frame.level >= block.level)
            self.open("item", block.level, title)
        elif block.kind == Kind.BEGIN:
            self.begin(block.name, label=block.label)
        elif block.kind == Kind.END:
            last = [at for at, frame in enumerate(self.frames) if frame.kind == block.name]
            self._close_to(last[-1] if last else len(self.frames))

    def _heading(self, title: str, level: float) -> None:
        headings = [frame for frame in self.frames if frame.kind == "heading"]
        is_answer = _ANSWER.match(title) and headings
        if is_answer:
            asked = next(
                (frame for frame in reversed(headings) if not _ANSWER.match(frame.title)), headings[0]
            )
            if level <= asked.level:
                kept = (
                    h for h in self.context.hypotheses if not h.is_directive or h in asked.outer.hypotheses
                )
                self.context, level = replace(self.context, hypotheses=tuple(kept)), asked.level + 0.5
        self._close_from(
            lambda frame: frame.level >= level if frame.kind == "heading" else frame.kind in ("item", "aside")
        )
        unproved = self.statement if self.claims.stop == self.steps else None
        self.open("heading", level, title)
        if unproved and _PROOF.fullmatch(title):
            self._start_proof(unproved)
        elif unproved:  # "Step 1" or "Proof of Lemma 2" may be its proof
            self.context = self.context.warning(*_ties(unproved, self.context))
        if not is_answer:
            self.statement, self.claims = None, range(0)

    def begin(self, name: str, kind: str = "", label: str = "") -> None:
        """`kind` is "aside" for a theorem or an example that only its first word marks."""
        if name in _PROBLEMS or name in _OWN_HYPOTHESES - {"footnote"}:
            self._close_from(lambda frame: frame.kind == "aside")
        if name in _PROBLEMS:
            self._close_from(lambda frame: frame.kind == "posed")
            self.open("posed")
        self.open(kind or name, title=name if kind else "", shares=name not in _OWN_HYPOTHESES)
        self.frames[-1].name = label
        if name == "proof" and self.statement:
            self._start_proof(self.statement)

    def _start_proof(self, statement: Context) -> None:
        self.context = replace(statement, facts=self.context.facts)
        self.frames[-1].claims, self.claims = self.claims, range(0)

    def open(self, kind: str, level: float = 0, title: str = "", *, shares: bool = False) -> None:
        self.frames.append(_Frame(kind, level, title, self.context, self.steps, shares))

    def close(self, kind: str) -> None:
        self._close_from(lambda frame: frame.kind == kind)

    def leave_statement(self) -> None:
        """A run-in lemma ends with the paragraph of its claim. A proof with no label may still follow."""
        frame, inner = self.theorem, self.context
        if frame and frame.kind == "aside" and frame.steps < self.steps:
            self.close("aside")
            self.context = self.context.warning(*_ties(inner, self.context))

    def leave_case(self) -> None:
        """What follows may be about the values that the cases left over."""
        frame, inner = next((frame for frame in self.frames if frame.kind == "case"), None), self.context
        self.close("case")
        if frame:
            lapsed = [c for c in inner.caveats if c.reach == Reach.TIE and c not in frame.outer.caveats]
            self.context = self.context.warning(*lapsed, *_ties(inner, self.context))

    def finish(self) -> None:
        self._close_to(0)

    def _close_from(self, wanted: Callable[[_Frame], bool]) -> None:
        """Close the outermost wanted frame, but never reach out of an environment that is still open."""
        first = len(self.frames)
        for at in reversed(range(len(self.frames))):
            if self.frames[at].kind not in ("heading", "item", "aside", "posed", "example-words", "case"):
                break
            first = at if wanted(self.frames[at]) else first
        self._close_to(first)

    def _close_to(self, depth: int) -> None:
        while len(self.frames) > depth:
            frame, inner = self.frames.pop(), self.context
            if frame.kind in STATEMENTS or frame.title in STATEMENTS:
                self.statement, self.claims = inner, range(frame.steps, self.steps)
            if frame.claims:
                self.proofs.append(
                    (frame.claims, tuple(f for f in inner.facts if f not in frame.outer.facts))
                )
            listed = (
                frame.kind == "item" and frame.steps == self.steps and not re.search("[a-z]", frame.title)
            )
            if not (frame.shares or listed):
                self.context = _after(frame, inner, is_answer=self.is_answer)


def _ties(statement: Context, outer: Context) -> list[Caveat]:
    own = (h.term for h in statement.hypotheses if h not in outer.hypotheses)
    return [Caveat(str(term), Reach.TIE, frozenset(map(stem, term.free))) for term in own]


def _after(frame: _Frame, inner: Context, *, is_answer: bool) -> Context:
    """Part (b) may go on from part (a) unsaid: what (a) supposed can excuse a step, but never prove it."""
    context = frame.outer
    if frame.kind == "item" or (frame.kind == "heading" and _PART.fullmatch(frame.title)):
        for hypothesis in inner.hypotheses:
            if hypothesis in context.hypotheses or not hypothesis.place:
                continue
            if not hypothesis.defines:
                term = hypothesis.term
                is_a_law = term.head in ("distributed", "random")
                if is_answer and is_a_law and not any(map(frame.outer.mentions, term.args[0].free)):
                    context = context.assuming(hypothesis)
                if (
                    term.head in ORDERS
                    and _PART.fullmatch(frame.title)
                    and all(map(frame.outer.mentions, term.free))
                ):
                    context = context.knowing(Fact(term, hypothesis.place, is_a_condition=True))
                continue
            # An answer's items are notes on one argument, and share their abbreviations.
            value = hypothesis.term.args[1]
            is_short = value.args and (value.free or value.size > 3)
            symbol = hypothesis.term.args[0]
            is_given = any(name_of(symbol) in h.term.free for h in frame.outer.hypotheses if not h.place)
            if is_answer and is_short and not (is_given or frame.outer.defines(symbol)):
                context = context.assuming(hypothesis)
            else:
                context = context.knowing(Fact(hypothesis.term, hypothesis.place, defines=True))
        context = context.warning(*[c for c in inner.caveats if c.reach == Reach.TIE and c.stems])
    named = tuple(fact for fact in inner.facts if fact.name and fact not in context.facts)
    return replace(context, facts=context.facts + named) if frame.kind != "heading" else context
