"""Writes the instructions of `kernels/scripts.py`, and runs them. Native code clears a game; it never faults one."""

import ctypes
from array import array
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ...models import Card, Deal, Move, Variant
from ...models.cards import mask_of
from ...models.interpreter.notation import read_args
from ...models.interpreter.state import lay_out
from ...models.ir import nodes as n
from ...models.ir.rules import MOST_ARGUMENTS, Rule, Rulebook
from ...models.variant import label
from ..budget import Budget
from ..codegen.compiled_game import CompiledGame
from ..codegen.env import FAULT, MOST_RULES, MOST_SETTINGS, OVER, halves
from ..codegen.layout import Target, counter_bytes
from ..codegen.targets import general_target
from ..native.structs import allocate
from .kernels.scripts import EXPECT, LAY, OPEN, MoveMeaning, ScriptEnv, count_actions, is_meant, run_script

_MOST_MEANINGS, _MOST_SETUPS = 1 << 14, 64
# About a second's worth, so that Ctrl-C is not kept waiting.
_FUEL_A_GAME = 100_000_000
_LARGEST_NUMBER = 1 << 62
_WORD = (1 << 64) - 1


class Unscriptable(Exception):
    """What a script cannot say, and only the interpreter can judge."""


def can_script(book: Rulebook) -> bool:
    """Which of two equal cards a move means is worked out by the interpreter alone."""
    draws = max((sum(param.notation == "drawn" for param in rule.params) for rule in book.rules), default=0)
    fits = len(book.rules) <= MOST_RULES and len(book.open_points) + 2 <= MOST_SETTINGS
    return fits and draws <= 1 and not book.deck.has_duplicates


@lru_cache(maxsize=16)
def _target(book: Rulebook) -> Target:
    claims = tuple(claim for claim in book.claims if claim.kind == "always")
    return replace(general_target(replace(book, claims=claims)), order_known=True, has_keys=False)


class Scripts:
    """For all the readings and set-ups of one game."""

    def __init__(self, variant: Variant, budget: Budget) -> None:
        self._book = book = variant.book
        self._target = target = _target(book)
        self._game = CompiledGame(target, budget, run_script, is_meant, count_actions, judging=True)
        self._envs: dict[Variant, ScriptEnv] = {}
        self._meanings, self._meaning_count, self._words_run = allocate(MoveMeaning, _MOST_MEANINGS), 0, 1
        self._first_alike: dict[tuple[int, tuple[int, ...]], int] = {}
        self._choosable = [(book.rules.index(rule), rule) for rule in (*book.musts, *book.mays) if rule.is_chosen]
        # How a move is read depends on the state only through whether it names a card that is drawn.
        stock = {book.dealing.stock.name: book.deck.cards}
        self._readers = [lay_out(variant, stock, order_known=known) for known in (True, False)]
        self._zones = {
            label(zone, copy): (zone, index, copy)
            for index, zone in enumerate(book.zones)
            for copy in range(target.copies(zone) * (zone.spread != "card"))
        }

    def make_room(self) -> bool:
        """Between scripts: forgets all moves if there are many, and says so."""
        if is_full := self._meaning_count > _MOST_MEANINGS // 2:
            self._meaning_count = 0
            self._first_alike.clear()
        return is_full

    def number(self, move: Move) -> int:
        """What stands for a move in scripts, until `make_room` forgets it."""
        found = [
            (index, rule, names_draw, args)
            for index, rule in self._choosable
            if self._book.is_written(rule, move.verb)
            for names_draw in range(1 + rule.draws)
            if (args := read_args(rule, move, self._readers[names_draw])) is not None
        ]
        first = self._meaning_count
        if not found or first + len(found) > _MOST_MEANINGS or max(map(_size, move.args), default=0) > _LARGEST_NUMBER:
            raise Unscriptable
        for at, meaning in enumerate(found, first):
            self._write_meaning(at, *meaning)
        self._meaning_count += len(found)
        self._meanings[self._meaning_count - 1].is_last = 1
        return first

    def _write_meaning(self, at: int, index: int, rule: Rule, names_draw: int, args: tuple[int, ...]) -> None:
        meaning = self._meanings[at]
        meaning.action.rule, words = index, meaning.action.args
        for k, value in enumerate(args):
            words[k], words[k + MOST_ARGUMENTS] = halves(value)
        meaning.names_draw, meaning.by_anyone, meaning.is_last = names_draw, rule.is_luck and not rule.allowing, 0
        meaning.first_alike = self._first_alike.setdefault((index, args), at)

    def opening(self, deal: Deal) -> list[int]:
        script: list[int] = []
        for name, cards in deal.zones.items():
            zone, index, copy = self._zones[name]
            script += (LAY, index, copy, zone.kind == "stock", len(cards))
            script += cards if zone.bottom_first else cards[::-1]
        return [*script, OPEN]

    def expect_cards(self, name: str, cards: Sequence[Card], deal: Deal) -> list[int]:
        """As `State.zone` has them, but in any order if the zone keeps none."""
        if name not in self._zones or (mask := mask_of(cards)).bit_count() < len(cards):
            raise Unscriptable
        (zone, _, copy), shape = self._zones[name], self._target.shape
        script = _expect(shape.mask[zone] + copy * shape.set_bytes, shape.set_bytes, mask)
        if zone.kind == "pile":
            listing = bytes([card + 1 for card in (cards[::-1] if zone.bottom_first else cards)])
            at = shape.listing[zone] + copy * self._target.pile_bytes(zone)
            script += _expect(at, len(cards), int.from_bytes(listing, "little"))
        elif zone.kind == "stock" and cards and tuple(cards) != deal.zones.get(name, ())[-len(cards) :]:
            script += _expect(shape.order_known, 1, 0)
        return script

    def expect_values(self, counter: n.CounterSpec, first_copy: int, values: Sequence[object]) -> list[int]:
        size, packed = counter_bytes(counter), 0
        for value in reversed(values):
            if not isinstance(value, int) or not counter.minimum <= value <= counter.maximum:
                raise Unscriptable
            packed = packed << 8 * size | value - counter.minimum
        return _expect(self._target.shape.counter[counter] + first_copy * size, size * len(values), packed)

    def run(self, variant: Variant, script: list[int]) -> bool | None:
        """Whether the game is over; None unless all is as the script says."""
        env, words = self._envs.get(variant) or self._new_env(variant), array("Q", script)
        env.fuel, address = _FUEL_A_GAME, ctypes.cast(words.buffer_info()[0], ctypes.POINTER(ctypes.c_int64))
        status = self._game.kernel(env, address, len(words), self._words_run)
        self._words_run += len(words)
        return None if status == FAULT else status == OVER

    def _new_env(self, variant: Variant) -> ScriptEnv:
        if len(self._envs) == _MOST_SETUPS:
            self._envs.clear()
        self._envs[variant] = env = self._game.set_up(ScriptEnv(), variant)
        env.blank, env.state = (self._game.encode(lay_out(variant, {})) for _ in range(2))
        env.meanings, shape = self._meanings, self._target.shape
        env.order_known_at, env.set_words = shape.order_known, shape.set_bytes // 8
        return env


def _size(word: int | str) -> int:
    return abs(word) if isinstance(word, int) else 0


def _expect(at: int, size: int, value: int) -> list[int]:
    """That so many bytes, from that one on, hold the value."""
    word, shift, script = at >> 3, 8 * (at & 7), list[int]()
    mask, value = (1 << 8 * size) - 1 << shift, value << shift
    while mask:
        script += (EXPECT, word, mask & _WORD, value & _WORD)
        word, mask, value = word + 1, mask >> 64, value >> 64
    return script
