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
# Several times what it takes to prove each of these goals of the unbroken game.
WORK = 40_000_000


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
        pytest.param("junkie", 2, [*JUNKIE, DEADLOCK], marks=pytest.mark.slow),
        ("brain-injury", 2, [DEADLOCK]),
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
    assert not prove(edited(name, old, new).variant(), [goal], Budget().allowing(WORK))


def test_a_real_deadlock_is_not_proved_away():
    assert not prove(load_game("memory-loss").variant(as_written=True), [DEADLOCK], Budget())


def test_a_heavy_claim_does_not_starve_the_others():
    runs = Goal("violates", "columns-are-runs")
    proofs = prove(load_game("canfield").variant(), [runs, CONSERVED, GAP], Budget().allowing(10_000_000))
    assert proofs.keys() >= {CONSERVED, GAP}


POINTS = """from cardproof.models.language import *
game = Game("points", players=2, size=5)
hand, taken, shown = game.hand(), game.heap("taken", per_player=True), game.slot("shown")
score = game.score(minimum=0, maximum={most})
game.deal(game.size, to=hand)
game.deal(1, to=shown)
def points(card): return either(card.rank == KING, 3, 0)
@game.may(card=hand)
def take(card):
    score.add(points(card))
    card.move_to(taken)
    game.end_turn()
@game.may(card=hand)
def swap(card): exchange(card, shown)
@game.may()
def give():
    score[game.turn.next].add(taken.total(points))
    taken.move_to(taken[game.turn.next])
    score.set(0)
"""


@pytest.mark.parametrize(("most", "proved"), [(12, True), (11, False)])
def test_points_are_counted_as_cards_move(tmp_path, no_samples, most, proved):
    (rules := tmp_path / "rules.py").write_text(POINTS.format(most=most))
    assert bool(prove(load_game(rules).variant(), [GAP], Budget().allowing(WORK // 4))) == proved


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
