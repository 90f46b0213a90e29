"""What one player can see of a game, and all that they have seen of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .cards import Card, mask_of, numbers_in
from .errors import InputError
from .interpreter.machine import Firing
from .interpreter.observations import counter_value, face_down, zones_of
from .interpreter.state import State, layout_of
from .interpreter.steps import Step, take_step
from .ir import nodes as n
from .ir.rules import Param, written_by
from .playing import LineLike, as_moves
from .variant import label

HIDDEN = "?"


@dataclass(frozen=True)
class View:
    """A state as `player` sees it. A card that they cannot see is None, and a counter that they cannot see is left out.

    While a simultaneous choice is being made, the other players' zones and counters that it changes are left out too.
    """

    player: int
    turn: int
    zones: Mapping[str, tuple[Card | None, ...]]
    counters: Mapping[str, int | str | None]
    over: bool
    winners: tuple[int, ...]

    def __hash__(self) -> int:
        return hash((self.player, self.turn, tuple(self.zones.values()), tuple(self.counters.values())))


@dataclass(frozen=True)
class InformationState:
    """All that `player` has seen, in order: views, and moves such as `2: pass ? ? ?`.

    Two plays that give a player equal information states are plays that the player cannot tell apart.
    """

    player: int
    history: tuple[View | str, ...]


def view(state: State, player: int) -> View:
    """What a player, numbered from 1, sees of a state."""
    if not 1 <= player <= state.variant.players:
        raise InputError(f"there is no player {player}; the players are numbered from 1 to {state.variant.players}")
    visible = cards_seen(state, player)
    stacks, fields = _stacks_seen(state, visible)
    zones = {
        label(zone, index): _faces(state, state.zone(label(zone, index)), visible, ordered=zone.kind == "pile")
        for zone in state.variant.book.zones
        for index in _copies_shown(zone, state, player)
    }
    counters = {**_counters_seen(state, player, visible), **fields}
    return View(player, state.player, zones | stacks, counters, state.over, state.winners)


def _copies_shown(item: n.Zone | n.CounterSpec, state: State, player: int) -> Iterable[int]:
    if item.spread == "card":
        return ()
    return (
        [player - 1]
        if item in _undisclosed(state)
        else range(state.variant.book.copies(item.spread, state.variant.players))
    )


def _faces(state: State, cards: Iterable[Card], visible: int, *, ordered: bool = False) -> tuple[Card | None, ...]:
    """Where there is no order, the hidden cards come last: their places among the others would tell of them."""
    deck = state.variant.book.deck
    faces = [deck.first_copies[card] if visible >> card & 1 else None for card in cards]
    return tuple(faces if ordered else sorted(faces, key=lambda face: deck.span if face is None else face))


def _stacks_seen(state: State, visible: int) -> tuple[dict[str, tuple[Card | None, ...]], dict[str, str]]:
    """The cards of each stack of each table, and its fields."""
    cards, fields = {}, {}
    for table in (each for each in zones_of(state) if each.kind == "table"):
        stacks = zip(table.cards, table.buried, table.fields, strict=True)
        seen = [(_faces(state, [top], visible) + _faces(state, under, visible), notes) for top, under, notes in stacks]
        for number, (faces, notes) in enumerate(sorted(seen, key=str), 1):
            cards[f"{table.name}, stack {number}"], fields[f"{table.name}, stack {number}"] = faces, notes
    return cards, {name: notes for name, notes in fields.items() if notes}


def _counters_seen(state: State, player: int, visible: int) -> dict[str, int | str | None]:
    book, seen = state.variant.book, dict[str, int | str | None]()
    for counter in (each for each in book.counters[3:] if not each.is_internal and each not in book.fields):
        values = [state.counters[cell] for cell in layout_of(book).cells[counter]]
        if counter.spread == "card" and counter.seen_by == "everyone":
            noted = [card for card in book.deck.cards_in(visible) if values[card] != counter.initial]
            seen[counter.name] = ", ".join(sorted(f"{card}: {counter_value(counter, values[card])}" for card in noted))
        for index in _copies_shown(counter, state, player):
            if _sees(counter, index, player - 1, state):
                is_hidden = counter.holds == "card" and values[index] and not visible >> values[index] - 1 & 1
                seen[label(counter, index)] = HIDDEN if is_hidden else counter_value(counter, values[index])
    return seen


def cards_seen(state: State, player: int) -> int:
    """A mask of the cards whose faces a player sees."""
    book, seat, seen, undisclosed = state.variant.book, player - 1, 0, _undisclosed(state)
    for zone in book.zones:
        for index, cell in enumerate(layout_of(book).cells[zone]):
            if state.masks[cell] and _sees(zone, index, seat, state) and (zone not in undisclosed or index == seat):
                seen |= state.masks[cell]
    return seen & ~mask_of(face_down(state))


def _sees(item: n.Zone | n.CounterSpec, index: int, seat: int, state: State) -> bool:
    own = index == seat
    team = own or any(seat in team and index in team for team in state.variant.book.teams)
    return {"everyone": True, "owner": own, "team": team, "others": not own, "nobody": False}[item.seen_by]


def _undisclosed(state: State) -> set[n.Zone | n.CounterSpec]:
    """What a simultaneous choice that is still being made can change."""
    cells = layout_of(state.variant.book).cells
    rules = [rule for rule in state.variant.book.rules if rule.simultaneous]
    under_way = [
        rule for rule in rules if rule.simultaneous and any(state.counters[k] for k in cells[rule.simultaneous])
    ]
    return {item for rule in under_way for item in written_by(rule.body) if item.spread == "player"}


@dataclass(frozen=True)
class Recall:
    """An information state, with what it takes to extend it by a step."""

    player: int
    history: tuple[View | str, ...]
    last_view: View
    held_back: tuple[str, ...] = ()

    @classmethod
    def of(cls, first: State, player: int) -> "Recall":
        seen = view(first, player)
        return cls(player, (seen,), seen)

    def after(self, state: State, step: Step) -> "Recall":
        chosen, news, held_back, last_view = step.firings[0], list[View | str](), list(self.held_back), self.last_view
        is_anothers = chosen.rule.simultaneous and state.player != self.player
        (held_back if is_anothers else news).append(move_seen(state, chosen, self.player))
        for firing in step.firings:
            if not _undisclosed(firing.state):
                news += held_back
                held_back.clear()
            if (now := view(firing.state, self.player)) != last_view:
                news.append(last_view := now)
        return Recall(self.player, (*self.history, *news), last_view, tuple(held_back))


def information_state(first: State, line: LineLike, player: int) -> InformationState:
    """What a player has seen after those moves from the state `first`. Raises `IllegalMove`."""
    state, recall = first, Recall.of(first, player)
    for move in as_moves(line, first.variant):
        step = take_step(state, move)
        state, recall = step.state, recall.after(state, step)
    return InformationState(player, recall.history)


def move_seen(before: State, firing: Firing, player: int) -> str:
    """A card is seen if it is in sight before the step or after it, or if the player chose it."""
    rule, deck = firing.rule, before.variant.book.deck
    in_sight = cards_seen(before, player) | cards_seen(firing.state, player)

    def words(param: Param, value: int) -> list[str]:
        chose_it = before.player == player and not rule.chance and param.notation != "drawn"
        if param.sight == "secret" and not chose_it:
            return [HIDDEN]
        if isinstance(param.over, n.EachNumber):
            return [param.names[value] if param.names else str(value + (param.notation == "player"))]
        cards = numbers_in(value) if param.notation == "cards" else [value]
        known = chose_it or param.sight == "shown"
        return sorted(str(deck.by_number[card]) if known or in_sight >> card & 1 else HIDDEN for card in cards)

    arguments = [word for param, value in zip(rule.params, firing.args, strict=True) for word in words(param, value)]
    return " ".join([f"{'chance' if rule.is_luck else before.player}:", rule.verb, *arguments])
