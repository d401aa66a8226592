"""Proofs as JSON, and their replay: the one place where a claim becomes proved.

A certificate lists each term once, and each step once, after the entries that they refer to.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from importlib import import_module
from typing import Any

from flint import ctx

from symbolic.kernel.ranges import BITS
from symbolic.kernel.rule import RULES, Proof, Rejected, require
from symbolic.terms import Claim, Term

FORMAT = 1
MOST_TERM_SIZE = 1_000_000  # sharing lets a short list stand for a vast term
_ENCLOSED = re.compile(r'"[^"]*"|[(\[{][^"()\[\]{}]*[)\]}]')  # a quotation, or innermost brackets

# Importing a module registers its rules.
_RULE_MODULES = (
    "rules.logic", "rules.algebra", "rules.analysis", "rules.bisection", "rules.polynomial",
    "calculus", "probability",
)  # fmt: skip


def check(claim: Claim, proof: Proof) -> set[str]:
    """The rule sets that the proof rests on. Raises Rejected unless it proves the claim."""
    pending, seen, rule_sets = [(claim, proof)], set(), {"core"}
    with ctx.workprec(BITS):
        while pending:
            goal, step = pending.pop()
            if (goal, id(step)) in seen:
                continue
            seen.add((goal, id(step)))
            require(RULES.get(step.rule.name) is step.rule, f"{step.rule.name} is not a rule of the kernel")
            try:
                subgoals = step.rule(goal, *step.args)
            except (Rejected, TypeError, ValueError, IndexError) as error:
                raise Rejected(f"{step.rule.name} does not apply to {goal}: {error}") from error
            require(len(subgoals) == len(step.children), f"{step.rule.name} leaves {len(subgoals)} subgoals")
            rule_sets.add(step.rule.rule_set)
            pending += zip(subgoals, step.children, strict=True)
    return rule_sets


def certify(claim: Claim, proof: Proof) -> dict[str, Any]:
    trusts = sorted(check(claim, proof))
    terms: dict[Term, int] = {}
    steps: dict[tuple[str, tuple[int, ...], tuple[int, ...]], int] = {}

    def term_number(term: Term) -> int:
        if term not in terms:
            for arg in term.args:
                term_number(arg)
            terms[term] = len(terms)
        return terms[term]

    def step_number(step: Proof) -> int:
        key = step.rule.name, tuple(map(term_number, step.args)), tuple(map(step_number, step.children))
        return steps.setdefault(key, len(steps))

    statement, given = term_number(claim.statement), [term_number(h) for h in claim.given]
    step_number(proof)
    return {
        "format": FORMAT,
        "claim": str(claim.statement),
        "given": [str(hypothesis) for hypothesis in claim.given],
        "trusts": trusts,
        "goal": [statement, *given],
        "terms": [
            [t.head, *([terms[a] for a in t.args] if t.label is None else [str(t.label)])] for t in terms
        ],
        "steps": [[name, list(args), list(children)] for name, args, children in steps],
    }


def _earlier(entries: list[Any], numbers: list[int]) -> tuple[Any, ...]:
    require(
        all(type(n) is int and 0 <= n < len(entries) for n in numbers), "an entry refers to no earlier one"
    )
    return tuple(entries[number] for number in numbers)


def _is_one_symbol(name: str) -> bool:
    """With a variable named `1 + 1`, a proof of x*0 = 0 would show as a proof of 1 + 1*0 = 0."""
    count = 1
    while count:
        name, count = _ENCLOSED.subn("_", name)
    return re.fullmatch(r'[^\s"()\[\]{}+*/^<>=,-]+', name) is not None


def _term(head: str, rest: list[Any], terms: list[Term]) -> Term:
    if head == "num":
        [text] = rest
        return Term(head, (), Fraction(*map(int, text.split("/"))))
    if head in ("var", "word"):
        term = Term(head, (), *rest)
        require(head == "word" or _is_one_symbol(term.name), f"{term.name!r} is not the name of a variable")
        return term
    term = Term(head, _earlier(terms, rest))
    require(term.size <= MOST_TERM_SIZE, "a term is too large")
    return term


def load(certificate: Mapping[str, Any]) -> tuple[Claim, Proof]:
    """The claim and the proof, not yet checked."""
    for module in _RULE_MODULES:
        import_module(f"symbolic.kernel.{module}")
    try:
        require(
            certificate["format"] == FORMAT,
            f"its format is {certificate['format']}; this release reads {FORMAT}",
        )
        terms: list[Term] = []
        for head, *rest in certificate["terms"]:
            terms.append(_term(head, rest, terms))
        steps: list[Proof] = []
        for name, args, children in certificate["steps"]:
            require(name in RULES, f"there is no rule named {name}")
            steps.append(Proof(RULES[name], _earlier(terms, args), _earlier(steps, children)))
        statement, *given = _earlier(terms, certificate["goal"])
        return Claim(statement, tuple(given)), steps[-1]
    except (AttributeError, LookupError, TypeError, ValueError, ZeroDivisionError) as error:
        raise Rejected(f"it is not a certificate ({type(error).__name__}: {error})") from error


def replay(certificate: Mapping[str, Any]) -> Claim:
    """The claim that the certificate proves. Raises Rejected, with the reason, if it proves none."""
    claim, proof = load(certificate)
    shown = certificate.get("claim"), certificate.get("given")
    try:
        text = str(claim.statement), list(map(str, claim.given))
        require(shown == text, "its text is not the claim that it proves")
        rule_sets = check(claim, proof)
    except RecursionError as error:
        raise Rejected("a term is nested too deeply") from error
    except (TypeError, ValueError) as error:
        raise Rejected(f"its claim is malformed ({error})") from error
    require(certificate.get("trusts") == sorted(rule_sets), "it does not name the rule sets that it trusts")
    return claim


def recheck(certificate: Mapping[str, Any]) -> bool:
    try:
        replay(certificate)
    except Rejected:
        return False
    return True
