"""Every ordinary way to write or save a deal, and the message for each mistake."""

import io
import json
import sys
from pathlib import Path

import pytest

from cardproof.models import InputError, parse_deal, read_deal

SAMPLES = Path(__file__).parent / "samples"
DEAL = {"row": ["JD", "2D"], "hand": ["9H", "JC"], "stock": ["5D", "TH"]}
PLAIN = "row: JD 2D\nhand: 9H JC\nstock: 5D TH\n"

FORMS = {
    "case and 10": "Row: jd 2d\nHAND: 9h Jc\nstock: 5D 10h",
    "symbols": "row: J♦ 2♢\nhand: 9♥\ufe0f J♧\nstock: 5♦\ufe0e 10♡",
    "symbols apart": "row: J ♦ 2 ♦\nhand: 9 ❤\ufe0f, J ♣\nstock: 5 ♦ 10 ♥",
    "separators": "row: JD, 2D,\nhand:\t9H;JC;\nstock:\xa05D\u202fTH.",
    "full width": "row：ＪＤ　２Ｄ\nhand：9H，JC\nstock：5D、TH",
    "spreadsheet": 'sep=,\nzone,card 1,card 2,,\n,,,,\nrow,JD,2D,,\n"hand","9H","JC"\nstock,5D,TH',
    "spreadsheet, one cell": '"row: JD 2D";\nhand;"9H JC"\n"stock:";5D;TH',
    "rulebook words": "cookies: JD 2D\nhand: 9H JC\npile: 5D TH",
    "stack": PLAIN.replace("stock", "stack"),
    "deck": PLAIN.replace("stock", "Deck"),
    "order, wraps, comments": "# mine\nstock: 5D # top\n\n  TH\nhand:\n9H\nJC\nrow : JD 2D # AS",
    "one line": "row: JD 2D; hand: 9H JC; stock: 5D TH",
    "bullets": "- row: JD 2D\n• hand - 9H JC\n3. **stock:** 5D TH",
    "code": "row = [\"JD\", \"2D\"]\nhand: ['9H', 'JC']\nstock: (‘5D’, “TH”)",
    "YAML": "---\nrow:\n  - JD\n  - 2D\nhand: [9H, JC]\nstock:\n  - 5D\n  - TH",
    "Markdown": "```text\n| zone | cards |\n|---|---|\n| row | JD 2D |\n| hand | 9H JC |\n| stock | 5D TH |\n```",
    "JSON": json.dumps(DEAL, indent=2),
    "JSON of strings": '# mine\n{"row": "JD 2D", "hand": "9H JC", "stock": "5D 10H", "par": null}',
    "JSON of a solution": json.dumps({"verdict": "winnable", "deal": DEAL, "line": ["monster JC"]}),
    "Python dict": repr(DEAL),
    "JSON from code": "// mine\n" + json.dumps(DEAL, indent=1).replace("\n}", ",\n}"),
}
TITLES = [
    "Friday",
    "Cookie Monster: deal 5",
    "Deal as played",
    "Deck of the day",
    "Hand 17",
    "Deal #5\n=======",
    "1999",
]

MISTAKES = [
    ("", ["empty"]),
    ("\ufeff \n", ["empty"]),
    ("# only a note", ["the row and the hand and the stock are missing"]),
    (PLAIN.replace("5D", "jd"), ["JD is there twice", "card 1 of the row (line 1)", "card 1 of the stock (line 3)"]),
    *[
        (PLAIN.replace("JC", word), ["line 2", repr(word), "like TH"])
        for word in ["1H", "11S", "JX", "Joker", "J", "J?", "JCQ", "CJQC", "...", "-", "♣1", "10", "#N/A", "#REF!"]
    ],
    ("row: 1H\n" + PLAIN, ["line 1", "'1H'"]),
    (PLAIN + "1H", ["line 4", "'1H'"]),
    (PLAIN + "good luck", ["line 4", "'good'"]),
    (PLAIN.replace("JC", ""), ["the row has 2 (line 1)", "the hand has 1 (line 2)"]),
    ("row: JD\nhand: 9H", ["the stock is missing"]),
    (PLAIN.replace("5D TH", ""), ["line 3", "the stock is empty"]),
    (PLAIN + "pile: AS", ["line 4", "the stock is given twice", "line 3"]),
    (PLAIN.replace("stock", "stok"), ["line 3", "'stok'", "did you mean stock"]),
    ("monster: AS\n" + PLAIN, ["line 1", "unknown zone 'monster'"]),
    (PLAIN + "monster: AS", ["line 4", "unknown zone 'monster'"]),
    ("AS KS\n" + PLAIN, ["line 1", "before any zone"]),
    ("row hand stock\nJD 9H 5D", ["line 1", "a line of its own"]),
    (json.dumps(DEAL, indent=1)[:-12], ["line 11", "not valid JSON"]),
    ('{"row": ["JD"], "row": ["2D"]}', ["'row' is given twice"]),
    (json.dumps(DEAL | {"stock": 26}), ["key 'stock'", "list of cards"]),
    (json.dumps(DEAL | {"monster": "AS"}), ["unknown zone 'monster'"]),
    ('{"row": ' + "[" * 100_000, ["nested too deeply"]),
    ('{"row": ' + "9" * 5000 + "}", ["too long a number"]),
    (json.dumps(DEAL | {"format": 2}), ["format 2", "newer cardproof"]),
    (json.dumps(DEAL | {"format": "1"}), ["whole number"]),
    ("zones: AS\n# cardproof format 2", ["line 2", "newer cardproof"]),
]


@pytest.mark.parametrize("form", FORMS)
def test_forms(form):
    assert parse_deal(FORMS[form]).to_json() == DEAL


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_skipped(title):
    assert parse_deal(f"{title}\n{PLAIN}").to_json() == DEAL


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1250"]
)
def test_encodings(tmp_path, encoding, line_end):
    path = tmp_path / "deal.txt"
    path.write_bytes("José’s deal\n– row: JD\xa02D\nhand: 9H JC\nstock: 5D TH".replace("\n", line_end).encode(encoding))
    assert read_deal(path).to_json() == DEAL


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("deal-*")), ids=lambda path: path.name)
def test_every_format_ever_written_is_read(sample):
    assert read_deal(sample).to_json() == DEAL


@pytest.mark.parametrize(("text", "phrases"), MISTAKES, ids=lambda value: ascii(value)[-40:])
def test_mistakes(text, phrases):
    with pytest.raises(InputError) as raised:
        parse_deal(text, source="table.txt")
    assert [phrase for phrase in ["table.txt", *phrases] if phrase not in str(raised.value)] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xff\xfe", "empty"),
        (b"PK\x03\x04\x14\x00", "binary"),
        (b"\x00" * 64, "binary"),
        (PLAIN.encode("utf-16")[:-3], "line 3.*not a card"),
        (PLAIN.encode() + b" " * 1_000_000, "1 MB"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_files_that_hold_no_deal(tmp_path, content, cause):
    (tmp_path / "deal").write_bytes(content)
    with pytest.raises(InputError, match=f"/deal[:,] .*{cause}"):
        read_deal(tmp_path / "deal")


def test_paths_that_are_no_file(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_deal(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        read_deal(tmp_path / "absent")
    with pytest.raises(InputError, match="can't be read"):
        read_deal(tmp_path / ("x" * 5000))


def test_endless_input_stops_at_the_limit(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b"y" * len(buffer)
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    with pytest.raises(InputError, match=r"standard input: .* 1 MB"):
        read_deal("-")


def test_a_card_that_the_deck_lacks_is_placed():
    with pytest.raises(InputError, match="line 2: the deck of kuhn-poker has no 2C; its cards are JS QS KS"):
        parse_deal("hand 1: KS\nhand 2: 2C\nstock: QS", game="kuhn-poker")
