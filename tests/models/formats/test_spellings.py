"""The rarer forms of input, which are tried only where the plain ones fail."""

import json
from unicodedata import lookup

import pytest

from cardproof.models import InputError, numbered_deal, parse_deal, parse_line, parse_position, read_deal
from cardproof.models.cards import FULL_DECK
from cardproof.verify import conform

DEAL = {"row": ["5S", "9H"], "hand": ["2S", "9S"], "stock": ["3D", "4D", "KC"]}
PLAIN = "row: 5S 9H\nhand: 2S 9S\nstock: 3D 4D KC\n"
SHEET = "row,hand,stock\n5S,2S,3D\n9H,9S,4D\n,,KC\n"
FORMS = {
    "suit first": "row: S5 H9\nhand: s2 s9\nstock: ♦3 D4\nCK",
    "suit first in one zone": PLAIN.replace("5S 9H", "S5 H9"),
    "run together": "row: 5s9h\nhand: S2S9\nstock: 3♦4♦️ KC",
    "pictures": "row: 🂥 🂹\nhand: 🂢🂩\nstock: 🃃,🃄,🃞",
    "JSON": json.dumps({"row": "S5 H9", "hand": ["2s9s"], "stock": ["🃃", "4D", "KC"], "table": "C3 by the door"}),
    "a title that looks like a card": "Table C3\nrow: S5 H9\nhand: S2 S9\nstock: D3 D4 CK",
    "columns": SHEET,
    "columns with semicolons and quotes": '"Row";"Hand";"Stock";\n"5S";"2S";"3D";\n9H;9S;4D;\n;;;\n;;KC;',
    "columns with tabs, under a title": "Table C3\n\n" + SHEET.replace(",", "\t"),
    "columns in another order": "pile:,cookies:,hand:\nD3,S5,S2\nD4,H9,S9\nCK",
    "columns with numbered rows": "no,row,hand,stock\n1,5S,2S,3D\n2,9H,9S,4D\n3,,,KC\n4,,,",
    "columns with remarks": "row,hand,stock,remarks\n5S,2S,3D,as dealt\n9H,9S,4D\n,,KC,last",
    "columns in Markdown": "| row | hand | stock |\n|---|---|---|\n| 5S | 2S | 3D |\n| 9H | 9S | 4D |\n| | | KC |",
    "columns of one cell": "row,hand,stock\n5S 9H,2S 9S,3D 4D KC # as dealt",
}
MISTAKES = [
    (PLAIN.replace("9S", "6с"), "line 2: '6с' is not a card.*'с' is a Cyrillic letter"),
    (PLAIN.replace("5S 9H", "S5 H1"), "line 1: 'H1' is not a card"),
    (PLAIN.replace("5S 9H", "5s9"), "line 1: '5s9' is not a card"),
    (PLAIN.replace("5S 9H", "🂥 🂬"), "line 1: '🂬' is not a card"),
    (PLAIN.replace("2S", "S5"), "5S is there twice"),
    ("Table C3\n" + PLAIN.replace("2S", "5S"), "5S is there twice"),
    ("monster: SA\n" + FORMS["suit first"], "line 1: unknown zone 'monster'"),
    ("SA SK\n" + FORMS["suit first"], "line 1: unknown zone 'SA'"),
    (SHEET.replace("9S", "9X"), "line 3, cell 2: '9X' is not a card"),
    (SHEET.replace("stock", "stok"), "line 1: unknown zone 'stok'; did you mean stock"),
    (SHEET.replace("KC", "KC,AS"), "line 4, cell 4: 'AS' has no zone's name above it"),
    (SHEET.replace(",,KC", "KC"), "the row has 3"),
]


@pytest.mark.parametrize("form", FORMS)
def test_forms(form, tmp_path):
    (tmp_path / "deal").write_text(FORMS[form], "utf-8")
    assert read_deal(tmp_path / "deal").to_json() == DEAL
    assert parse_position(FORMS[form]) == parse_position(PLAIN)


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=lambda value: ascii(value)[:30])
def test_mistakes(text, message):
    with pytest.raises(InputError, match=message):
        parse_deal(text)


@pytest.mark.parametrize("title", ["Table C3", "S5 H9", "monster: SA", "row,hand,stock", "5s9h"])
def test_a_title_of_a_plain_file_stays_one(title):
    assert parse_deal(f"{title}\n{PLAIN}").to_json() == DEAL


def test_each_picture_is_the_card_that_unicode_names():
    ranks = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]
    suits = ["clubs", "diamonds", "hearts", "spades"]
    pictures = "".join(lookup(f"playing card {rank} of {suit}") for rank in ranks for suit in suits)
    assert parse_deal(f"row: {pictures[0]}; hand: {pictures[1]}; stock: {pictures[2:]}").cards == FULL_DECK


@pytest.mark.parametrize("game", ["hearts", "kuhn-poker", "leduc-poker", "junkie"])
def test_any_game_takes_them(game):
    zones = {zone: cards for zone, cards in numbered_deal(1, game=game).to_json().items() if cards}
    rows = [[*cards[k : k + 1], ""][0] for k in range(52) for cards in zones.values()]
    sheet = "\n".join([",".join(zones), *(",".join(rows[k : k + len(zones)]) for k in range(0, len(rows), len(zones)))])
    run_together = "\n".join(f"{zone}: {''.join(card[::-1] for card in cards)}" for zone, cards in zones.items())
    for text in sheet, run_together:
        assert parse_deal(text, game=game).to_json() == numbered_deal(1, game=game).to_json()


def test_moves_take_them():
    assert parse_line("Table C3\nmonster S2\n2. swap 9s9h\ndiscard 🃃") == parse_line(
        "monster 2S\nswap 9S 9H\ndiscard 3D"
    )
    assert parse_line("pass 2c3c CK", game="hearts") == parse_line("pass 2C 3C KC", game="hearts")
    with pytest.raises(InputError, match="Cyrillic"):
        parse_line("play 6с", game="hearts")


@pytest.mark.parametrize(
    "text",
    [
        "monster: 2S; row: 9H 5S; hand: 9S 4D; stock: 20",
        "Friday\nstock: 20 cards, owed: 0, monster: S2, row: 9h5s\nhand: 9S 4D",
        "monster,row,hand,stock\n2S,9H,9S,20\n,5S,4D,",
    ],
)
def test_a_position_on_one_line_or_in_columns(text):
    assert parse_position(text) == parse_position("monster: 2S\nrow: 9H 5S\nhand: 9S 4D\nstock: 20")


def test_a_log_may_have_no_break_spaces_and_a_null_game(tmp_path):
    entries = [{"game": None, "deal": DEAL}, {"move": "monster\xa02S"}, {"move": "monster\xa09S"}]
    (tmp_path / "log").write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    (fault,) = conform("cookie-monster-solitaire", [tmp_path / "log"]).faults
    assert (fault.game, fault.step) == (1, 2)
