"""Whether a free letter of a hypothesis stands for every value, as in f(x) = x^2, or one, as in f(a) = 0.

Where both are plausible the claim gets the single value, which is safe for a proof. The reading for every
value is kept as `unsure`, since a counterexample has to meet it too.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import permutations

from bounds.reading.elaboration.draft import Draft, Source
from bounds.reading.elaboration.raw import (
    ANY,
    COUNTERS,
    FIRST,
    OF_SYMBOLS,
    Use,
    domain,
    implying,
    space_of,
    under_quantifiers,
    unsorted,
    use_of,
    uses,
    with_uses,
)
from bounds.reading.elaboration.reach import linear, offset
from symbolic.terms import INFINITY, ONE, TRUE, Term, all_of, call, replace, subterms
from symbolic.terms.latex import is_letter
from symbolic.terms.vocabulary import BINDERS, ORDERS, RELATIONS

_USUAL_INDICES = frozenset("it")  # a hypothesis on these is for every member, even if the claim uses them
_DUMMY_ARGUMENTS = frozenset([*"xyzuvwtsnkijpqr", "theta", "lambda", "epsilon"])
_LEVELS = frozenset([*"stuxk", "lambda", "epsilon"])
_COUNTING_ARGUMENTS = frozenset("nkijm")
_NO_LETTERS = frozenset([*OF_SYMBOLS, "tends", "arms", "alternative", "policy"])


def close(draft: Draft) -> None:
    if draft.hypotheses and draft.parts("at", "apply", "P", "E"):
        _Closer(draft).run()


def definiendum(hypothesis: Term) -> Use | None:
    """The f(x) or a_n of an equation that gives it by a formula in its own letters."""
    use = use_of(hypothesis.args[0]) if hypothesis.head == "eq" else None
    if use is None or not use.inputs or use.name[0] in '"?':
        return None
    are_letters = all(x.head == "var" for x in use.inputs) and len(set(use.inputs)) == len(use.inputs)
    is_recursive = any(other.symbol == use.symbol for other in uses(hypothesis.args[1]))
    return use if are_letters and not is_recursive else None


def _members(term: Term) -> list[Use]:
    """Its families and functions that have been given a meaning by nobody."""
    return [
        use
        for use in uses(term)
        if use.inputs and not (use.is_whole and ANY in use.inputs) and use.name[0] != '"'
    ]


def _levels(hypothesis: Term) -> frozenset[str]:
    """The t of a tail bound P(X > t) <= exp(-t), and the λ of a bound on a generating function."""
    fact = under_quantifiers(hypothesis)
    if fact.head not in RELATIONS or {"P", "E"}.isdisjoint(side.head for side in fact.args):
        return frozenset()
    return frozenset(name for name in fact.args[0].free & fact.args[1].free if name.islower())


def _is_plain(hypothesis: Term) -> bool:
    """Whether it could state the range of a letter."""
    is_comparison = (
        hypothesis.head in (*RELATIONS, "integer", "defined", "member") and hypothesis.head != "eq"
    )
    return is_comparison and hypothesis.heads.isdisjoint((*BINDERS, "at", "apply", "P", "E", "Var"))


def _values(term: Term) -> set[str]:
    """The letters that it uses other than to select a member."""
    bare = with_uses(term, lambda use: unsorted(use.name) if use.indices else None)
    return {use.name for use in uses(bare) if not use.binder}


@dataclass
class _Closer:
    draft: Draft

    def __post_init__(self) -> None:
        hypotheses, statements = self.draft.hypotheses, self.draft.statements
        self.moving = {part.args[0].label for part in self.draft.parts("tends")}
        self.moving |= {part.args[1].name for part in self.draft.parts("derivative")}
        if not self.draft.parts("tends"):
            self.moving |= {name for part in self.draft.parts("big_o", "soft_o") for name in part.free}
        self.random = {h.args[0].label for h in hypotheses if h.head in ("random", "distributed")}
        self.samples = {use.name for part in self.draft.parts("iid") for use in uses(part)}
        self.fixed = {use.name for term in statements for use in uses(term) if not (use.binder or use.inputs)}
        for hypothesis in hypotheses:
            if not _is_plain(hypothesis) and hypothesis.head not in _NO_LETTERS:
                self.fixed |= _values(hypothesis) - {x.name for x in self._letters(hypothesis)}
        self.fixed |= {
            name for part in self.draft.parts("member") if space_of(part) for name in part.args[1].free
        }
        self.ranges = [hypothesis for hypothesis in hypotheses if _is_plain(hypothesis)]
        self.moved = {(use.symbol, x) for h, x in self.draft.for_every for use in _members(h)[:1]}
        self.consumed: set[Term] = set()

    def run(self) -> None:
        closed = [self._closed(hypothesis) for hypothesis in self.draft.hypotheses]
        kept = [hypothesis for hypothesis in closed if hypothesis not in self.consumed]
        still_used = frozenset().union(*[term.free for term in (*kept, *self.draft.statements)])
        self.draft.hypotheses = [h for h in closed if h not in self.consumed or h.free <= still_used]

    def _letters(self, hypothesis: Term) -> list[Term]:
        """Its free letters that select a member or a function's value."""
        inputs = [part for use in _members(hypothesis) for part in use.inputs]
        found = [use for part in inputs for use in uses(part) if not use.inputs and not use.binder]
        found += [Use(name) for name in _levels(hypothesis)]
        free = {use.name for use in uses(hypothesis) if not use.binder and not use.inputs}
        points = {x for x in self.draft.points if (hypothesis, x) not in self.draft.general}
        names = sorted({use.name for use in found if is_letter(use.name)} & free - self.random - points)
        return [unsorted(name) for name in names]

    def _closed(self, hypothesis: Term) -> Term:
        if hypothesis.head in _NO_LETTERS - {"independent"} or space_of(hypothesis):
            return hypothesis
        if self.draft.is_about_bandits and self.samples.isdisjoint(hypothesis.free):
            return hypothesis
        verdicts = {x: self._is_universal(x, hypothesis) for x in self._letters(hypothesis)}
        sure = [x for x, verdict in verdicts.items() if verdict]
        possible = [x for x, verdict in verdicts.items() if verdict is not False]
        apart = self._apart(hypothesis, sure)
        if possible != sure or apart != TRUE:
            self.draft.unsure.append(self._quantified(hypothesis, possible))
        for x in sure:
            self.draft.record(f"`{hypothesis}`", f"holds for every {x}", Source.INFERRED)
            if (hypothesis, x.name) not in self.draft.for_every:
                moving = {x.name} - self.fixed - self.draft.points
                self.consumed |= {h for h in self.ranges if moving & h.free and not space_of(h)}
        return self._quantified(implying(apart, hypothesis), sure)

    def _is_universal(self, x: Term, hypothesis: Term) -> bool | None:
        """None if it is in doubt."""
        own = [use for use in _members(hypothesis) if any(x.name in part.free for part in use.inputs)]
        if (hypothesis, x.name) in self.draft.for_every:
            return True
        if any((use.symbol, x.name) in self.moved for use in own):
            return False
        is_index = any(x in linear(index) for use in own for index in use.indices)
        is_dummy = x.name in (COUNTERS if is_index else _DUMMY_ARGUMENTS)
        if not own and x.name not in _LEVELS:
            return None if x.name not in self.fixed and hypothesis.head != "eq" else False
        defined = definiendum(under_quantifiers(hypothesis))
        if defined and x in defined.inputs and self._is_formula(x, under_quantifiers(hypothesis), is_dummy):
            return True
        if self._encloses_a_letter(hypothesis):
            return False
        if x.name in self.moving and is_letter(x.name):
            return True
        if any(h.head == "eq" and h.args[0] == x for h in self.draft.hypotheses):
            return False
        if x.name not in self.fixed and hypothesis.head != "eq" and self._is_bound_alike(x, own):
            return True
        if not is_dummy:
            is_usual_point = (
                not x.name.isalpha() or x.name.endswith(("star", "hat", "bar")) or x.name.isupper()
            )
            is_open = x.name not in self.fixed and any(x in use.inputs for use in own)
            return None if is_open and not is_usual_point and hypothesis.head != "eq" else False
        if self._singles_out(x, hypothesis):
            is_fixed = any(letter.name in self.fixed for letter in self._letters(hypothesis))
            return False if is_fixed or not self._matters(own, hypothesis) else None
        if x.name not in self.fixed:
            return None if self._is_between(x) else True
        if any(use.name in self.samples for use in own) or hypothesis.head == "distributed":
            return True if is_index else None
        if not self._matters(own, hypothesis) or under_quantifiers(hypothesis).heads >= {"gradient", "eq"}:
            return False
        is_one_value = hypothesis.head == "eq" and any(not side.free for side in hypothesis.args)
        if is_index and self._is_induction(x, hypothesis):
            return None
        ranges = [b for term in self.draft.statements for use in uses(term) for b in use.binders]
        is_end = any(x.name in end.free for binder in ranges for end in binder.args[2:])
        is_usual = (
            is_index
            and (x.name in _USUAL_INDICES or (x.name in "nms" and not is_end))
            and not (is_one_value and "E" not in hypothesis.heads)
        )
        is_restricted = hypothesis.head == "implies" and x.name in hypothesis.args[0].free
        return True if is_usual or is_restricted or self._recurs(x, hypothesis) else None

    def _encloses_a_letter(self, hypothesis: Term) -> bool:
        """`V_{t-1} <= x <= V_t` says where x lies for one t. For all of them it could not."""

        def ends(relation: Term) -> tuple[Term, ...]:
            return relation.args[:: 1 if relation.head[0] == "l" else -1] if relation.head in ORDERS else ()

        def families(term: Term) -> set[str]:
            return {use.name for use in _members(term)}

        pairs = list(filter(None, map(ends, self.draft.hypotheses)))
        return any(
            x == y and x.head == "var" and not families(x) and families(low) & families(high)
            for (low, x), (y, high) in permutations(pairs, 2)
            if ends(hypothesis) in ((low, x), (y, high))
        )

    def _is_bound_alike(self, x: Term, own: list[Use]) -> bool:
        """As the a of p(a, s) >= 0 is, for a claim that sums p(a, s) over a."""
        places = {(use.symbol, use.inputs.index(x)) for use in own if x in use.inputs}
        stated = (use for term in self.draft.statements for use in _members(term) if x.name in use.bound)
        return any((use.symbol, use.inputs.index(x)) in places for use in stated if x in use.inputs)

    def _is_formula(self, x: Term, equation: Term, is_dummy: bool) -> bool:
        """f(a) = a and f(x) = g(x) may well be about one point, unlike f(x) = x^2."""
        value = equation.args[1]
        if x.name not in value.free:
            return any(other.name in value.free for other in self._letters(equation))
        others = [h for h in self.draft.hypotheses if under_quantifiers(h) != equation and not definiendum(h)]
        if not is_dummy and any(x in use.arguments for h in others for use in _members(h)):
            return False
        is_bare = value == x or bool(use_of(value))
        if x.name.endswith(("star", "hat")) or (is_bare and not is_dummy and x.name not in COUNTERS):
            return False
        is_function = equation.args[0].head == "apply"
        return not (is_function and is_bare and (x.name in self.fixed or not is_dummy))

    def _is_between(self, x: Term) -> bool:
        """As the y of |f(x) - f(y)| < c, |f(y) - f(z)| < c is, for a claim about x and z."""
        peers = set()
        for hypothesis in self.draft.hypotheses:
            members = [use for use in _members(hypothesis) if not use.bound]
            own = {use.symbol for use in members if x in use.inputs}
            peers |= {
                use.inputs
                for use in members
                if use.symbol in own and all(p.label in self.fixed for p in use.inputs)
            }
        return len(peers) > 1

    def _is_induction(self, x: Term, hypothesis: Term) -> bool:
        """Whether the claim is this very hypothesis for the next index, or a recurrence leads there."""
        is_a_sign = any(not side.free for side in hypothesis.args)
        if not is_a_sign and replace(hypothesis, {x: x + 1}) in self.draft.statements:
            return True
        members = {use.symbol for use in _members(hypothesis)}
        steps = [h for h in self.draft.hypotheses if h != hypothesis and self._recurs(x, h)]
        if not any(use.symbol in members for step in steps for use in _members(step)):
            return False
        shifts = {
            offset(index, x)
            for term in self.draft.statements
            for use in _members(term)
            for index in use.indices
        }
        own = {offset(index, x) for use in _members(hypothesis) for index in use.indices}
        return (
            len(own) == 1 and None not in own and shifts == {shift + 1 for shift in own if shift is not None}
        )

    def _recurs(self, x: Term, hypothesis: Term) -> bool:
        shifts = {(use.name, offset(part, x)) for use in _members(hypothesis) for part in use.inputs}
        names = [name for name, shift in shifts if shift is not None]
        return len(set(names)) < len(names)

    def _singles_out(self, x: Term, hypothesis: Term) -> bool:
        """a_k = max a_i and f(x) <= f(y) would make all values equal, if they held for each."""
        core = under_quantifiers(hypothesis)
        if core.head not in RELATIONS:
            return False
        sides = [
            side.args[0] if side.head in ("max_over", "min_over", "sup", "inf") else side
            for side in core.args
        ]
        first, second = map(use_of, sides)
        if not (first and second and first.inputs and first.symbol == second.symbol):
            return False
        differing = [pair for pair in zip(first.inputs, second.inputs, strict=True) if pair[0] != pair[1]]
        if sides != list(core.args):
            return any(x in pair for pair in differing)
        for pair in (pair for pair in differing if x in pair):
            other = pair[pair[0] == x]
            is_ordered = (
                any({x.name, other.label} <= h.free for h in self.ranges) or "implies" in hypothesis.heads
            )
            is_general = other.label in (*COUNTERS, *_DUMMY_ARGUMENTS) or other.label not in hypothesis.free
            if x.name in self.fixed and x.name not in other.free:
                return True
            if other.head == "var" and is_general and other.name not in self.fixed and not is_ordered:
                return True
        return False

    def _matters(self, own: list[Use], hypothesis: Term) -> bool:
        """Whether the scope has other values of these symbols, which the hypothesis could be meant for."""
        symbols = {use.symbol for use in own}
        symbols -= {use.symbol for part in self.draft.parts("filtration") for use in uses(part)}
        mentioned = {use.term for use in own}
        others = [h for h in self.draft.hypotheses if h != hypothesis]
        return any(
            use.symbol in symbols and (use.term not in mentioned or use.bound & use.term.free)
            for term in (*self.draft.statements, *others)
            for use in _members(term)
            if ANY not in use.indices
        )

    def _apart(self, hypothesis: Term, moving: list[Term]) -> Term:
        """Whoever writes E[X_i X_j] = 0, or divides by x_i - x_j, seldom means it for i = j."""
        letters = moving if len(moving) != 1 else [x for x in self._letters(hypothesis) if x.name in COUNTERS]
        if len(letters) != 2 or not {*moving} <= {*letters}:
            return TRUE
        divisors = [part.args[1] for part in subterms(hypothesis) if part.head == "div"]
        is_divided = any({x.name for x in letters} <= divisor.free for divisor in divisors)
        if not is_divided and hypothesis.heads.isdisjoint(("E", "P", "Cov", "independent", "ne", "lt", "gt")):
            return TRUE
        first, second = ({use.name for use in uses(hypothesis) if use.indices == (x,)} for x in letters)
        is_said = (
            any({x.name for x in letters} <= h.free for h in self.ranges) or hypothesis.head == "implies"
        )
        return call("ne", *letters) if first & second and not is_said else TRUE

    def _quantified(self, hypothesis: Term, letters: list[Term]) -> Term:
        names = {x.name for x in letters}
        dummies = {x.name for h in self.draft.hypotheses for x in self._letters(h)} - self.fixed
        guards = [h for h in self.ranges if h.free & names and h.free & dummies <= names and not space_of(h)]
        values, body, is_formula = _values(hypothesis), hypothesis, definiendum(hypothesis) is not None
        for x in reversed(letters):
            own = [guard for guard in guards if x.name in guard.free]
            guards = [guard for guard in guards if guard not in own]
            is_moved = (hypothesis, x.name) in self.draft.for_every
            is_total = is_formula and (
                is_moved
                or (x in hypothesis.args[0].args[1:] and hypothesis.args[0].head == "apply" and not own)
            )
            is_counted = not is_total and self._is_counted(x, hypothesis)
            if is_counted and x.name in self.fixed:  # the claim's own t says nothing of the others
                own = [guard for guard in own if x.name in values and len(guard.free) == 1]
            if is_formula and (x.name in self.fixed or is_moved):
                own = []
            elif not is_counted and not is_formula:
                own += [need for need in domain(hypothesis) if need.free == {x.name}]
            body = (
                _over_integers(body, x, own) if is_counted else call("every", implying(all_of(own), body), x)
            )
        return body

    def _is_counted(self, x: Term, hypothesis: Term) -> bool:
        own = [use for use in _members(hypothesis) if any(x in linear(part) for part in use.inputs)]
        if call("integer", x) in self.ranges or x.name in _COUNTING_ARGUMENTS:
            return True
        if any(x in part.args[2:] for part in subterms(hypothesis) if part.head in ("sum", "product")):
            return True
        summed = [
            use
            for use in self.draft.uses
            if any(b.head == "sum" and b.args[1] in use.arguments for b in use.binders)
        ]
        elsewhere = [
            use for use in self.draft.uses if use not in summed and use.term not in [o.term for o in own]
        ]
        if own and {use.symbol for use in own} <= {use.symbol for use in summed} - {
            use.symbol for use in elsewhere
        }:
            return True
        is_index = any(x in linear(index) for use in own for index in use.indices)
        is_round = x.name in ("t", "s") and (self._recurs(x, hypothesis) or any(use.indices for use in own))
        return is_round or (is_index and x.name in (*COUNTERS, "T", "K", "N"))


def _over_integers(body: Term, x: Term, guards: list[Term]) -> Term:
    low, high, rest = FIRST, INFINITY, []
    for guard in guards:
        small, large = (
            guard.args[:: -1 if guard.head[0] == "g" else 1] if len(guard.args) == 2 else (ONE, ONE)
        )
        is_weak = guard.head in ("le", "ge")
        is_whole_below = small.head == "num" and small.value.denominator == 1 and guard.head in ("lt", "gt")
        if large == x and low == FIRST and x.name not in small.free and (is_weak or is_whole_below):
            low = small if is_weak else _next(small)
        elif small == x and high == INFINITY and x.name not in large.free and is_weak:
            high = large
        elif guard != call("integer", x):
            rest.append(guard)
    return call("forall", implying(all_of(rest), body), x, low, high)


def _next(number: Term) -> Term:
    return Term("num", (), number.value + 1)
