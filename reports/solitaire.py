"""What the text and the page of a solitaire share: each move in words, and the foundations by suit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..models import Card, State, Step
from ..models.interpreter.observations import face_down
from ..models.ir import nodes as n
from ..models.tableau import labels, tableau_of

_MOST_CARDS_NAMED = 3


class _Spot(NamedTuple):
    """One copy of a zone."""

    zone: n.Zone
    name: str


def bottom_up(state: State, zone: n.Zone, name: str) -> tuple[Card, ...]:
    cards = state.zone(name)
    return cards[::-1] if zone.kind in ("pile", "stock") and not zone.bottom_first else cards


def suit_foundations(state: State) -> list[list[Card]]:
    """A heap of foundations as a pile for each suit of each pack, from the bottom up. The base card is among them."""
    tableau = tableau_of(state.variant.book)
    base = [card for name in labels(tableau.base) for card in state.zone(name)]
    cards = [*base, *(card for name in labels(tableau.foundation) for card in state.zone(name))]
    piles: dict[tuple[int, int], list[Card]] = {place: [] for place in foundation_suits(state)}
    placed: Counter[str] = Counter()
    for card in sorted(cards, key=lambda card: (any(card.rank < first.rank for first in base), card.rank)):
        piles[card.suit, placed[str(card)]].append(card)
        placed[str(card)] += 1
    return list(piles.values())


def foundation_suits(state: State) -> list[tuple[int, int]]:
    """The suit and the pack of each of those piles."""
    copies = Counter((card.suit, str(card)) for card in state.variant.deck)
    return sorted({(suit, pack) for (suit, _), count in copies.items() for pack in range(count)})


def are_whole_runs(piles: list[list[Card]], state: State) -> bool:
    """Whether top cards tell all that those foundations hold. They don't where suits may be mixed."""
    ranks = sorted({card.rank for card in state.variant.deck})
    starts = {pile[0].rank for pile in piles if pile}
    first = ranks.index(min(starts)) if starts and tableau_of(state.variant.book).base else 0
    return all([card.rank for card in pile] == (ranks * 2)[first:][: len(pile)] for pile in piles)


def what_happened(before: State, step: Step) -> str:
    """Rule by rule: `9H 8S from column 5 onto TC in column 3; turns up 4D`."""
    # A derived rule only finishes what another began, such as a deal to each column.
    ends = [firing.state for firing, following in pairwise(step.firings) if not following.rule.derived]
    return "; ".join(phrase for pair in pairwise([before, *ends, step.state]) for phrase in _phrases(*pair))


def _spots(state: State) -> dict[Card, _Spot]:
    spots = [_Spot(zone, name) for zone in state.variant.book.zones for name in labels(zone)]
    return {card: spot for spot in spots for card in bottom_up(state, *spot)}


def _phrases(before: State, after: State) -> Iterator[str]:
    tableau, was, now = tableau_of(before.variant.book), _spots(before), _spots(after)
    moves: dict[tuple[_Spot, _Spot], list[Card]] = {}
    for card, target in now.items():
        source = was.get(card, target)
        is_covered = source.zone.kind == "slot" and target.zone is tableau.spent and after.zone(source.name)
        if source != target and not is_covered:
            moves.setdefault((source, target), []).append(card)
    sources = {source for source, _ in moves}
    if len(moves) > _MOST_CARDS_NAMED and len(sources) == 1 == len({target.zone for _, target in moves}):
        dealt = " ".join(str(card) for cards in moves.values() for card in cards)
        source, target = next(iter(moves))
        yield f"{dealt} from {_place(source, before)} to the {target.zone.name}s"
    else:
        # A move that fills the place which another has left comes after it.
        for (source, target), cards in sorted(moves.items(), key=lambda move: move[0][1] in sources):
            yield _phrase(cards, source, target, before, after)
    down = set(face_down(before)).difference(face_down(after))
    if turned := [card for card in now if card in down and was.get(card) == now[card]]:
        yield f"turns up {_listed(turned)}"


def _phrase(cards: list[Card], source: _Spot, target: _Spot, before: State, after: State) -> str:
    tableau = tableau_of(before.variant.book)
    if (source.zone, target.zone) == (tableau.waste, tableau.stock) and not after.zone(source.name):
        return f"{_place(source, before)} is turned over to make {_place(target, before)}"
    there, pile = f"to {_place(target, before)}", bottom_up(after, *target)
    if target.zone is tableau.columns and pile[-len(cards) :] == tuple(cards):
        there = f"onto {pile[-len(cards) - 1]} in {target.name}" if pile[: -len(cards)] else f"into empty {target.name}"
    elif target.zone is tableau.foundation and not tableau.has_suit_foundations and before.zone(target.name):
        there += f", onto {bottom_up(before, *target)[-1]}"
    if source.zone.kind == "pile" and target.zone.kind != "pile":
        cards = [card for card in bottom_up(before, *source) if card in cards]
    return f"{_listed(cards)} from {_place(source, before)} {there}"


def _listed(cards: Sequence[Card]) -> str:
    return f"{cards[0]} and {len(cards) - 1} more" if cards[_MOST_CARDS_NAMED:] else " ".join(map(str, cards))


def _place(spot: _Spot, state: State) -> str:
    if spot.zone is tableau_of(state.variant.book).cells and spot.zone.spread == 1:
        return "a cell"
    return f"the {spot.zone.name}" if spot.zone.spread in (1, "player", "card") else spot.name
