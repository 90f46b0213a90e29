"""What one player can tell of a case. Where it is in doubt they are told less, which can only lose them a win."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from ...models.ir.rules import Rule
from ...models.views import cards_seen
from .narrowing import UNKNOWN, Narrowing, PartialState, cards_in, numbers_of

# The cases that the player cannot tell apart.
Belief = Sequence[PartialState]
# A card as the player would point to it: its place, and its class if they know that.
Sighting = tuple[tuple[int, ...], int]
# A move in the player's own terms: its rule, its numbers, and how many of each sighting it has in which arguments.
Choice = tuple[Rule, tuple[int, ...], frozenset[tuple[tuple[Sighting, int], int]]]


class Sight:
    """That of `player`, who is numbered from 1."""

    def __init__(self, game: Narrowing, player: int) -> None:
        self._game, self._player, book, cells = game, player, game.book, game.layout.cells
        declared = [counter for counter in book.counters if not counter.is_internal and counter.spread != "card"]
        self._own: list[int] = []
        self._others: list[int] = []
        for counter in (each for each in declared if each.holds != "card"):
            for seat, cell in enumerate(cells[counter]):
                is_anothers = counter.spread == "player" and seat != player - 1
                if counter.seen_by in ("everyone", *(["others"] if is_anothers else ["owner", "team"])):
                    (self._others if is_anothers else self._own).append(cell)
        self._choosing = [cell for rule in book.rules if rule.simultaneous for cell in cells[rule.simultaneous]]
        self._buried = [cells[table.buried] for table in book.tables if game.is_buried((cells[table.buried].start, 0))]
        self._fields = [cells[field] for field in book.fields]

    def _place(self, case: PartialState, card: int) -> tuple[int, ...]:
        state, place = case.state, case.places.get(card)
        if place is None or self._game.is_buried(place):
            return place[:1] if place else ()
        sizes = (state.masks[cells[card]].bit_count() for cells in self._buried)
        return (*place, *sizes, *(state.counters[cells[card]] for cells in self._fields))

    def _visible(self, case: PartialState) -> list[int]:
        seen = cards_seen(case.state, self._player)
        return [card for card in case.places if seen >> card & 1]

    def _sightings(self, case: PartialState) -> Counter[Sighting]:
        return Counter((self._place(case, card), case.face(card)) for card in self._visible(case))

    def _outline(self, case: PartialState) -> Hashable:
        """All that the player sees but the cards' faces. Others' choices that are made at the same time stay hidden."""
        counters, cells = case.state.counters, Counter(place[0] for place in case.places.values())
        if any(counters[cell] for cell in self._choosing):
            return tuple(counters[cell] for cell in self._own)
        return frozenset(cells.items()), tuple(counters[cell] for cell in (*self._own, *self._others))

    def _unread(self, case: PartialState) -> list[int]:
        return [card for card in self._visible(case) if case.face(card) == UNKNOWN]

    def beliefs(self, cases: Iterable[PartialState]) -> Iterator[Belief]:
        """A card in sight that is still unknown could have any face, so cases with one are not told apart by faces."""
        for alike in _grouped((self._outline(case), case) for case in cases):
            if len(alike) == 1 or any(map(self._unread, alike)):
                yield alike
            else:
                yield from _grouped((frozenset(self._sightings(case).items()), case) for case in alike)

    def can_look(self, belief: Belief) -> bool:
        return any(map(self._unread, belief))

    def after_looking(self, case: PartialState) -> Iterator[PartialState]:
        """The cases in which each card in sight is known."""
        if unread := self._unread(case):
            for part in self._game.split(case, unread[0]):
                yield from self.after_looking(part)
        else:
            yield case

    def known_in(self, belief: Belief) -> set[Sighting]:
        return set.intersection(*(set(self._sightings(case)) for case in belief))

    def choices(
        self, case: PartialState, rule: Rule, legal: Iterable[tuple[int, ...]], known: set[Sighting]
    ) -> Iterator[Choice]:
        """Each of those actions in the player's terms. They do not choose a card that is drawn."""
        seen = {card: (self._place(case, card), case.face(card)) for card in self._visible(case)}

        def sighting(card: int) -> Sighting:
            return seen[card] if seen.get(card) in known else (self._place(case, card), UNKNOWN)

        for args in legal:
            cards = Counter((sighting(card), among) for card, among in cards_in(rule, args, drawn=False).items())
            yield rule, numbers_of(rule, args), frozenset(cards.items())


def _grouped(pairs: Iterable[tuple[Hashable, PartialState]]) -> Iterable[list[PartialState]]:
    groups: dict[Hashable, list[PartialState]] = {}
    for key, case in pairs:
        groups.setdefault(key, []).append(case)
    return groups.values()
