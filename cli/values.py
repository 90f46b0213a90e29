"""From the text of arguments to the library's values."""

import os
import re
import sys

from ..models import (
    Deal,
    InputError,
    Move,
    Position,
    Variant,
    numbered_deal,
    parse_deal,
    parse_position,
    read_deal,
    read_line,
)
from ..models.numbering import DEALS_ALLOWED, MAX_SIZE, STANDARD_SIZE, check_deal_range, check_size
from ..models.reading.deal_file import SOLITAIRE, Layout
from ..models.reading.files import STANDARD_INPUT, read_text, source_name
from ..solvers.any_solitaire import numbered_deal_of
from . import output

_WHOLE_NUMBER = re.compile(r"[-+]?([0-9]{1,99}|[0-9]{1,3}([,_][0-9]{3}){1,33})")
_MEANT_AS_NUMBER = re.compile(r"[-+#]?[.]?[0-9][0-9.,_ ]*(e[-+]?[0-9]+)?", re.IGNORECASE)


def deal_from(text: str, size: str | None) -> Deal:
    """A whole number is always a deal number; a file with such a name is `./1`."""
    if is_meant_as_number(text):
        return numbered_deal(deal_number(text), size_from(size))
    if size is not None:
        raise InputError("--size goes with a deal number; a deal file has its own size")
    _prompt_if_typed(text, "the deal")
    return read_deal(text)


def start_from(text: str, size: str | None) -> Deal | Position:
    """As `deal_from`, but a file may also hold a position in mid-game."""
    if is_meant_as_number(text) or size is not None:
        return deal_from(text, size)
    _prompt_if_typed(text, "the deal")
    written, source = read_text(text), source_name(text)
    position = parse_position(written, source=source)
    if position.monster is not None or position.gone or position.owed or isinstance(position.stock, int):
        return position
    # The reader of deals has more to say about one that can't be dealt.
    sound = len(position.row) == len(position.hand) <= MAX_SIZE and position.row and position.stock
    return position.cards_by_zone if sound else parse_deal(written, source=source)


def deal_of_game(text: str, variant: Variant) -> Deal:
    """A number deals that order of the cards, less those that the deck lacks, as the game deals them."""
    if is_meant_as_number(text):
        return numbered_deal_of(variant, deal_number(text))
    _prompt_if_typed(text, "the deal")
    zones = tuple(name for name, cards in variant.deal_from(variant.deck).zones.items() if cards)
    deal = read_deal(text, layout=SOLITAIRE if zones == SOLITAIRE.zones else Layout(tuple(map(str.lower, zones))))
    return Deal(dict(zip(zones, deal.zones.values(), strict=True)))


def is_meant_as_number(text: str) -> bool:
    return bool(
        _WHOLE_NUMBER.fullmatch(text.strip()) or (_MEANT_AS_NUMBER.fullmatch(text) and not os.path.exists(text))
    )


def ranks_from(text: str | None) -> int | list[str] | None:
    """A lone number is a count; `7,` is the one rank."""
    if text is None:
        return None
    count = _whole_number(text) if "," not in text else None
    return text.replace(",", " ").split() if count is None else count


def line_from(path: str) -> tuple[Move, ...]:
    _prompt_if_typed(path, "the moves")
    return read_line(path)


def size_from(text: str | None) -> int:
    if text is None:
        return STANDARD_SIZE
    size = _whole_number(text)
    if size is None:
        raise InputError(f"there is no size {text!r}: sizes are whole numbers from 1 to {MAX_SIZE}")
    check_size(size)
    return size


def range_from(text: str) -> tuple[int, int]:
    first, _, last = text.partition("..")
    if not first or not last:
        raise InputError(f"{text!r} is not a range A..B, like 1..1000: {DEALS_ALLOWED}")
    ends = deal_number(first), deal_number(last)
    check_deal_range(*ends)
    return ends


def readings_from(choices: list[str] | None) -> dict[str, str]:
    readings: dict[str, str] = {}
    for choice in choices or ():
        point, _, reading = (part.strip() for part in choice.partition("="))
        if not point or not reading:
            raise InputError(f"--reading takes POINT=READING, like ace=high, not {choice!r}; see 'cardproof games'")
        if readings.setdefault(point, reading) != reading:
            raise InputError(f"--reading gives {point!r} twice, as {readings[point]!r} and as {reading!r}")
    return readings


def _prompt_if_typed(path: str, what: str) -> None:
    if path == STANDARD_INPUT and sys.stdin and sys.stdin.isatty():
        output.tell(f"Type {what}, then {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'} on a new line.")


def deal_number(text: str) -> int:
    number = _whole_number(text)
    if number is None:
        raise InputError(f"there is no deal {text!r}: {DEALS_ALLOWED}")
    return number


def _whole_number(text: str) -> int | None:
    return int(text.replace(",", "")) if _WHOLE_NUMBER.fullmatch(text.strip()) else None
