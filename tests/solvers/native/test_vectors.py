"""The operations on all the bytes of a wide integer, at every position.

One bit of the mask is a constant, which is what LLVM gets wrong in a vector of 128.
"""

import ctypes

import pytest

from cardproof.solvers.native.emitter import POINTER, Function, Memory, ir
from cardproof.solvers.native.loader import load_ir


@pytest.mark.parametrize("size", [8, 16, 32, 64, 128])
def test_a_byte_is_found_and_replaced_at_each_position(size):
    code = Function(module := ir.Module(), "replace", [POINTER, POINTER], exported=True)
    data, mask = (Memory(code, argument) for argument in code.function.args)
    cell, where = data.at(0, 8 * size), mask.at(0, size).get() | (always := 1 << size - 2)
    mask.at(0, size).set(code.bytes_equal(cell.get(), code.word(7)))
    cell.set(code.blend(where, code.repeated(code.word(9), size), cell.get()))
    code.end()
    library = load_ir(f"test of vectors {module}", lambda: str(module), None)
    replace = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p, ctypes.c_char_p)(library.address("replace"))
    for position in range(size):
        held = ctypes.create_string_buffer(bytes(7 * (k == size - 1 - position) for k in range(size)), size)
        bits = ctypes.create_string_buffer((1 << position).to_bytes(size // 8, "little"), size // 8)
        replace(held, bits)
        assert int.from_bytes(bits.raw, "little") == 1 << size - 1 - position
        assert held.raw == bytes(
            9 if k == position or 1 << k == always else 7 * (k == size - 1 - position) for k in range(size)
        )
