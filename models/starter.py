"""The files that a new game starts from."""

import os
import re
import sys
from pathlib import Path

from .errors import InputError

_RULES = '''"""{title}: the rules, for cardproof. This small game is here for you to replace."""

from cardproof.models.language import Card, Condition, Game, can, require, when

game = Game("{name}", "{title}", players=(2, 3, 4), size=5)
hand, stock = game.hand("hand"), game.stock("stock")
top, played = game.slot("top"), game.heap("played")
game.deal(game.size, to=hand)
game.deal(1, to=top)


def lay(card: Card) -> None:
    top.move_to(played)
    card.move_to(top)


@game.may(card=hand)
def play(card: Card) -> None:
    """Lay a card of the top card's suit or rank. The first to lay their last card wins."""
    require((card.suit == top.suit) | (card.rank == top.rank))
    lay(card)
    with when(hand.empty):
        game.win()
    game.end_turn()


@game.may(card=stock.top)
def turn_up(card: Card) -> None:
    """A player who cannot play turns up a new top card."""
    require(~can(play))
    lay(card)
    game.end_turn()


@game.may()
def give_up() -> None:
    """With nothing to play or to turn up, a player ends the game, and nobody wins."""
    require(~can(play), stock.empty)
    game.lose()


@game.always()
def hands_only_shrink() -> Condition:
    """Nobody ever holds more cards than they were dealt."""
    return game.everyone.all(lambda player: hand[player].size <= game.size)
'''
_TESTS = '''"""Each claim of {title} is a test, with the play that breaks it in its failure."""

from pathlib import Path

from cardproof.verify import claim_tests

test_claims = claim_tests(Path(__file__).with_name("{stem}.py"))
'''


def new_game(name: str, folder: str | os.PathLike[str] = ".") -> tuple[Path, Path]:
    """Writes a rules file and its pytest file, and gives their paths. It never overwrites a file."""
    words = re.split(r"[-_ ]+", name.removesuffix(".py").strip())
    if len(name) > 100 or not all(word.isalnum() for word in words):
        raise InputError(f"a game's name is letters and digits, with - or spaces between words, and {name!r} is not")
    names = {"name": "-".join(words).lower(), "stem": "_".join(words).lower(), "title": " ".join(words).title()}
    if names["stem"] in sys.stdlib_module_names | {"cardproof", "pytest", "conftest"}:
        raise InputError(f"{names['stem']}.py would hide Python's own module of that name; try {names['name']}-game")
    paths = Path(folder, f"{names['stem']}.py"), Path(folder, f"test_{names['stem']}.py")
    if taken := [path for path in paths if os.path.lexists(path)]:
        raise InputError(f"{taken[0]} is already there, and was left as it is")
    for path, template in zip(paths, (_RULES, _TESTS), strict=True):
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(template.format(**names))
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None
    return paths
