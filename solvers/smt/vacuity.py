"""Vacuity detection: finds claims that no state at all could break, such as "no card has rank 14"."""

from ...models import Variant
from ...models.ir import nodes as n
from ...models.ir.rules import Claim, Rulebook
from ...models.ir.walk import find, rewrite
from ..budget import Budget
from .encoding import terms as t
from .encoding.grounding import Detail
from .encoding.state import Unknowns
from .encoding.steps import SymbolicState
from .solver import Solver

_ANY = n.Var("any")


def cannot_fail(variant: Variant, index: int, budget: Budget) -> bool:
    """Whether the `always` claim with that index is shown to hold wherever the cards lie. Raises `OutOfBudget`.

    "Whoever holds an ace can play it" is true of every state too, but only because the rules are as they are. So a
    claim that repeats a rule's requirement counts only if its premise or its conclusion is constant by itself.
    """
    anything, claim = Unknowns(variant, dealt=False), variant.specialised.claims[index]
    scope, solver = SymbolicState(variant, anything.store).scope, Solver(variant.deck, budget)
    premise, fails = scope.term(claim.premise), t.negate(scope.term(claim.holds))

    def never(*facts: t.Term) -> bool:
        return solver.refutes([*anything.facts, *facts], Detail.NAMED)

    return never(premise, fails) and (never(premise) or never(fails) or not _repeats_a_rule(claim, variant.specialised))


def _repeats_a_rule(claim: Claim, book: Rulebook) -> bool:
    def shapes(*roots: n.Expr) -> tuple[object, ...]:
        return rewrite(roots, lambda node: _ANY if isinstance(node, n.Var) else node)

    tests = [each.holds for rule in book.rules for each in rule.requirements]
    tests += [each for rule in book.rules for each in find(rule.params, n.Filter)]
    tests = [test for test in tests if any(find(test, n.Var))]
    parts = find(shapes(claim.premise, claim.holds), object)
    return not set(map(repr, shapes(*tests))).isdisjoint(map(repr, parts))
