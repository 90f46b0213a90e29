"""The building block of text reports: a wrapped paragraph in which cards are drawn as cards."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from ...models.cards import RANKS, SUITS, Card
from ..escaping import printable

_CARD = re.compile(rf"\b([{RANKS}][{SUITS}])\b")
_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
# A four-colour deck, because suits decide what may be swapped and eaten.
_COLOURS = dict(zip(SUITS, ("green", "bright_blue", "red", "default"), strict=True))
_NARROWEST = 12
GOOD, BAD, OPEN = "bold green", "bold red", "bold yellow"


@dataclass(frozen=True)
class Paragraph:
    """Plain text, never markup, wrapped with a hanging indent. The `label` is never broken, so it can hold a command.

    A terminal shows the card TH as 10♥, as it is printed on real cards. Pipes get the notation of deal files.
    """

    text: str = ""
    label: str = ""
    style: str = ""
    label_style: str = "dim"

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        body = Text(style=self.style)
        for index, piece in enumerate(_CARD.split(printable(self.text))):
            body.append(_face(piece, options) if index % 2 else piece)
        label = Text(printable(self.label), style=self.label_style)
        for line in body.wrap(console, max(options.max_width - label.cell_len, _NARROWEST)):
            line.rstrip()
            yield Text.assemble(label, line, no_wrap=True, overflow="ignore")
            label = Text(" " * label.cell_len)


def _face(name: str, options: ConsoleOptions) -> Text:
    has_symbols = options.is_terminal and not options.ascii_only
    return Text(on_a_terminal(name) if has_symbols else name, style=_COLOURS[name[1]])


def on_a_terminal(text: str) -> str:
    """The text with its cards as they are printed on real ones."""
    return _CARD.sub(lambda card: card[0][0].replace("T", "10") + _SYMBOLS[card[0][1]], printable(text))


def spaced(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def by_suit(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (card.suit, card.rank))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
