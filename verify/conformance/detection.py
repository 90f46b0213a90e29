"""Decides, by the interpreter, which probes a position or a move shows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from ...models import State, Step
from ...models.interpreter.expressions import Frame, binding, value_of
from ...models.interpreter.machine import Firing, machine_of
from ...models.interpreter.state import layout_of
from ...models.interpreter.statements import effect_of
from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Rule, Rulebook
from ...models.ir.walk import mentions
from .probes import Probe, with_before
from .random_play import MOST_CHOICES


class Detector:
    """The probes were made from `book`, which is the `real` one with its readings folded in."""

    def __init__(self, book: Rulebook, real: Rulebook) -> None:
        self._layout, self._machine = layout_of(real), machine_of(real)
        self._real = dict(zip(book.rules, real.rules, strict=True))

    def rule_of(self, probe: Probe) -> Rule:
        assert probe.rule
        return self._real[probe.rule]

    def is_about_a_position(self, probe: Probe) -> bool:
        """Otherwise it is about what a move leads to."""
        return probe.kind == "phase" or (probe.kind == "requirement" and self.rule_of(probe).is_chosen)

    def in_position(self, probe: Probe, state: State) -> tuple[int, ...] | None:
        """Arguments that one of the rules and the mutant allows, and the other does not; none for a phase."""
        if probe.kind == "phase":
            return () if self._machine.evaluate(probe.condition, state) else None
        if not self._has_a_say(rule := self.rule_of(probe), state):
            return None
        args = self._arguments(probe, state)
        # A forced choice that only the mutant has is no move to try: the legal ones show the difference.
        return args if args is None or rule in self._machine.in_force(state) else ()

    def in_step(self, probe: Probe, before: State, step: Step) -> bool:
        if probe.kind == "ending":
            return bool(self._machine.evaluate(probe.condition, step.state))
        rule, states = self.rule_of(probe), [firing.state for firing in step.firings]
        if probe.kind == "score":
            pairs = zip(step.firings, [before, *states], strict=False)
            return any(firing.rule is rule and self._scores_otherwise(probe, firing, old) for firing, old in pairs)
        return any(self._has_a_say(rule, state) and self._arguments(probe, state) is not None for state in states)

    def _has_a_say(self, rule: Rule, state: State) -> bool:
        if rule.kind == "may" or state.over or state.fault:
            return rule in self._machine.in_force(state)
        due, musts = self._machine.due(state), state.variant.book.musts
        return due is None or musts.index(rule) <= musts.index(due)

    def _arguments(self, probe: Probe, state: State) -> tuple[int, ...] | None:
        assert probe.rule
        frame, (fixed, varying) = Frame(state), _split(probe)
        if not value_of(fixed, self._layout)(frame):
            return None
        test, choices = value_of(varying, self._layout), islice(every_choice(probe.rule, state, frame), MOST_CHOICES)
        return next((args for args in choices if test(frame)), None)

    def _scores_otherwise(self, probe: Probe, firing: Firing, before: State) -> bool:
        assert probe.rule
        frame, (body, stop) = Frame(before), _stopping(probe)
        frame.values = {param.over.var: value for param, value in zip(probe.rule.params, firing.args, strict=True)}
        return effect_of(body, self._layout)(frame) is stop


@lru_cache(maxsize=512)
def _split(probe: Probe) -> tuple[n.Expr, n.Expr]:
    """The parts of its condition that do not depend on the arguments, and those that do."""
    variables = [param.over.var for param in probe.rule.params] if probe.rule else []
    varying = [part for part in b.conjuncts(probe.condition) if mentions(part, *variables)]
    return b.all_of(*(part for part in b.conjuncts(probe.condition) if part not in varying)), b.all_of(*varying)


@lru_cache(maxsize=512)
def _stopping(probe: Probe) -> tuple[n.Block, n.Finish]:
    """The rule's body, which now stops where the mutant is exposed."""
    assert probe.rule
    stop = n.Finish()
    return with_before(probe.rule.body, {probe.at: [n.If(probe.condition, (stop,))]}), stop


def every_choice(rule: Rule, state: State, frame: Frame, chosen: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """Each list of arguments in range, whatever the rule requires. `frame` has them as each is given."""
    if len(chosen) == len(rule.params):
        yield chosen
        return
    param = rule.params[len(chosen)]
    for value in binding(param.over, layout_of(state.variant.book))(frame):
        if param.notation != "drawn" or not state.order_known or value == state.stock[0]:
            yield from every_choice(rule, state, frame, (*chosen, value))
