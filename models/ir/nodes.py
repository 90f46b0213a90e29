"""The expressions and statements of the tree.

Expressions are pure and total: the language has already turned each case without an answer into a `Stop`.
Each is a number, a truth or a set of cards. A card is its number, or `NO_CARD`; players count from 0.
Nodes compare by identity, so that hashing one never walks it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

NO_CARD = -1

Sort: TypeAlias = Literal["number", "truth", "cards"]
# How many copies there are: one for each player, one for each card (a stack goes by its top card), or so many.
Spread: TypeAlias = Literal["player", "card"] | int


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


@dataclass(frozen=True, eq=False)
class CounterSpec:
    """A number from 0 to `maximum`. One that `holds` a card stores its number plus 1, and 0 for none."""

    name: str
    maximum: int
    spread: Spread = 1
    initial: int = 0
    holds: Literal["number", "flag", "player", "card"] = "number"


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
    """`card // 4 + 1`."""

    card: Expr


@dataclass(frozen=True, eq=False)
class Suit:
    """`card % 4`."""

    card: Expr


@dataclass(frozen=True, eq=False)
class First:
    """A pile's first card or a slot's card; `NO_CARD` when it is empty."""

    place: Place


@dataclass(frozen=True, eq=False)
class Contents:
    place: Place


@dataclass(frozen=True, eq=False)
class Deck:
    """Every card in the game."""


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
    over: EachCard | EachNumber
    body: Expr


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
    | First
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
class Transfer:
    """Takes cards, which are always in `source`, out of it, and then puts them in `target`.

    A pile or slot is only ever given a `Single`. It becomes the pile's first card; the card that the slot held
    is lost, which `cards-conserved` catches. A stock only ever loses its top card or all its cards; putting cards in
    it shuffles it, so that its order is unknown from then on.
    """

    cards: Expr
    source: Place
    target: Place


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


Statement: TypeAlias = Let | Assign | Transfer | Exchange | If | Stop | Finish
Block: TypeAlias = tuple[Statement, ...]
