"""Hearts, for four: avoid taking hearts and the queen of spades. Traditional."""

from cardproof.models.language import (
    ACE,
    HEARTS,
    Card,
    Cards,
    Condition,
    Game,
    Number,
    Player,
    either,
    least,
    lookup,
    otherwise,
    require,
    variant,
    when,
)

game = Game("hearts", "Hearts", players=4, size=13)
hand, passed = game.hand(), game.hand("passed")
played, taken = game.slot("played", per_player=True), game.heap("taken", per_player=True)
score, leader = game.score(minimum=0, maximum=125), game.role("leader")
phase = game.named("phase", ["passing", "playing"])
hands_played = game.counter("hands played", 3)  # counted round in fours
game.deal(game.size, to=hand, in_rounds=True)

first_pass = game.open_point(
    "pass",
    "Which way are three cards passed? In a match this is for the first hand, and the others go on from it.",
    {
        "left": "to the next player",
        "right": variant("to the previous player"),
        "across": variant("to the player opposite"),
        "none": variant("everyone keeps their cards"),
    },
)
length = game.open_point(
    "length", "How long is a game?", {"hand": "one hand", "match": variant("hands, until someone has 100 points")}
)

WAYS = dict(enumerate(["left", "right", "across", "none"]))
way = lookup((sum(either(first_pass == name, place, 0) for place, name in WAYS.items()) + hands_played) % 4, WAYS)
trick, led = played.together, played[leader].suit
is_first_trick = taken.together.empty
MOON = 26


def points(card: Card) -> Number:
    return either(card.suit == HEARTS, 1, either(card == "QS", 13, 0))


def height(card: Card) -> Number:
    return either(card.rank == ACE, 14, card.rank)


def receiver(giver: Player) -> Player:
    return either(way == "left", giver.next, either(way == "right", giver.previous, giver.next.next))


@game.simultaneous(cards=hand.choose(least(3, game.size)))
def pass_(cards: Cards) -> None:
    """Everyone picks three cards to pass, before seeing any that they will get."""
    require(phase == "passing", way != "none", passed.empty)
    cards.move_to(passed)


@game.must()
def pick_up() -> None:
    """The passed cards are picked up. Whoever now has the two of clubs is to lead."""
    require(phase == "passing")
    for player in game.everyone:
        passed[player].move_to(hand[receiver(player)])
    leader.set(game.everyone.the(lambda player: hand[player].has("2C")))
    game.turn.set(leader)
    phase.set("playing")


@game.may(card=hand)
def play(card: Card) -> None:
    """Each player in turn plays one card to the trick."""
    require(played.empty)
    card.move_to(played)
    game.end_turn()


@game.must_not(play)
def two_of_clubs_leads(card: Card) -> Condition:
    """The first trick starts with the two of clubs."""
    return is_first_trick & trick.empty & (card != "2C")


@game.must_not(play)
def follow_suit(card: Card) -> Condition:
    """A player who has a card of the suit led plays one."""
    return (card.suit != led) & ~hand.of_suit(led).empty


@game.must_not(play)
def no_points_at_first(card: Card) -> Condition:
    """No card that scores goes on the first trick, unless the hand has nothing else."""
    return is_first_trick & (points(card) > 0) & hand.any(lambda other: points(other) == 0)


@game.must_not(play)
def hearts_wait(card: Card) -> Condition:
    """No heart is led before a card that scores has been played, unless the hand has nothing else."""
    unbroken = taken.together.total(points) == 0
    return trick.empty & unbroken & (card.suit == HEARTS) & hand.any(lambda other: other.suit != HEARTS)


@game.must()
def take_trick() -> None:
    """The highest card of the suit led takes the trick and its points. Its player leads next."""
    require(trick.size == 4)
    winner = game.everyone.highest(lambda player: either(played[player].suit == led, height(played[player]), 0))
    leader.set(winner)
    score[leader].add(trick.total(points))
    trick.move_to(taken[leader])
    game.turn.set(leader)


@game.must()
def end_hand() -> None:
    """Whoever took all 26 points scores none, and the others 26 each. When play ends, the fewest points win."""
    require(hand.together.empty)
    with when(game.everyone.any(lambda player: taken[player].total(points) == MOON)):
        for player in game.everyone:
            score[player].add(either(taken[player].total(points) == MOON, -MOON, MOON))
    with when((length == "hand") | game.everyone.any(lambda player: score[player] >= 100)):
        game.win(lambda player: game.everyone.all(lambda other: score[player] <= score[other]))
    with otherwise():
        hands_played.set((hands_played + 1) % 4)
        phase.set("passing")
        game.deal_again()


game.in_order(pass_, pick_up)
game.in_order(take_trick, end_hand)


@game.always()
def points_add_up() -> Condition:
    """A single hand ends with as many points scored as the deck has, or three times as many."""
    require(game.over, length == "hand")
    return game.everyone.total(lambda player: score[player]).one_of(game.deck.total(points), 3 * MOON)


@game.lemma()
def two_of_clubs_opens() -> Condition:
    """The first trick's leader holds the two of clubs, and then has led it."""
    require(phase == "playing", is_first_trick)
    return either(trick.empty, hand[leader].has("2C"), played[leader] == "2C")


@game.sometimes()
def moon_is_shot() -> Condition:
    """One player can take every point."""
    require(game.over)
    return game.everyone.any(lambda player: taken[player].total(points) == game.deck.total(points))
