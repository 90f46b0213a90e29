"""`check`: do a game's claims hold under one set of readings?"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from ..models import Variant, load_game
from ..models.catalog import GameLike
from ..models.errors import unknown_name
from ..models.tree.nodes import Origin
from ..solvers.budget import RULES_MEMORY, RULES_SECONDS, Budget
from ..solvers.explicit.space import Space
from ..solvers.goals import Goal
from ..solvers.small_setups import live_rules, small_spaces
from .evidence import Evidence
from .properties import STRONGEST_FIRST, Property, PropertyResult, properties_of
from .repeating import command_line
from .setups import Wishes
from .verdicts import result_of

Engine = Literal["random", "explicit", "smt"]
Required = Literal["proved", "exhaustive", "tested"]

_RANDOM_GAMES = 100_000
_MOST_SMALL_STATES = 400_000
_BOUNDED_SECONDS = 12


@dataclass(frozen=True)
class Check:
    """`never_fired` has the rules that no engine saw at work; `missed_by_search`, those that no complete search did."""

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
        weaker = STRONGEST_FIRST.index(result.verdict) > STRONGEST_FIRST.index(self.required)
        return weaker and result.verdict != "violated"

    @property
    def verdict(self) -> Literal["holds", "violated", "unknown"]:
        if any(result.verdict == "violated" for result in self.properties):
            return "violated"
        return "unknown" if any(map(self.falls_short, self.properties)) else "holds"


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
    seconds: float = RULES_SECONDS,
    memory: int = RULES_MEMORY,
    seed: int = 0,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Check:
    """Gives each property the strongest verdict that it earns, over every set-up that is not fixed here."""
    if engine not in (None, *get_args(Engine)):
        raise unknown_name("engine", str(engine), get_args(Engine))
    if require not in get_args(Required):
        raise unknown_name("verdict to require", require, get_args(Required))
    wishes = Wishes.of(readings, players, size, ranks, suits, as_written)
    loaded, names = load_game(game), [properties] if isinstance(properties, str) else list(properties)
    setups = wishes.dealable_setups(loaded)
    asked = chosen_properties(setups[0], names)
    budget = Budget.of(seconds, memory, on_progress, on_compile)
    evidence = Evidence(setups, seed)
    _gather(evidence, asked, wishes, engine, budget)

    rules = {goal: origin for setup in setups for goal, origin in live_rules(setup).items()}
    watched = evidence.games > 0 or engine == "explicit"
    in_searches = {goal for searched in evidence.searched for goal in searched.fired}
    options = [f"--property={each.name}" for each in asked if names]
    options += [f"--engine={engine}"] * (engine is not None) + [f"--require={require}"] * (require != "tested")
    return Check(
        setups[0],
        tuple(result_of(each, evidence, watched) for each in asked),
        tuple(origin for goal, origin in rules.items() if watched and goal not in evidence.at_work),
        tuple(origin for goal, origin in rules.items() if evidence.searched and goal not in in_searches),
        require,
        seed,
        command_line("check", [loaded], wishes, seconds, memory, seed, *options),
    )


def chosen_properties(variant: Variant, names: Iterable[str]) -> list[Property]:
    known = properties_of(variant)
    names = [names] if isinstance(names, str) else list(dict.fromkeys(names))
    if unknown := [name for name in names if name not in known]:
        raise unknown_name("property", unknown[0], known)
    return [known[name] for name in names] or [each for each in known.values() if each.in_force]


def _gather(
    evidence: Evidence, asked: Sequence[Property], wishes: Wishes, engine: Engine | None, budget: Budget
) -> None:
    """The cheapest engine first; each later one takes only what is still open."""
    goals = list(dict.fromkeys(goal for each in asked for goal in each.goals))

    def unsettled() -> list[Goal]:
        standing = [each for each in asked if not any(goal in evidence.found for goal in each.goals)]
        return evidence.open_among(dict.fromkeys(goal for each in standing for goal in each.goals))

    if engine in (None, "random"):
        evidence.play_randomly(goals, _RANDOM_GAMES, budget)
    if engine in (None, "smt"):
        evidence.prove(unsettled(), budget.share(0.6))
        wanted = {goal for each in asked if each.wanted for goal in each.goals}
        refuting = [goal for goal in evidence.found if goal not in wanted]
        share = budget if engine else budget.share(0.4, at_most=_BOUNDED_SECONDS)
        evidence.search_bounded([*refuting, *unsettled()], share)
    if engine in (None, "explicit") and unsettled():
        _explore(evidence, unsettled, wishes, budget)


def _explore(evidence: Evidence, unsettled: Callable[[], list[Goal]], wishes: Wishes, budget: Budget) -> None:
    if wishes.fixes_deck:
        for done, setup in enumerate(evidence.setups):
            space = Space(setup, None, budget.share(1 / (len(evidence.setups) - done)))
            space.run(until=lambda: all(map(space.reached, unsettled())))  # noqa: B023 - used before the loop goes on
            evidence.take_in(space, unsettled())
        return
    fewest = min(evidence.setups, key=lambda setup: setup.players)
    for space in small_spaces(fewest, budget, most_states=_MOST_SMALL_STATES):
        evidence.take_in(space, unsettled())
    if not evidence.searched:
        evidence.stops.append("no small set-up could be searched whole within the budget")
