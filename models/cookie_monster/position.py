"""A game of Cookie Monster solitaire as it stands on a table, perhaps with its stock unseen."""

from dataclasses import dataclass, replace

from ..cards import FULL_DECK, Card
from ..deal import Deal
from ..errors import InputError
from ..interpreter.machine import machine_of
from ..interpreter.state import State, lay_out, layout_of
from ..variant import Variant


@dataclass(frozen=True)
class Position:
    """`stock` is its cards from the top, or only their number. `gone` are cards eaten or discarded, as far as is known.

    `owed` cards have yet to be discarded.
    """

    row: tuple[Card, ...]
    hand: tuple[Card, ...]
    stock: tuple[Card, ...] | int
    monster: Card | None = None
    gone: tuple[Card, ...] = ()
    owed: int = 0

    @classmethod
    def of(cls, source: Deal | State) -> "Position":
        if isinstance(source, Deal):
            return cls(source["row"], source["hand"], source["stock"])
        zone = source.zone
        gone = tuple(sorted(zone("eaten") + zone("discards")))
        return cls(
            zone("row"), zone("hand"), zone("stock"), next(iter(zone("monster")), None), gone, source.counter("owed")
        )

    @property
    def stock_size(self) -> int:
        return self.stock if isinstance(self.stock, int) else len(self.stock)

    @property
    def _seen(self) -> tuple[Card, ...]:
        return (*self.row, *self.hand, *self.gone, *(() if self.monster is None else (self.monster,)))

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that the stock can hold, sorted. With a counted stock, the deck is taken to be full."""
        return tuple(sorted(set(FULL_DECK).difference(self._seen) if isinstance(self.stock, int) else self.stock))

    @property
    def unordered(self) -> "Position":
        """With nothing left of the stock's order."""
        return self if isinstance(self.stock, int) else replace(self, stock=self.unseen)

    def to_json(self) -> dict[str, object]:
        zones = {"row": self.row, "hand": self.hand, "monster": () if self.monster is None else (self.monster,)}
        document: dict[str, object] = {
            name: list(map(str, cards)) for name, cards in {**zones, "gone": self.gone}.items() if cards
        }
        document["stock"] = self.stock if isinstance(self.stock, int) else list(map(str, self.stock)) or 0
        return {**document, "owed": self.owed} if self.owed else document

    def state(self, variant: Variant) -> State:
        """The interpreter's state; raises `InputError` if the rules could not have led here.

        A counted stock is filled with unseen cards in no known order.
        """
        self._check_counts()
        stock = self.unseen[: self.stock] if isinstance(self.stock, int) else self.stock
        monster = () if self.monster is None else (self.monster,)
        deck = tuple(sorted({*self._seen, *self.unseen}))
        discards = (*self.gone, *(card for card in self.unseen if card not in stock))
        zones = {"row": self.row, "hand": self.hand, "monster": monster, "stock": stock, "discards": discards}
        state = lay_out(
            replace(variant, deck=deck, size=len(self.row)), zones, order_known=not isinstance(self.stock, int)
        )
        counters = list(state.counters)
        counters[layout_of(variant.book).counter_cells["owed"]] = self.owed
        state = replace(state, counters=tuple(counters))
        if (due := machine_of(variant.book).due(state)) and due.name == "bite":
            raise InputError(
                f"a bite was left untaken: the monster {self.monster} must eat the first cookie, {self.row[0]}"
            )
        return state

    def known_state(self, variant: Variant) -> State:
        """The state from which a line can be played: its stock is in order, and its game is not over."""
        state = self.with_known_stock.state(variant)
        if not self.stock and (self.monster is None or variant.readings["empty-stock"] == "last-card"):
            raise InputError("the stock is empty, so there is no game left to play")
        return state

    @property
    def with_known_stock(self) -> "Position":
        """With its stock as cards; raises `InputError` for any count but 0."""
        if not isinstance(self.stock, int):
            return self
        if self.stock:
            raise InputError(
                "the stock is only a count, and a line depends on its order; list its cards from the top, "
                "or ask 'cardproof hint', which needs only what you can see"
            )
        return replace(self, stock=())

    @property
    def cards_by_zone(self) -> Deal:
        """Those that are listed. Before the first move, this is the deal."""
        monster = () if self.monster is None else (self.monster,)
        stock = () if isinstance(self.stock, int) else self.stock
        zones = {"monster": monster, "row": self.row, "hand": self.hand, "stock": stock, "gone": self.gone}
        return Deal({name: cards for name, cards in zones.items() if cards})

    def _check_counts(self) -> None:
        cards = (*self._seen, *(() if isinstance(self.stock, int) else self.stock))
        if twice := [card for card in cards if cards.count(card) > 1]:
            raise InputError(f"{twice[0]} is there twice")
        row, hand = len(self.row), len(self.hand)
        if not 1 <= row <= 25 or hand > 25:
            raise InputError(f"the row and the hand hold from 1 to 25 cards, not {row} and {hand}")
        if hand < row:
            raise InputError(f"the hand has {hand} cards, which is shorter than the row of {row}")
        if hand - row != self.owed:
            advice = (
                f"'owed: {self.owed}' does not fit" if self.owed else f"if a discard is due, add 'owed: {hand - row}'"
            )
            raise InputError(f"the hand has {hand} cards and the row {row}: {advice}")
        if self.monster is None and (self.owed or self.gone):
            raise InputError("cards are gone or owed, so there must be a monster; add a line like 'monster: 2S'")
        if not 0 <= self.stock_size <= len(self.unseen):
            raise InputError(f"the stock cannot have {self.stock_size} cards: only {len(self.unseen)} are unseen")
