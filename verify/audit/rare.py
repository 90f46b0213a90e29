"""The faults that random play misses: Z3 and hill climbing on the real game, then every state of small decks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ...models import Variant
from ...solvers.budget import Budget, Limit, OutOfBudget
from ...solvers.codegen.env import ENDED
from ...solvers.codegen.targets import SMALL_DECK
from ...solvers.goals import Goal
from ...solvers.search.state_space import StateSpace
from ...solvers.simulation.playouts import Playouts
from ...solvers.simulation.worker import Sampling
from ...solvers.small_decks import live_rules, small_spaces
from ..check.evidence import Evidence, trace_in
from ..setups import dealable_under, in_words, is_among
from ..witness.witness import Witness
from .faults import finding_of
from .findings import Finding
from .survey import Survey, goals_of

_MOST_SMALL_STATES = 10_000
_PROOF_WORK, _QUICK_PROOF, _SMALL_DECKS_WORK = 50_000_000, 100_000, 3_000_000
# Of the work that `check` would take: for faults that induction failed on, and for those that it did not get to.
_SHARE_OF_A_CHECK, _LESSER_SHARE = 0.25, 0.015
_ONLY_BY_PLAY = ("shut-out", "rule-order")
# The game can be played with a small deck if at least this share of so many fair games comes to an ending.
_PLAYABLE, _GAMES_TO_TELL = 0.9, 200


@dataclass
class RareSearch:
    """`known` are the faults already found. `unconfirmed` has the limits met while a candidate was replayed."""

    surveys: Sequence[Survey]
    setups: Sequence[Variant]
    known: set[Goal]
    seed: int
    searched: list[str] = field(default_factory=list)
    unconfirmed: set[Limit] = field(default_factory=set)

    def _open(self, variant: Variant) -> list[Goal]:
        return [goal for goal in goals_of(variant) if goal not in self.known and goal.kind not in _ONLY_BY_PLAY]

    def on_the_real_deck(self, budget: Budget) -> Iterator[tuple[Finding, Goal]]:
        """Under the standard readings. Induction is asked about the first set-up, and the others if that was quick."""
        evidence = Evidence(self.setups, self.seed)
        first, others = replace(evidence, setups=self.setups[:1]), replace(evidence, setups=self.setups[1:])
        goals = list(dict.fromkeys(goal for setup in self.setups for goal in self._open(setup)))
        first.prove(goals, part := budget.allowing(_PROOF_WORK))
        proved = [goal for goal in goals if evidence.progress[goal].proved_for]
        if budget.scaled(_PROOF_WORK) - part.units_left < budget.scaled(_QUICK_PROOF):
            others.prove(proved, part)
        refuted = [goal for goal, each in evidence.progress.items() if each.failed_induction and not each.cut_short]
        leads = [goal for goal in goals if goal not in proved or goal in refuted]
        evidence.climb(leads, replace(budget, work=budget.work * _SHARE_OF_A_CHECK))
        evidence.climb([goal for goal in goals if goal not in leads], replace(budget, work=budget.work * _LESSER_SHARE))
        evidence.search_bounded(leads, replace(budget, work=budget.work * _SHARE_OF_A_CHECK))
        self.searched += [
            f"Z3, standard readings, {in_words(self.setups[:1])}: {len(proved)} of {len(goals)} possible faults proved "
            "impossible, and a bounded search at every set-up for the others",
            f"Hill climbing toward each open fault, standard readings, {in_words(self.setups)}",
        ]
        for goal in goals:
            if found := evidence.found.get(goal):
                self.known.add(goal)
                yield finding_of(found.witness), goal
            elif evidence.progress[goal].suspected:
                self.unconfirmed |= evidence.progress[goal].cut_short

    def on_small_decks(self, budget: Budget) -> Iterator[tuple[Finding, Goal]]:
        """Picks small decks under the standard readings, then searches them whole under each trial's readings."""
        budget, most_states = budget.allowing(_SMALL_DECKS_WORK), budget.scaled(_MOST_SMALL_STATES)
        # Each number of players takes its own code, and only a deck that is small itself can show a fault of the game.
        is_small = len(self.setups[0].deck) <= SMALL_DECK
        setups = [setup for setup in self.setups if is_small or setup.players == self.setups[0].players]
        smalls = [space.variant for space in small_spaces(setups, budget.part(0.5), most_states=most_states)]
        largest = [small for small in smalls if small.players == smalls[0].players][-1:]
        searches = states = 0
        for survey in self.surveys:
            for variant in dealable_under(survey.trial.variant.readings, largest if survey.trial.base else smalls):
                if budget.is_spent:
                    continue
                budget.tell(f"exploring {variant.setup}")
                space = StateSpace(variant, None, budget, one_of_many=True)
                complete = space.run(most_states=2 * most_states) == "complete"
                searches, states = searches + complete, states + space.states
                survey.covered |= set(filter(space.reached, live_rules(variant)))
                yield from self._found_in(space, survey, complete, budget)
        self.searched.append(f"Explicit states: {states:,} states of small decks, {searches} set-ups to their end")

    def _found_in(
        self, space: StateSpace, survey: Survey, complete: bool, budget: Budget
    ) -> Iterator[tuple[Finding, Goal]]:
        from ...solvers.smt import prove

        for goal in self._open(space.variant):
            try:
                trace = trace_in(space, goal) if goal.is_momentary or complete else None
            except OutOfBudget as out:
                self.unconfirmed.add(out.limit)
                continue
            if trace:
                small = not is_among(trace.variant, self.setups)
                if small and not self._is_playable(trace.variant, budget):
                    return
                self.known.add(goal)
                real, part = dealable_under(trace.variant.readings, self.setups), budget.allowing(_PROOF_WORK)
                # A fault of a small deck is not reported if it is proved impossible with the real one.
                if not (small and all(prove(setup, [goal], part, seed=self.seed) for setup in real)):
                    yield replace(finding_of(Witness.of(trace, goal), survey.trial.blamed), small_deck_only=small), goal

    def _is_playable(self, small: Variant, budget: Budget) -> bool:
        playouts = Playouts(Sampling(small, seed=self.seed), _GAMES_TO_TELL, budget.with_grace)
        return playouts.seen(ENDED).games >= _PLAYABLE * _GAMES_TO_TELL
