"""Puts the lowered rules in the order in which they take priority."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import MovePruning, Requirement, Rule
from ..ir.walk import find
from .lowering import RuleName, lower_rule
from .players import seats
from .simultaneous import in_rounds
from .tracing import mistake


@dataclass(frozen=True)
class Ordered:
    """`forbids` says when each ban has a say. `under_way` holds while a step of several parts is not finished."""

    rules: tuple[Rule, ...]
    forbids: dict[n.Origin, n.Expr]
    is_dealing: n.Expr
    under_way: n.Expr
    pruning: tuple[MovePruning, ...]


def _rivals(rule: RuleName, declared: Sequence[RuleName]) -> tuple[str, ...]:
    """The later musts that `in_order` does not put after this one, directly or by way of others."""
    followers, rivals = set(rule.comes_before), []
    for later in declared[declared.index(rule) + 1 :] if rule.kind == "must" else ():
        if later in followers:
            followers.update(later.comes_before)
        elif later.kind == "must":
            rivals.append(later.declared.origin.name)
    return tuple(rivals)


def declare_order(stages: Sequence[Sequence[RuleName]], declared: Sequence[RuleName]) -> None:
    """The file's order is the one in which rules fire, so a declared order has to agree with it."""
    if len(stages) < 2 or not all(stages):
        raise mistake("in_order(...) names two or more must rules, or lists of them, from the first to the last")
    for earlier, later in (pair for one, other in pairwise(stages) for pair in product(one, other)):
        first, second = earlier.declared.origin.name, later.declared.origin.name
        if "may" in (earlier.kind, later.kind):
            name = first if earlier.kind == "may" else second
            raise mistake(f"`{name}` is a may rule, which waits for every must; to let it in sooner, use `allowing`")
        if earlier is later:
            raise mistake(f"`{first}` cannot come before itself")
        if declared.index(earlier) > declared.index(later):
            raise mistake(f"for `{first}` to come before `{second}`, move it above `{second}` in the file")
        earlier.comes_before.append(later)


def ordered(declared: Sequence[RuleName], conflicts: Sequence[Rule], turn: n.CounterSpec, over: n.Expr) -> Ordered:
    """Dealt cards and simultaneous choices come first. Only a must that refills the stock interrupts a deal."""
    first, middle, last, choosing = list[Rule](), list(conflicts), list[Rule](), list[n.Expr]()
    forbids: dict[n.Origin, n.Expr] = {}
    refilling, pruning = list[Rule](), list[MovePruning]()
    for rule in declared:
        lowered = lower_rule(rule)
        pruning += lowered.pruning
        forbids |= {ban: b.any_of(forbids.get(ban, b.FALSE), condition) for ban, condition in lowered.forbids}
        rivals = _rivals(rule, declared)
        if rule.simultaneous:
            start, parts = in_rounds(lowered.rules, turn)
            flags = parts[0].simultaneous
            assert flags
            choosing.append(b.exists(seat := seats("seat"), b.compare("==", n.Read(flags, seat.var), b.ONE)))
            first += parts
            own = [replace(start, rivals=rivals)]
        else:
            own = [replace(lowered.rules[0], rivals=rivals), *lowered.rules[1:]]
        middle += own
        if any(move.target.zone.kind == "stock" for move in find(lowered.rules[0], n.Transfer)):
            refilling += own
        if lowered.dealing:
            first.append(lowered.dealing[0])
            last.append(lowered.dealing[1])
    is_dealing = b.all_of(b.negate(over), b.any_of(*(running_out.guard for running_out in last)))
    waits = (Requirement(b.negate(is_dealing)),) if last else ()
    middle = [
        replace(rule, requirements=(*waits, *rule.requirements))
        if rule.kind == "must" and rule not in refilling
        else rule
        for rule in middle
    ]
    return Ordered((*first, *middle, *last), forbids, is_dealing, b.any_of(is_dealing, *choosing), tuple(pruning))
