"""Container, invented by Kimberly Kubus."""

from cardproof.models.language import (
    ACE,
    KING,
    Card,
    Condition,
    Game,
    Number,
    Numbers,
    Player,
    can,
    either,
    least,
    repair,
    require,
    when,
)

game = Game("container", "Container", players=(3, 4), size=9, players_mentioned=[5])
hand, roaches = game.hand("hand"), game.heap("roaches", per_player=True)
top = game.slot("top", copies=4)  # stacks 1 and 2 are the first container, 3 and 4 the second
covered, stock = game.heap("covered"), game.stock("stock")
due = game.counter("due", 2)  # cards still to be drawn for a roach
unbuilt = game.counter("unbuilt", 4)  # stacks still to be started after a pick-up
game.deal(game.size, to=hand)
game.deal(1, to=top)
game.deal(least(2, game.size), to=roaches)
STACKS, CONTAINERS = Numbers(1, 4), Numbers(1, 2)

rest = game.open_point(
    "rest",
    "Are the undealt cards out of the game, or there to be drawn?",
    {"stock": repair("they stay, face down, for roaches"), "out": repair("they are out, so a roach draws nothing")},
)
both = game.open_point(
    "ace-and-king", "Is a container that shows an ace and a king open?", {"closed": repair("no, the king prevails")}
)

is_open = game.fact("open", about=CONTAINERS, default=True)


def shows(container: Number, rank: int) -> Condition:
    return (top[2 * container - 1].rank == rank) | (top[2 * container].rank == rank)


@is_open.ruling(True)
def ace_opens(container: Number) -> Condition:
    """A container that shows an ace is open."""
    return shows(container, ACE) & ~((both == "closed") & shows(container, KING))


@is_open.ruling(False)
def king_closes(container: Number) -> Condition:
    """A container that shows a king is closed."""
    return shows(container, KING)


def special(card: Card) -> Condition:
    return card.rank.one_of(ACE, KING)


def fits(card: Card, stack: Number) -> Condition:
    neighbours = card.rank.one_of(top[stack].rank - 1, top[stack].rank + 1) & ~special(top[stack])
    return special(card) | (neighbours & is_open(either(stack <= 2, 1, 2)))


def cover(stack: Number, card: Card) -> None:
    top[stack].move_to(covered)
    card.move_to(top[stack])


@game.may(stack=STACKS, card=hand)
def play(stack: Number, card: Card) -> None:
    """One card goes on a stack of an open container whose top is one rank away, and no ace or king. An ace or a king
    goes on any stack. An empty hand wins, whatever roaches are left."""
    require(fits(card, stack))
    cover(stack, card)
    with when(hand.empty):
        game.win()
    game.end_turn()


@game.may(stack=STACKS, card=roaches)
def roach(stack: Number, card: Card) -> None:
    """A roach can be played in place of a hand card. The next player then draws two cards, or as many as are left."""
    require(fits(card, stack))
    cover(stack, card)
    due.set(either(rest == "out", 0, least(2, stock.size)))
    game.end_turn()


@game.may()
def pick_up() -> None:
    """A player whose hand has nothing to play, and who uses no roach, takes both containers into the hand."""
    require(~can(play))
    covered.move_to(hand)
    top.together.move_to(hand)
    unbuilt.set(4)


@game.must(card=hand)
def rebuild(card: Card) -> None:
    """Whoever picked up starts the four stacks again, each with any hand card. That ends the turn."""
    require(unbuilt > 0)
    card.move_to(top[5 - unbuilt])
    unbuilt.add(-1)
    with when(unbuilt == 0):
        game.end_turn()


@game.must(card=stock.top)
def draw(card: Card) -> None:
    """The player after a roach draws from the undealt cards, and then takes their turn."""
    require(due > 0)
    card.move_to(hand)
    due.add(-1)


@game.must_not(draw)
def rest_is_out() -> Condition:
    """The undealt cards take no part in the game."""
    return rest == "as-written"


@game.always()
def enough_to_rebuild() -> Condition:
    """Whoever rebuilds has a card for each stack and one to spare, so rebuilding never fails and never wins."""
    require(unbuilt > 0)
    return hand.size > unbuilt


@game.always()
def four_stacks() -> Condition:
    """Each stack has a top card, unless it has yet to be rebuilt."""
    built = 4 - unbuilt
    return STACKS.all(lambda stack: (top[stack].exists & (stack <= built)) | (top[stack].empty & (stack > built)))


@game.always()
def roaches_never_return() -> Condition:
    """Nobody has more than two roaches."""
    return game.everyone.all(lambda player: roaches[player].size <= 2)


@game.always(at_rest=True)
def locked_out() -> Condition:
    """With both containers closed, a hand with no ace or king cannot play."""
    require(~CONTAINERS.any(is_open), ~hand.any(special))
    return ~can(play)


@game.sometimes(at_rest=True)
def one_closed_one_open() -> Condition:
    """One container can be open while the other is closed."""
    return CONTAINERS.count(is_open) == 1


@game.sometimes()
def win_with_roaches_left() -> Condition:
    """A player can win without having used both roaches."""
    return game.everyone.any(lambda player: game.won(player) & ~roaches[player].empty)


TOPS = {"top 1": "7C", "top 2": "8C", "top 3": "6C", "top 4": "TC"}


@game.example({**TOPS, "hand 1": "5 6 7 8 9"})
def on_a_seven() -> Condition:
    """A seven takes a six or an eight."""
    playable = hand.where(lambda card: fits(card, STACKS.the(lambda stack: top[stack].rank == 7)))
    return (playable.size == 2) & (playable.of_rank(6, 8).size == 2)


@game.example({**TOPS, "roaches 1": "7 A"})
def roaches_play_as_usual() -> Condition:
    """A seven among the roaches goes only on an eight or a six, and an ace anywhere."""
    ace = roaches.of_rank(ACE).all(lambda card: STACKS.all(lambda stack: fits(card, stack)))
    return ace & roaches.of_rank(7).all(lambda card: STACKS.count(lambda stack: fits(card, stack)) == 2)


@game.distance()
def cards_held(player: Player) -> Number:
    return hand[player].size
