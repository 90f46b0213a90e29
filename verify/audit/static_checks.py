"""The findings that need no play: deals that cannot be dealt, wrong examples, and what can never happen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...models import Variant
from ...models.ir.nodes import Origin
from ...solvers.budget import Budget
from ...solvers.goals import Goal
from ..setups import dealable_under
from ..witness.dead_rules import is_proved_dead
from ..witness.examples import what_is_wrong
from ..witness.witness import Witness
from .findings import Finding
from .survey import Survey


def impossible_setups(setups: Sequence[Variant], every_count: bool) -> Iterator[Finding]:
    """Set-ups with too few cards. `every_count` adds player counts that the text only mentions, or does not forbid."""
    book, tried = setups[0].book, list(setups)
    for setup in {setup.size: setup for setup in setups}.values() if every_count else ():
        tried += [replace(setup, players=players) for players in book.players_mentioned]
        if book.no_player_limit and all(each.can_be_dealt for each in tried if each.size == setup.size):
            more = (replace(setup, players=players) for players in range(max(book.players) + 1, 54))
            tried += [next((each for each in more if not each.can_be_dealt), setup)]
    failing = sorted((each for each in tried if not each.can_be_dealt), key=lambda each: (each.size, each.players))
    if failing:
        needs = "; ".join(f"{_who_needs(each)} {each.cards_needed}" for each in failing)
        summary = f"The deck has {len(failing[0].deck)} cards, which is too few: {needs}."
        players = tuple(sorted({setup.players for setup in failing}))
        witness = Witness(failing[0], "impossible-setup")
        yield Finding(book.name, "impossible-setup", "deal", summary, (book.dealing.origin,), witness, players)


def _who_needs(setup: Variant) -> str:
    return f"size {setup.size} needs" if setup.players == 1 else f"{setup.players} players at size {setup.size} need"


def bad_examples(standard: Variant, budget: Budget) -> Iterator[Finding]:
    full, book = replace(standard, deck=standard.book.deck.cards), standard.book
    for example in book.examples:
        wrong = None
        with budget.giving_up(), budget.interpreting():
            wrong = what_is_wrong(example, full)
        if wrong:
            name, witness = example.origin.name, Witness(full, "bad-example", example.origin.name)
            summary = f"The example `{name}` is wrong: {wrong.rstrip('.')}."
            yield Finding(book.name, "bad-example", name, summary, (example.origin,), witness, (example.players,))


def never_seen(surveys: Sequence[Survey]) -> dict[Goal, Origin]:
    """The rules that no search saw apply, and the `sometimes` claims that none met."""
    book, covered = surveys[0].trial.variant.book, {goal for survey in surveys for goal in survey.covered}
    goals = {Goal("fires", rule.name): rule.origin for rule in book.rules if not rule.derived}
    goals |= {Goal("meets", claim.name): claim.origin for claim in book.claims if claim.kind != "always"}
    return {goal: origin for goal, origin in goals.items() if goal not in covered}


def dead(origin: Origin, surveys: Sequence[Survey], setups: Sequence[Variant], budget: Budget) -> Finding | None:
    """A finding that a rule never applies, if that is proved under every trial's readings and at every set-up."""
    variants = [variant for survey in surveys for variant in dealable_under(survey.trial.variant.readings, setups)]
    if not is_proved_dead(origin.name, variants, budget):
        return None
    book, witness = setups[0].book, Witness(setups[0], "dead-rule", origin.name)
    players = tuple(sorted({setup.players for setup in setups}))
    if any(claim.origin == origin and claim.kind == "sometimes" for claim in book.claims):
        summary = f"The claim `{origin.name}` is refuted: it is proved never to happen."
        return Finding(book.name, "contradiction", origin.name, summary, (origin,), witness, players)
    summary = f"`{origin.name}` is proved never to apply, under any reading that was tried."
    return Finding(book.name, "dead-rule", origin.name, summary, (origin,), witness, players)
