"""Code that packs a state into its key, and unpacks it again. A key is exact, and not a hash."""

from functools import reduce
from operator import or_

from ...models.ir import nodes as n
from ...models.ir.ranges import interval
from ..native.emitter import Cell, Memory, Val
from ..native.references import Ref
from .bits import gather_cards, scatter_cards
from .expressions import Scope
from .keys import KeyField, card_bits, fields_of
from .layout import counter_bytes
from .zones import NativeState


def _card_cell(field: KeyField, env: Ref, state: NativeState) -> Cell:
    card = (
        state.code.word(field.part)
        if state.target.cards == state.target.book.deck.span
        else env.deck_cards[field.part].get()
    )
    return state.owner(field.item, card) if isinstance(field.item, n.Zone) else state.counter(field.item, card)


def _pile_word(field: KeyField, state: NativeState) -> Cell:
    assert isinstance(field.item, n.Zone)
    pile = state.target.shape.listing[field.item] + field.copy * state.target.pile_bytes(field.item)
    return state.memory.at(pile + 8 * field.part, 64)


def _links(state: NativeState) -> Val:
    """All of them side by side, as one wide integer."""
    target, words = state.target, (state.target.book.deck.span + 7) // 8
    if target.link_bits == 8:
        return state.memory.at(target.shape.links, 64 * words).get()
    eights = (gather_cards(state.memory.at(target.shape.links + 8 * k, 64).get()) for k in range(words))
    return reduce(or_, (eight.sized(64 * words) << 48 * k for k, eight in enumerate(eights)))


def _declared(index: int, scope: Scope) -> Val:
    assert scope.state.target.book.pruning.key
    value, sort = scope.state.target.book.pruning.key.values[index]
    return scope.value(value) - interval(value).low if sort == "number" else scope.value(value)


def _narrowed(cards: Val, state: NativeState) -> Val:
    """Eight cards, from a byte each to as many bits as a key gives them."""
    return gather_cards(cards) if card_bits(state.target) < 8 else cards


def _read(field: KeyField, env: Ref, state: NativeState) -> Val:
    item, code = field.item, state.code
    if field.kind == "mark":
        return code.word(1)
    if field.kind == "by card":
        return _card_cell(field, env, state).get().sized(64)
    if isinstance(item, n.CounterSpec):
        return state.counter(item, field.copy).get().sized(64)
    if field.kind == "pile":
        return _narrowed(_pile_word(field, state).get(), state)
    if field.kind == "known":
        return state.order_known.get().sized(64)
    if field.kind == "rank":
        return (state.first(item, code.word(field.copy)) + 4) >> 2
    if field.kind == "slot":
        return state.first(item, code.word(field.copy)) + 1
    cards = state.mask(item, field.copy).get()
    if field.kind == "size":
        return cards.count
    if state.target.packs_sets:
        return state.sets.gather(cards, state.sets.stored_in(env.deck).get())
    return (cards >> 64 * field.part).sized(64)


def _write(field: KeyField, env: Ref, state: NativeState, value: Val) -> None:
    item, sets, bits = field.item, state.sets, card_bits(state.target)
    if field.kind == "by card":
        _card_cell(field, env, state).set(value.sized(8))
    elif isinstance(item, n.CounterSpec):
        state.counter(item, field.copy).set(value.sized(8 * counter_bytes(item)))
    elif field.kind == "pile":
        _pile_word(field, state).set(scatter_cards(value) if bits < 8 else value)
        mask = state.mask(item, field.copy)
        for shift in range(0, field.bits, bits):
            mask.set(mask.get() | sets.single((value >> shift & (1 << bits) - 1) - 1))
    elif field.kind == "known":
        state.order_known.set(value.sized(8))
    elif field.kind == "slot":
        state.mask(item, field.copy).set(sets.single(value - 1))
    elif field.kind == "size":
        state.mask(item).set(sets.stored_in(env.stock_cards, value).get())
        state.order_known.set(value.ne(0).sized(8))
    elif state.target.packs_sets:
        state.mask(item, field.copy).set(sets.scatter(value, sets.stored_in(env.deck).get()))
    else:
        mask = state.mask(item, field.copy)
        mask.set(mask.get() | value.sized(sets.bits) << 64 * field.part)


def pack(scope: Scope, key: Memory) -> None:
    env, state = scope.env, scope.state
    wide: dict[tuple[object, ...], Val] = {}

    def whole(field: KeyField) -> Val:
        if field.kind == "flags":
            assert isinstance(field.item, n.CounterSpec)
            return state.cards_with(field.item, 1)
        return _links(state) if field.kind == "links" else _declared(field.copy, scope)

    def value(field: KeyField) -> Val:
        if field.kind not in ("flags", "links", "declared"):
            return _read(field, env, state)
        if (name := (field.kind, field.item, field.copy)) not in wide:
            wide[name] = whole(field)
        return (wide[name] >> 64 * field.part).sized(64) & (1 << field.bits) - 1

    for index, word in enumerate(fields_of(state.target)):
        bits, shift = state.code.word(0), 0
        for field in word:
            bits, shift = bits | value(field) << shift, shift + field.bits
        key[index].set(bits)


def unpack(env: Ref, key: Memory, state: NativeState) -> None:
    state.memory.clear(state.target.shape.size)
    for index, word in enumerate(fields_of(state.target)):
        bits = key[index].get()
        for field in word:
            _write(field, env, state, bits & (1 << field.bits) - 1)
            bits >>= field.bits
    for table in state.target.book.tables:
        on_top = state.code.bytes_equal(state.owners(table.buried).get(), state.code.word(0))
        state.mask(table.buried).set(~on_top & state.sets.everything)
