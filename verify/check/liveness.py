"""Checks a claim about what must come about, by putting the game with a monitor to the usual engines."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...models import Variant
from ...models.ir.monitor import with_monitor
from ...models.ir.rules import Eventuality
from ...solvers.goals import Goal
from ..witness.witness import Witness
from .evidence import Evidence
from .properties import Property, PropertyResult, applying_to
from .verdicts import result_of

_FAIRNESS = {
    False: "no fairness is assumed: players and luck may do anything but stop",
    True: "fairness is assumed: a move or a turn of luck that is on offer again and again is taken in the end",
}


def monitored(claim: Eventuality, setups: Sequence[Variant]) -> list[Variant]:
    return [replace(setup, book=with_monitor(setup.book, claim)) for setup in applying_to(claim, setups)]


def goals_against(claim: Eventuality) -> tuple[Goal, Goal]:
    """In the game with a monitor: a play that stops too soon, and one that never stops."""
    return Goal("violates", claim.name), Goal("unmet", claim.name)


def without_monitor(witness: Witness, setup: Variant) -> Witness:
    return replace(witness, variant=replace(witness.variant, book=setup.book), shows="unmet")


def result_of_eventuality(
    claim: Eventuality,
    setups: Sequence[Variant],
    seed: int,
    gather: Callable[[Evidence, Sequence[Property]], None],
    *,
    small_decks_decide: bool,
) -> PropertyResult:
    if not (watched := monitored(claim, setups)):
        return PropertyResult(claim.origin, "proved", "it speaks only of other readings or set-ups", vacuous=True)
    evidence, asked = Evidence(watched, seed), Property(claim.origin, goals_against(claim))
    gather(evidence, [asked])
    result = result_of(asked, evidence, small_decks_decide=small_decks_decide)
    # Only plays that stop were searched for a shorter one.
    scope = f"{result.scope.replace(', the fewest possible', '')}; {_FAIRNESS[claim.fair]}"
    return replace(result, scope=scope, witness=result.witness and without_monitor(result.witness, setups[0]))
