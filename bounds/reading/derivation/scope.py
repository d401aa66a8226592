"""Sections, items, theorems and proofs each keep their own context, and pass some of it on."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bounds.reading.derivation.caveats import stem
from bounds.reading.derivation.context import (
    Context,
)
from bounds.reading.derivation.model import Caveat, Fact, Reach
from bounds.reading.derivation.symbols import is_a_formula, name_of
from bounds.reading.sources.blocks import Block, Kind
from symbolic.terms.vocabulary import ORDERS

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

    def leave_proof(self) -> None:
        """A run-in proof ends at its tombstone, though the next lines may still have its theorem in mind."""
        inner = self.context
        self._close_from(lambda frame: frame.kind == "aside" and frame.title == "proof")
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
            symbol, value = hypothesis.term.args
            is_given = any(name_of(symbol) in h.term.free for h in frame.outer.hypotheses if not h.place)
            if is_answer and is_a_formula(value) and not (is_given or frame.outer.defines(symbol)):
                context = context.assuming(hypothesis)
            else:
                context = context.knowing(Fact(hypothesis.term, hypothesis.place, defines=True))
        for lapsed in (fact for fact in inner.facts if fact.defines and fact not in context.facts):
            context = context.knowing(lapsed)
        context = context.warning(*[c for c in inner.caveats if c.reach == Reach.TIE and c.stems])
    named = tuple(fact for fact in inner.facts if fact.name and fact not in context.facts)
    return replace(context, facts=context.facts + named) if frame.kind != "heading" else context
