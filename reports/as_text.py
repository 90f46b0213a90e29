"""Results for people to read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import group

from ..models.cards import FULL_DECK
from .narration import narrate
from .prose import BAD, GOOD, OPEN, Paragraph, by_suit, counted, spaced

if TYPE_CHECKING:
    from ..models import Deal, Game, Move, Replay
    from ..solvers import Solution

# With more cards missing than this, the deck is small on purpose.
_FEW_MISSING = 8
_KINDS = {"text": "", "variant": " (a variant)", "repair": " (a repair)", "house": " (a house rule)"}


@group()
def solution(solution: Solution) -> Iterator[Paragraph]:
    yield from _deal(solution.deal)
    if solution.replay:
        yield from _line(solution.replay)
    yield Paragraph()
    if solution.interrupted:
        yield Paragraph("The search was interrupted.", style=OPEN)
    yield _solution_verdict(solution)
    yield Paragraph(solution.reason)
    if solution.verdict != "unwinnable" and not solution.optimal and not solution.interrupted:
        yield Paragraph("A larger --seconds or --memory may settle it.")


def _solution_verdict(solution: Solution) -> Paragraph:
    if solution.verdict == "unwinnable":
        return Paragraph(f"Unwinnable: no line wins this {'position' if solution.position else 'deal'}.", style=BAD)
    if solution.replay is None:
        return Paragraph("Unknown: no win was found, and none was ruled out.", style=OPEN)
    if solution.goal == "moves" and solution.optimal:
        return Paragraph(f"Winnable in the fewest moves: {_score(solution.replay)}.", style=GOOD)
    if solution.goal == "moves":
        fewest = f"The fewest moves are not proven: they are from {solution.bound} to {solution.moves}."
        return Paragraph(f"Winnable: {_score(solution.replay)}. {fewest}", style=OPEN)
    if solution.optimal and solution.position:
        return Paragraph(f"Winnable from here in the fewest draws: {_score(solution.replay)}.", style=GOOD)
    if solution.optimal:
        return Paragraph(f"Winnable at par: {_score(solution.replay)}.", style=GOOD)
    return Paragraph(
        f"Winnable: {_score(solution.replay)}. Par is not proven: it is from {solution.bound} to {solution.draws}.",
        style=OPEN,
    )


@group()
def replay(replay: Replay, deal: Deal, line: Sequence[Move]) -> Iterator[Paragraph]:
    yield from _deal(deal)
    yield from _line(replay)
    yield Paragraph()
    if replay.verdict == "illegal":
        played = len(replay.steps)
        yield Paragraph(f"Illegal: {line[played]}, entry {played + 1} of the line.", style=BAD)
        yield Paragraph(replay.error or "")
    elif replay.verdict == "unfinished":
        yield Paragraph(f"Unfinished: the line stops after {_score(replay)}, and the game is not over.", style=OPEN)
    elif replay.verdict == "lost":
        yield Paragraph(f"Lost: the stock ran out, after {_score(replay)}.", style=BAD)
    else:
        yield Paragraph(f"Won: {_score(replay)}.", style=GOOD)


def _score(replay: Replay) -> str:
    return f"{counted(replay.draws, 'draw')} in {counted(replay.moves, 'move')}"


def _line(replay: Replay) -> Iterator[Paragraph]:
    if replay.steps:
        yield Paragraph()
        yield Paragraph("After each move: the [monster] and its row, then your hand.", style="dim")
        yield from narrate(replay)


def _deal(deal: Deal) -> Iterator[Paragraph]:
    name = "position" if "monster" in deal.zones else "deal"
    yield Paragraph(f"The {name}, with the row from the monster outwards and the stock from the top:", style="dim")
    width = max(map(len, deal.zones))
    for zone, cards in deal.zones.items():
        yield Paragraph(spaced(cards), f"  {zone:<{width}}  ")
    if name == "deal" and (note := short_deck(deal)):
        yield Paragraph(note, style="yellow")


def short_deck(deal: Deal) -> str:
    """A note on a deal that lacks cards, which is legal but often a slip. Empty for a full deck."""
    missing = by_suit(set(FULL_DECK) - set(deal.cards))
    if not missing:
        return ""
    note = f"Read {len(deal.cards)} cards, not the full {len(FULL_DECK)}."
    return f"{note} Missing: {spaced(missing)}." if len(missing) <= _FEW_MISSING else note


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
                yield Paragraph(
                    reading.meaning + _KINDS[reading.kind], f"    {reading.name:<{width}}  ", label_style="cyan"
                )
        yield Paragraph()
    yield Paragraph("The first reading is the standard one. Pick another with --reading POINT=READING.", style="dim")
