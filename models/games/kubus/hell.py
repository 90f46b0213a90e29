"""Hell (Helvete), invented by Kimberly Kubus."""

from cardproof.models.language import (
    ACE,
    JACK,
    Card,
    Cards,
    Condition,
    Game,
    Number,
    Player,
    can,
    either,
    least,
    otherwise,
    repair,
    require,
    when,
)

game = Game("hell", "Hell", players=range(2, 7), size=7)
hand, top, covered = game.hand("hand"), game.slot("top"), game.heap("covered")
stock, discards = game.stock("stock"), game.heap("discards")
drawing, drawn = game.flag("drawing"), game.counter("drawn", 3)
penalty = game.counter("penalty", 3)  # cards that the next player still has to draw for a six
shedding = game.flag("shedding")
game.deal(game.size, to=hand)
game.deal(1, to=top)

seven = game.open_point(
    "seven",
    "Does a seven oblige its player to discard?",
    {"compulsory": "yes, and the choice is only of which cards", "optional": "no, they can keep their hand"},
)
short_seven = game.open_point(
    "short-seven",
    "What does a seven discard from a hand of one or two cards?",
    {"all": repair("all of them, which wins"), "none": repair("nothing")},
)
drawing_rule = game.open_point(
    "draws",
    "Can a player who cannot play pass before drawing three cards?",
    {"all-three": "no, they draw until they can play, or have three", "optional": "yes, drawing is up to them"},
)
declining = game.open_point(
    "declining",
    "Can a player who draws a playable card, and keeps it, draw again?",
    {"pass": "no, they pass", "draw-on": "yes, up to three cards in all"},
)
reshuffling = game.open_point(
    "reshuffle",
    "When is the playing field shuffled into a new stock?",
    {"at-once": "as soon as the stock is empty", "when-needed": "only when someone has to draw"},
)
empty_stock = game.open_point(
    "empty-stock",
    "What if a card is owed, with nothing to draw or reshuffle?",
    {"no-draw": repair("it is not drawn")},
)
stalemate = game.open_point(
    "stalemate",
    "What if there is nothing to draw, and nobody can cover the top card?",
    {"fewest-cards": repair("the game ends, and all who hold the fewest cards win")},
)


def fits(card: Card) -> Condition:
    two_on_a_face = (card.rank == 2) & (top.rank >= JACK)
    return (card.rank > top.rank) | (card.rank == ACE) | two_on_a_face


def nothing_to_draw() -> Condition:
    return stock.empty & covered.empty


def excused() -> Condition:
    return nothing_to_draw() & (empty_stock == "no-draw")


def end_turn() -> None:
    drawn.set(0)
    game.end_turn()


@game.may(card=hand)
def play(card: Card) -> None:
    """One card covers a lower one. An ace covers anything and anything covers an ace; a two also covers a face card.
    A six earns another turn, and costs the next player three cards. A seven lets three more cards go."""
    require(fits(card))
    top.move_to(covered)
    card.move_to(top)
    drawn.set(0)
    with when(hand.empty):
        game.win()
    with when(card.rank == 6):
        penalty.set(3)
    with otherwise():
        shedding.set((card.rank == 7) & ((hand.size >= 3) | (short_seven != "none")))
        with when(~shedding):
            end_turn()


@game.may()
def draw() -> None:
    """A player who cannot play draws a card, up to three in a turn."""
    require(drawn < 3, ~excused(), ~can(play) | ((drawn > 0) & (declining == "draw-on")))
    drawing.set()


@game.may(passing=True)
def pass_() -> None:
    """A player passes who still cannot play, or who would rather keep a playable card just drawn."""
    done_drawing = (drawn == 3) | excused() | (drawing_rule == "optional")
    require((can(play) & (drawn > 0)) | (~can(play) & done_drawing))
    end_turn()


@game.may()
def keep() -> None:
    """The player of a seven may decline its discard."""
    require(seven == "optional", shedding)
    shedding.clear()
    end_turn()


@game.must(cards=hand.choose(either(short_seven == "all", least(3, hand.size), 3)), allowing=[keep])
def shed(cards: Cards) -> None:
    """After a seven, three cards of the player's choice leave the game for good. An empty hand wins."""
    require(shedding)
    cards.move_to(discards)
    shedding.clear()
    with when(hand.empty):
        game.win()
    end_turn()


@game.must(card=stock.top)
def turn_up(card: Card) -> None:
    """The first card of a new stock is turned up, with no effect of its own."""
    require(top.empty)
    card.move_to(top)


@game.must()
def reshuffle() -> None:
    """The whole playing field, top card included, replaces an empty stock."""
    require(stock.empty, ~covered.empty, (reshuffling == "at-once") | drawing | (penalty > 0))
    top.move_to(stock)
    covered.move_to(stock)


@game.must()
def penalty_lapses() -> None:
    """What cannot be drawn for a six is let off."""
    require(penalty > 0, excused())
    penalty.set(0)


@game.must(card=stock.top)
def take_card(card: Card) -> None:
    """The top of the stock goes to the player who draws, or after a six to the next player."""
    require(drawing | (penalty > 0))
    with when(drawing):
        card.move_to(hand)
        drawing.clear()
        drawn.add(1)
    with otherwise():
        card.move_to(hand[game.turn.next])
        penalty.add(-1)


@game.must()
def nobody_can_play() -> None:
    """With nothing to draw and a top card that no hand can cover, the smallest hands win."""
    require(stalemate == "fewest-cards", nothing_to_draw(), game.everyone.all(lambda player: ~hand[player].any(fits)))
    game.win(lambda player: game.everyone.all(lambda other: hand[player].size <= hand[other].size))


@game.always(at_rest=True)
def six_needs_a_low_card() -> Condition:
    """A six is playable only on an ace, two, three, four or five."""
    require(hand.of_rank(6).any(fits))
    return top.rank <= 5


@game.always(at_rest=True)
def anything_covers_an_ace() -> Condition:
    """With an ace on top, every card in the hand is playable."""
    require(top.rank == ACE)
    return hand.all(fits)


@game.always(at_rest=True)
def everyone_holds_a_card() -> Condition:
    """Until someone wins, there is a top card and no hand is empty."""
    return top.exists & game.everyone.all(lambda player: ~hand[player].empty)


@game.always()
def discards_come_in_threes() -> Condition:
    """While play goes on, the cards out of the game are a multiple of three."""
    require(~game.over)
    return discards.size % 3 == 0


@game.lemma()
def a_card_to_turn_up() -> Condition:
    """The top card is missing only just after a reshuffle, which leaves a stock."""
    return top.exists | ~stock.empty


@game.example({"top": "5C", "hand 1": "6C 9C", "hand 2": "2C", "stock": "3C 3D 3H 3S"}, ["play 6C"])
def six_on_a_five() -> Condition:
    """A six on a five makes the next player draw three, and its player goes again."""
    return (hand[game.player(2)].size == 4) & (game.turn == game.player(1))


@game.distance()
def cards_held(player: Player) -> Number:
    return hand[player].size
