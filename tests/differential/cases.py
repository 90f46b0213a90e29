"""Numbered games: for each number, the first draft that is lively and yet small enough to know whole."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random

from . import generator
from .declarations import RulesFile, TooLarge
from .executor import Executor, Fault, FiresForEver
from .plays import Plays
from .solitaire_generator import SolitaireDraft
from .truth import Truth

MOST_STATES = 250
# The games from this number on are solitaires that are too large to know for every deal.
FIRST_SOLITAIRE = 1_000_000
_FEWEST_POSITIONS, _MOST_POSITIONS = 10, 150


@dataclass(frozen=True)
class Case:
    """`truths` has some of the set-ups that can be dealt, or all if `every_setup`. `deals` are lively ones."""

    number: int
    source: str
    rules_file: RulesFile
    truths: tuple[Truth, ...]
    every_setup: bool
    deals: tuple[dict, ...] = ()


def case(number):
    if number >= FIRST_SOLITAIRE:
        return _solitaire(number)
    for attempt in count():
        random = Random(f"{number}/{attempt}")
        draft = generator.draft(random)
        setups = random.sample(draft.setups, len(draft.setups))
        trial = next(_truths(RulesFile(draft.source), setups), None)
        if trial and (_is_lively(trial) or random.random() < 0.03):
            _add_claims(draft, trial)
            draft.add_solving()
            rules_file = RulesFile(draft.source)
            truths = tuple(_truths(rules_file, setups))
            dealable = [setup for setup in setups if Executor(rules_file, setup).can_be_dealt]
            return Case(number, draft.source, rules_file, truths, len(truths) == len(dealable))


def _solitaire(number):
    """Some cannot be won, and those show how many states a complete search has."""
    for attempt in count():
        random = Random(f"{number}/{attempt}")
        draft = generator.draft(random, SolitaireDraft)
        draft.add_solving()
        executor = Executor(rules_file := RulesFile(draft.source), draft.setups[0])
        deal = executor.deal_from(random.sample(executor.deck, len(executor.deck)))
        with suppress(TooLarge, FiresForEver):
            plays = Plays(executor, executor.lay_out(deal, order_known=True), _MOST_POSITIONS)
            if len(plays.unfinished) >= _FEWEST_POSITIONS and (plays.wins or random.random() < 0.6):
                truth = Truth(executor, [plays.first], 10 * MOST_STATES)
                return Case(number, draft.source, rules_file, (truth,), False, (deal,))


def _truths(rules_file, setups):
    """Until the states run out."""
    states_left = MOST_STATES
    for executor in (Executor(rules_file, setup) for setup in setups):
        if executor.can_be_dealt:
            try:
                truth = Truth.of_every_deal(executor, states_left)
            except TooLarge:
                return
            states_left -= len(truth.depth)
            yield truth


def _is_lively(truth):
    """Two rules work without a fault, and play lasts."""
    steps = (step for state in truth.depth for step in truth.executor.node(state).steps)
    working = {step.rule for step in steps if not isinstance(step.after, Fault)}
    return len(working) >= 2 and max(truth.depth.values()) >= 2 and not truth.fires_for_ever


def _add_claims(draft, truth):
    conditions = draft.conditions()
    probes = "".join(f"game.always()(lambda: {condition})\n" for condition in conditions)
    executor = Executor(RulesFile(draft.source_with(probes)), truth.executor.setup)
    true_in = dict.fromkeys(conditions, 0)
    for bit, state in enumerate(truth.depth):
        for condition, probe in zip(conditions, executor.game.claims, strict=True):
            true_in[condition] |= executor.evaluate(state, probe.function) << bit
    draft.add_claims(true_in, (1 << len(truth.depth)) - 1)
