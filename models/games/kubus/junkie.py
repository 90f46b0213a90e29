"""Junkie, invented by Kimberly Kubus."""

from cardproof.models.language import (
    ACE,
    KING,
    Card,
    Cards,
    Condition,
    Game,
    Number,
    Numbers,
    Player,
    Stack,
    can,
    either,
    least,
    repair,
    require,
    when,
)

game = Game("junkie", "Junkie", players=range(2, 6), size=9)
hand, table, stock, out = game.hand("hand"), game.table("table"), game.stock("stock"), game.heap("out")
value = table.field("value", KING)  # the rank that a stack counts as
count = table.field("count", 4)  # how many of that rank it counts as
drawing, drawn = game.flag("drawing"), game.counter("drawn", 3)
played, passes = game.flag("played"), game.counter("passes", 5)
game.deal(game.size, to=hand)

lone_king = game.open_point(
    "king",
    "Where does a king played alone end up?",
    {"taken": "it is on the table, so it is picked up with the rest", "out": "it leaves the game"},
)
drawing_rule = game.open_point(
    "draws",
    "Can a player who cannot play pass before drawing three cards?",
    {"all-three": "no, they draw until they can play, or have three", "optional": "yes, drawing is up to them"},
)
under_top = game.open_point(
    "three-count",
    "How many cards does the stack made with a three count as?",
    {"chosen": "as many of the top rank as its maker puts on top", "pair": "at least two, which takes a hand of six"},
)
three_reason = game.open_point(
    "three-reason",
    "Why is a three barred from a hand of four?",
    {"lone-card": repair("only since it would lie alone"), "no-pair": "since every stack has to be a pair at least"},
)
empty_stock = game.open_point(
    "empty-stock", "What if a card is to be drawn and there is none?", {"no-draw": repair("the player passes")}
)
holding_back = game.open_point(
    "holding-back",
    "Must a player who can play do so?",
    {"allowed": repair("not if all they can play is a lone king or a stack's fourth card"), "forbidden": "yes"},
)
stalemate = game.open_point(
    "stalemate",
    "What if everyone passes with the stock gone?",
    {"fewest-cards": repair("the game ends, and all who hold the fewest cards win")},
)


def unused(rank: Number) -> Condition:
    return table.all(lambda stack: value[stack] != rank)


def fits(card: Card, stack: Stack) -> Condition:
    return card.rank.one_of(value[stack], ACE)


def new_stack(top: Card, under: Card | Cards, rank: Number, equals: Number | int) -> Stack:
    stack = table.start_stack(top)
    stack.bury(under)
    value[stack].set(rank)
    count[stack].set(equals)
    played.set()
    return stack


@game.may(top=hand, under=lambda top: hand.without(top))
def pair(top: Card, under: Card) -> None:
    """Two cards of one rank, or any card on an ace, start a stack of a rank that no other stack has."""
    require(top.rank != ACE, unused(top.rank), under.rank.one_of(top.rank, ACE))
    new_stack(top, under, top.rank, 2)


@game.may(top=hand.of_rank(ACE), under=lambda top: hand.of_rank(ACE).without(top), rank=Numbers(ACE, KING))
def aces(top: Card, under: Card, rank: Number) -> None:
    """Two aces start a stack of any unused rank that their player names."""
    require(unused(rank))
    new_stack(top, under, rank, 2)


@game.may(card=hand, stack=table)
def add(card: Card, stack: Stack) -> None:
    """One card goes on the stack of its rank, or an ace on any stack."""
    require(fits(card, stack))
    stack.cover(card)
    count[stack].add(1)
    played.set()


@game.may(card=hand.of_rank(KING))
def king(card: Card) -> None:
    """A king played alone makes the next player pick up the whole table."""
    table.move_to(hand[game.turn.next])
    card.move_to(out)
    with when(lone_king == "taken"):
        out.move_to(hand[game.turn.next])
    played.set()


@game.may(
    three=hand.of_rank(3),
    top=lambda three: hand.without(three),
    equals=lambda three: Numbers(either(under_top == "pair", 2, 1), least(4, hand.size - 4)),
    kept=lambda three, top: hand.without(three, top).choose(3),
)
def three(three: Card, top: Card, equals: Number, kept: Cards) -> None:
    """From a hand of five or more, a three starts a stack of all the hand but three cards. Its player picks the top
    card, of an unused rank, and the stack counts as only the equal cards and aces put on top: never the three."""
    laid = hand.without(three, kept)
    require(hand.size >= 5, unused(top.rank), laid.of_rank(top.rank, ACE).size >= equals)
    require((equals == laid.size) | laid.any(lambda card: card.rank != top.rank))  # equals lie apart, or all count
    new_stack(top, hand.without(top, kept), top.rank, equals)


def not_playing() -> Condition:
    can_build = table.any(lambda stack: (count[stack] < 3) & hand.any(lambda card: fits(card, stack)))
    return ~(can_build | can(pair, aces, three)) & ((holding_back == "allowed") | ~can(add, king))


def nothing_to_draw() -> Condition:
    return stock.empty & (empty_stock == "no-draw")


@game.may()
def draw() -> None:
    """A player who cannot play draws a card, up to three in a turn."""
    require(drawn < 3, ~nothing_to_draw(), not_playing())
    drawing.set()


@game.must(card=stock.top)
def take_card(card: Card) -> None:
    """The card drawn is the top of the stock."""
    require(drawing)
    card.move_to(hand)
    drawing.clear()
    drawn.add(1)


@game.may(passing=True)
def pass_() -> None:
    """A player who still cannot play passes."""
    require((drawn == 3) | nothing_to_draw() | (drawing_rule == "optional"), not_playing())
    with when(stalemate == "fewest-cards"):
        passes.set(either(stock.empty & (drawn == 0), passes + 1, 0))
    drawn.set(0)
    game.end_turn()


@game.must()
def win() -> None:
    """The first player with no cards wins."""
    require(hand.empty)
    game.win()


@game.must()
def four_of_a_kind() -> None:
    """The next player picks up a stack that counts as four."""
    require(table.any(lambda stack: count[stack] == 4))
    table.the(lambda stack: count[stack] == 4).move_to(hand[game.turn.next])


@game.must()
def next_turn() -> None:
    """One play ends the turn."""
    require(played)
    played.clear()
    drawn.set(0)
    passes.set(0)
    game.end_turn()


@game.must()
def all_pass() -> None:
    """When everyone in turn has passed with the stock gone, the smallest hands win."""
    require(stalemate == "fewest-cards", passes == game.everyone.size)
    game.win(lambda player: game.everyone.all(lambda other: hand[player].size <= hand[other].size))


# The turn ends last.
game.in_order([win, four_of_a_kind], next_turn)


@game.always()
def values_differ() -> Condition:
    """No two stacks count as the same rank."""
    return table.all(lambda one: table.all(lambda other: (one == other) | (value[one] != value[other])))


@game.always(at_rest=True)
def no_four_stays() -> Condition:
    """Between turns, every stack counts as fewer than four."""
    return table.all(lambda stack: count[stack] < 4)


@game.always(at_rest=True)
def no_lone_card() -> Condition:
    """No stack is a single card: that is why a three needs a hand of five."""
    return table.all(lambda stack: stack.size >= 2)


@game.always(at_rest=True)
def every_stack_is_a_pair() -> Condition:
    """A three is barred from a hand of four since its stack would be no pair. So from a larger hand it makes one."""
    require(three_reason == "no-pair")
    return table.all(lambda stack: count[stack] >= 2)


@game.example({"hand 1": "AC 7C 9C", "hand 2": "2C"}, ["pair 7C AC"])
def ace_and_seven() -> Condition:
    """An ace laid with a seven counts as two sevens."""
    return table.any(lambda stack: (value[stack] == 7) & (count[stack] == 2))


@game.example({"hand 1": "3C 3D 9C", "hand 2": "AC 2C"}, ["pair 3C 3D", "add AC 3C"])
def ace_on_threes() -> Condition:
    """Two threes are an ordinary pair, and an ace on them makes three threes."""
    return table.any(lambda stack: (value[stack] == 3) & (count[stack] == 3))


@game.example({"hand 1": "3C 4C 4D 6C 7C 8C 9C TC JC", "hand 2": "2C"}, ["three 3C 4C 2 9C TC JC"])
def two_fours_on_top() -> Condition:
    """However deep a three's stack is, with two fours on top it counts as two fours; three cards stay in hand."""
    return table.any(lambda stack: (value[stack] == 4) & (count[stack] == 2)) & (hand[game.player(1)].size == 3)


@game.example({"hand 1": "5C 5D 9C", "hand 2": "5H 5S 2C"}, ["pair 5C 5D"])
def no_second_fives() -> Condition:
    """With fives on the table, two more fives cannot start a stack."""
    return ~can(pair) & can(add)


@game.distance()
def cards_held(player: Player) -> Number:
    return hand[player].size
