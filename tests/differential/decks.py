"""Decks, as docs/language.md describes them. It imports nothing of cardproof."""

from functools import cache
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


class Face(NamedTuple):
    name: str
    copies: int
    attributes: dict


def face(name, copies=1, **attributes):
    return Face(name, copies, {key: getattr(value, "name", value) for key, value in attributes.items()})


def pack(*, ranks=RANKS, suits="CDHS", copies=1, jokers=0):
    faces = [
        face(rank + letter, copies, rank=number, suit=suit, colour="red" if letter in "DH" else "black")
        for number, rank in enumerate(RANKS, 1)
        for letter, suit in zip("CDHS", SUIT_NAMES, strict=True)
        if rank in ranks and letter in suits
    ]
    return faces + [face("joker", jokers)] * (jokers > 0)


class Deck:
    """`faces` has each card's face, by its number. `cards` are those that the game has."""

    def __init__(self, listed):
        is_usual = all(each in pack() for each in listed)
        self.faces = pack() if is_usual else [each for each in listed for _ in range(each.copies)]
        self.cards = [card for card, each in enumerate(self.faces) if each in listed]
        self.has_duplicates = any(each.copies > 1 for each in listed)
        # What a move calls each card here. Equal cards are told apart, as cardproof's moves do not.
        self.names = [each.name + f"~{card}" * (each.copies > 1) for card, each in enumerate(self.faces)]

    def attribute(self, card, name):
        return self.faces[card].name if name == "name" else self.faces[card].attributes.get(name)

    @cache  # noqa: B019 - there are few decks
    def values(self, name):
        found = [self.attribute(card, name) for card in range(len(self.faces))]
        usual = SUIT_NAMES if name == "suit" else ()
        return tuple(value for value in dict.fromkeys([*usual, *found]) if value is not None)

    def named(self, name):
        return [card for card in self.cards if self.faces[card].name == name]

    def part(self, ranks, suits):
        """A card with no rank or no suit is always in it."""
        has = {self.attribute(card, "suit") for card in self.cards}
        kept_suits = [None, *[suit for suit in self.values("suit") if suit in has][:suits]]
        kept_ranks = [None, *(RANKS.index(rank) + 1 if rank in RANKS else int(rank) for rank in ranks)]
        return tuple(
            card
            for card in self.cards
            if self.attribute(card, "rank") in kept_ranks and self.attribute(card, "suit") in kept_suits
        )


@cache
def deck_of(source):
    return Deck(eval(source or "pack()", {"pack": pack, "face": face}))
