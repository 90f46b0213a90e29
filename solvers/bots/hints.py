"""A hint from ISMCTS, for a game with hidden cards, luck or other players."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ...models import InputError, Move, State, Step, mover
from ...models.interpreter.steps import legal_steps
from ...models.results import Result
from ..budget import Budget, OutOfBudget
from .players import Bot

SIMULATIONS = 10_000
_MOST_MOVES_COMPARED, _MOST_OPTIONS = 500, 5


@dataclass(frozen=True)
class BotHint(Result, shown="move player reason"):
    """The `move` that ISMCTS would make for `player` in `state`; None if play has ended, or time ran out.

    `options` are the moves that most `simulations` began with, each with its share of them. The move's is first.
    A card that the player cannot see is written `?` in them.
    """

    move: Move | None
    state: State
    player: int | None
    simulations: int
    options: tuple[tuple[Move, float], ...]
    reason: str


def bot_hint(first: State, steps: Sequence[Step], simulations: int, seed: int, budget: Budget) -> BotHint:
    """For whoever moves after those steps. They have seen their part of each, and of `first`."""
    state = steps[-1].state if steps else first
    if state.over or state.fault:
        return BotHint(None, state, None, 0, (), "Play has ended.")
    if (player := mover(state)) is None:
        raise InputError("it is nobody's move: luck acts next")
    bot = Bot("ismcts", first, player, budget, simulations=simulations, seed=seed, is_deal=False)
    try:
        for step in steps:
            bot.watch(step.firings)
        chosen = bot.move(state)
    except OutOfBudget as out:
        return BotHint(None, state, player, bot.simulated, (), f"The search ran out of {out.limit}.")
    move, done = bot.as_seen(chosen, state), bot.simulated
    if not done:
        return BotHint(move, state, player, 0, ((move, 1.0),), "There is no other move, or none that differs from it.")
    others = {bot.as_seen(step, state): step for step in islice(legal_steps(state), _MOST_MOVES_COMPARED)}
    shares = {each: bot.visits(step) / done for each, step in {**others, move: chosen}.items()}
    ranked = sorted((each for each in shares if shares[each] and each != move), key=lambda each: -shares[each])
    options = tuple((each, min(shares[each], 1.0)) for each in [move, *ranked][:_MOST_OPTIONS])
    reason = f"It was tried in {options[0][1]:.0%} of {done:,} imagined games, which favour the moves that do well."
    return BotHint(move, state, player, done, options, reason)
