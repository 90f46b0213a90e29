"""The code that lists actions for a search for a win. Each declared pruning rule has a bit in `env.pruning`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import or_

from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import MovePruning, Param, Requirement, Rule, Rulebook
from ...models.ir.walk import find, mentions
from ..native.emitter import Val
from .expressions import Scope
from .patterns import top_of
from .steps import Steps


def pruning_bits(book: Rulebook) -> dict[n.Origin, int]:
    origins = dict.fromkeys(pruning.origin for pruning in book.pruning.moves)
    return {origin: 1 << position for position, origin in enumerate(origins)}


class PrunedActions:
    """Each generator emits a loop for each rule, as `actions.each_action` does."""

    def __init__(self, steps: Steps) -> None:
        self._steps, self._book = steps, steps.target.book
        self._bits = pruning_bits(self._book)

    def _about(self, index: int, kind: str) -> list[MovePruning]:
        mine = [each for each in self._book.pruning.moves if each.rule == self._book.rules[index].name]
        is_move = self._book.rules[index].kind == "may"
        return [each for each in mine if is_move and each.kind == kind and not b.is_const(each.holds, False)]

    def _any_holds(self, prunings: list[MovePruning], scope: Scope) -> Val:
        code, found = scope.code, []
        for pruning in prunings:
            holds = code.local(code.truth(False))
            with code.when((scope.env.pruning.get() & self._bits[pruning.origin]).ne(0)):
                holds.set(scope.value(pruning.holds))
            found.append(holds.get())
        return reduce(or_, found, code.truth(False))

    def _each(self, scope: Scope, indexes: list[int], *, safe: bool = False) -> Iterator[int]:
        if not indexes:
            return
        steps, code = self._steps, scope.code
        due = code.call(steps.due, scope.env, scope.state.memory)
        for index in indexes:
            rule = steps.chosen_rules[index]
            reordered, is_first = self._for_speed(rule)
            with (
                code.when(steps.in_force(index, due)),
                steps.each_choice(reordered, scope),
                code.when(scope.value(is_first)),
            ):
                holds = self._any_holds(self._about(index, "safe" if safe else "needless"), scope)
                with code.when(holds if safe else ~holds):
                    for position, param in enumerate(rule.params):
                        scope.sets.set_argument(position, scope.value(param.over.var))
                    yield index

    def needed(self, scope: Scope) -> Iterator[int]:
        rules = self._steps.chosen_rules
        return self._each(scope, [index for index, rule in rules.items() if not only_loses(rule, self._book)])

    def safe(self, scope: Scope) -> Iterator[int]:
        return self._each(scope, [index for index in self._steps.chosen_rules if self._about(index, "safe")], safe=True)

    def follow_ups(self, scope: Scope, index: int) -> Iterator[int]:
        names = [name for pruning in self._about(index, "only before") for name in pruning.then]
        rules = self._steps.chosen_rules
        return self._each(scope, [other for other, rule in rules.items() if rule.name in names and rule.kind == "may"])

    def holds(self, scope: Scope, index: int, kind: str) -> Val:
        """Whether the action in `env.action` is of that kind."""
        for position, param in enumerate(self._book.rules[index].params):
            scope.bind(param.over.var, scope.sets.argument(param.over, position))
        return self._any_holds(self._about(index, kind), scope)

    def source_size(self, scope: Scope, index: int) -> Val:
        """The size of the first zone from which a rule takes cards."""
        move = next(find(self._book.rules[index].body, n.Transfer), None)
        return scope.state.contents(move.source.zone, None).count if move else scope.code.word(0)

    def _for_speed(self, rule: Rule) -> tuple[Rule, n.Expr]:
        """The same choices; and a test that leaves out those that differ only in which empty copy they name.

        A column is chosen before a card, since the cards that fit on it are then one mask.
        """
        is_first = b.all_of(*(first for zone in self._steps.target.unordered for first in _first_if_empty(rule, zone)))
        if [param.notation for param in rule.params] == ["card", "number"]:
            cards, column = rule.params
            assert isinstance(cards.over, n.EachCard)
            if not mentions(column, cards.over.var) and not top_of(cards.over.cards):
                requirements = (Requirement(is_first), *rule.requirements)
                return replace(rule, params=(column, cards), requirements=requirements), b.TRUE
        return rule, is_first


def _first_if_empty(rule: Rule, zone: n.Zone) -> Iterator[n.Expr]:
    indexes = [place.index for place in find(rule, n.Place) if place.zone is zone]
    copies: list[Param] = [param for param in rule.params if any(_is_copy(each, param.over.var) for each in indexes)]
    others = [param for param in rule.params if param not in copies and param.notation == "number"]
    if len(copies) == 1 and not others:
        var, earlier = copies[0].over.var, n.Var("earlier")

        def is_empty(copy: n.Expr) -> n.Expr:
            return b.compare("==", n.Size(n.Contents(n.Place(zone, b.arithmetic("-", copy, b.ONE)))), b.ZERO)

        some_earlier = n.Exists(n.EachNumber(earlier, b.ONE, b.arithmetic("-", var, b.ONE)), is_empty(earlier))
        yield b.negate(b.all_of(is_empty(var), some_earlier))


def _is_copy(index: n.Expr | None, var: n.Var) -> bool:
    return isinstance(index, n.Arithmetic) and index.left is var


def only_loses(rule: Rule, book: Rulebook) -> bool:
    """Whether it always ends the game with no winner, no fault and no score, so that a search can skip it."""
    wins = any(assign.counter is book.won and not b.is_const(assign.value, 0) for assign in find(rule.body, n.Assign))
    ends = any(isinstance(statement, n.Finish) for statement in rule.body)
    moves_cards = any(find(rule.body, n.Transfer))
    return ends and not (wins or moves_cards or book.score or any(find(rule.body, n.Stop)))
