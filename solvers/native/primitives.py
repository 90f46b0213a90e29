"""Native code for each primitive of `words.py`."""

from collections.abc import Callable
from typing import Any

from . import words
from .emitter import POINTER, WORD, Memory, Val, ir

_HALF = ir.IntType(32)


def _scramble(value: Val) -> Val:
    product = (value + words.ODD) * words.ODD
    return (product ^ product >> 32) & (1 << 63) - 1


def _set_half(memory: Memory, index: Val, value: Val) -> Val:
    memory.at(index * 4, 32).set(value.sized(32))
    return value


def _prefetch(memory: Memory, index: Val) -> Val:
    code, kind = memory.code, ir.FunctionType(ir.VoidType(), [POINTER, _HALF, _HALF, _HALF])
    prefetch = code.function.module.declare_intrinsic("llvm.prefetch", [POINTER], kind)
    for_reading, into_every_cache, as_data = _HALF(0), _HALF(3), _HALF(1)
    code.builder.call(prefetch, [memory.words_on(index).value, for_reading, into_every_cache, as_data])
    return index


def _invoke(address: Val, first: Memory, second: Memory, number: Val) -> Val:
    code, kind = address.code, ir.FunctionType(WORD, [POINTER, POINTER, WORD])
    return code.call(code.builder.inttoptr(address.value, kind.as_pointer()), first, second, number)


PRIMITIVES: dict[Any, Callable[..., Val | Memory]] = {
    words.count: lambda mask: mask.count,
    words.lowest: lambda mask: mask.lowest,
    words.scramble: _scramble,
    words.peek: lambda memory, index: memory.word_at(index).get_atomically(),
    words.half: lambda memory, index: memory.at(index * 4, 32).get().sized(64),
    words.set_half: _set_half,
    words.prefetch: _prefetch,
    words.offset: Memory.words_on,
    words.pointer: lambda address: address.code.memory_at(address),
    words.invoke: _invoke,
}
