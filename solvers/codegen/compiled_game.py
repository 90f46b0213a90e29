"""A game's native code, compiled or fetched from the cache, with the `env` that it runs in."""

import ctypes
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from ...models import InputError, State, Variant
from ...models.ir import nodes as n
from ...models.ir.rules import Rulebook
from ...models.ir.walk import find
from ..kernels import env as slots
from ..native import Library, load_ir
from ..native.buffers import Buffer
from .keys import fields_of
from .layout import Target
from .numbering import Events

SMALL_DECK = 16
Purpose = Literal["counting", "searching", "sampling", "climbing", "descending"]
_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_SAMPLING = {
    "options": slots.OPTIONS,
    "sample": slots.SAMPLE,
    "fire": slots.FIRE,
    "permits": slots.PERMITS,
    "distance": slots.DISTANCE,
}


@lru_cache(maxsize=64)
def general_target(book: Rulebook) -> Target:
    """For any readings, players, size and deck: compiled once a game."""
    return Target(book, max(book.players), 52, {zone: 52 for zone in book.zones if zone.kind == "pile"})


@lru_cache(maxsize=64)
def small_target(book: Rulebook, players: int) -> Target:
    """For any readings and size, and any deck of up to `SMALL_DECK` cards."""
    piles = {zone: SMALL_DECK for zone in book.zones if zone.kind == "pile"}
    return Target(book, players, SMALL_DECK, piles, symmetric=book.ignores_suits)


def exact_target(first: State, *, judging: bool, symmetric: bool = False, one_way: bool = False) -> Target:
    """For all that can follow one state: faster, and with shorter keys."""
    variant = first.variant
    most_dealt = tuple({zone: count for zone, _, count in sorted(variant.shares, key=lambda share: share[2])}.items())
    limits = (variant.players, len(variant.deck), most_dealt, first.order_known)
    return _exact_target(variant.specialised, *limits, judging, symmetric, one_way)


@lru_cache(maxsize=64)
def _exact_target(
    book: Rulebook,
    players: int,
    cards: int,
    dealt: tuple[tuple[n.Zone, int], ...],
    order_known: bool,
    judging: bool,
    symmetric: bool,
    one_way: bool,
) -> Target:
    book = book if judging else replace(book, claims=())
    # Only dealing fills a pile that the game's own rules never add to.
    grown = {move.target.zone for rule in book.rules if not rule.derived for move in find(rule, n.Transfer)}
    piles = {zone: cards if zone in grown else dict(dealt).get(zone, 0) for zone in book.zones if zone.kind == "pile"}
    return Target(book, players, cards, piles, order_known, symmetric, one_way, judging)


def stop(envs: Iterable[Buffer]) -> None:
    """Ends the native code that other threads are running in these."""
    for env in envs:
        env.words[slots.STOP] = -1


def is_out_of_fuel(env: Buffer) -> bool:
    return env.words[slots.FUEL] < 0


_LOADED: dict[str, Library] = {}


class CompiledGame:
    """Only `searching`, `sampling` and `climbing` code judges claims."""

    def __init__(self, target: Target, purpose: Purpose, on_compile: Callable[[], None] | None = None) -> None:
        book = target.book
        if len(book.rules) > slots.MOST_RULES or len(target.settings) > slots.MOST_SETTINGS:
            raise InputError(f"{book.name} has too many rules or open points for the native engines")
        self.target, self.purpose, self.events = target, purpose, Events(book)
        self._samples = purpose in ("sampling", "climbing")
        self.key_words, key = len(fields_of(target)), purpose + target.fingerprint
        if key not in _LOADED:
            _LOADED[key] = load_ir(key, self._generate, on_compile)
        self._library = _LOADED[key]

    def _generate(self) -> str:
        from ..native.emitter import ir
        from .branch_distance import BranchDistance
        from .descent import emit_descent
        from .expansion import emit_expansion
        from .sampling import emit_sampling
        from .steps import Steps

        module, guide = ir.Module(), BranchDistance(self.events) if self.purpose == "climbing" else None
        judging = self._samples or self.purpose == "searching"
        steps = Steps(module, self.target, self.events, judging=judging, inline=not self._samples, guide=guide)
        (emit_sampling if self._samples else emit_descent if self.purpose == "descending" else emit_expansion)(steps)
        return str(module)

    def function(self, name: str) -> Callable[[int, int, int], int]:
        function: Callable[[int, int, int], int] = _FUNCTION(self._library.address(name))
        return function

    def key_of(self, env: Buffer, encoded: bytes) -> tuple[int, ...]:
        held, key = Buffer.holding(encoded), Buffer(self.key_words)
        self.function("key_of")(env.address, held.address, key.address)
        return key.read(0, self.key_words)

    def new_env(self, variant: Variant, stock: tuple[int, ...] = ()) -> Buffer:
        """An `env` for that variant. `stock` is the stock's order, if it is known."""
        env = Buffer(slots.EVENTS + self.events.count * slots.EVENT_WORDS)
        words = env.words
        expanding = {"children" if self.purpose == "descending" else "successors": slots.SUCCESSORS}
        for name, slot in (_SAMPLING if self._samples else expanding).items():
            words[slot] = self._library.address(name)
        words[slots.FUEL] = slots.NEVER
        words[slots.DECK] = words[slots.UNIVERSE] = variant.deck_mask
        words[slots.KEY_WORDS], words[slots.EVENT_COUNT] = self.key_words, self.events.count
        env.write(slots.SETTINGS, [variant.settings[name] for name in self.target.settings])
        env.write(slots.DECK_CARDS, variant.deck)
        for left, card in enumerate(reversed(stock), 1):
            words[slots.STOCK_TOP + left] = card
            words[slots.STOCK_CARDS + left] = words[slots.STOCK_CARDS + left - 1] | 1 << card
        for event in range(self.events.count):
            words[slots.EVENTS + event * slots.EVENT_WORDS + slots.FEWEST_STEPS] = slots.NEVER
        return env
