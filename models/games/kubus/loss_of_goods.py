"""Loss of Goods (Varetap), invented by Kimberly Kubus."""

from cardproof.models.language import (
    JACK,
    Card,
    Condition,
    Game,
    Number,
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

game = Game("loss-of-goods", "Loss of Goods", players=range(2, 5), size=11)
hand, table, stock = game.hand("hand"), game.table("table"), game.stock("stock")
due = game.counter("due", 5)  # cards still to be drawn
owed = game.counter("owed", 51, per_player=True)  # cards still to be laid under compulsion
up = game.role("up")  # who has the turn once those are settled
game.deal(game.size, to=hand)

forced_cards = game.open_point(
    "forced-cards",
    "Does a card laid alone under compulsion have its special effect?",
    {"plain": "no", "special": "yes, and whoever earned the latest extra turn moves next"},
)
bare_table = game.open_point(
    "bare-table",
    "What does it mean that only one card can be laid on a bare table?",
    {"as-usual": "that laying one is the only move", "no-more": "that it earns no extra turn and forces no cards"},
)
matching = game.open_point(
    "match",
    "Which card of a stack must a hand match, to take it?",
    {"top": "the top card", "any": "any card in it"},
)
last_face = game.open_point(
    "last-face-card",
    "Does a face card that empties a hand still draw three cards?",
    {"draws": "yes, so its player stays in", "out": "no, its player is out at once"},
)
exact_hand = game.open_point(
    "exact-hand",
    "What if a six to ten is played against a hand of exactly that many cards?",
    {
        "spared": repair("its last card is spared, as in a smaller hand"),
        "emptied": "all are laid, and its player is out",
    },
)
last_card = game.open_point(
    "last-card",
    "What if a player's last card earns an extra turn?",
    {"out": repair("the card has its effect, its player is out, and the turn passes on")},
)


def still_in(player: Player) -> Condition:
    return ~hand[player].empty


def next_player() -> Player:
    return game.turn.next_where(still_in)


def take_effect(card: Card, goes_on: Condition | bool = True) -> None:
    """What a card laid alone does. `goes_on` says whether it can lead to more cards being laid."""
    victim = next_player()
    draws = (victim != game.turn) & (card.rank <= 5) & ~stock.empty
    lays = (victim != game.turn) & (card.rank >= 6) & (card.rank <= 10) & (hand[victim].size > 1) & goes_on
    with when((card.rank >= JACK) & (~hand.empty | (last_face == "draws"))):
        due.set(least(3, stock.size))
    with when(draws):
        due.set(least(card.rank, stock.size))
    with when(lays):
        asked, held = owed[victim] + card.rank, hand[victim].size
        owed[victim].set(either((exact_hand == "emptied") & (asked == held), held, least(asked, held - 1)))
    with when(draws | lays):
        with when(goes_on):
            up.set(game.turn)
        game.turn.set(victim)


@game.may(card=hand)
def solo(card: Card) -> None:
    """One card starts a stack. With an ace to five the next player draws that many, while the stock lasts; with a six
    to ten they lay that many, or from a smaller hand all but one. Either earns an extra turn, unless it does nothing.
    With a face card its own player draws up to three."""
    goes_on = ~table.empty | (bare_table == "as-usual")
    up.set(next_player())
    table.start_stack(card)
    take_effect(card, goes_on)


@game.may(card=hand, stack=table)
def cover(card: Card, stack: Stack) -> None:
    """Any card can go on any stack, where it has no effect."""
    with when(owed > 0):
        owed.add(-1)
    with otherwise():
        up.set(next_player())
    stack.cover(card)


@game.may(stack=table)
def take(stack: Stack) -> None:
    """Instead of laying a card, a player who holds the rank that a stack shows can take that stack into the hand."""
    deeper = (matching == "any") & stack.buried.any(lambda under: hand.any(lambda card: card.rank == under.rank))
    require(hand.any(lambda card: card.rank == stack.top.rank) | deeper)
    stack.move_to(hand)
    up.set(next_player())


@game.must(card=stock.top)
def draw(card: Card) -> None:
    """Cards that are due come from the stock, which is never refilled."""
    require(due > 0)
    card.move_to(hand)
    due.add(-1)


@game.must(card=hand, verb="solo", allowing=[cover])
def forced_lay(card: Card) -> None:
    """A player under compulsion picks each card, and lays it alone or on any stack."""
    require(owed > 0)
    owed.add(-1)
    table.start_stack(card)
    with when(forced_cards == "special"):
        take_effect(card)


@game.must()
def next_to_lay() -> None:
    """Someone whose forced cards were interrupted lays the rest of them."""
    require(forced_cards == "special", game.everyone.any(lambda player: owed[player] > 0))
    game.turn.set(game.turn.next_where(lambda player: owed[player] > 0))


@game.must()
def extra_turn_without_cards() -> None:
    """An extra turn can fall to a player who has just laid their last card."""
    require(~still_in(up))
    with when(last_card != "out"):
        gap("a player has an extra turn and may not pass, but has no card")
    up.set(up.next_where(still_in))


@game.must()
def win() -> None:
    """A player with no cards is out, and the last one left wins."""
    require(game.everyone.count(still_in) == 1)
    game.win(still_in)


@game.must()
def next_turn() -> None:
    """The turn goes to the next player who is still in, or back to the one who earned another."""
    require(game.turn != up)
    game.turn.set(up)


# A card has its whole effect before the turn moves on, and `last-face-card` says that a draw comes before being out.
game.in_order(draw, forced_lay, next_to_lay, extra_turn_without_cards, next_turn)
game.in_order(draw, win, next_turn)


@game.always(at_rest=True)
def no_need_to_pass() -> Condition:
    """Whoever has the turn can play."""
    return can(solo)


@game.always()
def last_card_is_never_forced() -> Condition:
    """Compulsion always leaves a player one card."""
    require(exact_hand == "spared")
    return game.everyone.all(lambda player: (owed[player] == 0) | (owed[player] < hand[player].size))


@game.always()
def only_the_winner_holds_cards() -> Condition:
    """At the end the winner holds cards, and nobody else does."""
    require(game.over)
    return game.everyone.all(lambda one: (game.won(one) & still_in(one)) | (~game.won(one) & ~still_in(one)))


@game.lemma()
def someone_is_in() -> Condition:
    """Some hand always has a card."""
    require(exact_hand == "spared")
    return game.everyone.any(still_in)


@game.example({"hand 1": "5C 9C", "hand 2": "2C", "stock": "3C 3D 3H 3S 4C 4D"}, ["solo 5C"])
def five_draws_five() -> Condition:
    """A five laid alone makes the next player draw five cards, and its player goes again."""
    return (hand[game.player(2)].size == 6) & (game.turn == game.player(1))


@game.example({"hand 1": "AC 9C", "hand 2": "2C", "stock": "3C 3D"}, ["solo AC"])
def ace_draws_one() -> Condition:
    """An ace counts as one."""
    return hand[game.player(2)].size == 2


@game.distance()
def cards_behind(player: Player) -> Number:
    return game.everyone.total(lambda other: hand[other].size) - 2 * hand[player].size
