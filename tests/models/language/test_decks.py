"""Declared decks: their cards in files, moves and witnesses, and in proofs."""

import json

import pytest

from cardproof.models import (
    IllegalMove,
    InputError,
    apply_move,
    legal_moves,
    load_game,
    numbered_deal,
    parse_deal,
    parse_line,
    start,
)
from cardproof.verify import check, verify, witness_json

SHEDDING = """from cardproof.models.language import *

COLOURS = ["red", "green", "blue", "gold"]
coloured = [
    face(f"{colour}-{rank}", 2 if rank else 1, colour=colour, rank=rank) for colour in COLOURS for rank in range(13)
]
game = Game("shedding", players=2, size=3, deck=DECK)
hand, top, played, stock = game.hand(), game.slot("top"), game.heap("played"), game.stock()
game.deal(game.size, to=hand)
game.deal(1, to=top)


@game.may(card=hand)
def play(card):
    require(~((card.colour != top.colour) & (card.rank != top.rank)))
    top.move_to(played)
    card.move_to(top)
    with when(hand.empty):
        game.win()
    game.end_turn()


@game.may()
def draw():
    with when(stock.empty):
        game.lose()
    stock.deal(2, to=hand, while_it_lasts=True)
    game.end_turn()
"""
DECKS = {108: '[*coloured, face("wild", 8)]', 54: "pack(jokers=2)"}


@pytest.fixture
def rules(tmp_path):
    def write(cards=108, *changes, more=""):
        source = SHEDDING.replace("DECK", DECKS.get(cards, cards))
        for old, new in changes:
            assert source.count(old) == 1
            source = source.replace(old, new)
        (path := tmp_path / "shedding.py").write_text(source + more)
        return path

    return write


def verdict_on_conservation(path, **options):
    return check(path, properties=["cards-conserved"], **options).properties[0]


@pytest.mark.parametrize("cards", DECKS)
def test_cards_are_proved_to_be_conserved(rules, cards):
    result = verdict_on_conservation(rules(cards), engine="smt")
    assert result.verdict == "proved" and f"{cards} cards" in result.scope


@pytest.mark.slow
@pytest.mark.parametrize("cards", DECKS)
@pytest.mark.parametrize(
    "keeps",
    [
        "card.colour != top.colour",
        "~(card.name == top.name)",  # it takes two equal cards
        "played.size < 50",
        "hand.count(lambda each: each.rank == top.rank) < 4",
    ],
)
def test_a_broken_copy_is_never_proved(rules, cards, keeps):
    """The last of these can fail only with more than four cards of a rank."""
    path = rules(
        cards,
        (
            "    top.move_to(played)",
            f"    with when(({keeps}) | ~top.rank.one_of(top.rank)):\n        top.move_to(played)",
        ),
    )
    can_break = cards == 108 or keeps.startswith(("card", "played"))
    assert verdict_on_conservation(path, engine="smt", work=0.1).verdict != "proved" or not can_break


def test_no_proof_counts_on_four_cards_of_a_rank(rules):
    claim = "\n\n@game.always()\ndef few_sevens():\n    return stock.size + 1 > game.deck.of_rank(7).size - 4\n"
    claim += "\n\n@game.always()\ndef at_most_four():\n    return played.of_rank(7).size <= 4\n"
    result = check(
        rules("pack(copies=2)", more=claim), properties=["few-sevens", "at-most-four"], engine="smt", work=0.05
    )
    assert "proved" not in [each.verdict for each in result.properties]


@pytest.mark.slow
def test_a_witness_has_the_names_and_is_verified(rules, tmp_path):
    claim = '\n\n@game.never()\ndef twins():\n    return (top == "gold-12") & played.has("gold-12")\n'
    (result,) = check(rules(108, more=claim), properties=["twins"], engine="random", work=0.2).properties
    (saved := tmp_path / "witness.json").write_text(json.dumps(witness_json(result.witness)))
    assert result.verdict == "violated" and json.loads(saved.read_text())["steps"][-1] == "play gold-12"
    assert verify(saved).valid


@pytest.mark.slow
def test_check_shrinks_the_deck_by_itself(rules):
    (result,) = check(rules(108), properties=["can-finish"], engine="explicit", work=0.05).properties
    assert (result.verdict, result.covers) == ("exhaustive", "small-decks") and "-" in result.scope.partition("(")[2]


def test_equal_cards_are_one_move(rules):
    game = load_game(rules())
    deal = parse_deal("hand 1: red-1 RED-1 wild\nhand 2: red-2 red-2 wild\ntop: blue-1\nstock: gold-3", game=game)
    state = start(game.variant(), deal)
    assert list(map(str, legal_moves(state))) == ["play red-1", "play wild", "draw"]
    for move in parse_line("play red-1\nplay red-2\nplay red-1\nplay red-2", game=game):
        state = apply_move(state, move)
    assert str(state.zone("played")) == "(red-1, red-1, red-2, blue-1)"


def test_a_copy_is_numbered_only_where_it_makes_a_difference(rules):
    game = load_game(rules(108, ("game.hand()", 'game.pile("hand", per_player=True)')))
    deal = parse_deal("hand 1: red-1 wild red-1\nhand 2: red-2 red-3 red-4\ntop: blue-1\nstock: gold-3", game=game)
    state = start(game.variant(), deal)
    assert list(map(str, legal_moves(state)))[:2] == ["play red-1", "play red-1.2"]
    assert str(apply_move(state, *parse_line("play red-1.2", game=game)).zone("hand 1")) == "(red-1, wild)"
    with pytest.raises(IllegalMove, match="red-2 is not in the hand"):
        apply_move(state, *parse_line("play red-2", game=game))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("red-1 red-1 red-1", "has red-1 2 times, and card 3"),
        ("red-1 7H wild", "unknown card '7H'"),
        ("rde-1", "mean red-1"),
    ],
)
def test_a_deal_has_only_the_cards_of_the_deck(rules, text, said):
    with pytest.raises(InputError, match=said):
        parse_deal(f"hand 1: {text}\nhand 2: wild wild wild\ntop: blue-1\nstock: gold-3", game=rules())


def test_a_stripped_deck_refuses_the_other_cards():
    deal = "".join(f"{zone}: {' '.join(cards)}\n" for zone, cards in numbered_deal(1, game="euchre").to_json().items())
    assert len(parse_deal(deal, game="euchre").cards) == 24
    with pytest.raises(InputError, match="the deck of euchre has no 2C"):
        parse_deal(deal.replace("9C", "2C"), game="euchre")


def test_dealing_in_rounds_by_name_and_the_rest(tmp_path):
    (path := tmp_path / "dealt.py").write_text(
        "from cardproof.models.language import *\n"
        'game = Game("dealt", players=2, deck=pack(ranks="A23"))\n'
        'game.deal("AS", to=game.slot("hole"))\n'
        'game.deal([1, 3], to=game.pile("column", copies=2, bottom_first=True), in_rounds=True, face_up=1)\n'
        "game.deal_rest(to=game.hand())\n"
    )
    variant = load_game(path).variant()
    dealt = {zone: " ".join(cards) for zone, cards in variant.deal_from(variant.deck).to_json().items()}
    assert list(dealt.values()) == ["AS", "AC", "AD AH 2C", "2D 2S 3D 3S", "2H 3C 3H", ""]
    with pytest.raises(InputError, match="the hole is always AS"):
        parse_deal("hole: AC\ncolumn 1: AS\ncolumn 2: AD AH 2C\nhand 1: 2D\nhand 2: 2H", game=path)
