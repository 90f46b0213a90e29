"""The functions that random play calls. Each takes `env`, a state and one number."""

from contextlib import ExitStack

from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Param, Rule, some_choice
from ..kernels import env as slots
from ..native.emitter import Memory, Val
from .bits import nth_bit
from .code import Code
from .expressions import Scope
from .steps import Steps

# Guesses at a subset before they are listed.
_GUESSES = 24


def emit_sampling(steps: Steps) -> None:
    _options(steps)
    _Sampler(steps)
    _fire(steps)
    _permits(steps)
    code, scope = steps.function("distance", exported=True)
    scope.bind(steps.target.book.distance.player, code.words[0])
    code.end(scope.value(steps.target.book.distance.estimate))


def _options(steps: Steps) -> None:
    """Lists the enabled rules that are in force at `ENABLED`, and returns how many."""
    code, scope = steps.function("options", exported=True)
    due, count = code.call(steps.due, scope.env, scope.state.memory), code.local(0)
    with code.when(due < 0):
        steps.judge(scope, at_rest=True)
    if steps.guide:
        steps.guide.at_choice({rule: steps.in_force(index, due) for index, rule in steps.chosen_rules.items()}, scope)
    for index, rule in steps.chosen_rules.items():
        with code.when(steps.in_force(index, due)):
            enabled = code.truth(True) if rule.kind == "must" else scope.value(rule.enabled)
            scope.env[count.get() + slots.ENABLED].set(index)
            count.add(enabled.sized(64))
    code.end(count.get())


def _fire(steps: Steps) -> None:
    """Plays a rule with the arguments at `ARGS`, and returns how that ended."""
    code, scope = steps.function("fire", exported=True)
    env, state, status = scope.env, scope.state.memory, code.local(slots.ONGOING)
    for index in code.cases(code.words[0], list(steps.chosen_rules)):
        args = [env[slots.ARGS + k].get() for k in range(len(steps.chosen_rules[index].params))]
        status.set(steps.apply(index, env, state, args))
    code.end(code.call(steps.conclude, env, state, status.get()))


def _permits(steps: Steps) -> None:
    """Returns the rule that allows here a move made elsewhere with the given rule, or -1. It may rewrite `ARGS`."""
    code, scope = steps.function("permits", exported=True)
    env, due = scope.env, code.call(steps.due, scope.env, scope.state.memory)
    for index in code.cases(code.words[0], list(steps.chosen_rules)):
        made = steps.chosen_rules[index]
        for other, rule in steps.chosen_rules.items():
            if rule.verb != made.verb or len(rule.params) != len(made.params):
                continue
            allowed, args = steps.in_force(other, due), []
            with code.when(allowed), _Conditions(code) as conditions:
                for k, (given, param) in enumerate(zip(made.params, rule.params, strict=True)):
                    args.append(_converted(env[slots.ARGS + k].get(), given, param, conditions))
                    conditions.need(_admits(param.over, args[-1], scope))
                    scope.bind(param.over.var, args[-1])
                conditions.need(scope.value(rule.guard))
                for k, value in enumerate(args):
                    env[slots.ARGS + k].set(value)
                code.give(other)
    code.end(-1)


class _Conditions(ExitStack):
    """Nests all later code under each condition, so that no argument is used before it is known to be in range."""

    def __init__(self, code: Code) -> None:
        super().__init__()
        self._code = code

    def need(self, condition: Val) -> None:
        self.enter_context(self._code.when(condition))


def _converted(value: Val, given: Param, wanted: Param, conditions: _Conditions) -> Val:
    """One card and a subset of one card are written alike."""
    if isinstance(given.over, n.EachCard) and isinstance(wanted.over, n.EachSubset):
        return value.bit
    if isinstance(given.over, n.EachSubset) and isinstance(wanted.over, n.EachCard):
        conditions.need(value.count.eq(1))
        return value.lowest
    conditions.need(value.code.truth(type(given.over) is type(wanted.over)))
    return value


def _admits(over: n.Binder, value: Val, scope: Scope) -> Val:
    if isinstance(over, n.EachNumber):
        return (scope.value(over.low) <= value) & (value <= scope.value(over.high))
    cards = scope.value(over.cards)
    if isinstance(over, n.EachCard):
        return (cards & scope.single(value)).ne(0)
    return (value & ~cards).eq(0) & (scope.value(over.least) <= value.count) & (value.count <= scope.value(over.most))


class _Sampler:
    """Emits `sample`, which puts arguments for an enabled rule at `ARGS`.

    Each in turn is picked among the values that leave the rest possible. A subset's size is picked first.
    """

    def __init__(self, steps: Steps) -> None:
        self._below = self._emit_below(steps)
        self._pick = self._emit_pick(steps)
        code, scope = steps.function("sample", exported=True)
        for index in code.cases(code.words[0], list(steps.chosen_rules)):
            self._sample(index, steps.chosen_rules[index], scope)
        code.end()

    @staticmethod
    def _emit_below(steps: Steps) -> Code:
        """A number below the given one, by SplitMix64."""
        code = Code(steps.module, "below", 1, 1)
        rng = code.pointers[0][slots.RNG]
        rng.add(-0x61C8864680B583EB)
        mixed = rng.get()
        mixed = (mixed ^ mixed >> 30) * -0x40A7B892E31B1A47
        mixed = (mixed ^ mixed >> 27) * -0x6B2FB644ECCEEE15
        return code.end((mixed >> 32) * code.words[0] >> 32)

    def _emit_pick(self, steps: Steps) -> Code:
        """A card of a set, for a rule: any alike, or by the weights of their ranks."""
        code = Code(steps.module, "pick", 1, 2)
        code.function.attributes.add("noinline")
        env, (cards, rule) = code.pointers[0], code.words
        with code.when(env[slots.WEIGHTED].get().eq(0)):
            code.give(nth_bit(cards, code.call(self._below, env, cards.count)))
        weights: Memory = env.offset((rule * 13 + slots.RANK_WEIGHTS) * 8)
        total = code.local(0)
        with code.each_bit(cards) as (card, _):
            total.add(weights[card >> 2].get())
        total.set(code.call(self._below, env, total.get()))
        with code.each_bit(cards) as (card, _):
            total.add(-weights[card >> 2].get())
            with code.when(total.get() < 0):
                code.give(card)
        return code.end()

    def _sample(self, index: int, rule: Rule, scope: Scope) -> None:
        code, env = scope.code, scope.env
        for k, param in enumerate(rule.params):
            over = param.over
            possible = some_choice(rule.params[k + 1 :], b.all_of(*rule.staged_guard[k + 1 :]))
            if isinstance(over, n.EachCard):
                value = code.call(self._pick, env, scope.cards_where(over, possible), index)
            elif isinstance(over, n.EachNumber):
                value = self._any_of(over, possible, scope)
            else:
                value = self._subset(index, over, possible, scope)
            scope.bind(over.var, value)
            env[slots.ARGS + k].set(value)

    def _any_of(self, over: n.Binder, possible: n.Expr, scope: Scope) -> Val:
        code = scope.code
        chosen, seen = code.local(0), code.local(0)
        with scope.each(over, possible) as (value, loop):
            seen.add(1)
            chosen.set(code.call(self._below, scope.env, seen.get()).eq(0).select(value, chosen.get()))
            loop.stop_if(seen.get().eq(1024))
        return chosen.get()

    def _subset(self, index: int, over: n.EachSubset, possible: n.Expr, scope: Scope) -> Val:
        code, env, cards = scope.code, scope.env, scope.value(over.cards)
        least, most = scope.value(over.least).max(0), scope.value(over.most).min(cards.count)
        chosen, found = code.local(0), code.local(code.truth(False))
        with code.counting(1, _GUESSES) as (_, guesses):
            chosen.set(0)
            with code.counting(1, least + code.call(self._below, env, most - least + 1)):
                chosen.set(chosen.get() | code.call(self._pick, env, cards & ~chosen.get(), index).bit)
            scope.bind(over.var, chosen.get())
            found.set(scope.value(possible))
            guesses.stop_if(found.get())
        with code.when(~found.get()):
            chosen.set(self._any_of(over, possible, scope))
        return chosen.get()
