"""Moves that are nearly legal, which is where an implementation goes wrong."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from ...models import Card, IllegalMove, Move, State
from ...models.interpreter.expressions import Frame, binding
from ...models.interpreter.machine import machine_of
from ...models.interpreter.notation import read_args, write_move
from ...models.interpreter.state import layout_of
from ...models.interpreter.steps import take_step
from ...models.ir.rules import Rule
from .detection import every_choice

_SHARE_CHANGED, _MOST_OFFERED, _MOST_LISTED = 0.5, 60, 100


def near_misses(state: State, legal: list[Move], random: Random, tries: int) -> Iterator[tuple[Move, IllegalMove]]:
    """Well-formed but illegal moves, each with its error: mutations of legal moves, and guesses at any rule."""
    book, stock, seen = state.variant.book, state.stock, set()
    rules = [rule for rule in book.rules if rule.kind == "may" or (rule.params and not rule.is_luck)]
    in_sight = [card for card in state.variant.deck if card not in stock]
    for _ in range(tries if rules else 0):
        card = random.choice(in_sight or state.variant.deck)
        if legal and random.random() < _SHARE_CHANGED:
            move = _changed(random.choice(legal), card, random)
        else:
            rule = random.choice(rules)
            move = write_move(rule, _guessed_args(rule, state, card, random), state)
        well_formed = any(book.is_written(r, move.verb) and read_args(r, move, state) is not None for r in rules)
        if well_formed and str(move) not in seen:
            seen.add(str(move))
            try:
                take_step(state, move)
            except IllegalMove as error:
                yield move, error


def refused_choices(state: State, random: Random, most: int) -> Iterator[tuple[Move, IllegalMove]]:
    """Up to so many for each rule in force, whose arguments are all on offer, so that only a requirement stops them."""
    machine = machine_of(state.variant.book)
    for rule in machine.in_force(state):
        listed = list(islice(every_choice(rule, state, Frame(state)), _MOST_LISTED))
        refused = (args for args in random.sample(listed, len(listed)) if machine.objection(rule, args, state))
        for args in islice(refused, most):
            try:
                take_step(state, move := write_move(rule, args, state))
            except IllegalMove as error:
                yield move, error


def _changed(move: Move, card: Card, random: Random) -> Move:
    """With an argument replaced; or added or dropped, which is well-formed where a rule takes a subset."""
    args, change, at = list(move.args), random.randrange(4), random.randrange(len(move.args) or 1)
    if change == 0 or not args:
        args.insert(at, card)
    elif change == 1:
        del args[at]
    elif isinstance(old := args[at], int):  # another name is left to the guesses
        args[at] = card if isinstance(old, Card) else max(old + random.choice([-1, 1]), 0)
    return Move(move.verb, tuple(args))


def _guessed_args(rule: Rule, state: State, card: Card, random: Random) -> tuple[int, ...]:
    """Arguments in each parameter's range, ignoring the rule's requirements. If a range is empty, one is made up."""
    frame, layout, args = Frame(state), layout_of(state.variant.book), []
    for param in rule.params:
        offered = list(islice(binding(param.over, layout)(frame), _MOST_OFFERED))
        made_up = {"cards": 1 << card, "number": 1, "player": 0, "name": 0}.get(param.notation, card)
        args.append(random.choice(offered or [made_up]))
        frame.values[param.over.var] = args[-1]
    return tuple(args)
