"""`check` for a solitaire's declared pruning: against unpruned search, on small decks and then on the real one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...models import InputError, Variant
from ...models.ir.nodes import Origin
from ...models.variant import choose_deck
from ...solvers.budget import Budget, Limit, OutOfBudget
from ...solvers.solitaire.game import check_solvable
from ...solvers.solitaire.lost_wins import LostWin, PruningTest, Sampled
from ..witness.witness import Witness
from .evidence import ran_out
from .properties import PropertyResult

_SMALL_RANKS = (4, 7)
# For each deck.
_DEALS, _STATES = 1000, 1_000_000


def _smaller(variant: Variant) -> Iterator[Variant]:
    """With fewer ranks, and a size that deals out about the same share of the deck."""
    whole = variant.book.deck

    def share(each: Variant) -> float:
        counted = {dealt.zone for dealt in each.book.dealing.dealt if dealt.counts}
        return sum(count for zone, _, count in each.shares if zone in counted) / len(each.deck)

    for ranks in (count for count in _SMALL_RANKS if count < len(variant.ranks)):
        deck = choose_deck(whole, ranks, None)
        sized = [
            each for size in range(variant.size, 0, -1) if (each := replace(variant, deck=deck, size=size)).can_be_dealt
        ]
        yield from sorted(sized, key=lambda each: abs(share(each) - share(variant)))[:1]


def results_of_pruning(
    origins: Sequence[Origin], setups: Sequence[Variant], budget: Budget, seed: int, *, shrinks: bool
) -> dict[Origin, PropertyResult]:
    """Deals are sampled, so the best verdict is `tested`."""
    alone = [setup for setup in setups if setup.players == 1]
    try:
        check_solvable(alone[0])
    except InputError as error:
        return {origin: PropertyResult(origin, "unknown", str(error)) for origin in origins}
    samples, limits = dict[Variant, Sampled](), list[Limit]()
    try:
        for variant in (*(_smaller(alone[0]) if shrinks else ()), *alone):
            if not all(_lost_by(origin, samples) for origin in origins):
                budget.tell(f"testing the pruning: {variant.setup}")
                sampled = samples[variant] = Sampled()
                PruningTest(variant, budget).sample(sampled, budget.scaled(_DEALS), budget.scaled(_STATES), seed)
    except OutOfBudget as out:
        limits.append(out.limit)
    return {origin: _result(origin, samples, tuple(limits)) for origin in origins}


def _lost_by(origin: Origin, samples: dict[Variant, Sampled]) -> tuple[Variant, LostWin] | None:
    """A win that several lose together is not held against one of them, if another has lost a win by itself."""
    lost = [(variant, each) for variant, sampled in samples.items() for each in sampled.lost_wins]
    alone = {each.suspects[0] for _, each in lost if len(each.suspects) == 1}
    mine = [(variant, each) for variant, each in lost if origin in each.suspects]
    return next(
        (found for found in mine if found[1].suspects == (origin,) or alone.isdisjoint(found[1].suspects)), None
    )


def _result(origin: Origin, samples: dict[Variant, Sampled], limits: tuple[Limit, ...]) -> PropertyResult:
    if found := _lost_by(origin, samples):
        variant, lost = found
        line = tuple(step.move for step in lost.played.steps)
        others = [f"`{each.name}`" for each in lost.suspects if each != origin]
        scope = f"{variant.setup}: it loses a deal that {len(line)} steps win"
        scope += f", together with {' and '.join(others)}" * bool(others)
        return PropertyResult(origin, "violated", scope, Witness(variant, "lost-win", origin.name, lost.deal, line))
    tried = "; ".join(
        f"{variant.setup}: {sampled.deals:,} deals, {sampled.lost:,} lost, {sampled.confirmed:,} of them unpruned too"
        for variant, sampled in samples.items()
    )
    scope = f"no win was found of a deal that it loses [{tried}]" + f"; {ran_out(limits)}" * bool(limits)
    return PropertyResult(origin, "unknown" if limits else "tested", scope, cut_short=limits)
