"""Wording that the reports on rules share."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ..models import Step
from ..models.cards import numbers_in
from ..models.ir.nodes import Origin
from ..verify import PropertyResult
from ..verify.shares import Share


def path_of(origin: Origin) -> str:
    """The rules file's path, relative to the working folder if it is under it."""
    file = Path(origin.file)
    return file.relative_to(os.getcwd()).as_posix() if file.is_relative_to(os.getcwd()) else origin.file


def place_of(origin: Origin) -> str:
    return f"{path_of(origin)}:{origin.line}"


def short_place(origin: Origin) -> str:
    return f"{Path(origin.file).name}:{origin.line}"


def readings_in_words(readings: Mapping[str, str]) -> str:
    return " ".join(f"{point}={reading}" for point, reading in readings.items()) or "the standard readings"


def percent(value: float, decimals: int = 1) -> str:
    """A percentage that is never rounded to 0% or 100%: a tiny share is written as `<0.01%`."""
    if value in (0, 1):
        return f"{value:.0%}"
    text = f"{value:.2%}" if value < 0.01 or value > 0.99 else f"{value:.{decimals}%}"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)


def share_in_words(share: Share) -> str:
    low, high = share.interval
    return f"{percent(share.value)} ({percent(low)} to {percent(high)})"


def what_followed(step: Step) -> str:
    """The rules that fired by themselves after a move."""
    fired = Counter(firing.rule.name for firing in step.firings[1:] if not firing.rule.derived)
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in fired.items())


def with_names(step: Step) -> str:
    """A move with its arguments named: `swap mine=7H cookie=7C`."""
    chosen = step.firings[0]
    cards, words = chosen.state.variant.book.deck.by_number, [step.move.verb]
    for param, value in zip(chosen.rule.params, chosen.args, strict=True):
        if param.notation == "cards":
            written = f"[{' '.join(str(cards[card]) for card in numbers_in(value))}]"
        elif param.notation in ("number", "player", "name"):
            written = param.names[value] if param.names else str(value + (param.notation == "player"))
        else:
            written = str(cards[value])
        words.append(f"{param.over.var.name}={written}")
    return " ".join(words)


def who_moved(step: Step, player: int, players: int) -> str:
    return "chance" if step.firings[0].rule.is_luck else f"player {player}" if players > 1 else ""


def verdict_of(result: PropertyResult) -> str:
    return result.verdict + " on small decks" * (result.covers == "small-decks")
