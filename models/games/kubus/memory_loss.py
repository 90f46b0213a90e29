"""Memory Loss (Hukommelsestap), invented by Kimberly Kubus."""

from cardproof.models.language import (
    JACK,
    Card,
    Condition,
    Game,
    Number,
    Player,
    Stack,
    can,
    otherwise,
    repair,
    require,
    when,
)

game = Game("memory-loss", "Memory Loss", players=range(2, 7), size=8)
hand, table, stock = game.hand("hand"), game.table("table"), game.stock("stock")
pair = game.heap("pair")  # two matched cards, turned face down and waiting for a card on top
laying = game.flag("laying")
game.deal(game.size, to=hand)
game.deal(4, to=table)

one_card = game.open_point(
    "one-card",
    "A turn is one card. Does the card that is laid after a match count?",
    {"no": "only the matching card is played", "yes": "every card from the hand is"},
)
stalemate = game.open_point(
    "stalemate",
    "What if the stock is gone and nobody can match?",
    {"fewest-cards": repair("the game ends, and all who hold the fewest cards win")},
)


@game.may(card=hand, stack=table)
def match(card: Card, stack: Stack) -> None:
    """A card goes on a stack whose top has its rank. With a lone card it makes a face-down pair; if there is a pair
    under that top already, the next player picks up all four."""
    require(card.rank == stack.top.rank)
    with when(stack.size == 1):
        card.move_to(pair)
        stack.move_to(pair)
    with otherwise():
        card.move_to(hand[game.turn.next])
        stack.move_to(hand[game.turn.next])
    laying.set()


@game.must(card=hand)
def lay(card: Card) -> None:
    """Whoever matched lays any card face up in that spot: on the pair, or alone. That ends the turn."""
    require(laying)
    table.start_stack(card).bury(pair)
    laying.clear()
    with when(hand.empty):
        game.win()
    game.end_turn()


@game.may(card=stock.top)
def turn_up(card: Card) -> None:
    """A player who cannot match turns the top of the stock up as a new stack. That ends the turn."""
    require(~can(match))
    table.start_stack(card)
    game.end_turn()


@game.may(passing=True)
def pass_() -> None:
    """With no match and no stock, a player passes."""
    require(stock.empty, ~can(match))
    game.end_turn()


@game.must()
def nobody_can_play() -> None:
    """Once the stock is gone and no hand has a match, the smallest hands win."""
    require(stalemate == "fewest-cards", stock.empty)
    require(game.everyone.all(lambda player: hand[player].all(lambda card: table.tops.of_rank(card.rank).empty)))
    game.win(lambda player: game.everyone.all(lambda other: hand[player].size <= hand[other].size))


# Laying a card is part of the match.
game.in_order(lay, nobody_can_play)


@game.always(at_rest=True)
def hands_are_even() -> Condition:
    """Between turns each hand is even in size, as it was dealt, so whoever matches has a card left to lay."""
    return game.everyone.all(lambda player: hand[player].size % 2 == game.size % 2)


@game.always()
def two_types_of_stack() -> Condition:
    """A stack is a lone card, or one card on a face-down pair."""
    return table.all(lambda stack: stack.size.one_of(1, 3))


@game.never()
def second_card_in_a_turn() -> Condition:
    """Nobody plays more than one card in a turn."""
    require(one_card == "yes")
    return laying


@game.example(
    {"table": "4C 6C AC AD", "hand 1": "6D JC JD 5C 8C 8D 9C 9D", "hand 2": "5D 3C 3D 7C 7D TC QC KC", "stock": "2C"},
    ["match 6D 6C", "lay JC", "turn-up", "match JD JC", "lay 5C"],
)
def opening_turns() -> Condition:
    """Two sixes are paired under a jack, a two is turned up, and a second jack hands the other player four cards."""
    picked_up = hand[game.player(2)].of_rank(6, JACK).size == 4
    return picked_up & (table.size == 5) & (table.tops.of_rank(1, 2, 4, 5).size == 5) & can(match)


@game.distance()
def cards_held(player: Player) -> Number:
    return hand[player].size
