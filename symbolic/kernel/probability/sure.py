"""Signs and ranges from hypotheses that hold surely."""

from __future__ import annotations

from functools import lru_cache

from symbolic.kernel.signs import Context
from symbolic.terms import Term, negation


class SureContext(Context):
    """It never supposes a guard: the guard would count under E too, and turn E[abs(X)] into E[X]."""

    def holds(self, condition: Term) -> bool:
        if condition.head == "implies" and condition not in self.given:
            guard, body = condition.args
            return self.holds(negation(guard)) or self.holds(body)
        return super().holds(condition)


sure_context = lru_cache(maxsize=2_000)(SureContext)
