"""Cookie Witch (Kjeksi Heks), invented by Kimberly Kubus."""

from cardproof.models.language import (
    ACE,
    KING,
    Card,
    Condition,
    Game,
    Number,
    Numbers,
    Player,
    Stack,
    can,
    either,
    gap,
    least,
    otherwise,
    repair,
    require,
    when,
)

game = Game("cookie-witch", "Cookie Witch", players=range(3, 7), size=3)
hand, pile = game.hand("hand"), game.heap("pile", per_player=True)
table, stock = game.table("table"), game.stock("stock")
race, out = game.heap("race", seen_by="nobody"), game.heap("out")
equals = table.field("equals", 5, initial=1)  # how many of one rank a stack counts as; 5 is five or more
part, due = game.counter("part", 3, initial=1), game.counter("due", 52)  # `due` cards are still to be dealt
laid, turn_over, punished = game.flag("laid"), game.flag("turn over"), game.flag("punished")
game.deal(game.size, to=hand)
game.deal(1, to=table)
players = game.everyone.size

ace_on_top = game.open_point(
    "ace", "Does an ace laid on a stack count towards a spell?", {"equal": "yes, as one more equal", "blank": "no"}
)
ace_partner = game.open_point(
    "ace-partner",
    "Which card can start a stack together with an ace?",
    {"any": "any card", "unmatched": "only one that matches no stack"},
)
ace_turn = game.open_point(
    "ace-pair",
    "Can other cards be played in the same turn as an ace's new stack?",
    {"whole-turn": "no", "with-others": "yes, on top of stacks"},
)
five = game.open_point(
    "five-equals",
    "Is a stack of five or more equals a spell?",
    {"spell": "yes, three or more is meant", "nothing": "no, only three or four are"},
)
leftover = game.open_point(
    "leftover",
    "What becomes of the cards in the hand of a round's loser?",
    {"pile": repair("they go to that player's pile"), "out": repair("they leave the game")},
)
last_round = game.open_point(
    "last-round",
    "When does part 1 stop?",
    {
        "leave-enough": repair("when another round would leave less than a card each for part 2"),
        "full-hands": "only when the stock cannot fill every hand",
    },
)
tie = game.open_point("tie", "Who wins a tie for the fewest points?", {"shared": repair("all who tie")})


def holds_cards(player: Player) -> Condition:
    return ~hand[player].empty


def points(player: Player) -> Number:
    singles = Numbers(2, KING).count(lambda rank: pile[player].of_rank(rank).size == 1)
    return singles + 10 * pile[player].of_rank(ACE).size


def lowest(player: Player) -> Condition:
    return game.everyone.all(lambda other: points(player) <= points(other))


@game.may(card=hand, stack=table)
def match(card: Card, stack: Stack) -> None:
    """A card goes on a stack of its rank, or an ace on any. A turn can have several of these."""
    require(card.rank.one_of(stack.top.rank, ACE))
    with when((card.rank == stack.top.rank) | (ace_on_top == "equal")):
        equals[stack].set(least(equals[stack] + 1, 5))
    stack.bury(card)  # the top card goes on showing the stack's rank
    laid.set()


@game.may(card=hand, ace=lambda card: hand.of_rank(ACE).without(card))
def pair(card: Card, ace: Card) -> None:
    """An ace and another card start a stack, which counts as two of that card."""
    require(~laid | (ace_turn == "with-others"), (ace_partner == "any") | table.tops.of_rank(card.rank).empty)
    stack = table.start_stack(card)
    stack.bury(ace)
    equals[stack].set(2)
    laid.set()
    turn_over.set(ace_turn == "whole-turn")


@game.may(card=hand)
def aside(card: Card) -> None:
    """A player with no other play starts a stack with one card. That is the whole turn."""
    require(~laid, ~can(match, pair))
    table.start_stack(card)
    turn_over.set()


@game.may()
def stop() -> None:
    """After playing a card, a player need not play more."""
    require(laid)
    turn_over.set()


@game.must()
def spell() -> None:
    """If a turn leaves three or four equals in a stack, the table goes to the pile of the next player with cards."""
    require(turn_over, table.any(lambda stack: (equals[stack] >= 3) & ((equals[stack] <= 4) | (five == "spell"))))
    table.move_to(pile[game.turn.next_where(holds_cards)])


@game.must()
def next_turn() -> None:
    """The turn passes to the next player who holds cards."""
    require(turn_over)
    turn_over.clear()
    laid.clear()
    game.turn.set(game.turn.next_where(holds_cards))


@game.must()
def no_more_to_play() -> None:
    """A turn ends by itself when nothing more can be played."""
    require(laid, hand.empty | ~can(match, pair))
    turn_over.set()


@game.must(card=stock.top)
def deal_card(card: Card) -> None:
    """The dealer fills each hand, or in part 2 lays out a face-down card for each player."""
    require(due > 0)
    due.add(-1)
    with when(part == 1):
        card.move_to(hand[game.turn.previous.next_where(lambda player: hand[player].size < game.size)])
    with otherwise():
        card.move_to(race)


@game.must()
def lose_round() -> None:
    """The last player with cards adds the table to their pile and becomes the dealer. While the stock allows, another
    round is dealt, with no card turned up, and the player after the dealer starts it."""
    require(part == 1, game.everyone.count(holds_cards) == 1)
    table.move_to(pile)
    with when(leftover == "as-written"):
        gap("the loser of a round still holds cards, and nothing says where they go")
    with when(leftover == "out"):
        hand.move_to(out)
    hand.move_to(pile)
    with when(stock.size >= players * game.size + either(last_round == "leave-enough", players, 0)):
        due.set(players * game.size)
        game.end_turn()
    with otherwise():
        part.set(2)
        due.set(either(stock.size >= players, players, 0))


@game.must()
def punish_dealer() -> None:
    """A dealer who has less than a card for each player adds the rest of the stock to their pile."""
    require(part == 2, race.empty)
    stock.move_to(pile)
    punished.set()
    part.set(3)


@game.chance(slowest=game.everyone)
def lose_race(slowest: Player) -> None:
    """Everyone turns their card up, and the slowest adds them all to their pile. The rest of the stock is not used."""
    require(part == 2)
    race.move_to(pile[slowest])
    stock.move_to(out)
    part.set(3)


@game.must()
def score() -> None:
    """Each ace in a pile costs ten points, and any other rank one point if it is there just once. The fewest wins."""
    require(part == 3)
    with when((tie != "shared") & (game.everyone.count(lowest) > 1)):
        gap("two or more players tie for the fewest points")
    game.win(lowest)


# A turn is over before a round is, and the parts of the game follow each other.
game.in_order(spell, next_turn, no_more_to_play, deal_card, lose_round, punish_dealer, lose_race, score)


@game.never()
def too_few_for_the_race() -> Condition:
    """The stock is never too short for part 2."""
    return punished


@game.always(at_rest=True)
def two_are_in_the_round() -> Condition:
    """Whoever is to move holds cards, and so does someone else, whom a spell can strike."""
    return holds_cards(game.turn) & game.opponents.any(holds_cards)


@game.always()
def hands_never_grow() -> Condition:
    """Nobody holds more cards than a deal gives."""
    return game.everyone.all(lambda player: hand[player].size <= game.size)


@game.lemma()
def round_is_in_order() -> Condition:
    """In part 1, hands are being filled, or a turn is about to start, or someone else is still in the round."""
    require(part == 1)
    acted = laid | turn_over
    filling = (due > 0) & (due + game.everyone.total(lambda player: hand[player].size) == players * game.size)
    return (~acted & (filling | ((due == 0) & holds_cards(game.turn)))) | (
        acted & (due == 0) & game.opponents.any(holds_cards)
    )


@game.lemma()
def stock_lasts() -> Condition:
    """The stock has what is due, and until the race a card for each player besides."""
    require(last_round == "leave-enough", part < 3)
    return (stock.size >= due) & (either(part == 1, stock.size - due, race.size + due) >= players)


@game.example({"table": "3C", "hand 1": "AC 7C 9C", "hand 2": "2C", "hand 3": "2D"}, ["pair 7C AC"])
def ace_and_seven() -> Condition:
    """An ace and a seven make a new stack of two sevens."""
    return table.any(lambda stack: (stack.top.rank == 7) & (equals[stack] == 2))


@game.example(
    {"table": "7C 4C", "hand 1": "7D 9C", "hand 2": "7H 4D AC", "hand 3": "2C"},
    ["match 7D 7C", "match 4D 4C", "match 7H 7C", "match AC 7C"],
)
def whole_hand_at_once() -> Condition:
    """Facing two sevens and a four, a hand of seven, four and ace is played out in one turn, and casts a spell."""
    return hand[game.player(2)].empty & (pile[game.player(3)].size == 6)


PILES = {"pile 1": "A 4 4 6 2 5 2", "pile 2": "4 3 3 3 4 5 5", "pile 3": "A A 3 3 3 1 6"}


@game.example({"pile 1": PILES["pile 1"]})
def first_pile() -> Condition:
    """An ace and two single cards come to 12 points."""
    return points(game.player(1)) == 12


@game.example({"pile 2": PILES["pile 2"]})
def second_pile() -> Condition:
    """A pile of nothing but equals has no points."""
    return points(game.player(2)) == 0


@game.example({"pile 3": PILES["pile 3"]}, wrong=True)
def third_pile() -> Condition:
    """Two aces and two single cards come to 22 points."""
    return points(game.player(3)) == 22


@game.example(PILES, wrong=True)
def scored_game() -> Condition:
    """The three piles are those of one game, which the second player wins."""
    return lowest(game.player(2))


@game.distance()
def points_so_far(player: Player) -> Number:
    return points(player) + hand[player].size
