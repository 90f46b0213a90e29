"""The faults that random play misses: Z3 on the real game, then every state of small decks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ...models import Variant
from ...solvers.budget import Budget
from ...solvers.explicit.space import Space
from ...solvers.goals import Goal
from ...solvers.small_setups import live_rules, small_spaces
from ..evidence import Evidence, play_in
from ..setups import in_words
from ..witness import Witness
from .faults import finding_of
from .findings import Finding
from .survey import Survey, goals_of

_MOST_SMALL_STATES = 30_000
_BOUNDED_SECONDS = 4


@dataclass
class RareSearch:
    """`known` are the faults that have been found already."""

    surveys: Sequence[Survey]
    setups: Sequence[Variant]
    known: set[Goal]
    seed: int
    searched: list[str] = field(default_factory=list)

    def _open(self, variant: Variant) -> list[Goal]:
        return [goal for goal in goals_of(variant) if goal not in self.known and goal.kind != "shut-out"]

    def by_solver(self, budget: Budget) -> Iterator[tuple[Finding, Goal]]:
        """Under the standard readings, at the first set-up."""
        evidence, goals = Evidence(self.setups[:1], self.seed), self._open(self.setups[0])
        evidence.prove(goals, budget.share(0.5))
        evidence.search_bounded(goals, budget.share(0.5, at_most=_BOUNDED_SECONDS))
        self.searched.append(
            f"Z3, standard readings, {in_words(self.setups[:1])}: {len(evidence.proved)} of {len(goals)} possible "
            "faults proved impossible, and a bounded search for the others"
        )
        for goal, found in evidence.found.items():
            self.known.add(goal)
            yield finding_of(found.witness), goal

    def on_small_decks(self, budget: Budget) -> Iterator[tuple[Finding, Goal]]:
        """The set-ups that suit the standard readings, under every trial's."""
        fewest = min(self.setups, key=lambda setup: setup.players)
        smalls = [space.variant for space in small_spaces(fewest, budget, most_states=_MOST_SMALL_STATES)]
        searches = states = 0
        for survey in self.surveys:
            # Other readings get only the two largest, to keep the audit short.
            for small in smalls[-2:] if survey.trial.base else smalls:
                variant = replace(small, readings=survey.trial.variant.readings)
                if budget.is_spent or not variant.can_be_dealt:
                    continue
                budget.tell(f"exploring {variant.setup}")
                space = Space(variant, None, budget, one_of_many=True)
                complete = space.run(most_states=2 * _MOST_SMALL_STATES) == "complete"
                searches, states = searches + complete, states + space.states
                survey.at_work |= set(filter(space.reached, live_rules(variant)))
                yield from self._found_in(space, survey, complete, budget)
        self.searched.append(f"Explicit states: {states:,} states of small decks, {searches} set-ups to their end")

    def _found_in(self, space: Space, survey: Survey, complete: bool, budget: Budget) -> Iterator[tuple[Finding, Goal]]:
        from ...solvers.smt import prove

        for goal in self._open(space.variant):
            if (goal.is_momentary or complete) and (play := play_in(space, goal)):
                self.known.add(goal)
                small = play.variant.deck != self.setups[0].deck
                real = [replace(setup, readings=play.variant.readings) for setup in self.setups]
                if not (small and all(prove(setup, [goal], budget.share(0.2), seed=self.seed) for setup in real)):
                    yield replace(finding_of(Witness.of(play, goal), survey.trial.blamed), small_deck_only=small), goal
