"""A bot's hint, as text and as JSON. Neither has anything that the player cannot see."""

from collections.abc import Iterator

from rich.console import group

from ..models import view
from ..solvers import BotHint
from .json.deals import JsonObject
from .text.prose import GOOD, OPEN, Paragraph


def _seen(hint: BotHint) -> dict[str, object]:
    if hint.player is None:
        return {}
    seen = view(hint.state, hint.player)
    zones = {name: ["?" if card is None else str(card) for card in cards] for name, cards in seen.zones.items()}
    stacks = {f"{name} has": notes for name, notes in seen.counters.items() if name in zones}
    return {**seen.counters, **zones, **stacks}


def as_json(hint: BotHint) -> JsonObject:
    """It has the keys of a solver's hint too, so that a script can read either."""
    return {
        "move": str(hint.move) if hint.move else None,
        "reason": hint.reason,
        "win_chance": None,
        "position": _seen(hint),
        "verdict": "unknown",
        "line": [],
        "assumes": [],
        "player": hint.player,
        "simulations": hint.simulations,
        "options": [{"move": str(move), "share": share} for move, share in hint.options],
    }


@group()
def as_text(hint: BotHint) -> Iterator[Paragraph]:
    rows = {name: each for name, each in _seen(hint).items() if each}
    width = max(map(len, rows), default=0)
    for name, each in rows.items():
        words = " ".join(each) if isinstance(each, list) else "yes" if each is True else str(each)
        yield Paragraph(words, f"  {name:<{width}}  ")
    yield from [Paragraph()] if rows else []
    if hint.move is None:
        yield Paragraph(hint.reason, style=OPEN)
        return
    yield from [Paragraph(str(hint.player), "player  ")] if hint.state.variant.players > 1 else []
    yield Paragraph(str(hint.move), "move    ", GOOD)
    yield Paragraph(hint.reason, "why     ")
    if others := [f"{move} ({share:.0%})" for move, share in hint.options[1:]]:
        yield Paragraph(", ".join(others), "others  ")
