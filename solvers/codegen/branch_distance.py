"""Branch distance: how far a state is from making a condition true or false. It guides a search, and proves nothing.

`hand.size == 7` is 2 away from a hand of five. "Every card is a heart" is as far away as there are other cards.
"""

from itertools import count

from ...models.ir import nodes as n
from ...models.ir.rules import Claim, Rule
from ...models.ir.walk import find
from ..native.emitter import Val
from .env import APPROACH, BLOCKED
from .events import Events
from .expressions import Scope

# Distances are fixed-point numbers, in which this stands for 1.
_ONE = 1 << 16
_MOST_LEAD = 1000
_FAR = _MOST_LEAD * _ONE


class BranchDistance:
    """Emits code that lowers `env.nearest` to the distance from the event `env.goal`."""

    def __init__(self, events: Events) -> None:
        self._events, self._alternatives = events, count()

    def at_claim(self, index: int, claim: Claim, scope: Scope) -> None:
        with scope.code.when(scope.env.goal.get().eq(self._events.decided(index))):
            premise = self._distance(claim.premise, True, scope)
            _observe(premise + self._distance(claim.holds, claim.kind != "always", scope), scope)

    def at_choice(self, in_force: dict[Rule, Val], scope: Scope) -> None:
        """A deadlock is as far away as there are real moves."""
        code = scope.code
        with code.when(scope.env.goal.get().eq(BLOCKED)):
            total = code.local(0)
            for rule, may_fire in in_force.items():
                if not rule.is_idle:
                    with code.when(may_fire):
                        total.add(self._distance(rule.enabled, False, scope))
            _observe(total.get(), scope)

    def at_rule(self, rule: Rule, scope: Scope) -> None:
        self._toward(rule.body, rule.enabled, True, scope)

    def at_branch(self, branch: n.If, scope: Scope) -> None:
        self._toward(branch.then, branch.condition, True, scope)
        self._toward(branch.otherwise, branch.condition, False, scope)

    def _toward(self, block: n.Block, condition: n.Expr, wanted: bool, scope: Scope) -> None:
        """A fault in `block` is nearer for each branch on the way to it that has been taken."""
        for event, branches in self._faults_in(block).items():
            with scope.code.when(scope.env.goal.get().eq(event)):
                _observe(self._distance(condition, wanted, scope) + branches * APPROACH, scope)

    def _faults_in(self, block: n.Block) -> dict[int, int]:
        """Each fault's event, with the fewest branches that lead to it."""
        found: dict[int, int] = {}
        for statement in block:
            if isinstance(statement, n.Stop):
                found[self._events.fault(statement.fault)] = 0
            for side in (statement.then, statement.otherwise) if isinstance(statement, n.If) else ():
                for event, branches in self._faults_in(side).items():
                    found[event] = min(found.get(event, branches + 1), branches + 1)
        return found

    def _distance(self, condition: n.Expr, wanted: bool, scope: Scope) -> Val:
        code = scope.code
        match condition:
            case n.Not(operand):
                return self._distance(operand, not wanted, scope)
            case n.Logic(op, left, right) if (op == "and") == wanted:
                return self._distance(left, wanted, scope) + self._distance(right, wanted, scope)
            case n.Logic(_, left, right):
                # Less than either, as with the least of the two; but unlike that, it falls when either one does.
                one, other = (self._alternative(side, wanted, scope).min(2 * _FAR) for side in (left, right))
                both = (one + other).max(1)
                return (one * other + both - 1) // both
            case n.Compare(op, left, right) if not isinstance(left, n.Suit) and not isinstance(right, n.Suit):
                lead = (scope.value(left) - scope.value(right)).max(-_MOST_LEAD).min(_MOST_LEAD)
                if op == "==":
                    return (lead.max(-lead) if wanted else lead.eq(0).sized(64)) * _ONE
                lead += int(op == "<")
                return (lead if wanted else -lead + 1).max(0) * _ONE
            case n.Exists(n.EachCard() | n.EachNumber() as over, body):
                total = code.local(_FAR if wanted else 0)
                with scope.each(over, n.Const(True)):
                    each = self._distance(body, wanted, scope)
                    total.set(total.get().min(each) if wanted else total.get() + each)
                return total.get()
        return (scope.value(condition) ^ wanted).select(_ONE, 0)

    def _alternative(self, condition: n.Expr, wanted: bool, scope: Scope) -> Val:
        """The nearest side of an `or` may be a dead end, so each climb shuns a third of those about cards."""
        distance = self._distance(condition, wanted, scope)
        if not any(find(condition, n.Var)):
            return distance
        mixed = (scope.env.shunned.get() ^ next(self._alternatives)) * -0x61C8864680B583EB
        return distance + (((mixed ^ mixed >> 29) * -0x40A7B892E31B1A47 >> 32) % 3).eq(0).select(_FAR, 0)


def _observe(distance: Val, scope: Scope) -> None:
    nearest = scope.env.nearest
    nearest.set(nearest.get().min(distance))
