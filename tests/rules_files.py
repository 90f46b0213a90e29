"""Rules files, made as a user would: by editing a copy."""

from pathlib import Path

from cardproof.models import load_game

SOUND = '''from cardproof.models.language import *

game = Game("shed", players=2, size=3)
hand, stock, played = game.hand(), game.stock(), game.heap("played")
due, shedding, done = game.counter("due", 60), game.flag("shedding"), game.flag("done")
game.deal(game.size, to=hand)


@game.may(card=hand)
def play(card):
    """Play any card. A king draws two, and a queen sheds another."""
    card.move_to(played)
    with when(card.rank == KING):
        due.set(least(2, stock.size))
    shedding.set((card.rank == QUEEN) & (hand.size > 1))
    done.set()


@game.must(card=stock.top)
def draw(card):
    """Cards come from the stock."""
    require(due > 0)
    card.move_to(hand)
    due.add(-1)


@game.must(card=hand)
def shed(card):
    """A queen takes a card with her."""
    require(shedding)
    card.move_to(played)
    shedding.clear()


@game.must()
def finish_turn():
    """An empty hand wins."""
    require(done)
    done.clear()
    with when(hand.empty):
        game.win()
    game.end_turn()


game.in_order([draw, shed], finish_turn)
'''


def source_of(game):
    return SOUND if game == "shed" else Path(load_game(game).book.origin.file).read_text()


def edited(folder, game, *changes, more="", name="rules.py"):
    """Each change is a text that is there exactly once, and what takes its place."""
    source = source_of(game)
    for old, new in changes:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    path = Path(folder, name)
    path.write_text(source + more, encoding="utf-8")
    return path


def line_of(path, text):
    return next(number for number, line in enumerate(Path(path).read_text().splitlines(), 1) if text in line)
