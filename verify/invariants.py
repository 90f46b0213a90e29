"""`invariants`: what the prover finds to hold in every play, without being asked."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..models import Variant, load_game
from ..models.catalog import GameLike
from ..models.results import Result
from ..solvers.budget import RULES_MEMORY, Budget, Limit
from .obligations import ObligationFolder
from .result_cache import ResultCache
from .setups import SetupOptions, in_words

_WORK = 400_000_000  # for each set-up


@dataclass(frozen=True)
class ProvedInvariant:
    """It holds in each state of each play of the set-ups in its `scope`, until the game is over."""

    text: str
    scope: str


@dataclass(frozen=True)
class Invariants(Result, shown="variant invariants"):
    """None of the `invariants` of a set-up is known to follow from its others.

    `unfinished` has the set-ups of which nothing was proved, and `cut_short` the budgets that ran out on the way.
    """

    variant: Variant
    invariants: tuple[ProvedInvariant, ...]
    unfinished: tuple[str, ...]
    cut_short: tuple[Limit, ...]


def invariants(
    game: GameLike,
    *,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    as_written: bool = False,
    seconds: float | None = None,
    memory: int = RULES_MEMORY,
    work: float = 1.0,
    seed: int = 0,
    cache: bool = True,
    smtlib: str | os.PathLike[str] | None = None,
    on_progress: Callable[[str], None] | None = None,
) -> Invariants:
    """Finds and proves facts about a game's sizes and counters, for every set-up that is not fixed here.

    The options are those of `check`.
    """
    setup_options, loaded = SetupOptions.of(readings, players, size, ranks, suits, as_written), load_game(game)
    setups, budget = setup_options.dealable_setups(loaded), Budget.of(seconds, memory, on_progress, None, work)
    question = ["invariants", setup_options.options, memory, float(work), seed]
    stored = ResultCache(loaded.book, question, (Invariants, ProvedInvariant), enabled=cache)
    folder = None if smtlib is None else ObligationFolder(smtlib)
    if not (found := None if folder else stored.read(Invariants)):
        found = _learn(setups, budget, seed, folder)
        if not budget.met_a_ceiling:
            stored.write(found)
    return found


def _learn(setups: Sequence[Variant], budget: Budget, seed: int, folder: ObligationFolder | None) -> Invariants:
    from ..solvers.smt import Prover, proved_facts

    holding, unfinished = defaultdict[str, list[Variant]](list), list(setups)
    for setup in setups:
        budget.tell(f"induction: {setup.setup}")
        prover = Prover(setup, budget.allowing(_WORK), seed, transcribe=folder is not None)
        # Putting the lemmas in order has its own work, so that those of a proof which was cut short are still shown.
        with budget.giving_up():
            if prover.learn():
                with prover.solver.within(budget.allowing(_WORK)), budget.interpreting():
                    for fact in proved_facts(prover):
                        holding[fact.words].append(setup)
                unfinished.remove(setup)
        if folder:
            folder.write(setup, prover)
    scopes = sorted(dict.fromkeys(map(tuple, holding.values())), key=lambda some: -len(some))
    found = [
        ProvedInvariant(text, in_words(some)) for some in scopes for text in holding if tuple(holding[text]) == some
    ]
    return Invariants(
        setups[0], tuple(found), tuple(setup.setup for setup in unfinished), tuple(sorted(budget.limits_met))
    )
