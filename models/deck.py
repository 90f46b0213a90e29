"""A game's deck: its cards, their names and their attributes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from .cards import CARD_NAMED, FULL_DECK, RANKS, Card, numbers_in

MOST_CARDS = 128
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SUIT_COLOURS = ("black", "red", "red", "black")


@dataclass(frozen=True)
class Face:
    """One kind of card, of which a deck has so many `copies`."""

    name: str
    copies: int
    attributes: Mapping[str, int | str]


USUAL_FACES = tuple(
    Face(str(card), 1, {"rank": card.rank, "suit": SUIT_NAMES[card.suit], "colour": SUIT_COLOURS[card.suit]})
    for card in FULL_DECK
)


class DeckCard(Card):
    """A card of a deck that is not a part of the usual one. Without a rank or a suit, it gives 0 for that."""

    def __new__(cls, number: int, name: str = "", rank: int = 0, suit: int = 0) -> "DeckCard":
        return super().__new__(cls, number)

    def __init__(self, number: int, name: str = "", rank: int = 0, suit: int = 0) -> None:
        self._name, self._rank, self._suit = name, rank, suit

    @property
    def rank(self) -> int:
        return self._rank

    @property
    def suit(self) -> int:
        return self._suit

    def __repr__(self) -> str:
        return self._name


class NumberedCopy(DeckCard):
    """In a move, one of several equal cards: `7H.2` is the second seven of hearts on the table."""


@dataclass(frozen=True)
class Attribute:
    """A value for each card's number, or None. Where there are `names`, a value is an index into them."""

    values: tuple[int | None, ...]
    names: tuple[str, ...] = ()
    is_flag: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class DeckSpec:
    """A part of the usual deck keeps the usual numbers. Any other is numbered in order, with copies side by side."""

    faces: tuple[Face, ...]

    def __repr__(self) -> str:
        return f"DeckSpec({' '.join(map(str, self.cards))})"

    @cached_property
    def is_usual(self) -> bool:
        """Whether it is the usual deck, or a part of it."""
        return all(face.name in CARD_NAMED and face == USUAL_FACES[CARD_NAMED[face.name]] for face in self.faces)

    @cached_property
    def has_duplicates(self) -> bool:
        return any(face.copies > 1 for face in self.faces)

    @cached_property
    def _faces_by_number(self) -> tuple[Face, ...]:
        return USUAL_FACES if self.is_usual else tuple(face for face in self.faces for _ in range(face.copies))

    @property
    def span(self) -> int:
        """How many numbers its cards are among."""
        return len(self._faces_by_number)

    @cached_property
    def by_number(self) -> tuple[Card, ...]:
        if self.is_usual:
            return FULL_DECK
        rows = zip(self._faces_by_number, self.attribute("rank").values, self.attribute("suit").values, strict=True)
        return tuple(DeckCard(k, face.name, rank or 0, suit or 0) for k, (face, rank, suit) in enumerate(rows))

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The whole deck."""
        return tuple(sorted(CARD_NAMED[face.name] for face in self.faces)) if self.is_usual else self.by_number

    def cards_in(self, mask: int) -> Iterator[Card]:
        return map(self.by_number.__getitem__, numbers_in(mask))

    @cached_property
    def _copies(self) -> dict[str, list[Card]]:
        copies: dict[str, list[Card]] = {}
        for card in self.by_number:
            copies.setdefault(str(card).lower(), []).append(card)
        return copies

    def named(self, name: str) -> list[Card]:
        """The cards with that name, in any case."""
        return self._copies.get(name.lower(), [])

    def copies_of(self, number: int) -> list[Card]:
        """That card, and all that are equal to it."""
        return self.named(str(self.by_number[number]))

    @cached_property
    def first_copies(self) -> tuple[Card, ...]:
        """For each number, the card that stands for all that are equal to it."""
        return tuple(self.copies_of(card)[0] for card in self.by_number)

    def numbered_copy(self, number: int) -> Card:
        """The card under a name that is its alone."""
        card, copies = self.by_number[number], self.copies_of(number)
        return NumberedCopy(card, f"{card}.{copies.index(card) + 1}", card.rank, card.suit) if copies[1:] else card

    @cached_property
    def attribute_names(self) -> tuple[str, ...]:
        return ("name", *dict.fromkeys(name for face in self.faces for name in face.attributes))

    def attribute(self, name: str) -> Attribute:
        given = [face.name if name == "name" else face.attributes.get(name) for face in self._faces_by_number]
        if any(isinstance(value, bool) for value in given):
            return Attribute(tuple(int(bool(value)) for value in given), is_flag=True)
        words = [value for value in given if isinstance(value, str)]
        # The usual suits keep their numbers, whichever of them the deck has.
        usual = SUIT_NAMES if name == "suit" and set(words) & set(SUIT_NAMES) else ()
        names = tuple(dict.fromkeys([*usual, *words]))
        return Attribute(tuple(names.index(value) if isinstance(value, str) else value for value in given), names)

    def rank_name(self, rank: int) -> str:
        usual = any(face.name in CARD_NAMED for face in self.faces) and 1 <= rank <= len(RANKS)
        return RANKS[rank - 1] if usual else str(rank)

    def ranks_of(self, cards: Iterable[Card]) -> tuple[str, ...]:
        return tuple(map(self.rank_name, self.values_among("rank", cards)))

    def suits_of(self, cards: Iterable[Card]) -> list[int]:
        return self.values_among("suit", cards)

    def values_among(self, attribute: str, cards: Iterable[Card]) -> list[int]:
        return sorted({value for card in cards if (value := self.ranks_and_suits[attribute][card]) is not None})

    @cached_property
    def ranks_and_suits(self) -> dict[str, tuple[int | None, ...]]:
        return {name: self.attribute(name).values for name in ("rank", "suit")}

    @cached_property
    def has_first_suits(self) -> bool:
        """Whether each of its ranks comes in the first so many of the usual suits, as symmetry reduction needs."""
        return self.is_usual and all(card.suit == 0 or card - 1 in self.cards for card in self.cards)


USUAL_DECK = DeckSpec(USUAL_FACES)
