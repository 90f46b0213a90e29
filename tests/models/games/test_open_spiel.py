"""The traditional games against OpenSpiel's: the same legal moves at every step, and the same scores."""

from itertools import permutations
from random import Random

import pyspiel
import pytest

from cardproof.models import Card, Deal, Move, apply_move, information_state, legal_moves, load_game, start
from cardproof.models.cards import FULL_DECK
from cardproof.models.interpreter.machine import machine_of
from cardproof.models.interpreter.state import lay_out
from cardproof.models.ir import nodes as n
from cardproof.models.ir.walk import find

HOW_MANY = pytest.mark.parametrize("games", [10, pytest.param(1000, marks=pytest.mark.slow)])


def dealt_by(theirs, random, count):
    """The names of their next chance outcomes."""
    names = []
    for _ in range(count):
        action = random.choice(theirs.legal_actions())
        names.append(theirs.action_to_string(action))
        theirs.apply_action(action)
    return names


def play_side_by_side(theirs, ours, random, text_of):
    """From here to the end, with their random moves. `text_of` writes one of their actions as we do."""
    while not theirs.is_terminal():
        offered = {text_of(theirs, action): action for action in theirs.legal_actions()}
        legal = {str(move): move for move in legal_moves(ours)}
        assert (set(legal), ours.player) == (set(offered), theirs.current_player() + 1)
        text = random.choice(sorted(offered))
        theirs.apply_action(offered[text])
        ours = apply_move(ours, legal[text])
        yield ours
    assert ours.over


@HOW_MANY
def test_hearts(games):
    their_game, random = pyspiel.load_game("hearts"), Random(1)
    for _ in range(games):
        theirs = their_game.new_initial_state()
        way = dealt_by(theirs, random, 1)[0].lower().replace("no pass", "none")
        cards = list(map(Card.named, dealt_by(theirs, random, 52)))
        variant = load_game("hearts").variant({"pass": way})
        ours = start(variant, variant.deal_from(cards))
        for seat in range(4 * (way != "none")):
            # They pass one card at a time.
            held = sorted(theirs.action_to_string(action) for action in theirs.legal_actions())
            offered = [move.args for move in legal_moves(ours)]
            assert (ours.player, theirs.current_player()) == (seat + 1, seat)
            assert len(set(offered)) == 286 and sorted({str(card) for cards in offered for card in cards}) == held
            ours = apply_move(ours, Move("pass", tuple(map(Card.named, dealt_by(theirs, random, 3)))))
        *_, ours = play_side_by_side(
            theirs, ours, random, lambda state, action: f"play {state.action_to_string(action)}"
        )
        assert list(ours.scores) == [26 - reward for reward in theirs.returns()]


def euchre_text(state, action):
    name, phase = state.action_to_string(action), state.current_phase()
    if name in ("Pass", "Alone", "Partner"):
        return {"Pass": "pass", "Alone": "go-alone", "Partner": "with-partner"}[name]
    if len(name) > 2:
        return f"{'order-up' if state.num_passes() < 4 else 'call'} {name.lower()}"
    return f"{'discard' if phase == pyspiel.euchre.Phase.DISCARD else 'play'} {name[::-1]}"


@HOW_MANY
@pytest.mark.parametrize("last_word", ["stuck", "pass"])
def test_euchre(games, last_word):
    their_game = pyspiel.load_game("euchre", {"stick_the_dealer": last_word == "stuck"})
    variant, random = load_game("euchre").variant({"last-word": last_word}), Random(2)
    for _ in range(games):
        theirs = their_game.new_initial_state()
        theirs.apply_action(3)  # the dealer, who gets their first card
        *cards, upcard = (Card.named(name[::-1]) for name in dealt_by(theirs, random, 21))
        hands = {f"hand {(first + 3) % 4 + 1}": tuple(cards[first::4]) for first in range(4)}
        kitty = tuple(card for card in variant.deck if card not in (*cards, upcard))
        ours = start(variant, Deal({**hands, "upcard": (upcard,), "stock": kitty}))
        *_, ours = play_side_by_side(theirs, ours, random, euchre_text)
        assert list(ours.scores) == theirs.returns()


def kuhn_text(state, action):
    return (["fold", "call"] if 1 in state.history()[2:] else ["check", "bet"])[action]


def leduc_text(state, action):
    return state.action_to_string(action).lower()


@HOW_MANY
@pytest.mark.parametrize(("name", "text_of"), [("kuhn-poker", kuhn_text), ("leduc-poker", leduc_text)])
def test_poker(games, name, text_of):
    their_game, variant, random = pyspiel.load_game(name.replace("-", "_")), load_game(name).variant(), Random(3)
    for _ in range(games):
        theirs, order = their_game.new_initial_state(), random.sample(range(len(variant.deck)), len(variant.deck))
        theirs.apply_action(order[0])
        theirs.apply_action(order[1])
        ours = start(variant, variant.deal_from([variant.deck[index] for index in order]))
        for ours in play_side_by_side(theirs, ours, random, text_of):  # noqa: B020 - it is the state so far
            if theirs.is_chance_node():
                theirs.apply_action(order[2])
                assert ours.zone("board") == (variant.deck[order[2]],)
        assert list(ours.scores) == theirs.returns()


@pytest.mark.parametrize("hands", [100, pytest.param(10_000, marks=pytest.mark.slow)])
def test_the_least_deadwood_of_gin_rummy(hands):
    """Half the hands come from a few ranks, so that their melds overlap."""
    theirs, variant, random = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10), load_game("gin-rummy").variant(), Random(4)
    deadwood = next(find(variant.book.examples, n.Deadwood))
    for number in range(hands):
        first = 4 * random.randrange(9)
        cards = random.sample(FULL_DECK[first : first + 20] if number % 2 else FULL_DECK, 10)
        expected = theirs.min_deadwood([theirs.card_int(str(card)[0] + str(card)[1].lower()) for card in cards])
        assert machine_of(variant.book).evaluate(deadwood, lay_out(variant, {"hand 1": cards})) == expected


@pytest.mark.parametrize(("name", "count"), [("kuhn-poker", 6), ("leduc-poker", 468)])
def test_the_number_of_information_states(name, count):
    variant, seen = load_game(name).variant(), {1: set(), 2: set()}

    def visit(first, state, line):
        if not state.over:
            seen[state.player].add(information_state(first, line, state.player))
        for move in legal_moves(state):
            visit(first, apply_move(state, move), [*line, move])

    for cards in permutations(variant.deck, 3):
        first = start(variant, variant.deal_from([*cards, *(card for card in variant.deck if card not in cards)]))
        visit(first, first, [])
    assert [len(states) for states in seen.values()] == [count, count]
