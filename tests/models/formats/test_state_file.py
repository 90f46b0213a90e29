"""Positions of any solitaire, and other solvers' boards. Those in boards/ are deal 1 of make_pysol_freecell_board."""

import json
import random
from pathlib import Path

import pytest

from cardproof.models import (
    InputError,
    load_game,
    numbered_deal,
    parse_deal,
    parse_line,
    parse_state,
    read_deal,
    read_state,
    replay,
    start,
    state_to_json,
    state_to_text,
)
from cardproof.models.interpreter.state import canonical
from cardproof.reports.deal_file import deal_file

from ...solitaires import SOLITAIRES, played

BOARDS = Path(__file__).parent / "boards"
EXAMPLES = Path(__file__).parents[3] / "examples"
FREECELL = """\
Foundations: H-Q C-J D-J S-T
Freecells: KH - QC -
: KC QD JS
:
: KS
: KD QS
:
:
:
:
"""
OWN_FREECELL = "foundation: QH JC JD TS\ncells: KH QC\ncolumn 1: KC QD JS\ncolumn 3: KS\ncolumn 4: KD QS\n"
KLONDIKE = """\
foundation: QH JC JD TS
stock: KH QC
waste: KS QS
column 2: <KC> <QD> JS
column 7: KD
"""
CANFIELD = "base: QC\nfoundation: 9C JD JH 9S\nreserve: TC JC\ncolumn 1: JS\ncolumn 2: TS\n"
# Cells and foundations as a new user might write them. Spades have the first foundation.
OWN_RULES = '''
from cardproof.models.language import Game, Numbers, require, when

game = Game("mine", players=1)
columns = game.pile("cascade", copies=8)
cells, homes, under = game.slot("cell", copies=4), game.KIND("foundation", copies=4), game.heap("under")
game.deal_rest(to=columns)

@game.may(k=Numbers(1, 8), to=Numbers(1, 4))
def home(k, to):
    """Up in suit."""
    card = columns[k].first
    top = homes[to]TOP
    require(((card.suit == "spades") & (to == 1)) | ((card.suit != "spades") & (to > 1)))
    require((homes[to].empty & (card.rank == 1)) | ((top.suit == card.suit) & (top.rank + 1 == card.rank)))
    CLEAR
    card.move_to(homes[to])

@game.may(k=Numbers(1, 8), to=Numbers(1, 4))
def park(k, to):
    """To a free cell."""
    require(cells[to].empty, ~columns[k].empty)
    columns[k].first.move_to(cells[to])
'''


def zones(text, game, **more):
    written = state_to_json(parse_state(text, game=game, **more))
    return {name: " ".join(value) if isinstance(value, list) else value for name, value in written.items() if value}


@pytest.mark.parametrize("board", sorted(BOARDS.glob("*.txt")), ids=lambda path: path.stem)
def test_a_pysol_board_is_the_deal_of_its_number(board):
    deal = numbered_deal(1, game=board.stem)
    assert read_deal(board, game=board.stem) == deal
    assert read_state(board, game=board.stem) == start(load_game(board.stem).variant(), deal)


@pytest.mark.parametrize("game", SOLITAIRES)
def test_a_position_is_read_as_it_is_written(game):
    line = played(game, 24)
    for state in line.start, *(step.state for step in line.steps[1::4]):
        for text in state_to_text(state), json.dumps({"deal": state_to_json(state), "line": []}):
            assert canonical(parse_state(text, game=game)) == canonical(state)


def test_counters_and_endings_are_kept():
    readings = {"redeals": "1"}
    first = parse_state(deal_file(numbered_deal(1, game="klondike")), game="klondike", readings=readings)
    redealt, resigned = replay(first, parse_line("turn\n" * 9 + "resign", game="klondike")).steps[-2:]
    assert state_to_json(redealt.state)["redeals"] == 1
    for state in redealt.state, resigned.state:
        for text in state_to_text(state), json.dumps(state_to_json(state)):
            assert parse_state(text, game="klondike", readings=readings) == state
    with pytest.raises(InputError, match="No card is marked face down"):  # so the first line is no title
        parse_state("redeals: 1\n" + deal_file(numbered_deal(1, game="klondike")), game="klondike")


@pytest.mark.parametrize(
    "text",
    [
        FREECELL,
        FREECELL.replace("Foundations", "Founds").replace("Freecells:", "FC:").replace("-T", "-10").lower(),
        "Stuck at move 80\n" + FREECELL.replace(": K", ":K").replace("\n:", "\n"),
        FREECELL.removesuffix(":\n:\n:\n:\n"),
        OWN_FREECELL.replace("foundation: QH JC JD TS", "Foundations: H-Q C-J D-J S-T") + "column 2: -",
        OWN_FREECELL.replace("\n", "; ") + "column 5:; column 6:",
        "foundation,cells,column 1,column 3,column 4\nQH,KH,KC,KS,KD\nJC,QC,QD,,QS\nJD,,JS\nTS",
        json.dumps(
            {
                "tableau piles": [["KC", "12d", "JS"], "", ["KS"], ["KD", "QS"], [], [], [], []],
                "cells": [["KH"], "", ["QC"], ""],
                "foundations": ["QH", "JC", "JD", "10S"],
            }
        ),
    ],
)
def test_forms_of_one_position(text):
    assert parse_state(text, game="freecell") == parse_state(OWN_FREECELL, game="freecell")


def test_top_cards_stand_for_their_foundations():
    assert len(parse_state(OWN_FREECELL, game="freecell").zone("foundation")) == 44
    read = zones(CANFIELD, "canfield")
    assert read["base"] == "QC" and len(read["foundation"].split()) == 47
    assert zones(CANFIELD.replace("base: QC\n", ""), "canfield")["base"] in ("QC", "QS")
    spider = "foundation: KC KC KD KD KH KH KS\ncolumn 1: <KS> QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S\ncolumn 2: AS"
    assert len(parse_state(spider, game="spider").zone("foundation")) == 91


def solvitaire(game, hidden=True):
    state = start(load_game(game).variant(), numbered_deal(1, game=game))
    written = {name: cards for name, cards in state_to_json(state).items() if isinstance(cards, list)}
    spelled = {
        name: [
            (card[1] + card[2].lower() if card[0] == "<" and hidden else card.strip("<>")).replace("T", "10")
            for card in cards
        ]
        for name, cards in written.items()
    }
    board = {"tableau piles": [cards for name, cards in spelled.items() if name.startswith("column")]}
    board |= {name: spelled[name] for name in ("cells", "reserve", "waste") if name in spelled}
    board |= {"stock": spelled["stock"][::-1]} if "stock" in spelled else {}
    board |= {"foundations": spelled["base"]} if "base" in spelled else {}
    return board | ({"hole": spelled["foundation"][0]} if "played" in spelled else {})


@pytest.mark.parametrize("game", SOLITAIRES)
def test_solvitaires_json(game):
    for board in solvitaire(game), solvitaire(game, hidden=False):
        read, dealt = parse_deal(json.dumps(board), game=game), numbered_deal(1, game=game)
        assert read.to_json() | {"cells": set(read.zones.get("cells", ()))} == dealt.to_json() | {
            "cells": set(dealt.zones.get("cells", ()))
        }


def test_lonelybots_json_in_mid_game():
    board = {
        "tableau piles": [[], ["Kc", "Qd", "JS"], [], [], [], [], ["KD"]],
        "stock": ["QC", "KH"],
        "waste": ["KS", "QS"],
        "foundation": [
            [rank + suit for rank in ["A", *map(str, range(2, 11)), "J", "Q"][:count]]
            for suit, count in zip("HDCS", (12, 11, 11, 10), strict=True)
        ],
    }
    assert parse_state(json.dumps(board), game="klondike") == parse_state(KLONDIKE, game="klondike")


def test_marks_that_the_rules_do_not_deal_make_a_position():
    board = (BOARDS / "yukon.txt").read_text()
    assert zones(board.replace("<JD>", "JD"), "yukon")["column 2"].startswith("JD AS")
    with pytest.raises(InputError, match="position in mid-game"):
        parse_deal(board.replace("<JD>", "JD"), game="yukon")
    unmarked = board.replace("<", "").replace(">", "")
    assert zones(unmarked, "yukon")["column 2"].startswith("<JD> AS")
    assert zones(unmarked + "face down: none", "yukon")["column 2"].startswith("JD AS")
    assert zones(unmarked.replace("3D", ":").replace("8C", "8C 3D"), "yukon")["column 2"].startswith("JD AS")


def test_a_stock_may_be_marked_face_down():
    board = (BOARDS / "klondike.txt").read_text()
    assert parse_deal(board.replace("4H", "<4H>"), game="klondike") == numbered_deal(1, game="klondike")


@pytest.mark.parametrize("game", ["golf", EXAMPLES / "golf.py"])
def test_played_cards_may_be_left_out(game):
    read = zones("Talon: 9H KC\nFoundations: 5C\n4C 8H\n\n3C\n:\n:\n:\n:\n", game)
    assert len(read.pop("played").split()) == 46
    assert read == {"foundation": "5C", "stock": "9H KC", "column 1": "4C 8H", "column 3": "3C"}


@pytest.mark.parametrize("kind", ["slot", "pile"])
def test_a_users_own_zones(tmp_path, kind):
    top, clear = ("", "with when(~top.empty): top.move_to(under)") if kind == "slot" else (".first", "")
    (rules := tmp_path / "mine.py").write_text(
        OWN_RULES.replace("KIND", kind).replace("TOP", top).replace("CLEAR", clear)
    )
    state = parse_state(FREECELL, game=rules)
    assert [str(state.zone(f"foundation {k}")[0]) for k in (1, 2, 3, 4)] == ["TS", "JC", "JD", "QH"]
    assert [len(state.zone(f"cell {k}")) for k in (1, 2, 3, 4)] == [1, 0, 1, 0]
    assert replay(state, parse_line("home 1 1", game=rules)).error is None
    assert state.conserves_cards and parse_state(state_to_text(state), game=rules) == state


MISTAKES = [
    ("freecell", FREECELL.replace(" QS", ""), "QS is missing"),
    (
        "freecell",
        FREECELL.replace("QS", "KH"),
        r"KH is there twice: as card 1 of the cells \(line 2\) and as card 2 of the column 4 \(line 6\)",
    ),
    (
        "freecell",
        FREECELL.replace("KS", "KS 3H"),
        r"has QH, which needs 3H under it, but it is card 2 of the column 3 \(line 5\)",
    ),
    ("freecell", FREECELL.replace(": KS", "KX"), "line 5: 'KX' is not a card"),
    ("freecell", FREECELL.replace("H-Q", "H-X"), "line 1: 'H-X' is not a card"),
    ("freecell", FREECELL + ":", "line 11: freecell has 8 columns"),
    ("freecell", FREECELL.replace("KC", "<KC>"), "no card lies face down in freecell"),
    (
        "freecell",
        FREECELL.replace("KC QD JS", "").replace("- QC -", "KC QD JS QC"),
        "line 2: 5 cards are in cells, and the rules allow 4",
    ),
    ("freecell", FREECELL.replace("\n: KC", "\n\n: KC").replace(":\n", "\n"), "write ':' for an empty column"),
    ("freecell", "Talon: KS\n" + FREECELL, "line 1: unknown zone 'Talon'"),
    ("freecell", '{"tableau piles": [["AS"]]}', "freecell has 8 columns, not 1"),
    ("freecell", "Friday", "the column 1 and .* are missing"),
    ("klondike", KLONDIKE.replace("KD", "<KD>"), r"KD, card 1 of the column 7 \(line 5\), is uncovered"),
    ("klondike", KLONDIKE.replace("<KC>", "KC"), "KC, .* is face up under a face-down card"),
    ("klondike", KLONDIKE.replace("KS", "<KS>"), "no card lies face down in the waste"),
    ("klondike", KLONDIKE.replace("<KC>", "<??>"), "line 4: .* name each one"),
    ("klondike", KLONDIKE + "redeals: 9", "line 6: redeals must be a number from 0 to"),
    ("klondike", '{"redeals": null}', "key 'redeals': redeals must be a number"),
    ("klondike", "redeal: 1\n" + KLONDIKE, "line 1: unknown counter 'redeal'; did you mean redeals"),
    ("klondike", KLONDIKE + "column 2: AS", "line 6: the column 2 is given twice"),
    ("canfield", CANFIELD.replace("JS\ncolumn 2: TS", "JS TS"), "breaks `columns-are-runs`"),
    ("golf", "Talon: 9H KC\nFoundations: 5C\n4C 8H\n3C", "nothing is given for the column 3"),
    ("golf", "Talon:\nFoundations: 5C 6C\n4C\n" + ":\n" * 6, "line 2: the foundation holds one card, not 2"),
    (
        "golf",
        deal_file(numbered_deal(1, game="golf")).replace("AC\n", "\n").replace("4H", "4H AC"),
        "column 1 has 6 .* never gains one",
    ),
    ("hearts", FREECELL, "only a game for one player"),
]


@pytest.mark.parametrize(("game", "text", "message"), MISTAKES, ids=[each[2][:30] for each in MISTAKES])
def test_mistakes(game, text, message):
    with pytest.raises(InputError, match=message):
        parse_state(text, game=game)


def test_readings_count():
    with pytest.raises(InputError, match="the rules allow 0"):
        parse_state(FREECELL, game="freecell", readings={"cells": "0"})
    state = parse_state(FREECELL, game="freecell", readings={"cells": "2"})
    assert replay(state, parse_line("park JS", game="freecell")).verdict == "illegal"
    with pytest.raises(InputError, match="other readings"):
        replay(state, [], readings={"cells": "3"})
    with pytest.raises(InputError, match="one of freecell, not of golf"):
        replay(state, [], game="golf")


def test_cookie_monster_has_states_too():
    state = parse_state("monster: 2S; row: 9H 5S; hand: 9S 4D; stock: KC 3D", game="cookie-monster-solitaire")
    assert str(state.zone("monster")) == "(2S,)"
    assert parse_state(state_to_text(state), game=state.variant).key == state.key


def test_damaged_positions_get_an_error_or_keep_every_card():
    rng, outcomes = random.Random(0), []
    texts = [
        ("freecell", FREECELL),
        ("klondike", KLONDIKE),
        ("canfield", CANFIELD),
        ("golf", json.dumps(solvitaire("golf"))),
    ]
    scraps = [*'<>:-,[]" \n', "AS", "H-0", "base:", "over: yes\n", "null", "7", "[[]]", '"foundation": 1,', "waste"]
    for _ in range(600):
        game, text = rng.choice(texts)
        cut = rng.randrange(len(text))
        try:
            state = parse_state(text[:cut] + rng.choice(scraps) + text[cut + rng.choice([0, 0, 1, 3, 12]) :], game=game)
            outcomes.append(state.conserves_cards or "a card is lost")
        except InputError as error:
            outcomes.append(False if str(error).startswith("the position") else str(error))
    assert set(outcomes) == {True, False}


def test_the_commands_take_a_position(cardproof):
    Path("board.txt").write_text(FREECELL)
    line = "".join(f"home {card}\n" for card in ["JS", "QS", "KS", "QD", "KD", "QC", "KC", "KH"])
    assert cardproof("replay", "board.txt", "-", "--game", "freecell", "--json", stdin=line).json["verdict"] == "won"
    for form in [], ["--json"]:
        shown = cardproof("deal", "board.txt", "--game", "freecell", *form).out
        assert parse_state(shown, game="freecell") == parse_state(FREECELL, game="freecell")
    small = cardproof("deal", "-", "--game", "freecell", "--ranks", 2, "--json", stdin="foundation: 2C 2D 2H\n: 2S AS")
    assert small.json["column 1"] == ["2S", "AS"]
