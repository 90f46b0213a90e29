"""A hint, as JSON and as text."""

from collections.abc import Iterator

from rich.console import group

from ...solvers import Hint
from ..json.deals import JsonObject
from ..text.prose import BAD, GOOD, Paragraph, by_suit, counted, spaced


def as_json(hint: Hint) -> JsonObject:
    return {
        "move": str(hint.move) if hint.move else None,
        "reason": hint.reason,
        "win_chance": hint.win_chance,
        "plan": hint.plan,
        "position": hint.position.unordered.to_json(),
    }


def chance_in_words(hint: Hint) -> str:
    return "certain" if hint.win_chance == 1 else f"about {min(hint.win_chance, 0.99):.0%}"


@group()
def as_text(hint: Hint) -> Iterator[Paragraph]:
    position = hint.position
    yield Paragraph("The position, with the row from the monster outwards:", style="dim")
    rows = {
        "monster": "none yet" if position.monster is None else str(position.monster),
        "row": spaced(position.row),
        "hand": spaced(by_suit(position.hand)) + f"  ({position.owed} to discard)" * bool(position.owed),
        "stock": f"{counted(position.stock_size, 'card')}, unseen",
        "gone": spaced(by_suit(position.gone)),
    }
    yield from (Paragraph(words, f"  {name:<8} ") for name, words in rows.items() if words)
    yield Paragraph()
    if hint.move is None:
        yield Paragraph(hint.reason, style=BAD)
        return
    yield Paragraph(str(hint.move), "move    ", GOOD)
    for name, words in {"why": hint.reason, "plan": hint.plan, "winning": chance_in_words(hint)}.items():
        yield from [Paragraph(words, f"{name:<8}")] if words else []
