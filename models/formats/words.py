"""From text to lines, words and cards."""

import re
import unicodedata
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from ..cards import CARD_NAMED, Card
from ..deck import USUAL_DECK, DeckSpec
from ..errors import unknown_name
from .locations import Location, clipped
from .versions import check_version_comment

CARD_SHAPE = "a card is a rank (A 2 3 4 5 6 7 8 9 T J Q K, or 10) and then a suit (C D H S), like TH or 10h"
TITLE_ADVICE = "if this line is a title or a note, start it with #"

SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS")
_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
# Emoji selectors, byte-order marks, soft hyphens, and marks of joining and direction.
_INVISIBLE = re.compile(r"[\ufe0e\ufe0f\ufeff\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069]")
_SEPARATORS = r"""\s,;|\[\](){}"'`*“”„‘’«»•·、"""
_WORD = re.compile(rf"[:=]|[^{_SEPARATORS}:=]+")
# A spreadsheet's error cell is no comment: it stands where a card was.
_COMMENT = re.compile(r"(?:\A\s*//|#(?!N/A|NAME\?|[A-Z]{3,5}(?:/0)?!)).*")
_BULLET = re.compile(r"[-–—−+>_]+")
_CODE_FENCE = re.compile(r"\s*(```|~~~)\w*\s*")
_LIST_NUMBER = re.compile(rf"\A[{_SEPARATORS}]*\d+[.)](?!\d)")
# Between cards a dash is refused: `2D-5D` may mean a run of cards.
_LABEL_MARKS = {":", "=", "-", "–", "—"}
_SUIT_APART = re.compile(r"(?<![^\s,;:])(10|[2-9ATJQK]) ([♣♧♦♢♥♡❤♠♤])(?!\w)", re.IGNORECASE)


@dataclass(frozen=True)
class TextLine:
    """A line with something on it: its words, less bullets and comments. `:` and `=` are words."""

    place: Location
    words: tuple[str, ...]
    numbered: bool
    number: int = 0  # in the file, from 1


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(_INVISIBLE.sub("", text))


def is_note(line: str) -> bool:
    """Is this line blank, a comment, or the fence of a Markdown code block?"""
    return not _COMMENT.sub("", line).strip() or bool(_CODE_FENCE.fullmatch(line))


def text_lines(text: str, source: str) -> list[TextLine]:
    lines = []
    for number, line in enumerate(split_lines(text), start=1):
        if not line:
            continue
        place = Location(source, f"line {number}")
        check_version_comment(line, place)
        content, numbers = _LIST_NUMBER.subn("", _COMMENT.sub("", line))
        words = words_of(content)
        start = next((index for index, word in enumerate(words) if not _BULLET.fullmatch(word)), len(words))
        if words[start:] and not is_note(line):
            lines.append(TextLine(place, words[start:], numbered=bool(numbers), number=number))
    return lines


def check_not_empty(text: str, source: str) -> None:
    if not _INVISIBLE.sub("", text).strip():
        raise Location(source).error("this is empty")


def words_of(text: str) -> tuple[str, ...]:
    # NFKC turns no-break spaces and full-width letters into plain ones.
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return tuple(_WORD.findall(_SUIT_APART.sub(r"\1\2", plain)))


def after_label(words: Sequence[str]) -> Sequence[str]:
    """The words that follow a zone's or a move's name, less the colon or dash that sets them off."""
    return words[1:] if words and words[0] in _LABEL_MARKS else words


def card_spelled(word: str, deck: DeckSpec = USUAL_DECK) -> Card | None:
    """Of equal cards, the first."""
    name = word.removesuffix(".").translate(SUIT_LETTERS).upper()
    usual = CARD_NAMED.get("T" + name[2:] if name.startswith("10") else name)
    if deck.is_usual:
        return usual
    return next(iter(deck.named(word.removesuffix(".")) or deck.named(str(usual or ""))), None)


def parse_card(word: str, place: Location, deck: DeckSpec = USUAL_DECK) -> Card:
    card = card_spelled(word, deck)
    if card is None and not deck.is_usual:
        unknown = unknown_name("card", clipped(word), [face.name for face in deck.faces])
        raise place.error(f"{unknown}{foreign_letter_in(word)}")
    if card is None:
        raise place.error(f"{clipped(word)!r} is not a card: {CARD_SHAPE}{_advice_for(word)}")
    return card


def lists_cards(words: Sequence[str], deck: DeckSpec = USUAL_DECK) -> bool:
    """Could these words be cards with one label? Then they are no title: skipping them would lose cards."""
    are_cards = [card_spelled(word, deck) is not None for word in words if word not in _LABEL_MARKS]
    return 2 * sum(are_cards) > len(are_cards) or (len(are_cards) > 1 and all(are_cards[1:]))


def next_copy(card: Card, taken: Container[Card], deck: DeckSpec) -> Card:
    """The first card with that name that is not taken, or else the last."""
    copies = deck.copies_of(card)
    return next((copy for copy in copies if copy not in taken), copies[-1])


def with_copies_apart(zones: Mapping[str, Sequence[Card]], deck: DeckSpec) -> dict[str, tuple[Card, ...]]:
    """Gives each mention of a name in a deal another of the cards that have it."""
    if not deck.has_duplicates:
        return {zone: tuple(cards) for zone, cards in zones.items()}
    taken: list[Card] = []
    for card in (card for cards in zones.values() for card in cards):
        taken.append(next_copy(card, taken, deck))
    left = iter(taken)
    return {zone: tuple(next(left) for _ in cards) for zone, cards in zones.items()}


def _advice_for(word: str) -> str:
    if word.lower().startswith("jok"):
        return "; there are no jokers"
    if "?" in word or "â" in word:
        return "; if this was a suit symbol, save the file as UTF-8"
    return foreign_letter_in(word)


def foreign_letter_in(word: str) -> str:
    """A remark on a letter that may look just like a Latin one, as the Cyrillic с does."""
    for letter in clipped(word):
        if (script := unicodedata.name(letter, " ").partition(" ")[0]) in ("CYRILLIC", "GREEK"):
            return f"; its {letter!r} is a {script.capitalize()} letter, not a Latin one"
    return ""
