"""How often bots meet the faults that an audit has found."""

from collections.abc import Sequence
from dataclasses import replace

from ...models import Variant
from ...solvers.bots.lineup import Lineup, names_in
from ...solvers.bots.playouts import BotPlayouts
from ...solvers.budget import Budget
from ...solvers.goals import Goal
from ...solvers.simulation.playouts import Playouts
from ...solvers.simulation.swarm import Swarm
from ...solvers.simulation.worker import Sampling
from ..shares import Share
from .findings import Finding, SkilledShare
from .plan import meaning_of
from .survey import FaultKey

# For each set-up: with ISMCTS at the table, and without.
_SLOW_GAMES, _GAMES = 100, 2000


class SkilledPlay:
    """One bot's name fills every seat. Several fix the player count."""

    def __init__(self, bots: str | Sequence[str], simulations: int, seed: int) -> None:
        self.bots, self.simulations, self._seed = names_in(bots), simulations, seed
        self._swarms: dict[tuple[str, int, int], Swarm] = {}

    @property
    def options(self) -> list[str]:
        return [f"--bots={','.join(self.bots)}", f"--simulations={self.simulations}"]

    def lineup_for(self, variant: Variant) -> Lineup:
        return Lineup.of(self.bots, variant.players, self.simulations)

    def games(self, budget: Budget) -> int:
        return budget.scaled(_SLOW_GAMES if "ismcts" in self.bots else _GAMES)

    def with_share(self, finding: Finding, fault: FaultKey, budget: Budget) -> Finding:
        """At the set-up where random play meets it most."""
        if not finding.strikes:
            return finding
        variant = max(finding.strikes, key=lambda each: each[1].value)[0]
        swarm = self._swarm(variant, budget)
        if isinstance(fault, Goal):
            share = Share(*swarm.frequency(fault))
        else:
            met = max((games for _, rules, games in swarm.cycles() if rules <= fault), default=0)
            share = Share(met, swarm.fair.games)
        return replace(finding, skilled=SkilledShare(self.bots, variant, share))

    def _swarm(self, variant: Variant, budget: Budget) -> Swarm:
        def play(sampling: Sampling, games: int, budget: Budget) -> Playouts:
            return BotPlayouts(sampling, self.lineup_for(variant), games, budget)

        if (key := (variant.book.name + meaning_of(variant), variant.players, variant.size)) not in self._swarms:
            self._swarms[key] = Swarm(variant, self.games(budget), 0, self._seed, budget, orders=True, play_fair=play)
        return self._swarms[key]
