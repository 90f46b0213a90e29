"""Cookie Monster solitaire, invented by James Banks."""

from cardproof.models.language import (
    ACE,
    KING,
    Card,
    Cards,
    Condition,
    Game,
    Number,
    Player,
    either,
    exchange,
    house_rule,
    require,
    when,
)

game = Game("cookie-monster-solitaire", "Cookie Monster solitaire", players=1, size=13)
row, hand, monster = game.pile("row"), game.hand("hand"), game.slot("monster")
stock, eaten, discards = game.stock("stock", at_least=1), game.heap("eaten"), game.heap("discards")
due = game.counter("due", 51)  # cards still to be drawn
owed = game.counter("owed", 25)  # cards still to be discarded, one for each cookie eaten
game.deal(game.size, to=row)
game.deal(game.size, to=hand)

ace = game.open_point(
    "ace", "Does the ace rank lowest or highest?", {"low": "it is the lowest rank", "high": "it is above the king"}
)
empty_stock = game.open_point(
    "empty-stock",
    "When does running out of stock lose?",
    {"last-card": "as soon as the last card is drawn", "failed-draw": "only when a draw cannot be met"},
)
settle = game.open_point(
    "settle",
    "Is a new monster's card drawn before or after it bites?",
    {
        "draw-first": "draw, then bite",
        "net": "bite; the draw then cancels against one discard, if there is any",
        "bite-first": "bite, discard, then draw",
    },
)
discarding = game.open_point(
    "discard",
    "Can the monster be fed again before the discard?",
    {"at-once": "no, each bite is paid for at once", "after-feeding": "yes, and all is then discarded together"},
)
equal_when = game.open_point(
    "equal-when",
    "When must hand and row be the same size?",
    {"at-rest": "only between moves", "always": "at every moment, even while the monster eats"},
)
early_swap = game.open_point(
    "early-swap",
    "Can cards be swapped before there is a monster?",
    {"no": "the monster is chosen first", "yes": house_rule("swaps may come before the monster")},
)
new_monster = game.open_point(
    "new-monster",
    "Where can a replacement monster come from?",
    {"hand": "only from the hand", "hand-or-row": "from the hand or the row, with a card drawn either way"},
)
empty_redraw = game.open_point(
    "pass", "Can a redraw be of no cards?", {"no": "it takes at least one", "yes": "none is a number too"}
)


def height(card: Card) -> Number:
    return either((ace == "high") & (card.rank == ACE), KING + 1, card.rank)


def matches(one: Card, other: Card) -> Condition:
    return (one.suit == other.suit) | (one.rank == other.rank)


def edible(card: Card) -> Condition:
    return (card.suit == monster.suit) & (height(card) > height(monster))


def take_over(card: Card) -> None:
    card.move_to(monster)
    due.add(1)


@game.may(card=hand, name="monster")
def first_monster(card: Card) -> None:
    """Play opens with any hand card becoming the monster. A card is drawn in its place."""
    require(monster.empty)
    take_over(card)


@game.may(mine=hand, cookie=row)
def swap(mine: Card, cookie: Card) -> None:
    """A hand card and a cookie of the same suit or rank change places."""
    require(monster.exists | (early_swap == "yes"), matches(mine, cookie))
    require((owed == 0) | ((discarding == "after-feeding") & (cookie == row.first) & edible(mine)))
    exchange(mine, cookie)


@game.may(card=hand)
def replace(card: Card) -> None:
    """A hand card of the monster's suit or rank takes over. The old monster is discarded, and a card is drawn."""
    require(matches(card, monster))
    monster.move_to(discards)
    take_over(card)


@game.may(card=row, verb="replace")
def replace_from_row(card: Card) -> None:
    """A cookie of the monster's suit or rank takes over in the same way. Taking the last one wins."""
    require(new_monster == "hand-or-row", matches(card, monster))
    monster.move_to(discards)
    take_over(card)


@game.may(cards=hand.choose(1, hand.size))
def redraw(cards: Cards) -> None:
    """Once there is a monster, any hand cards can be discarded, and as many drawn."""
    require(monster.exists)
    due.add(cards.size)
    cards.move_to(discards)


@game.may(verb="redraw", passing=True)
def redraw_nothing() -> None:
    """A redraw of no cards changes nothing."""
    require(empty_redraw == "yes", monster.exists)


def time_to_draw() -> Condition:
    done_eating = ~edible(row.first) & (owed == 0)
    return (due > 0) & ((settle == "draw-first") | done_eating)


@game.must()
def cannot_draw() -> None:
    """A draw that the stock cannot meet loses the game."""
    require(empty_stock == "failed-draw", time_to_draw(), stock.empty)
    game.lose()


@game.must(card=stock.top)
def draw(card: Card) -> None:
    """Cards that are due come from the top of the stock. Taking its last card loses the game."""
    require(time_to_draw())
    card.move_to(hand)
    due.add(-1)
    with when(stock.empty & (empty_stock == "last-card")):
        game.lose()


@game.must()
def bite() -> None:
    """The monster eats the first cookie when it is of its suit and outranks it."""
    require(edible(row.first))
    row.first.move_to(eaten)
    owed.add(1)


@game.must()
def win() -> None:
    """With the last cookie gone the game is won, and the hand goes with it."""
    require(row.empty)
    hand.move_to(discards)
    owed.set(0)
    due.set(0)
    game.win()


@game.must()
def net_off() -> None:
    """The card due for a new monster cancels against one of the discards for its bite."""
    require(settle == "net", due > 0, owed > 0)
    due.add(-1)
    owed.add(-1)


@game.must(cards=hand.choose(owed), allowing=[swap])
def discard(cards: Cards) -> None:
    """One hand card is discarded for each cookie eaten."""
    require(owed > 0)
    cards.move_to(discards)
    owed.set(0)


# The point `settle` says when a draw is due. The monster eats all that it can before the discard.
game.in_order([cannot_draw, draw], bite, net_off, discard)


@game.always(at_rest=True)
def hand_equals_cookies() -> Condition:
    """Between moves, the hand has as many cards as the row."""
    return hand.size == row.size


@game.always()
def equal_at_all_times() -> Condition:
    """The hand, with any cards being drawn, is never larger or smaller than the row."""
    require(equal_when == "always")
    return hand.size + due == row.size


@game.distance()
def cookies_left(player: Player) -> Number:
    return row.size
