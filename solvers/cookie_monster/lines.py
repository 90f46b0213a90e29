"""Shortens and checks a line with the interpreter, which shares no code with the kernels."""

from collections.abc import Iterator, Mapping

from ...models import Position, Replay, State, apply_move, replay
from ...models.deal import Deal
from ...models.errors import IllegalMove, InternalError
from ...models.move import Move
from ..solution import Objective

Line = tuple[Move, ...]


def checked(
    deal: Deal | Position, line: Line, readings: Mapping[str, str], goal: Objective, bound: int | None
) -> Replay:
    """Replays a line. Raises `InternalError` unless it wins, or if it beats the `bound` that the solver proved."""
    played = replay(deal, line, readings=readings)
    if played.verdict != "won":
        why = played.error or f"the game is {played.verdict}"
        raise InternalError(f"the interpreter refuses the solver's line ({why}): {', '.join(map(str, line))}")
    score = played.moves if goal == "moves" else played.draws
    if bound is None or score < bound:
        raise InternalError(f"the solver's bound of {bound} {goal} rules out its own line of {score}")
    return played


def tidy(start: State, line: Line) -> Line:
    """A peephole pass: leaves out swaps and joins redraws for as long as the line still wins, with no more draws."""
    won = _winning_part(start, line, 0)
    while won and (shorter := _shorter(start, line, won[1])):
        line = shorter
    return line


def _shorter(state: State, line: Line, stock: int) -> Line | None:
    for index, move in enumerate(line):
        for ending in _shortcuts(line[index:]):
            if won := _winning_part(state, ending, stock):
                return line[:index] + won[0]
        state = apply_move(state, move)
    return None


def _shortcuts(line: Line) -> Iterator[Line]:
    """Lines that do without the first move of `line`."""
    first, rest = line[0], line[1:]
    if first.verb == "redraw" and rest and rest[0].verb == "redraw":
        yield (Move("redraw", tuple(sorted(first.args + rest[0].args))), *rest[1:])
    if first.verb == "swap":
        yield rest
        mine, cookie = first.args
        for index, later in enumerate(rest):
            if later.verb == "swap" and later.args[1] == mine:
                # The same slot changes again: go straight to that card, or stay put if it is the old one.
                direct = () if later.args[0] == cookie else (Move("swap", (later.args[0], cookie)),)
                yield rest[:index] + direct + rest[index + 1 :]
                break


def _winning_part(state: State, line: Line, stock: int) -> tuple[Line, int] | None:
    """The moves up to the win and the cards then left in the stock, if those are at least `stock`."""
    for index, move in enumerate(line):
        try:
            state = apply_move(state, move)
        except IllegalMove:
            return None
        if not state.zone("row"):
            left = len(state.zone("stock"))
            return (line[: index + 1], left) if left >= stock else None
    return None
