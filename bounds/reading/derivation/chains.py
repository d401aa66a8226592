"""Chains become steps. A chain may go on from the last one, follow an arrow, or solve a requirement."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from bounds.reading.derivation import cues
from bounds.reading.derivation.assumed import Assumed
from bounds.reading.derivation.layout import Chain, Side, Sign
from bounds.reading.derivation.model import Caveat, Fact, Hypothesis, Link, Reach, Role
from bounds.reading.derivation.parts import ORDER, Cast, Part, definition_in
from bounds.reading.derivation.scope import Context, Scopes
from bounds.reading.derivation.sentences import SLOT, Sentence
from bounds.reading.derivation.symbols import Reader, defined_by
from bounds.reading.errors import ReadError
from bounds.reading.sources.blocks import Block
from bounds.reading.sources.text import Place, Text
from symbolic.terms import Term, all_of, call

_SPELLING = {
    "eq": "=",
    "le": "<=",
    "lt": "<",
    "ge": ">=",
    "gt": ">",
    "ne": "!=",
    "approx": "≈",
    "sim": r"\sim",
}
_CHECKED = {*_SPELLING, "order", "subset"}
_DECIMAL = re.compile(r"(?<![\w.])\d*\.\d+")
_LIKELY = re.compile(
    rf"(?:with probability|w\.p\.)\s*(?:of )?(?:at least|no less than|greater than|≥)?\s*({SLOT})", re.I
)
_ROLES = {"implies": Role.IMPLICATION, "iff": Role.EQUIVALENCE, "follows": Role.SUFFICIENT}


@dataclass(frozen=True)
class Setting:
    """Where a chain stands."""

    sentence: Sentence
    members: list[Cast]
    assumed: list[Assumed]  # for this sentence only
    caveats: list[Caveat]
    reader: Callable[[Context], Reader]


@dataclass(frozen=True)
class _Relation:
    left: Side
    sign: Sign
    right: Side
    readings: tuple[Term, ...]
    error: str
    is_clear: bool = True
    vague: tuple[str, ...] = ()


class Chains:
    def __init__(self, scopes: Scopes) -> None:
        self.scopes = scopes
        self.links: list[Link] = []
        self.assumptions: list[tuple[str, Term | None, Place]] = []
        self.number = 0
        self.forget()

    def forget(self) -> None:
        self.last_side: Side | None = None
        self.skipped: Sign | None = None  # the sign before a side that is only dots
        self.last: list[Term | None] = []  # the relations of the last chain, for an arrow to start from
        self.premise: Term | None = None  # what the whole of the open chain rests on
        self.requirement: Term | None = None  # the last line of the requirement that is being solved

    def broken(self, block: Block) -> None:
        self.number += 1
        text = " ".join(block.text.value.split())[:200]
        self.links.append(
            Link(
                block.text.place(),
                block.place,
                text,
                False,
                self.number,
                self.scopes.section,
                error=block.name,
            )
        )

    def take(self, member: Cast, setting: Setting) -> None:
        chain = member.chain
        if member.part == Part.HYPOTHESIS and self._meets_requirement(member, setting):
            return
        context = self._context(setting)
        relations = self._relations(member, setting.reader(context))
        if not relations:
            self.last_side = self.last_side if chain.continues else chain.sides[0]
            return
        if chain.beside:
            for relation in relations if member.part == Part.ASSERTION else ():
                self._step(relation, member, setting)
            return
        if (
            member.is_assumed
            and chain.inline
            and len(relations) < 2
            and not self._arrow_follows(member, setting)
        ):
            if member.part == Part.CONDITION and self._solves(member, setting, relations):
                self._step(relations[0], member, setting, Role.SUFFICIENT, self.requirement)
                self._require(relations[0])
            self.last_side = chain.sides[-1] if self._goes_on(member, setting) else self.last_side
            return
        terms = [relation.readings[0] if relation.readings else None for relation in relations]
        if not chain.continues:
            self.number += not chain.arrow
            self.premise = None
        if member.part in (Part.ASSERTION, Part.REQUIREMENT):
            self._steps(member, setting, relations)
        elif member.part == Part.HYPOTHESIS and definition_in(member, setting.reader(context)):
            for at, relation in enumerate(relations[1:]):
                if relation.sign.name in ("eq", "approx") or (at and not chain.inline):
                    self._step(relation, member, setting)
        self.last = [*self.last, *terms] if chain.continues else terms
        self.last_side = relations[-1].right

    def _context(self, setting: Setting) -> Context:
        context = self.scopes.context
        for entry in setting.assumed:
            for hypothesis in entry.hypotheses:
                context = context.assuming(hypothesis)
            context = context.warning(*entry.caveats)
        return context.warning(*setting.caveats)

    def _relations(self, member: Cast, reader: Reader) -> list[_Relation]:
        chain = member.chain
        sides = list(chain.sides)
        if chain.continues and self.last_side and not chain.beside:
            sides[0] = self.last_side
        wanted = member.part != Part.MENTION and (member.part != Part.GOAL or not chain.inline)
        found, left, skipped = [], sides[0], self.skipped if chain.continues else None
        for sign, right in zip(chain.signs, sides[1:], strict=True):
            sign = replace(sign, name=skipped.name) if skipped and sign.name == "eq" else sign
            if _is_elided(right) and (right is not sides[-1] or not chain.inline or not right.value):
                skipped = sign
                continue
            found.append(_read(left, sign, right, reader if wanted else None))
            left, skipped = right, None
        self.skipped = self.skipped if chain.beside else skipped
        return found

    def _next(self, member: Cast, setting: Setting) -> Cast | None:
        return next(
            (other for other in setting.members if other.index > member.index and not other.chain.beside),
            None,
        )

    def _arrow_follows(self, member: Cast, setting: Setting) -> bool:
        following = self._next(member, setting)
        if following is None or following.chain.arrow is None:
            return False
        same_formula = setting.sentence.formulas[following.index] == setting.sentence.formulas[member.index]
        return same_formula or (
            len(member.chain.signs) == 1 and not member.chain.continues and not following.lead.strip(" ,")
        )

    def _goes_on(self, member: Cast, setting: Setting) -> bool:
        following = self._next(member, setting)
        return following is not None and following.chain.continues and not member.chain.inline

    def _steps(self, member: Cast, setting: Setting, relations: list[_Relation]) -> None:
        chain, rest = member.chain, relations
        following = self._next(member, setting)
        ends_here = following is None or not following.chain.continues
        if chain.arrow and not chain.continues:
            self._after_arrow(member, setting, relations[0], chain.arrow)
            rest = relations[1:]
        elif self._solves(member, setting, relations):
            self._step(relations[0], member, setting, Role.SUFFICIENT, self.requirement)
            self._require(relations[0])
            rest = relations[1:]
        elif member.part == Part.REQUIREMENT and ends_here:
            wanted = max(
                (at for at, relation in enumerate(relations) if relation.sign.name != "eq"),
                default=len(relations) - 1,
            )
            self._require(relations[wanted])
            rest = relations[:wanted] + relations[wanted + 1 :]
        elif not chain.continues:
            self.requirement = None
        if (
            rest
            and self._arrow_follows(member, setting)
            and member.part != Part.REQUIREMENT
            and not chain.arrow
        ):
            if not chain.continues or rest[-1].right.value == "0" or len(rest[-1].right.value) < 9:  # noqa: SIM102
                rest = rest[:-1]
        for relation in rest:
            role = Role.IMPLICATION if self.premise else Role.STEP
            self._step(relation, member, setting, role, self.premise)

    def _after_arrow(self, member: Cast, setting: Setting, relation: _Relation, arrow: Sign) -> None:
        known = [term for term in self.last if term is not None]
        role = _ROLES[arrow.name]
        if self.requirement is not None:
            role = Role.SOLVING if role == Role.IMPLICATION else role
            self._step(relation, member, setting, role, self.requirement, arrow)
            self._require(relation)
        elif not self.last:
            self._step(relation, member, setting)
        elif len(known) < len(self.last):
            unread = replace(
                relation, readings=(), error=relation.error or "the relation before the arrow was not read"
            )
            self._step(unread, member, setting, role, None, arrow)
        else:
            premise = all_of(known) if role == Role.IMPLICATION else known[-1]
            self._step(relation, member, setting, role, premise, arrow)
            self.premise = premise if role == Role.IMPLICATION else None

    def _solves(self, member: Cast, setting: Setting, relations: list[_Relation]) -> bool:
        """Whether this is the next line of the requirement above, and not a new thought."""
        above, first = self.requirement, relations[0]
        if above is None or member.chain.continues or not first.readings or first.sign.name not in ORDER:
            return False
        line = first.readings[0]
        before = setting.sentence.text.partition(setting.sentence.slot(member.index))[0]
        lead = re.sub(SLOT, " ", member.lead)
        if member.part == Part.CONDITION and (
            line.head == "eq" or not re.search(r"holds|true|satisfied|happens|case", lead)
        ):
            return False
        if re.search("[A-Za-z]", lead) and (
            not cues.CARRIES_ON.search(before[-200:]) or cues.NEW_ARGUMENT.search(lead)
        ):
            return False
        if member.part == Part.REQUIREMENT and re.search(r"\b(and|also)\b", lead):
            return False
        context = self._context(setting)
        related = above.free.union(*[h.term.free for h in context.hypotheses if h.defines])
        chance = {"P", "E", "Var"}
        if bool(chance & above.heads) != bool(chance & line.heads) or cues.NECESSARY.search(lead):
            return False
        is_identity = (
            line.head == "eq" and not defined_by(line) and (above.head != "eq" or bool(defined_by(above)))
        )
        return bool(line.free & above.free) and line.free <= related and not is_identity

    def _meets_requirement(self, member: Cast, setting: Setting) -> bool:
        """ "So it is enough to take n = 185" is a choice, and a claim that the choice will do."""
        if (
            self.requirement is None
            or not cues.SUFFICES.search(setting.sentence.words)
            or member.chain.beside
        ):
            return False
        if sum(other.is_assumed for other in setting.members) > 1:
            return False
        relations = self._relations(member, setting.reader(self._context(setting)))
        if relations and relations[0].readings and relations[0].readings[0].free & self.requirement.free:
            self._step(relations[0], member, setting, Role.SUFFICIENT, self.requirement)
        return False

    def _require(self, relation: _Relation) -> None:
        """The last line of a requirement is what the writer goes on to use."""
        old, self.requirement = self.requirement, relation.readings[0] if relation.readings else None
        context = self.scopes.context
        context = replace(context, facts=tuple(fact for fact in context.facts if fact.term != old))
        if (
            self.requirement is not None
            and old is not None
            and old.head == "eq"
            and defined_by(self.requirement)
        ):
            context = context.assuming(Hypothesis(self.requirement, relation.sign.text.place(), defines=True))
        elif self.requirement is not None:
            context = context.knowing(Fact(self.requirement, relation.sign.text.place()))
        self.scopes.context = context

    def _step(
        self,
        relation: _Relation,
        member: Cast,
        setting: Setting,
        role: Role = Role.STEP,
        premise: Term | None = None,
        arrow: Sign | None = None,
    ) -> None:
        chain, sentence = member.chain, setting.sentence
        if relation.sign.name not in _CHECKED or (
            relation.sign.name == "sim" and not _is_asymptotic(relation)
        ):
            return
        if chain.inline and not (relation.left.value and relation.right.value):
            return
        context = self._context(setting)
        directives = {
            block.name: block.text.value.strip()
            for block in sentence.directives.get(sentence.formulas[member.index], ())
        }
        sign = (arrow or relation.sign).text.place(0, len((arrow or relation.sign).text))
        readings = _with_probability(relation.readings, member, setting, context)
        if "assume" in directives and not chain.beside:
            name = directives["assume"] or "an assumption"
            self.assumptions.append((name, readings[0] if readings else None, sign))
            if readings:
                self.scopes.context = self.scopes.context.knowing(Fact(readings[0], sign, name=name))
            return
        shown = Text.join([relation.sign.text, relation.right.text] if relation.left not in chain.sides else
                          [relation.left.text, relation.sign.text, relation.right.text])  # fmt: skip
        if role == Role.STEP and readings and self._is_solved_next(readings[0], member, setting):
            context = context.warning(Caveat("an equation that is solved next", Reach.FIRM))
        hypotheses, facts = context.hypotheses, context.facts
        if role != Role.STEP and readings:
            own = {readings[0], premise}
            hypotheses = tuple(
                h
                for h in hypotheses
                if h.term != readings[0] and (role != Role.SUFFICIENT or h.term != premise)
            )
            facts = (
                ()
                if role in (Role.SUFFICIENT, Role.SOLVING)
                else tuple(fact for fact in facts if fact.term not in own)
            )
        self.links.append(
            Link(
                sign=sign,
                span=shown.place(0, len(shown)),
                text=" ".join(
                    f"{relation.left.value} {_spelt(relation.sign)} {relation.right.value}".split()
                ),
                inline=chain.inline,
                chain=self.number,
                section=self.scopes.section,
                readings=readings,
                error=relation.error,
                role=role,
                premise=premise,
                hypotheses=hypotheses,
                caveats=() if "expect" in directives else context.caveats,
                facts=facts,
                decimals=tuple(_DECIMAL.findall(f"{relation.left.value} {relation.right.value}")),
                cited=member.cited,
                is_clear=relation.is_clear,
                is_rearranged=not cues.NEW_ARGUMENT.search(member.lead) and len(member.lead) < 80,
                vague=relation.vague,
                expected="" if chain.beside else directives.get("expect", ""),
            )
        )
        if readings and role not in (Role.SUFFICIENT, Role.SOLVING) and directives.get("expect") != "refuted":
            self._remember(readings[0], sign, role, setting, context)

    def _is_solved_next(self, line: Term, member: Cast, setting: Setting) -> bool:
        following = self._next(member, setting)
        if line.head != "eq" or len(member.chain.signs) > 1 or member.chain.continues or not following:
            return False
        solutions = [
            term for term in following.terms if term.head in ("eq", "or") and not following.is_assumed
        ]
        return any(term.free <= line.free and len(following.chain.sides[0].value) < 12 for term in solutions)

    def _remember(self, term: Term, place: Place, role: Role, setting: Setting, context: Context) -> None:
        """A step is a fact for later ones, unless it held only under a condition of its own sentence."""
        local = [
            h
            for h in context.hypotheses
            if h not in self.scopes.context.hypotheses and h.term.free & term.free
        ]
        checked = role == Role.STEP and not local
        self.scopes.context = self.scopes.context.knowing(
            Fact(term, place, len(self.links) - 1 if checked else None)
        )


def _is_elided(side: Side) -> bool:
    """As in `a <= ... <= b`, and where a row ends with the sign that the next one repeats."""
    return bool(re.fullmatch(r"(\\[lcv]?dots\w?|\.{2,}|[…⋯⋮])?", side.value))


def _spelt(sign: Sign) -> str:
    return _SPELLING.get(sign.name) or sign.text.value


def _read(left: Side, sign: Sign, right: Side, reader: Reader | None) -> _Relation:
    if reader is None or sign.name not in _CHECKED:
        return _Relation(left, sign, right, (), "")
    if not left.value or not right.value:
        return _Relation(
            left, sign, right, (), f"nothing stands {'after' if left.value else 'before'} this sign"
        )
    try:
        found = reader.readings(f"{left.value} {_spelt(sign)} {right.value}")
        terms = tuple(reader.settle(reading.statement) for reading in found)
        return _Relation(
            left, sign, right, terms, "", all(fork.is_clear for fork in found[0].forks), found[0].vague
        )
    except ReadError as error:
        where = " ".join(error.text[error.start : error.end].split())[:40]
        return _Relation(
            left,
            sign,
            right,
            (),
            error.reason + (f" (at `{where}`)" if where and where not in error.reason else ""),
        )


def _is_asymptotic(relation: _Relation) -> bool:
    return bool(relation.readings) and relation.readings[0].head == "asymptotic"


def _with_probability(
    readings: tuple[Term, ...], member: Cast, setting: Setting, context: Context
) -> tuple[Term, ...]:
    """ "With probability at least 1 - δ, A" is P(A) >= 1 - δ, where A is about random variables."""
    likely = _LIKELY.search(setting.sentence.text)
    if not likely or not readings or {"P", "E", "Var"} & readings[0].heads:
        return readings
    random = {h.term.args[0].name for h in context.hypotheses if h.term.head == "random"}
    random |= {
        h.term.args[0].name
        for h in context.hypotheses
        if h.defines and h.term.args[0].head == "var" and h.term.free & random
    }
    level = setting.reader(context).expression(setting.sentence.chain_at(likely[1]).sides[-1].value)
    if level is None or random.isdisjoint(readings[0].free):
        return readings
    return tuple(call("ge", call("P", reading), level) for reading in readings)
