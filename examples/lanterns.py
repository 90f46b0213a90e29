"""Lanterns: a small game with cards of its own. Everyone shows a light at once, and the brightest takes them all."""

from cardproof.models.language import Game, either, face, require, when

deck = [
    face("firefly", 3, glow=1),
    face("candle", 3, glow=2),
    face("lantern", 2, glow=3),
    face("gust", 1, glow=0, blows=True),
]
game = Game("lanterns", "Lanterns", players=(2, 3), size=3, deck=deck)
hand, shown, spent = game.hand(), game.slot("shown", per_player=True), game.heap("spent")
score = game.score(minimum=0, maximum=9)
game.deal(game.size, to=hand)
lights = shown.together


@game.simultaneous(card=hand)
def show(card):
    """Everyone picks a card, and all are shown at once."""
    require(shown.empty, ~hand.empty)
    card.move_to(shown)


@game.must()
def compare():
    """The brightest card scores a point for each card shown. In a gust the dimmest light does. A tie scores nothing."""
    require(~lights.empty)
    windy = lights.any(lambda card: card.blows)
    burning = game.everyone.where(lambda player: ~shown[player].blows)
    winner = burning.highest(lambda player: either(windy, -shown[player].glow, shown[player].glow))
    with when(game.everyone.has(winner)):
        score[winner].add(lights.size)
    lights.move_to(spent)
    with when(hand.empty):
        game.win(lambda player: score[player] == game.everyone.greatest(lambda other: score[other]))


@game.always()
def points_come_from_cards():
    """No more points are scored than cards have been shown."""
    return game.everyone.total(lambda player: score[player]) <= spent.size
