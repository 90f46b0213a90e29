"""Brain Injury (Hjerneskade), invented by Kimberly Kubus."""

from cardproof.models.language import ACE, Card, Condition, Game, Number, Player, can, gap, repair, require, when

game = Game("brain-injury", "Brain Injury", players=range(2, 9), size=5)
hand, stock = game.hand("hand"), game.stock("stock")
# Stacks are only ever picked up all together, so it does not matter which of them a covered card is in.
tops, covered, spent = game.heap("tops"), game.heap("covered"), game.heap("spent")
begun, shuffled = game.flag("begun"), game.flag("shuffled")
game.deal(game.size, to=hand)
game.deal(1, to=tops)

spent_ace = game.open_point(
    "spent-ace",
    "What becomes of the aces that are left when the table is picked up?",
    {"low-stack": "each is a stack, of the lowest rank", "set-aside": "they take no part until the next shuffle"},
)
first_ace = game.open_point(
    "first-ace",
    "What if the card turned up at the deal, or after a shuffle, is an ace?",
    {"spent": repair("it counts as spent, and nobody picks anything up")},
)
bare_table = game.open_point(
    "bare-table",
    "Can an ace be played when there is no stack?",
    {"ace-or-draw": "yes, in place of the draw", "draw": "no, the player draws"},
)
gift = game.open_point(
    "gift",
    "Can the second card of a gift be one of the equals too?",
    {"any-card": "yes", "other-rank": "no, it is of another rank"},
)
reshuffling = game.open_point(
    "reshuffle",
    "Which cards are shuffled when the stock runs out?",
    {"table": "all that are on the table", "everything": "the hands as well"},
)
empty_stock = game.open_point(
    "empty-stock",
    "What if a card is to be drawn, with nothing to draw or reshuffle?",
    {"pass": repair("the player passes")},
)


def retire_aces() -> None:
    with when(spent_ace == "set-aside"):
        tops.move_to(spent)


def ace_strikes() -> None:
    covered.move_to(tops)
    tops.where(lambda card: card.rank != ACE).move_to(hand[game.turn.next])
    retire_aces()


def end_turn() -> None:
    with when(hand.empty):
        game.win()
    game.end_turn()


@game.may(card=hand, top=tops)
def play(card: Card, top: Card) -> None:
    """One card goes on any stack whose top is lower. The first player with no cards wins."""
    require(card.rank > top.rank)
    top.move_to(covered)
    card.move_to(tops)
    end_turn()


@game.may(card=hand.of_rank(ACE))
def ace(card: Card) -> None:
    """An ace can be played whatever the stacks show. The next player picks up the table, all but its aces."""
    require(~tops.empty | (bare_table == "ace-or-draw"))
    card.move_to(tops)
    ace_strikes()
    end_turn()


def has_to_draw() -> Condition:
    return tops.empty | ~can(play, ace)


@game.may(card=stock.top)
def draw(card: Card) -> None:
    """A player who cannot play, or who faces no stack, can take the top of the stock into the hand, unseen."""
    require(has_to_draw())
    card.move_to(hand)
    end_turn()


@game.may(card=stock.top)
def turn_up(card: Card) -> None:
    """Or that card starts a new stack. An ace turned up like this strikes as if it had been played."""
    require(has_to_draw())
    card.move_to(tops)
    with when(card.rank == ACE):
        ace_strikes()
    end_turn()


@game.may(equal=hand, other=lambda equal: hand.without(equal), to=game.opponents)
def give(equal: Card, other: Card, to: Player) -> None:
    """From a hand of four or more, one of two or more equals and any second card can be given to another player.
    That is the whole turn."""
    require(hand.size >= 4, hand.without(equal).any(lambda card: card.rank == equal.rank))
    require((gift == "any-card") | (other.rank != equal.rank))
    equal.move_to(hand[to])
    other.move_to(hand[to])
    end_turn()


@game.may(passing=True)
def pass_() -> None:
    """A player who has to draw, and finds nothing to draw, passes."""
    require(has_to_draw(), stock.empty)
    with when(empty_stock != "pass"):
        gap("a card must be drawn, and the table has too few cards to make a stock")
    game.end_turn()


def table_opens() -> None:
    with when(tops.any(lambda card: card.rank == ACE)):
        with when(first_ace != "spent"):
            gap("an ace is turned up that nobody played or drew")
        retire_aces()


@game.must()
def first_card() -> None:
    """The card turned up at the deal is the first stack."""
    require(~begun)
    begun.set()
    table_opens()


@game.must(card=stock.top)
def reopen(card: Card) -> None:
    """After a shuffle, one card is turned up in the same way."""
    require(shuffled)
    shuffled.clear()
    card.move_to(tops)
    table_opens()


@game.must()
def reshuffle() -> None:
    """When the stock is empty, the table and the spent aces are shuffled into a new one. A lone card stays as it is."""
    require(stock.empty, tops.size + covered.size + spent.size > 1)
    with when(reshuffling == "everything"):
        gap("the hands are shuffled in, and nothing says that they are dealt again")
    for cards in tops, covered, spent:
        cards.move_to(stock)
    shuffled.set()


@game.always(at_rest=True)
def everyone_holds_a_card() -> Condition:
    """Until someone wins, no hand is empty: a gift leaves at least two cards."""
    return game.everyone.all(lambda player: ~hand[player].empty)


@game.always(at_rest=True)
def covered_cards_have_a_top() -> Condition:
    """Cards are covered only while there is a stack."""
    require(~covered.empty)
    return ~tops.empty


@game.always(at_rest=True)
def ace_is_always_playable() -> Condition:
    """Whoever holds an ace can play it."""
    require(hand.any(lambda card: card.rank == ACE))
    return can(ace)


@game.lemma()
def a_card_to_turn_up() -> Condition:
    """A shuffle leaves a stock."""
    require(shuffled)
    return ~stock.empty


@game.distance()
def cards_held(player: Player) -> Number:
    return hand[player].size
