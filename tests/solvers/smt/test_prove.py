"""What is true is proved, and what is false never is."""

from pathlib import Path

import pytest

from cardproof.models import load_game
from cardproof.solvers.budget import Budget
from cardproof.solvers.goals import Goal
from cardproof.solvers.smt import prove, prover
from cardproof.solvers.smt.invariants.affine import AffineDomain, Constraint
from cardproof.solvers.smt.samples import Samples

SOLITAIRE = "cookie-monster-solitaire"
CONSERVED, EQUAL = Goal("violates", "cards-conserved"), Goal("violates", "hand-equals-cookies")
EVEN, GAP, DEADLOCK = Goal("violates", "hands-are-even"), Goal("gap"), Goal("deadlock")
JUNKIE = [Goal("violates", name) for name in ("values-differ", "no-four-stays", "no-lone-card")]


@pytest.fixture
def no_samples(monkeypatch):
    """Random play would see most faults first, and the induction would not be put to the test."""
    monkeypatch.setattr(prover, "sample", lambda *_: Samples())


@pytest.mark.parametrize(
    ("name", "players", "claims"),
    [
        (SOLITAIRE, 1, [EQUAL, DEADLOCK]),
        ("cookie-monster", 3, [EQUAL, DEADLOCK]),
        ("memory-loss", 6, [EVEN, DEADLOCK]),
        pytest.param("junkie", 2, JUNKIE, marks=pytest.mark.slow),
    ],
)
def test_shipped_games_are_sound(name, players, claims):
    goals = [CONSERVED, *claims, GAP, Goal("contradiction")]
    assert set(prove(load_game(name).variant(players=players), goals, Budget())) == set(goals)


def test_slots_roles_and_reshuffles():
    goals = [CONSERVED, Goal("violates", "spots-are-full"), GAP]
    assert set(prove(load_game(Path(__file__).with_name("medley.py")).variant(players=3), goals, Budget())) == set(
        goals
    )


def test_lemmas_are_found_and_put_in_words(no_samples):
    proof = prove(load_game(SOLITAIRE).variant(), [EQUAL], Budget())[EQUAL]
    assert "size of row + owed = size of hand + due" in proof.lemmas


def test_a_rule_that_never_fires():
    never, does = Goal("fires", "cannot-draw"), Goal("fires", "win")
    assert list(prove(load_game(SOLITAIRE).variant(), [never, does], Budget())) == [never]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "goal"),
    [
        (SOLITAIRE, "    due.add(cards.size)\n", "    due.add(1)\n", EQUAL),
        (SOLITAIRE, "    owed.add(1)\n", '    owed.add(either(monster == "QS", 0, 1))\n', EQUAL),
        (
            SOLITAIRE,
            "monster))\n    monster.move_to(discards)\n    take_over(card)\n\n\n@game.may(card=row",
            "monster))\n    take_over(card)\n\n\n@game.may(card=row",
            CONSERVED,
        ),
        (SOLITAIRE, 'game.counter("owed", 25)', 'game.counter("owed", 11)', GAP),
        ("memory-loss", "        card.move_to(hand[game.turn.next])\n", "        card.move_to(stock)\n", EVEN),
        ("junkie", "    require(unused(rank))\n", "", JUNKIE[0]),
    ],
    ids=["one draw", "one card", "lost monster", "twelfth bite", "three picked up", "any rank"],
)
def test_a_broken_game_is_not_proved(edited, no_samples, name, old, new, goal):
    assert not prove(edited(name, old, new).variant(), [goal], Budget())


def test_a_real_deadlock_is_not_proved_away():
    assert not prove(load_game("memory-loss").variant(as_written=True), [DEADLOCK], Budget())


def test_a_claim_that_is_met_is_not_proved_unmet(edited, no_samples):
    claims = (
        "@game.sometimes()\ndef clean_sweep():\n    return owed == 12\n\n\n"
        "@game.sometimes()\ndef too_many():\n    return owed == 14\n\n\n@game.distance()"
    )
    goals = [Goal("meets", "clean-sweep"), Goal("meets", "too-many")]
    assert list(prove(edited(SOLITAIRE, "@game.distance()", claims).variant(), goals, Budget())) == goals[1:]


def test_unknown_names_and_other_kinds_are_not_proved():
    goals = [Goal("violates", "nothing"), Goal("fires", "nothing"), Goal("gap", "nothing"), Goal("trap")]
    assert not prove(load_game(SOLITAIRE).variant(), goals, Budget())


def test_nothing_is_proved_with_no_time():
    assert not prove(load_game(SOLITAIRE).variant(), [CONSERVED], Budget(deadline=0))


def test_a_domain_keeps_what_its_points_share():
    domain = AffineDomain(range(3), range(3), [((0, 1),), ((2, 1),)], thresholds=[0, 4])
    for point in (0, 1, 5), (2, 3, 6), (2, 3, 9):
        domain.add(point)
    assert set(domain.facts()) == {
        Constraint(((0, 1), (1, -1)), "==", -1),
        Constraint(((0, 1),), "parity", 0),
        Constraint(((1, 1),), "parity", 1),
        Constraint(((0, 1),), "<=", 4),
    }
