"""Line files: a move on each line, or the JSON of a solution."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import dropwhile

from ..cards import Card
from ..errors import InputError, unknown_name
from ..ir.rules import Rulebook
from ..move import Move
from .documents import json_document, strings_in
from .locations import Location, clipped
from .move_text import arguments_in, split_at_separators
from .spellings import parse_cards
from .words import TextLine, after_label, card_spelled, check_not_empty, lists_cards, text_lines, words_of

_NUMBER = re.compile(r"[0-9]{1,9}")
_FILE_SHAPE = "a line file has a move on each line, or is the JSON of 'solve --json'"


def moves_in(text: str, source: str, verbs: Collection[str], book: Rulebook | None = None) -> tuple[Move, ...]:
    """With no `book`, every argument is one of the usual cards. Only then can a title be told from a mistyped move."""
    check_not_empty(text, source)
    document = json_document(text, source)
    if document is not None:
        lines = _json_lines(document, source)
    else:
        lines = list(dropwhile(lambda line: not book and _is_title(line, verbs), text_lines(text, source)))
        if not lines:
            raise Location(source).error(f"there is no move here; {_FILE_SHAPE}")
    return tuple(_move(line, verbs, book) for line in lines)


def _json_lines(document: object, source: str) -> list[TextLine]:
    moves = strings_in(document.get("line") if isinstance(document, dict) else document)
    if moves is None:
        raise Location(source).error('this JSON has no "line" that lists moves as strings')
    return [
        TextLine(Location(source, f"entry {number}"), words_of(move), numbered=True)
        for number, move in enumerate(moves, start=1)
    ]


def _is_title(line: TextLine, verbs: Collection[str]) -> bool:
    """Only a line that can't be a mistyped move is a title."""
    words = _unnumbered(line.words)
    if line.numbered or lists_cards(words) or any(_names_a_card(word) for word in words):
        return False
    return not (words and get_close_matches(clipped(words[0]).lower(), verbs, cutoff=0.8))


def _names_a_card(word: str) -> bool:
    return card_spelled(word) is not None and word not in ("as", "As")


def _unnumbered(words: Sequence[str]) -> Sequence[str]:
    """Less a move number such as `3`, `3:` or `Move 3:`."""
    start = 1 if words and words[0].lower() in ("move", "step") else 0
    if words[start:] and _NUMBER.fullmatch(words[start].removesuffix(".")):
        return after_label(words[start + 1 :])
    return words


def _verb(word: str, verbs: Collection[str]) -> str | None:
    """Case counts only where two verbs differ by nothing else."""
    if word in verbs:
        return word
    return next((verb for verb in verbs if words_of(verb)[0].lower() == word.lower()), None)


def _move(line: TextLine, verbs: Collection[str], book: Rulebook | None) -> Move:
    words = line.words if line.words and _verb(line.words[0], verbs) else _unnumbered(line.words)
    if not words:
        raise line.place.error(f"there is no move here; {_FILE_SHAPE}")
    if not (verb := _verb(words[0], verbs)):
        raise line.place.error(f"{unknown_name('move', clipped(words[0]), verbs)} ({_FILE_SHAPE})")
    args = split_at_separators(after_label(words[1:])) if book else after_label(words[1:])
    return Move(verb, tuple(each for word in args for each in _arguments(word, line.place, verbs, book)))


def _arguments(word: str, place: Location, verbs: Collection[str], book: Rulebook | None) -> Sequence[Card | int | str]:
    try:
        return arguments_in(word, place, book) if book else parse_cards(word, place)
    except InputError:
        if _verb(word, verbs):
            raise place.error(f"{word!r} starts a second move; give each move a line of its own") from None
        raise
