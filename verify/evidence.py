"""What the three engines have shown so far about some set-ups, and the witnesses that they found."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..models import Variant
from ..solvers.budget import Budget
from ..solvers.explicit import graph
from ..solvers.explicit.space import Space
from ..solvers.goals import Goal, closed_set
from ..solvers.hunting import Hunt
from ..solvers.plays import Play
from ..solvers.shrinking import showing, shrink
from ..solvers.small_setups import live_rules
from .witness import MOST_STATES_CHECKED, Witness

# Bounded search is quick only when shallow.
_MOST_BOUNDED_MOVES = 5
_STOPS = {"seconds": "time ran out", "memory": "memory ran out", "states": "it was given up", "found": "it was stopped"}


@dataclass(frozen=True)
class Found:
    """`shortest` only if no play of that set-up has fewer steps."""

    witness: Witness
    engine: str
    shortest: bool = False


@dataclass(frozen=True)
class Searched:
    """A set-up of which every state was visited. `goals` are those that it rules out; `fired`, its rules at work."""

    variant: Variant
    states: int
    up_to_suits: bool
    goals: frozenset[Goal]
    fired: frozenset[Goal]


def play_in(space: Space, goal: Goal) -> Play | None:
    """A shrunk play that shows a goal, if the search met one. Traps and cycles need a complete search."""
    if goal.kind in ("deadlock", "trap"):
        play = space.play_into(graph.DEADLOCK_CORE if goal.kind == "deadlock" else graph.TRAP_CORE)
    elif goal.kind in ("endless", "cycle"):
        play = space.play_round(by_choice=goal.kind == "endless")
    else:
        play = space.play_to(goal) if space.reached(goal) else None
    closed = closed_set(play.run().final, MOST_STATES_CHECKED) if play and not goal.is_momentary else None
    return shrink(play, showing(goal, closed.leeway if closed else 0)) if play else None


@dataclass
class Evidence:
    setups: Sequence[Variant]
    seed: int
    found: dict[Goal, Found] = field(default_factory=dict)
    proved: set[Goal] = field(default_factory=set)
    searched: list[Searched] = field(default_factory=list)
    games: int = 0
    all_games_played: bool = False
    # How far each engine got with what it did not settle.
    stops: list[str] = field(default_factory=list)
    at_work: set[Goal] = field(default_factory=set)
    spoke: set[int] = field(default_factory=set)

    def open_among(self, goals: Iterable[Goal]) -> list[Goal]:
        return [goal for goal in goals if goal not in self.found and goal not in self.proved]

    def play_randomly(self, goals: Sequence[Goal], games: int, budget: Budget) -> None:
        each, hunts = -(-games // len(self.setups)), []
        cycles = any(goal.kind in ("endless", "cycle") for goal in goals)  # watching for them triples a game's cost
        for setup in self.setups:
            budget.tell(f"random play: {setup.setup}")
            hunts.append(hunt := Hunt(setup, each, each, self.seed, budget, cycles=cycles))
            self.at_work |= {goal for goal in live_rules(setup) if hunt.lead(goal)}
            self.spoke |= set(filter(hunt.spoke, range(len(setup.book.claims))))
        self.games, self.all_games_played = sum(hunt.games for hunt in hunts), all(hunt.finished for hunt in hunts)
        if not self.all_games_played:
            self.stops.append(f"time ran out after {self.games:,} of {2 * each * len(hunts):,} random games")
        for goal in goals:
            for lead in sorted(filter(None, (hunt.lead(goal) for hunt in hunts)), key=lambda lead: lead.moves):
                if play := lead.confirmed():
                    self.found[goal] = Found(Witness.of(play, goal), "random play")
                    break

    def prove(self, goals: Sequence[Goal], budget: Budget) -> None:
        """A deadlock is the hardest to rule out, so it goes last, where it cannot use up the others' time."""
        left = [goal for goal in self.open_among(goals) if goal.kind not in ("trap", "cycle")]
        self._prove_everywhere([goal for goal in left if goal.kind != "deadlock"], budget)
        self._prove_everywhere([goal for goal in left if goal.kind == "deadlock"], budget)

    def _prove_everywhere(self, left: list[Goal], budget: Budget) -> None:
        from ..solvers.smt import prove

        for done, setup in enumerate(self.setups):
            if left:
                budget.tell(f"induction: {setup.setup}")
                # A goal that fails is dropped, so the first set-up is the dearest.
                share = budget.share(min(2 / (len(self.setups) - done), 1))
                left = list(prove(setup, left, share, seed=self.seed))
        self.proved |= set(left)

    def search_bounded(self, goals: Sequence[Goal], budget: Budget) -> None:
        """Looks for a play where there is none yet, and for a shorter one where there is."""
        from ..solvers.smt import search

        goals = [goal for goal in goals if goal.is_momentary and goal.kind != "cycle" and goal not in self.proved]
        goals.sort(key=lambda goal: goal not in self.found)
        for done, goal in enumerate(goals):
            known = self.found.get(goal)
            setup = known.witness.variant if known else self.setups[0]
            most = len(known.witness.steps) - 1 if known else _MOST_BOUNDED_MOVES
            if known and most < 0:
                self.found[goal] = Found(known.witness, known.engine, shortest=True)
            if most < 0 or budget.is_spent or (known and known.shortest):
                continue
            budget.tell(f"bounded search: {goal.name or goal.kind}")
            share = budget.share(1 if known else 1 / (len(goals) - done))
            bounded = search(setup, goal, share, most_moves=min(most, _MOST_BOUNDED_MOVES))
            if bounded.play:
                self.found[goal] = Found(Witness.of(bounded.play, goal), "bounded search", shortest=True)
            elif known and bounded.cleared >= most:
                self.found[goal] = Found(known.witness, known.engine, shortest=True)

    def take_in(self, space: Space, goals: Sequence[Goal]) -> None:
        """A search that has run, to its end or not."""
        search, variant = space.search, space.variant
        complete = search.stop == "complete"
        fired = frozenset(filter(space.reached, live_rules(variant)))
        self.at_work |= fired
        self.spoke |= set(filter(space.spoke, range(len(variant.book.claims))))
        cleared = set()
        for goal in self.open_among(goals):
            needs_edges = goal.kind in ("deadlock", "trap", "cycle")
            if needs_edges and not (complete and space.analysed):
                continue
            if play := play_in(space, goal):
                self.found[goal] = Found(Witness.of(play, goal), "explicit search")
            else:
                cleared.add(goal)
        if complete:
            self.searched.append(Searched(variant, search.states, space.up_to_suits, frozenset(cleared), fired))
        if not complete or (any(not goal.is_momentary for goal in goals) and not space.analysed):
            cause = "its edges outgrew the budget" if complete else _STOPS[search.stop or "seconds"]
            self.stops.append(
                f"{cause} after {search.states:,} states of {variant.setup}, {len(search.layers) - 1} steps deep"
            )
