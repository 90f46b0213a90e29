"""Swarm testing: random games that each favour other rules and ranks, and so reach what fair games seldom do.

An event that native code noted is only a candidate, until the interpreter has replayed its game.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from ...models import Variant
from ..budget import Budget
from ..goals import Goal
from ..shrink import confirmed
from ..trace import Trace
from .playouts import Playouts
from .worker import Sampling

# Steered games often go nowhere, and one that has will not do better later.
_MOST_SWARM_MOVES = 900
_STALLS_EXAMINED, _LASSOS_SOUGHT = 16, 3
_MOST_TRAP_STATES = 2000


@dataclass(frozen=True)
class Candidate:
    """A candidate counterexample: a game whose first so many `moves` seem to show a goal. A trap has a `size`."""

    goal: Goal
    playouts: Playouts
    game: int
    moves: int
    size: int = 0

    @property
    def length(self) -> tuple[int, int]:
        """Sorts first those that are quickest to confirm and to follow."""
        return self.size, self.moves

    def trace(self) -> Trace:
        """A trap is cut at the first move after which not many more states can follow than at its end."""
        playouts, moves = self.playouts, self.moves
        if self.size:
            is_trapped = partial(playouts.closed_states, self.game, most_states=self.size + 16)
            moves = 1 + bisect_left(range(1, moves + 2), True, key=lambda cut: is_trapped(cut) is not None)
        return playouts.trace(self.game, moves)

    def confirmed(self) -> Trace | None:
        return confirmed(self.trace, self.goal, self.playouts.budget)


class Swarm:
    """Fair games, from which shares can be quoted, and steered ones, which reach rare cases."""

    def __init__(
        self,
        variant: Variant,
        games: int,
        steered_games: int,
        seed: int,
        budget: Budget,
        *,
        cycles: bool = True,
        orders: bool = False,
        patience: int = _STALLS_EXAMINED,
        play_fair: Callable[[Sampling, int, Budget], Playouts] = Playouts,
    ) -> None:
        self.variant, fair = variant, Sampling(variant, "uniform", seed, watch_cycles=cycles, watch_order=orders)
        self.fair = play_fair(fair, games, budget)
        self.steered = Playouts(replace(fair, style="swarm", most_moves=_MOST_SWARM_MOVES), steered_games, budget)
        self.stopped_by, self._patience = self.fair.stopped_by or self.steered.stopped_by, patience

    @property
    def games(self) -> int:
        return self.fair.games + self.steered.games

    def triggered(self, claim: int) -> bool:
        return self.fair.triggered(claim) or self.steered.triggered(claim)

    def candidate(self, goal: Goal) -> Candidate | None:
        """The shortest game that seemed to show it."""
        if goal.kind == "trap":
            return self._trap[0]
        if goal.kind == "unmet":
            return next((candidate for candidate in self._lassos(goal) if candidate.confirmed()), None)
        if goal.kind in ("endless", "cycle"):
            candidates = [
                Candidate(goal, candidate.playouts, candidate.game, candidate.moves)
                for candidate, _, _ in self.cycles()
            ]
        else:
            seen = [(playouts, playouts.count_of(goal)) for playouts in (self.fair, self.steered)]
            candidates = [Candidate(goal, playouts, count.where, count.steps) for playouts, count in seen if count]
        return min(candidates, key=lambda candidate: candidate.moves, default=None)

    def _lassos(self, goal: Goal) -> list[Candidate]:
        """In a game with a monitor: games that went round while it waited, that only passed, or that never ended."""
        found = [candidate for candidate, _, _ in self.cycles()] + [self.candidate(Goal("deadlock"))]
        for playouts in self.fair, self.steered:
            found += [
                Candidate(goal, playouts, game, _MOST_SWARM_MOVES // 3) for game in playouts.stalled[:_LASSOS_SOUGHT]
            ]
        return sorted((replace(each, goal=goal) for each in found if each), key=lambda candidate: candidate.moves)

    def samples(self, goal: Goal, *, fair: bool) -> list[Candidate]:
        """The first few games that seemed to show it, which are as typical as any."""
        playouts = self.fair if fair else self.steered
        return [Candidate(goal, playouts, game, moves) for game, moves in playouts.samples(goal)]

    def frequency(self, goal: Goal) -> tuple[int, int]:
        """In how many fair games it happened, and of how many."""
        if goal.kind == "trap":
            return self._trap[1], self._trap[2]
        return self.fair.count_of(goal).games, self.fair.games

    def cycles(self) -> list[tuple[Candidate, frozenset[str], int]]:
        """Each way of going round in a circle: a candidate, its rules, and the fair games in which it happened."""
        return [
            (Candidate(Goal("endless"), playouts, seen.where, seen.steps), rules, seen.games * (playouts is self.fair))
            for playouts in (self.fair, self.steered)
            for rules, seen in playouts.cycles.items()
        ]

    @cached_property
    def _trap(self) -> tuple[Candidate | None, int, int]:
        """Searches on from the first few games that stalled. Also gives the share of fair games trapped."""
        trapped = {playouts: self._trapped(playouts) for playouts in (self.fair, self.steered)}
        stalled = self.fair.stalled
        counted = stalled[_STALLS_EXAMINED] if len(stalled) > _STALLS_EXAMINED else self.fair.games
        found = [(size, game, playouts) for playouts, games in trapped.items() for size, game in games]
        if not found:
            return None, 0, counted
        size, game, playouts = min(found, key=lambda each: each[:2])
        return (
            Candidate(Goal("trap"), playouts, game, playouts.sampling.most_moves, size),
            len(trapped[self.fair]),
            counted,
        )

    def _trapped(self, playouts: Playouts) -> list[tuple[int, int]]:
        """The size of each trap, and its game. It gives up if the first few stalls are no traps."""
        found: list[tuple[int, int]] = []
        for number, game in enumerate(playouts.stalled[:_STALLS_EXAMINED]):
            if (found or number < self._patience) and (size := playouts.closed_states(game, None, _MOST_TRAP_STATES)):
                found.append((size, game))
        return found
