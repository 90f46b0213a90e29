"""The native checker of lines, against the interpreter."""

import random
from collections import Counter

import pytest

from cardproof.models import Deal, InternalError, numbered_deal, replay
from cardproof.solvers.cookie_monster.fewest_draws.kernels import layout, numbered
from cardproof.solvers.cookie_monster.fewest_draws.workspace import DRAWS_KERNELS, DrawsWorkspace


def spoiled(line, chance):
    """A move left out, repeated, moved, or given another verb or card. The line may still win."""
    line, at = list(line), chance.randrange(len(line))
    verb, card = line[at] >> layout.VERB_SHIFT, chance.randrange(52)
    match chance.randrange(5):
        case 0:
            del line[at]
        case 1:
            line.insert(chance.randrange(len(line) + 1), line[at])
        case 2:
            line.insert(chance.randrange(len(line)), line.pop(at))
        case 3 if verb == layout.SWAP:
            line[at] = chance.choice([line[at] & ~63 | card, line[at] & ~(63 << 8) | card << 8])
        case 3:
            line[at] = verb << layout.VERB_SHIFT | 1 << card
        case _ if verb != layout.SWAP:
            other = chance.choice([layout.FIRST_MONSTER, layout.REPLACE, layout.REDRAW, layout.DISCARD])
            line[at] ^= (verb ^ other) << layout.VERB_SHIFT
    return line


def test_it_agrees_with_the_interpreter_on_spoiled_lines():
    chance, space, verdicts = random.Random(1), DrawsWorkspace(16), Counter()
    for size, number in [(size, number) for size in (1, 2, 3, 8, 13) for number in (1, 2, 3)]:
        deal = numbered_deal(number, size)
        space.set_deal(deal)
        space.find_par()
        line = space.best_line[: space.best_length]
        for _ in range(30):
            changed = spoiled(line, chance)
            space.best_line[: len(changed)] = changed
            space.best_length = len(changed)
            played = replay(deal, space.line_found())
            assert space.draws_to_win() == (played.draws if played.verdict == "won" else None), space.line_found()
            verdicts[played.verdict] += 1
    assert min(verdicts[verdict] for verdict in ("won", "illegal", "unfinished")) > 0


def test_drawing_the_last_card_is_no_win():
    space, deal = DrawsWorkspace(16), numbered_deal(1)
    space.set_deal(deal)
    space.find_par()
    for stock_size, draws in (4, 3), (3, None):
        space.set_deal(Deal({**deal.zones, "stock": deal["stock"][:stock_size]}))
        assert space.draws_to_win() == draws


def test_a_census_stops_at_a_line_that_it_refuses(monkeypatch):
    find_par = numbered.find_par

    def drop_the_last_move(w):
        find_par(w)
        w.best_length -= 1

    space = DrawsWorkspace(16)
    space.size, space.stock_size = 13, 26
    monkeypatch.setattr(numbered, "find_par", drop_the_last_move)
    monkeypatch.setattr(DRAWS_KERNELS, "run", lambda kernel, *args: kernel(*args))
    with pytest.raises(InternalError, match="refuses the solver's line for deal 7"):
        space.solve_range(7, 2)
