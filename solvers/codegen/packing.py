"""Code that packs a state into its key, and unpacks it again. A key is exact, and not a hash."""

from ...models.ir import nodes as n
from ..native.emitter import Cell, Memory, Val
from ..native.references import Ref
from .bits import gather_cards, scatter_cards
from .keys import JOINED_CARDS, KeyField, card_bits, fields_of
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


def _joined(pile: n.Zone, state: NativeState) -> Memory:
    """The cards of all its copies end to end, a byte each, with a zero after each copy."""
    size = state.target.joined_length(pile) + 1 + state.target.set_bits
    joined, end = state.code.scratch(size), state.code.word(0)
    joined.clear(size)
    for copy in range(state.target.copies(pile)):
        joined.at(end, 8 * state.target.pile_bytes(pile)).set(state.order(pile, copy).get())
        end += state.mask(pile, copy).get().count + 1
    return joined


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


def pack(env: Ref, state: NativeState, key: Memory) -> None:
    joined: dict[n.Zone, Memory] = {}

    def value(field: KeyField) -> Val:
        if field.kind != "piles":
            return _read(field, env, state)
        assert isinstance(field.item, n.Zone)
        if field.item not in joined:
            joined[field.item] = _joined(field.item, state)
        return _narrowed(joined[field.item].at(JOINED_CARDS * field.part, 64).get(), state) & (1 << field.bits) - 1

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
