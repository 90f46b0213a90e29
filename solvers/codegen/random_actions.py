"""The code behind `interface.random_action` and `interface.deal_at_random`."""

from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Rule, some_choice
from ..native.emitter import Val
from .card_sets import CardSets
from .code import Code
from .expressions import Scope
from .steps import Steps

# Guesses at a subset before they are listed.
_GUESSES = 24


class Sampler:
    """Emits those functions. Each argument is picked among the values that leave the rest possible."""

    def __init__(self, steps: Steps) -> None:
        self._below = self._emit_below(steps)
        self._pick = self._emit_pick(steps)
        code, scope = steps.function("random_action", exported=True)
        for index in code.cases(code.words[0], list(steps.chosen_rules)):
            self._sample(index, steps.chosen_rules[index], scope)
        code.end()
        self._emit_deal(steps)

    def _emit_deal(self, steps: Steps) -> None:
        """Picks the same cards as the rule of dealing would, one step at a time. Nothing is judged before the last."""
        code, scope = steps.function("deal_at_random", 0, exported=True)
        index, count = steps.target.book.dealing_rules - 1, code.local(0)
        if rule := steps.live_rules.get(index):
            dealing, over = rule.guard, rule.params[0].over
            assert isinstance(dealing, n.Compare) and isinstance(over, n.EachCard)
            with code.loop() as loop:
                loop.stop_if(scope.value(dealing.left) >= scope.value(dealing.right))
                card = code.call(self._pick, code.env, scope.value(over.cards), index)
                steps.apply(index, code.env, scope.state.memory, [card])
                count.add(1)
        code.end(count.get())

    @staticmethod
    def _emit_below(steps: Steps) -> Code:
        """A number below the given one, by SplitMix64."""
        code = Code(steps.module, "below", 0, 1)
        rng = code.env.random_state
        rng.add(-0x61C8864680B583EB)
        mixed = rng.get()
        mixed = (mixed ^ mixed >> 30) * -0x40A7B892E31B1A47
        mixed = (mixed ^ mixed >> 27) * -0x6B2FB644ECCEEE15
        return code.end((mixed >> 32) * code.words[0] >> 32)

    def _emit_pick(self, steps: Steps) -> Code:
        """A card of a set, for a rule: any alike, or by the weights of their ranks."""
        code = Code(steps.module, "pick", 0, [steps.target.set_bits, 64])
        code.function.attributes.add("noinline")
        env, (cards, rule) = code.env, code.words
        with code.when(env.weighted.get().eq(0)):
            code.give(CardSets(code, steps.target).nth(cards, code.call(self._below, env, cards.count)))
        weights = env.rules[rule].rank_weights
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
            scope.sets.set_argument(k, value)

    def _any_of(self, over: n.Binder, possible: n.Expr, scope: Scope) -> Val:
        code = scope.code
        chosen, seen = code.local(scope.sets.empty if isinstance(over, n.EachSubset) else 0), code.local(0)
        with scope.each(over, possible) as (value, loop):
            seen.add(1)
            chosen.set(code.call(self._below, scope.env, seen.get()).eq(0).select(value, chosen.get()))
            loop.stop_if(seen.get().eq(1024))
        return chosen.get()

    def _subset(self, index: int, over: n.EachSubset, possible: n.Expr, scope: Scope) -> Val:
        """Its size is picked first, so that small subsets are not crowded out."""
        code, env, cards = scope.code, scope.env, scope.value(over.cards)
        least, most = scope.value(over.least).max(0), scope.value(over.most).min(cards.count)
        chosen, found = code.local(scope.sets.empty), code.local(code.truth(False))
        with code.counting(1, _GUESSES) as (_, guesses):
            chosen.set(0)
            with code.counting(1, least + code.call(self._below, env, most - least + 1)):
                chosen.set(chosen.get() | scope.sets.bit(code.call(self._pick, env, cards & ~chosen.get(), index)))
            scope.bind(over.var, chosen.get())
            found.set(scope.value(possible))
            guesses.stop_if(found.get())
        with code.when(~found.get()):
            chosen.set(self._any_of(over, possible, scope))
        return chosen.get()
