"""The code behind the functions of `interface.py` that list, test and apply actions."""

from collections.abc import Iterator
from contextlib import ExitStack

from ...models.ir import nodes as n
from ...models.ir.rules import Param
from ..native.emitter import Memory, Val
from .card_sets import CardSets
from .code import Code
from .env import ONGOING
from .expressions import Scope
from .steps import Steps


def each_action(steps: Steps, scope: Scope) -> Iterator[int]:
    """Emits a loop for each rule. What the caller emits for a rule runs once for each of its legal argument lists."""
    due = _rule_due(steps, scope)
    for index, rule in steps.chosen_rules.items():
        with scope.code.when(steps.in_force(index, due)), steps.each_choice(rule, scope) as args:
            _set_args(args, scope)
            yield index


def apply_rule(steps: Steps, code: Code, state: Memory, index: int) -> Val:
    """One step, without those that it forces."""
    sets = CardSets(code, steps.target)
    args = [sets.argument(param.over, k) for k, param in enumerate(steps.chosen_rules[index].params)]
    return steps.apply(index, code.env, state, args)


def emit_enabled_rules(steps: Steps) -> None:
    code, scope = steps.function("enabled_rules", 0, exported=True)
    due, count = _rule_due(steps, scope), code.local(0)
    if steps.guide:
        steps.guide.at_choice({rule: steps.in_force(index, due) for index, rule in steps.chosen_rules.items()}, scope)
    for index, rule in steps.chosen_rules.items():
        with code.when(steps.in_force(index, due)):
            enabled = code.truth(True) if rule.kind == "must" else scope.value(rule.enabled)
            scope.env.enabled[count.get()].set(index)
            count.add(enabled.sized(64))
    code.end(count.get())


def emit_apply(steps: Steps) -> Code:
    code, scope = steps.function("apply", exported=True)
    state, status = scope.state.memory, code.local(ONGOING)
    for index in code.cases(code.words[0], list(steps.chosen_rules)):
        status.set(apply_rule(steps, code, state, index))
    return code.end(code.call(steps.conclude, code.env, state, status.get()))


def emit_legal_rule(steps: Steps) -> None:
    """Another rule with the same verb may allow the move, so the arguments may be rewritten for it."""
    code, scope = steps.function("legal_rule", exported=True)
    due = code.call(steps.due, code.env, scope.state.memory)
    for index in code.cases(code.words[0], list(steps.chosen_rules)):
        made = steps.chosen_rules[index]
        for other, rule in steps.chosen_rules.items():
            if rule.verb != made.verb or len(rule.params) != len(made.params):
                continue
            allowed, args = steps.in_force(other, due), []
            with code.when(allowed), _Conditions(code) as conditions:
                for k, (given, param) in enumerate(zip(made.params, rule.params, strict=True)):
                    args.append(_converted(scope.sets.argument(given.over, k), given, param, conditions, scope.sets))
                    conditions.need(admits(param.over, args[-1], scope))
                    scope.bind(param.over.var, args[-1])
                conditions.need(scope.value(rule.guard))
                _set_args(args, scope)
                code.give(other)
    code.end(-1)


def is_legal(steps: Steps, scope: Scope, index: int) -> Val:
    """Whether a rule allows the arguments in `env.action`."""
    code, rule = scope.code, steps.chosen_rules[index]
    legal = code.local(code.truth(False))
    with _Conditions(code) as conditions:
        conditions.need(steps.in_force(index, code.call(steps.due, code.env, scope.state.memory)))
        for k, param in enumerate(rule.params):
            value = scope.sets.argument(param.over, k)
            conditions.need(admits(param.over, value, scope))
            if param.notation == "drawn":
                conditions.need(value.eq(steps.stock_top(scope)))
            scope.bind(param.over.var, value)
        legal.set(scope.value(rule.guard))
    return legal.get()


def _rule_due(steps: Steps, scope: Scope) -> Val:
    """Its index, or -1. Then the state is at rest, and the claims about such states are judged."""
    due = scope.code.call(steps.due, scope.env, scope.state.memory)
    scope.env.at_rest.set(due < 0)
    with scope.code.when(due < 0):
        steps.judge(scope, at_rest=True)
    return due


def _set_args(args: list[Val], scope: Scope) -> None:
    for k, value in enumerate(args):
        scope.sets.set_argument(k, value)


class _Conditions(ExitStack):
    """Nests all later code under each condition, so that no argument is used before it is known to be in range."""

    def __init__(self, code: Code) -> None:
        super().__init__()
        self._code = code

    def need(self, condition: Val) -> None:
        self.enter_context(self._code.when(condition))


def _converted(value: Val, given: Param, wanted: Param, conditions: _Conditions, sets: CardSets) -> Val:
    """One card and a subset of one card are written alike."""
    if isinstance(given.over, n.EachCard) and isinstance(wanted.over, n.EachSubset):
        return sets.bit(value)
    if isinstance(given.over, n.EachSubset) and isinstance(wanted.over, n.EachCard):
        conditions.need(value.count.eq(1))
        return value.lowest
    if given.names and wanted.names:
        indexes = [wanted.names.index(name) if name in wanted.names else -1 for name in given.names]
        return value.code.constants(indexes, 64)[value].get()
    alike = type(given.over) is type(wanted.over) and given.names == wanted.names
    conditions.need(value.code.truth(alike))
    return value if alike else sets.empty if isinstance(wanted.over, n.EachSubset) else value.code.word(0)


def admits(over: n.Binder, value: Val, scope: Scope) -> Val:
    if isinstance(over, n.EachNumber):
        return (scope.value(over.low) <= value) & (value <= scope.value(over.high))
    cards = scope.value(over.cards)
    if isinstance(over, n.EachCard):
        return (cards & scope.sets.single(value)).ne(0)
    return (value & ~cards).eq(0) & (scope.value(over.least) <= value.count) & (value.count <= scope.value(over.most))
