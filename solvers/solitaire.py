"""Solves the deals of a one-player game that has no tuned solver."""

import sys
from collections.abc import Iterable, Mapping

from ..models import Deal, Game, InputError, InternalError, start
from ..models.catalog import reference_to
from ..models.ir import build as b
from ..models.ir import nodes as n
from ..models.ir.walk import find
from ..models.replay import replay_from
from .budget import Budget, OutOfBudget
from .solution import Solution


class Solitaire:
    """A game for one player, with no luck but that of the deal."""

    def __init__(
        self,
        game: Game,
        readings: Mapping[str, str] | None,
        *,
        size: int | None = None,
        ranks: int | Iterable[str] | None = None,
        suits: int | None = None,
    ) -> None:
        if 1 not in game.players:
            raise InputError(f"{game.name} is not for one player, so it has no deals to solve; try explore")
        self.variant = game.variant(readings, players=1, size=size, ranks=ranks, suits=suits)
        for rule in self.variant.specialised.rules:
            shuffles = any(move.target.zone.kind == "stock" for move in find(rule, n.Transfer))
            if (rule.chance or shuffles) and not b.is_const(rule.enabled, False):
                raise InputError(
                    f"luck has a part in `{rule.name}`, so no line of {game.name} is sure to win; try explore"
                )

    def solve(self, deal: Deal, budget: Budget, most_states: int = sys.maxsize) -> Solution:
        """Any winning line will do, so the only bound on its draws is 0."""
        from .search.dfs import DepthFirstResult, find_win

        try:
            with budget.with_grace.interpreting():
                first = start(self.variant, deal)
            found = find_win(first, budget, most_states)
        except OutOfBudget as out:
            found = DepthFirstResult(None, 0, out.limit)
        played = None
        states = f"{found.states:,} state{'s' * (found.states != 1)}"
        if found.line is not None:
            played = replay_from(first, found.line)
            if played.verdict != "won":
                raise InternalError(f"the interpreter finds the solver's line {played.verdict}")
            reason = f"Found after {states}; it may not be the shortest."
        elif found.stopped_by:
            reason = f"The search was stopped by {found.stopped_by} after {states}."
            if found.stopped_by not in ("Ctrl-C", "work"):
                reason += f" More {found.stopped_by}, or a `distance` in the rules, may settle it."
        elif found.faulty:
            reason = (
                f"None of {states} is a win, but some play stops at a gap or contradiction in `{found.faulty.name}` "
                f"({found.faulty.file}:{found.faulty.line}); `cardproof check` shows it."
            )
        else:
            reason = f"All that can follow the deal, {states}, was searched."
        is_open = bool(found.stopped_by or found.faulty)
        return Solution(
            verdict="winnable" if played else "unknown" if is_open else "unwinnable",
            deal=deal,
            line=found.line or (),
            draws=played.draws if played else None,
            moves=played.moves if played else None,
            goal="draws",
            bound=0 if played or is_open else None,
            optimal=played is not None and played.draws == 0,
            reason=reason,
            interrupted=found.stopped_by == "Ctrl-C",
            replay=played,
            readings=self.variant.changed_readings,
            game=reference_to(self.variant.book),
        )
