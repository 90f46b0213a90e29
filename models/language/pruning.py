"""`game.pruning`: what a solitaire's author tells the solver that it need not try. It never changes the legal game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from ..errors import RulesError
from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import KeyPruning, MovePruning, Rule
from ..ir.walk import find
from .cards import Cards
from .declaring import Declarations, needs_brackets, plain_truth
from .lowering import Declared, Domain, RuleFunction, RuleName, lower_rule
from .tracing import mistake, tracing
from .values import Condition, Value, expected, number

# A search has a bit for each.
_MOST_DECLARATIONS = 60


class Pruning:
    """Each declaration is a claim that no win is lost, which `check` tests. A `shortcut` claims nothing."""

    def __init__(
        self,
        players: Sequence[int],
        declarations: Declarations,
        declared: Callable[[RuleFunction], Declared],
        own_rule: Callable[[RuleName], RuleName],
    ) -> None:
        self._players, self._declarations, self._declared, self._own_rule = players, declarations, declared, own_rule
        self._count = 0
        self._keys: list[Declared] = []
        self._relaxed: list[RuleName] = []

    def _decorator(self, declare: Callable[[Declared], None]) -> Callable[[RuleFunction], None]:
        if 1 not in self._players:
            raise mistake("only a game for one player is solved, so only such a game can declare pruning")
        return self._declarations.decorator(lambda function: declare(self._declared(function)))

    def _moves(self, rules: Iterable[RuleName], what: str) -> list[RuleName]:
        listed = list(dict.fromkeys(map(self._own_rule, rules if isinstance(rules, Iterable) else [rules])))
        if not listed or any(rule.kind != "may" for rule in listed):
            raise mistake(f"{what} names one or more may rules")
        return listed

    def _about_moves(
        self,
        kind: Literal["safe", "needless", "only before"],
        rules: Iterable[RuleName],
        then: Sequence[RuleName] = (),
        shortcut: bool = False,
    ) -> Callable[[RuleFunction], None]:
        moves, shortcut = self._moves(rules, f"{kind.replace(' ', '_')}(...)"), plain_truth("shortcut", shortcut)

        def declare(declared: Declared) -> None:
            self._count += 1
            if self._count > _MOST_DECLARATIONS:
                raise mistake(f"a game can have at most {_MOST_DECLARATIONS} pruning rules")
            for rule in moves:
                if then and any(pruning.then for _, pruning in rule.pruning):
                    message = f"`{rule.declared.origin.name}` already has an only_before"
                    raise RulesError(message, declared.origin.file, declared.origin.line)
                names = tuple(each.declared.origin.name for each in then)
                pruning = MovePruning(declared.origin, kind, rule.declared.origin.name, b.TRUE, names, shortcut)
                rule.pruning.append((declared, pruning))

        return self._decorator(declare)

    @needs_brackets
    def safe(self, *rules: RuleName, shortcut: bool = False) -> Callable[[RuleFunction], None]:
        """When the function returns true, the move spoils no win, so it is made at once."""
        return self._about_moves("safe", rules, shortcut=shortcut)

    @needs_brackets
    def needless(self, *rules: RuleName, shortcut: bool = False) -> Callable[[RuleFunction], None]:
        """When the function returns true, any win can do without the move."""
        return self._about_moves("needless", rules, shortcut=shortcut)

    @needs_brackets
    def only_before(self, *rules: RuleName, then: Iterable[RuleName]) -> Callable[[RuleFunction], None]:
        """When the function returns true, the move, made once or again and again, is only needed just before `then`."""
        return self._about_moves("only before", rules, self._moves(then, "then="))

    @needs_brackets
    def key(self) -> Callable[[RuleFunction], None]:
        """The function returns a list of values. Two positions that agree in them are equally far from a win."""

        def declare(declared: Declared) -> None:
            if self._keys:
                raise mistake(f"the game already has a key, `{self._keys[0].origin.name}`")
            self._keys.append(declared)

        return self._decorator(declare)

    @needs_brackets
    def relaxed(self, **choices: Domain) -> Callable[[RuleFunction], None]:
        """A move of an easier game, which has these in place of the `may` rules. What is lost there is lost here."""
        return self._decorator(lambda each: self._relaxed.append(RuleName(each, "may", choices, each.origin.name)))

    def _lower_key(self) -> KeyPruning | None:
        for declared in self._keys:
            with tracing(declared.origin, "refused") as trace:
                values = declared.function()
                if not isinstance(values, list | tuple) or not values:
                    raise expected("a list of sets of cards, numbers and conditions as the key", values)
                applies = b.all_of(*trace.requirements)
                if any(isinstance(node, n.Place | n.Read | n.Deck) for node in find(applies, object)):
                    raise mistake("a key can require(...) only readings and game.size")
                return KeyPruning(declared.origin, applies, tuple(part for each in values for part in _parts(each)))
        return None

    def _lower_relaxed(self) -> Iterator[Rule]:
        for rule in self._relaxed:
            lowered, origin = lower_rule(rule), rule.declared.origin
            shuffles = any(move.target.zone.kind == "stock" for move in find(lowered.rules[0], n.Transfer))
            if lowered.dealing or shuffles:
                raise RulesError("a relaxed move cannot deal or shuffle", origin.file, origin.line)
            yield replace(lowered.rules[0], verb=origin.name)


def _parts(value: object) -> Iterator[tuple[n.Expr, n.Sort]]:
    """A missing value is told from every other."""
    known = value if isinstance(value, Value) else number(value)
    node, present = known._read()
    if isinstance(known, Condition):
        yield node, "truth"
    elif isinstance(known, Cards):
        yield node, "cards"
    else:
        yield b.choose(present, node, b.ZERO), "number"
    if not b.is_const(present, True):
        yield present, "truth"
