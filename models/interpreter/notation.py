"""Between a rule's arguments and a move as players write it.

Equal cards have one name. A move means the first of them, in the order of the zones, with which it is legal. Only
where another copy makes a difference is it written with its number in that order, as in `7H.2`.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product, takewhile
from typing import TypeAlias

from ..cards import Card, mask_of, numbers_in
from ..deck import DeckSpec, NumberedCopy
from ..ir import nodes as n
from ..ir.build import is_const
from ..ir.rules import Param, Rule
from ..move import SEPARATOR, Move
from .duplicates import CellValues
from .expressions import Frame, admits, value_of
from .machine import machine_of
from .state import State, canonical, layout_of

Word: TypeAlias = Card | int | str
_WORDS = {"card": "CARD", "stack": "TOP-CARD", "cards": "CARD...", "number": "N", "player": "PLAYER", "drawn": "CARD"}


def _written(param: Param, state: State) -> bool:
    """A drawn card is written only when chance picks it."""
    return param.notation != "drawn" or (not state.order_known and bool(state.stock))


def usage(rule: Rule, state: State) -> str:
    words = [rule.verb]
    for index, param in enumerate(rule.params):
        word = _WORDS.get(param.notation, param.over.var.name.upper())
        words += [word] * _written(param, state) + ["/"] * _needs_separator(rule, index, state.variant.book.deck)
    return " ".join(words)


def write_move(rule: Rule, args: tuple[int, ...], state: State) -> Move:
    """The move that takes that step from `state`. Where another rule would take the shared verb, it has its own."""
    deck = state.variant.book.deck
    move = Move(rule.verb, _words(rule, args, state, deck.first_copies))
    if deck.has_duplicates and not _lead_alike(rule, _allowed_args(rule, move, state) or args, args, state):
        move = Move(rule.verb, _words(rule, args, state, list(map(deck.numbered_copy, _numbers_by_place(state)))))
    own_verbs = state.variant.book.own_verbs
    rivals = (other for other in own_verbs if other is not rule and other.verb == rule.verb)
    if rule in own_verbs and any(_allowed_args(other, move, state) is not None for other in rivals):
        meant = choice_of(move, state)
        if meant and meant[0] is not rule:
            return Move(own_verbs[rule], move.args)
    return move


def _words(rule: Rule, args: tuple[int, ...], state: State, cards: Sequence[Card]) -> tuple[Word, ...]:
    """`cards` says how each card is written."""
    words: list[Word] = []
    for index, (param, value) in enumerate(zip(rule.params, args, strict=True)):
        if param.notation == "cards":
            words += sorted(cards[card] for card in numbers_in(value))
            words += [SEPARATOR] * _needs_separator(rule, index, state.variant.book.deck)
        elif param.notation == "name":
            words.append(param.names[value])
        elif param.notation in ("number", "player"):
            words.append(value + (param.notation == "player"))
        elif _written(param, state):
            words.append(cards[value])
    return tuple(words)


def _lead_alike(rule: Rule, one: tuple[int, ...], other: tuple[int, ...], state: State) -> bool:
    if one == other:
        return True
    first, second = (machine_of(state.variant.book).fire(rule, args, state).state for args in (one, other))
    return first.fault == second.fault and canonical(first) == canonical(second)


def _numbers_by_place(state: State) -> list[int]:
    renumbering = layout_of(state.variant.book).renumbering
    assert renumbering
    return renumbering.numbers(CellValues(state.masks, state.orders, state.counters))


def choice_of(move: Move, state: State) -> tuple[Rule, tuple[int, ...]] | None:
    """The first rule in force that allows a move, and its arguments."""
    book = state.variant.book
    for rule in machine_of(book).in_force(state):
        if book.is_written(rule, move.verb) and (args := _allowed_args(rule, move, state)) is not None:
            return rule, args
    return None


def _allowed_args(rule: Rule, move: Move, state: State) -> tuple[int, ...] | None:
    args = read_args(rule, move, state)
    return args if args is not None and machine_of(state.variant.book).objection(rule, args, state) is None else None


def read_args(rule: Rule, move: Move, state: State) -> tuple[int, ...] | None:
    """The arguments that a move gives a rule; None if it has not the rule's form."""
    parts, machine = _parts(rule, move, state), machine_of(state.variant.book)
    if parts is None:
        return None
    if state.variant.book.deck.has_duplicates:
        order, refused = _numbers_by_place(state), None
        for args in _each_meaning(rule.params, parts, state, Frame(state), order):
            if machine.objection(rule, args, state) is None:
                return args
            refused = refused or args
        if refused:
            return refused
        parts = [[order.index(word) if isinstance(word, NumberedCopy) else word for word in part] for part in parts]
    if any(len(set(part)) < len(part) for part in parts):
        return None
    pairs = zip(rule.params, parts, strict=True)
    return tuple(mask_of(part) if param.notation == "cards" else int(part[0]) for param, part in pairs)


def _each_meaning(
    params: Sequence[Param], parts: Sequence[Sequence[int]], state: State, frame: Frame, order: list[int]
) -> Iterator[tuple[int, ...]]:
    """Each way to take the cards named from those on offer."""
    if not params:
        yield ()
        return
    over, values = params[0].over, list(parts[0])
    if not isinstance(over, n.EachNumber) and _written(params[0], state):
        offered, deck = value_of(over.cards, layout_of(state.variant.book))(frame), state.variant.book.deck
        ways = []
        for name in dict.fromkeys(map(str, parts[0])):
            word, *again = (word for word in parts[0] if str(word) == name)
            copies = sorted((card for card in deck.copies_of(word) if offered >> card & 1), key=order.__getitem__)
            meant = [card for card in copies if not isinstance(word, NumberedCopy) or order[card] == word]
            ways.append(map(mask_of, combinations(meant, 1 + len(again))))
        masks = [sum(way) for way in product(*ways) if sum(way).bit_count() == len(parts[0])]
        values = masks if isinstance(over, n.EachSubset) else [mask.bit_length() - 1 for mask in masks]
    for value in values:
        frame.values[over.var] = value
        if isinstance(over, n.EachNumber) and not admits(over, layout_of(state.variant.book))(frame, value):
            continue
        yield from ((value, *rest) for rest in _each_meaning(params[1:], parts[1:], state, frame, order))


def _parts(rule: Rule, move: Move, state: State) -> list[list[int]] | None:
    """The values that the move has for each of the rule's arguments: the cards of a subset, or else just one."""
    words, parts, deck = list(move.args), list[list[int]](), state.variant.book.deck
    for index, param in enumerate(rule.params):
        if not _written(param, state):
            parts.append([(state.stock or deck.cards)[0]])  # an empty stock offers no card, so any is refused
        elif param.notation == "cards":
            run = list(takewhile(lambda word: isinstance(word, Card), words))
            later = _run_after(rule, index)
            if words[len(run) : len(run) + 1] == [SEPARATOR] and _allows_separator(rule, index):
                taken = len(run)
                del words[taken]
            else:  # each later argument, even a subset, has one card
                taken = max(len(run) - sum(_written(other, state) for other in later), 0)
            parts.append([word for word in words[:taken] if isinstance(word, Card)])
            del words[:taken]
        elif not words or (value := _value(param, words.pop(0))) is None:
            return None
        else:
            parts.append([value])
    return None if words else parts


def _value(param: Param, word: Word) -> int | None:
    if param.notation == "name":
        names, text = [name.lower() for name in param.names], str(word).lower()
        return names.index(text) if text in names else None
    if isinstance(word, str) or word == SEPARATOR:
        return None
    if param.notation in ("number", "player"):
        return None if isinstance(word, Card) else word - (param.notation == "player")
    return word if isinstance(word, Card) else None


def _run_after(rule: Rule, index: int) -> list[Param]:
    """The arguments that follow one as cards, with no number or name between."""
    return list(takewhile(lambda param: not isinstance(param.over, n.EachNumber), rule.params[index + 1 :]))


def _allows_separator(rule: Rule, index: int) -> bool:
    following = rule.params[index + 1 :][: len(_run_after(rule, index)) + 1]
    return any(param.notation in ("cards", "name") for param in following)


def _needs_separator(rule: Rule, index: int, deck: DeckSpec) -> bool:
    """Whether it is a subset whose end the cards alone do not show. `choose(1)` is written as a single card is."""
    if rule.params[index].notation != "cards":
        return False
    run = _run_after(rule, index)
    next_names = [name for param in rule.params[index + len(run) + 1 :][:1] for name in param.names]
    return any(map(deck.named, next_names)) or any(
        isinstance(over, n.EachSubset) and not (is_const(over.least, 1) and is_const(over.most, 1))
        for over in (param.over for param in run)
    )
