"""One pass over a document, which keeps track of what is assumed and collects the steps."""

from __future__ import annotations

import re
from collections.abc import Iterable, Set
from dataclasses import replace

from bounds.reading.derivation import cues
from bounds.reading.derivation.answering import complementary, read_as_an_answer
from bounds.reading.derivation.arguments import spell_out_arguments
from bounds.reading.derivation.assumed import Assumed, assumed_in
from bounds.reading.derivation.branches import (
    ANOTHER_CASE,
    Branches,
    condition_in,
    ends_a_case,
    released,
    set_aside,
)
from bounds.reading.derivation.caveats import ANY_NORM, caveats_in, picked_indices, stems_in, unreal_symbols
from bounds.reading.derivation.chains import Chains
from bounds.reading.derivation.context import Context, loosened, reopened, widened, without_family
from bounds.reading.derivation.cues import CASE, Cue
from bounds.reading.derivation.declarations import declarations
from bounds.reading.derivation.descriptions import Declared
from bounds.reading.derivation.directives import (
    faults_of_directives,
    overrule,
)
from bounds.reading.derivation.displays import displays_in, lost_sign
from bounds.reading.derivation.events import (
    confinements,
    spell_out_events,
    spell_out_implications,
    spell_out_outcomes,
)
from bounds.reading.derivation.formulas import as_hypothesis
from bounds.reading.derivation.lapses import Lapses
from bounds.reading.derivation.member import Member, Part, is_range
from bounds.reading.derivation.model import Caveat, Derivation, Display, Fact, Hypothesis, Reach
from bounds.reading.derivation.namings import spell_out_names
from bounds.reading.derivation.parts import members_of
from bounds.reading.derivation.points import points_in
from bounds.reading.derivation.record import Record, Setting
from bounds.reading.derivation.redefinitions import described_otherwise
from bounds.reading.derivation.reductions import read_reductions
from bounds.reading.derivation.referents import final_expression, spell_out_referents, spell_out_terms
from bounds.reading.derivation.remarks import (
    REMARKS,
    RUN_IN,
    comments,
    sentence_caveats,
    words_beside,
)
from bounds.reading.derivation.scope import Scopes
from bounds.reading.derivation.sentences import SLOT, Sentence, sentences
from bounds.reading.derivation.symbols import Reader, ends_in, families_in, name_of, sample_in, sizes_in
from bounds.reading.errors import ReadError
from bounds.reading.formula import parse_given
from bounds.reading.sources.blocks import Block, Kind, Source
from bounds.reading.sources.text import Place
from symbolic.terms import Term
from symbolic.terms.vocabulary import RELATIONS

MOST_CONDITIONS = 20  # of one sentence, at one step
_ANY = re.compile(r"\b(?:any|every|all|arbitrary)\b", re.IGNORECASE)
_SUM = re.compile("sum|[Σ∑]", re.IGNORECASE)
_IF, _IF_NOT = (re.compile(rf"\W*if {rest}", re.IGNORECASE) for rest in (SLOT, "not,"))


def derive(
    source: Source, given: Iterable[Term] = (), *, goal: Term | None = None, directives: bool = True
) -> Derivation:
    """The steps of a document. `given` holds throughout it, and it is an answer if it has a `goal`."""
    blocks = [block for block in source.blocks if directives or block.kind != Kind.DIRECTIVE]
    walk = _Walk(tuple(given), goal)
    parts = list(sentences(blocks))
    said = [part for part in parts if isinstance(part, Sentence)]
    walk.is_indirect = any(cues.CONTRADICTION.search(sentence.words) for sentence in said)
    if goal and not walk.is_indirect:
        walk.cases = complementary(said)
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        if isinstance(part, Sentence):
            walk.sentence(part, following if isinstance(following, Sentence) else None)
        else:
            walk.block(part)
    record = walk.record
    walk.scopes.finish()
    for claims, conclusions in walk.scopes.proofs:
        for at in claims:
            record.links[at] = replace(record.links[at], conclusions=conclusions)
    return Derivation(
        tuple(record.links),
        tuple(record.stated),
        tuple(record.assumptions),
        tuple(walk.problems),
        tuple(walk.displays),
    )


class _Walk:
    def __init__(self, given: tuple[Term, ...], goal: Term | None) -> None:
        self.goal = goal
        self.ends = ends_in(goal) if goal else {}
        self.sizes = sizes = sizes_in(goal) if goal else {}
        self.scopes = Scopes(Context(tuple(map(as_hypothesis, given))), is_answer=goal is not None)
        self.record = Record(self.scopes)
        self.chains = Chains(self.record)
        self.branches = Branches()
        self.lapses = Lapses()
        self.problems: list[tuple[str, Place]] = []
        self.displays: list[Display] = []
        self.lead_in: list[Caveat] = []  # from the sentences since the last step, in this paragraph
        self.lead = ""  # the word that "Assume the following:" lends to the formula that comes next
        self.list_leads: list[str] = []
        self.heading: list[Assumed] = []  # the conditions of "If x > 0:", which hold for a list under it
        self.sample: tuple[Term, Term] | None = next(iter(sizes.items())) if len(sizes) == 1 else None
        self.before_absurdity: Context | None = None  # while a contradiction is derived on purpose
        self.was_a_condition = False  # the last sentence opened with "if"
        self.is_indirect = False  # some sentence speaks of a contradiction
        self.has_sums = False  # one has been written
        self.cases: Set[tuple[str, ...]] = frozenset()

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
                self.chains.shown = ""
                self._end_absurdity()
            self.scopes.take(block)
            if block.kind in (Kind.HEADING, Kind.ITEM):
                self.scopes.context = self.scopes.context.warning(*condition_in(block.text.value))
            if block.name == "list" and block.kind == Kind.BEGIN and self.heading:
                self.scopes.frames[-1].shares = False
                for entry in self.heading:
                    self._enter(entry)
            self.heading = []

    def _given(self, block: Block) -> None:
        try:
            terms = parse_given(block.text.value, self.scopes.context.terms)
        except ReadError as error:
            self.problems.append((f"cannot read this `given` directive: {error.reason}", block.place))
            self.scopes.context = self.scopes.context.warning(
                Caveat("a directive that was not read", Reach.TIE)
            )
            return
        for term in terms:
            self.record.state(replace(as_hypothesis(term), place=block.place, is_directive=True))

    def _end_absurdity(self) -> None:
        if self.before_absurdity is not None:
            context, before = self.scopes.context, self.before_absurdity
            self.scopes.context, self.before_absurdity = before, None
            for named in (h for h in context.hypotheses if h.defines and not h.is_unmarked):
                if not before.mentions(name_of(named.term.args[0])):  # a name supposes nothing
                    self.scopes.context = self.scopes.context.assuming(named)

    def _reader(self, context: Context) -> Reader:
        terms = context.terms
        declared = [term for term in terms if term.head in ("forall", "iid")]
        families = {
            name for term in terms if term.head == "independent" and not term.args[1:] for name in term.free
        }
        families = families.union(*map(families_in, declared))
        return Reader(terms, families, self.sample, self.sizes, self.ends)

    def sentence(self, sentence: Sentence, following: Sentence | None) -> None:
        if self.lead and re.match(rf"\W*{SLOT}", sentence.text):
            sentence.text = f"{self.lead} {sentence.text}"
        self.lead = (
            cues.lead_for_list(sentence.words) if sentence.text.endswith(":") or not sentence.chains else ""
        )
        self.heading = []
        self._open_scopes(sentence)
        words = sentence.words
        is_the_other_case = self.was_a_condition and not self.is_indirect and _IF_NOT.match(words)
        self.was_a_condition = bool(_IF.match(sentence.text))
        if cues.FOR_CONTRADICTION.search(words) and self.before_absurdity is None and not is_the_other_case:
            self.before_absurdity = self.scopes.context
        absurd = cues.CONTRADICTION.search(cues.FOR_CONTRADICTION.sub("", words))
        muted = bool(absurd or self.before_absurdity is not None or self.scopes.inside("algorithm", "table"))
        if following and cues.ABOUT_THE_LAST.match(following.text):
            opening = re.split(SLOT, following.text)[0]
            muted |= bool(cues.DISPUTE.search(opening) or cues.CONTRADICTION.search(opening))
        self.chains.is_wanting |= bool(cues.WANTS_IN_WORDS.search(words))
        if ends_a_case(sentence):
            if not CASE.match(sentence.text):
                self.scopes.leave_case()
            self.scopes.context = self.branches.left(self.scopes.context)
        described = described_otherwise(sentence, self.scopes.context)
        self.scopes.context = released(self.scopes.context, sentence).warning(*described)
        if sentence.chains:
            self.problems += faults_of_directives(sentence)
            try:
                self._formulas(sentence, following, muted)
            except Exception as error:  # one odd sentence must not cost a grader the whole submission
                self.record.unread(
                    sentence.chains[0].whole.text, f"internal error in this sentence ({error!r})"
                )
        else:
            caveats = caveats_in(RUN_IN.sub("", sentence.text))
            self.scopes.context = self.lapses.after(sentence, caveats, self.scopes.context)
            self._carry(sentence, caveats, has_steps=False)
        self.scopes.context = self.scopes.context.warning(
            *unreal_symbols(sentence), *picked_indices(sentence)
        )
        if absurd and self.before_absurdity is None:  # it refutes what was supposed last
            self.scopes.context = self.branches.left(self.scopes.context)
        elif absurd:
            self._end_absurdity()
        if cues.ENDS_A_PROOF.search(sentence.text):
            self.scopes.leave_proof()

    def _open_scopes(self, sentence: Sentence) -> None:
        scopes = self.scopes
        if sentence.opens_paragraph and not re.match(SLOT, sentence.text):
            self.lead_in = []
            if not RUN_IN.match(sentence.text) and not cues.CARRIES_ON.match(sentence.text):
                scopes.leave_statement()
        if (sentence.opens_paragraph and not re.match(SLOT, sentence.text)) or cues.IN_GENERAL.search(
            sentence.text
        ):
            scopes.close("example-words")
        if run_in := RUN_IN.match(sentence.text):
            scopes.begin(run_in[1].lower(), "aside", f"{run_in[1]} {run_in[2]}".strip(". "))
        elif CASE.match(sentence.text):
            scopes.close("case")
            scopes.open("case")
        elif cues.EXAMPLE.search(sentence.text) and not scopes.inside("example-words"):
            scopes.open("example-words")

    def _read(self, sentence: Sentence, context: Context) -> tuple[Reader, Declared, list[Member]]:
        reader = self._reader(context)
        declared = declarations(sentence, reader)
        reader.families |= declared.families
        reader.given += tuple(term for term, _ in declared.terms)
        return reader, declared, members_of(sentence, declared.text, declared.consumed, reader, context)

    def _formulas(self, sentence: Sentence, following: Sentence | None, muted: bool) -> None:
        for chain in sentence.chains:
            self.sample = sample_in(chain) or self.sample
            if chain.signs and chain.signs[0].name == "sim" and re.fullmatch("[A-Z]", chain.sides[0].value):
                self.scopes.context = without_family(self.scopes.context, chain.sides[0].value)
        spell_out_events(sentence, self.scopes.context, self._reader(self.scopes.context))
        spell_out_names(sentence)
        spell_out_implications(sentence)
        confined = list(confinements(sentence, self.scopes.context))
        if self.goal and not self.scopes.theorem:  # whose conditions would outlast the sentence
            spell_out_outcomes(sentence, self.scopes.context)
        self.has_sums |= any(_SUM.search(chain.whole.value) for chain in sentence.chains)
        if self.goal and not self.has_sums:
            spell_out_terms(sentence, self.goal)
        guesses = (
            list(spell_out_referents(sentence, self.goal, self.chains.shown, self.chains.summands))
            if self.goal
            else []
        )
        guesses += spell_out_arguments(sentence, self.scopes.context, self._reader(self.scopes.context))
        reader, declared, members = self._read(sentence, self.scopes.context)
        read_reductions(sentence, following, members)
        if self.goal:
            read_as_an_answer(members, sentence, reader, self.scopes.context, self.goal, self.cases)
        overrule(sentence, members, self.scopes, muted=muted)
        is_posed = self.scopes.theorem is not None or any(member.cue == Cue.GOAL for member in members)
        assumed = assumed_in(sentence, declared, members, reader, self.scopes.context, is_posed=is_posed)
        caveats = sentence_caveats(sentence, declared, members)
        self.scopes.context = self.lapses.after(sentence, caveats, self.scopes.context)
        if not self.scopes.theorem:  # whose hypotheses last through its proof, whatever its words
            assumed = self.lapses.with_tenures(assumed, members, declared.text, sentence, self.scopes.context)
        caveats += [*confined, *guesses]
        late, late_caveats = self._afterthoughts(following, members)
        fresh = [hypothesis.term for entry in assumed if entry.afresh for hypothesis in entry.hypotheses]
        self.scopes.context = reopened(self.scopes.context, widened(self.scopes.context, fresh))
        is_general = _ANY.search(sentence.words)
        ranges = [h.term for entry in assumed if entry.lasting or is_general for h in entry.hypotheses]
        self.scopes.context = loosened(self.scopes.context, ranges)
        context = self.scopes.context.dropping([term for entry in assumed for term in entry.denied])
        points = points_in(sentence, reader)
        self.scopes.context = replace(
            context,
            dependent=context.dependent | declared.dependent,
            points=context.points | points.fixed | points.witnesses,
        )
        self.record.judged.clear()
        self._take(sentence, declared, members, assumed, late, [*self.lead_in, *caveats, *late_caveats])
        for at, chain in enumerate(sentence.chains):
            if not chain.signs and not muted and (cause := lost_sign(chain, reader)):
                self.record.unread(chain.whole.text, cause, inline=chain.inline)
                self.record.judged.add(at)
        if self.goal and (result := final_expression(sentence)):
            self.chains.end_on(result, reader)
        self.displays += displays_in(sentence, members, self.record.judged, reader)
        has_steps, self.scopes.steps = len(self.record.links) > self.scopes.steps, len(self.record.links)
        for entry in assumed:
            for hypothesis in () if entry.lasting else entry.hypotheses:
                self._linger(hypothesis)
        if re.search(rf"{SLOT}\W*:\W*$", sentence.text) and not has_steps:
            self.heading = [entry for entry in assumed if not entry.lasting]
        self._carry(sentence, caveats, has_steps=has_steps)

    def _take(
        self,
        sentence: Sentence,
        declared: Declared,
        members: list[Member],
        assumed: list[Assumed],
        late: list[Assumed],
        caveats: list[Caveat],
    ) -> None:
        """Each chain in turn, once the hypotheses that reach it are in force."""
        waiting = sorted((entry for entry in assumed if entry.lasting), key=lambda entry: entry.start)
        local = [*sorted((entry for entry in assumed if not entry.lasting), key=lambda e: e.start), *late]
        earlier = self.scopes.context
        restated = [h.term for entry in assumed for h in entry.hypotheses]
        for at, member in enumerate(members):
            beside = words_beside(sentence, declared.text, member)
            if self.branches.turns_before(member, sentence, beside):
                local = [entry for entry in local if not self.branches.has_ended(entry)]
                self.scopes.context = self.branches.left(self.scopes.context)
                caveats = [*caveats, ANOTHER_CASE]
            self.branches.note(member)
            while waiting and waiting[0].start <= member.index:
                self._enter(waiting.pop(0))
            here = [entry for entry in local if entry.start <= member.index < entry.stop][-MOST_CONDITIONS:]
            around, words = [*caveats, *caveats_in(beside)], f"{REMARKS.sub(' ', declared.text)} {beside}"
            main = (
                members[later] for later in range(at + 1, len(members)) if not members[later].chain.beside
            )
            for term in member.terms if member.part == Part.MENTION else ():
                if term.head in RELATIONS:  # the words before it may have been an unknown way to say "if"
                    fact = Fact(term, member.chain.whole.text.place(), is_a_condition=member.cue != Cue.NONE)
                    self.scopes.context = self.scopes.context.knowing(fact)
            ended = [h for h in set_aside(earlier, sentence, member) if h.term not in restated]
            context = self.scopes.context.doubting(ended)
            self.chains.take(
                Setting(sentence, member, next(main, None), context, here, around, self._reader, words)
            )
            excuses = member.may_be_supposed or (member.may_be_mentioned and is_range(member))
            for term in member.terms if excuses else ():
                self._linger(Hypothesis(term, member.chain.whole.text.place()), is_stated=False)
        for entry in waiting:
            self._enter(entry)

    def _enter(self, entry: Assumed) -> None:
        for hypothesis in entry.hypotheses:
            self.record.state(hypothesis, afresh=entry.afresh)
        self.scopes.context = self.scopes.context.warning(*entry.caveats)

    def _linger(self, hypothesis: Hypothesis, *, is_stated: bool = True) -> None:
        """A condition is often meant for later lines too: it may excuse them, but not prove them."""
        context = self.scopes.context
        if hypothesis.place and hypothesis.term not in context.terms and not hypothesis.any_real:
            if hypothesis.term.head in ("random", "event", "iid"):
                return
            self.record.stated += [hypothesis] * is_stated
            self.scopes.context = context.knowing(
                Fact(hypothesis.term, hypothesis.place, is_a_condition=True, defines=hypothesis.defines)
            )

    def _carry(self, sentence: Sentence, caveats: list[Caveat], *, has_steps: bool) -> None:
        """Words beside a step are its reason. Others last: for their own letters, or for those in use."""
        context = self.scopes.context
        is_supposed = bool(cues.LASTING.search(sentence.words))
        own = stems_in(" ".join(chain.whole.value for chain in sentence.chains))
        stems = own or (None if is_supposed else context.stems)
        lasting = [
            caveat if caveat.words == ANY_NORM else replace(caveat, stems=caveat.stems or stems)
            for caveat in caveats
            if is_supposed or not (has_steps or caveat.reach == Reach.SIGN)
        ]
        # "The learner picks w_t after seeing D_t"
        timed = [
            c.whole.value for c in sentence.chains if not c.signs and re.search(r"_\{?t\b", c.whole.value)
        ]
        if len(timed) > 1 and (unread := [c for c in lasting if c.reach == Reach.WORDS]):
            lasting.append(Caveat(unread[0].words, Reach.CHANCE, stems_in(" ".join(timed)) - {"t"}))
        self.scopes.context = context.warning(*lasting)
        self.lead_in = [] if has_steps else [*self.lead_in[-12:], *caveats]

    def _afterthoughts(
        self, following: Sentence | None, members: list[Member]
    ) -> tuple[list[Assumed], list[Caveat]]:
        """A sentence such as "In the last step we chose λ = ε" belongs to the display before it."""
        if not following or not members:
            return [], []
        if proviso := cues.PROVISO.match(following.text):
            stems = stems_in(" ".join(chain.whole.value for chain in following.chains))
            return [], [Caveat(proviso[0], Reach.TIE, stems or None)]
        if any(not chain.inline for chain in following.chains):
            return [], []
        is_displayed = not members[-1].chain.inline or members[-1].chain.beside
        if not (is_displayed and cues.EXPLAINS_THE_LAST.match(following.text)):
            return [], comments(following)
        reader, declared, later = self._read(following, self.scopes.context)
        assumed = assumed_in(following, declared, later, reader, self.scopes.context)
        entries = [replace(entry, start=0) for entry in assumed]
        return entries, [*caveats_in(declared.text), *unreal_symbols(following)]
