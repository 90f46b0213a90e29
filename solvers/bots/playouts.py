"""Many games between bots, with all the tallies of random play, and with each game's winners, scores and measures."""

import ctypes
from collections import Counter
from collections.abc import Collection, Hashable
from itertools import compress
from threading import Lock
from typing import Any, cast

from ..budget import Budget
from ..codegen.compiled_game import stop
from ..codegen.env import Env
from ..native.structs import allocate
from ..simulation.playouts import Pair, Playouts
from ..simulation.worker import PlayoutWorker, Sampling
from .kernels.games import KERNELS, UNFINISHED, choose_for_bots, play_recorded_games
from .lineup import Lineup
from .minds import BotGame

# A game of ISMCTS takes as long as thousands at random.
_GAMES_A_SLOW_BATCH = 5


class BotPlayouts(Playouts):
    """`winners` counts games by the mask of their winners, or `UNFINISHED`. The other counters are of finished games.

    `scores` counts each value of the total score of some seats: of each seat alone, of each team, and of all.
    `measures` does the same for each measure's index and seat.
    """

    def __init__(self, sampling: Sampling, lineup: Lineup, games: int, budget: Budget) -> None:
        variant = sampling.variant
        variant.check_dealable()
        self.lineup, self._bots, self._asked = lineup, BotGame(variant, budget), games
        teams = (tuple(seat for seat in team if seat < variant.players) for team in variant.book.teams)
        self.teams = tuple(filter(None, teams))
        self.winners = Counter[int]()
        everyone = tuple(range(variant.players))
        self.scores = {seats: Counter[int]() for seats in (*zip(everyone), *self.teams, everyone)}
        self.measures = {
            (index, seat): Counter[int]()
            for index, measure in enumerate(variant.book.measures)
            for seat in range(variant.players if measure.player else 1)
        }
        self._minds: dict[Hashable, Any] = {}
        self._lock, self._is_counting = Lock(), True
        if lineup.searches:
            self.games_a_batch = _GAMES_A_SLOW_BATCH
        super().__init__(sampling, games, budget)
        self._is_counting = False
        minds = self._minds.values()
        self.simulations, self.decisions = sum(m.simulated for m in minds), sum(m.decisions for m in minds)
        # How often a bot found no history that agreed with what it had seen, and went on from its view alone.
        self.restarts = sum(mind.restarts for mind in minds)
        self._minds.clear()

    def _new_pair(self, trace_room: int = 0) -> Pair:
        pair, mind = super()._new_pair(trace_room), self._bots.new_mind(self.lineup)
        env = pair[0].env
        self._minds[pair[0]] = mind
        env.bots = cast(Any, ctypes.cast(ctypes.pointer(mind), ctypes.POINTER(ctypes.c_int64)))
        mind.referee = cast(Any, ctypes.cast(ctypes.addressof(env), ctypes.POINTER(Env)))
        if set(self.lineup.bots) != {"random"}:
            env.choose = KERNELS.address(choose_for_bots)
        return pair

    def _stop(self, workers: Collection[PlayoutWorker]) -> None:
        """A bot thinks with fuel of its own."""
        super()._stop(workers)
        stop(self._minds[worker] for worker in workers if worker in self._minds)

    def _run(self, pair: Pair, first: int, count: int) -> int:
        players = self.sampling.variant.players
        width = 1 + players * (1 + 2 * len(self.sampling.variant.book.measures))
        results = allocate(int, width * count)
        played = KERNELS.run(play_recorded_games, pair[0].env, results, first, count)
        if self._is_counting:
            with self._lock:
                self._count(results[: width * played], width)
        return played

    def _count(self, rows: list[int], width: int) -> None:
        players, finished = self.sampling.variant.players, [mask != UNFINISHED for mask in rows[::width]]
        self.winners.update(rows[::width])
        columns = [list(compress(rows[column::width], finished)) for column in range(width)]
        for seats, counter in self.scores.items():
            counter.update(map(sum, zip(*(columns[1 + seat] for seat in seats), strict=True)))
        for (index, seat), counter in self.measures.items():
            column = 1 + players + 2 * (index * players + seat)
            counter.update(compress(columns[column + 1], columns[column]))
        if self.lineup.searches:
            self.budget.tell(f"{', '.join(self.lineup.bots)}: {self.winners.total():,} of {self._asked:,} games")
