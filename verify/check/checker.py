"""Runs the engines on a game's properties under one set of readings, cheapest first."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, get_args

from ...models import InputError, Variant, load_game
from ...models.catalog import GameLike
from ...models.errors import unknown_name
from ...models.ir.nodes import Origin
from ...models.results import Result
from ...solvers.budget import RULES_MEMORY, Budget, OutOfBudget
from ...solvers.codegen.targets import SMALL_DECK
from ...solvers.failed_induction import FailedInduction
from ...solvers.goals import Goal
from ...solvers.search.state_space import StateSpace
from ...solvers.small_decks import live_rules, small_spaces
from ..command_line import command_line
from ..obligations import ObligationFolder
from ..result_cache import ResultCache
from ..setups import SetupOptions, span
from .evidence import Evidence
from .liveness import result_of_eventuality
from .properties import STRONGEST_FIRST, Property, PropertyResult, properties_of
from .pruning import results_of_pruning
from .verdicts import result_of, result_of_example

Engine = Literal["random", "explicit", "smt"]
Required = Literal["proved", "complete", "exhaustive", "tested"]

_RANDOM_GAMES = 100_000
_MOST_SMALL_STATES = 400_000
_SMALL_DECKS_WORK, _WHOLE_DECK_WORK = 500_000_000, 4_000_000_000
# Bounded search gets this many times the work when Z3 is the only engine.
_MORE_WORK_ALONE = 4


@dataclass(frozen=True)
class Check(Result, shown="game verdict properties"):
    """`never_fired` has the rules that no engine saw apply; `missed_by_search`, those that no complete search saw."""

    variant: Variant
    properties: tuple[PropertyResult, ...]
    never_fired: tuple[Origin, ...]
    missed_by_search: tuple[Origin, ...]
    required: Required
    seed: int
    command: str

    @property
    def game(self) -> str:
        return self.variant.book.name

    @property
    def readings(self) -> Mapping[str, str]:
        return self.variant.readings

    def falls_short(self, result: PropertyResult) -> bool:
        """Whether a verdict, though no violation, is weaker than required."""
        if self.required == "complete":
            weaker = not result.is_complete
        else:
            weaker = STRONGEST_FIRST.index(result.verdict) > STRONGEST_FIRST.index(self.required)
        return weaker and result.verdict != "violated"

    @property
    def verdict(self) -> Literal["holds", "violated", "unknown"]:
        if any(result.verdict == "violated" for result in self.properties):
            return "violated"
        return "unknown" if any(map(self.falls_short, self.properties)) else "holds"


@dataclass(frozen=True)
class _Searched:
    """The part of a `Check` that takes the engines' time, and is cached."""

    properties: tuple[PropertyResult, ...]
    never_fired: tuple[Origin, ...]
    missed_by_search: tuple[Origin, ...]


_STORED = (_Searched, PropertyResult, FailedInduction)


def check(
    game: GameLike,
    *,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    as_written: bool = False,
    properties: Iterable[str] = (),
    engine: Engine | None = None,
    require: Required = "tested",
    seconds: float | None = None,
    memory: int = RULES_MEMORY,
    work: float = 1.0,
    seed: int = 0,
    cache: bool = True,
    smtlib: str | os.PathLike[str] | None = None,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Check:
    """Gives each property the strongest verdict that it earns, over every set-up that is not fixed here.

    `work` multiplies the default amount of searching. Unless `seconds` or `memory` run out, the result is the same on
    every machine, and with `cache` it is kept for the next time that the same is asked of the same rules. `smtlib`
    names a new or empty folder for the obligations of the proofs.
    """
    if engine not in (None, *get_args(Engine)):
        raise unknown_name("engine", str(engine), get_args(Engine))
    if require not in get_args(Required):
        raise unknown_name("verdict to require", require, get_args(Required))
    setup_options = SetupOptions.of(readings, players, size, ranks, suits, as_written)
    loaded, names = load_game(game), [properties] if isinstance(properties, str) else list(properties)
    setups = setup_options.dealable_setups(loaded)
    asked = chosen_properties(setups, names, as_written=as_written)
    budget = Budget.of(seconds, memory, on_progress, on_compile, work)
    options = setup_options.options + [f"--property={each.name}" for each in asked if names]
    options += [f"--engine={engine}"] * (engine is not None)
    stored = ResultCache(loaded.book, ["check", options, memory, float(work), seed], _STORED, enabled=cache)
    if smtlib is not None and engine not in (None, "smt"):
        raise InputError(f"the engine {engine} makes no proofs, so it has no obligations to write")
    folder = None if smtlib is None else ObligationFolder(smtlib)
    if not (searched := None if folder else stored.read(_Searched)):
        open_ones = [each for each in asked if not each.example]
        searched = _search(Evidence(setups, seed, folder), open_ones, setup_options, engine, budget)
        if not budget.met_a_ceiling and all("memory" not in result.cut_short for result in searched.properties):
            stored.write(searched)
    # An example takes no search, and what is wrong with one is told in the words of the rules file.
    results = {result.name: result for result in searched.properties}
    results |= {each.name: result_of_example(each.example, setups[0], budget) for each in asked if each.example}
    options += [f"--require={require}"] * (require != "tested")
    return Check(
        setups[0],
        tuple(results[each.name] for each in asked),
        searched.never_fired,
        searched.missed_by_search,
        require,
        seed,
        command_line("check", [loaded], options, seconds, memory, work, seed),
    )


def _search(
    evidence: Evidence, asked: Sequence[Property], setup_options: SetupOptions, engine: Engine | None, budget: Budget
) -> _Searched:
    setups, seed = evidence.setups, evidence.seed
    gather = partial(_gather, setup_options=setup_options, engine=engine, budget=budget)
    apart = _pruning_results(asked, setups, setup_options, engine, budget, seed)
    for claim in filter(None, (each.eventuality for each in asked)):
        apart[claim.origin] = result_of_eventuality(
            claim, setups, seed, gather, small_decks_decide=engine == "explicit"
        )
    gather(evidence, [each for each in asked if each.origin not in apart])

    rules = {goal: origin for setup in setups for goal, origin in live_rules(setup).items()}
    watched = evidence.games > 0 or bool(evidence.searched)
    in_searches = {goal for searched in evidence.searched for goal in searched.fired}
    return _Searched(
        tuple(apart.get(each.origin) or _result(each, evidence, engine, watched, budget) for each in asked),
        tuple(origin for goal, origin in rules.items() if watched and goal not in evidence.covered),
        tuple(origin for goal, origin in rules.items() if evidence.searched and goal not in in_searches),
    )


def chosen_properties(setups: Sequence[Variant], names: Iterable[str], *, as_written: bool = False) -> list[Property]:
    known = properties_of(setups, as_written=as_written)
    names = [names] if isinstance(names, str) else list(dict.fromkeys(names))
    if unknown := [name for name in names if name not in known]:
        raise unknown_name("property", unknown[0], known)
    if marked := [name for name in names if known[name].example and not known[name].by_default]:
        raise InputError(f"the example {marked[0]} is marked as wrong, so it is checked only as written")
    return [known[name] for name in names] or [each for each in known.values() if each.by_default]


def _pruning_results(
    asked: Sequence[Property],
    setups: Sequence[Variant],
    setup_options: SetupOptions,
    engine: Engine | None,
    budget: Budget,
    seed: int,
) -> dict[Origin, PropertyResult]:
    origins = [each.origin for each in asked if each.is_pruning]
    if engine == "smt" or not origins:
        return {origin: PropertyResult(origin, "unknown", "the engine chosen cannot decide it") for origin in origins}
    return results_of_pruning(origins, setups, budget, seed, shrinks=not setup_options.fixes_deck)


def _result(each: Property, evidence: Evidence, engine: Engine | None, watched: bool, budget: Budget) -> PropertyResult:
    """`watched` says whether any engine was in a position to see a claim's requirements hold."""
    result = result_of(each, evidence, small_decks_decide=engine == "explicit")
    if each.claim is None or each.is_sometimes or result.verdict == "violated":
        return result
    never_triggered = not each.can_trigger or (watched and each.claim not in evidence.triggered_claims)
    return replace(result, vacuous=never_triggered or _cannot_fail(each.claim, evidence.setups, budget))


def _cannot_fail(claim: int, setups: Sequence[Variant], budget: Budget) -> bool:
    from ...solvers.smt import cannot_fail

    try:
        return all(cannot_fail(setup, claim, budget.with_grace) for setup in setups)
    except OutOfBudget:
        return False


def _gather(
    evidence: Evidence, asked: Sequence[Property], setup_options: SetupOptions, engine: Engine | None, budget: Budget
) -> None:
    """Runs each engine in turn, on the goals that the earlier ones have neither reached nor ruled out."""

    def unsettled() -> list[Goal]:
        standing = [each for each in asked if not any(goal in evidence.found for goal in each.goals)]
        return list(filter(evidence.open_setups, dict.fromkeys(goal for each in standing for goal in each.goals)))

    if engine in (None, "random") and asked:
        evidence.play_randomly(unsettled(), budget.scaled(_RANDOM_GAMES), budget)
    if engine in (None, "smt"):
        evidence.prove(unsettled(), budget)
    if engine in (None, "explicit") and setup_options.fixes_deck:
        _explore_deck(evidence, unsettled, budget, _WHOLE_DECK_WORK)
    elif engine in (None, "explicit") and len(evidence.setups[0].deck) <= SMALL_DECK:
        _explore_deck(evidence, unsettled, budget, _SMALL_DECKS_WORK)
    if engine is None:
        evidence.climb(unsettled(), budget)
    if engine in (None, "explicit") and not setup_options.fixes_deck and unsettled():
        _explore_small_decks(evidence, unsettled, budget)
    if engine in (None, "smt"):
        evidence.search_bounded(unsettled(), replace(budget, work=budget.work * (_MORE_WORK_ALONE if engine else 1)))
        sometimes = {goal for each in asked if each.is_sometimes for goal in each.goals}
        evidence.shorten([goal for goal in evidence.found if goal not in sometimes], budget)


def _explore_deck(evidence: Evidence, unsettled: Callable[[], list[Goal]], budget: Budget, work: int) -> None:
    for setup in evidence.setups:
        if unsettled():
            space = StateSpace(setup, None, budget.allowing(work // len(evidence.setups)))
            space.run(until=lambda: all(map(space.reached, unsettled())))  # noqa: B023 - used before the loop goes on
            evidence.record_search(space, unsettled())


def _explore_small_decks(evidence: Evidence, unsettled: Callable[[], list[Goal]], budget: Budget) -> None:
    part = budget.allowing(_SMALL_DECKS_WORK)
    for space in small_spaces(evidence.setups, part, most_states=budget.scaled(_MOST_SMALL_STATES)):
        evidence.record_search(space, unsettled())
    evidence.record_limits(unsettled(), filter(None, [part.stopped_by]), "on small decks")
    missing = {setup.players for setup in evidence.setups} - {s.variant.players for s in evidence.searched if s.can_end}
    for goal in unsettled() if missing and not part.is_spent else ():
        counts = f" for {span(sorted(missing))} players" * (evidence.setups[0].book.players != (1,))
        evidence.progress[goal].notes.append(f"no small deck on which play can end was searched whole{counts}")
