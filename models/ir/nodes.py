"""The expressions and statements of the tree.

Expressions are pure and total: the language has already turned each case without an answer into a `Stop`.
Each is a number, a truth or a set of cards. A card is its number, or `NO_CARD`; players count from 0.
Nodes compare by identity, so that hashing one never walks it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..deck import USUAL_DECK, DeckSpec

NO_CARD = -1

Sort: TypeAlias = Literal["number", "truth", "cards"]
# How many copies there are: one for each player, one for each card (a stack goes by its top card), or so many.
Spread: TypeAlias = Literal["player", "card"] | int
# Who sees a zone or counter. The `owner` of a player's copy is that player, and the `others` are all but them.
Sight: TypeAlias = Literal["everyone", "owner", "team", "others", "nobody"]


@dataclass(frozen=True)
class Origin:
    """Where a rule, claim or open point was written, and its words."""

    name: str
    text: str
    file: str
    line: int


@dataclass(frozen=True, eq=False)
class Zone:
    """A place for cards. A pile is ordered; a slot holds one; a stock is ordered only while its order is known."""

    name: str
    kind: Literal["set", "slot", "pile", "stock"]
    spread: Spread = 1
    bottom_first: bool = False  # a pile that people write with its first card last
    deck: DeckSpec = USUAL_DECK
    seen_by: Sight = "everyone"
    interchangeable: bool = False  # no rule can tell its copies apart, except by their cards


@dataclass(frozen=True, eq=False)
class CounterSpec:
    """A number from `minimum` to `maximum`.

    One that `holds` a card stores its number plus 1, and 0 for none. One with `names` stores an index into them.
    """

    name: str
    maximum: int
    spread: Spread = 1
    initial: int = 0
    holds: Literal["number", "flag", "player", "card"] = "number"
    minimum: int = 0
    names: tuple[str, ...] = ()
    deck: DeckSpec = USUAL_DECK
    seen_by: Sight = "everyone"

    @property
    def is_internal(self) -> bool:
        """Whether the language added it, and not the rules file."""
        return self.name.startswith("(") and self.name.endswith(")")


@dataclass(frozen=True)
class LookupTable:
    values: tuple[int, ...]

    def could_be_of(self, deck: DeckSpec) -> bool:
        """A table that is looked up by card has an entry for each card's number."""
        return len(self.values) == deck.span


@dataclass(frozen=True, eq=False)
class Place:
    """One copy of a zone, or all its copies together when `index` is None. An index is always in range."""

    zone: Zone
    index: Expr | None


@dataclass(frozen=True, eq=False)
class Const:
    value: int  # a bool is a truth


@dataclass(frozen=True, eq=False)
class Setting:
    """`players`, `size`, or `reading:POINT`, which is the index of that point's reading."""

    name: str


@dataclass(frozen=True, eq=False)
class Var:
    """A rule's argument, a bound variable or a local."""

    name: str
    sort: Sort = "number"


@dataclass(frozen=True, eq=False)
class Read:
    counter: CounterSpec
    index: Expr


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """The right side of `%` is positive, and the result is never negative."""

    op: Literal["+", "-", "*", "%"]
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class Compare:
    op: Literal["==", "<", "<="]
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class Logic:
    op: Literal["and", "or"]
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class Not:
    operand: Expr


@dataclass(frozen=True, eq=False)
class Choose:
    """One of two numbers."""

    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, eq=False)
class Rank:
    """`card // 4 + 1`, in the usual deck or a part of it. Any other deck has a `Lookup` instead."""

    card: Expr


@dataclass(frozen=True, eq=False)
class Suit:
    """`card % 4`, likewise."""

    card: Expr


@dataclass(frozen=True, eq=False)
class Lookup:
    """The table's value at an index, or 0 if it has no such index."""

    table: LookupTable
    index: Expr


@dataclass(frozen=True, eq=False)
class First:
    """A pile's first card, or its `last`, or a slot's card; `NO_CARD` when it is empty."""

    place: Place
    last: bool = False


@dataclass(frozen=True, eq=False)
class At:
    """The card of a pile that has so many before it, or `NO_CARD`."""

    place: Place
    depth: Expr


@dataclass(frozen=True, eq=False)
class Depth:
    """How many cards of a pile come before that one; -1 if it is not there."""

    place: Place
    card: Expr


@dataclass(frozen=True, eq=False)
class Contents:
    place: Place


@dataclass(frozen=True, eq=False)
class Deck:
    """Every card in play, which may be a part of `whole`."""

    whole: DeckSpec


@dataclass(frozen=True, eq=False)
class Shuffled:
    """Whether chance picks the stock's next card, since its order is unknown."""

    stock: Zone


@dataclass(frozen=True, eq=False)
class Single:
    """The set of one card; empty for `NO_CARD`."""

    card: Expr


@dataclass(frozen=True, eq=False)
class SetOp:
    op: Literal["union", "common", "minus"]
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class Size:
    cards: Expr


@dataclass(frozen=True, eq=False)
class Has:
    """False for `NO_CARD`."""

    cards: Expr
    card: Expr


@dataclass(frozen=True, eq=False)
class EachCard:
    var: Var
    cards: Expr


@dataclass(frozen=True, eq=False)
class EachNumber:
    """From `low` to `high`, both included."""

    var: Var
    low: Expr
    high: Expr


@dataclass(frozen=True, eq=False)
class EachSubset:
    """Each subset of `cards` with `least` to `most` members."""

    var: Var
    cards: Expr
    least: Expr
    most: Expr


Binder: TypeAlias = EachCard | EachNumber | EachSubset


@dataclass(frozen=True, eq=False)
class Filter:
    over: EachCard
    body: Expr


@dataclass(frozen=True, eq=False)
class Exists:
    over: Binder
    body: Expr


@dataclass(frozen=True, eq=False)
class Total:
    over: Binder
    body: Expr


@dataclass(frozen=True, eq=False)
class Minimum:
    """Of the values that are `among` those wanted: the least `key`, or the `first` or `last` value that has it.

    It is -1 if there are none.
    """

    over: EachCard | EachNumber
    among: Expr
    key: Expr
    gives: Literal["key", "first", "last"]


@dataclass(frozen=True, eq=False)
class Melds:
    """A meld is `least` cards that pass the test, or a meld and one more card that pass it, up to `most` cards.

    The test is about `var` alone, so a deck's melds can be listed once.
    """

    deck: DeckSpec
    var: Var
    test: Expr
    least: int
    most: int
    origin: Origin


@dataclass(frozen=True, eq=False)
class Deadwood:
    """The least total of `points`, which are not negative, that is left when melds that share no card are taken out."""

    cards: Expr
    melds: Melds
    points: LookupTable


Expr: TypeAlias = (
    Const
    | Setting
    | Var
    | Read
    | Arithmetic
    | Compare
    | Logic
    | Not
    | Choose
    | Rank
    | Suit
    | Lookup
    | First
    | At
    | Depth
    | Contents
    | Deck
    | Shuffled
    | Single
    | SetOp
    | Size
    | Has
    | Filter
    | Exists
    | Total
    | Minimum
    | Deadwood
)


@dataclass(frozen=True)
class Fault:
    """A way in which the rules fail. The first of `rules` is the one at fault; `line` is in its file."""

    kind: Literal["gap", "contradiction"]
    message: str
    rules: tuple[Origin, ...]
    line: int


@dataclass(frozen=True, eq=False)
class Let:
    """Gives a local, or an argument, a new value for the rest of the step."""

    var: Var
    value: Expr


@dataclass(frozen=True, eq=False)
class Assign:
    """Sets one copy of a counter, or all when `index` is None. The value is always in range."""

    counter: CounterSpec
    index: Expr | None
    value: Expr


@dataclass(frozen=True, eq=False)
class AssignEach:
    """Sets a counter that has a copy for each card, for each of these cards."""

    counter: CounterSpec
    cards: Expr
    value: int


@dataclass(frozen=True, eq=False)
class Transfer:
    """Takes cards, which are always in `source`, out of it, and then puts them in `target`.

    A slot is only ever given a `Single`, and the card that it held is lost, which `cards-conserved` catches. A pile is
    given a `Single`, or cards of a pile, which keep their order unless `turned`. They come first, or last if `under`.
    A stock in a known order only ever loses its top card or all its cards. Putting cards in it shuffles it, so that
    its order is unknown from then on.
    """

    cards: Expr
    source: Place
    target: Place
    under: bool = False
    turned: bool = False


@dataclass(frozen=True, eq=False)
class Exchange:
    """Two cards, which are always in their places, each take the other's spot."""

    first: Expr
    first_place: Place
    second: Expr
    second_place: Place


@dataclass(frozen=True, eq=False)
class If:
    condition: Expr
    then: Block
    otherwise: Block = ()


@dataclass(frozen=True, eq=False)
class Stop:
    """Ends the step, and the play, in a fault."""

    fault: Fault


@dataclass(frozen=True, eq=False)
class Finish:
    """Ends the step, and the game. The counters `over` and `won` have been set."""


Statement: TypeAlias = Let | Assign | AssignEach | Transfer | Exchange | If | Stop | Finish
Block: TypeAlias = tuple[Statement, ...]
