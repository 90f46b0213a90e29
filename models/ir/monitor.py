"""Adds to a game a monitor for one claim about what must come about, so that the usual engines can check it.

A play that stops while the monitor waits breaks an `always` claim. One that never stops is a cycle of states in all of
which the monitor is `WAITING`.
"""

from dataclasses import replace
from functools import lru_cache

from . import build as b
from . import nodes as n
from .rules import Claim, Eventuality, Rule, Rulebook

MONITOR = "(monitor)"
# A wait that began during a move is told apart, since a cycle may end one wait and begin the next within that move.
SATISFIED, JUST_TRIGGERED, WAITING = range(3)


@lru_cache(maxsize=64)
def with_monitor(book: Rulebook, claim: Eventuality) -> Rulebook:
    """Each rule first judges the state that it starts from."""
    counter = n.CounterSpec(MONITOR, WAITING, initial=SATISFIED if claim.trigger else WAITING)
    value = n.Read(counter, b.ZERO)
    is_waiting, trigger = b.compare("<", n.Const(SATISFIED), value), claim.trigger or b.FALSE

    def becomes(new: int) -> n.Block:
        return (n.Assign(counter, b.ZERO, n.Const(new)),)

    begins = n.If(b.all_of(b.negate(is_waiting), trigger), becomes(JUST_TRIGGERED))
    judging, goes_on = n.If(claim.holds, becomes(SATISFIED), (begins,)), n.If(is_waiting, becomes(WAITING))

    def monitored(rule: Rule) -> Rule:
        return replace(rule, body=(*[goes_on] * rule.is_chosen, judging, *rule.body))

    is_over = b.compare("==", n.Read(book.over, b.ZERO), b.ONE)
    has_stopped = b.any_of(is_over, b.negate(b.any_of(*(rule.enabled for rule in book.rules))))
    is_met = b.any_of(claim.holds, b.negate(b.any_of(is_waiting, trigger)))
    return replace(
        book,
        counters=(*book.counters, counter),
        rules=tuple(map(monitored, book.rules)),
        claims=(Claim(claim.origin, "always", has_stopped, is_met, at_rest=False),),
    )
