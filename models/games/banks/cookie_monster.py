"""Cookie Monster for two or more, invented by James Banks."""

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
    gap,
    house_rule,
    repair,
    require,
    variant,
    when,
)

game = Game("cookie-monster", "Cookie Monster", players=range(2, 7), size=(4, 5), no_player_limit=True)
row, hand = game.pile("row", per_player=True), game.hand("hand")
monster = game.slot("monster", per_player=True)
stock, eaten, discards = game.stock("stock", at_least=1), game.heap("eaten"), game.heap("discards")
due = game.counter("due", 51)  # cards still to be drawn
owed = game.counter("owed", 25)  # cards still to be discarded, one for each cookie eaten
turn_over, finished, cleared = game.flag("turn over"), game.flag("finished"), game.flag("cleared")
swapped, traded = game.flag("swapped"), game.flag("traded")
lucky_card, declared = game.mark("lucky card"), game.flag("declared", per_player=True)
worst_loser = game.flag("worst loser", per_player=True)
game.deal(game.size, to=row)
game.deal(game.size, to=hand)

ace = game.open_point(
    "ace", "Does the ace rank lowest or highest?", {"low": "it is the lowest rank", "high": "it is above the king"}
)
empty_stock = game.open_point(
    "empty-stock",
    "When does running out of stock end the game?",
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
first_turn = game.open_point(
    "first-turn",
    "Does placing the first monster end the turn?",
    {"goes-on": "only if a bite leads to a discard", "ends": "it is the whole turn"},
)
trading = game.open_point(
    "trade",
    "What can be traded?",
    {"even": "one card for one", "none": "nothing, as nobody agrees", "uneven": "any numbers, at least one each way"},
)
swaps = game.open_point(
    "swaps", "How many swaps and trades can a turn have?", {"any": "there is no limit", "one": repair("one of each")}
)
tie = game.open_point("tie", "Who is the worst loser in a tie?", {"shared": repair("all who have the most cookies")})
lucky = game.open_point("lucky", "Is there a lucky card?", {"off": "no", "on": variant("one card is marked")})
lucky_ban = game.open_point(
    "lucky-ban",
    "Which discards does the lucky card forbid?",
    {
        "voluntary": repair("redraws and replacements; a bite is still paid for, and the holder may pass"),
        "all": "every one",
        "that-card": "only that of the lucky card itself",
    },
)
lucky_lasts = game.open_point(
    "lucky-lasts",
    "How long does a declaration of the lucky card hold?",
    {"while-held": "while the card stays in that hand", "one-turn": "for the holder's next turn"},
)


def height(card: Card) -> Number:
    return either((ace == "high") & (card.rank == ACE), KING + 1, card.rank)


def matches(one: Card, other: Card) -> Condition:
    return (one.suit == other.suit) | (one.rank == other.rank)


def edible(card: Card) -> Condition:
    return (card.suit == monster.suit) & (height(card) > height(monster))


def replace_with(card: Card) -> None:
    monster.move_to(discards)
    card.move_to(monster)
    due.add(1)
    turn_over.set()


@game.chance(card=game.deck)
def mark_lucky(card: Card) -> None:
    """One card of the deck can be told by its back."""
    require(lucky == "on", ~lucky_card.exists)
    lucky_card.set(card)


@game.may(card=hand, name="monster")
def first_monster(card: Card) -> None:
    """A player opens by making any hand card their monster. A card is drawn in its place."""
    require(monster.empty)
    card.move_to(monster)
    due.add(1)
    turn_over.set(first_turn == "ends")


@game.may(mine=hand, cookie=row)
def swap(mine: Card, cookie: Card) -> None:
    """A hand card and a cookie of the same suit or rank change places."""
    require(monster.exists | (early_swap == "yes"), ~swapped, matches(mine, cookie))
    require((owed == 0) | ((discarding == "after-feeding") & ~turn_over & (cookie == row.first) & edible(mine)))
    exchange(mine, cookie)
    swapped.set(swaps == "one")


@game.may(mine=hand, partner=game.opponents, theirs=lambda partner: hand[partner])
def trade(mine: Card, partner: Player, theirs: Card) -> None:
    """Two players each pick a card of their own, and exchange them unseen."""
    require(trading == "even", monster.exists, ~traded)
    exchange(mine, theirs)
    traded.set(swaps == "one")


@game.may(
    mine=hand.choose(1, hand.size),
    partner=game.opponents,
    theirs=lambda partner: hand[partner].choose(1, hand[partner].size),
    verb="trade",
)
def trade_several(mine: Cards, partner: Player, theirs: Cards) -> None:
    """Two players exchange any numbers of cards unseen, so long as neither gives for nothing."""
    require(trading == "uneven", monster.exists, ~traded)
    mine.move_to(hand[partner])
    theirs.move_to(hand)
    traded.set(swaps == "one")


@game.may(card=hand)
def replace(card: Card) -> None:
    """A hand card of the monster's suit or rank takes over. The old monster is discarded, and a card is drawn."""
    require(matches(card, monster))
    replace_with(card)


@game.may(card=row, verb="replace")
def replace_from_row(card: Card) -> None:
    """A cookie of the monster's suit or rank takes over in the same way. Taking the last one wins."""
    require(new_monster == "hand-or-row", matches(card, monster))
    replace_with(card)


@game.may(cards=hand.choose(1, hand.size))
def redraw(cards: Cards) -> None:
    """Once there is a monster, any hand cards can be discarded, and as many drawn."""
    require(monster.exists)
    due.add(cards.size)
    cards.move_to(discards)
    turn_over.set()


@game.may(verb="redraw", passing=True)
def redraw_nothing() -> None:
    """A redraw of no cards only ends the turn."""
    require(empty_redraw == "yes", monster.exists)
    turn_over.set()


@game.may(holder=game.opponents)
def declare(holder: Player) -> None:
    """A player points out that an opponent holds the lucky card."""
    require(lucky == "on", monster.exists, hand[holder].has(lucky_card), ~declared[holder])
    declared[holder].set()


@game.may(passing=True)
def pass_() -> None:
    """Someone declared to hold the lucky card can end their turn without a discard."""
    require(lucky == "on", lucky_ban == "voluntary", declared, monster.exists)
    turn_over.set()


@game.must()
def declaration_lapses() -> None:
    """A declaration ends when the lucky card leaves that hand."""
    require(lucky == "on", lucky_lasts == "while-held")
    require(game.everyone.any(lambda player: declared[player] & ~hand[player].has(lucky_card)))
    declared.set_for(lambda player: declared[player] & hand[player].has(lucky_card))


@game.must()
def name_worst_loser() -> None:
    """However the game ends, whoever has the most cookies is the worst loser."""
    require(finished)
    worst_loser.set_for(lambda player: game.everyone.all(lambda other: row[other].size <= row[player].size))
    with when((tie != "shared") & (game.everyone.count(lambda player: worst_loser[player]) > 1)):
        gap("two or more players tie for the most cookies")
    game.win(lambda player: cleared & row[player].empty)


def time_to_draw() -> Condition:
    done_eating = ~edible(row.first) & (owed == 0)
    return (due > 0) & ((settle == "draw-first") | done_eating)


@game.must()
def cannot_draw() -> None:
    """A draw that the stock cannot meet loses the game for everyone."""
    require(empty_stock == "failed-draw", time_to_draw(), stock.empty)
    finished.set()


@game.must(card=stock.top)
def draw(card: Card) -> None:
    """Cards that are due come from the top of the stock. Taking its last card loses the game for everyone."""
    require(time_to_draw())
    card.move_to(hand)
    due.add(-1)
    finished.set(stock.empty & (empty_stock == "last-card"))


@game.must()
def bite() -> None:
    """The monster eats the first cookie when it is of its suit and outranks it."""
    require(edible(row.first))
    row.first.move_to(eaten)
    owed.add(1)


@game.must()
def win() -> None:
    """The first player with no cookies wins, and their hand goes with the last one."""
    require(row.empty)
    hand.move_to(discards)
    owed.set(0)
    due.set(0)
    cleared.set()
    finished.set()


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
    turn_over.set()


@game.must()
def next_turn() -> None:
    """A discard of any kind ends the turn."""
    require(turn_over)
    for flag in turn_over, swapped, traded:
        flag.clear()
    with when((lucky == "on") & (lucky_lasts == "one-turn")):
        declared.clear()
    game.end_turn()


# The point `settle` says when a draw is due. The monster eats all that it can before the discard, which ends the turn.
game.in_order(name_worst_loser, [cannot_draw, draw], bite, net_off, discard, next_turn)
game.in_order(name_worst_loser, win, next_turn)
game.in_order(declaration_lapses, next_turn)


@game.must_not(redraw, replace, replace_from_row, discard)
def no_discard() -> Condition:
    """Someone declared to hold the lucky card cannot discard."""
    return (lucky == "on") & (lucky_ban == "all") & declared


@game.must_not(redraw, replace, replace_from_row)
def no_voluntary_discard() -> Condition:
    """Someone declared to hold the lucky card cannot redraw, or replace their monster."""
    return (lucky == "on") & (lucky_ban == "voluntary") & declared


@game.must_not(redraw, discard)
def lucky_card_stays(cards: Cards) -> Condition:
    """Once declared, the lucky card cannot be discarded."""
    return (lucky == "on") & (lucky_ban == "that-card") & declared & cards.has(lucky_card)


@game.always(at_rest=True)
def hand_equals_cookies() -> Condition:
    """Between moves, each hand has as many cards as its row."""
    return game.everyone.all(lambda player: hand[player].size == row[player].size)


@game.always()
def equal_at_all_times() -> Condition:
    """The hand in play, with any cards being drawn, is never larger or smaller than its row."""
    require(equal_when == "always")
    return hand.size + due == row.size


@game.distance()
def cookies_left(player: Player) -> Number:
    return row[player].size
