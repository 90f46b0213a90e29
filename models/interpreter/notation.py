"""Between a rule's arguments and a move as players write it."""

from itertools import takewhile

from ..cards import FULL_DECK, Card, cards_in, mask_of
from ..ir.build import is_const
from ..ir.nodes import EachSubset
from ..ir.rules import Param, Rule
from ..move import SEPARATOR, Move
from .machine import machine_of
from .state import State

_WORDS = {"card": "CARD", "stack": "TOP-CARD", "cards": "CARD...", "number": "N", "player": "PLAYER", "drawn": "CARD"}


def _written(param: Param, state: State) -> bool:
    """A drawn card is written only when chance picks it."""
    return param.notation != "drawn" or (not state.order_known and bool(state.stock))


def usage(rule: Rule, state: State) -> str:
    words = [rule.verb]
    for index, param in enumerate(rule.params):
        words += [_WORDS[param.notation]] * _written(param, state) + ["/"] * _needs_separator(rule.params, index)
    return " ".join(words)


def write_move(rule: Rule, args: tuple[int, ...], state: State) -> Move:
    """The move that takes that step from `state`. Where another rule would take the shared verb, it has its own."""
    words: list[Card | int] = []
    for index, (param, value) in enumerate(zip(rule.params, args, strict=True)):
        if param.notation == "cards":
            words += [*cards_in(value), *[SEPARATOR] * _needs_separator(rule.params, index)]
        elif param.notation in ("number", "player"):
            words.append(value + (param.notation == "player"))
        elif _written(param, state):
            words.append(FULL_DECK[value])
    move, own_verbs = Move(rule.verb, tuple(words)), state.variant.book.own_verbs
    rivals = (other for other in own_verbs if other is not rule and other.verb == rule.verb)
    if rule in own_verbs and any(_allowed_args(other, move, state) is not None for other in rivals):
        meant = choice_of(move, state)
        if meant and meant[0] is not rule:
            return Move(own_verbs[rule], move.args)
    return move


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
    words, args = list(move.args), []
    for index, param in enumerate(rule.params):
        if not _written(param, state):
            args.append(int((state.stock or FULL_DECK)[0]))  # an empty stock offers no card, so any is refused
        elif param.notation == "cards":
            run = next((k for k, word in enumerate(words) if not isinstance(word, Card)), len(words))
            later = _run_after(rule.params, index)
            if words[run : run + 1] == [SEPARATOR] and any(other.notation == "cards" for other in later):
                taken = run
                del words[run]
            else:  # each later argument, even a subset, has one card
                taken = max(run - sum(_written(other, state) for other in later), 0)
            if len(set(words[:taken])) < taken:
                return None
            args.append(mask_of(words[:taken]))
            del words[:taken]
        elif not words or words[0] == SEPARATOR:
            return None
        elif isinstance(words[0], Card) == (param.notation not in ("number", "player")):
            args.append(words.pop(0) - (param.notation == "player"))
        else:
            return None
    return None if words else tuple(args)


def _run_after(params: tuple[Param, ...], index: int) -> list[Param]:
    """The arguments that follow one as cards, with no number between."""
    return list(takewhile(lambda param: param.notation not in ("number", "player"), params[index + 1 :]))


def _needs_separator(params: tuple[Param, ...], index: int) -> bool:
    """Whether it is a subset whose end the cards alone do not show. `choose(1)` is written as a single card is."""
    return params[index].notation == "cards" and any(
        isinstance(over, EachSubset) and not (is_const(over.least, 1) and is_const(over.most, 1))
        for over in (param.over for param in _run_after(params, index))
    )
