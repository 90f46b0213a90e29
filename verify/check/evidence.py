"""Runs each of `check`'s engines, and records what it shows: witnesses, proofs, complete searches and limits met."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ...models import Variant
from ...solvers.budget import Budget, Limit, OutOfBudget
from ...solvers.failed_induction import FailedInduction
from ...solvers.goals import Goal
from ...solvers.search import scc
from ...solvers.search.state_space import StateSpace
from ...solvers.shrink import confirmed
from ...solvers.simulation.hill_climbing import can_climb_to, climb
from ...solvers.simulation.swarm import Swarm
from ...solvers.small_decks import live_rules
from ...solvers.trace import Trace
from ..obligations import ObligationFolder
from ..setups import is_among
from ..witness.witness import MOST_STATES_CHECKED, Witness

# Default amounts of work. Induction has its own for each set-up, since a proof needs them all.
_PROOF_WORK = 200_000_000
_CLIMBING_WORK, _MOST_WORK_A_CLIMB, _LEAST_WORK_A_CLIMB = 60_000_000, 30_000_000, 2_000_000
_BOUNDED_WORK, _LEAST_BOUNDED_WORK = 30_000_000, 1_000_000
# Bounded search goes as deep as its work takes it, up to here. It looks less far for a shorter play than a known one.
_MOST_BOUNDED_MOVES, _MOST_MOVES_OF_A_SHORTER_PLAY = 30, 5
_LIMITS = {"seconds": "time", "memory": "memory", "work": "work"}


@dataclass(frozen=True)
class FoundWitness:
    """It is `shortest` if no play of its set-up has fewer steps, and `shrunk` if none of its steps can be left out."""

    witness: Witness
    engine: str
    shrunk: bool
    shortest: bool = False


@dataclass(frozen=True)
class CompleteSearch:
    """A set-up of which every state was visited. It rules out `goals`, and `fired` has the rules that applied in it."""

    variant: Variant
    states: int
    up_to_suits: bool
    goals: frozenset[Goal]
    fired: frozenset[Goal]
    can_end: bool


@dataclass
class Progress:
    """How far the engines got with one goal. It is `suspected` if a play seemed to show it, and was not replayed."""

    proved_for: list[Variant] = field(default_factory=list)
    cut_short: set[Limit] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    suspected: bool = False
    failed_induction: FailedInduction | None = None


def ran_out(limits: Iterable[Limit]) -> str:
    return f"{' and '.join(_LIMITS[limit] for limit in sorted(limits))} ran out"


def trace_in(space: StateSpace, goal: Goal) -> Trace | None:
    """A shrunk play that shows a goal, if the search met one. Traps and cycles need a complete search."""
    budget = space.search.budget
    with budget.with_grace.interpreting():
        if goal.kind in ("deadlock", "trap"):
            trace = space.trace_into(scc.DEADLOCK_CORE if goal.kind == "deadlock" else scc.TRAP_CORE)
        elif goal.kind == "unmet":
            trace = space.trace_while_waiting(goal)
        elif goal.kind in ("endless", "cycle"):
            trace = space.trace_round(by_choice=goal.kind == "endless")
        else:
            trace = space.trace_to(goal) if space.reached(goal) else None
    if trace is None:
        return None
    if shown := confirmed(lambda: trace, goal, budget, MOST_STATES_CHECKED):
        return shown
    raise budget.out_of("work")  # more states can follow than the interpreter lists


@dataclass
class Evidence:
    """`found` has witnesses at the set-ups that were asked about, and `found_small` those on small decks.

    `covered` has the rules seen to apply, and `triggered_claims` the claims whose requirements were seen to hold.
    """

    setups: Sequence[Variant]
    seed: int
    folder: ObligationFolder | None = None  # for the obligations of proofs
    found: dict[Goal, FoundWitness] = field(default_factory=dict)
    found_small: dict[Goal, FoundWitness] = field(default_factory=dict)
    progress: defaultdict[Goal, Progress] = field(default_factory=lambda: defaultdict(Progress))
    searched: list[CompleteSearch] = field(default_factory=list)
    games: int = 0
    all_games_played: bool = False
    covered: set[Goal] = field(default_factory=set)
    triggered_claims: set[int] = field(default_factory=set)

    @property
    def proved(self) -> set[Goal]:
        """The goals that induction has ruled out at every set-up."""
        return {goal for goal, progress in self.progress.items() if len(progress.proved_for) == len(self.setups)}

    def open_setups(self, goal: Goal) -> list[Variant]:
        """The set-ups at which the goal is neither reached nor ruled out."""
        settled = [*self.progress[goal].proved_for, *(each.variant for each in self.searched if goal in each.goals)]
        return [] if goal in self.found else [setup for setup in self.setups if setup not in settled]

    def record_limits(self, goals: Iterable[Goal], limits: Iterable[Limit], where: str) -> None:
        """Records that an engine met these limits while those goals were open."""
        for goal in goals if (limits := set(limits)) else ():
            progress = self.progress[goal]
            if "seconds" not in progress.cut_short:  # no later engine gets anywhere
                progress.notes.append(f"{ran_out(limits)} {where}")
            progress.cut_short |= limits

    @contextmanager
    def _replaying(self, goal: Goal) -> Iterator[None]:
        try:
            yield
        except OutOfBudget as out:
            self.progress[goal].suspected = True
            self.record_limits([goal], [out.limit], "while a play that seems to show it was replayed")

    def _keep(self, trace: Trace, goal: Goal, engine: str, *, shortest: bool = False) -> None:
        found = self.found if is_among(trace.variant, self.setups) else self.found_small
        found[goal] = FoundWitness(Witness.of(trace, goal), engine, trace.shrunk, shortest)

    def play_randomly(self, goals: Sequence[Goal], games: int, budget: Budget) -> None:
        each, swarms = -(-games // len(self.setups)), []
        cycles = any(goal.kind in ("endless", "cycle", "unmet") for goal in goals)  # watching for them slows play
        for setup in self.setups:
            budget.tell(f"random play: {setup.setup}")
            swarms.append(swarm := Swarm(setup, each, each, self.seed, budget, cycles=cycles))
            self.covered |= {goal for goal in live_rules(setup) if swarm.candidate(goal)}
            self.triggered_claims |= set(filter(swarm.triggered, range(len(setup.book.claims))))
        limits = {swarm.stopped_by for swarm in swarms if swarm.stopped_by}
        self.games, self.all_games_played = sum(swarm.games for swarm in swarms), not limits
        self.record_limits(goals, limits, f"after {self.games:,} of {2 * each * len(swarms):,} random games")
        for goal in goals:
            with self._replaying(goal):
                candidates = [candidate for swarm in swarms if (candidate := swarm.candidate(goal))]
                candidates.sort(key=lambda candidate: candidate.length)
                if trace := next(filter(None, (candidate.confirmed() for candidate in candidates)), None):
                    self._keep(trace, goal, "random play")
                elif goal.kind == "trap" and not (limits or budget.seconds_left):
                    self.record_limits([goal], ["seconds"], "while long games were examined")

    def prove(self, goals: Sequence[Goal], budget: Budget) -> None:
        """A goal that fails for one set-up can no longer be `proved`, so it is left to the other engines."""
        from ...solvers.smt import Prover

        left = [goal for goal in goals if goal not in self.found and goal.kind not in ("trap", "cycle", "unmet")]
        for setup in self.setups:
            if left:
                budget.tell(f"induction: {setup.setup}")
                part = budget.allowing(_PROOF_WORK)
                prover = Prover(setup, part, self.seed, transcribe=self.folder is not None)
                proofs = prover.prove(left)
                if self.folder:
                    self.folder.write(setup, prover)
                self.record_limits(
                    [goal for goal in left if goal not in proofs], part.ran_out, f"in induction for {setup.setup}"
                )
                for goal, failed in prover.failures.items():
                    self.progress[goal].failed_induction = failed
                left = list(proofs)
                for goal in left:
                    self.progress[goal].proved_for.append(setup)

    def _open_pairs(self, goals: Iterable[Goal]) -> list[tuple[Goal, Variant]]:
        return [(goal, setup) for goal in goals for setup in self.open_setups(goal)]

    def climb(self, goals: Sequence[Goal], budget: Budget) -> None:
        """Hill climbing: steers random play toward each goal that is still open."""
        pairs = self._open_pairs(filter(can_climb_to, goals))
        for goal, setup in pairs:
            if not budget.seconds_left:
                self.record_limits([goal], ["seconds"], "in hill climbing")
            elif goal not in self.found:
                budget.tell(f"hill climbing: {goal.name or goal.kind}, {setup.setup}")
                work = min(max(_CLIMBING_WORK // len(pairs), _LEAST_WORK_A_CLIMB), _MOST_WORK_A_CLIMB)
                with self._replaying(goal):
                    if trace := climb(setup, goal, budget.allowing(work), self.seed):
                        self._keep(trace, goal, "hill climbing")
                    elif not budget.seconds_left:
                        self.record_limits([goal], ["seconds"], "in hill climbing")

    def search_bounded(self, goals: Sequence[Goal], budget: Budget) -> None:
        """Looks for a play at each set-up where a goal is open."""
        from ...solvers.smt import can_search_for, search

        pairs, cleared = self._open_pairs(filter(can_search_for, goals)), defaultdict[Goal, list[int]](list)
        limits = defaultdict[Goal, set[Limit]](set)
        for goal, setup in pairs:
            if goal not in self.found:
                budget.tell(f"bounded search: {goal.name or goal.kind}, {setup.setup}")
                part = budget.allowing(max(_BOUNDED_WORK // len(pairs), _LEAST_BOUNDED_WORK))
                bounded = search(setup, goal, part, most_moves=_MOST_BOUNDED_MOVES, seed=self.seed)
                if bounded.trace:
                    self._keep(bounded.trace, goal, "bounded search", shortest=bounded.is_shortest)
                cleared[goal].append(bounded.cleared)
                limits[goal] |= part.ran_out if bounded.cleared < _MOST_BOUNDED_MOVES else set()
        for goal in cleared.keys() - self.found.keys():
            moves = min(cleared[goal])
            reach = f"plays of up to {moves} step{'s' * (moves != 1)}" if moves >= 0 else "no play"
            self.record_limits([goal], limits[goal], f"in bounded search, which cleared {reach}")
            self.progress[goal].notes += [] if limits[goal] else [f"bounded search cleared {reach}"]

    def shorten(self, goals: Sequence[Goal], budget: Budget) -> None:
        """Looks for a shorter play than each that was found, or shows that there is none."""
        from ...solvers.smt import can_search_for, search

        for goal in filter(can_search_for, goals):
            known = self.found[goal]
            steps = len(known.witness.steps)
            if not steps:
                self.found[goal] = replace(known, shortest=True)
            elif not known.shortest:
                budget.tell(f"looking for a shorter play: {goal.name or goal.kind}")
                part, most = budget.allowing(_BOUNDED_WORK), min(steps - 1, _MOST_MOVES_OF_A_SHORTER_PLAY)
                bounded = search(known.witness.variant, goal, part, most_moves=most, seed=self.seed)
                if bounded.trace and len(bounded.trace.moves) < steps:
                    self._keep(bounded.trace, goal, "bounded search", shortest=bounded.is_shortest)
                elif bounded.cleared >= steps - 1:
                    self.found[goal] = replace(known, shortest=True)
                self.record_limits([goal], part.ran_out & {"seconds"}, "in the search for a shorter play")

    def record_search(self, space: StateSpace, goals: Sequence[Goal]) -> None:
        """Records the witnesses of an explicit search and, if it was complete, the goals that it rules out."""
        search, variant = space.search, space.variant
        complete = search.stop == "complete"
        fired = frozenset(filter(space.reached, live_rules(variant)))
        self.covered |= fired
        self.triggered_claims |= set(filter(space.triggered, range(len(variant.book.claims))))
        cleared: set[Goal] = set()
        where = f"after {search.states:,} states of {variant.setup}, {len(search.layers) - 1} steps deep"
        for goal in [goal for goal in goals if goal not in self.found and goal not in self.found_small]:
            if goal.kind not in ("deadlock", "trap", "cycle", "unmet") or (complete and space.analysed):
                with self._replaying(goal):
                    if trace := trace_in(space, goal):
                        self._keep(trace, goal, "explicit search")
                    elif complete:
                        cleared.add(goal)
            if space.stopped_by and goal not in cleared and goal not in self.found:
                self.record_limits([goal], [space.stopped_by], where)
        if complete:
            done = CompleteSearch(variant, search.states, space.up_to_suits, frozenset(cleared), fired, space.can_end)
            self.searched.append(done)
