"""Runs the parts of an audit in turn, and puts their findings together."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from ...models import Game, InputError, Variant, load_game
from ...models.catalog import GameLike
from ...solvers.budget import RULES_MEMORY, Budget, Limit
from ...solvers.goals import Goal
from ..command_line import command_line
from ..setups import SetupOptions, in_words
from ..simulate import simulation_of
from .ambiguities import ambiguity_of, comparisons_of
from .baseline import read_baseline
from .common import common_findings
from .findings import Audit, Comparison, Finding, GameAudit
from .plan import Trial, meaning_of, trials_of
from .rare import RareSearch
from .repairs import repair_of
from .static_checks import bad_examples, dead, impossible_setups, never_seen
from .survey import FaultKey, Survey

# Games of each style: for the standard readings, and for all other trials together.
_STANDARD_GAMES, _OTHER_GAMES, _LEAST_GAMES = 40_000, 60_000, 250
# Extra rounds of swarm testing, for a trial that drops a repair and has not yet shown the fault that it repairs.
_ROUND_OF_GAMES, _MOST_ROUNDS = 50_000, 12
_SIMULATED_GAMES = 2000
_WORK_FOR_A_DEAD_RULE = 150_000_000


def audit(
    games: GameLike | Iterable[GameLike],
    *,
    baseline: Mapping[str, object] | str | os.PathLike[str] | None = None,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    seconds: float | None = None,
    memory: int = RULES_MEMORY,
    work: float = 1.0,
    seed: int = 0,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Audit:
    """Finds what is wrong with each game. Points named in `readings` are held fixed. Budgets are for each game."""
    loaded = [load_game(game) for game in ([games] if isinstance(games, Game | str | os.PathLike) else games)]
    names = [game.name for game in loaded]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two of the games are named {twice[0]!r}, so their findings could not be told apart")
    setup_options = SetupOptions.of(readings, players, size, ranks, suits)
    for game in loaded:
        setup_options.usual(game)
    earlier = None if baseline is None else read_baseline(baseline)
    audits = []
    for game in loaded:
        tell = partial(_tell_of, game.name, on_progress) if on_progress else None
        audits.append(_Auditor(game, setup_options, seed, Budget.of(seconds, memory, tell, on_compile, work)).run())
    command = command_line("audit", loaded, setup_options.options, seconds, memory, work, seed)
    return Audit(tuple(audits), command, earlier)


def _tell_of(game: str, on_progress: Callable[[str], None], doing: str) -> None:
    on_progress(f"{game}: {doing}")


class _Auditor:
    def __init__(self, game: Game, setup_options: SetupOptions, seed: int, budget: Budget) -> None:
        # The search for rare faults is meant to use up its work. If any other part meets a limit, the audit says so.
        self.setup_options, self.seed, self.rare_budget, self.budget = setup_options, seed, budget, budget.part(1)
        self.every_setup = setup_options.every_setup(game)
        self.setups = [setup for setup in self.every_setup if setup.can_be_dealt]
        self.surveys: dict[str, Survey] = {}
        self.findings: dict[str, Finding] = {}
        self.searched: list[str] = []
        self.games_a_trial = _LEAST_GAMES

    def run(self) -> GameAudit:
        standard = self.every_setup[0]
        self._add(*impossible_setups(self.every_setup, self.setup_options.players is None))
        self._add(*bad_examples(standard, self.budget))
        if not self.setups:
            findings = tuple(self.findings.values())
            return GameAudit(standard, findings, {}, (), ("Nothing can be dealt.",), None, self._cut_short)
        trials = self._survey()
        faults = {finding.id: fault for finding, fault in common_findings(trials, self.budget) if self._add(finding)}
        alike = self._compare_readings()
        self._search_for_rare(trials, faults)
        for id, fault in faults.items():
            self.budget.tell("checking repairs")
            with self.budget.giving_up():
                repair = repair_of(self.findings[id], fault, self.setup_options.readings, self._survey_of, self.budget)
                self.findings[id] = replace(self.findings[id], repair=repair)
        simulation = simulation_of(self.setups[0], self.budget.scaled(_SIMULATED_GAMES), self.seed, self.budget)
        findings = tuple(sorted(self.findings.values(), key=lambda finding: finding.seriousness))
        repairs = self._needed_repairs()
        return GameAudit(standard, findings, repairs, alike, tuple(self.searched), simulation, self._cut_short)

    @property
    def _cut_short(self) -> tuple[Limit, ...]:
        return tuple(sorted(self.budget.ran_out.union(filter(None, [self.budget.stopped_by]))))

    def _add(self, *findings: Finding) -> bool:
        """Whether any was new."""
        return any([self.findings.setdefault(finding.id, finding) is finding for finding in findings])  # noqa: C419

    def _survey(self) -> list[Survey]:
        trials = trials_of(self.setups[0], self.setup_options.readings)
        self.games_a_trial = max(self.budget.scaled(_OTHER_GAMES) // (len(trials) * len(self.setups)), _LEAST_GAMES)
        standard_games = max(self.budget.scaled(_STANDARD_GAMES) // len(self.setups), _LEAST_GAMES)
        for number, trial in enumerate(trials, 1):
            self.budget.tell(f"random play, readings {number} of {len(trials)}")
            survey = self.surveys[meaning_of(trial.variant)] = Survey(trial)
            games = self.games_a_trial if trial.base else standard_games
            survey.play(self.setups, games, games, self.seed, self.budget)
        surveys = list(self.surveys.values())
        for survey in surveys:
            if survey.trial.drops_repair and survey.trial.base is trials[0]:
                self._search_harder(survey, surveys[0])
        games = sum(survey.games for survey in surveys)
        readings = f"{len(trials)} set{'s' * (len(trials) != 1)} of readings"
        self.searched.append(f"Random play: {games:,} games, under {readings}, of {in_words(self.setups)}")
        return surveys

    def _search_harder(self, survey: Survey, standard: Survey) -> None:
        """Plays more rounds without a repair, until a fault appears that the standard game does not have."""
        games = self.budget.scaled(_ROUND_OF_GAMES) // len(self.setups)
        for number in range(1, _MOST_ROUNDS + 1):
            faults = [fault for fault in survey.occurrences if isinstance(fault, Goal) and fault.kind != "shut-out"]
            if not survey.complete or not all(map(standard.shows, faults)):
                return
            self.budget.tell(f"steering play without the repair of {survey.trial.point}")
            survey.play(self.setups, 0, games, self.seed + number, self.budget)

    def _survey_of(self, variant: Variant) -> Survey:
        if meaning_of(variant) not in self.surveys:
            survey = self.surveys[meaning_of(variant)] = Survey(Trial(variant))
            survey.play(self.setups, self.games_a_trial, self.games_a_trial, self.seed, self.budget)
        return self.surveys[meaning_of(variant)]

    def _compare_readings(self) -> tuple[Comparison, ...]:
        alike: list[Comparison] = []
        for point, comparisons in comparisons_of(self.setups, self.setup_options.readings, self.seed, self.budget):
            alike += [comparison for comparison in comparisons if comparison.verdict != "differs"]
            if finding := ambiguity_of(point, comparisons):
                self._add(finding)
        return tuple(alike)

    def _search_for_rare(self, trials: list[Survey], faults: dict[str, FaultKey]) -> None:
        known = {fault for fault in faults.values() if isinstance(fault, Goal)}
        rare = RareSearch(trials, self.setups, known, self.seed)
        for finding, goal in [*rare.on_the_real_deck(self.rare_budget), *rare.on_small_decks(self.rare_budget)]:
            if self._add(finding):
                faults[finding.id] = goal
        self.searched += rare.searched
        self.budget.ran_out.update(rare.unconfirmed)
        for origin in never_seen(trials).values():
            self.budget.tell(f"asking whether {origin.name} can ever apply")
            if found := dead(origin, trials, self.setups, self.rare_budget.allowing(_WORK_FOR_A_DEAD_RULE)):
                self._add(found)
            else:
                doubt = "was never seen to apply, nor proved not to; an earlier must may pre-empt it"
                self.searched.append(f"`{origin.name}` {doubt}")

    def _needed_repairs(self) -> dict[str, tuple[str, ...]]:
        standard, needed = self.setups[0], {}
        for point in standard.book.open_points:
            if point.readings[0].kind == "repair" and standard.readings[point.name] == point.readings[0].name:
                repaired = [f for f in self.findings.values() if f.repair and f.repair.point == point.name]
                needed[f"{point.name}={point.readings[0].name}"] = tuple(finding.id for finding in repaired)
        return needed
