"""The order in which the calculus tactics are tried."""

from symbolic.tactics.calculus import (
    alignment,
    atoms,
    connectives,
    derivatives,
    estimates,
    evaluation,
    existence,
    extremes,
    factorials,
    families,
    growth,
    induction,
    limits,
    numerical,
    powers,
    termwise,
    tidying,
)
from symbolic.tactics.calculus.session import Tactic, speculative

# Steps that lose nothing.
TIDYING: tuple[Tactic, ...] = (
    growth.growth,
    atoms.without_calculus,
    families.instances,
    extremes.is_bounded,
    existence.is_defined,
    limits.limits,
    connectives.connectives,
    derivatives.derivatives,
    tidying.tidy_ranges,
    existence.convergence,
    tidying.closing,
    tidying.short_ranges,
    tidying.cancel,
    tidying.absolute_values,
    induction.few_values,
    powers.whole_powers,
)

METHODS: tuple[Tactic, ...] = (
    # Exact ones first.
    extremes.extremes,
    termwise.term_by_term,
    alignment.moved_index,
    alignment.common_range,
    tidying.ends_in_order,
    alignment.corners,
    evaluation.closed_forms,
    numerical.by_enclosure,
    atoms.from_hypotheses,
    induction.recurrences,
    families.products,
    families.exponents,
    factorials.binomials_in_range,
    factorials.by_recurrence,
    factorials.by_ratios,
    factorials.by_the_binomial_theorem,
    factorials.by_stirling,
    factorials.by_log_convexity,
    # Estimates.
    estimates.against_an_integral,
    termwise.increments_of_the_bound,
    estimates.by_the_whole_series,
    numerical.by_tails,
    termwise.equal_shares,
    estimates.by_a_frozen_factor,
    estimates.by_euler_maclaurin,
    families.by_cauchy_schwarz,
    families.by_tangent_line,
    estimates.by_linear_bounds,
    atoms.through_members,
    families.linearity,
    alignment.exchanged_order,
    atoms.as_real_variables,
    induction.by_induction,
    connectives.unequal,
)

TACTICS = (*TIDYING, *map(speculative, METHODS))
