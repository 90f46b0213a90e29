"""What some rules can depend on: which zones (their cone of influence), and which differences between cards."""

from collections.abc import Iterator, Sequence

from ...models.ir import nodes as n
from ...models.ir.rules import Rule, Rulebook, read_by
from ...models.ir.walk import find


def relevant_zones(rules: Sequence[Rule]) -> frozenset[n.Zone]:
    """While only these rules fire, what lies in any other zone changes nothing."""
    moves = list(find(tuple(rules), n.Transfer))
    read = {*read_by(tuple(part for rule in rules for part in (rule.params, rule.guard, *_tests_in(rule.body))))}
    read |= {place.zone for swap in find(tuple(rules), n.Exchange) for place in (swap.first_place, swap.second_place)}
    while True:
        more = {item for move in moves if {move.source.zone, move.target.zone} & read for item in read_by(move.cards)}
        more |= {move.source.zone for move in moves if move.target.zone in read and move.target.zone.kind == "pile"}
        if more <= read:
            return frozenset(item for item in read if isinstance(item, n.Zone))
        read |= more


def _tests_in(block: n.Block) -> Iterator[object]:
    """All that a block works out, but for which cards it moves."""
    for statement in block:
        match statement:
            case n.If(condition, then, otherwise):
                yield from (condition, *_tests_in(then), *_tests_in(otherwise))
            case n.Transfer(_, source, target):
                yield from (source.index, target.index)
            case _:
                yield statement


def card_classes(book: Rulebook, rules: Sequence[Rule]) -> list[int]:
    """For each card's number, the lowest one whose card these rules cannot tell from it."""
    deck, roots = book.deck, tuple(rules)
    tables = {node.table for node in find(roots, n.Lookup) if node.table.could_be_of(deck)}
    by_rank, by_suit, by_all = (any(find(roots, kind)) for kind in (n.Rank, n.Suit, n.Deadwood))
    faces = [
        (
            card if by_all or card in book.dealing.given else None,
            by_rank and card // 4,
            by_suit and card % 4,
            [table.values[card] for table in tables],
        )
        for card in range(deck.span)
    ]
    return [faces.index(face) for face in faces]
