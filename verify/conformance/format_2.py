"""What format 2 of a log adds: a deal that the rules can deal, the moves on offer, the scores and the counters."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

from ...models import Deal, IllegalMove, InputError, State, Step, Variant, legal_moves
from ...models.errors import unknown_name
from ...models.formats.documents import strings_in
from ...models.formats.locations import Location
from ...models.formats.move_text import read_move
from ...models.interpreter.notation import choice_of, write_move
from ...models.interpreter.observations import counter_value, counters_by_label
from ...models.interpreter.steps import take_step
from ...models.ir import nodes as n
from ...models.ir.rules import Rulebook, read_by, written_by
from ...models.variant import label
from .differences import Deviation

_MOVES_SHOWN = 20


def with_unread_stock(variant: Variant, deal: Deal) -> Deal:
    """A log may leave out a stock that no rule reads."""
    stock = variant.book.dealing.stock
    if stock.name in deal.zones or _reads_stock(variant.specialised):
        return deal
    dealt = set(deal.cards)
    return Deal({**deal.zones, stock.name: tuple(card for card in variant.deck if card not in dealt)})


@lru_cache(maxsize=64)
def _reads_stock(book: Rulebook) -> bool:
    return book.dealing.stock in read_by(book.rules)


def undealable(variant: Variant, deal: Deal) -> Deviation | None:
    """Format 1 takes the deck and the size from the deal. Here they must be the game's own."""
    book = variant.book
    names = [*(label(zone, index) for zone, index, _ in variant.shares), book.dealing.stock.name]
    if unknown := [name for name in deal.zones if name not in names]:
        raise unknown_name("zone", unknown[0], names)
    try:
        size = variant.fitted_to(deal).size
    except InputError as error:
        return Deviation(book.dealing.origin, str(error), None, None)
    if missing := [str(card) for card in variant.deck if card not in deal.cards]:
        return Deviation(book.dealing.origin, f"the deal lacks {' '.join(missing)}", None, None)
    if size not in book.sizes:
        message = f"the deal is of size {size}, and the game's is {' or '.join(map(str, book.sizes))}"
        return Deviation(book.dealing.origin, message, None, None)
    return None


def other_moves(state: State, listed: list[Any], place: Location) -> Deviation | None:
    """The first move that is offered and illegal, or else legal and not offered."""
    book, texts, offered = state.variant.book, strings_in(listed), set()
    if texts is None:
        raise place.error('"legal" must be a list of moves, like ["play 2C"]')

    def deviation(rule: n.Origin | None, message: str) -> Deviation:
        legal = [str(move) for move in islice(legal_moves(state), max(len(listed) + 1, _MOVES_SHOWN))]
        return Deviation(rule or book.origin, message, {"legal": legal}, {"legal": texts})

    for move in (read_move(book, text, place) for text in texts):
        if choice := choice_of(move, state):
            offered.add(str(write_move(*choice, state)))
            continue
        try:
            take_step(state, move)
        except IllegalMove as error:
            return deviation(error.rule, f"an illegal move is on offer: {error}")
    for move in legal_moves(state):
        if str(move) not in offered and (choice := choice_of(move, state)):
            return deviation(choice[0].origin, f"{move} is legal, and is not on offer")
    return None


def other_scores(state: State, step: Step | None, scores: list[Any]) -> Deviation | None:
    if scores == list(state.scores):
        return None
    book = state.variant.book
    rule = _rule_that_set(book.score or book.won, state, step)
    return Deviation(rule, "the players have other scores", {"scores": list(state.scores)}, {"scores": scores})


def other_counters(state: State, step: Step | None, actual: Mapping[str, Any]) -> Deviation | None:
    counters = counters_by_label(state.variant)
    if unknown := [name for name in actual if name not in counters]:
        raise unknown_name("counter", unknown[0], counters)
    expected = {name: counter_value(counters[name], state.counter(name)) for name in actual}
    if not (wrong := [name for name in actual if actual[name] != expected[name]]):
        return None
    rule, message = _rule_that_set(counters[wrong[0]], state, step), f"wrong value of {' and '.join(wrong)}"
    return Deviation(rule, message, {name: expected[name] for name in wrong}, {name: actual[name] for name in wrong})


def _rule_that_set(counter: n.CounterSpec, state: State, step: Step | None) -> n.Origin:
    """The last rule of the step that can change it; else any that can."""
    book = state.variant.book
    rules = [*(firing.rule for firing in reversed(step.firings if step else ())), *book.rules]
    return next((rule.origin for rule in rules if counter in written_by(rule.body)), book.origin)
