"""Claims that were read but make no sense, such as one about Bernoulli(1.2)."""

from symbolic.evidence import InputError
from symbolic.kernel.probability.syntax import law_conditions
from symbolic.kernel.signs import context_of
from symbolic.terms import Claim, Term, call, negation, subterms
from symbolic.terms.vocabulary import LAWS

_NEEDS = {
    "Normal": "its variance must be positive",
    "Bernoulli": "its probability must lie between 0 and 1",
    "Binomial": "it needs a whole number of trials and a probability between 0 and 1",
    "Poisson": "its mean must be positive",
    "Uniform": "its lower end must be below its upper end",
    "Exponential": "its rate must be positive",
}


def validate(claim: Claim) -> None:
    context = context_of(tuple(h for h in claim.given if not Claim(h).is_about_chance))
    if context.is_contradictory:
        return

    def fails(condition: Term) -> bool:
        if condition.head == "integer":
            value = context.algebra.simplify(condition.args[0])
            return value.head == "num" and value.value.denominator > 1
        return context.holds(negation(condition))

    for part in dict.fromkeys(part for term in (*claim.given, claim.statement) for part in subterms(term)):
        if part.head in LAWS and any(map(fails, law_conditions(part))):
            raise InputError(f"there is no law {part}: {_NEEDS[part.head]}")
        if part.head == "subgaussian" and fails(call("ge", part.args[1], 0)):
            raise InputError(f"{part} is impossible: a variance proxy cannot be negative")
    for hypothesis in claim.given:
        stated = hypothesis.args[0] if hypothesis.head == "forall" else hypothesis
        if stated.head == "eq":
            mean, value = stated.args
            if mean.head == "Var" and fails(call("ge", value, 0)):
                raise InputError(f"{stated} is impossible: a variance cannot be negative")
            if mean.head == "P" and (fails(call("ge", value, 0)) or fails(call("le", value, 1))):
                raise InputError(f"{stated} is impossible: a probability lies between 0 and 1")
