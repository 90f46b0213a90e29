"""How much random play each set of readings gets. It goes on in rounds for as long as it meets something new."""

from collections.abc import Sequence

from ...models import Variant
from ...solvers.budget import Budget
from ...solvers.goals import Goal
from ...solvers.simulation.playouts import Playouts
from ...solvers.simulation.worker import Sampling
from .plan import Trial, agree_on, meaning_of
from .survey import FaultKey, Survey

# The moves of a round's fair games, at all set-ups together: for the standard readings, and for each other trial.
_STANDARD_MOVES, _OTHER_MOVES, _MOVES_OF_ALL_OTHERS = 500_000, 200_000, 1_400_000
_LEAST_GAMES, _MOST_GAMES, _PILOT_GAMES = 12, 20_000, 16
_MOST_HARDER_GAMES = 50_000
_MOST_ROUNDS = 4
# Rounds of swarm testing for a trial that drops a repair, and has not yet shown the fault that it repairs.
_HARDER_MOVES, _MOST_HARDER_ROUNDS = 8_000_000, 12
# A round of swarm testing for a cycle that was met only under another reading, which changes none of its rules.
_MOVES_FOR_A_CYCLE = 1_000_000


class Surveys:
    def __init__(self, setups: Sequence[Variant], seed: int, budget: Budget) -> None:
        self._setups, self._seed, self._budget = setups, seed, budget
        self._by_meaning: dict[str, Survey] = {}
        pilots = {setup: Playouts(Sampling(setup, seed=seed), _PILOT_GAMES, budget) for setup in setups}
        self.moves_a_game = {setup: max(pilot.steps / (pilot.games or 1), 1) for setup, pilot in pilots.items()}
        self._other_moves = _OTHER_MOVES

    def games_in(self, moves: int, most_games: int = _MOST_GAMES) -> dict[Variant, int]:
        """For each set-up, about how many games share so many moves, which are scaled by the work."""
        each = self._budget.scaled(moves) / len(self._setups)
        most = max(self._budget.scaled(most_games) // len(self._setups), _LEAST_GAMES)
        return {setup: min(max(int(each / a_game), _LEAST_GAMES), most) for setup, a_game in self.moves_a_game.items()}

    def of_trials(self, trials: Sequence[Trial]) -> list[Survey]:
        self._other_moves = min(_OTHER_MOVES, _MOVES_OF_ALL_OTHERS // len(trials))
        for number, trial in enumerate(trials, 1):
            self._budget.tell(f"random play, readings {number} of {len(trials)}")
            self._survey(trial, self._other_moves if trial.base else _STANDARD_MOVES)
        surveys = list(self._by_meaning.values())
        for survey in surveys:
            if survey.trial.drops_repair and survey.trial.base is trials[0]:
                self._search_harder(survey, surveys[0])
            if survey.trial.base is trials[0]:
                self._search_for_cycles_of(survey, surveys[0])
        return surveys

    def of(self, variant: Variant) -> Survey:
        return self._by_meaning.get(meaning_of(variant)) or self._survey(Trial(variant), self._other_moves)

    def _met(self) -> set[FaultKey]:
        return {each for survey in self._by_meaning.values() for each in (*survey.occurrences, *survey.covered)}

    def _survey(self, trial: Trial, moves: int) -> Survey:
        met = self._met()
        survey = self._by_meaning[meaning_of(trial.variant)] = Survey(trial)
        for _ in range(_MOST_ROUNDS):
            survey.play(self.games_in(moves), self._seed, self._budget)
            if met == (met := self._met()) or not survey.complete:
                break
        return survey

    def _search_harder(self, survey: Survey, standard: Survey) -> None:
        for _ in range(_MOST_HARDER_ROUNDS):
            if not survey.complete or adds_a_fault(survey, standard):
                return
            self._budget.tell(f"steering play without the repair of {survey.trial.point}")
            games = self.games_in(_HARDER_MOVES, _MOST_HARDER_GAMES)
            survey.play(games, self._seed, self._budget, fair=False, cycles=False)

    def _search_for_cycles_of(self, survey: Survey, standard: Survey) -> None:
        """The standard game probably has them too, and then the other reading must not be blamed."""
        variants = survey.trial.variant, standard.trial.variant
        cycles = [fault for fault in survey.occurrences if isinstance(fault, frozenset) and not standard.shows(fault)]
        cycles = [rules for rules in cycles if agree_on(rules, *variants)]
        for _ in range(_MOST_ROUNDS):
            if not standard.complete or all(map(standard.shows, cycles)):
                return
            self._budget.tell(f"looking for a cycle that {survey.trial.blamed} has")
            standard.play(self.games_in(_MOVES_FOR_A_CYCLE), self._seed, self._budget, fair=False)


def adds_a_fault(survey: Survey, base: Survey) -> bool:
    """Whether it met a fault that stops play or breaks a claim, and that the base did not."""
    faults = [fault for fault in survey.occurrences if isinstance(fault, Goal)]
    return not all(base.shows(fault) for fault in faults if fault.kind not in ("shut-out", "rule-order"))
