"""Gathering and scattering the bits under a mask: one instruction where the processor has it, else a loop."""

from functools import cache
from typing import Any

from .emitter import WORD, Code, Val, ir


@cache
def has_bmi2() -> bool:
    import llvmlite.binding as llvm

    try:
        return bool(llvm.get_host_cpu_features().get("bmi2"))
    except RuntimeError:
        return False


def _instruction(code: Code, name: str) -> Any:
    module, name = code.function.module, f"llvm.x86.bmi.{name}.64"
    return module.globals.get(name) or ir.Function(module, ir.FunctionType(WORD, [WORD, WORD]), name)


def gather(bits: Val, mask: Val) -> Val:
    """The bits that lie under `mask`, side by side."""
    code = bits.code
    if has_bmi2():
        return code.call(_instruction(code, "pext"), bits, mask)
    result = code.local(0)
    with code.each_bit(bits & mask) as (index, _):
        result.set(result.get() | (mask & (index.bit - 1)).count.bit)
    return result.get()


def scatter(bits: Val, mask: Val) -> Val:
    """The inverse of `gather`."""
    code = bits.code
    if has_bmi2():
        return code.call(_instruction(code, "pdep"), bits, mask)
    result, left = code.local(0), code.local(bits)
    with code.each_bit(mask) as (index, _):
        result.set(result.get() | (left.get() & 1) << index)
        left.set(left.get() >> 1)
    return result.get()
