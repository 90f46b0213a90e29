"""A solitaire's layout and moves, in words."""

import json
from pathlib import Path

import pytest

from cardproof.models import parse_line, parse_state, replay, state_to_json
from cardproof.reports.html.tableau import tableau_frames
from cardproof.reports.solitaire import what_happened

from ..solitaires import SOLITAIRES, played

KLONDIKE = "foundation: QH 9C JD TS\nwaste: KH KS\ncolumn 2: <KC> <QS> JC\ncolumn 3: <TC> KD QC\ncolumn 7: QD JS"
CANFIELD = "base: QC\nfoundation: 8C JD JH 9S\nreserve: TC JC\ncolumn 1: JS\ncolumn 2: TS\ncolumn 3: 9C\nstock:"
SPIDER = "foundation: KC KC KD KD KH KH\nstock: AS 2S 3S 4S 5S 6S 7S 8S 9S TS\ncolumn 2: <JS> QS\n" + (
    "column 1: <KS> KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
)


@pytest.mark.parametrize(
    ("game", "position", "line", "words"),
    [
        ("klondike", KLONDIKE, "build KD 1", "KD QC from column 3 into empty column 1; turns up TC"),
        ("klondike", KLONDIKE, "home JS\nbuild JC 7", "JC from column 2 onto QD in column 7; turns up QS"),
        ("klondike", KLONDIKE, "turn", "the waste is turned over to make the stock"),
        ("klondike", KLONDIKE, "turn\nturn", "KH KS from the stock to the waste"),
        ("klondike", KLONDIKE, "resign", ""),
        ("freecell", "foundation: KC KD KH JS\n: QS KS", "park KS", "KS from column 1 to a cell"),
        (
            "canfield",
            CANFIELD,
            "home TS",
            "TS from column 2 to the foundation; TC from the reserve into empty column 2",
        ),
        ("spider", SPIDER, "home KS", "KS and 12 more from column 1 to the foundation; turns up KS"),
        ("spider", SPIDER, "turn", "AS 2S 3S 4S 5S 6S 7S 8S 9S TS from the stock to the columns"),
        (
            "golf",
            "Talon: 2C\nFoundations: 5C\n4H\n" + ":\n" * 6,
            "turn",
            "2C from the stock to the foundation, onto 5C",
        ),
    ],
)
def test_a_move_in_words(game, position, line, words):
    result = replay(parse_state(position, game=game), parse_line(line, game=game))
    before = [result.start, *(step.state for step in result.steps)][-2]
    assert (result.error, what_happened(before, result.steps[-1])) == (None, words)


def test_the_text_shows_the_layout(cardproof):
    Path("table.txt").write_text(KLONDIKE + "\nredeals: 1")
    assert cardproof("replay", "table.txt", "-", "--game", "klondike", stdin="home JS\nturn").out == (
        "  column 1    -\n  column 2    <KC> <QS> JC\n  column 3    <TC> KD QC\n"
        "  column 4    -\n  column 5    -\n  column 6    -\n  column 7    QD JS\n"
        "  foundation  9C JD QH TS\n  waste       KH KS\n  redeals: 1\n\n"
        "  1. home JS  # JS from column 7 to the foundation\n"
        "  2. turn     # the waste is turned over to make the stock\n"
        "Unfinished, after 2 moves.\n"
    )


@pytest.mark.parametrize("game", SOLITAIRES)
def test_each_move_is_explained(cardproof, game):
    line = [str(step.move) for step in played(game, 12).steps]
    assert cardproof("replay", 1, "-", "--game", game, stdin="\n".join(line)).out.count("  # ") == len(line) > 0


def test_runs_of_mixed_suits_are_piled_as_they_came():
    mixed = state_to_json(parse_state(SPIDER, game="spider"))
    mixed["foundation"][mixed["foundation"].index("5H")], mixed["stock"][4] = "5S", "5H"
    first = parse_state(json.dumps(mixed), game="spider", readings={"suits": "1"})
    page = tableau_frames(first, replay(first, parse_line("home KS", game="spider")).steps)
    foundations = [index for index, place in enumerate(page["places"]) if place["row"] == 0][1:]
    start, after = (frame["piles"] for frame in page["frames"])
    assert [len(start[index]) for index in foundations] == [13] * 6 + [0, 0]
    assert [len(after[index]) for index in foundations if index in after] == [13]
