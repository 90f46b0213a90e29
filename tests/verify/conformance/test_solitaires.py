"""Random play seldom wins a solitaire, and soon resigns it. The tests of another program must get further."""

from statistics import median

import pytest

from cardproof.verify import drive, vectors

from .test_conform import SOLITAIRE, plain

RANKS = "A23456789TJQK"


class BlackHole:
    def __init__(self, deal):
        self.columns = [list(deal[f"column {number}"]) for number in range(1, 18)]
        self.top, self.resigned = deal["foundation"][0], False

    def play(self, move):
        if self.report()["winners"] is not None:
            raise ValueError("the game is over")
        if move == "resign":
            self.resigned = True
            return
        number = int(move.split()[1])
        if number < 1 or not self.fits(self.columns[number - 1][-1]):
            raise ValueError("it does not fit")
        self.top = self.columns[number - 1].pop()

    def fits(self, card):
        return (RANKS.index(card[0]) - RANKS.index(self.top[0])) % 13 in (1, 12)

    def is_won(self):
        return not any(self.columns)

    def zones(self):
        return {"foundation": [self.top]}

    def report(self):
        return {"winners": [] if self.resigned else [1] if self.is_won() else None}


def test_drive_wins_a_solitaire():
    right = drive("black-hole", BlackHole, games=20)
    assert (right.failure, right.finished, right.coverage.missed_rules) == (None, 20, ())
    assert right.coverage.endings == ("no winner", "one winner")


@pytest.mark.slow
@pytest.mark.parametrize(("cards_left", "moves"), [(-1, 51), (1, 50)])
def test_drive_catches_a_wrong_win(cards_left, moves):
    wrong = type("Wrong", (BlackHole,), {"is_won": lambda self: sum(map(len, self.columns)) == cards_left})
    assert len(drive("black-hole", wrong, games=5).failure.moves) == moves


@pytest.mark.slow
def test_drive_wins_cookie_monster_at_its_full_size():
    result = drive(SOLITAIRE, plain()["CookieMonster"], games=12)
    assert result.failure is None and "one winner" in result.coverage.endings


@pytest.mark.slow
def test_vectors_have_a_win_and_go_past_the_opening():
    told = []
    made = list(vectors("beleaguered-castle", count=40, on_coverage=told.append))
    assert told[0].missed_rules == () and any(case["winners"] == [1] for case in made[0]["legal"])
    assert median(len(vector["moves"]) for vector in made[20:]) > 3


def test_a_solitaire_that_cannot_be_won_is_said_to_miss_its_win(tmp_path):
    (rules := tmp_path / "hopeless.py").write_text(HOPELESS)
    missed = []
    assert len(list(vectors(rules, count=3, on_missed=missed.append))) == 3 and missed == ["win"]


HOPELESS = '''
from cardproof.models.language import Game, require

game = Game("hopeless", "Hopeless", players=1)
pile, out = game.pile("pile"), game.heap("out")
game.deal_rest(to=pile)


@game.may()
def play():
    """Any top card but a king goes out."""
    require(pile.first.rank < 13)
    pile.first.move_to(out)


@game.must()
def win():
    """The game is won when the pile is empty."""
    require(pile.empty)
    game.win()
'''
