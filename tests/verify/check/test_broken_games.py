"""Broken copies of the shipped games: each is caught, with a witness that replays, and none is ever proved."""

import pytest

from cardproof.verify import check, verify
from cardproof.verify.witness.file_format import witness_json

from ...rules_files import edited

ALONE, MANY, MEMORY, JUNKIE = "cookie-monster-solitaire", "cookie-monster", "memory-loss", "junkie"
EQUAL = "hand-equals-cookies"
BITE = "    row.first.move_to(eaten)\n    owed.add(1)\n"
COUNT_SWAPS = [
    ("game.deal(game.size, to=row)", 'swaps = game.counter("swaps", 12)\ngame.deal(game.size, to=row)'),
    (
        "    exchange(mine, cookie)\n",
        "    exchange(mine, cookie)\n    swaps.set(either(swaps < 12, swaps + 1, 0))\n"
        "    due.add(either(swaps == 12, 1, 0))\n",
    ),
]
FOUR_CARDS = '(card == "QS") & (monster == "QH") & (row.first == "2C") & hand.any(lambda held: held == "7D")'

BROKEN = {
    "a forgotten draw": (ALONE, EQUAL, ("    card.move_to(monster)\n    due.add(1)\n", "    card.move_to(monster)\n")),
    "a discard too few": (ALONE, EQUAL, ("hand.choose(owed)", "hand.choose(either(owed > 1, owed - 1, 1))")),
    "a redraw of one for many": (ALONE, EQUAL, ("due.add(cards.size)", "due.add(1)")),
    "one card goes unpaid": (
        ALONE,
        EQUAL,
        (BITE, '    owed.add(either(row.first == "9D", 0, 1))\n    row.first.move_to(eaten)\n'),
    ),
    "four cards must meet": (
        ALONE,
        EQUAL,
        (
            "    require(matches(card, monster))\n",
            f"    require(matches(card, monster))\n    due.add(either({FOUR_CARDS}, 1, 0))\n",
        ),
    ),
    "the twelfth swap draws": (ALONE, EQUAL, *COUNT_SWAPS),
    "the old monster vanishes": (
        ALONE,
        "cards-conserved",
        (
            "    require(matches(card, monster))\n    monster.move_to(discards)\n",
            "    require(matches(card, monster))\n",
        ),
    ),
    "an empty stock is forgotten": (ALONE, "no-gap", ('stock.empty & (empty_stock == "last-card")', "due > 50")),
    "no redraw": (
        ALONE,
        "no-deadlock",
        ("    require(monster.exists)\n    due", "    require(hand.size > 13)\n    due"),
    ),
    "an unequal trade": (MANY, EQUAL, ("    exchange(mine, theirs)\n", "    mine.move_to(hand[partner])\n")),
    "the next player draws": (MANY, EQUAL, ("card.move_to(hand)", "card.move_to(hand[game.turn.next])")),
    "a ban on every discard": (
        MANY,
        "no-contradiction",
        ('return (lucky == "on") & (lucky_ban == "all") & declared', "return owed > 2"),
    ),
    "a tie is forgotten": (MANY, "no-gap", ('(tie != "shared") & ', "")),
    "a matched card is kept": (
        MEMORY,
        "hands-are-even",
        ("card.move_to(hand[game.turn.next])", "card.move_to(hand)"),
    ),
    "nobody ends a stalemate": (MEMORY, "no-deadlock", ('stalemate == "fewest-cards", stock.empty', "stock.size > 52")),
    "two stacks of one value": (JUNKIE, "values-differ", ("    require(unused(rank))\n", "")),
    "a player must play": (
        JUNKIE,
        "can-finish",
        ('((holding_back == "allowed") | ~can(add, king))', "~can(add, king)"),
    ),
}


@pytest.mark.parametrize(
    "fault", [pytest.param(fault, marks=[pytest.mark.slow] * (number > 2)) for number, fault in enumerate(BROKEN)]
)
def test_is_caught(tmp_path, fault):
    game, claim, *changes = BROKEN[fault]
    path, players = edited(tmp_path, game, *changes), None if game == ALONE else 2
    engine = None if fault == "four cards must meet" else "random"
    (result,) = check(path, properties=[claim], players=players, engine=engine).properties
    assert result.verdict == "violated"
    assert len(result.witness.deal.cards) == 52 and verify(witness_json(result.witness)).valid
    if fault == "the twelfth swap draws":
        assert len(result.witness.steps) == 13


@pytest.mark.slow
@pytest.mark.parametrize("fault", BROKEN)
def test_is_never_proved(tmp_path, fault):
    game, claim, *changes = BROKEN[fault]
    path, players = edited(tmp_path, game, *changes), None if game == ALONE else 2
    (result,) = check(path, properties=[claim], players=players, engine="smt", seconds=5).properties
    assert result.verdict in ("violated", "unknown")


@pytest.mark.slow
def test_a_rule_that_can_never_fire_is_reported(cardproof, tmp_path):
    path = edited(tmp_path, MEMORY, ("require(stock.empty, ~can(match))", "require(stock.empty, stock.size > 0)"))
    result = cardproof("check", path, "--players", 2, "--engine", "random", "--json")
    assert result.json["never_fired"] == ["pass"]
