"""Runs the parts of an audit in turn, and puts their findings together."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from ...models import Game, InputError, load_game
from ...models.catalog import GameLike
from ...solvers.bots.kernels.records import MOST_SEATS
from ...solvers.bots.lineup import Lineup
from ...solvers.budget import RULES_MEMORY, Budget, Limit
from ...solvers.goals import Goal
from ..command_line import command_line
from ..result_cache import ResultCache, words_of
from ..results import Results
from ..setups import SetupOptions, in_words
from ..shares import Share
from ..simulate import Simulation, simulation_of
from .ambiguities import ambiguity_of, comparisons_of
from .baseline import read_baseline
from .common import common_findings
from .findings import KINDS, Audit, Comparison, Finding, GameAudit, Kind, Repair, SkilledShare
from .forced_wins import ForcedWins
from .liveness import unmet_claims
from .obstacles import Obstacle
from .plan import trials_of
from .rare import RareSearch
from .repairs import repair_of
from .skilled import SkilledPlay
from .static_checks import bad_examples, dead, impossible_setups, never_seen
from .survey import FaultKey, Survey
from .surveying import Surveys

_SIMULATED_GAMES, _WORK_FOR_A_WITNESS = 2000, 120_000
_SIMULATIONS = 100
_STORED = (GameAudit, Finding, Comparison, Repair, Obstacle, Results, Share, SkilledShare)
_WORK_FOR_A_DEAD_RULE = 150_000_000


def audit(
    games: GameLike | Iterable[GameLike],
    *,
    baseline: Mapping[str, object] | str | os.PathLike[str] | None = None,
    bots: str | Sequence[str] | None = None,
    simulations: int = _SIMULATIONS,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    seconds: float | None = None,
    memory: int = RULES_MEMORY,
    work: float = 1.0,
    seed: int = 0,
    cache: bool = True,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Audit:
    """Finds what is wrong with each game. Points named in `readings` are held fixed. Budgets are for each game.

    With `bots`, each fault that random play met also gets its share of their games.
    """
    loaded = [load_game(game) for game in ([games] if isinstance(games, Game | str | os.PathLike) else games)]
    names = [game.name for game in loaded]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two of the games are named {twice[0]!r}, so their findings could not be told apart")
    skilled = None if bots is None else SkilledPlay(bots, simulations, seed)
    players = Lineup.seats_for(bots, range(MOST_SEATS + 1)) if players is None else players
    setup_options = SetupOptions.of(readings, players, size, ranks, suits)
    options = [*setup_options.options, *(skilled.options if skilled else ())]
    for game in loaded:
        usual = setup_options.usual(game)
        if skilled:
            skilled.lineup_for(usual)
    earlier = None if baseline is None else read_baseline(baseline)
    audits = []
    for game in loaded:
        tell = partial(_tell_of, game.name, on_progress) if on_progress else None
        budget = replace(Budget.of(seconds, memory, tell, on_compile, work), shrinking_work=_WORK_FOR_A_WITNESS)
        question = ["audit", options, memory, float(work), seed, words_of(game.book)]
        stored = ResultCache(game.book, question, _STORED, enabled=cache)
        if not (result := stored.read(GameAudit)):
            result = _Auditor(game, setup_options, seed, budget).run(skilled)
            if not budget.met_a_ceiling and "memory" not in result.cut_short:
                stored.write(result)
        audits.append(result)

    def simulate(game: GameAudit) -> Simulation | None:
        budget = Budget.of(seconds, memory, work=work)
        games = skilled.games(budget) if skilled else budget.scaled(_SIMULATED_GAMES)
        lineup = skilled.lineup_for(game.variant) if skilled else None
        return simulation_of(game.variant, games, seed, budget, lineup) if game.variant.can_be_dealt else None

    command = command_line("audit", loaded, options, seconds, memory, work, seed)
    return Audit(tuple(audits), command, simulate, earlier)


def _tell_of(game: str, on_progress: Callable[[str], None], doing: str) -> None:
    on_progress(f"{game}: {doing}")


class _Auditor:
    def __init__(self, game: Game, setup_options: SetupOptions, seed: int, budget: Budget) -> None:
        # The search for rare faults is meant to use up its work. If any other part meets a limit, the audit says so.
        self.setup_options, self.seed, self.rare_budget, self.budget = setup_options, seed, budget, budget.part(1)
        self.every_setup = setup_options.every_setup(game)
        self.setups = [setup for setup in self.every_setup if setup.can_be_dealt]
        self.findings: dict[str, Finding] = {}
        self.searched: list[str] = []

    def run(self, skilled: SkilledPlay | None = None) -> GameAudit:
        standard = self.every_setup[0]
        self._add(*impossible_setups(self.every_setup, self.setup_options.players is None))
        self._add(*bad_examples(standard, self.budget))
        if not self.setups:
            unsearched = tuple(kind for kind in KINDS if kind not in ("impossible-setup", "bad-example"))
            findings = tuple(self.findings.values())
            return GameAudit(standard, findings, {}, (), ("Nothing can be dealt.",), unsearched, self._cut_short)
        surveys = Surveys(self.setups, self.seed, self.budget)
        trials = self._survey(surveys)
        faults = {finding.id: fault for finding, fault in common_findings(trials, self.budget) if self._add(finding)}
        self._add(*unmet_claims(trials, surveys, self.seed, self.budget))
        alike = self._compare_readings(surveys)
        self._search_for_forced_wins(surveys, trials)
        self._search_for_rare(trials, faults)
        for id, fault in faults.items():
            self.budget.tell("checking repairs")
            with self.budget.giving_up():
                repair = repair_of(self.findings[id], fault, self.setup_options.readings, surveys.of, self.budget)
                self.findings[id] = replace(self.findings[id], repair=repair)
                if skilled:
                    self.findings[id] = skilled.with_share(self.findings[id], fault, self.budget)
        findings = tuple(sorted(self.findings.values(), key=lambda finding: finding.seriousness))
        repairs, searched = self._needed_repairs(), tuple(self.searched)
        return GameAudit(self.setups[0], findings, repairs, alike, searched, self._not_searched(), self._cut_short)

    def _not_searched(self) -> tuple[Kind, ...]:
        """The kinds that this game, or this audit of it, gives nothing to look for."""
        book, is_solitaire = self.setups[0].book, all(setup.players == 1 for setup in self.setups)
        points = [point for point in book.open_points if point.name not in self.setup_options.readings]
        lacking: dict[Kind, bool] = {
            "forced-win": is_solitaire,
            "bad-example": not book.examples,
            "shut-out": is_solitaire,
            "ambiguity": all(point.settled for point in points),
        }
        return tuple(kind for kind in lacking if lacking[kind])

    @property
    def _cut_short(self) -> tuple[Limit, ...]:
        return tuple(sorted(self.budget.ran_out.union(filter(None, [self.budget.stopped_by]))))

    def _add(self, *findings: Finding) -> bool:
        """Whether any was new."""
        return any([self.findings.setdefault(finding.id, finding) is finding for finding in findings])  # noqa: C419

    def _survey(self, surveys: Surveys) -> list[Survey]:
        trials = surveys.of_trials(trials_of(self.setups[0], self.setup_options.readings))
        games, readings = sum(survey.games for survey in trials), f"{len(trials)} set{'s' * (len(trials) != 1)}"
        self.searched.append(f"Random play: {games:,} games, under {readings} of readings, of {in_words(self.setups)}")
        return trials

    def _search_for_forced_wins(self, surveys: Surveys, trials: list[Survey]) -> None:
        search = ForcedWins(surveys.moves_a_game, self.seed, self.rare_budget)
        self._add(*search.findings([survey.trial for survey in trials]))
        if search.tried:
            self.searched.append(
                f"Forced wins: in {search.tried} set-ups and readings, plans that give nobody else a free move; in "
                f"{search.solved} with short games, any strategy, as far as the work went"
            )

    def _compare_readings(self, surveys: Surveys) -> tuple[Comparison, ...]:
        alike: list[Comparison] = []
        for point, comparisons in comparisons_of(surveys, self.setup_options.readings, self.seed, self.budget):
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
        # A rule that only the file's order keeps from firing is not dead.
        outranked = [finding.rules[1] for finding in self.findings.values() if finding.kind == "rule-order"]
        for origin in (origin for origin in never_seen(trials).values() if origin not in outranked):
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
