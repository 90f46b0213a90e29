"""Any game as a Hypothesis state machine, which plays it through the interpreter and shrinks what fails."""

import sys
from functools import cache
from itertools import islice
from random import Random
from typing import Any, NoReturn

from hypothesis import note, strategies
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from ...models import Deal, Move, State, Step, Variant
from ...models.interpreter.machine import machine_of
from ...models.interpreter.steps import step_by
from ...solvers.goals import CARDS_CONSERVED, Goal
from ...solvers.trace import ReplayedTrace, Trace
from .differences import Deviation
from .failed_game import FailedGame
from .random_play import MOST_CHOICES, random_step
from .scenarios import MOST_MOVES


class GameFailure(AssertionError):
    """Its message has the rule, the deal and the moves."""


@cache
def _brief_test_case(machine: type[RuleBasedStateMachine]) -> type:
    usual: Any = vars(RuleBasedStateMachine)["TestCase"].__get__(None, machine)

    def run_test(self: object) -> None:
        __tracebackhide__ = True
        try:
            usual.runTest(self)
            return
        except GameFailure as failure:
            said = str(failure)
        # Raised afresh, without the traceback through Hypothesis and its note on every call that it made.
        raise AssertionError(said)

    return type(usual.__name__, (usual,), {"runTest": run_test})


class _BriefTestCase:
    def __get__(self, instance: object, machine: type[RuleBasedStateMachine]) -> type:
        return _brief_test_case(machine)


class GameMachine(RuleBasedStateMachine):
    """Fails at a violated claim, a gap, a contradiction, or a position with no move. `state` is the present one.

    Where Hypothesis stops, random moves take the game to its end.
    """

    variant: Variant
    run: ReplayedTrace
    TestCase: Any = _BriefTestCase()

    @property
    def state(self) -> State:
        return self.run.final

    def on_deal(self, deal: Deal) -> None:
        """Called with the deal, so that a subclass can follow the game."""

    def on_step(self, step: Step) -> None:
        """Called after each move."""

    # One number shrinks in a few tries, where the order of a whole deck takes thousands of games.
    @initialize(seed=strategies.integers(0, 2**32))
    def deal(self, seed: int) -> None:
        self._random, self._outer_error = Random(seed), sys.exception()
        self._deal = self.variant.deal_from(self._random.sample(self.variant.deck, len(self.variant.deck)))
        self.run = Trace(self.variant, self._deal).run()
        self.on_deal(self._deal)

    @rule(data=strategies.data())
    def move(self, data: strategies.DataObject) -> None:
        state, machine = self.state, machine_of(self.variant.book)
        if state.over:
            return
        rules = {rule.name: rule for rule in machine.in_force(state) if machine.is_enabled(rule, state)}
        if not rules:
            self._deadlock()
        chosen = rules[data.draw(strategies.sampled_from(list(rules)), label="rule")]
        choices = list(islice(machine.choices(chosen, state), MOST_CHOICES))
        self._take(step_by(chosen, choices[data.draw(strategies.integers(0, len(choices) - 1), label="choice")], state))

    def teardown(self) -> None:
        """Hypothesis calls this after a failure too, and then there is no game to finish."""
        if not hasattr(self, "run") or sys.exception() is not self._outer_error:
            return
        members = (getattr(type(self), name) for name in dir(type(self)) if name != "TestCase")
        invariants = [found for member in members if (found := getattr(member, "hypothesis_stateful_invariant", None))]
        while not self.state.over and len(self.run.steps) < MOST_MOVES:
            self._take(random_step(self.state, self._random) or self._deadlock())
            for each in invariants:
                if all(precondition(self) for precondition in each.preconditions):
                    each.function(self)

    def _take(self, step: Step) -> None:
        note(f"move: {step.move}")
        self.run = ReplayedTrace(self.run.dealt, self.run.opening, (*self.run.steps, step))
        self.on_step(step)

    @invariant()
    def claims_hold(self) -> None:
        if fault := self.state.fault:
            message = f"no-{fault.kind} is violated in {fault.rules[0].name}: {fault.message}"
            self.fail(Deviation(fault.rules[0], message, None, None))
        book = self.variant.book
        claims = {claim.name: claim.origin for claim in book.claims if claim.kind == "always"}
        for name, origin in {CARDS_CONSERVED: book.origin, **claims}.items():
            if Goal("violates", name).shown_by(self.run):
                self.fail(Deviation(origin, f"{name} is violated", None, None))

    def _deadlock(self) -> NoReturn:
        message = "no-deadlock is violated: the game is not over, and there is no move"
        self.fail(Deviation(self.variant.book.origin, message, None, None))

    def fail(self, deviation: Deviation, tried: Move | None = None) -> NoReturn:
        """All failures are raised here, so that Hypothesis takes them for one, and reports only the smallest."""
        raise GameFailure(FailedGame(self.variant, self._deal, self.run.moves, deviation, tried))
