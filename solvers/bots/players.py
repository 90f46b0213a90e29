"""One bot's move in a game that the interpreter is running."""

from collections.abc import Iterable
from dataclasses import replace

from ...models import Card, InternalError, Move, State, Step
from ...models.interpreter.machine import Firing, machine_of
from ...models.interpreter.state import layout_of
from ...models.interpreter.steps import step_by
from ...models.ir import nodes as n
from ...models.ir.rules import MOST_ARGUMENTS
from ...models.views import HIDDEN, cards_seen
from ..budget import Budget, OutOfBudget
from ..codegen.compiled_game import stop
from ..codegen.dealing import DEALING_RULES
from ..codegen.env import ActionRecord, args_of, halves
from ..native.structs import Words
from .kernels.games import KERNELS, advance, count_visits, sample_world, sit_down_to_play
from .kernels.referee import decide
from .lineup import SIMULATIONS, Lineup
from .minds import BotGame


class Bot:
    """A bot in one seat, numbered from 1, that has watched a game from `first` on.

    `first` is the cards as dealt if it `is_deal`, and otherwise any state. The rules that fire by themselves there
    have not yet fired. The bot's moves depend on its seed and on what that player has seen, and on nothing else.
    """

    def __init__(
        self,
        kind: str,
        first: State,
        player: int,
        budget: Budget,
        *,
        simulations: int = SIMULATIONS,
        seed: int = 0,
        is_deal: bool = True,
    ) -> None:
        variant, self._budget, self._seat = first.variant, budget, player - 1
        self._game = BotGame(variant, budget)
        bots = [kind if seat == self._seat else "random" for seat in range(variant.players)]
        self.mind = self._game.new_mind(Lineup.of(bots, variant.players, simulations))
        self._state, self.mind.luck = self.encode(first), seed % (1 << 62)
        KERNELS.run(sit_down_to_play, self.mind, self._state, seed % (1 << 62), is_deal)
        self._indexes = {rule: index for index, rule in enumerate(variant.book.rules, DEALING_RULES)}
        self.watch(machine_of(variant.book).settle(first))

    def encode(self, state: State) -> Words:
        """With the deal done, and the stock's order left to chance."""
        book, orders = state.variant.book, list(state.orders)
        orders[layout_of(book).cells[book.dealing.stock][0]] = ()
        counters = (*state.counters, self._game.book.counters[-1].maximum)
        return self._game.compiled.encode(
            State(replace(state.variant, book=self._game.book), state.masks, tuple(orders), counters)
        )

    def watch(self, firings: Iterable[Firing]) -> None:
        """Shows the bot its player's part of the next steps."""
        for firing in (each for each in firings if each.rule.is_chosen):
            KERNELS.run(advance, self.mind, self._state, self._aim_at(firing))
            self._check_fuel()

    def _aim_at(self, firing: Firing) -> int:
        action = ActionRecord(rule=self._indexes[firing.rule])
        for k, (param, value) in enumerate(zip(firing.rule.params, firing.args, strict=True)):
            is_subset = isinstance(param.over, n.EachSubset)
            action.args[k], action.args[k + MOST_ARGUMENTS] = halves(value) if is_subset else (value, 0)
        self.mind.target = action
        return action.rule

    @property
    def simulated(self) -> int:
        return self.mind.simulated

    def visits(self, step: Step) -> int:
        """How many simulations for its last move began with that one."""
        self._aim_at(step.firings[0])
        return KERNELS.run(count_visits, self.mind, self._state)

    def as_seen(self, step: Step, state: State) -> Move:
        """A move before it is made: with no card from the stock, and `?` for a hidden card that it picks."""
        firing, seen, deck = step.firings[0], cards_seen(state, self._seat + 1), state.variant.book.deck
        drawn = [
            value for param, value in zip(firing.rule.params, firing.args, strict=True) if param.notation == "drawn"
        ]
        words = list(step.move.args)
        for card in [] if state.order_known else drawn:
            words.remove(next(word for word in words if str(word) == str(deck.by_number[card])))
        in_sight = {deck.first_copies[card] for card in deck.cards_in(seen)}
        hidden = [isinstance(word, Card) and deck.first_copies[word] not in in_sight for word in words]
        return Move(step.move.verb, tuple(HIDDEN if each else word for word, each in zip(words, hidden, strict=True)))

    def move(self, state: State) -> Step:
        """Its move in the state that the steps watched lead to, where it must be its turn."""
        self._budget.watch(lambda: KERNELS.run(decide, self.mind, self._state), lambda: stop([self.mind]))
        self._check_fuel()
        machine, action = machine_of(state.variant.book), self.mind.action
        rule = state.variant.book.rules[action.rule - DEALING_RULES]
        args = tuple(
            state.stock[0] if param.notation == "drawn" and state.order_known else value
            for param, value in zip(rule.params, args_of(action, self.mind), strict=False)
        )
        if rule not in machine.in_force(state) or machine.objection(rule, args, state) is not None:
            raise InternalError(f"a bot chose a move by `{rule.name}` that the interpreter refuses")
        return step_by(rule, args, state)

    def redeal(self, work: int = 256) -> None:
        """Moves its belief on to another history that agrees with what it has seen."""
        KERNELS.run(sample_world, self.mind, self._state, self._seat, work)

    def _check_fuel(self) -> None:
        if self.mind.fuel < 0:
            raise OutOfBudget(self._budget.stopped_by or "work")
