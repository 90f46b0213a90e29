"""The list of games and their open points, for people to read."""

from collections.abc import Iterable, Iterator

from rich.console import group

from ...models import Game
from .prose import Paragraph

_KINDS = {"text": "", "variant": " (a variant)", "repair": " (a repair)", "house": " (a house rule)"}


@group()
def games(games: Iterable[Game]) -> Iterator[Paragraph]:
    for game in games:
        players = ", ".join(map(str, game.players)) + (" player" if game.players == (1,) else " players")
        yield Paragraph(f"{game.title}, for {players}", f"{game.name}  ", label_style="bold")
        for point in game.open_points:
            yield Paragraph()
            yield Paragraph(point.question, f"  {point.name}: ", label_style="bold")
            width = max(len(reading.name) for reading in point.readings)
            for reading in point.readings:
                meaning = reading.meaning + _KINDS[reading.kind]
                yield Paragraph(meaning, f"    {reading.name:<{width}}  ", label_style="cyan")
        yield Paragraph()
    yield Paragraph("The first reading is the standard one. Pick another with --reading POINT=READING.", style="dim")
