"""Any game as a Hypothesis state machine, which plays it through the interpreter and shrinks what fails."""

from itertools import islice

from hypothesis import note, strategies
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from ...models import Deal, State, Step, Variant
from ...models.interpreter.machine import machine_of
from ...models.interpreter.steps import step_by
from ...solvers.goals import CARDS_CONSERVED, Goal
from ...solvers.trace import ReplayedTrace, Trace

# A rule can have very many choices, such as the subsets of a large hand. Only this many are listed.
_MOST_CHOICES = 2000


class GameMachine(RuleBasedStateMachine):
    """Fails at a violated claim, a gap, a contradiction, or a position with no move. `state` is the present one."""

    variant: Variant
    run: ReplayedTrace

    @property
    def state(self) -> State:
        return self.run.final

    def on_deal(self, deal: Deal) -> None:
        """Called with the deal, so that a subclass can follow the game."""

    def on_step(self, step: Step) -> None:
        """Called after each move."""

    @initialize(data=strategies.data())
    def deal(self, data: strategies.DataObject) -> None:
        deal = self.variant.deal_from(data.draw(strategies.permutations(self.variant.deck), label="deck"))
        self.run = Trace(self.variant, deal).run()
        self.on_deal(deal)

    @rule(data=strategies.data())
    def move(self, data: strategies.DataObject) -> None:
        state, machine = self.state, machine_of(self.variant.book)
        if state.over:
            return
        rules = {rule.name: rule for rule in machine.in_force(state) if machine.is_enabled(rule, state)}
        assert rules, "no-deadlock is violated: the game is not over, and there is no move"
        chosen = rules[data.draw(strategies.sampled_from(list(rules)), label="rule")]
        choices = list(islice(machine.choices(chosen, state), _MOST_CHOICES))
        step = step_by(chosen, choices[data.draw(strategies.integers(0, len(choices) - 1), label="choice")], state)
        note(f"move: {step.move}")
        self.run = ReplayedTrace(self.run.dealt, self.run.opening, (*self.run.steps, step))
        self.on_step(step)

    @invariant()
    def claims_hold(self) -> None:
        fault = self.state.fault
        assert fault is None, f"no-{fault.kind} is violated in {fault.rules[0].name}: {fault.message}"
        for name in CARDS_CONSERVED, *(claim.name for claim in self.variant.book.claims if claim.kind == "always"):
            assert not Goal("violates", name).shown_by(self.run), f"{name} is violated"
