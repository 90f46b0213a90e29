"""From the text of arguments to the library's values."""

import os
import re
import sys

from ..models import (
    Deal,
    Game,
    InputError,
    Move,
    Position,
    State,
    Variant,
    load_game,
    numbered_deal,
    parse_deal,
    parse_position,
    read_deal,
    read_line,
)
from ..models.catalog import SOLITAIRE, GameLike
from ..models.cookie_monster import is_cookie_monster
from ..models.formats.files import STANDARD_INPUT, read_text, source_name
from ..models.formats.state_file import start_in
from ..models.numbering import DEALS_ALLOWED, MAX_SIZE, STANDARD_SIZE, check_deal_range, check_size
from . import output

_WHOLE_NUMBER = re.compile(r"[-+]?([0-9]{1,99}|[0-9]{1,3}([,_][0-9]{3}){1,33})")
_MEANT_AS_NUMBER = re.compile(r"[-+#]?[.]?[0-9][0-9.,_ ]*(e[-+]?[0-9]+)?", re.IGNORECASE)


def solitaire_from(game: str, readings: dict[str, str], ranks: str | None, suits: int | None) -> tuple[Game, Variant]:
    loaded = load_game(game)
    if 1 not in loaded.players:
        raise InputError(f"{loaded.name} is not for one player; try explore or conform")
    variant = loaded.variant(readings, players=1, ranks=ranks_from(ranks), suits=suits)
    if suits is not None and "suits" in variant.readings and ranks is None and not variant.can_be_dealt:
        raise InputError(f"--suits leaves too few cards for {loaded.name}; did you mean --reading suits={suits}?")
    return loaded, variant


def only_for_cookie_monster(game: Game, **given: object) -> None:
    if not is_cookie_monster(game) and (names := [name for name, value in given.items() if value]):
        raise InputError(f"--{names[0]} is only for {SOLITAIRE}")


def deal_from(text: str, size: str | None, game: GameLike | Variant = SOLITAIRE) -> Deal:
    """A whole number is always a deal number; a file with such a name is `./1`."""
    if is_meant_as_number(text):
        return numbered_deal(deal_number(text), any_size_from(size), game=game)
    if size is not None:
        raise InputError("--size goes with a deal number; a deal file has its own size")
    _prompt_if_typed(text, "the deal")
    return read_deal(text, game=game)


def check_deck_is_for_a_number(text: str, variant: Variant) -> None:
    if len(variant.deck) < len(variant.book.deck.cards) and not is_meant_as_number(text):
        raise InputError("--ranks and --suits go with a deal number; a deal file has its own cards")


def deal_or_state_from(text: str, size: str | None, variant: Variant) -> Deal | State:
    """A position does not say which cards its deck has, so it can go with --ranks and --suits."""
    if is_meant_as_number(text) or size is not None or variant.players != 1 or is_cookie_monster(variant):
        check_deck_is_for_a_number(text, variant)
        return deal_from(text, size, variant)
    _prompt_if_typed(text, "the deal")
    begun = start_in(read_text(text), source_name(text), variant)
    if isinstance(begun, Deal):
        check_deck_is_for_a_number(text, variant)
    return begun


def start_from(text: str, size: str | None, variant: Variant) -> Deal | Position | State:
    """As `deal_from`, but a file may also hold a position in mid-game. Only Cookie Monster's is a `Position`."""
    if size is None and not is_cookie_monster(variant):
        return deal_or_state_from(text, size, variant)
    check_deck_is_for_a_number(text, variant)
    if is_meant_as_number(text) or size is not None:
        deal = deal_from(text, size, variant)
        if size is not None and (played := variant.fitted_to(deal).size) != any_size_from(size):
            raise InputError(f"this game is dealt alike at sizes {size} and {played}, so the deal can't set its size")
        return deal
    _prompt_if_typed(text, "the deal")
    written, source = read_text(text), source_name(text)
    position = parse_position(written, source=source)
    if position.monster is not None or position.gone or position.owed or isinstance(position.stock, int):
        return position
    # The reader of deals has more to say about one that can't be dealt.
    sound = len(position.row) == len(position.hand) <= MAX_SIZE and position.row and position.stock
    return position.cards_by_zone if sound else parse_deal(written, source=source)


def is_meant_as_number(text: str) -> bool:
    return bool(
        _WHOLE_NUMBER.fullmatch(text.strip()) or (_MEANT_AS_NUMBER.fullmatch(text) and not os.path.exists(text))
    )


def file_named(deal: str | None) -> str | None:
    return None if deal is None or is_meant_as_number(deal) else deal


def ranks_from(text: str | None) -> int | list[str] | None:
    """A lone number is a count; `7,` is the one rank."""
    if text is None:
        return None
    count = _whole_number(text) if "," not in text else None
    return text.replace(",", " ").split() if count is None else count


def line_from(path: str, variant: Variant) -> tuple[Move, ...]:
    _prompt_if_typed(path, "the moves")
    return read_line(path, game=variant)


def any_size_from(text: str | None) -> int | None:
    """The game says which sizes it has."""
    size = None if text is None else _whole_number(text)
    if size is None and text is not None:
        raise InputError(f"there is no size {text!r}: sizes are whole numbers from 1 to {MAX_SIZE}")
    return size


def size_from(text: str | None) -> int:
    size = any_size_from(text)
    size = STANDARD_SIZE if size is None else size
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
