"""`play --game`, driven through whole games in an 80 by 24 terminal."""

import asyncio
import json
from pathlib import Path
from random import Random

import pytest

from cardproof.cli.play.app import SolitaireApp
from cardproof.cli.play.seating import PlayOptions, open_app
from cardproof.cli.play.table import TableApp
from cardproof.models import InputError
from cardproof.models.views import cards_seen
from cardproof.reports.text.prose import on_a_terminal
from cardproof.verify import conform

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def _own_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


class Player:
    """Someone at the screen."""

    def __init__(self, pilot):
        self.app, self.press, self._pilot = pilot.app, pilot.press, pilot

    def reads(self, name):
        return str(self.app.query_one(f"#{name}").content)

    @property
    def moves(self):
        return [str(option.prompt)[2:] for option in self.app.moves.options]

    async def clicks(self, name):
        """A card, or else a zone."""
        spots = self.app.board.picture.spots
        region = next(region for region, spot in reversed(spots) if name in (str(spot.card), spot.zone))
        await self._pilot.click("#board", offset=(region.x + 1, region.y + region.height // 2))

    async def types(self, move):
        await self.press("t", *move, "enter")

    def assert_sees_only_their_own(self):
        state = self.app.match.state
        seen, shown = cards_seen(state, self.app.viewer), self.reads("board") + " ".join(self.moves)
        names = {str(card) for card in state.variant.deck if seen >> card & 1}
        assert [
            card for card in state.variant.deck if str(card) not in names and on_a_terminal(str(card)) in shown
        ] == []


def drive(script, pause=0, **options):
    app = open_app(PlayOptions(**{"simulations": 30, "seed": 1, **options}))
    app.pause = pause

    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await script(Player(pilot))
            assert app.screen.max_scroll_y == 0

    asyncio.run(run())
    return app


def assert_conforms(game, app, *, finished=True):
    result = conform(game, "cardproof-game.jsonl", require_finished=finished)
    assert (result.faults, result.steps) == ((), len(app.match.steps))


def test_hearts_by_mouse():
    async def script(you):
        for card in "AD", "2S", "2S", "KD":
            await you.clicks(card)
        assert you.reads("next").startswith("pass A♦ K♦ ...")
        await you.clicks("JS")
        assert "Player 2: pass ? ? ?." in you.reads("news")
        refusals = []
        while not you.app.match.has_ended:
            you.assert_sees_only_their_own()
            legal = [offer.words.split()[1] for offer in you.app.chooser.offers]
            for card in [card for card in you.app.match.state.zone("hand 1") if str(card) not in legal][:1]:
                await you.clicks(str(card))
                refusals.append(you.reads("news"))
            await you.clicks(legal[0])
        assert any("`follow-suit` does not allow it. A player who has a card of the suit" in each for each in refusals)
        assert "scoring" in you.reads("next")
        await you.press("s")

    app = drive(script, game="hearts", deal="1")
    assert len(app.match.steps) == 56
    assert_conforms("hearts", app)


@pytest.mark.slow
def test_klondike_by_mouse_and_hints(monkeypatch):
    monkeypatch.setattr("cardproof.cli.play.match._HINT_SIMULATIONS", 100)

    async def script(you):
        you.assert_sees_only_their_own()
        await you.clicks("QH")
        assert you.reads("news").startswith("Not allowed: home Q♥")
        await you.clicks("AH")
        await you.clicks("stock")
        assert [str(step.move) for step in you.app.match.steps] == ["home AH", "turn"]
        await you.press("u", "u")
        while not you.app.match.has_ended:
            await you.press("p")
        await you.press("s")

    app = drive(script, game="klondike", deal="1")
    assert len(app.match.steps) > 20
    assert_conforms("klondike", app)


def test_junkie_by_keys():
    async def script(you):
        random = Random(0)
        while not you.app.match.has_ended:
            you.assert_sees_only_their_own()
            await you.press(*random.choice([["enter"], ["down", "enter"], ["1"]]))
        await you.press("s")

    assert_conforms("junkie", drive(script, game="junkie", deal="3"))


@pytest.mark.slow
def test_a_card_is_put_on_a_column_and_hints_keep_to_a_win():
    async def script(you):
        await you.clicks("KD")
        assert {"park K♦", "build K♦ 3"} < set(you.moves) and all("K♦" in move for move in you.moves)
        await you.clicks("QH")
        assert you.reads("news").startswith("Not allowed: build K♦ 2")
        await you.clicks("column 3")
        assert [str(step.move) for step in you.app.match.steps] == ["build KD 3"]
        while not you.app.match.has_ended:
            await you.press("p")
        assert you.reads("next").startswith("Won.")

    columns = ["QD KD", "KS KC KH QH", "", "QS", "QC"]
    lines = [f"column {number}: {cards}" for number, cards in enumerate(columns, 1)]
    Path("late.txt").write_text("\n".join(["foundation: JC JD JH JS", *lines, "column 6:", "column 7:", "column 8:"]))
    drive(script, game="freecell", deal="late.txt")


def test_undo_save_and_resume():
    async def script(you):
        await you.press("u")
        assert you.reads("news") == "There is nothing to take back."
        await you.types("fold")
        assert "the rule `fold` does not allow it" in you.reads("news")
        await you.types("bet")
        assert you.app.match.has_ended
        await you.press("u", "r")
        assert "higher card wins" in you.app.export_screenshot().replace("&#160;", " ")
        await you.press("escape", "h")
        assert you.reads("news").startswith("Hint: ") and not you.app.match.steps
        await you.press("s")

    first = drive(script, game="kuhn-poker", bots="you,random")
    assert_conforms("kuhn-poker", first, finished=False)
    again = open_app(PlayOptions(resume="cardproof-game.jsonl")).match
    assert (again.state, again.lineup, again.seed) == (first.match.state, first.match.lineup, 1)


def test_people_at_one_screen_do_not_see_each_others_cards():
    async def script(you):
        for seat in 1, 2:
            assert you.reads("next").startswith(f"Player {seat}: press space") and not you.moves
            assert "♠" not in you.reads("board")
            await you.press("1", "h", "space")
            assert you.app.viewer == seat and "♠" in you.reads("board")
            you.assert_sees_only_their_own()
            await you.press("1")
        assert you.app.match.has_ended

    drive(script, game="kuhn-poker", bots="you,you")


def test_bots_can_be_watched():
    async def script(you):
        while not you.app.match.has_ended:
            await you.press("1")

    drive(script, pause=0.001, game="kuhn-poker", bots="greedy,ismcts")


def test_a_hidden_card_is_picked_blind():
    Path("steal.py").write_text(
        "from cardproof.models.language import *\n"
        "game = Game('steal', '[b]Steal', players=2, size=3)\n"
        "hand = game.hand()\n"
        "game.deal(3, to=hand)\n"
        "@game.may(card=hand[game.turn.next])\n"
        "def steal(card):\n"
        "    card.move_to(hand)\n"
        "    with when(hand.size == 5):\n"
        "        game.win()\n"
    )

    async def script(you):
        assert you.moves == ["steal ?"] and you.reads("status").startswith("[b]Steal")
        await you.types(f"steal {you.app.match.state.zone('hand 2')[0]}")
        assert "you do not see" in you.reads("news")
        await you.press("p", "1", "s")
        assert you.reads("next").startswith("You win")

    drive(script, game="steal.py")
    with pytest.raises(InputError, match="give its rules with --game"):
        open_app(PlayOptions(resume="cardproof-game.jsonl"))


def test_cookie_monster_keeps_its_own_view_and_saves_a_log_too():
    async def script(you):
        await you.press("p", "p", "s")

    app = drive(script, deal="1", seed=None)
    assert isinstance(app, SolitaireApp) and len(json.loads(Path("cardproof-game.json").read_text())["line"]) == 2
    assert conform("cookie-monster-solitaire", "cardproof-game.jsonl").steps == 2
    for path in "cardproof-game.json", "cardproof-game.jsonl":
        assert open_app(PlayOptions(resume=path)).session.state == app.session.state


def test_format_2_of_a_saved_game():
    app = open_app(PlayOptions(resume=str(Path(__file__).parents[1] / "data" / "saved-game-format-2.jsonl")))
    assert isinstance(app, TableApp) and app.match.lineup.bots == ("you", "greedy") and len(app.match.steps) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", ["spider", "canfield", "black-hole", "gin-rummy", "cookie-monster", "hell", str(EXAMPLES / "lanterns.py")]
)
def test_every_game_is_drawn_within_the_screen(game, monkeypatch):
    monkeypatch.setattr("cardproof.cli.play.match.Match.prepare", lambda *_: None)

    async def script(you):
        for _ in range(3):
            assert you.app.board.picture.width <= you.app.board.size.width
            await you.press("right", "space", "escape", "enter")

    players = len(open_app(PlayOptions(game=game, deal="1")).match.lineup.bots)
    drive(script, game=game, deal="1", seed=None, bots=",".join(["you"] * players))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"game": "hearts", "bots": "you,ismct"}, "did you mean ismcts"),
        ({"game": "hearts", "bots": "you,you,random"}, "3 bots are named"),
        ({"game": "hearts", "table": True}, "--table is only for"),
        ({"game": "hearts", "simulations": 0}, "simulations must be from 1"),
        ({"resume": "bad.jsonl"}, r"bad.jsonl, line 2: fold: the rule `fold`"),
        ({"resume": "bad.jsonl", "game": "hearts"}, "a game of kuhn-poker"),
    ],
)
def test_bad_options(options, words):
    deal = {"hand 1": ["KS"], "hand 2": ["JS"], "stock": ["QS"]}
    Path("bad.jsonl").write_text(json.dumps({"game": "kuhn-poker", "deal": deal}) + '\n{"move": "fold"}\n')
    with pytest.raises(InputError, match=words):
        open_app(PlayOptions(**options))
