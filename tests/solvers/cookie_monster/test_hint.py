"""Hints see only what the player sees, are right when they are sure, and never circle."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from cardproof.models import Position, numbered_deal, parse_deal, parse_position
from cardproof.solvers import hint
from cardproof.solvers.cookie_monster.hints.players import by_hints, greedily, played_blind

ROWS = [json.loads(line) for line in (Path(__file__).parents[2] / "data/small-deals.jsonl").read_text().splitlines()]


def positions_of(game):
    return [Position.of(state) for state in (game.start, *(step.state for step in game.steps)) if not state.over]


@pytest.mark.parametrize("size", [pytest.param(3, marks=pytest.mark.slow), 13])
def test_the_order_of_the_unseen_cards_makes_no_difference(size):
    random = Random(size)
    for position in positions_of(played_blind(numbered_deal(5, size), greedily))[:12]:
        shuffled = replace(position, stock=tuple(random.sample(position.stock, len(position.stock))))
        counted = replace(position, stock=position.stock_size, hand=position.hand[::-1])
        assert len({(h.move, h.reason, h.plan, h.win_chance) for h in map(hint, (position, shuffled, counted))}) == 1


@pytest.mark.slow
def test_hints_win_full_deals():
    games = [played_blind(numbered_deal(number), by_hints) for number in (*range(1, 21), 97, 192, 3113)]
    assert {game.verdict for game in games} == {"won"} and max(len(game.steps) for game in games) <= 100


def test_on_small_decks_hints_never_circle_and_never_promise_too_much():
    sure = hopeless = 0
    for row in ROWS:
        deal = parse_deal("\n".join(f"{zone}: {row[zone]}" for zone in ("row", "hand", "stock")))
        first, game = hint(Position.of(deal)), played_blind(deal, by_hints)
        assert len(set(positions_of(game))) == len(positions_of(game)), row
        assert game.verdict != "unfinished" or hint(positions_of(game)[-1]).move is None
        if first.win_chance == 1:
            sure += 1
            assert game.verdict == "won", row
        if first.move is None:
            hopeless += 1
            assert row["par"] is None, row
    assert sure > 10 and hopeless > 0


def test_the_command(cardproof):
    table = "Monster: 2♠\ncookies: 9h, 5S\nhand: 9S 4D\npile: 20 cards\ngone: KC"
    result = cardproof("hint", "-", "--json", stdin=table)
    assert (result.code, result.json["move"], result.json["win_chance"]) == (0, "swap 9S 9H", 1)
    assert result.json["plan"] == "The 2 of spades can eat two. That wins with no more draws."
    assert parse_position(json.dumps(result.json["position"])) == parse_position(table)
    assert "monster 2S row 9H 5S hand 4D 9S stock 20 cards, unseen" in cardproof("hint", "-", stdin=table).prose


@pytest.mark.parametrize(
    "cards", ["row: 9H\nhand: 4D\nstock: 1", "row: 9H\nhand: 4S\nstock: 1", "row: 9H\nhand: 9S\nstock: 0"]
)
def test_no_win_is_left(cardproof, cards):
    result = cardproof("hint", "-", "--json", stdin="monster: 2S\n" + cards)
    assert (result.code, result.json["move"], result.json["win_chance"]) == (1, None, 0)


def test_the_chance_of_a_last_draw():
    # Only the 9 of spades wins: one card of the 49 unseen.
    advice = hint(parse_position("monster: 2S\nrow: 9H\nhand: 4D\nstock: 2"))
    assert str(advice.move) == "redraw 4D" and advice.win_chance == pytest.approx(1 / 49, abs=0.008)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("monster: 9H\nrow: 9H\nhand: 4D\nstock: 5", "9H is there twice"),
        ("monster: 2S\nrow: 9H 8H\nhand: 4D\nstock: 5", "shorter than the row"),
        ("monster: 2S\nrow: 9H\nhand: 4D 5D\nstock: 5", "add 'owed: 1'"),
        ("monster: 2S\nrow: 9H\nhand: 4D 5D\nstock: 5\nowed: 2", "'owed: 2' does not fit"),
        ("monster: 2S\nrow: 9S\nhand: 4D\nstock: 5", "a bite was left untaken"),
        ("monster: 2S 3S\nrow: 9H\nhand: 4D\nstock: 5", "one monster"),
        ("row: 9H\nhand: 4D\ngone: 2C\nstock: 5", "there must be a monster"),
        ("row: 9H\nhand: 4D\nstock: 51", "only 50 are unseen"),
        ("row: 9H\nhand: 4D\nstock: 5\nstock: 2C", "given twice"),
        ("row: 9H\nhand: 4D\nstock: 5\nowed: two", "line 4: owed takes the number"),
        ("row: 9H\nhand: 4D", "the stock is missing"),
    ],
)
def test_an_impossible_position(cardproof, text, words):
    result = cardproof("hint", "-", stdin=text)
    assert result.code == 2 and words in result.err


def test_a_number_is_a_deal_unless_it_names_a_file(cardproof, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    of_deals = [cardproof("hint", number, "--json") for number in "12"]
    assert [each.code for each in of_deals] == [0, 0]
    (tmp_path / "1").write_text(cardproof("deal", "2").out, encoding="utf-8")
    rows = [each.json["position"]["row"] for each in (cardproof("hint", "1", "--json"), *of_deals)]
    assert rows[0] == rows[2] != rows[1]
