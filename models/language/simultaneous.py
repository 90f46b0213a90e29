"""Choices that the players make at the same time.

They are made seat by seat, with nothing in between. That comes to the same, since each player can change only their
own zones and counters, and cannot look at what the others change.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import RulesError
from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Requirement, Rule, written_by
from ..ir.walk import find
from .lowering import derived
from .players import PLAYERS, is_turn, on_turn_of, seats


def _check_independent(rules: Sequence[Rule]) -> None:
    rule = rules[0]

    def refuse(why: str) -> RulesError:
        return RulesError(f"all players take `{rule.name}` at once, so {why}", rule.origin.file, rule.origin.line)

    written = written_by(rule.body)
    if rule.draws or any(item.spread != "player" for item in written) or any(find(rule.body, n.Finish)):
        raise refuse("it can change only the player's own zones and counters; leave the rest to a must that follows")
    own = {let.var for let in find(rule.body, n.Let) if is_turn(let.value)}
    for node in find(tuple(rules), object):
        if isinstance(node, n.Place | n.Read | n.Assign):
            item = node.zone if isinstance(node, n.Place) else node.counter
            if item in written and not (is_turn(node.index) or node.index in own):
                raise refuse(f"it can use only the player's own {item.name}, which the others are changing too")


def in_rounds(rules: Sequence[Rule], turn: n.CounterSpec) -> tuple[Rule, list[Rule]]:
    """From a `must` and the rules derived from it: the rule that starts a round, and those that make it up."""
    _check_independent(rules)
    rule, seat = rules[0], seats("seat")
    flags = n.CounterSpec(f"(to choose for {rule.name})", 1, "player", holds="flag")
    before = n.CounterSpec(f"(turn before {rule.name})", turn.maximum, holds="player")

    def is_due_for(player: n.Expr) -> n.Expr:
        return on_turn_of(player, b.any_of(*(each.enabled for each in rules)))

    def is_flagged(player: n.Expr) -> n.Expr:
        return b.compare("==", n.Read(flags, player), b.ONE)

    next_seat = n.Assign(turn, b.ZERO, n.Minimum(seat, is_flagged(seat.var), seat.var, "first"))
    back = (n.Assign(turn, b.ZERO, n.Read(before, b.ZERO)), n.Assign(before, b.ZERO, b.ZERO))
    onward = n.If(b.exists(seat, is_flagged(seat.var)), (next_seat,), back)
    flagging = [
        n.If(b.compare("<", each, PLAYERS), (n.If(is_due_for(each), (n.Assign(flags, each, b.ONE),)),))
        for each in map(n.Const, range(turn.maximum + 1))
    ]
    current = n.Read(turn, b.ZERO)
    start = derived(
        rule.origin, b.exists(seat, is_due_for(seat.var)), n.Assign(before, b.ZERO, current), *flagging, onward
    )
    main = replace(rule, body=(*rule.body, n.Assign(flags, current, b.ZERO), onward), simultaneous=flags)
    has_to = Requirement(is_flagged(current))
    return start, [replace(each, requirements=(has_to, *each.requirements)) for each in (main, *rules[1:])]
