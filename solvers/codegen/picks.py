"""Native code for the functions of `bot_interface.py` from `list_picks` on."""

from collections.abc import Iterator
from functools import cache

from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Rule, some_choice
from ...models.ir.walk import mentions
from ..native.emitter import Val
from .actions import admits, apply_rule
from .bot_interface import DONE, MOST_PICKS
from .env import ONGOING
from .expressions import Scope
from .sight import bot_env
from .steps import Steps

# Once one legal subset is known, only so many are tried in all, the smallest first.
_MOST_SUBSETS = 2048
_MOST_VIOLATION = 1000


def emit_picks(steps: Steps) -> None:
    for emit in _emit_list_picks, _emit_offer, _emit_violation, _emit_single_steps, _emit_measure:
        emit(steps)


def _each_argument(steps: Steps, scope: Scope) -> Iterator[tuple[Rule, int]]:
    """A switch on the function's two words, with the earlier arguments bound."""
    code = scope.code
    for index in code.cases(code.words[0], list(steps.chosen_rules)):
        rule = steps.chosen_rules[index]
        for k in code.cases(code.words[1], range(len(rule.params))):
            for earlier, param in enumerate(rule.params[:k]):
                scope.bind(param.over.var, scope.sets.argument(param.over, earlier))
            yield rule, k


def _emit_list_picks(steps: Steps) -> None:
    code, scope = steps.function("list_picks", 2, exported=True)
    picks, count = bot_env(code).picks, code.local(0)
    cards, can_stop = code.local(scope.sets.empty), code.local(code.truth(False))
    for rule, k in _each_argument(steps, scope):
        over, possible = rule.params[k].over, some_choice(rule.params[k + 1 :], b.all_of(*rule.staged_guard[k + 1 :]))
        if isinstance(over, n.EachCard):
            cards.set(scope.cards_where(over, possible))
        elif isinstance(over, n.EachSubset):
            more, is_legal = _next_cards(over, scope.sets.argument(over, k), possible, scope)
            cards.set(more)
            can_stop.set(is_legal)
        else:
            with scope.each(over, possible) as (value, loop):
                picks[count.get()].set(value)
                count.add(1)
                loop.stop_if(count.get().eq(MOST_PICKS))
    with code.each_bit(cards.get()) as (card, _):
        picks[count.get()].set(card)
        count.add(1)
    with code.when(can_stop.get()):
        picks[count.get()].set(DONE)
        count.add(1)
    code.end(count.get())


def _next_cards(over: n.EachSubset, picked: Val, possible: n.Expr, scope: Scope) -> tuple[Val, Val]:
    """The cards that a legal subset has beside those picked, and whether those are one themselves."""
    code, rest = scope.code, scope.value(over.cards) & ~picked
    least, most = scope.value(over.least) - picked.count, scope.value(over.most) - picked.count
    if not mentions(possible, over.var):
        return (most > 0).select(rest, scope.sets.empty), least <= 0
    added, pool, fewest, utmost = n.Var("added", "cards"), n.Var("rest", "cards"), n.Var("least"), n.Var("most")
    for var, value in (pool, rest), (fewest, least), (utmost, most):
        scope.bind(var, value)
    found, is_legal, tried = code.local(scope.sets.empty), code.local(code.truth(False)), code.local(0)
    with scope.each(n.EachSubset(added, pool, fewest, utmost), b.TRUE) as (extra, loop):
        with code.when(extra.eq(0) | (extra & ~found.get()).ne(0)):
            scope.bind(over.var, picked | extra)
            with code.when(scope.value(possible)):
                found.set(found.get() | extra)
                is_legal.set(is_legal.get() | extra.eq(0))
        tried.add(1)
        has_any = is_legal.get() | found.get().ne(0)
        loop.stop_if(found.get().eq(rest) | (has_any & (tried.get() >= _MOST_SUBSETS)))
    return found.get(), is_legal.get()


def _emit_offer(steps: Steps) -> None:
    code, scope = steps.function("offer", 2, exported=True)
    env = bot_env(code)
    for rule, k in _each_argument(steps, scope):
        over = rule.params[k].over
        if isinstance(over, n.EachNumber):
            bounds = over.low, over.high
        else:
            scope.sets.stored_in(env.offered).set(scope.value(over.cards))
            bounds = (over.least, over.most) if isinstance(over, n.EachSubset) else (b.ONE, b.ONE)
        env.least.set(scope.value(bounds[0]))
        env.most.set(scope.value(bounds[1]))
    code.end()


def _branch_distance(condition: n.Expr, wanted: bool) -> n.Expr:
    """How far a condition is from the value wanted: for "has no club", the number of clubs."""

    @cache
    def of(expr: n.Expr, wanted: bool) -> n.Expr:
        far: n.Expr = b.ONE
        match expr:
            case n.Not(operand):
                return of(operand, not wanted)
            case n.Logic(op, left, right):
                one, other = of(left, wanted), of(right, wanted)
                if (op == "and") == wanted:
                    return b.arithmetic("+", one, other)
                return b.choose(b.compare("<", one, other), one, other)
            case n.Exists(n.EachCard() as over, body) if not wanted:
                return n.Size(n.Filter(over, body))
            case n.Compare(_, left, right) if any(isinstance(x, n.Size | n.Total | n.Deadwood) for x in (left, right)):
                ahead, behind = b.arithmetic("-", left, right), b.arithmetic("-", right, left)
                far = b.arithmetic("+", b.choose(b.compare("<", left, right), behind, ahead), b.ONE)
        return b.choose(expr, b.ZERO, far) if wanted else b.choose(expr, far, b.ZERO)

    return of(condition, wanted)


def _emit_violation(steps: Steps) -> None:
    code, scope = steps.function("violation", exported=True)
    due, dealing = code.call(steps.due, code.env, scope.state.memory), steps.target.book.dealing_rules

    def give_distance(condition: n.Expr, wanted: bool) -> None:
        code.give(scope.value(_branch_distance(condition, wanted)).max(1).min(_MOST_VIOLATION))

    for index in code.cases(code.words[0], [index for index in steps.chosen_rules if index >= dealing]):
        rule = steps.chosen_rules[index]
        for k, param in enumerate(rule.params):
            value = scope.sets.argument(param.over, k)
            with code.when(~admits(param.over, value, scope), likely=False):
                code.give(-1)
            scope.bind(param.over.var, value)
        with code.when(~scope.value(rule.guard), likely=False):
            give_distance(rule.guard, True)
        with code.when(steps.in_force(index, due)):
            code.give(0)
    # A must is due that should not be.
    for index in code.cases(due, [index for index, rule in steps.chosen_rules.items() if rule.kind == "must"]):
        give_distance(steps.chosen_rules[index].enabled, False)
    code.end(1)


def _emit_single_steps(steps: Steps) -> None:
    forced = [index for index in steps.live_rules if index not in steps.chosen_rules]
    code, scope = steps.function("fire", exported=True)
    for index in code.cases(code.words[0], list(steps.live_rules)):
        state = scope.state.memory
        code.give(steps.apply(index, code.env, state, []) if index in forced else apply_rule(steps, code, state, index))
    code.end(ONGOING)
    code, scope = steps.function("forced_rule", 0, exported=True)
    for index in code.cases(code.call(steps.due, code.env, scope.state.memory), forced):
        code.give(index)
    code.end(-1)


def _emit_measure(steps: Steps) -> None:
    code, scope = steps.function("measure", 2, exported=True)
    measures = steps.target.book.measures
    for index in code.cases(code.words[0], range(len(measures))):
        if player := measures[index].player:
            scope.bind(player, code.words[1])
        bot_env(code).measured.set(scope.value(measures[index].value))
        code.give(scope.value(measures[index].premise).sized(64))
    code.end()
