"""What a player sees."""

from pathlib import Path
from random import Random

import pytest

from cardproof.models import (
    Deal,
    InputError,
    Move,
    apply_move,
    information_state,
    legal_moves,
    load_game,
    numbered_deal,
    start,
    view,
)

LANTERNS = Path(__file__).parents[2] / "examples" / "lanterns.py"


def hearts(deal=None, way="left"):
    return start(load_game("hearts").variant({"pass": way}), deal or numbered_deal(1, game="hearts"))


def passing(state):
    return Move("pass", state.zone(f"hand {state.player}")[:3])


def test_a_hand_is_its_owners():
    seen = view(state := hearts(way="none"), 2)
    assert seen.zones["hand 2"] == state.zone("hand 2") and seen.zones["hand 3"] == (None,) * 13
    assert seen.counters["phase"] == "playing"
    with pytest.raises(InputError, match="no player 5"):
        view(state, 5)


def test_hidden_cards_can_be_rearranged_unnoticed():
    zones = dict(numbered_deal(1, game="hearts").zones)
    swapped = Deal(zones | {"hand 3": zones["hand 4"], "hand 4": zones["hand 3"]})
    assert view(hearts(), 1) == view(hearts(swapped), 1) and view(hearts(), 3) != view(hearts(swapped), 3)


def test_a_passed_card_is_seen_only_by_those_who_hold_it():
    first = state = hearts()
    line = []
    for _ in range(4):
        line.append(passing(state))
        state = apply_move(state, line[-1])
    history = information_state(first, line, 2).history
    assert [each for each in history if isinstance(each, str)] == [
        f"2: pass {' '.join(sorted(map(str, line[1].args)))}",
        "1: pass ? ? ?",
        "3: pass ? ? ?",
        "4: pass ? ? ?",
    ]
    assert set(line[0].args) <= set(history[-1].zones["hand 2"])


def test_a_simultaneous_choice_is_hidden_until_all_have_chosen():
    variant = load_game(LANTERNS).variant()
    first = start(variant, variant.deal_from(Random(1).sample(variant.deck, 9)))
    one, other, *_ = legal_moves(first)
    assert information_state(first, [one], 2) == information_state(first, [other], 2)
    reply = next(legal_moves(apply_move(first, one)))
    assert information_state(first, [one, reply], 2) != information_state(first, [other, reply], 2)
