"""How a search gets its first state: from the interpreter, or straight from a shuffled deck."""

from collections.abc import Sequence
from functools import cache

from ...models import Card, State, Variant
from ...models.interpreter.state import lay_out
from ...models.variant import label, numbered_order
from ..codegen.compiled_game import CompiledGame, set_stock
from ..codegen.env import ONGOING
from ..native.structs import Words, allocate, write_words
from ..search.kernels.dealing import DealingEnv, Placement, deal_out
from ..search.tree import Start


def from_state(first: State) -> Start:
    encoded = cache(lambda game: game.target.shape.encode(first))

    def start(game: CompiledGame, env: DealingEnv, root: Words) -> None:
        write_words(encoded(game), root)
        set_stock(env, first.stock)

    return start


class NumberedStarts:
    """A `Start` for the deal that was last chosen. DealingEnv natively takes a hundredth of the interpreter's time."""

    def __init__(self, variant: Variant) -> None:
        self._variant, book = variant, variant.book
        self._given = sorted(book.dealing.given)
        self._deck = allocate(int, len(variant.deck))
        order = self._given_last(variant.deck)
        deal, placements = variant.deal_from(variant.deck), []
        for zone, copy in [*((zone, copy) for zone, copy, _ in variant.shares), (book.dealing.stock, 0)]:
            cards = deal[label(zone, copy)]
            for card in cards if zone.bottom_first else cards[::-1]:
                placements.append(Placement(order.index(card), book.zones.index(zone), copy))
        self._placements = allocate(Placement, len(placements))
        self._placements[:] = placements
        self.status = ONGOING

    def _given_last(self, cards: Sequence[Card]) -> list[int]:
        return [card for card in cards if card not in self._given] + self._given if self._given else list(cards)

    def choose(self, number: int) -> None:
        self._deck[:] = self._given_last(numbered_order(self._variant, number))

    def __call__(self, game: CompiledGame, env: DealingEnv, root: Words) -> None:
        if not env.blank:
            book = self._variant.book
            env.blank, env.placements = game.encode(lay_out(self._variant, {})), self._placements
            env.stock_zone = book.zones.index(book.dealing.stock)
        self.status = game.function(deal_out)(env, root, self._deck)
