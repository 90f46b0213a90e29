"""A relaxation of Klondike, which asks only in what order the columns' cards could leave their places.

Every card of the stock is taken to be at hand. A card that has left its column is put on the foundation here. If a
lower card of its suit is still in a column, it is stuck: it must really be lying on some card, which may in turn need
another. A card can leave only if there are enough cards that are not face down, and enough spaces, for all of that.
"""

from cardproof.models.language import Card, Condition, Game, Number, Numbers, either, require
from cardproof.models.language.readings import Point
from cardproof.models.language.zones import Pile

from ._tableau import Foundation, spaces, turn_up


def add_relaxed_game(game: Game, columns: Pile, foundation: Foundation, building: Point, filling: Point) -> None:
    def ladder_of(card: Card) -> Number:
        """A card can be built only on the next rank of its own ladder, such as red odd and black even cards."""
        by_colour = (card.rank + either(card.colour == "red", 1, 0)) % 2
        return either(building == "alternate", by_colour, either(building == "same-suit", card.suit + 0, 0))

    def has_room(column: Number) -> Condition:
        staying = columns.together.without(columns[column].first)
        hidden = staying.where(lambda card: card.is_face_down)
        stuck = foundation.cards.plus(columns[column].first).where(
            lambda card: staying.any(lambda other: (other.suit == card.suit) & (other.rank < card.rank))
        )

        def wanted(ladder: Number, rank: Number) -> Number:
            """How many cards of that ladder and rank must lie on another, for the sake of the stuck ones."""
            mine = stuck.where(lambda card: (ladder_of(card) == ladder) & (card.rank <= rank))
            in_place = staying.without(hidden).where(lambda card: (ladder_of(card) == ladder) & (card.rank <= rank))
            most = mine.greatest(
                lambda card: mine.of_rank(card.rank).size - in_place.count(lambda c: c.rank > card.rank)
            )
            return either(most > 0, most, 0)

        def holders(ladder: Number, rank: Number) -> Number:
            return game.deck.without(hidden).count(lambda card: (ladder_of(card) == ladder) & (card.rank == rank))

        king, ladders = game.deck.greatest(lambda card: card.rank), Numbers(0, 3)
        for_kings = either(filling == "kings", spaces(columns) + either(columns[column].size == 1, 1, 0), 0)
        return (ladders.total(lambda ladder: wanted(ladder, king)) <= for_kings) & ladders.all(
            lambda ladder: Numbers(2, king).all(lambda rank: wanted(ladder, rank - 1) <= holders(ladder, rank))
        )

    @game.pruning.relaxed(column=columns.copies)
    def uncovering(column: Number) -> None:
        """A deal is lost if its columns cannot be taken apart even with the whole stock at hand."""
        require(filling != "any", ~columns[column].empty, has_room(column))
        columns[column].first.move_to(foundation.cards)
        turn_up(columns[column])

    @game.pruning.relaxed()
    def uncovered() -> None:
        """With no card left in a column, the relaxed game is won."""
        require(filling != "any", columns.together.empty)
        game.win()
