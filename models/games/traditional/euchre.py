"""Euchre: one hand, for two teams of two. Traditional."""

from cardproof.models.language import (
    ACE,
    JACK,
    SUITS,
    Card,
    Condition,
    Game,
    Named,
    Number,
    Player,
    either,
    lookup,
    pack,
    require,
    variant,
    when,
)

game = Game("euchre", "Euchre", players=4, size=5, deck=pack(ranks="9TJQKA"), teams=[(1, 3), (2, 4)])
hand, upcard, discarded = game.hand(), game.slot("upcard"), game.heap("discarded", seen_by="nobody")
played, taken = game.slot("played", per_player=True), game.heap("taken")
phase = game.named("phase", ["ordering", "calling", "discarding", "declaring", "playing"])
trump, maker, alone = game.named("trump", ["none", *SUITS]), game.role("maker"), game.flag("alone")
leader, tricks = game.role("leader"), game.counter("tricks", 5, per_player=True)
score = game.score(minimum=-4, maximum=4)
game.deal(game.size, to=hand, in_rounds=True)
game.deal(1, to=upcard)
dealer = game.player(4)

last_word = game.open_point(
    "last-word",
    "May the dealer pass when nobody else has named a trump suit?",
    {"stuck": "no: the dealer has to name one", "pass": variant("yes, and nobody scores")},
)

SAME_COLOUR = {"clubs": "spades", "spades": "clubs", "diamonds": "hearts", "hearts": "diamonds"}
trick = played.together


def suit_of(card: Card) -> Named:
    """The other jack of the trumps' colour is a trump too."""
    return either((card.rank == JACK) & (lookup(card.suit, SAME_COLOUR) == trump), trump, card.suit)


led = suit_of(played[leader])


def strength(card: Card) -> Number:
    """The jack of trumps, the other jack, the other trumps, and then the suit led. Aces are high."""
    height = either(card.rank == ACE, 14, card.rank)
    among_trumps = either(card.rank == JACK, either(card.suit == trump, 16, 15), height)
    return either(suit_of(card) == trump, 20 + among_trumps, either(suit_of(card) == led, height, 0))


def plays(player: Player) -> Condition:
    return ~alone | (player != game.partner_of(maker))


def make(suit: Named) -> None:
    trump.set(suit)
    maker.set(game.turn)


@game.may(suit=SUITS)
def order_up(suit: Named) -> None:
    """In the first round, a player may make the upcard's suit trumps. The dealer then has to discard."""
    require(phase == "ordering", suit == upcard.suit)
    make(suit)
    phase.set("discarding")
    game.turn.set(dealer)


@game.may(suit=SUITS)
def call(suit: Named) -> None:
    """In the second round, a player may make any other suit trumps."""
    require(phase == "calling", suit != upcard.suit)
    make(suit)
    phase.set("declaring")


@game.may()
def pass_() -> None:
    """A player may leave the choice to the next. After the dealer, the second round starts."""
    require(phase <= "calling")
    with when(game.turn == dealer):
        with when(phase == "calling"):
            game.tie()
        phase.set("calling")
    game.end_turn()


@game.must_not(pass_)
def dealer_is_stuck() -> Condition:
    """In the second round the dealer cannot pass."""
    return (last_word == "stuck") & (phase == "calling") & (game.turn == dealer)


@game.must(card=hand)
def discard(card: Card) -> None:
    """The dealer puts a card away, face down, and takes the upcard in its place."""
    require(phase == "discarding")
    card.move_to(discarded)
    upcard.move_to(hand)
    phase.set("declaring")
    game.turn.set(maker)


def start_play() -> None:
    phase.set("playing")
    leader.set(dealer.next_where(plays))
    game.turn.set(leader)


@game.may()
def go_alone() -> None:
    """The maker of trumps may have their partner sit the hand out. The first player after the dealer leads."""
    require(phase == "declaring")
    alone.set()
    start_play()


@game.may()
def with_partner() -> None:
    """Or the two play together."""
    require(phase == "declaring")
    start_play()


@game.may(card=hand)
def play(card: Card) -> None:
    """Each player in turn plays one card to the trick."""
    require(phase == "playing", played.empty)
    card.move_to(played)
    game.turn.set(either(plays(game.turn.next), game.turn.next, game.turn.next.next))


@game.must_not(play)
def follow_suit(card: Card) -> Condition:
    """A player who has a card of the suit led plays one."""
    return (suit_of(card) != led) & hand.any(lambda other: suit_of(other) == led)


@game.must()
def take_trick() -> None:
    """The strongest card takes the trick. Its player leads next."""
    require(trick.size == either(alone, 3, 4))
    leader.set(game.everyone.highest(lambda player: strength(played[player])))
    trick.move_to(taken)
    tricks[leader].add(1)
    game.turn.set(leader)


@game.must()
def end_hand() -> None:
    """Makers gain 1 for most tricks, 2 for all, or 4 alone; else they lose 2. The others score the opposite."""
    require(phase == "playing", hand.empty)
    makers = game.team_of(maker)
    made = makers.total(lambda player: tricks[player])
    gain = either(made == game.size, either(alone, 4, 2), either(2 * made > game.size, 1, -2))
    for player in game.everyone:
        score[player].set(either(makers.has(player), gain, -gain))
    game.win(lambda player: score[player] > 0)


game.in_order(take_trick, end_hand)


@game.always()
def partners_score_alike() -> Condition:
    """Partners have the same score."""
    return game.everyone.all(lambda player: score[player] == score[game.partner_of(player)])


@game.sometimes()
def lone_march() -> Condition:
    """A player can take every trick alone."""
    return score[maker] == 4
