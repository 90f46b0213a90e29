"""Whether a certificate proves its claim. Nothing here, or in what it calls, comes from the solvers."""

from collections.abc import Callable

from ...models import replay
from .certificate import Certificate, ClosedPositions, Counting
from .counting import most_eaten
from .positions import after, dealt

MOST_STEPS = 1_000_000
"""Of a counting argument, whose work does not show in its length."""


class TooLong(Exception):
    """An argument takes more work than is allowed."""


def flaw_in(certificate: Certificate) -> str | None:
    """None if the claim is proven."""
    deal, bound, argument = certificate.deal, certificate.bound, certificate.argument
    if bound is not None and not 1 <= bound < len(deal["stock"]):
        return f"its bound of {bound} draws is not one that the stock allows"
    if bound is None and certificate.line:
        return "it has a line, though it says that none wins"
    if certificate.line:
        played = replay(deal, certificate.line)
        if played.verdict != "won":
            return f"its line does not win: {played.error or 'the game is ' + played.verdict}"
        if played.draws != bound:
            return f"its line takes {played.draws} draws, not {bound}"
    if isinstance(argument, Counting):
        return _flaw_in_counting(certificate, argument)
    return _flaw_in_closed_set(certificate, argument)


def _flaw_in_counting(certificate: Certificate, argument: Counting) -> str | None:
    deal, draws = certificate.deal, certificate.draws_ruled_out
    if len(argument.most_eaten) != draws:
        return f"it counts {len(argument.most_eaten)} draws, and has to rule out {draws}"
    counted = most_eaten(deal, draws, argument.remembered, argument.tracks_food, step_limit(MOST_STEPS))
    try:
        for drawn, (stated, most) in enumerate(zip(argument.most_eaten, counted, strict=True), 1):
            if most == len(deal["row"]):
                return f"counting does not rule out a win at draw {drawn}"
            if most != stated:
                return f"it says that at most {stated} cookies are eaten by draw {drawn}, but the count is {most}"
    except TooLong:
        return f"its count takes more than the {MOST_STEPS:,} steps that a certificate may"
    return None


def _flaw_in_closed_set(certificate: Certificate, argument: ClosedPositions) -> str | None:
    """The set must hold the dealt position, and no move may win or leave it."""
    listed, start = set(argument.positions), dealt(certificate.deal)
    reached, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        for successor in after(position, certificate.deal, certificate.draws_ruled_out):
            if not successor.row:
                return f"a move from the position {position} wins"
            if successor not in reached:
                if str(successor) not in listed:
                    return f"a move leads from {position} to {successor}, which is not in its set"
                reached.add(successor)
                waiting.append(successor)
    if sorted(map(str, reached)) != sorted(argument.positions):
        return "its set is not exactly the positions that play can reach"
    return None


def step_limit(steps: int) -> Callable[[], None]:
    """A function that raises `TooLong` once it is called more than `steps` times."""
    left = iter(range(steps))

    def step() -> None:
        if next(left, None) is None:
            raise TooLong

    return step
