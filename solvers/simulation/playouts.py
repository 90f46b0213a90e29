"""Random play in native code. It tests; it proves nothing."""

from collections import Counter
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import chain

from ...models import InternalError
from ..budget import FUEL_A_UNIT, Budget, Limit, OutOfBudget
from ..codegen.compiled_game import CompiledGame, stop
from ..codegen.dealing import trace_from_undealt
from ..codegen.env import BLOCKED, ENDED, FOR_EVER, NEVER, SHUT_OUT
from ..codegen.events import EventCount, count_event
from ..goals import Goal
from ..search.bfs import BreadthFirst
from ..search.kernels.expansion import successors
from ..trace import Trace
from .kernels.batches import COMPARING, PLAYING, compare_games, play_games
from .kernels.cycles import RULE_BITS
from .kernels.records import MOST_STALLS, SAMPLES
from .worker import PlayoutWorker, Sampling, game_for_playouts

# The worker that plays, and one for the rival readings or for the other order of two rules, if it needs one.
Pair = tuple[PlayoutWorker, PlayoutWorker]

# Games are shared among so many workers whatever the number of cores, so that each one's tally is always the same.
_MOST_WORKERS = 8
_ADVANCED_SHARE = 8  # one part in so many of the fuel is there from the start


class Playouts:
    """Plays so many games, or fewer if it is `stopped_by` a limit. Any of them can be played again by its number."""

    games_a_batch = 250

    def __init__(self, sampling: Sampling, games: int, budget: Budget) -> None:
        sampling.variant.check_dealable()
        self._kernels = COMPARING if sampling.rival else PLAYING
        budget.loading(self._kernels.load)
        self.sampling, self.budget = sampling, budget
        self._game = game_for_playouts(sampling.variant, budget)
        self._goals = self._game.events.goals() | {Goal("deadlock"): BLOCKED, Goal("shut-out"): SHUT_OUT}
        self._batch = min(self.games_a_batch, max(-(-games // 2), 1))
        batches = range(0, games, self._batch)
        pairs = [self._new_pair() for _ in range(max(min(len(batches), _MOST_WORKERS), 1))]
        workers, self._envs = {worker for pair in pairs for worker in pair}, [player.env for player, _ in pairs]
        with ThreadPoolExecutor(budget.workers) as pool:
            running = [
                pool.submit(self._play_batches, pair, batches[index :: len(pairs)], games)
                for index, pair in enumerate(pairs)
            ]
            self.games = sum(budget.wait_for(running, lambda: self._stop(workers)))
        self.stopped_by: Limit | None = None
        if self.games < games:
            self.stopped_by = budget.out_of(budget.stopped_by or "work").limit
        budget.spend(self.steps + sum(worker.fuel_used for worker in workers) // FUEL_A_UNIT)
        if looping := self.seen(FOR_EVER):
            self.trace(looping.where)
            raise InternalError("native code met a must that fires for ever, and the interpreter did not")

    def _new_pair(self, trace_room: int = 0) -> Pair:
        sampling = self.sampling
        player = PlayoutWorker(self._game, sampling, sampling.variant, trace_room)
        if not (sampling.rival or (sampling.watch_order and self._game.events.pairs)):
            return player, player
        spare = PlayoutWorker(self._game, sampling, sampling.rival or sampling.variant)
        if sampling.watch_order:
            player.watch_order(self._game, spare)
        return player, spare

    def _stop(self, workers: Collection[PlayoutWorker]) -> None:
        stop(worker.env for worker in workers)

    def _run(self, pair: Pair, first: int, count: int) -> int:
        if self.sampling.rival:
            return self._kernels.run(compare_games, pair[0].env, pair[1].env, first, count)
        return self._kernels.run(play_games, pair[0].env, first, count)

    def _play_batches(self, pair: Pair, batches: range, games: int) -> int:
        """`batches` has the first game of each. Fuel comes batch by batch, so that hopeless games end soon."""
        played, advance = 0, len(batches) // _ADVANCED_SHARE
        for done, first in enumerate(batches, 1):
            if self.budget.is_spent or any(worker.env.fuel < 0 for worker in pair):
                break
            for worker in pair:
                worker.allow_fuel(self._fuel_a_batch * max(done, advance))
            played += self._run(pair, first, min(self._batch, games - first))
        return played

    @property
    def _fuel_a_batch(self) -> int:
        return self.budget.at_least(self.sampling.fuel) * self.games_a_batch

    def seen(self, event: int) -> EventCount:
        return count_event(self._envs, event)

    def count_of(self, goal: Goal) -> EventCount:
        """A deadlock here is only suspected, until the interpreter has checked its trace."""
        return self.seen(self._goals[goal]) if goal in self._goals else EventCount(0, 0, NEVER, 0)

    def samples(self, goal: Goal) -> list[tuple[int, int]]:
        """The first few games that seemed to show it, each with the number of moves that it took."""
        if (event := self._goals.get(goal)) is None:
            return []
        kept = (
            env.samples[event * SAMPLES : event * SAMPLES + min(env.events[event].games, SAMPLES)] for env in self._envs
        )
        games = sorted(chain.from_iterable(kept))[:SAMPLES]
        return [(game, self._again(game, None, 0).env.events[event].fewest_steps) for game in games]

    def triggered(self, claim: int) -> bool:
        """Whether the premise of the claim with that index ever held."""
        return bool(self.seen(self._game.events.triggered(claim)))

    @property
    def wins(self) -> list[int]:
        """By seat. A shared win counts for each."""
        return [sum(env.tally.wins[seat] for env in self._envs) for seat in range(self.sampling.variant.players)]

    @property
    def steps(self) -> int:
        """Choices made, by players and by chance."""
        return sum(env.tally.moves_made for env in self._envs)

    @cached_property
    def turns(self) -> Counter[int]:
        """How many games came to an ending after so many turns."""
        return +Counter(dict(enumerate(map(sum, zip(*(env.tally.turns[:] for env in self._envs), strict=True)))))

    @property
    def stalled(self) -> list[int]:
        """Some of the games that ran out of moves, and seemed to be going round."""
        return sorted(game for env in self._envs for game in env.tally.stalls[: env.tally.stall_count])[:MOST_STALLS]

    @property
    def cycles(self) -> dict[frozenset[str], EventCount]:
        """For each least set of rules that took a game round in a circle by choice."""
        found: dict[int, EventCount] = {}
        for cycle in (cycle for env in self._envs for cycle in env.tally.cycles.entries[: env.tally.cycles.count]):
            known = found.get(cycle.rules, EventCount(0, 0, NEVER, 0))
            games, soonest = (
                cycle.games + known.games,
                min((cycle.fewest_steps, cycle.game), (known.steps, known.where)),
            )
            found[cycle.rules] = EventCount(games, games, *soonest)
        names = [rule.name for rule in self._game.target.book.rules]
        return {
            frozenset(name for index, name in enumerate(names) if rules >> index % RULE_BITS & 1): found[rules]
            for rules in sorted(found)
            if not any(other & rules == other != rules for other in found)
        }

    def _again(self, game: int, moves: int | None, trace_room: int) -> PlayoutWorker:
        pair, budget = self._new_pair(trace_room), self.budget.with_grace
        env = pair[0].env
        env.cut_at = moves or 0
        for worker in pair:
            worker.allow_fuel(self._fuel_a_batch)
        budget.watch(lambda: self._run(pair, game, 1), lambda: self._stop(pair))
        # A game that was given up may have shown something first.
        if env.fuel < 0 and not 0 < env.cut_at <= env.steps:
            raise OutOfBudget(budget.stopped_by or "work")
        return pair[0]

    def trace(self, game: int, moves: int | None = None) -> Trace:
        """That game, or its first so many moves and the draws after them."""
        worker, variant = self._again(game, moves, 8 * self.sampling.most_moves + 128), self.sampling.variant
        order = worker.env.shuffled[: len(variant.deck)] if self.sampling.rival else []
        deck = [variant.book.deck.by_number[card] for card in order]
        return trace_from_undealt(variant, worker.actions, deck)

    def closed_states(self, game: int, moves: int | None, most_states: int) -> int | None:
        """How many states can follow that point of a game; None if an ending can, or they are too many."""
        compiled, worker = (
            CompiledGame(self._game.target, self.budget, successors, judging=False),
            self._again(game, moves, 0),
        )
        search = BreadthFirst(compiled, self.sampling.variant, worker.env.state, (), self.budget, shards=1)
        exits = [ENDED, *map(compiled.events.fault, compiled.target.book.faults)]
        ending = search.run(most_states=most_states, until=lambda: any(map(search.seen, exits)))
        return search.states if ending == "complete" and not any(map(search.seen, exits)) else None
