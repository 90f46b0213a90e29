"""Two published deals: the longest known that ends, and the first that was found not to."""

from cardproof.models import Card, Deal, Move, load_game, start
from cardproof.models.cards import FULL_DECK
from cardproof.models.interpreter.steps import take_step
from cardproof.verify import explore

GAME = "beggar-my-neighbour"
LONGEST = "---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---"
ENDLESS = "---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA"


def pattern(cards):
    return "".join(str(card)[0] if str(card)[0] in "JQKA" else "-" for card in cards)


def deal_of(packets):
    left: list[Card] = list(FULL_DECK)
    hands = [[left.pop(pattern(left).index(letter)) for letter in packet] for packet in packets]
    return Deal({"packet 1": tuple(hands[0]), "packet 2": tuple(hands[1]), "stock": ()})


def tricks_of(packets):
    """The state after each trick, and how many cards have been played by then."""
    state, cards = start(load_game(GAME).variant(), deal_of(packets)), 0
    while not state.over:
        step = take_step(state, Move("play"))
        state, cards = step.state, cards + 1
        if step.firings[1:]:
            yield state, cards


def test_the_longest_deal():
    tricks = list(tricks_of(LONGEST))
    assert (len(tricks), tricks[-1][1]) == (1164, 8344)


def test_the_endless_deal_repeats_its_court_cards():
    seen = {}
    for trick, (state, _) in enumerate(tricks_of(ENDLESS), 1):
        position = pattern(state.zone("packet 1")), pattern(state.zone("packet 2")), state.player
        if seen.setdefault(position, trick) != trick:
            break
    assert (seen[position], trick - seen[position]) == (4, 62)


def test_explore_shows_the_circle():
    endless, longest = (explore(GAME, deal=deal_of(packets)) for packets in (ENDLESS, LONGEST))
    assert endless.complete and not endless.winnable and endless.traps == endless.positions > endless.cycles > 0
    assert (longest.positions, longest.winnable, longest.traps, longest.cycles) == (8344, True, 0, 0)
