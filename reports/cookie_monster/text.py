"""Solutions and replays of Cookie Monster solitaire, for people to read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import group

from ..text.deal import short_deck, zone_lines
from ..text.prose import BAD, GOOD, OPEN, Paragraph, counted
from .narration import narrate

if TYPE_CHECKING:
    from ...models import Deal, Move, Replay
    from ...solvers import Solution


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
    score = _score(solution.replay)
    if not solution.optimal:
        if solution.goal == "moves":
            doubt = f"The fewest moves are not proven: they are from {solution.bound} to {solution.moves}."
        else:
            doubt = f"Par is not proven: it is from {solution.bound} to {solution.draws}."
        return Paragraph(f"Winnable: {score}. {doubt}", style=OPEN)
    if solution.goal == "moves":
        return Paragraph(f"Winnable in the fewest moves: {score}.", style=GOOD)
    how = "from here in the fewest draws" if solution.position else "at par"
    return Paragraph(f"Winnable {how}: {score}.", style=GOOD)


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
    yield from zone_lines(deal)
    if name == "deal":
        yield from short_deck(deal)
