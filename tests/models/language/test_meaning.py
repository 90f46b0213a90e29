"""What the words of the language mean, in the interpreter."""

import pytest

from cardproof.models import Deal, IllegalMove, apply_move, games, legal_moves, load_game, start
from cardproof.models.cards import CARD_NAMED
from cardproof.models.formats.move_text import read_moves
from cardproof.models.language import Game, Numbers, exchange, otherwise, require, when
from cardproof.verify.witness.examples import what_is_wrong


def cards(text):
    return tuple(CARD_NAMED[word] for word in text.split())


def played(game, moves=(), readings=None, **zones):
    game = load_game(game)
    deal = Deal({name.replace("_", " "): cards(text) for name, text in zones.items()})
    state = start(game.variant(readings), deal)
    for move in read_moves(game.book, list(moves), "the test"):
        state = apply_move(state, move)
    return state


def moves_in(state):
    return sorted(map(str, legal_moves(state)))


@pytest.fixture
def solo():
    game = Game("solo", size=2)
    game.row, game.held, game.spare = game.pile("row"), game.hand(), game.slot("spare")
    game.deal(2, to=game.row)
    game.deal(2, to=game.held)
    return game


def after(game, *moves):
    return played(game, moves, row="5C 9D", hand="2C 3H", stock="KS")


def test_a_value_is_that_of_the_moment_it_is_named(solo):
    rank = solo.counter("rank", 13)

    @solo.may()
    def take():
        first = solo.row.first
        first.move_to(solo.held)
        rank.set(first.rank)

    assert after(solo, "take").counter("rank") == 5


def test_every_comparison_with_a_missing_card_is_false(solo):
    solo.may(name="equal")(lambda: require(solo.spare.rank == 0))
    solo.may(name="unequal")(lambda: require(solo.spare.rank != 5))
    solo.may(name="negated")(lambda: require(~(solo.spare.rank == 5)))
    assert moves_in(after(solo)) == ["negated"]


def test_what_has_no_answer_is_a_gap(solo):
    small = solo.counter("small", 1)
    solo.may(name="missing")(lambda: solo.spare.move_to(solo.held))
    solo.may(name="overflow")(lambda: small.add(2))
    solo.may(name="tie")(lambda: solo.held.the(lambda card: card.rank < 9).move_to(solo.spare))

    @solo.may(card=solo.held)
    def twice(card):
        card.move_to(solo.row)
        card.move_to(solo.spare)

    for move, words in {"missing": "is none", "overflow": "0 to 1", "tie": "is none", "twice 2C": "no longer"}.items():
        state = after(solo, move)
        assert state.fault.kind == "gap" and words in state.fault.message and moves_in(state) == []


def test_a_full_slot_loses_its_card(solo):
    solo.may(name="put", card=solo.held)(lambda card: card.move_to(solo.spare))
    assert after(solo, "put 2C").conserves_cards
    assert not after(solo, "put 2C", "put 3H").conserves_cards


def test_branches_and_exchange_within_a_pile(solo):
    @solo.may(card=solo.row)
    def lift(card):
        with when(card == solo.row.first):
            card.move_to(solo.held)
        with otherwise():
            exchange(card, solo.row.first)

    assert after(solo, "lift 9D").zone("row") == cards("9D 5C")
    assert after(solo, "lift 5C").zone("row") == cards("9D")


def test_a_forced_choice_of_three_from_two_is_a_gap(solo):
    solo.must(name="shed", some=solo.held.choose(3))(lambda some: some.move_to(solo.heap_))
    solo.heap_ = solo.heap("gone")
    assert "too little to choose from" in after(solo).fault.message


def test_a_must_that_requires_its_card_to_exist_is_not_due_without_one(solo):
    gone = solo.heap("gone")

    @solo.must(card=gone)
    def take_back(card):
        require(card.exists)
        card.move_to(solo.held)

    assert after(solo).fault is None


def test_a_contradiction_names_the_fewest_bans(solo):
    shed = solo.must(name="shed", card=solo.held)(lambda card: card.move_to(solo.spare))

    @solo.must_not(shed)
    def no_clubs(card):
        return card.suit == 0

    @solo.must_not(shed)
    def no_kings(card):
        return card.rank == 13

    @solo.must_not(shed)
    def no_threes(card):
        return card.rank == 3

    fault = after(solo).fault
    assert (fault.kind, [rule.name for rule in fault.rules]) == ("contradiction", ["shed", "no-clubs", "no-threes"])


def test_rulings_that_disagree_are_a_contradiction(solo):
    is_open = solo.fact("open", about=Numbers(1, 2), default=True)

    @is_open.ruling(True)
    def low_opens(box):
        return (box == 2) & (solo.spare.rank < 3)

    @is_open.ruling(False)
    def any_card_locks(box):
        return solo.spare.exists

    @solo.may(card=solo.held, box=Numbers(1, 2))
    def put(card, box):
        require(is_open(box))
        card.move_to(solo.spare)

    assert moves_in(after(solo, "put 3H 1")) == []
    assert [rule.name for rule in after(solo, "put 2C 1").fault.rules] == ["low-opens", "any-card-locks"]


SOLITAIRE = {"row": "5S 6S 9H 9D", "hand": "2S 7S 9C 4D", "stock": "3D 8S KC"}


def solitaire(reading, *moves, **zones):
    return played("cookie-monster-solitaire", moves, dict([reading.split("=")]), **SOLITAIRE | zones)


def test_settle():
    assert "discard 3D 4D" in moves_in(solitaire("settle=draw-first", "monster 2S"))
    assert moves_in(solitaire("settle=net", "monster 2S")) == ["discard 4D", "discard 7S", "discard 9C"]
    assert solitaire("settle=net", "monster 2S", "discard 4D").zone("stock") == cards("3D 8S KC")
    assert solitaire("settle=bite-first", "monster 2S", "discard 4D 7S").zone("hand") == cards("3D 9C")


def test_discard_after_feeding():
    feeding = {"row": "5S 7H 9H 9D"}
    assert [m for m in moves_in(solitaire("discard=after-feeding", "monster 2S", **feeding)) if "swap" in m] == [
        "swap 7S 7H"
    ]
    assert solitaire("discard=after-feeding", "monster 2S", "swap 7S 7H", **feeding).counter("owed") == 2
    with pytest.raises(IllegalMove, match="must come first"):
        solitaire("discard=at-once", "monster 2S", "swap 7S 7H", **feeding)


def test_empty_stock():
    assert solitaire("empty-stock=last-card", "monster 4D", "redraw 2S 7S").over
    assert not solitaire("empty-stock=failed-draw", "monster 4D", "redraw 2S 7S").over
    assert solitaire("empty-stock=failed-draw", "monster 4D", "redraw 2S 7S 9C").over


@pytest.mark.parametrize(
    ("point", "without", "allowing", "moves"),
    [
        ("early-swap", "no", "yes", ["swap 2S 5S"]),
        ("new-monster", "hand", "hand-or-row", ["monster 4D", "replace 9D"]),
        ("pass", "no", "yes", ["monster 4D", "redraw"]),
    ],
)
def test_a_reading_allows_a_move(point, without, allowing, moves):
    assert not solitaire(f"{point}={allowing}", *moves).over
    with pytest.raises(IllegalMove):
        solitaire(f"{point}={without}", *moves)


def test_ace():
    assert solitaire("ace=high", "monster 2S", row="AS 9H 9D 6S").counter("owed") == 1
    assert solitaire("ace=low", "monster 2S", row="AS 9H 9D 6S").counter("owed") == 0


TWO = {"row_1": "5S 6S 9H 9D", "row_2": "KH KD QH QD", "hand_1": "2S 7S 9C 4D", "hand_2": "2C 3C 4C 5C"}


def test_only_a_discard_ends_a_turn():
    def player_after(*moves, **readings):
        return played("cookie-monster", moves, readings, **TWO, stock="3D 8S KC TC JC").player

    assert player_after("monster 4D", "swap 2S 5S", "trade 9C 2 2C") == 1
    assert player_after("monster 4D", "replace 3D") == player_after("monster 4D", "redraw 9C") == 2
    assert player_after("monster 2S", "discard 9C 4D") == player_after("monster 4D", **{"first-turn": "ends"}) == 2


def test_the_lucky_card_forbids_discards():
    def moves_of_holder(ban):
        opening = ["mark-lucky 2C", "monster 4D", "declare 2", "redraw 9C", "monster 5C"]
        readings = {"lucky": "on", "lucky-ban": ban, "trade": "none"}
        return moves_in(played("cookie-monster", opening, readings, **TWO, stock="3D 8S 7C TC JC"))

    assert moves_of_holder("all") == []
    assert moves_of_holder("voluntary") == ["pass"]
    assert "redraw 3C" in moves_of_holder("that-card") and "redraw 2C" not in moves_of_holder("that-card")


def test_a_replacement_ends_the_turn_without_more_feeding():
    zones = {"row_1": "5S 9H 3D", "hand_1": "2H 2S 9S", "row_2": "KH KD QH", "hand_2": "2C 3C 4C", "stock": "7D 8D 6C"}
    state = played("cookie-monster", ["monster 2H", "replace 2S"], {"discard": "after-feeding"}, **zones)
    assert {move.verb for move in legal_moves(state)} == {"discard"}


def test_the_last_card_loses_even_with_an_empty_row():
    zones = {"row_1": "2S", "hand_1": "5S", "row_2": "KH", "hand_2": "2C", "stock": "4H 4D"}
    state = played("cookie-monster", ["monster 5S", "replace 2S"], {"new-monster": "hand-or-row"}, **zones)
    assert (state.over, state.winners) == (True, ())


def test_junkies_three_counts_the_equals_and_aces_on_top():
    moves = moves_in(played("junkie", hand_1="3C 4C 4D AC 8C 9C", hand_2="2C 5C 6C 7C TC JC", stock="KC"))
    assert {"three 3C 4C 2 AC 8C 9C", "three 3C 4C 2 4D 8C 9C"} <= set(moves) and "three 3C 4C 1 AC 8C 9C" not in moves


def test_the_shipped_examples_that_fail_are_those_marked_wrong():
    examples = [(example, game.variant()) for game in games() for example in game.book.examples]
    failing = [example.origin.name for example, variant in examples if what_is_wrong(example, variant)]
    assert failing == [example.origin.name for example, _ in examples if example.wrong] == ["third-pile", "scored-game"]
