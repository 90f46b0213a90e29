"""What `check` asks of a game, and the verdicts that it can give."""

from dataclasses import dataclass
from typing import Literal

from ..models import Variant
from ..models.tree import build as b
from ..models.tree.nodes import Origin
from ..solvers.goals import CARDS_CONSERVED, Goal
from .witness import Witness

Verdict = Literal["proved", "exhaustive", "tested", "unknown", "violated"]
STRONGEST_FIRST: tuple[Verdict, ...] = ("proved", "exhaustive", "tested", "unknown", "violated")
ALWAYS_ENDS = "always-ends"


@dataclass(frozen=True)
class Property:
    """It holds if no play shows any of its `goals`; or, if it is `wanted`, if some play does."""

    origin: Origin
    goals: tuple[Goal, ...]
    wanted: bool = False
    claim: int | None = None
    in_force: bool = True

    @property
    def name(self) -> str:
        return self.origin.name


@dataclass(frozen=True)
class PropertyResult:
    """`scope` says exactly what the verdict covers. A `vacuous` claim's requirements were never seen to hold."""

    origin: Origin
    verdict: Verdict
    scope: str
    witness: Witness | None = None
    vacuous: bool = False

    @property
    def name(self) -> str:
        return self.origin.name


def fault_goals(variant: Variant, kind: str) -> tuple[Goal, ...]:
    return tuple(dict.fromkeys(Goal(f.kind, f.rules[0].name) for f in variant.book.faults if f.kind == kind))


def properties_of(variant: Variant) -> dict[str, Property]:
    """The game's own claims, then those that every game has."""
    book, found = variant.book, {}
    for index, claim in enumerate(variant.specialised.claims):
        if claim.kind != "applies":
            wanted = claim.kind == "sometimes"
            goal = Goal("meets" if wanted else "violates", claim.name)
            found[claim.name] = Property(claim.origin, (goal,), wanted, index, not b.is_const(claim.premise, False))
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
        found[name] = Property(origin, goals, in_force=name != ALWAYS_ENDS)
    return found
