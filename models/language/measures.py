"""`game.measure`: what a game's author wants `simulate` to report of each finished game."""

from inspect import signature

from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Measure
from .lowering import Declared
from .players import Player
from .tracing import mistake, tracing
from .values import Condition, number, truth


def lower_measure(declared: Declared) -> Measure:
    seats = [n.Var("player") for _ in signature(declared.function).parameters]
    with tracing(declared.origin, "refused") as trace:
        if seats[1:]:
            raise mistake("a measure takes a player, or nothing")
        result = declared.function(*map(Player, seats))
        if is_share := isinstance(result, Condition | bool):
            value, present = b.choose(truth(result), b.ONE, b.ZERO), b.all_of()
        else:
            value, present = number(result)._read()
        premise = b.all_of(*trace.requirements, present)
    return Measure(declared.origin, seats[0] if seats else None, premise, value, is_share)
