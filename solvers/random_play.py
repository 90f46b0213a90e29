"""Random play in native code. It tests; it proves nothing."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..models import Card, InternalError, Variant
from ..models.tree.rules import Rule
from . import fixed, kernels
from .budget import Budget
from .buffers import Buffer
from .codegen.dealing import play_from_undealt, undealt
from .codegen.program import Program, general_target
from .explicit.search import Search
from .goals import Goal
from .kernels import env as slots
from .plays import Play
from .sightings import Sighting, sighting

Style = Literal["uniform", "hunting", "greedy"]
_STYLES = {"uniform": slots.UNIFORM, "hunting": slots.HUNTING, "greedy": slots.GREEDY}
_GAMES_A_BATCH = 250
_ENTRY_WORDS = 1 + slots.ARG_WORDS


@dataclass(frozen=True)
class Sampling:
    """How games are played. `hunting` draws new weights for every rule and rank in each game, so its shares mean
    nothing. With a `rival`, each game is also played under those readings, until the two part."""

    variant: Variant
    style: Style = "uniform"
    seed: int = 0
    most_moves: int = 2000
    watch_cycles: bool = False
    rival: Variant | None = None


def _traits(rule: Rule) -> int:
    drawn = next((index for index, param in enumerate(rule.params, 1) if param.notation == "drawn"), 0)
    kinds = {slots.PASSING: rule.passing, slots.FREE: rule.takes_a_turn}
    kinds |= {slots.BY_LUCK: rule.is_luck, slots.ONLY_DRAWS: rule.only_draws}
    return sum(flag for flag, has in kinds.items() if has) | drawn << slots.DRAWN_SHIFT


class _Seat:
    """The memory in which one thread plays under one set of readings."""

    def __init__(self, program: Program, sampling: Sampling, variant: Variant, trace_room: int = 0) -> None:
        book, shape = program.target.book, program.target.shape
        self.env, self.tally = program.new_env(variant), Buffer(slots.TALLY_WORDS)
        self.state, self.trace = Buffer(shape.size // 8), Buffer(trace_room * _ENTRY_WORDS)
        self._undealt = Buffer.holding(shape.encode(undealt(variant)))
        for slot, value in {
            slots.SEED: sampling.seed % (1 << 62),
            slots.STYLE: _STYLES[sampling.style],
            slots.MOST_MOVES: sampling.most_moves,
            slots.WATCH_CYCLES: sampling.watch_cycles,
            slots.STATE_WORDS: shape.size // 8,
            slots.RULE_COUNT: len(book.rules),
            slots.TURN_AT: shape.counter[book.turn],
            slots.WON_AT: shape.counter[book.won],
            slots.STOCK_AT: shape.mask[book.dealing.stock],
            slots.UNDEALT: self._undealt.address,
            slots.STATE: self.state.address,
            slots.TRACE: self.trace.address,
            slots.TRACE_ROOM: trace_room,
            slots.TALLY: self.tally.address,
        }.items():
            self.env.words[slot] = value
        self.env.write(slots.TRAITS, map(_traits, book.rules))
        self.env.write(slots.RULE_WEIGHTS, [1] * len(book.rules))


class Playouts:
    """Plays up to so many games, fewer if time runs out. Any of them can be played again by its number."""

    def __init__(self, sampling: Sampling, games: int, budget: Budget) -> None:
        sampling.variant.check_dealable()
        fixed.load(budget)
        self.sampling, self._budget = sampling, budget
        self._target = general_target(undealt(sampling.variant).variant.book)
        self._program = budget.loading(lambda told: Program(self._target, "sampling", told))
        self._goals = self._program.events.goals()
        self._goals |= {Goal("deadlock"): slots.BLOCKED, Goal("shut-out"): slots.SHUT_OUT}
        batches = iter(range(0, games, _GAMES_A_BATCH))
        workers = max(min(budget.workers, games // _GAMES_A_BATCH), 1)
        self._seats = [self._new_seats() for _ in range(workers)]
        self._stopping = False
        with ThreadPoolExecutor(workers) as pool:
            try:
                self.games = sum(pool.map(lambda seats: self._play_batches(seats, batches, games), self._seats))
            finally:
                self._stopping = True
        if looping := self.seen(slots.FOR_EVER):
            self.play(looping.where)
            raise InternalError("native code met a must that fires for ever, and the interpreter did not")

    def _new_seats(self, trace_room: int = 0) -> tuple[_Seat, _Seat]:
        sampling, program = self.sampling, self._program
        return _Seat(program, sampling, sampling.variant, trace_room), _Seat(
            program, sampling, sampling.rival or sampling.variant
        )

    def _run(self, seats: tuple[_Seat, _Seat], first: int, count: int) -> None:
        kernel = kernels.compare_games if self.sampling.rival else kernels.play_games
        fixed.run(kernel, seats[0].env.address, seats[1].env.address, first, count)

    def _play_batches(self, seats: tuple[_Seat, _Seat], batches: Iterator[int], games: int) -> int:
        played = 0
        while not (self._stopping or self._budget.is_spent) and (first := next(batches, None)) is not None:
            count = min(_GAMES_A_BATCH, games - first)
            self._run(seats, first, count)
            played += count
        return played

    def seen(self, event: int) -> Sighting:
        return sighting([seat.env for seat, _ in self._seats], event)

    def sighted(self, goal: Goal) -> Sighting:
        """A deadlock here is only suspected, until the interpreter has checked its play."""
        return self.seen(self._goals[goal]) if goal in self._goals else Sighting(0, 0, slots.NEVER, 0)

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
    def cycles(self) -> dict[frozenset[str], Sighting]:
        """For each least set of rules that took a game round in a circle by choice."""
        found: dict[int, Sighting] = {}
        for seat, _ in self._seats:
            for index in range(seat.tally.words[slots.CYCLES]):
                rules, *best, games = seat.tally.read(slots.CYCLES + 1 + index * slots.CYCLE_WORDS, slots.CYCLE_WORDS)
                if known := found.get(rules):
                    best, games = min(best, [known.steps, known.where]), games + known.games
                found[rules] = Sighting(games, games, *best)
        names = [rule.name for rule in self._target.book.rules]
        return {
            frozenset(name for index, name in enumerate(names) if rules >> index % 62 & 1): found[rules]
            for rules in sorted(found)
            if not any(other & rules == other != rules for other in found)
        }

    def _again(self, game: int, moves: int | None, trace_room: int) -> _Seat:
        seats = self._new_seats(trace_room)
        if moves is not None:
            seats[0].env.words[slots.CUT_AT] = moves
        self._run(seats, game, 1)
        return seats[0]

    def play(self, game: int, moves: int | None = None) -> Play:
        """That game, or its first so many moves and the draws after them."""
        seat = self._again(game, moves, 8 * self.sampling.most_moves + 128)
        entries = [seat.trace.read(k * _ENTRY_WORDS, _ENTRY_WORDS) for k in range(seat.env.words[slots.TRACE_LENGTH])]
        variant = self.sampling.variant
        deck = list(map(Card, seat.env.read(slots.SHUFFLED, len(variant.deck)))) if self.sampling.rival else None
        return play_from_undealt(variant, [(entry[0], entry[1:]) for entry in entries], deck)

    def closed_states(self, game: int, moves: int | None, most_states: int) -> int | None:
        """How many states can follow that point of a game; None if an ending can, or they are too many."""
        program = self._budget.loading(lambda told: Program(self._target, "counting", told))
        state = bytes(self._again(game, moves, 0).state.words)
        search = Search(program, self.sampling.variant, state, (), self._budget, small=True)
        exits = [slots.ENDED, *map(program.events.fault, self._target.book.faults)]
        stop = search.run(most_states=most_states, until=lambda: any(map(search.seen, exits)))
        return search.states if stop == "complete" and not any(map(search.seen, exits)) else None
