"""A player's view or information state, as OpenSpiel's strings and tensors."""

from typing import Any

import numpy as np

from ...models import View, view
from ...models.ir import nodes as n
from ...models.variant import label
from .nodes import ActionSpace, GameNode


def _words(seen: View | str) -> str:
    if isinstance(seen, str):
        return seen
    faces = {name: ["?" if card is None else str(card) for card in cards] for name, cards in seen.zones.items()}
    zones = [f"{name}: {' '.join(words)}" for name, words in faces.items() if words]
    counters = [f"{name}: {value}" for name, value in seen.counters.items()]
    return "; ".join([f"turn: {seen.turn}", *zones, *counters, *[f"winners: {list(seen.winners)}"] * seen.over])


class PlayerObserver:
    """With `recalls`, it gives the information state, as a string alone. Otherwise it gives the view."""

    def __init__(self, space: ActionSpace, *, recalls: bool) -> None:
        book, players = space.variant.book, space.variant.players
        self._space, self._recalls = space, recalls

        def labels(items: tuple[n.Zone | n.CounterSpec, ...]) -> list[tuple[Any, str]]:
            plain = (each for each in items if each.spread != "card")
            return [(each, label(each, copy)) for each in plain for copy in range(book.copies(each.spread, players))]

        self._zones = labels(book.zones)
        self._counters = labels(tuple(each for each in book.counters[3:] if not each.is_internal))
        shapes = {
            "player": (players,),
            "turn": (players,),
            "cards": (len(self._zones) + bool(book.tables), book.deck.span),
            "sizes": (len(self._zones),),
            "counters": (len(self._counters),),
            "picked": (space.size,),
        }
        sizes = {} if recalls else {name: int(np.prod(shape)) for name, shape in shapes.items()}
        whole = np.zeros(sum(sizes.values()), np.float32)
        parts = np.split(whole, np.cumsum(list(sizes.values()), dtype=int))
        self.tensor = None if recalls else whole
        self.dict = {name: part.reshape(shapes[name]) for name, part in zip(sizes, parts, strict=False) if part.size}

    def set_from(self, state: Any, player: int) -> None:
        """A card of a pile counts for less the deeper it lies. Buried cards have the last row."""
        node: GameNode = state.node
        if self.tensor is None:
            return
        self.tensor.fill(0)
        self.dict["player"][player] = 1
        if node.state is None:
            return
        seen, deck = view(node.state, player + 1), node.state.variant.book.deck
        self.dict["turn"][seen.turn - 1] = 1
        for row, (zone, name) in enumerate(self._zones):
            cards = seen.zones.get(name, ())
            self.dict["sizes"][row] = len(cards) / deck.span
            for depth, card in enumerate(cards[:: -1 if zone.bottom_first else 1]):
                if card is not None:
                    self.dict["cards"][row, card] += 1 / (1 + depth * (zone.kind == "pile"))
        for name in (name for name in seen.zones if ", stack " in name):
            np.add.at(self.dict["cards"][-1], [int(card) for card in seen.zones[name][1:] if card is not None], 1)
        for index, (counter, name) in enumerate(self._counters):
            if seen.counters.get(name, "?") != "?":
                stored = node.state.counter(name)
                stored = deck.first_copies[stored - 1] + 1 if counter.holds == "card" and stored else stored
                self.dict["counters"][index] = (stored - counter.minimum) / max(counter.maximum - counter.minimum, 1)
        np.add.at(self.dict["picked"], node.picked_by(player + 1), 1)

    def string_from(self, state: Any, player: int) -> str:
        node: GameNode = state.node
        if node.state is None:
            return f"player {player + 1}\n{len(node.cards)} cards dealt"
        seen = node.recall(player + 1).history if self._recalls else (view(node.state, player + 1),)
        picked = node.picked_by(player + 1)
        return "\n".join([f"player {player + 1}", *map(_words, seen), *[f"picked: {picked}"] * bool(picked)])
