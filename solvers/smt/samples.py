"""A little random play before a proof. Its states seed the lemmas, and a goal that it reaches is not attempted."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from ...models import State, Variant
from ...models.cards import mask_of, numbers_in
from ...models.interpreter.expressions import Frame, value_of
from ...models.interpreter.machine import Firing, machine_of
from ...models.interpreter.state import layout_of
from ...models.interpreter.steps import dealt
from ...models.ir import nodes as n
from ...models.ir.rules import Rule
from ..budget import Budget, OutOfBudget
from ..goals import CARDS_CONSERVED, Goal
from .encoding.steps import goal_of

_STATES, _STEPS_A_PLAY, _TRIES_A_RULE = 400, 100, 12


@dataclass
class Samples:
    """Unfinished states that play has reached, and the goals that it has shown."""

    states: list[State] = field(default_factory=list)
    shown: set[Goal] = field(default_factory=set)


class Walker:
    """Takes random steps. Arguments are guessed and then checked, since they can be too many to list."""

    def __init__(self, variant: Variant, seed: int) -> None:
        self._variant, self._random = variant, Random(seed)
        self._machine, self._layout = machine_of(variant.book), layout_of(variant.book)
        self._values: dict[n.Expr, Callable[[Frame], int]] = {}

    def deal(self) -> State:
        cards = self._random.sample(self._variant.deck, len(self._variant.deck))
        return dealt(self._variant, self._variant.deal_from(cards), order_known=False)

    def step(self, state: State) -> Firing | None:
        rules = self._machine.in_force(state)
        for rule in self._random.sample(rules, len(rules)):
            for _ in range(_TRIES_A_RULE if rule.params else 1):
                args = self.guess(rule, state)
                if args is not None and self._machine.objection(rule, args, state) is None:
                    return self._machine.fire(rule, args, state)
        for rule in rules:
            if not any(isinstance(param.over, n.EachSubset) for param in rule.params):
                for args in self._machine.choices(rule, state):
                    return self._machine.fire(rule, args, state)
        return None

    def guess(self, rule: Rule, state: State) -> tuple[int, ...] | None:
        """Arguments that are on offer, but may not meet the rule's requirements."""
        frame = Frame(state)

        def value(expr: n.Expr) -> int:
            if expr not in self._values:
                self._values[expr] = value_of(expr, self._layout)
            return self._values[expr](frame)

        for over in (param.over for param in rule.params):
            if isinstance(over, n.EachNumber):
                options = list(range(value(over.low), value(over.high) + 1))
            else:
                options = list(numbers_in(value(over.cards)))
            if isinstance(over, n.EachSubset):
                sizes = range(max(value(over.least), 0), min(value(over.most), len(options)) + 1)
                options = [mask_of(self._random.sample(options, self._random.choice(sizes)))] if sizes else []
            if not options:
                return None
            frame.values[over.var] = self._random.choice(options)
        return tuple(frame.values[param.over.var] for param in rule.params)


def sample(variant: Variant, budget: Budget, seed: int, allowed: Callable[[Firing], bool]) -> Samples:
    samples = Samples()
    with suppress(OutOfBudget), budget.interpreting():
        _add_to(samples, variant, seed, allowed)
    return samples


def _add_to(samples: Samples, variant: Variant, seed: int, allowed: Callable[[Firing], bool]) -> None:
    walker, machine = Walker(variant, seed), machine_of(variant.book)
    unsettled, steps = list(variant.book.claims), 0
    while steps < _STATES:
        state = walker.deal()
        for _ in range(_STEPS_A_PLAY):
            steps += 1
            if state.fault:
                samples.shown |= {Goal(state.fault.kind), Goal(state.fault.kind, state.fault.rules[0].name)}
                break
            if sum(mask.bit_count() for mask in state.masks) != len(variant.deck):
                samples.shown.add(Goal("violates", CARDS_CONSERVED))
            for claim in [claim for claim in unsettled if machine.judge(claim, state) is (claim.kind != "always")]:
                samples.shown.add(goal_of(claim))
                unsettled.remove(claim)
            if not state.over:
                samples.states.append(state)
            if not (firing := walker.step(state)) or not allowed(firing):
                break
            if not firing.rule.derived:
                samples.shown.add(Goal("fires", firing.rule.name))
            state = firing.state
