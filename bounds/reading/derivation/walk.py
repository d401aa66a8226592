"""One pass over a document, which keeps track of what is assumed and collects the steps."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from bounds.reading.derivation import cues
from bounds.reading.derivation.assumed import Assumed, assumed_in
from bounds.reading.derivation.caveats import caveats_in, is_foreign, stems_in
from bounds.reading.derivation.chains import Chains
from bounds.reading.derivation.cues import Cue
from bounds.reading.derivation.declarations import Declared, declarations
from bounds.reading.derivation.model import Caveat, Derivation, Fact, Hypothesis, Reach
from bounds.reading.derivation.parts import Cast, Part, cast
from bounds.reading.derivation.record import Record, Setting
from bounds.reading.derivation.reductions import read_reductions
from bounds.reading.derivation.scope import STATEMENTS, Context, Scopes, reopened, widened, without_family
from bounds.reading.derivation.sentences import REMARK_END, REMARK_START, SLOT, Sentence, sentences
from bounds.reading.derivation.symbols import Reader, families_in, sample_in
from bounds.reading.errors import ReadError
from bounds.reading.formula import read_given
from bounds.reading.sources.blocks import Block, Kind, Source
from bounds.reading.sources.text import Place
from symbolic.terms import Term
from symbolic.terms.vocabulary import RELATIONS

MOST_CONDITIONS = 20  # of one sentence, at one step
_DIRECTIVES = ("given", "expect", "skip", "assume", "figure", "topic", "uses")
_VERDICTS = ("proved", "supported", "refuted", "suspect", "conditional", "unknown", "unread")
_RUN_IN = re.compile(
    r"\W*(Theorem|Lemma|Proposition|Corollary|Example|Remark|Proof)\b\s*[\d.]*\s*(\([^)]*\))?\s*[.:]"
)
_LASTING_REACH = (Reach.LOOSE, Reach.FIRM, Reach.DATA)
_CASE = re.compile(r"\W*case\b", re.IGNORECASE)
_REMARKS = re.compile(f"{REMARK_START}[^{REMARK_END}]*{REMARK_END}?")
_LASTING = re.compile(
    r"\b(let|suppose|assume|fix|choose|pick|take|condition on|from now|throughout|work on)\b", re.IGNORECASE
)


def derive(source: Source, given: Iterable[Term] = (), *, directives: bool = True) -> Derivation:
    """The steps of a document. `given` holds throughout it."""
    blocks = [block for block in source.blocks if directives or block.kind != Kind.DIRECTIVE]
    walk = _Walk(tuple(given))
    parts = list(sentences(blocks))
    if is_foreign(" ".join(part.words for part in parts if isinstance(part, Sentence))):
        walk.scopes.context = walk.scopes.context.warning(Caveat("in another language", Reach.DATA))
        walk.record.is_foreign = True
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        if isinstance(part, Sentence):
            walk.sentence(part, following if isinstance(following, Sentence) else None)
        else:
            walk.block(part)
    record = walk.record
    return Derivation(
        tuple(record.links), tuple(walk.stated), tuple(record.assumptions), tuple(walk.problems)
    )


class _Walk:
    def __init__(self, given: tuple[Term, ...]) -> None:
        self.scopes = Scopes(Context(tuple(map(Assumed.outside, given))))
        self.record = Record(self.scopes)
        self.chains = Chains(self.record)
        self.stated: list[Hypothesis] = []
        self.problems: list[tuple[str, Place]] = []
        self.lead_in: list[Caveat] = []  # from the sentences since the last step, in this paragraph
        self.lead = ""  # the word that "Assume the following:" lends to the formula that comes next
        self.list_leads: list[str] = []
        self.sample: tuple[Term, Term] | None = None
        self.before_absurdity: Context | None = None  # while a contradiction is derived on purpose

    def block(self, block: Block) -> None:
        if block.kind == Kind.BROKEN:
            self.record.unread(block.text, block.name)
        elif block.kind == Kind.DIRECTIVE:
            self._given(block)
        else:
            if block.name not in ("list", "footnote"):
                self.lead_in = []
                self.chains.forget()
            if block.name == "list":
                self.list_leads = (
                    [*self.list_leads, self.lead] if block.kind == Kind.BEGIN else self.list_leads[:-1]
                )
            self.lead = self.list_leads[-1] if block.kind == Kind.ITEM and self.list_leads else ""
            if block.kind == Kind.HEADING or block.name == "proof":
                self._end_absurdity()
            self.scopes.take(block)

    def _given(self, block: Block) -> None:
        try:
            terms = read_given(block.text.value, self.scopes.context.terms)
        except ReadError as error:
            self.problems.append((f"cannot read this `given` directive: {error.reason}", block.place))
            self.scopes.context = self.scopes.context.warning(
                Caveat("a directive that was not read", Reach.FIRM)
            )
            return
        for term in terms:
            self._state(replace(Assumed.outside(term), place=block.place, is_directive=True))

    def _state(self, hypothesis: Hypothesis, *, afresh: bool = False) -> None:
        self.scopes.context = self.scopes.context.assuming(hypothesis, afresh=afresh)
        self.stated.append(hypothesis)

    def _end_absurdity(self) -> None:
        if self.before_absurdity is not None:
            self.scopes.context, self.before_absurdity = self.before_absurdity, None

    def _reader(self, context: Context) -> Reader:
        terms = context.terms
        declared = [term for term in terms if term.head in ("forall", "iid")]
        return Reader(terms, set().union(*map(families_in, declared)), self.sample)

    def sentence(self, sentence: Sentence, following: Sentence | None) -> None:
        if self.lead and re.match(rf"\W*{SLOT}", sentence.text):
            sentence.text = f"{self.lead} {sentence.text}"
        self.lead = (
            cues.lead_for_list(sentence.words) if sentence.text.endswith(":") or not sentence.chains else ""
        )
        self._open_scopes(sentence)
        words = sentence.words
        if cues.FOR_CONTRADICTION.search(words) and self.before_absurdity is None:
            self.before_absurdity = self.scopes.context
        absurd = cues.CONTRADICTION.search(cues.FOR_CONTRADICTION.sub("", words))
        muted = bool(absurd or self.before_absurdity is not None or self.scopes.inside("algorithm", "table"))
        if following and cues.ABOUT_THE_LAST.match(following.text):
            opening = re.split(SLOT, following.text)[0]
            muted |= bool(cues.DISPUTE.search(opening) or cues.CONTRADICTION.search(opening))
        self.chains.is_wanting |= bool(cues.WANTS_IN_WORDS.search(words))
        if sentence.chains:
            self._check_directives(sentence)
            try:
                self._formulas(sentence, following, muted)
            except Exception as error:  # one odd sentence must not cost a grader the whole submission
                self.record.unread(
                    sentence.chains[0].whole.text, f"internal error in this sentence ({error!r})"
                )
        else:
            self._carry(sentence, caveats_in(sentence, sentence.text), has_steps=False)
        if absurd:
            self._end_absurdity()

    def _open_scopes(self, sentence: Sentence) -> None:
        scopes = self.scopes
        if sentence.opens_paragraph and not re.match(SLOT, sentence.text):
            self.lead_in = []
        if (sentence.opens_paragraph and not re.match(SLOT, sentence.text)) or cues.IN_GENERAL.search(
            sentence.text
        ):
            scopes.close("example-words")
        if run_in := _RUN_IN.match(sentence.text):
            scopes.begin(run_in[1].lower(), "aside")
        elif _CASE.match(sentence.text):
            scopes.close("case")
            scopes.open("case")
        elif cues.EXAMPLE.search(sentence.text) and not scopes.inside("example-words"):
            scopes.open("example-words")

    def _check_directives(self, sentence: Sentence) -> None:
        for block in (block for blocks in sentence.directives.values() for block in blocks):
            if block.name not in _DIRECTIVES:
                known = "given, expect, skip and assume"
                self.problems.append((f"`{block.name}` is no directive; there are {known}", block.place))
            elif block.name == "expect" and block.text.value.strip() not in _VERDICTS:
                self.problems.append((f"`expect` takes a verdict: {', '.join(_VERDICTS)}", block.place))

    def _read(self, sentence: Sentence, context: Context) -> tuple[Reader, Declared, list[Cast]]:
        reader = self._reader(context)
        declared = declarations(sentence, reader)
        reader.families |= declared.families
        reader.given += tuple(term for term, _ in declared.terms)
        return reader, declared, cast(sentence, declared.text, declared.consumed, reader, context)

    def _formulas(self, sentence: Sentence, following: Sentence | None, muted: bool) -> None:
        for chain in sentence.chains:
            self.sample = sample_in(chain) or self.sample
            if chain.signs and chain.signs[0].name == "sim" and re.fullmatch("[A-Z]", chain.sides[0].value):
                self.scopes.context = without_family(self.scopes.context, chain.sides[0].value)
        reader, declared, members = self._read(sentence, self.scopes.context)
        read_reductions(sentence, following, members)
        self._apply_directives(sentence, members, muted)
        is_posed = self.scopes.inside(*STATEMENTS) or any(member.cue == Cue.GOAL for member in members)
        assumed = assumed_in(sentence, declared, members, reader, self.scopes.context, is_posed=is_posed)
        caveats = _sentence_caveats(sentence, declared, members)
        late, late_caveats = self._afterthoughts(following, members)
        fresh = [hypothesis.term for entry in assumed if entry.afresh for hypothesis in entry.hypotheses]
        self.scopes.context = reopened(self.scopes.context, widened(self.scopes.context, fresh))
        self._take(sentence, declared, members, assumed, late, [*self.lead_in, *caveats, *late_caveats])
        has_steps, self.scopes.steps = len(self.record.links) > self.scopes.steps, len(self.record.links)
        for entry in assumed:
            for hypothesis in () if entry.lasting else entry.hypotheses:
                self._linger(hypothesis)
        self._carry(sentence, caveats, has_steps=has_steps)

    def _take(
        self,
        sentence: Sentence,
        declared: Declared,
        members: list[Cast],
        assumed: list[Assumed],
        late: list[Assumed],
        caveats: list[Caveat],
    ) -> None:
        """Each chain in turn, once the hypotheses that reach it are in force."""
        waiting = sorted((entry for entry in assumed if entry.lasting), key=lambda entry: entry.start)
        local = [*sorted((entry for entry in assumed if not entry.lasting), key=lambda e: e.start), *late]
        for at, member in enumerate(members):
            while waiting and waiting[0].start <= member.index:
                self._enter(waiting.pop(0))
            here = [entry for entry in local if entry.start <= member.index][-MOST_CONDITIONS:]
            around = [*caveats, *_beside(sentence, declared.text, member)]
            main = (
                members[later] for later in range(at + 1, len(members)) if not members[later].chain.beside
            )
            for term in member.terms if member.part == Part.MENTION and member.cue == Cue.NONE else ():
                if term.head in RELATIONS:  # the words before it may have been an unknown way to say "if"
                    fact = Fact(term, member.chain.whole.text.place())
                    self.scopes.context = self.scopes.context.knowing(fact)
            context = self.scopes.context
            self.chains.take(Setting(sentence, member, next(main, None), context, here, around, self._reader))
        for entry in waiting:
            self._enter(entry)

    def _enter(self, entry: Assumed) -> None:
        for hypothesis in entry.hypotheses:
            self._state(hypothesis, afresh=entry.afresh)
        self.scopes.context = self.scopes.context.warning(*entry.caveats)

    def _linger(self, hypothesis: Hypothesis) -> None:
        """A condition is often meant for later lines too: it may excuse them, but not prove them."""
        context = self.scopes.context
        if hypothesis.place and hypothesis.term not in context.terms and not hypothesis.any_real:
            if hypothesis.term.head in ("random", "event", "iid"):
                return
            self.stated.append(hypothesis)
            self.scopes.context = context.knowing(Fact(hypothesis.term, hypothesis.place))

    def _carry(self, sentence: Sentence, caveats: list[Caveat], *, has_steps: bool) -> None:
        if verb := _LASTING.search(sentence.words):
            after = sentence.words[verb.end() :]
            spelt_out = any(chain.signs for chain in sentence.chains)
            caveats_after = [
                c for c in caveats if c.stems or (c.words in after and not (spelt_out and has_steps))
            ]
            lasting = [caveat for caveat in caveats_after if caveat.reach in _LASTING_REACH or caveat.stems]
            self.scopes.context = self.scopes.context.warning(*lasting)
        self.lead_in = [] if has_steps else [*self.lead_in[-12:], *caveats]

    def _apply_directives(self, sentence: Sentence, members: list[Cast], muted: bool) -> None:
        disputed = cues.DISPUTE.search(sentence.words) or cues.QUESTION.match(sentence.words)
        in_definition = self.scopes.inside("definition", "assumption") and not self.scopes.inside(*STATEMENTS)
        for member in members:
            names = {block.name for block in sentence.directives.get(sentence.formulas[member.index], ())}
            if names & {"expect", "assume"} and not member.chain.beside:
                member.part = Part.ASSERTION
            elif "skip" in names or (
                (muted or disputed) and member.part in (Part.ASSERTION, Part.REQUIREMENT)
            ):
                member.part = Part.GOAL
            elif in_definition and member.part == Part.ASSERTION:
                member.part = Part.HYPOTHESIS if self.scopes.inside("assumption") else Part.GOAL

    def _afterthoughts(
        self, following: Sentence | None, members: list[Cast]
    ) -> tuple[list[Assumed], list[Caveat]]:
        """A sentence such as "In the last step we chose λ = ε" belongs to the display before it."""
        if not following or not members or (members[-1].chain.inline and not members[-1].chain.beside):
            return [], []
        if proviso := cues.PROVISO.match(following.text):
            stems = stems_in(" ".join(chain.whole.value for chain in following.chains))
            return [], [Caveat(proviso[0], Reach.FIRM, stems or None)]
        if not cues.EXPLAINS_THE_LAST.match(following.text) or any(
            not chain.inline for chain in following.chains
        ):
            return [], []
        reader, declared, later = self._read(following, self.scopes.context)
        assumed = assumed_in(following, declared, later, reader, self.scopes.context)
        entries = [replace(entry, start=0) for entry in assumed]
        return entries, caveats_in(following, declared.text)


def _sentence_caveats(sentence: Sentence, declared: Declared, members: list[Cast]) -> list[Caveat]:
    caveats = caveats_in(sentence, _REMARKS.sub(lambda match: " " * len(match[0]), declared.text))
    mentioned = [member.chain.whole.value for member in members if member.part == Part.MENTION]
    caveats += [Caveat(formula, Reach.CITATION, stems_in(formula)) for formula in mentioned]
    parts = {member.part for member in members}
    if Part.REQUIREMENT in parts:
        # The requirement itself says how large, or which.
        return [caveat for caveat in caveats if caveat.reach == Reach.DATA]
    if parts == {Part.HYPOTHESIS}:
        # In "suppose ... for some ε > 0" those words only name a parameter.
        return [caveat for caveat in caveats if caveat.words != "for some"]
    return caveats


def _beside(sentence: Sentence, text: str, member: Cast) -> list[Caveat]:
    """The caveats in the remark on a chain's row, and over its signs."""
    remark = re.compile(rf"[\s,]*{REMARK_START}([^{REMARK_END}]*)").match(
        text, text.index(sentence.slot(member.index)) + 1
    )
    notes = " ".join(sign.note.value for sign in member.chain.signs if sign.note)
    return caveats_in(sentence, f"{remark[1] if remark else ''} {re.sub(SLOT, '', notes)}")
