"""`rules`, in each of its forms."""

from pathlib import Path

import pytest

from cardproof.models import games
from cardproof.verify import rules

ODD = """from cardproof.models.language import *
game = Game("odd", "<b>Odd</b> *one*", players=2)
hand = game.hand()
game.deal(1, to=hand)
@game.may(card=hand)
def play(card):
    \"\"\"1. <script>x</script> [a](b) \\x1b[2J\"\"\"
    game.win()
"""


def test_a_reading_switches_rules_on_and_off(cardproof):
    usual, other = (cardproof("rules", "hearts", *more).prose for more in ([], ["--reading", "pass=none"]))
    assert "Deal 13 cards to each player's hand." in usual and "- A player who has a card of the suit led" in usual
    assert "Everyone keeps their cards (a variant, not the standard reading)." in other and "pass=left" not in other
    limits = [
        [each.name for each in rules("euchre", readings={"last-word": way}).moves[2].limits]
        for way in ("stuck", "pass")
    ]
    assert limits == [["dealer-is-stuck"], []]


@pytest.mark.parametrize("game", games(), ids=lambda game: game.name)
def test_every_move_of_a_shipped_game_has_words(game):
    book = rules(game)
    assert book.moves and all(each.text and each.usage for each in book.moves)
    assert [each.point for each in book.readings] == [point.name for point in game.open_points]


def test_users_text_stays_text(cardproof):
    Path("odd.py").write_text(ODD)
    assert cardproof("rules", "odd.py", "--out", "odd.md").code == 0
    assert "# \\<b\\>Odd\\</b\\> \\*one\\*" in (markdown := Path("odd.md").read_text())
    assert "- `play CARD`: 1\\. \\<script\\>x\\</script\\> \\[a\\](b)" in markdown
    page = cardproof("rules", "odd.py", "--format", "html").out
    assert "&lt;script&gt;x" in page and "<b>" not in page
    assert "\x1b" not in cardproof("rules", "odd.py").out + markdown
    assert cardproof("rules", "odd.py", "--json").json["moves"][0]["usage"] == "play CARD"
