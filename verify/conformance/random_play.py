"""Random deals and moves, by the interpreter."""

from itertools import islice
from random import Random

from ...models import State, Step, Variant
from ...models.interpreter.machine import machine_of
from ...models.interpreter.steps import step_by
from ...solvers.trace import ReplayedTrace, Trace
from .resigning import MOVES_BEFORE_RESIGNING, is_resignation

# A rule can have very many choices, such as the subsets of a large hand. Only this many are listed.
MOST_CHOICES = 2000


def random_deal(setup: Variant, random: Random) -> tuple[Trace, ReplayedTrace]:
    trace = Trace(setup, setup.deal_from(random.sample(setup.deck, len(setup.deck))))
    return trace, trace.run()


def random_step(state: State, random: Random) -> Step | None:
    """A rule first and then its arguments, so that one with many does not crowd out the rest. None with no move."""
    machine = machine_of(state.variant.book)
    rules = random.sample(in_force := machine.in_force(state), len(in_force))
    if any(map(is_resignation, rules)) and random.randrange(MOVES_BEFORE_RESIGNING // len(rules) + 1):
        rules.sort(key=is_resignation)
    for rule in rules:
        if choices := list(islice(machine.choices(rule, state), MOST_CHOICES)):
            return step_by(rule, random.choice(choices), state)
    return None
