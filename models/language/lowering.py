"""From the functions of a rules file to the tree's rules and claims.

Bans, forced choices that cannot be made and rulings that conflict all become plain requirements and `derived` rules
here, so that no engine needs to know of them.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate, combinations, takewhile
from math import comb
from typing import Any, Literal

from ..errors import RulesError
from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import MOST_ARGUMENTS, MovePruning, Param, Requirement, Rule, some_choice
from ..ir.walk import mentions
from .groups import Choice
from .owed import Owed, rules_for
from .players import Player, on_turn_of, seats
from .tracing import Recording, mistake, now, tracing
from .values import Condition, Value, expected, truth

_MOST_SETS_OF_BANS = 256

RuleFunction = Callable[..., Any]
Domain = Choice[Value] | Callable[..., Choice[Value]]


@dataclass(frozen=True)
class Declared:
    """A function of a rules file, and where it stands."""

    origin: n.Origin
    function: RuleFunction


@dataclass(eq=False)
class RuleName:
    """What a rule's decorator leaves under its name: for `can`, `must_not` and `allowing`."""

    declared: Declared
    kind: Literal["must", "may"]
    domains: Mapping[str, Domain]
    verb: str
    chance: bool = False
    passing: bool = False
    allowing: tuple[RuleName, ...] = ()
    simultaneous: bool = False
    done: n.CounterSpec | None = None  # for a rule that fires only once
    comes_before: list[RuleName] = field(default_factory=list)
    bans: list[Declared] = field(default_factory=list)
    pruning: list[tuple[Declared, MovePruning]] = field(default_factory=list)

    def __call__(self, *args: object) -> None:
        raise mistake("a rule cannot be called. Move the shared part to a plain function, or ask can(rule)")


def rule_name(value: object) -> RuleName:
    if not isinstance(value, RuleName):
        raise expected("a rule", value)
    return value


@dataclass
class _Traced:
    params: list[Param] = field(default_factory=list)
    belongs: list[n.Expr] = field(default_factory=list)
    own: list[n.Expr] = field(default_factory=list)
    sources: dict[n.Expr, n.Origin] = field(default_factory=dict)
    bans: list[tuple[n.Origin, n.Expr]] = field(default_factory=list)
    body: n.Block = ()
    owed: list[Owed] = field(default_factory=list)
    pruning: list[MovePruning] = field(default_factory=list)

    def possible(self, *also: n.Expr) -> n.Expr:
        """Whether some choice meets the rule's own requirements, and these."""
        return some_choice(self.params, b.all_of(*self.belongs, *self.own, *also))


def _call_by_name(function: RuleFunction, values: Mapping[str, Value]) -> Any:
    names = list(inspect.signature(function).parameters)
    if unknown := [name for name in names if name not in values]:
        raise mistake(f"{unknown[0]!r} is not an earlier argument of the rule; it has: {', '.join(values) or 'none'}")
    return function(*(values[name] for name in names))


def statement_of(declared: Declared, call: Callable[[RuleFunction], object]) -> tuple[n.Expr, n.Expr]:
    """What a function that changes nothing requires, and the condition that it returns."""
    with tracing(declared.origin, "refused") as trace:
        result = call(declared.function)
        if result is None:
            raise mistake(f"{declared.origin.name} must return a condition")
        return b.all_of(*trace.requirements), truth(result)
    raise AssertionError("a trace that refuses effects is never cut short")


def _trace(rule: RuleName, effects: Literal["allowed", "unwanted"]) -> _Traced:
    traced, function = _Traced(), rule.declared.function
    values: dict[str, Value] = {}
    with tracing(rule.declared.origin, effects) as trace:
        _check_not_circular(trace)
        names = list(inspect.signature(function).parameters)
        if sorted(names) != sorted(rule.domains):
            raise mistake(
                f"the function takes ({', '.join(names)}) but its decorator gives ({', '.join(rule.domains)})"
            )
        for name in names:
            domain = rule.domains[name]
            choice = _call_by_name(domain, values) if inspect.isfunction(domain) else domain
            if trace.effects:
                raise mistake(f"the lambda that gives {name} its choices cannot change the game")
            if not isinstance(choice, Choice):
                raise expected(
                    f"something to choose {name} from, such as a hand, hand.choose(2), Numbers(...) or Names(...)",
                    choice,
                )
            bound = choice._bind(name)
            traced.params.append(bound.param)
            traced.belongs.append(bound.belongs)
            values[name] = bound.member
            bound.member._steady = True  # an argument does not change when the cards do
        for ban in rule.bans:
            traced.bans.append((ban.origin, b.all_of(*statement_of(ban, lambda f: _call_by_name(f, values)))))
        for declared, pruning in rule.pruning if effects == "allowed" else ():
            holds = b.all_of(*statement_of(declared, lambda f: _call_by_name(f, values)))
            traced.pruning.append(replace(pruning, holds=holds))
        if function(*values.values()) is not None:
            raise mistake("a rule returns nothing; state its conditions with require(...)")
    traced.own, traced.body, traced.owed, traced.sources = trace.requirements, trace.body, trace.owed, trace.sources
    if rule.done:
        traced.own.insert(0, b.compare("==", n.Read(rule.done, b.ZERO), b.ZERO))
        traced.body = (n.Assign(rule.done, b.ZERO, b.ONE), *traced.body)
    return traced


def _check_not_circular(trace: Recording) -> None:
    outer = trace.outer
    while outer:
        if outer.origin == trace.origin and not outer.acting:
            raise mistake(f"whether {trace.origin.name} can be played depends on itself, through can(...)")
        outer = outer.outer


def can(*rules: RuleName, player: Player | None = None) -> Condition:
    """Whether one of these rules has a choice that its requirements and the bans allow, or would on `player`'s turn."""
    if now() is None:
        raise mistake("can(...) belongs inside a rule or a claim")
    traces = [_trace(rule_name(rule), "unwanted") for rule in rules]
    possible = b.any_of(*(traced.possible(*(b.negate(ban) for _, ban in traced.bans)) for traced in traces))
    if player is None:
        return Condition(possible)
    seat = seats("seat")
    is_theirs = truth(Player(seat.var) == player)
    return Condition(b.exists(seat, b.all_of(is_theirs, on_turn_of(seat.var, possible))))


@dataclass(frozen=True)
class Lowered:
    """A rule followed by those that fire when it fails, and for each of its bans, when the ban forbids something.

    If it deals cards, `dealing` has the rule that draws them and the one for an empty stock.
    """

    rules: list[Rule]
    forbids: list[tuple[n.Origin, n.Expr]]
    dealing: tuple[Rule, Rule] | None
    pruning: list[MovePruning]


def lower_rule(rule: RuleName) -> Lowered:
    origin, traced = rule.declared.origin, _trace(rule, "allowed")
    parts = b.conjuncts(b.all_of(*traced.belongs, *traced.own))
    requirements = [Requirement(part, source=traced.sources.get(part)) for part in parts]
    requirements += [Requirement(b.negate(forbids), ban) for ban, forbids in traced.bans]
    drawn = [param.over.var for param in traced.params if param.notation == "drawn"]
    later = [param.over for param in traced.params if param.notation != "drawn"]
    if len(drawn) > 1 or mentions((*requirements, *later), *drawn):
        message = "a rule draws at most one card, and neither its requirements nor its choices may look at it"
        message += "; for more, use stock.deal(count, to=zone)" * (len(drawn) > 1)
        raise RulesError(message, origin.file, origin.line)
    if len(traced.params) > MOST_ARGUMENTS:
        raise RulesError(f"a rule takes at most {MOST_ARGUMENTS} arguments", origin.file, origin.line)
    if rule.allowing and not later:
        raise RulesError("only a must that has a choice to make can be `allowing` others", origin.file, origin.line)
    if traced.owed:  # a rule that refills the stock can fire in the middle of a deal
        message = "the rule fires again before the cards that it dealt have come"
        again = n.Stop(n.Fault("gap", message, (origin,), origin.line))
        traced.body = (n.If(b.any_of(*(each.is_due for each in traced.owed)), (again,)), *traced.body)
    lowered = Rule(
        origin,
        rule.verb,
        rule.kind,
        tuple(traced.params),
        tuple(requirements),
        traced.body,
        rule.chance,
        rule.passing,
        tuple(allowed.declared.origin.name for allowed in rule.allowing),
    )
    failures = list(_failures(origin, traced)) if rule.kind == "must" else []
    forbids = [(ban, traced.possible(condition)) for ban, condition in traced.bans]
    dealing = rules_for(origin, traced.owed) if traced.owed else None
    return Lowered([lowered, *failures], forbids, dealing, traced.pruning)


def derived(origin: n.Origin, condition: n.Expr, *body: n.Statement) -> Rule:
    return Rule(origin, origin.name, "must", (), (Requirement(condition),), body, derived=True)


def _sizes_tried(bans: int) -> list[int]:
    """A contradiction names the fewest bans that cause it. Of many bans, it names a few or else all."""
    totals = accumulate(comb(bans, size) for size in range(1, bans))
    few = takewhile(lambda total: total <= max(bans, _MOST_SETS_OF_BANS), totals)
    return [*(size for size, _ in enumerate(few, 1)), bans]


def _failures(origin: n.Origin, traced: _Traced) -> Iterator[Rule]:
    """The rules that fire when a `must` is due and yet has no allowed choice."""
    if traced.bans:
        fewest_first = []
        for count in _sizes_tried(len(traced.bans)):
            for bans in combinations(traced.bans, count):
                names = " and ".join(f"`{ban.name}`" for ban, _ in bans)
                message = f"`{origin.name}` is compulsory here, and {names} leaves no way to do it"
                stop = n.Stop(n.Fault("contradiction", message, (origin, *(ban for ban, _ in bans)), origin.line))
                fewest_first.append(n.If(b.negate(traced.possible(*(b.negate(ban) for _, ban in bans))), (stop,)))
        yield derived(origin, traced.possible(), *fewest_first[:-1], *fewest_first[-1].then)
    if traced.params and not mentions(tuple(traced.own), *(param.over.var for param in traced.params)):
        if any(param.notation == "drawn" for param in traced.params):
            message = "a card must be drawn, and the stock is empty"
        else:
            message = f"`{origin.name}` is compulsory here, and there is too little to choose from"
        yield derived(origin, b.all_of(*traced.own), n.Stop(n.Fault("gap", message, (origin,), origin.line)))
