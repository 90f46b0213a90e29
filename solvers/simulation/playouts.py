"""Random play in native code. It tests; it proves nothing."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from ...models import Card, InternalError
from .. import fixed, kernels
from ..budget import FUEL_A_UNIT, Budget, Limit, OutOfBudget
from ..codegen.compiled_game import CompiledGame, general_target, is_out_of_fuel, stop
from ..codegen.dealing import trace_from_undealt, undealt
from ..codegen.event_counts import EventCount, sighting
from ..goals import Goal
from ..kernels import env as slots
from ..search.bfs import BreadthFirst
from ..trace import Trace
from .worker import PlayoutWorker, Sampling

_GAMES_A_BATCH = 250
# Games are dealt out to so many seats whatever the number of cores, so that each seat's tally is always the same.
_MOST_SEATS = 8
_ADVANCED_SHARE = 8  # one part in so many of the fuel is there from the start


class Playouts:
    """Plays so many games, or fewer if it is `stopped_by` a limit. Any of them can be played again by its number."""

    def __init__(self, sampling: Sampling, games: int, budget: Budget) -> None:
        sampling.variant.check_dealable()
        fixed.load(budget)
        self.sampling, self.budget = sampling, budget
        self._target = general_target(undealt(sampling.variant).variant.book)
        self._program = budget.loading(lambda told: CompiledGame(self._target, "sampling", told))
        self._goals = self._program.events.goals()
        self._goals |= {Goal("deadlock"): slots.BLOCKED, Goal("shut-out"): slots.SHUT_OUT}
        batches = range(0, games, _GAMES_A_BATCH)
        self._seats = [self._new_seats() for _ in range(max(min(len(batches), _MOST_SEATS), 1))]
        with ThreadPoolExecutor(budget.workers) as pool:
            running = [
                pool.submit(self._play_batches, seats, batches[index :: len(self._seats)], games)
                for index, seats in enumerate(self._seats)
            ]
            self.games = sum(budget.wait_for(running, lambda: stop(s.env for seats in self._seats for s in seats)))
        self.stopped_by: Limit | None = (
            None if self.games == games else budget.out_of(budget.stopped_by or "work").limit
        )
        budget.spend(self.steps + sum(seat.fuel_used for seats in self._seats for seat in seats) // FUEL_A_UNIT)
        if looping := self.seen(slots.FOR_EVER):
            self.trace(looping.where)
            raise InternalError("native code met a must that fires for ever, and the interpreter did not")

    def _new_seats(self, trace_room: int = 0) -> tuple[PlayoutWorker, PlayoutWorker]:
        sampling, program = self.sampling, self._program
        return PlayoutWorker(program, sampling, sampling.variant, trace_room), PlayoutWorker(
            program, sampling, sampling.rival or sampling.variant
        )

    def _run(self, seats: tuple[PlayoutWorker, PlayoutWorker], first: int, count: int) -> int:
        kernel = kernels.compare_games if self.sampling.rival else kernels.play_games
        return fixed.run(kernel, seats[0].env.address, seats[1].env.address, first, count)

    def _play_batches(self, seats: tuple[PlayoutWorker, PlayoutWorker], batches: range, games: int) -> int:
        """`batches` has the first game of each. Fuel comes batch by batch, so that hopeless games end soon."""
        played, advance = 0, len(batches) // _ADVANCED_SHARE
        for done, first in enumerate(batches, 1):
            if self.budget.is_spent or any(is_out_of_fuel(seat.env) for seat in seats):
                break
            for seat in seats:
                seat.allow_fuel(self._fuel_a_game * _GAMES_A_BATCH * max(done, advance))
            played += self._run(seats, first, min(_GAMES_A_BATCH, games - first))
        return played

    @property
    def _fuel_a_game(self) -> int:
        return self.budget.at_least(self.sampling.fuel)

    def seen(self, event: int) -> EventCount:
        return sighting([seat.env for seat, _ in self._seats], event)

    def sighted(self, goal: Goal) -> EventCount:
        """A deadlock here is only suspected, until the interpreter has checked its play."""
        return self.seen(self._goals[goal]) if goal in self._goals else EventCount(0, 0, slots.NEVER, 0)

    def spoke(self, claim: int) -> bool:
        """Whether the premise of the claim with that index ever held."""
        return bool(self.seen(self._program.events.spoke(claim)))

    def _summed(self, index: int, count: int) -> list[int]:
        return [sum(each) for each in zip(*(seat.tally.read(index, count) for seat, _ in self._seats), strict=True)]

    @property
    def wins(self) -> list[int]:
        """By seat. A shared win counts for each."""
        return self._summed(slots.WINS, self.sampling.variant.players)

    @property
    def steps(self) -> int:
        """Choices made, by players and by chance."""
        return self._summed(slots.MOVES_MADE, 1)[0]

    @cached_property
    def turns(self) -> Counter[int]:
        """How many games came to an ending after so many turns."""
        return +Counter(dict(enumerate(self._summed(slots.TURNS, slots.MOST_TURNS + 1))))

    @property
    def stalled(self) -> list[int]:
        """Some of the games that ran out of moves."""
        tallies = [seat.tally for seat, _ in self._seats]
        listed = sorted(game for tally in tallies for game in tally.read(slots.STALLS, tally.words[slots.STALL_COUNT]))
        return listed[: slots.MOST_STALLS]

    @property
    def cycles(self) -> dict[frozenset[str], EventCount]:
        """For each least set of rules that took a game round in a circle by choice."""
        found: dict[int, EventCount] = {}
        for seat, _ in self._seats:
            for index in range(seat.tally.words[slots.CYCLES]):
                rules, *best, games = seat.tally.read(slots.CYCLES + 1 + index * slots.CYCLE_WORDS, slots.CYCLE_WORDS)
                if known := found.get(rules):
                    best, games = min(best, [known.steps, known.where]), games + known.games
                found[rules] = EventCount(games, games, *best)
        names = [rule.name for rule in self._target.book.rules]
        return {
            frozenset(name for index, name in enumerate(names) if rules >> index % 62 & 1): found[rules]
            for rules in sorted(found)
            if not any(other & rules == other != rules for other in found)
        }

    def _again(self, game: int, moves: int | None, trace_room: int) -> PlayoutWorker:
        seats = self._new_seats(trace_room)
        if moves is not None:
            seats[0].env.words[slots.CUT_AT] = moves
        for seat in seats:
            seat.allow_fuel(self._fuel_a_game * _GAMES_A_BATCH)
        budget = self.budget.with_grace
        budget.watch(lambda: self._run(seats, game, 1), lambda: stop(seat.env for seat in seats))
        # A game that was given up may have shown something first.
        if is_out_of_fuel(seats[0].env) and not 0 < (moves or 0) <= seats[0].env.words[slots.STEPS]:
            raise OutOfBudget(budget.stopped_by or "work")
        return seats[0]

    def trace(self, game: int, moves: int | None = None) -> Trace:
        """That game, or its first so many moves and the draws after them."""
        seat = self._again(game, moves, 8 * self.sampling.most_moves + 128)
        variant = self.sampling.variant
        deck = list(map(Card, seat.env.read(slots.SHUFFLED, len(variant.deck)))) if self.sampling.rival else None
        return trace_from_undealt(variant, seat.choices(seat.trace), deck)

    def closed_states(self, game: int, moves: int | None, most_states: int) -> int | None:
        """How many states can follow that point of a game; None if an ending can, or they are too many."""
        program = self.budget.loading(lambda told: CompiledGame(self._target, "counting", told))
        state = bytes(self._again(game, moves, 0).state.words)
        search = BreadthFirst(program, self.sampling.variant, state, (), self.budget, small=True)
        exits = [slots.ENDED, *map(program.events.fault, self._target.book.faults)]
        ending = search.run(most_states=most_states, until=lambda: any(map(search.seen, exits)))
        return search.states if ending == "complete" and not any(map(search.seen, exits)) else None
