"""What `check` asks of a game, and the verdicts that it can give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...models import Variant
from ...models.ir import build as b
from ...models.ir.nodes import Origin
from ...models.ir.rules import Eventuality, Example
from ...models.results import Result
from ...solvers.budget import Limit
from ...solvers.failed_induction import FailedInduction
from ...solvers.goals import CARDS_CONSERVED, Goal
from ...solvers.solitaire.forms import declarations_of
from ..witness.witness import Witness

ClaimVerdict = Literal["proved", "exhaustive", "tested", "unknown", "violated"]
STRONGEST_FIRST: tuple[ClaimVerdict, ...] = ("proved", "exhaustive", "tested", "unknown", "violated")
ALWAYS_ENDS = "always-ends"
VACUOUS = "its requirements were never met, or no state at all could break it"


@dataclass(frozen=True)
class Property:
    """Something to check: an `example`, or that no play shows any of `goals`, or if it `is_sometimes`, that one does.
    If it `is_pruning`, it is that a declaration for the solver loses no win.

    `claim` is its index among the game's claims. It `can_trigger` unless its requirements are false at every set-up
    asked about, as `require(players == 3)` is in a check of two players.
    """

    origin: Origin
    goals: tuple[Goal, ...] = ()
    is_sometimes: bool = False
    claim: int | None = None
    can_trigger: bool = True
    by_default: bool = True
    example: Example | None = None
    is_pruning: bool = False
    eventuality: Eventuality | None = None

    @property
    def name(self) -> str:
        return self.origin.name


@dataclass(frozen=True)
class PropertyResult(Result, shown="name verdict"):
    """`scope` says in words what the verdict applies to, and `covers` whether that is the game or only small decks.

    A `vacuous` claim could not have failed. `cut_short` has the budgets that ran out while it was open. If it is
    neither proved nor violated, `failed_induction` may say why it is not proved.
    """

    origin: Origin
    verdict: ClaimVerdict
    scope: str
    witness: Witness | None = None
    vacuous: bool = False
    covers: Literal["game", "small-decks"] = "game"
    cut_short: tuple[Limit, ...] = ()
    failed_induction: FailedInduction | None = None

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def is_complete(self) -> bool:
        """Whether it is shown to hold in every play of the set-ups asked."""
        return self.verdict in ("proved", "exhaustive") and self.covers == "game"


def fault_goals(variant: Variant, kind: str) -> tuple[Goal, ...]:
    return tuple(dict.fromkeys(Goal(f.kind, f.rules[0].name) for f in variant.book.faults if f.kind == kind))


def _never_triggers(variant: Variant, claim: int) -> bool:
    """Whether its requirements fail at every set-up of the game, whatever the readings."""
    book = variant.book
    settings = [{"players": players, "size": size} for players in book.players for size in {*book.sizes, variant.size}]
    return all(b.is_const(b.specialise(book.claims[claim].premise, each), False) for each in settings)


def applying_to(claim: Eventuality, setups: Sequence[Variant]) -> list[Variant]:
    return [setup for setup in setups if not b.is_const(b.specialise(claim.applies, setup.settings), False)]


def properties_of(setups: Sequence[Variant], *, as_written: bool = False) -> dict[str, Property]:
    """The game's own claims, examples and pruning, then the properties that every game has."""
    variant, book, found = setups[0], setups[0].book, {}
    for index, claim in enumerate(book.claims):
        if claim.kind != "applies":
            is_sometimes = claim.kind == "sometimes"
            goal = Goal("meets" if is_sometimes else "violates", claim.name)
            # Skip a claim that is only about other readings or set-ups. Keep one that never triggers, to report it.
            can_trigger = any(not b.is_const(setup.specialised.claims[index].premise, False) for setup in setups)
            by_default = can_trigger or _never_triggers(variant, index)
            found[claim.name] = Property(claim.origin, (goal,), is_sometimes, index, can_trigger, by_default)
    for each in book.eventualities:
        can_trigger = bool(applying_to(each, setups))
        found[each.name] = Property(each.origin, can_trigger=can_trigger, by_default=can_trigger, eventuality=each)
    for example in book.examples:
        by_default = as_written or not example.wrong
        found[example.origin.name] = Property(example.origin, by_default=by_default, example=example)
    for origin in (origin for setup in setups for origin in declarations_of(setup)):
        found[origin.name] = Property(origin, is_pruning=True)
    stuck = (Goal("deadlock"), Goal("trap"))
    for name, words, goals in (
        (CARDS_CONSERVED, "Each card is always in exactly one place.", (Goal("violates", CARDS_CONSERVED),)),
        ("no-deadlock", "Until the game is over, someone can always do more than pass.", stuck[:1]),
        ("no-gap", "Play never reaches a case that no rule covers.", fault_goals(variant, "gap")),
        ("no-contradiction", "The rules never demand what they forbid.", fault_goals(variant, "contradiction")),
        ("can-finish", "From every position, some moves and some luck lead to an ending.", stuck),
        (ALWAYS_ENDS, "No play can go on for ever.", (Goal("cycle"), *stuck)),
    ):
        origin = Origin(name, words, book.origin.file, book.origin.line)
        found[name] = Property(origin, goals, by_default=name != ALWAYS_ENDS)
    return found
