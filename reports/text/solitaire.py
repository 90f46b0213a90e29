"""Solutions and replays of a one-player game that has no tuned solver."""

from collections.abc import Iterator, Sequence

from rich.console import group

from ...models import Card, Deal, Replay
from ...models.interpreter.observations import zones_of
from ...solvers import Solution
from .deal import short_deck, zone_lines
from .prose import BAD, GOOD, OPEN, Paragraph, counted, spaced


def _played(deal: Deal, replay: Replay | None, deck: Sequence[Card]) -> Iterator[Paragraph]:
    """The deal, then each move with the cards that it put somewhere still in play."""
    yield from zone_lines(deal)
    yield from short_deck(deal, deck)
    yield Paragraph()
    states = [replay.start, *(step.state for step in replay.steps)] if replay else []
    for number, (before, step) in enumerate(zip(states, replay.steps if replay else (), strict=False), 1):
        arrivals = [
            f"{spaced(new)} to the {now.name}"
            for then, now in zip(zones_of(before), zones_of(step.state), strict=True)
            if not now.spent and (new := [card for card in now.cards if card not in then.cards])
        ]
        yield Paragraph("  # ".join(filter(None, [str(step.move), ", ".join(arrivals)])), f"{number:>3}. ")


@group()
def solution(solution: Solution, deck: Sequence[Card]) -> Iterator[Paragraph]:
    yield from _played(solution.deal, solution.replay, deck)
    style = {"winnable": GOOD, "unwinnable": BAD, "unknown": OPEN}[solution.verdict]
    length = f" in {counted(solution.replay.moves, 'move')}" if solution.replay else ""
    yield Paragraph(f"{solution.verdict.capitalize()}{length}. {solution.reason}", style=style)


@group()
def replay(replay: Replay, deal: Deal) -> Iterator[Paragraph]:
    yield from _played(deal, replay, replay.start.variant.book.deck.cards)
    why = f": {replay.error}" if replay.error else "."
    words = f"{replay.verdict.capitalize()}, after {counted(replay.moves, 'move')}{why}"
    yield Paragraph(words, style=GOOD if replay.verdict == "won" else BAD)
