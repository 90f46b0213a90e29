"""The words that declare a deck, and the trees that read its cards."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ..cards import RANKS, SUITS
from ..deck import MOST_CARDS, USUAL_FACES, DeckSpec, Face
from ..errors import unknown_name
from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import FACE_DOWN
from .names import Named, RankNumber
from .tracing import mistake
from .values import LARGEST_CONSTANT, Condition, NamedConstant, Number, expected, is_whole

# A name has a letter, so that it is never taken for a number.
_NAME = re.compile(r"(?=.*[^\W\d_])[^\W_][\w+-]*")
_WORD = re.compile(r"[^\W_][\w+-]*")


def face(name: str, copies: int = 1, **attributes: int | str) -> Face:
    """One kind of card. An attribute is a number, a name, or true or false: `face("guard", 5, rank=1)`."""
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise expected('a card\'s name of one word with a letter in it, such as "red-7"', name)
    if not is_whole(copies) or copies < 1:
        raise expected("a plain number of copies, from 1", copies)
    plain = {}
    for attribute, value in attributes.items():
        is_suit = isinstance(value, NamedConstant) and value.attribute == "suit"
        plain[attribute] = value = value.name if isinstance(value, NamedConstant) and is_suit else value
        is_number = is_whole(value) and abs(value) <= LARGEST_CONSTANT
        if attribute == "rank" and not (is_number and isinstance(value, int) and value >= 0):
            raise expected("a whole number from 0 as the rank", value)
        is_word = isinstance(value, str) and _WORD.fullmatch(value)
        if attribute in ("suit", "colour") and not is_word:
            raise expected(f"a name of one word as the {attribute}", value)
        if not (is_number or is_word or isinstance(value, bool)):
            raise expected(f"a whole number, a name of one word, True or False as the {attribute}", value)
    return Face(name, int(copies), plain)


def pack(*, ranks: str = RANKS, suits: str = SUITS, copies: int = 1, jokers: int = 0) -> list[Face]:
    """The usual cards of those ranks and suits, so many times over, and so many cards named `joker`."""
    for what, given, known in ("ranks", ranks, RANKS), ("suits", suits, SUITS):
        if not isinstance(given, str) or not given or not set(given) <= set(known) or len(set(given)) < len(given):
            raise expected(f'some of the letters "{known}" as the {what}, each once', given)
    if not is_whole(jokers) or jokers < 0:
        raise expected("a plain number of jokers", jokers)
    usual = [each for each in USUAL_FACES if each.name[0] in ranks and each.name[1] in suits]
    return [face(each.name, copies, **each.attributes) for each in usual] + [face("joker", jokers or 1)] * (jokers > 0)


def deck_of(faces: Iterable[Face], reserved: Iterable[str]) -> DeckSpec:
    """`reserved` are the words that a card already has."""
    listed = tuple(faces) if isinstance(faces, Iterable) else ()
    if not listed or not all(isinstance(each, Face) for each in listed):
        raise mistake('a deck is a list of faces, such as pack(jokers=2) or [*pack(), face("wizard", 4)]')
    for name, times in Counter(each.name.lower() for each in listed).items():
        if times > 1:
            raise mistake(f"the deck lists {name!r} {times} times; list it once, with copies={times}")
    if (size := sum(each.copies for each in listed)) > MOST_CARDS:
        raise mistake(f"a deck has at most {MOST_CARDS} cards, and this has {size}")
    deck = DeckSpec(listed)
    for attribute in deck.attribute_names[1:]:
        if attribute.startswith("_") or attribute in set(reserved) - {"rank", "suit", "colour"}:
            raise mistake(f"a card cannot have an attribute called {attribute!r}, since that word has another use")
        values = [each.attributes[attribute] for each in listed if attribute in each.attributes]
        if len({(isinstance(value, bool), isinstance(value, str)) for value in values}) > 1:
            raise mistake(
                f"the {attribute} must be a number for every card that has one, or a name such as '7', or true or false"
            )
    return deck


def attribute_of(deck: DeckSpec, name: str, card: n.Expr, present: n.Expr) -> Number | Condition:
    """It is missing for a card that lacks it."""
    if name not in deck.attribute_names:
        raise mistake(str(unknown_name("attribute of a card", name, deck.attribute_names)))
    attribute = deck.attribute(name)
    values = [value or 0 for value in attribute.values]
    if deck.is_usual:
        # By way of `Rank` and `Suit`, which tell a search whether the rules can tell suits apart.
        number = b.arithmetic("+", b.arithmetic("*", n.Const(4), b.arithmetic("-", n.Rank(card), b.ONE)), n.Suit(card))
        nodes: dict[str, n.Expr] = {
            "rank": n.Rank(card),
            "suit": n.Suit(card),
            "colour": b.lookup(values[:4], n.Suit(card)),
        }
        node = nodes.get(name, number)
    else:
        node = b.lookup(values, card)
    if attribute.is_flag:
        return Condition(b.all_of(present, b.compare("==", node, b.ONE)))
    if None in attribute.values:
        present = b.all_of(
            present, b.compare("==", b.lookup((int(v is not None) for v in attribute.values), card), b.ONE)
        )
    if attribute.names:
        return Named(node, present, attribute.names, is_also_number=name == "suit")
    return RankNumber(node, present) if name == "rank" else Number(node, present)


def card_named(deck: DeckSpec, name: str) -> int:
    """The first card of the deck with that name."""
    found = [
        card
        for card in deck.named("T" + name[2:] if name.startswith("10") and deck.is_usual else name)
        if card in deck.cards
    ]
    if not found:
        raise mistake(
            f"the deck has no card {name!r}; its cards are named like {', '.join(f.name for f in deck.faces[:3])}"
        )
    return found[0]


@lru_cache(maxsize=256)
def face_down_of(deck: DeckSpec) -> n.CounterSpec:
    return n.CounterSpec(FACE_DOWN, 1, "card", holds="flag", deck=deck)
