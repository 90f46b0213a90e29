"""Plans for `Strategy` to check. Random play finds them, so a plan shows nothing by itself."""

from functools import partial

from ...models import Deal, Variant
from ..budget import FUEL_A_UNIT, Budget
from ..codegen.compiled_game import stop
from ..codegen.dealing import DEALING_RULES, dealt_by_rules
from ..simulation.kernels.sweeps import KERNELS, find_sweep
from ..simulation.worker import PlayoutWorker, Sampling, game_for_playouts
from ..trace import Action, ReplayedTrace, Trace, trace_of

_GAMES, _MOVES, _MOST_CHOICES, _MOVES_A_GAME = 8000, 100_000, 6, 100


def sweep_from(variant: Variant, deal: Deal, seed: int, budget: Budget) -> ReplayedTrace | None:
    """A short play in which the first player to move wins before any other gets a free move."""
    budget.loading(KERNELS.load)
    game = game_for_playouts(variant, budget)
    worker = PlayoutWorker(game, Sampling(variant, "uniform", seed, _MOVES_A_GAME), variant, 8 * _MOVES_A_GAME + 128)
    first = Trace(variant, deal, order_known=False).run().final
    if first.over or first.fault:
        return None
    env, moves = worker.env, budget.scaled(_MOVES)
    env.undealt = game.encode(dealt_by_rules(first))
    worker.allow_fuel(moves * FUEL_A_UNIT)
    found = budget.watch(
        partial(KERNELS.run, find_sweep, env, budget.scaled(_GAMES), moves, _MOST_CHOICES), lambda: stop([env])
    )
    if found < 0 or env.fuel < 0:
        return None
    actions = [(variant.book.rules[rule - DEALING_RULES], args) for rule, args in worker.actions]
    return trace_of(
        variant, deal, [(rule, args[: len(rule.params)]) for rule, args in actions], order_known=False
    ).run()


def plan_of(run: ReplayedTrace, player: int) -> list[Action]:
    """That player's choices."""
    own = (step.firings[0] for k, step in enumerate(run.steps) if run.state_after(k).player == player)
    return [(firing.rule, firing.args) for firing in own if not firing.rule.is_luck]
