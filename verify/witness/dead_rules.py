"""Proving that a rule can never apply, or that a `sometimes` claim is never met."""

from collections.abc import Iterable

from ...models import Variant
from ...solvers.budget import Budget
from ...solvers.goals import Goal
from ...solvers.small_decks import live_rules


def coverage_goals(variant: Variant) -> list[Goal]:
    """What some play should show: each rule firing, each ban or ruling applying, and each `sometimes` claim met."""
    return [*live_rules(variant), *(Goal("meets", c.name) for c in variant.book.claims if c.kind == "sometimes")]


def is_proved_dead(name: str, variants: Iterable[Variant], budget: Budget) -> bool:
    """Whether, in each of these variants, the readings rule it out or induction shows that it never applies."""
    from ...solvers.smt import prove

    for variant in variants:
        book = variant.book
        if name not in [rule.name for rule in book.rules] + [c.name for c in book.claims if c.kind != "always"]:
            return False
        goals = [goal for goal in coverage_goals(variant) if goal.name == name]
        if goals and len(prove(variant, goals, budget)) < len(goals):
            return False
    return True
