"""Native code for each function of `kernel.py` that is not itself a kernel."""

from collections.abc import Callable, Iterator
from typing import Any

from . import kernel
from .emitter import BIT, POINTER, WORD, Val, ir
from .references import Ref

_INT = ir.IntType(32)


def _scramble(value: Val) -> Val:
    product = (value + kernel.ODD) * kernel.ODD
    return (product ^ product >> 32) & (1 << 63) - 1


def _prefetch(items: Ref, index: Val) -> Val:
    code, kind = index.code, ir.FunctionType(ir.VoidType(), [POINTER, _INT, _INT, _INT])
    prefetch = code.function.module.declare_intrinsic("llvm.prefetch", [POINTER], kind)
    for_reading, into_every_cache, as_data = _INT(0), _INT(3), _INT(1)
    code.builder.call(prefetch, [items[index].value, for_reading, into_every_cache, as_data])
    return index


def _invoke(address: Val, *args: Val | Ref) -> Val:
    code, kind = address.code, ir.FunctionType(WORD, [arg.value.type for arg in args])
    return code.call(code.builder.inttoptr(address.value, kind.as_pointer()), *args)


def _lanes(length: Val) -> Iterator[Val]:
    code, module = length.code, length.code.function.module
    with code.counting(0, length - 1) as (index, _):
        yield index
        last_block = code.builder.block
    hint = module.add_metadata(["llvm.loop.vectorize.enable", BIT(1)])
    # LLVM knows a loop's metadata by its first operand, which is itself.
    loop = ir.MDValue(module, [], name=str(len(module.metadata)))
    loop.operands = loop, hint
    last_block.terminator.set_metadata("llvm.loop", loop)


INTRINSICS: dict[Any, Callable[..., Any]] = {
    kernel.count: lambda mask: mask.count,
    kernel.lowest: lambda mask: mask.lowest,
    kernel.scramble: _scramble,
    kernel.prefetch: _prefetch,
    kernel.lanes: _lanes,
    kernel.offset: lambda items, index: Ref(items[index].memory, items.ctype),
    kernel.invoke: _invoke,
}
