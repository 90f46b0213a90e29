"""Code that takes a step. It mirrors the interpreter's `Machine`."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import reduce
from operator import and_, or_

from ...models.interpreter.machine import MOST_FORCED_STEPS
from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.monitor import MONITOR
from ...models.ir.rules import Rule
from ...models.ir.walk import find
from ..native.emitter import Cell, Memory, Val, ir
from ..native.references import Ref
from .branch_distance import BranchDistance
from .code import Code
from .env import ENDED, FAULT, FOR_EVER, LOST_CARD, MOST_RULES, ONGOING, OVER, WON
from .events import Events
from .expressions import Scope
from .layout import Target
from .stacked import state_at
from .statements import emit_body

# Inlining all of a step keeps its state in registers, but only a small game can afford the code.
_MOST_NODES_INLINED = 6000
# LLVM's time grows faster than a function's length, so with more claims than this each gets a function.
_MOST_CLAIMS_INLINED = 40


class Steps:
    """With `judging`, claims are judged and firings counted; without, only endings and faults are noted."""

    def __init__(self, target: Target, *, judging: bool, inline: bool, guided: bool = False) -> None:
        self.module, self.target, self.judging, book = ir.Module(), target, judging, target.book
        self.events = Events(book)
        self.guide = BranchDistance(self.events) if guided else None
        self.live_rules = {index: rule for index, rule in enumerate(book.rules) if not b.is_const(rule.enabled, False)}
        self.chosen_rules = {index: rule for index, rule in self.live_rules.items() if rule.is_chosen}
        weight = sum(1 for _ in find(tuple(self.live_rules.values()), object)) * len(self.chosen_rules)
        has_monitor = any(counter.name == MONITOR for counter in book.counters)  # each rule has a copy of its code
        self.inline = inline and weight < _MOST_NODES_INLINED and not has_monitor
        # Only random play compares the orders of rules.
        self._has_rivals = judging and not (inline or guided) and any(rule.rivals for rule in book.rules)
        self._judges: dict[int, Code] = {}
        self.due = self._due()
        self._apply = {index: self._application(index, rule) for index, rule in self.live_rules.items()}
        self.conclude = self._conclude()

    def function(self, name: str, words: int | Sequence[int] = 1, *, exported: bool = False) -> tuple[Code, Scope]:
        """Begins a function that takes an `Env`, a state and so many words."""
        code = Code(self.module, name, 1, words, exported=exported)
        if self.inline and not exported:
            code.function.attributes.add("alwaysinline")
        return code, Scope(code, state_at(self.target, code.pointers[0]))

    def _due(self) -> Code:
        code, scope = self.function("due", 0)
        if self.target.book.dealing_rules and not self.target.order_known:  # random play asks it twice a step
            code.function.attributes.add("alwaysinline")
        if self._has_rivals:
            with code.when(scope.env.preferred.get().ne(0), likely=False):
                code.give(scope.env.preferred.get() - 1)
        for index, rule in self.live_rules.items():
            if rule.kind == "must":
                with code.when(scope.value(rule.enabled)):
                    code.give(index)
        return code.end(-1)

    def in_force(self, index: int, due: Val) -> Val:
        rules = self.target.book.rules
        if rules[index].kind == "must":
            return due.eq(index)
        allowed = due < 0
        for must, rule in self.live_rules.items():
            if rules[index].name in rule.allowing:
                allowed |= due.eq(must)
        return allowed

    def _application(self, index: int, rule: Rule) -> Code:
        widths = [self.target.set_bits if isinstance(param.over, n.EachSubset) else 64 for param in rule.params]
        code, scope = self.function(f"apply{index}", widths)
        for param, value in zip(rule.params, code.words, strict=True):
            scope.bind(param.over.var, value)
        if self.judging:
            code.note(self.events.fired(index))
        if self._has_rivals and rule.kind == "must":
            scope.env.preferred.set(0)
        emit_body(rule.body, scope, self.events, self.guide)
        return code.end(ONGOING)

    def apply(self, index: int, env: Ref, state: Memory, args: Sequence[Val]) -> Val:
        return env.code.call(self._apply[index], env, state, *args)

    def stock_top(self, scope: Scope) -> Val:
        return scope.env.stock_top[scope.state.mask(self.target.book.dealing.stock).get().count].get()

    def _conclude(self) -> Code:
        """Emits the function that follows each step: it judges the claims, and takes the steps that are forced."""
        code, scope = self.function("conclude")
        env, state, status = scope.env, scope.state, code.local(code.words[0])
        known = self.target.order_known
        forced = [
            index
            for index, rule in self.live_rules.items()
            if rule.kind == "must" and (not rule.params or (known and rule.only_draws))
        ]
        with code.counting(0, MOST_FORCED_STEPS):
            with code.when(status.get().eq(FAULT)):
                code.give(FAULT)
            self._judge_conservation(scope)
            self.judge(scope, at_rest=False)
            with code.when(status.get().eq(OVER)):
                code.note(ENDED)
                for seat in range(self.target.players):
                    with code.when(state.counter(self.target.book.won, seat).get().ne(0)):
                        code.note(WON)
                code.give(OVER)
            if self.guide:
                for rule in self.live_rules.values():
                    self.guide.at_rule(rule, scope)
            due = code.call(self.due, env, state.memory)
            if self._has_rivals:
                with code.when(env.watches_order.get().ne(0) & env.preferred.get().eq(0)):
                    self._stop_at_rivals(due, scope)
            status.set(-1)
            for index in code.cases(due, forced):
                draws = self.live_rules[index].draws
                with code.when(state.order_known.get().ne(0) if draws else code.truth(True)):
                    status.set(self.apply(index, env, state.memory, [self.stock_top(scope)] if draws else []))
            with code.when(status.get() < 0):
                code.give(ONGOING)
        code.note(FOR_EVER)
        return code.end(FAULT)

    def _stop_at_rivals(self, due: Val, scope: Scope) -> None:
        """A rival counts only if no other rule that is due beside it is declared to come before it."""
        code, env, pairs = scope.code, scope.env, self.events.pairs
        count, listed = code.local(1), dict[int, Cell]()
        for later, rule in self.live_rules.items():
            if earlier := [index for index in self.live_rules if (index, later) in pairs]:
                event = reduce(or_, (due.eq(k).select(code.word(pairs[k, later]), code.word(0)) for k in earlier))
                counts = reduce(and_, (~listed[k].get() for k in listed if k not in earlier), event.ne(0))
                listed[later] = code.local(code.truth(False))
                with code.when(counts), code.when(scope.value(rule.enabled)):
                    env.enabled[count.get()].set(event * MOST_RULES + later)
                    listed[later].set(code.truth(True))
                    count.add(1)
        with code.when(count.get() > 1):
            env.enabled[0].set(due)
            env.due_together.set(count.get())
            code.give(ONGOING)

    def _judge_conservation(self, scope: Scope) -> None:
        if self.judging:
            (cards, places), expected = scope.state.census(), scope.sets.stored_in(scope.env.cards_in_play).get()
            with scope.code.when(cards.ne(expected) | places.ne(expected.count), likely=False):
                scope.code.note(LOST_CARD)

    def judge(self, scope: Scope, *, at_rest: bool) -> None:
        code, env, claims = scope.code, scope.env, self.target.book.claims
        for index, claim in enumerate(claims):
            if not self.judging or claim.at_rest != at_rest or b.is_const(claim.premise, False):
                continue
            if self.guide:
                self.guide.at_claim(index, claim, scope)
            # Once a claim has been met, only meeting it sooner is news.
            undecided = env.steps.get() < env.events[self.events.decided(index)].fewest_steps.get()
            with code.when(undecided | (claim.kind == "always")):
                if len(claims) > _MOST_CLAIMS_INLINED:
                    code.call(self._judge_apart(index), env, scope.state.memory)
                else:
                    self._judge_claim(index, scope)

    def _judge_apart(self, index: int) -> Code:
        if index not in self._judges:
            code = Code(self.module, f"judge{index}", 1)
            code.function.attributes.add("noinline")
            self._judge_claim(index, Scope(code, state_at(self.target, code.pointers[0])))
            self._judges[index] = code.end()
        return self._judges[index]

    def _judge_claim(self, index: int, scope: Scope) -> None:
        code, claim = scope.code, self.target.book.claims[index]
        with code.when(scope.value(claim.premise)):
            code.note(self.events.triggered(index))
            with code.when(scope.value(claim.holds) ^ (claim.kind == "always"), likely=False):
                code.note(self.events.decided(index))
                if claim.kind == "always":
                    scope.env.refuted.set(1)

    @contextmanager
    def each_choice(self, rule: Rule, scope: Scope) -> Iterator[list[Val]]:
        """A loop over every list of arguments that a rule's requirements allow."""
        code, args = scope.code, []
        with ExitStack() as loops:
            loops.enter_context(code.when(scope.value(rule.staged_guard[0])))
            for param, stage in zip(rule.params, rule.staged_guard[1:], strict=True):
                over = param.over
                if param.notation == "drawn" and self.target.order_known:
                    assert isinstance(over, n.EachCard)
                    stock = scope.value(over.cards)
                    over = n.EachCard(over.var, offered := n.Var("offered", "cards"))
                    top = scope.sets.bit(self.stock_top(scope))
                    scope.bind(offered, scope.state.order_known.get().ne(0).select(top, stock))
                args.append(loops.enter_context(scope.each(over, stage))[0])
            yield args
