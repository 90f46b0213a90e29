"""What a kernel is written with: 64-bit integers, a pointer to some, and a few primitives.

A kernel is a typed function of `int`, `bool` and `Words` that allocates nothing and raises nothing. Its sums and
products must not overflow. Each primitive is given as LLVM IR, and in Python where Python can do it.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])
_WORD = (1 << 64) - 1
_HALF = (1 << 32) - 1
_ODD = 0x2545F4914F6CDD1D


class Words(Protocol):
    """Signed 64-bit integers in memory. Compiled code does not check an index."""

    def __getitem__(self, index: int, /) -> int: ...

    def __setitem__(self, index: int, value: int, /) -> None: ...


def kernel(function: _Function) -> _Function:
    """Mark a function to be compiled when an entry point calls it. It stays callable as plain Python."""
    function.__dict__["is_kernel"] = True
    return function


def count(mask: int) -> int:
    """How many bits are set."""
    return mask.bit_count()


def lowest(mask: int) -> int:
    """The index of the lowest set bit, or 64 when there is none."""
    return (mask & -mask).bit_length() - 1 if mask else 64


def scramble(value: int) -> int:
    """A well-mixed, non-negative hash of `value`."""
    product = (value + _ODD) * _ODD & _WORD
    return (product ^ product >> 32) & _WORD >> 1


def peek(words: Words, index: int) -> int:
    """Read a word that another thread may write."""
    return words[index]


def half(words: Words, index: int) -> int:
    """Read memory as unsigned 32-bit integers."""
    return words[index >> 1] >> 32 * (index & 1) & _HALF


def set_half(words: Words, index: int, value: int) -> None:
    shift = 32 * (index & 1)
    words[index >> 1] ^= (half(words, index) ^ value & _HALF) << shift


def prefetch(words: Words, index: int) -> None:
    """Start to bring a word into the processor's cache."""


def offset(words: Words, index: int) -> Words:
    """The words from `index` on."""
    raise NotImplementedError("only compiled code has pointers")


def pointer(address: int) -> Words:
    """The words at an address."""
    raise NotImplementedError("only compiled code has pointers")


def invoke(function: int, first: Words, second: Words, number: int) -> int:
    """Call the compiled function at an address."""
    raise NotImplementedError("only compiled code has pointers")


PRIMITIVES = (count, lowest, scramble, peek, half, set_half, prefetch, offset, pointer, invoke)
PRIMITIVES_IR = f"""
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.cttz.i64(i64, i1)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)

define i64 @kernel.count(i64 %mask) {{
  %bits = call i64 @llvm.ctpop.i64(i64 %mask)
  ret i64 %bits
}}
define i64 @kernel.lowest(i64 %mask) {{
  %index = call i64 @llvm.cttz.i64(i64 %mask, i1 false)
  ret i64 %index
}}
define i64 @kernel.scramble(i64 %value) {{
  %sum = add i64 %value, {_ODD}
  %product = mul i64 %sum, {_ODD}
  %high = lshr i64 %product, 32
  %mixed = xor i64 %product, %high
  %hash = and i64 %mixed, {_WORD >> 1}
  ret i64 %hash
}}
define i64 @kernel.peek(ptr %words, i64 %index) {{
  %address = getelementptr i64, ptr %words, i64 %index
  %word = load atomic i64, ptr %address monotonic, align 8
  ret i64 %word
}}
define i64 @kernel.half(ptr %words, i64 %index) {{
  %address = getelementptr i32, ptr %words, i64 %index
  %half = load i32, ptr %address
  %word = zext i32 %half to i64
  ret i64 %word
}}
define void @kernel.set_half(ptr %words, i64 %index, i64 %value) {{
  %address = getelementptr i32, ptr %words, i64 %index
  %half = trunc i64 %value to i32
  store i32 %half, ptr %address
  ret void
}}
define void @kernel.prefetch(ptr %words, i64 %index) {{
  %address = getelementptr i64, ptr %words, i64 %index
  call void @llvm.prefetch.p0(ptr %address, i32 0, i32 3, i32 1)
  ret void
}}
define ptr @kernel.offset(ptr %words, i64 %index) {{
  %address = getelementptr i64, ptr %words, i64 %index
  ret ptr %address
}}
define ptr @kernel.pointer(i64 %address) {{
  %words = inttoptr i64 %address to ptr
  ret ptr %words
}}
define i64 @kernel.invoke(i64 %address, ptr %first, ptr %second, i64 %number) {{
  %function = inttoptr i64 %address to ptr
  %result = call i64 %function(ptr %first, ptr %second, i64 %number)
  ret i64 %result
}}
"""
