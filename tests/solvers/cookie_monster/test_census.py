"""The census: its deals, its counts and its budget."""

from collections import Counter

import pytest

from cardproof.models import InputError, numbered_deal, replay
from cardproof.models.numbering import MAX_DEAL
from cardproof.solvers import census
from cardproof.solvers.cookie_monster.fewest_draws.workspace import DrawsWorkspace


@pytest.mark.parametrize("number", [1, 2, 11982, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**32 + 5, MAX_DEAL])
def test_native_deals_are_the_numbered_deals(number):
    space = DrawsWorkspace(1)
    space.size, space.stock_size = 13, 26
    space.solve_range(number, 1)
    assert tuple(space.cards[index] for index in range(52)) == numbered_deal(number).cards


@pytest.mark.parametrize("size", [2, 7, 10, 13, 18, 24])
def test_what_is_counted_was_won(size):
    space, pars = DrawsWorkspace(64), Counter()
    space.size, space.stock_size = size, 52 - 2 * size
    for number in range(1, 101):
        space.solve_range(number, 1)
        if space.best_length:
            played = replay(numbered_deal(number, size), space.line_found())
            assert (played.verdict, played.draws) == ("won", space.bound)
            pars[played.draws] += 1
    counts = census(1, 100, size=size)
    assert (counts.par, counts.unwinnable) == (pars, 100 - pars.total())


def test_the_first_hundred_thousand_are_all_proven():
    seen = []
    counts = census(1, 100_000, on_progress=seen.append)
    assert counts.deals == sum(counts.par.values()) == seen[-1] == 100_000
    assert seen == sorted(seen)


@pytest.mark.slow
def test_a_small_budget_gives_the_same_counts_however_the_work_is_split():
    def counted(*runs):
        return sum((Counter(run.par) + Counter(unknown=run.unknown, unproven=run.unproven) for run in runs), Counter())

    whole = census(1, 300, size=5, steps=40_000, workers=1)
    assert whole.unknown and whole.unproven and whole.par
    assert counted(whole).total() == whole.deals == 300
    assert census(1, 300, size=5, steps=40_000, workers=2) == whole
    assert counted(*(census(first, first + 99, size=5, steps=40_000) for first in (1, 101, 201))) == counted(whole)


def test_ctrl_c_returns_the_counts_so_far():
    def interrupt(done):
        if done:
            raise KeyboardInterrupt

    counts = census(1, MAX_DEAL, on_progress=interrupt)
    assert counts.interrupted
    assert 0 < counts.deals < MAX_DEAL
    assert counts.unknown == 0


@pytest.mark.parametrize(
    ("first", "last", "options", "words"),
    [
        (0, 5, {}, "no deal 0"),
        (1, MAX_DEAL + 1, {}, "no deal"),
        (5, 1, {}, "backwards"),
        (1, 5, {"size": 26}, "no size 26"),
        (1, 5, {"workers": 0}, "workers"),
        (1, 5, {"steps": 0}, "steps"),
        (1, 5, {"readings": {"new-monster": "hand-or-row"}}, "new-monster=hand-or-row"),
    ],
)
def test_bad_options_are_refused(first, last, options, words):
    with pytest.raises(InputError, match=words):
        census(first, last, **options)
