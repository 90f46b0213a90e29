"""From the evidence to the strongest verdict that it earns, with its exact scope."""

from dataclasses import replace

from ...models import Variant
from ...models.ir.rules import Example
from ...solvers.budget import Budget, OutOfBudget
from ...solvers.goals import Goal
from ..setups import in_words, is_among
from ..witness.examples import what_is_wrong
from ..witness.witness import Witness
from .evidence import CompleteSearch, Evidence, FoundWitness, ran_out
from .properties import Property, PropertyResult


def result_of(each: Property, evidence: Evidence, *, small_decks_decide: bool) -> PropertyResult:
    """Rules often count on the full deck, so a failure on a small one is the verdict only if `small_decks_decide`."""
    limits = {limit for goal in each.goals for limit in evidence.progress[goal].cut_short}
    result = replace(_strongest(each, evidence, small_decks_decide), cut_short=tuple(sorted(limits)))
    is_provable = not each.is_sometimes and all(goal.kind not in ("trap", "cycle") for goal in each.goals)
    if is_provable and result.verdict not in ("proved", "violated"):
        failures = (evidence.progress[goal].failed_induction for goal in each.goals)
        return replace(result, failed_induction=next(filter(None, failures), None))
    return result


def result_of_example(example: Example, variant: Variant, budget: Budget) -> PropertyResult:
    """An example has its own players, and takes its cards from the full deck."""
    full = replace(variant, deck=variant.book.deck.cards)
    try:
        with budget.with_grace.interpreting():
            wrong = what_is_wrong(example, full)
    except OutOfBudget as out:
        scope = f"{ran_out([out.limit])} as it was played"
        return PropertyResult(example.origin, "unknown", scope, cut_short=(out.limit,))
    if wrong:
        witness = Witness(full, "bad-example", example.origin.name)
        return PropertyResult(example.origin, "violated", f"the example is wrong: {wrong.rstrip('.')}", witness)
    return PropertyResult(example.origin, "proved", "the example, as the interpreter plays it")


def _strongest(each: Property, evidence: Evidence, small_decks_decide: bool) -> PropertyResult:
    if found := _shortest(each, evidence.found):
        return PropertyResult(each.origin, "proved" if each.is_sometimes else "violated", _shown(found), found.witness)
    small = None if each.is_sometimes else _shortest(each, evidence.found_small)
    if small and small_decks_decide:
        scope = f"{_shown(small)}; seen only on this small deck"
        return PropertyResult(each.origin, "violated", scope, small.witness, covers="small-decks")
    result = _unrefuted(each, evidence)
    if small:
        return replace(result, scope=f"{result.scope}; it fails on a small deck: {small.witness.variant.setup}")
    if not each.is_sometimes:
        return result
    if result.is_complete:
        return replace(result, verdict="violated", scope=f"it never happens in: {result.scope}")
    seen = "no play was found in which it happens"
    return PropertyResult(each.origin, "unknown", "; ".join([seen, *_tested(evidence), *_notes(each, evidence)]))


def _shortest(each: Property, founds: dict[Goal, FoundWitness]) -> FoundWitness | None:
    return min((founds[g] for g in each.goals if g in founds), key=lambda f: len(f.witness.steps), default=None)


def _shown(found: FoundWitness) -> str:
    steps = len(found.witness.steps)
    quality = ", the fewest possible" if found.shortest else ", none to spare" * found.shrunk
    return f"{found.witness.variant.setup}: {steps} step{'s' * (steps != 1)}{quality}, found by {found.engine}"


def _tested(evidence: Evidence) -> list[str]:
    games = f"{evidence.games:,} random games of {in_words(evidence.setups)}, half of them steered"
    return [games] * evidence.all_games_played


def _notes(each: Property, evidence: Evidence) -> list[str]:
    return list(dict.fromkeys(note for goal in each.goals for note in evidence.progress[goal].notes))


def _unrefuted(each: Property, evidence: Evidence) -> PropertyResult:
    setups, tested, notes = in_words(evidence.setups), _tested(evidence), _notes(each, evidence)
    if not each.goals:
        scope = f"every deal of {setups}: no rule is written so that it could fail this way"
        return PropertyResult(each.origin, "proved", scope)
    if evidence.proved.issuperset(each.goals):
        return PropertyResult(each.origin, "proved", f"every deal of {setups}, by induction")
    searches = [searched for searched in evidence.searched if set(each.goals) <= searched.goals | evidence.proved]
    asked = [searched for searched in searches if is_among(searched.variant, evidence.setups)]
    if len(asked) == len(evidence.setups):
        return PropertyResult(each.origin, "exhaustive", "; and ".join([_every_state(each, asked), *tested]))
    if any(evidence.progress[goal].suspected for goal in each.goals):
        return PropertyResult(each.origin, "unknown", "; ".join(notes))
    # A small deck on which no play ends is no model of the game.
    small = [searched for searched in searches if searched not in asked and searched.can_end]
    if small and not any(goal in evidence.found_small for goal in each.goals):
        scope = "; ".join(["; and ".join([f"on small decks: {_every_state(each, small)}", *tested]), *notes])
        return PropertyResult(each.origin, "exhaustive", scope, covers="small-decks")
    scope = "; ".join([*tested, *notes]) or f"the engine chosen cannot decide it for {setups}"
    return PropertyResult(each.origin, "tested" if tested else "unknown", scope)


def _every_state(each: Property, searches: list[CompleteSearch]) -> str:
    listed = "; ".join(f"{s.variant.setup}: {s.states:,} states{' up to suits' * s.up_to_suits}" for s in searches)
    return f"every state of every deal{', for some order of the stock' * (each.name == 'can-finish')} [{listed}]"
