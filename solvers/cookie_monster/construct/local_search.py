"""Hill climbing over deals, toward a wanted par. The tuned search scores each deal."""

from collections.abc import Iterator
from random import Random

from ....models import Deal, InternalError
from ..fewest_draws.workspace import DrawsWorkspace

_MEMORY = 64
_QUICK_STEPS = 100_000
_LONG_STEPS = 10_000_000


class Evaluator:
    """Solves deals, and keeps the first whose proven par is nearest to `target`. The stock's size means no win."""

    def __init__(self, target: int) -> None:
        self._space, self.target = DrawsWorkspace(_MEMORY), target
        self.best: Deal | None = None
        self.best_par = self.tried = self.undecided = 0

    @property
    def is_on_target(self) -> bool:
        return self.best_par == self.target

    def distance(self, deal: Deal) -> int:
        """How far the deal's bound is from the target."""
        space = self._space
        space.set_deal(deal)
        for steps in _QUICK_STEPS, _LONG_STEPS:
            space.budget = steps
            space.find_par()
            bound, draws = space.bound, space.best_draws
            nearest = max(bound - self.target, self.target - draws, 0)
            may_be_best = self.best is None or nearest < abs(self.best_par - self.target)
            if bound == draws or not may_be_best:
                break
        if space.best_length and space.draws_to_win() != draws:
            raise InternalError(f"the native checker refuses the solver's line for {deal.to_json()}")
        self.tried += 1
        self.undecided += bound < draws == len(deal["stock"])
        if bound == draws and may_be_best:
            self.best, self.best_par = deal, bound
        return abs(bound - self.target)

    def winning_plan(self, deal: Deal, draws: int) -> list[int] | None:
        """The monster after each draw of a win in at most `draws`, if one is found."""
        self.distance(deal)
        if self._space.best_draws > draws:
            return None
        plan: list[int] = []
        for move in self._space.line_found():
            if move.verb in ("monster", "replace"):
                plan.append(int(move.args[0]))
            elif move.verb == "redraw":
                plan += plan[-1:] * len(move.args)
        return plan


def climb(deal: Deal, evaluator: Evaluator, chance: Random) -> Iterator[None]:
    """At each step, exchanges two cards, and keeps the change unless it leads away from the target."""
    cards, size, distance = list(deal.cards), len(deal["row"]), evaluator.distance(deal)
    while True:
        yield
        changed = cards.copy()
        one, other = chance.sample(range(len(cards)), 2)
        changed[one], changed[other] = cards[other], cards[one]
        zones = {"row": changed[:size], "hand": changed[size : 2 * size], "stock": changed[2 * size :]}
        if (new := evaluator.distance(Deal({name: tuple(zone) for name, zone in zones.items()}))) <= distance:
            cards, distance = changed, new
