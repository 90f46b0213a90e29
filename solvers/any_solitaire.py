"""`solve` and `find` for a one-player game that has no tuned solver."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from ..models import MAX_DEAL, Deal, InputError, InternalError, Replay, Variant, load_game, numbered_deal, replay, start
from ..models.catalog import GameLike
from ..models.numbering import check_deal_range
from ..models.tree import build as b
from ..models.tree import nodes as n
from ..models.tree.walk import find
from .effort import Effort
from .solitaire import DEFAULT_MEMORY, DEFAULT_SECONDS


@dataclass(frozen=True)
class GameSolution:
    """`replay` is the interpreter's, of a winning line that need not be the shortest."""

    verdict: Literal["winnable", "unwinnable", "unknown"]
    deal: Deal
    replay: Replay | None
    states: int
    reason: str
    interrupted: bool = False


@dataclass(frozen=True)
class GameDeals:
    """The wanted `numbers` among the `scanned` deals. The `undecided` outgrew the memory."""

    numbers: tuple[int, ...]
    undecided: tuple[int, ...]
    scanned: int
    ended_by: Literal["count", "range", "seconds", "interrupted"]


def _solitaire(game: GameLike, readings: Mapping[str, str] | None, size: int | None = None) -> Variant:
    loaded = load_game(game)
    if 1 not in loaded.players:
        raise InputError(f"{loaded.name} is not for one player, so it has no deals to solve; try explore")
    variant = loaded.variant(readings, players=1, size=size)
    for rule in variant.specialised.rules:
        shuffles = any(move.target.zone.kind == "stock" for move in find(rule, n.Transfer))
        if (rule.chance or shuffles) and not b.is_const(rule.enabled, False):
            raise InputError(
                f"luck has a part in `{rule.name}`, so no line of {loaded.name} is sure to win; try explore"
            )
    return variant


def numbered_deal_of(variant: Variant, number: int) -> Deal:
    """That deal's order of the cards, less those that the deck lacks, dealt as the game deals."""
    return variant.deal_from([card for card in numbered_deal(number).cards if card in variant.deck])


def _solved(game: GameLike, variant: Variant, deal: Deal, effort: Effort) -> GameSolution:
    from .explicit.descent import descend

    found = descend(start(variant, deal), effort)
    states = f"{found.states:,} state{'s' * (found.states != 1)}"
    if found.line is not None:
        played = replay(deal, found.line, game=game, readings=variant.readings)
        if played.verdict != "won":
            raise InternalError(f"the interpreter finds the solver's line {played.verdict}")
        return GameSolution(
            "winnable", deal, played, found.states, f"Found after {states}; it may not be the shortest."
        )
    if found.stopped_by:
        reason = f"The search was stopped by {found.stopped_by} after {states}."
        return GameSolution("unknown", deal, None, found.states, reason, found.stopped_by == "Ctrl-C")
    return GameSolution(
        "unwinnable", deal, None, found.states, f"All that can follow the deal, {states}, was searched."
    )


def solve_game(
    game: GameLike,
    deal: Deal,
    *,
    readings: Mapping[str, str] | None = None,
    seconds: float = DEFAULT_SECONDS,
    memory: int = DEFAULT_MEMORY,
    on_compile: Callable[[], None] | None = None,
) -> GameSolution:
    """Searches depth first, the nearest move first if the game has a `distance`. `unwinnable` is a complete search."""
    game = load_game(game)
    return _solved(game, _solitaire(game, readings), deal, Effort.of(seconds, memory, None, on_compile))


def find_game_deals(
    game: GameLike,
    *,
    unwinnable: bool = False,
    count: int = 1,
    first: int = 1,
    last: int = MAX_DEAL,
    size: int | None = None,
    readings: Mapping[str, str] | None = None,
    seconds: float = DEFAULT_SECONDS,
    on_found: Callable[[int], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> GameDeals:
    """The first `count` numbered deals that are winnable, or `unwinnable`."""
    check_deal_range(first, last)
    if count < 1:
        raise InputError(f"count must be at least 1, not {count}")
    game, effort = load_game(game), Effort.of(seconds, DEFAULT_MEMORY, None, on_compile)
    variant = _solitaire(game, readings, size)
    numbers: list[int] = []
    undecided: list[int] = []
    ended_by: Literal["count", "range", "seconds", "interrupted"] = "range"
    scanned = 0
    try:
        for number in range(first, last + 1):
            solution = _solved(game, variant, numbered_deal_of(variant, number), effort)
            if solution.interrupted or (solution.verdict == "unknown" and effort.is_spent):
                ended_by = "interrupted" if solution.interrupted else "seconds"
                break
            scanned += 1
            undecided += [number] * (solution.verdict == "unknown")
            if solution.verdict == ("unwinnable" if unwinnable else "winnable"):
                numbers.append(number)
                if on_found:
                    on_found(number)
            if len(numbers) == count or effort.is_spent:
                ended_by = "count" if len(numbers) == count else "seconds"
                break
    except KeyboardInterrupt:
        ended_by = "interrupted"
    return GameDeals(tuple(numbers), tuple(undecided), scanned, ended_by)
