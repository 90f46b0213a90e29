"""`play`, driven through whole games in an 80 by 24 terminal."""

import asyncio
from dataclasses import replace
from pathlib import Path

import pytest

from cardproof.cli.play.app import SolitaireApp
from cardproof.cli.play.opening import open_session
from cardproof.cli.play.picking import grade, pick_deal
from cardproof.models import InputError, Position, numbered_deal, parse_position
from cardproof.solvers import solve
from cardproof.solvers.cookie_monster.hints.players import by_hints, played_blind
from cardproof.solvers.cookie_monster.hints.session import Session

SMALL = "row: 5S 9H 7D\nhand: 2S 9S 7S\nstock: 3D 4D KC"


@pytest.fixture(autouse=True)
def _own_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def drive(session, script):
    async def run():
        app = SolitaireApp(session, "Test")
        async with app.run_test(size=(80, 24)) as pilot:
            await script(pilot, lambda name: str(app.query_one(f"#{name}").content))
            assert app.screen.max_scroll_y == 0

    asyncio.run(run())


def test_a_game_by_mouse():
    async def script(pilot, text):
        for place in "hand-0", "row-0":
            await pilot.click(f"#{place}")
        assert "Not allowed" in text("news")
        assert [view.id for view in pilot.app.query(".playable")] == ["monster-0"]
        for place in "monster-0", "hand-0":
            await pilot.click(f"#{place}")
        await pilot.press("d")
        for place in "hand-0", "row-1", "hand-1":
            await pilot.click(f"#{place}")
        assert [view.id for view in pilot.app.query(".playable")] == ["monster-0", "row-0", "row-1"]
        await pilot.click("#row-0")
        assert text("next") == "Won, with 1 draw, 3 moves. Par is 1."

    drive(Session(parse_position(SMALL)), script)


def test_keys_undo_save_and_resume():
    Path("cardproof-game.json").write_text("another game")
    session = Session(parse_position(SMALL))

    async def script(pilot, text):
        await pilot.press("right", "m", "u", "left", "m", "space", "d", "space", "up", "right", "enter", "h")
        assert text("news").startswith("Hint: swap 9♠ 9♥.")
        await pilot.press("s")

    drive(session, script)
    assert Path("cardproof-game.json").read_text() == "another game"
    assert Session.read("cardproof-game-2.json").state == session.state and session.moves == 2


@pytest.mark.slow
def test_a_full_deal_by_hints():
    session = Session(Position.of(numbered_deal(1)))

    async def script(pilot, text):
        while not session.state.over:
            await pilot.press("p")
        assert text("status").startswith("Test: Won") and text("status").endswith("Par is 3.")

    drive(session, script)


def test_with_real_cards_only_each_card_drawn_is_entered():
    session = Session(replace(parse_position(SMALL), stock=3))

    async def script(pilot, text):
        await pilot.press("m", *"9h", "enter")
        assert "has been seen already" in text("news")
        await pilot.press(*"zz", "enter", *"10h", "enter", "s")
        assert text("news").startswith("Saved") and session.position.stock == 2 and len(session.position.unseen) == 45
        for _ in range(3):
            await pilot.press("p")
        assert text("next") == "Won, with 1 draw, 3 moves."

    drive(session, script)
    assert [str(step.move) for step in Session.read("cardproof-game.json").steps] == ["monster 2S", "draw TH"]


def test_a_position_is_typed_in_once(monkeypatch, capsys):
    answers = iter(["5S 9H", "2S 5S", "", "", "", "2S 9S", "", ""])
    monkeypatch.setattr("builtins.input", lambda question: next(answers))
    session, _ = open_session(None, None, None, None, True, None)
    assert session.first == parse_position("row: 5S 9H\nhand: 2S 9S\nstock: 48") and "twice" in capsys.readouterr().err


def test_format_1_of_a_saved_game():
    session = Session.read(Path(__file__).parent.parent / "data" / "saved-game-format-1.json")
    assert (session.draws, session.position.owed, session.awaits_card) == (1, 1, False)
    Path("bad.json").write_text('{"deal": {"row": ["5S"], "hand": ["2H"], "stock": 4}, "line": ["monster 9C"]}')
    with pytest.raises(InputError, match="entry 1: monster 9C"):
        Session.read("bad.json")


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_fresh_deal_is_winnable_and_as_hard_as_asked(difficulty):
    deal = numbered_deal(pick_deal(13, difficulty, seed=1))
    assert grade(played_blind(deal, by_hints), solve(deal).draws) == difficulty


def test_it_needs_a_terminal(cardproof):
    result = cardproof("play", 1)
    assert result.code == 2 and "needs a terminal" in result.err
