"""Sets of cards in native code: a bit mask of 64 bits, or of 128 for a large deck."""

from functools import lru_cache

from ...models.cards import mask_of
from ...models.interpreter.expressions import function_of
from ...models.ir import nodes as n
from ...models.ir.rules import MOST_ARGUMENTS
from ...models.ir.walk import find
from ..native.emitter import Cell, Val
from ..native.references import Ref
from . import bits
from .code import Code
from .layout import Target

_ONE_CARD_NODES = (n.Const, n.Arithmetic, n.Compare, n.Logic, n.Not, n.Choose, n.Rank, n.Suit, n.Lookup)


@lru_cache(maxsize=4096)
def cards_by_value(expr: n.Expr, var: n.Var, span: int) -> dict[int, int] | None:
    """For an expression about one card alone, such as its points: the mask of the cards with each value."""
    if not all(
        node is var or isinstance(node, _ONE_CARD_NODES) for node in find(expr, object) if isinstance(node, n.Expr)
    ):
        return None
    values = list(map(function_of(var, expr), range(span)))
    return {int(value): mask_of(k for k in range(span) if values[k] == value) for value in sorted(set(values))}


class CardSets:
    def __init__(self, code: Code, target: Target) -> None:
        self._code, self._span, self.bits = code, target.book.deck.span, target.set_bits
        self.empty, self.everything = self.of(0), self.of((1 << self._span) - 1)

    def of(self, mask: int) -> Val:
        return self._code.integer(mask, self.bits)

    def bit(self, card: Val) -> Val:
        """For a card that is not `NO_CARD`."""
        return self.of(1) << card.sized(self.bits)

    def single(self, card: Val) -> Val:
        if self.bits == 64:
            return (card & 63).bit & self.everything
        return (card < 0).select(self.empty, self.bit(card & 127))

    def stored_in(self, words: Ref, index: Val | int = 0) -> Cell:
        """A set in an array that has two words for each."""
        return words.memory.at(index * 16, self.bits)

    def argument(self, over: n.Binder, index: int) -> Val:
        """One of those of `env.action`."""
        args = self._code.env.action.args
        if not isinstance(over, n.EachSubset) or self.bits == 64:
            return args[index].get()
        return self._joined(args[index].get(), args[index + MOST_ARGUMENTS].get())

    def set_argument(self, index: int, value: Val) -> None:
        for half, word in enumerate(self._words(value)):
            self._code.env.action.args[index + half * MOST_ARGUMENTS].set(word)

    @staticmethod
    def _words(cards: Val) -> list[Val]:
        return [cards] if cards.value.type.width == 64 else [cards.sized(64), (cards >> 64).sized(64)]

    @staticmethod
    def _joined(low: Val, high: Val) -> Val:
        return low.sized(128) | high.sized(128) << 64

    def nth(self, cards: Val, number: Val) -> Val:
        """The card that has so many of the set below it."""
        if self.bits == 64:
            return bits.nth_bit(cards, number)
        low, high = self._words(cards)
        is_low = number < low.count
        return bits.nth_bit(is_low.select(low, high), is_low.select(number, number - low.count)) + is_low.select(0, 64)

    def lowest(self, cards: Val, count: Val) -> Val:
        """So many of the set, the lowest first. There may be one fewer than that."""
        if self.bits == 64:
            return bits.scatter(count.bit - 1, cards)
        low, high = self._words(cards)
        counts = count, (count - low.count).max(0)
        return self._joined(
            *(
                bits.scatter((k < 64).select((k & 63).bit - 1, -1), half)
                for k, half in zip(counts, (low, high), strict=True)
            )
        )

    def gather(self, cards: Val, among: Val) -> Val:
        """A bit for each card of `among`, which has fewer than 64."""
        if self.bits == 64:
            return bits.gather(cards, among)
        (low, high), (among_low, among_high) = self._words(cards), self._words(among)
        return bits.gather(low, among_low) | bits.gather(high, among_high) << among_low.count

    def scatter(self, gathered: Val, among: Val) -> Val:
        if self.bits == 64:
            return bits.scatter(gathered, among)
        low, high = self._words(among)
        return self._joined(bits.scatter(gathered, low), bits.scatter(gathered >> low.count, high))
