"""From a request to a `Job`: it checks the settings, fills in the defaults and chooses the length of a chunk."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import get_args

from ...models import load_game
from ...models.catalog import SOLITAIRE, GameLike
from ...models.cookie_monster import is_cookie_monster
from ...models.errors import InputError, unknown_name
from ...models.ir.walk import fingerprint
from ...models.numbering import STANDARD_SIZE, check_deal_range, check_size
from ..budget import check_budgets
from ..cookie_monster.rules import Rules, covered_variant
from ..solitaire import Solitaire
from .counts import CensusGoal
from .job import Job, Keep

DEFAULT_STEPS = 100_000_000
DEFAULT_STATES = 5_000_000
"""The steps of a game that has no tuned solver."""

_FEWEST_CHUNKS = 32
# By size, about as many deals as take a second or two. Short rows need searches.
_LONGEST_CHUNK = dict.fromkeys(range(1, 8), 100) | {8: 1000, 9: 10_000, 10: 10_000, 11: 100_000}
_LONG_ROW_CHUNK = 1_000_000
_UNTUNED_CHUNK = 100
_HUB_SIZES = range(12, 16)  # at which the hub wins nearly every deal
_SOLITAIRE_CHUNKS = (10_000, 5000, 2000, 1000, 500, 200, 100, 50, 20, 10)
_FEWEST_SOLITAIRE_CHUNKS = 200


def plan(
    first: int,
    last: int,
    *,
    game: GameLike,
    goal: CensusGoal | None,
    size: int | None,
    ranks: int | Iterable[str] | None,
    suits: int | None,
    steps: int | None,
    readings: Mapping[str, str] | None,
    keep: Keep | None = None,
    remote: bool = False,
) -> Job:
    check_deal_range(first, last)
    if goal is not None and goal not in get_args(CensusGoal):
        raise unknown_name("goal", goal, get_args(CensusGoal))
    if steps is not None:
        check_budgets(steps=steps)
    loaded = load_game(game)
    if not is_cookie_monster(loaded):
        if goal == "par":
            raise InputError(f"par is only for {SOLITAIRE}")
        solitaire = Solitaire(loaded, readings, size=size, ranks=ranks, suits=suits)
        return _solitaire_job(first, last, solitaire, steps or DEFAULT_STATES, keep)
    if ranks is not None or suits is not None:
        raise InputError(f"the deals of {SOLITAIRE} are scanned with the full deck only")
    size = STANDARD_SIZE if size is None else size
    check_size(size)
    changed = covered_variant(readings).changed_readings
    job = Job(first, last, size, steps or DEFAULT_STEPS, changed, keep, 1, goal or "par")
    return replace(job, chunk=_tuned_chunk(job, remote))


def _tuned_chunk(job: Job, remote: bool) -> int:
    longest = _LONGEST_CHUNK.get(job.size, _LONG_ROW_CHUNK)
    if not Rules.of(job.readings).are_tuned():
        longest = _UNTUNED_CHUNK
    elif job.goal == "win" and job.size in _HUB_SIZES and job.keep != "all":
        longest *= 10
    # A chunk that is neither saved nor sent has little overhead, so it can be short, which makes progress smooth.
    most = min(longest if job.keep or remote else longest // 10, len(job.numbers) // _FEWEST_CHUNKS)
    lengths = [longest // parts for parts in (1, 2, 5, 10, 20, 50, 100)]
    return next((length for length in lengths if length <= most), lengths[-1])


def _solitaire_job(first: int, last: int, solitaire: Solitaire, steps: int, keep: Keep | None) -> Job:
    """Here a chunk is only a file, so its length weighs the work that a kill loses against the number of files."""
    variant = solitaire.variant
    variant.check_dealable()
    most = (last - first + 1) // _FEWEST_SOLITAIRE_CHUNKS if keep else _SOLITAIRE_CHUNKS[0]
    chunk = next((length for length in _SOLITAIRE_CHUNKS if length <= most), _SOLITAIRE_CHUNKS[-1])
    whole = replace(variant, deck=variant.book.deck.cards)
    return Job(
        first,
        last,
        variant.size,
        steps,
        variant.changed_readings,
        keep,
        chunk,
        goal="win",
        game=variant.book.name,
        ranks=None if variant.ranks == whole.ranks else ",".join(variant.ranks),
        suits=None if variant.suits == whole.suits else variant.suits,
        fingerprint=fingerprint(variant.book),
        solitaire=solitaire,
    )
