"""Clears the recorded games that conform, in native code. Any other game is left to the interpreter, from its deal."""

from collections.abc import Sequence
from typing import Any

from ...models import Deal, InputError, Move, Variant
from ...models.formats.locations import Location
from ...models.formats.move_text import read_move
from ...models.interpreter.observations import counter_value
from ...models.ir import nodes as n
from ...models.variant import label
from ...solvers.budget import Budget
from ...solvers.simulation.kernels.scripts import MOVE, OFFER
from ...solvers.simulation.scripts import Scripts, Unscriptable
from .logs import Entry, cards_by_name, cards_by_zone

# No error is reported from here: the interpreter meets it again, and knows its place.
_NOWHERE = Location("")
_LONGEST_MOVE = 1000


class _MoveNumbers(dict[str, int]):
    """Reads each move's text once."""

    def __init__(self, variant: Variant, scripts: Scripts) -> None:
        self._book, self._scripts = variant.book, scripts
        self._cards = cards_by_name(variant.book.deck)

    def __missing__(self, text: object) -> int:
        if not isinstance(text, str) or len(text) > _LONGEST_MOVE:
            raise Unscriptable
        verb, *words = text.split(" ")
        if verb.isalpha() and all(map(self._cards.__contains__, words)):
            move = Move(verb, tuple(map(self._cards.__getitem__, words)))
        else:
            move = read_move(self._book, text, _NOWHERE)
        self[text] = number = self._scripts.number(move)
        return number


class Screen:
    def __init__(self, variant: Variant, budget: Budget) -> None:
        self._book = book = variant.book
        self._scripts = Scripts(variant, budget)
        self._moves = _MoveNumbers(variant, self._scripts)
        self._goes_on = self._scripts.expect_values(book.over, 0, [0])
        self._counters = {
            label(counter, copy): (counter, copy)
            for counter in book.counters
            if not counter.is_internal and counter.spread != "card"
            for copy in range(book.copies(counter.spread, max(book.players)))
        }

    def is_over(self, variant: Variant, deal: Deal, entries: Sequence[Entry], version: int) -> bool | None:
        """Whether a game that conforms has ended; None if it may not conform."""
        if self._scripts.make_room():
            self._moves.clear()
        try:
            script = self._script(variant, deal, entries, version > 1)
        except (Unscriptable, InputError):
            return None
        return self._scripts.run(variant, script)

    def _script(self, variant: Variant, deal: Deal, entries: Sequence[Entry], has_later_keys: bool) -> list[int]:
        script, number, seats = self._scripts.opening(deal), self._moves.__getitem__, range(1, variant.players + 1)
        for entry in entries:
            if has_later_keys and "legal" in entry:
                if type(legal := entry["legal"]) is not list:
                    raise Unscriptable
                script += (OFFER, len(legal))
                try:
                    script += map(number, legal)
                except TypeError:  # a list or an object, in place of a move
                    raise Unscriptable from None
            if "move" in entry:
                if (player := entry.get("player", 0)) not in seats and "player" in entry:
                    raise Unscriptable
                script += (MOVE, player, number(entry["move"]))
            if "winners" in entry:
                script += self._goes_on if entry["winners"] is None else self._ending(entry["winners"], seats)
            if "zones" in entry:
                for name, cards in cards_by_zone(entry["zones"], _NOWHERE, self._book.deck).items():
                    script += self._scripts.expect_cards(name, cards, deal)
            if has_later_keys and "scores" in entry:
                if type(scores := entry["scores"]) is not list or len(scores) != variant.players:
                    raise Unscriptable
                script += self._scripts.expect_values(self._book.score or self._book.won, 0, scores)
            if has_later_keys and "counters" in entry:
                script += self._counter_values(entry["counters"], variant.players)
        return script

    def _ending(self, winners: list[Any], seats: range) -> list[int]:
        won = [seat in winners for seat in seats]
        if sum(won) != len(winners) or any(type(winner) is not int for winner in winners):
            raise Unscriptable
        expect = self._scripts.expect_values
        return expect(self._book.over, 0, [1]) + expect(self._book.won, 0, won)

    def _counter_values(self, counters: object, players: int) -> list[int]:
        if not isinstance(counters, dict) or not counters.keys() <= self._counters.keys():
            raise Unscriptable
        script = []
        for name, given in counters.items():
            counter, copy = self._counters[name]
            if copy >= self._book.copies(counter.spread, players):
                raise Unscriptable
            script += self._scripts.expect_values(counter, copy, [_stored(counter, given)])
        return script


def _stored(counter: n.CounterSpec, given: object) -> int | None:
    """The inverse of `counter_value`."""
    if counter.holds == "card" or counter.names:
        values = (0, *(card + 1 for card in counter.deck.cards)) if not counter.names else range(len(counter.names))
        return next((value for value in values if counter_value(counter, value) == given), None)
    return given - (counter.holds == "player") if isinstance(given, int) else None
