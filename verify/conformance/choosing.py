"""Moves that are nearly legal, which is where an implementation goes wrong."""

from collections.abc import Iterator
from random import Random

from ...models import Card, IllegalMove, Move, State
from ...models.interpreter.play import take_step


def near_misses(state: State, legal: list[Move], random: Random, tries: int) -> Iterator[tuple[Move, IllegalMove]]:
    """Legal moves with an argument changed, added or dropped, or with another verb; each with why it is illegal."""
    book, seen = state.variant.book, set()
    verbs = sorted({rule.verb for rule in book.rules if rule.kind == "may" or (rule.params and not rule.is_luck)})
    in_sight = [card for card in state.variant.deck if card not in state.zone(book.dealing.stock.name)]
    for _ in range(tries):
        model = random.choice(legal) if legal else Move(random.choice(verbs))
        verb, args, card = model.verb, list(model.args), random.choice(in_sight or state.variant.deck)
        change, at = random.randrange(5), random.randrange(len(args) or 1)
        if change == 0:
            verb = random.choice(verbs)
        elif change == 1 or not args:
            args.insert(at, card)
        elif change == 2:
            del args[at]
        else:
            args[at] = card if isinstance(args[at], Card) else max(args[at] + random.choice([-1, 1]), 0)
        if str(move := Move(verb, tuple(args))) not in seen:
            seen.add(str(move))
            try:
                take_step(state, move)
            except IllegalMove as error:
                yield move, error
