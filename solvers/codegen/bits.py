"""Gathering and scattering the bits under a mask: one instruction where the processor has a fast one, else a loop."""

from functools import cache
from typing import Any

from ..native.emitter import WORD, Function, Val, ir

# These have the instructions, as microcode that is slower than the loop.
_SLOW_BMI2 = {"bdver4", "znver1", "znver2"}
_CARD_IN_EACH_BYTE = 0x3F3F3F3F3F3F3F3F
# Closing the gaps between six-bit cards, in pairs, fours and eights: what stays, and how far the rest moves.
_CLOSING = ((0x003F003F003F003F, 2), (0x00000FFF00000FFF, 4), (0x0000000000FFFFFF, 8))


@cache
def has_fast_bmi2() -> bool:
    import llvmlite.binding as llvm

    try:
        return bool(llvm.get_host_cpu_features().get("bmi2")) and llvm.get_host_cpu_name() not in _SLOW_BMI2
    except RuntimeError:
        return False


def _instruction(code: Function, name: str) -> Any:
    module, name = code.function.module, f"llvm.x86.bmi.{name}.64"
    return module.globals.get(name) or ir.Function(module, ir.FunctionType(WORD, [WORD, WORD]), name)


def gather(bits: Val, mask: Val) -> Val:
    """The bits that lie under `mask`, side by side."""
    code = bits.code
    if has_fast_bmi2():
        return code.call(_instruction(code, "pext"), bits, mask)
    result = code.local(0)
    with code.each_bit(bits & mask) as (index, _):
        result.set(result.get() | (mask & (index.bit - 1)).count.bit)
    return result.get()


def scatter(bits: Val, mask: Val) -> Val:
    """The inverse of `gather`."""
    code = bits.code
    if has_fast_bmi2():
        return code.call(_instruction(code, "pdep"), bits, mask)
    result, left = code.local(0), code.local(bits)
    with code.each_bit(mask) as (index, loop):
        result.set(result.get() | (left.get() & 1) << index)
        left.set(left.get() >> 1)
        loop.stop_if(left.get().eq(0))
    return result.get()


def nth_bit(mask: Val, number: Val) -> Val:
    """The index of the set bit that has so many below it."""
    if has_fast_bmi2():
        return scatter(number.bit, mask).lowest
    index = mask.code.word(0)
    for width in 32, 16, 8, 4, 2, 1:
        index = ((mask & (index + width).bit - 1).count <= number).select(index + width, index)
    return index


def gather_cards(cards: Val) -> Val:
    """From a byte a card to six bits a card."""
    if has_fast_bmi2():
        return gather(cards, cards.code.word(_CARD_IN_EACH_BYTE))
    for staying, gap in _CLOSING:
        cards = cards & staying | (cards & ~staying) >> gap
    return cards


def scatter_cards(cards: Val) -> Val:
    """The inverse of `gather_cards`."""
    if has_fast_bmi2():
        return scatter(cards, cards.code.word(_CARD_IN_EACH_BYTE))
    for staying, gap in reversed(_CLOSING):
        cards = cards & staying | (cards & ~staying) << gap
    return cards
