"""Every ordinary way to write a line, and the message for each mistake."""

import json
from pathlib import Path

import pytest

from cardproof.models import InputError, parse_line, read_deal, read_line, replay

SAMPLES = Path(__file__).parent / "samples"
LINE = ["monster AS", "swap TS 2D", "discard 3H 4C"]
PLAIN = "\n".join(LINE)

FORMS = {
    "plain": PLAIN,
    "spellings": "Monster a♠\ufe0f\r\nSWAP 10s, 2♢\r\ndiscard: 3h;4c.",
    "numbered": "1. monster AS\n 2) swap TS 2D\n(3) discard 3H 4C",
    "numbered otherwise": "1.monster AS\nMove 2: swap TS 2D\n3 - discard 3H 4C",
    "spreadsheet": 'number,move,card,card\n1,monster,AS,\n"2","swap","TS","2D"\n3;discard;3H;4C\n,,,',
    "title and notes": "Deal 1 as I played it\n\n- monster AS # first\n# swap 2S 2D\n- swap TS 2D\n* discard 3H 4C",
    "JSON of a solution": json.dumps({"verdict": "winnable", "line": LINE}),
    "JSON list": json.dumps(LINE, indent=1),
    "Python list": repr(LINE),
    "a list on each line": "\n".join(repr(move.split()) for move in LINE),
}

MISTAKES = [
    ("", ["empty"]),
    ("just a title", ["no move"]),
    ("monstr AS", ["line 1", "did you mean monster"]),
    ("monstr 1S\nswap 2S 2D", ["line 1", "did you mean monster"]),
    ("first the monster AS\nswap 2S 2D", ["line 1", "unknown move 'first'"]),
    ("1,#N/A,2S\n2,swap,2S,2D", ["line 1", "unknown move '#N/A'"]),
    ("begin with the 2s\nswap 2S 2D", ["line 1", "unknown move 'begin'"]),
    ("monster AS\nthen I won", ["line 2", "unknown move 'then'"]),
    ("monster AS\nswap 1H 2D", ["line 2", "'1H' is not a card"]),
    ("monster 10", ["line 1", "'10' is not a card"]),
    ("monster AS\n3H 4C", ["line 2", "unknown move '3H'"]),
    ("monster AS, swap 2S 2D", ["line 1", "a line of its own"]),
    ('{"row": ["JD"]}', ['no "line"']),
    ('{"line": ["monster AS", "swap JX 2D"]}', ["entry 2", "'JX'"]),
    ('{"line": [""]}', ["entry 1", "no move"]),
    ('{"line": [], "format": 2}', ["newer cardproof"]),
    ('["monster AS",\n"swap TS 2D",\n', ["not valid JSON"]),
]


@pytest.mark.parametrize("form", FORMS)
def test_forms(form):
    assert [str(move) for move in parse_line(FORMS[form])] == LINE


@pytest.mark.parametrize(("text", "phrases"), MISTAKES, ids=ascii)
def test_mistakes(text, phrases):
    with pytest.raises(InputError) as raised:
        parse_line(text, source="moves.txt")
    assert [phrase for phrase in ["moves.txt", *phrases] if phrase not in str(raised.value)] == []


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("solution-*")), ids=lambda path: path.name)
def test_every_format_ever_written_is_read(sample):
    assert replay(read_deal(sample), read_line(sample)).verdict == "won"


def test_another_game_has_its_own_verbs_and_numbers():
    moves = parse_line("1. PLAY 3\nturn", game=Path(__file__).parents[3] / "examples" / "golf.py")
    assert list(map(str, moves)) == ["play 3", "turn"]
    assert type(moves[0].args[0]) is int
