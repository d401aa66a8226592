"""Each rule about chance accepts a sound use, and lets no unsound one through."""

from contextlib import nullcontext

import pytest

from symbolic.kernel.certificate import certify, recheck
from symbolic.kernel.probability import rules
from symbolic.kernel.rule import RULES, Proof, Rejected
from symbolic.search import Search
from symbolic.tactics.strategy import attack
from symbolic.terms import INFINITY, TRUE, Claim, call, member, var
from tests.helpers import claim, term

N = "n >= 1, n integer"
FAMILY = f"X_i random, {N}"
EVENTS = f"A_i event, {N}"
COUNT = "M random, M >= 0, M integer"
UNION = "P(exists(A_i, i, 1, n))"
SUM = "sum(X_i, i, 1, n)"
LARGEST = "max_over(X_i, i, 1, n)"

# The rule, the statement, the hypotheses, and the rule's arguments between semicolons.
ACCEPTED = [
    ("to_reals", "E[2*X + Y] = 2*E[X] + E[Y]", "X random, Y random", ""),
    ("to_reals", "E[abs(X)^(2/3)*abs(X)^(4/3)] = E[X^2]", "X random", ""),
    ("to_reals", "E[(2*abs(X))^3] = 8*E[X^2*abs(X)]", "X random", ""),
    ("by_the_laws", "P(Z > 0) = 1/2", "Z ~ Normal(0, 1)", ""),
    ("finite_mean", "defined: E[X^2]", "X random, 0 <= X <= 1", ""),
    ("plainly", "X + 1 > 0", "X ~ Bernoulli(p)", ""),
    ("by_definitions", "E[S] = E[X] + E[Y]", "X random, Y random, S = X + Y", ""),
    ("use", "E[X] > -1", "X random, X >= 0", "E[X] >= 0"),
    ("take_means", "E[X] < 1", "X random, X < 1", "X < 1"),
    ("to_reals", "E[2*X*Y + 1 | Y] = 2*Y*E[X | Y] + 1", "X random, Y random", ""),
    ("to_reals", "E[Y*E[X | Y]] = E[X*Y]", "X random, Y random", ""),
    ("to_reals", "E[E[X | Y, Z] | Y] = E[X | Y]", "X random, Y random, Z random, E[X] = 0", ""),
    ("to_reals", "E[X_2 | X_1] = 0", "X_i iid, E[X_i] = 0", ""),
    ("to_reals", f"E[Y*{SUM}] = E[Y]*E[{SUM}]", f"{FAMILY}, 0 <= X_i <= 1, independent(X, Y)", ""),
    ("special_case", "X^2 >= X", "X random, X >= 1", "y >= 1; y^2 >= y; y; X"),
    ("through", "E[X] <= 2", "X random, X <= 1", "1"),
    ("term_by_term", "sum(E[X_i], i, 1, n) <= sum(E[abs(X_i)], i, 1, n)", FAMILY, ""),
    ("each_nonnegative", "product(E[X_i^2], i, 1, n) >= 0", FAMILY, ""),
    ("subgaussian_definition", "subgaussian: 2*X; 4", "X subgaussian(1)", ""),
    ("has_law", "X + Y ~ Poisson(3)", "X ~ Poisson(1), Y ~ Poisson(2), independent(X, Y)", ""),
    ("maximum_bound", f"{LARGEST} <= 1", f"{FAMILY}, X_i <= 1", f"{LARGEST}; 1; sum(0, i, 1, n)"),
    ("tail_sum", "E[M] = sum(P(M >= k), k, 1, oo)", COUNT, "M; sum(P(M >= k), k, 1, oo)"),
]

# Each use is unsound, so the rule must refuse it or leave a subgoal that is false.
REJECTED = [
    ("to_reals", "E[abs(X)^(1/2)*abs(X)^(5/2)] = E[X^3]", "X random", ""),
    ("to_reals", "E[abs(X)*abs(Y)] = E[X*Y]", "X random, Y random", ""),
    ("to_reals", "E[X*Y] = E[X]*E[Y]", "X random, Y random", ""),
    ("to_reals", "E[X*Y*Z] = E[X]*E[Y*Z]", "independent(X, Y), independent(X, Z)", ""),
    ("to_reals", "E[X_i*X_j] = E[X_i]*E[X_j]", "X_i iid", ""),
    ("to_reals", "E[X_1] = E[X_2]", "X_i independent", ""),
    ("to_reals", "E[sum(X_i, i, 1, N)] = N*E[X_1]", "X_i iid, N random, N >= 1, N integer", ""),
    ("to_reals", "E[sum(X_i/n, i, 1, n)] = 1", "X_i iid, E[X_i] = 1, n >= 0, n integer", ""),
    ("to_reals", "E[X_0] = 1", "X_i random, forall(E[X_i] = 1, i, 1, oo)", ""),
    ("to_reals", "E[X] = X", "X random", ""),
    ("to_reals", "E[X | Y] = E[E[X | Y]]", "X random, Y random", ""),
    ("to_reals", "E[X*Z | Y] = Z*E[X | Y]", "X random, Y random, Z random", ""),
    ("to_reals", "E[Z*E[X | Y]] = E[X*Z]", "X random, Y random, Z random", ""),
    ("to_reals", "E[E[X | Y] | Z] = E[X | Z]", "X random, Y random, Z random, E[X] = 0", ""),
    ("to_reals", "E[X | X^2] = X", "X random", ""),
    ("to_reals", "E[X | Y, Z] = E[X]", "independent(X, Y), independent(X, Z)", ""),
    ("to_reals", "E[X_1 | X_1] = 0", "X_i iid, E[X_i] = 0", ""),
    ("to_reals", "E[X_1 | F] = 0", "X_i iid, E[X_i] = 0", ""),
    ("to_reals", f"E[{SUM} | X_1] = {SUM}", f"X_i iid, {N}", ""),
    ("to_reals", "sum(E[X_i | Y], i, 1, n) = n*E[X_1 | Y]", f"X_i iid, Y random, {N}", ""),
    ("to_reals", f"Var({SUM}) = n", f"X_i ~ Normal(0, 1), independent(X, Y), {N}", ""),
    ("to_reals", "E[X_1*X_2] = 0", "X_i ~ Normal(0, 1), Y_i iid, independent(X, Y)", ""),
    ("to_reals", "defined: E[X]", "X random", ""),
    ("to_reals", "sum(P(X > k), k, 1, n) = n*P(X > 1)", f"X random, {N}", ""),
    ("to_reals", "derivative(E[exp(t*X)], t) = 0", "X random", ""),
    ("to_reals", "E[abs(X_2 - E[X_2*Y])] = E[abs(X_1 - E[X_1*Y])]", "X_i iid, Y random", ""),
    (
        "to_reals",
        "E[abs(X_2 - Var(E[X_2 | F]))] = E[abs(X_1 - Var(E[X_1 | F]))]",
        "X_i iid, 0 <= X_i <= 1",
        "",
    ),
    ("to_reals", "E[E[X | Y > 0, Z]] = E[X]", "X random, Y random, Z random", ""),
    ("to_reals", "E[X_j] = 1", "X_i independent, E[X_i] = 1, 2*j = 0", ""),
    ("to_reals", "A ⊆ B or B ⊆ A", "A event, B event", ""),
    ("to_reals", "A ⊆ C", "A event, B event, C event, not (B ⊆ A)", ""),
    ("plainly", "indicator(X > 0 => y > 0) = 1", "X random, E[abs(X)] - E[X] + y > 0", ""),
    ("plainly", "indicator((X > 0 and E[abs(X)] - E[X] + y > 0) => y > 0) = 1", "X random", ""),
    (
        "maximum_bound",
        f"if(n >= 1, {LARGEST}, 5) <= 1",
        "X_i iid, X_i <= 1, n integer",
        f"if(n >= 1, {LARGEST}, 5); 1; sum(0, i, 1, n)",
    ),
    ("by_the_laws", "P(X + Y > 0) = 1/2", "X ~ Normal(0, 1), Y ~ Normal(0, 1)", ""),
    ("by_the_laws", "P(a*Z > 0) = 1/2", "Z ~ Normal(0, 1)", ""),
    ("by_the_laws", "P(X > 1) = P(X >= 1)", "X ~ Poisson(1)", ""),
    ("by_the_laws", "P(X > 0 | Z = 0) = 7", "X random, Z ~ Normal(0, 1)", ""),
    ("by_the_laws", "E[exp(t*X)]*t = exp(t) - 1 + indicator(t = 0)", "X ~ Uniform(0, 1)", ""),
    ("finite_mean", "defined: E[X^2]", "X random, E[X] = 0", ""),
    ("plainly", "E[X] > 0", "X random, X >= 0", ""),
    ("plainly", "indicator(X > 0 => E[abs(X)] = E[X]) = 1", "X random", ""),
    ("by_definitions", "E[S] = E[X]", "X random, Y random, S = X + Y", ""),
    ("use", "P(X > 0) = 2", "X random", "E[X^2] >= 0"),
    ("take_means", "Var(X) > 0", "X random", "(X - E[X])^2 > 0"),
    ("special_case", "X^2 >= X", "X random", "y >= 1; y^2 >= y; y; X"),
    ("special_case", "X > 0", "X random", "y = y; exp(log(y)) = y; y; X"),
    ("through", "E[X] > 0", "X random", "exp(log(E[X]))"),
    ("term_by_term", "E[X]*E[Y] <= E[abs(X)]*E[X^2]", "X random, Y random, Y <= X^2", ""),
    ("term_by_term", "sum(E[X_i], i, 1, n) <= sum(E[X_i], i, 2, n)", FAMILY, ""),
    ("each_nonnegative", "product(E[X_i], i, 1, n) >= 0", FAMILY, ""),
    ("subgaussian_definition", "subgaussian: X; 1", "X ~ Bernoulli(1/2)", ""),
    ("subgaussian_definition", "subgaussian: X - 1; 9", "X ~ Exponential(1)", ""),
    ("has_law", "X + Y ~ Poisson(3)", "X ~ Poisson(1), Y ~ Poisson(2)", ""),
    ("maximum_bound", f"{LARGEST} <= sum(X_i, i, 1, n)", FAMILY, f"{LARGEST}; 0; sum(X_i, i, 1, n)"),
    ("tail_sum", "E[M] = sum(P(M > k), k, 1, oo)", COUNT, "M; sum(P(M > k), k, 1, oo)"),
    ("tail_sum", "E[M] = sum(P(M >= k), k, 1, oo)", "M random, M >= 0", "M; sum(P(M >= k), k, 1, oo)"),
]


def goal_of(statement, given):
    head, _, parts = statement.rpartition(": ")
    if not head:
        return claim(statement, given)
    return Claim(call(head, *[term(part, given) for part in parts.split(";")]), claim("0 < 1", given).given)


def attempt(name, statement, given, args):
    goal, search = goal_of(statement, given), Search(attack, 250)
    terms = tuple(term(text, given) for text in args.split(";") if text)
    try:
        children = tuple(search.prove(subgoal) for subgoal in RULES[name](goal, *terms))
    except Rejected:
        return None
    return certify(goal, Proof(RULES[name], terms, children)) if all(children) else None


@pytest.mark.parametrize("case", ACCEPTED, ids=lambda case: case[0])
def test_a_sound_use_gives_a_certificate(case):
    assert recheck(attempt(*case))


@pytest.mark.parametrize("case", REJECTED, ids=lambda case: f"{case[0]} {case[1]}")
def test_an_unsound_use_gives_none(case):
    assert attempt(*case) is None


def test_each_rule_is_tested_both_ways():
    names = {name for name, rule in RULES.items() if rule.rule_set == "probability"}
    assert {case[0] for case in ACCEPTED} == names == {case[0] for case in REJECTED}


@pytest.mark.parametrize(
    ("mean", "given", "is_finite"),
    [
        ("E[X]", "Var(X) = 1", True),
        ("E[X^2]", "E[X] = 1", False),
        ("E[X*Y]", "E[X] = 1, E[Y] = 1", False),
        ("E[X*Y]", "E[X] = 1, E[Y] = 1, independent(X, Y)", True),
        ("E[X*Y]", "Var(X) = 1, Var(Y) = 1", True),
        ("E[X]", "E[X + Y] = 1", False),
        ("E[X]", "E[X + Y] = 1, independent(X, Y)", True),
        ("E[X]", "E[a*X] = 0", False),
        ("E[X]", "E[X*Y] = 0, independent(X, Y)", False),
        ("E[X]", "X random, X >= 0", False),
        ("E[exp(X)]", "X random, X <= 0", True),
        ("E[1/X]", "X ~ Uniform(0, 1)", False),
        ("E[exp(X)]", "X ~ Exponential(1)", False),
        ("E[exp(X)]", "X ~ Exponential(2)", True),
        ("E[exp(X^2)]", "X ~ Normal(0, 1)", False),
        ("E[exp(X^2/3)]", "X ~ Normal(0, 1)", True),
        ("E[exp(X^2/2)]", "X ~ Normal(0, 1)", False),
        ("E[exp(sum(X_i, i, 1, 9))]", "X_i subgaussian(1)", True),
        ("E[exp(sum(X_i, i, 1, 9))]", "X_i ~ Exponential(2)", False),
        ("E[exp(X*Y)]", "X ~ Normal(0, 1), Y ~ Normal(0, 1), independent(X, Y)", False),
        ("E[sum(X_i, i, 1, N)]", "X_i iid Bernoulli(1/2), N random", False),
    ],
)
def test_a_new_mean_must_be_known_to_be_finite(mean, given, is_finite):
    goal = claim("P(sum(X_i, i, 1, 2) > 0) <= 1" if "X_i" in given else "P(X > 0) <= 1", given)
    fact = call("le", term(mean, given), 1)
    if is_finite:
        assert rules.use(goal, fact)[-1] == goal.assuming(fact)
    else:
        with pytest.raises(Rejected, match="not known to be finite"):
            rules.use(goal, fact)


@pytest.mark.parametrize(
    ("mean", "given", "is_finite"),
    [
        ("E[X/Y^2 + 1/Y | Y]", "E[2*X | Y] = 1, Y > 0", True),
        ("E[X^2 | Y]", "Var(X | Y) = 1", True),
        ("E[X^2 | Y]", "E[X | Y] = 1", False),
        ("E[X]", "E[X | Y] = Y", False),
        ("E[X | Z]", "E[X | Y] = Y", False),
        ("E[X*Z | Y]", "E[X | Y] = 1", False),
        ("E[X | Y]", "E[X + Z | Y] = 1", False),
        ("E[X | Y]", "E[X*Y | Y] = 0", False),
        ("E[X | Y]", "E[a*X | Y] = 0", False),
    ],
)
def test_a_conditional_mean_is_finite_if_only_known_factors_are_new(mean, given, is_finite):
    given = f"X random, Y random, Z random, {given}"
    goal, fact = claim("P(X > 0) <= 1", given), call("le", term(mean, given), 1)
    with nullcontext() if is_finite else pytest.raises(Rejected, match="not known to be finite"):
        rules.use(goal, fact)


def test_a_mean_in_a_definition_does_not_follow_a_random_index():
    i, n = var("i"), var("N")
    x, y = (member(name, i) for name in "XY")
    given = (
        *[call("random", symbol) for symbol in (x.args[0], y.args[0], n)],
        call("forall", call("eq", y, x - call("E", x)), i, 1, INFINITY),
    )
    goal = Claim(call("eq", call("E", member("Y", n)), 0), given)
    assert rules.by_definitions(goal) == [goal]


def test_a_lemma_about_numbers_does_not_show_that_a_term_is_defined():
    y = var("y")
    lemma = call("eq", call("indicator", call("defined", y)), 1)
    with pytest.raises(Rejected):
        rules.special_case(claim("x > 0"), TRUE, lemma, y, term("log(x)"))


def test_each_part_of_an_intersection_must_be_shown_to_be_defined():
    goal = claim("forall(X_i > 0, i, 1, n) => forall(X_i > log(Y), i, 1, n)", f"{FAMILY}, Y random")
    assert term("Y > 0") in [subgoal.statement for subgoal in rules.term_by_term(goal)]


@pytest.mark.parametrize(
    ("goal", "condition"),
    [
        (Claim(call("le", call("E", call("tau")), 1)), call("gt", call("tau"), 1)),
        (claim("x = O(1)"), term("x > 1")),
        (claim("E[X] <= 1", "X random"), call("gt", INFINITY - INFINITY, 0)),
    ],
)
def test_the_rules_refuse_policies_growth_and_infinity(goal, condition):
    with pytest.raises(Rejected):
        rules.use(goal, condition)


def test_an_unknown_mean_is_not_captured_by_an_index_of_its_name():
    x, k = var("X"), var("E[X]")
    goal = Claim(call("eq", call("max_over", call("E", x), k, 1, 9), 9), (call("random", x),))
    assert Search(attack, 250).prove(goal) is None


def test_a_mean_is_not_written_as_an_integral_that_has_no_value():
    (real,) = rules.by_the_laws(claim("E[sin(1/Z)] = 5", "Z ~ Normal(0, 1)"))
    assert "integral" not in real.heads


def test_independence_within_each_pair_is_not_independence_across_pairs():
    pairs = claim("Var(sum(X_i, i, 1, n)) = sum(Var(X_i), i, 1, n)", f"{FAMILY}, Y_i random")
    members = [member(name, term("i")) for name in "XY"]
    goal = pairs.assuming(call("forall", call("independent", *members), term("i"), 1, call("oo")))
    assert Search(attack, 250).prove(goal) is None
