"""What a kernel is written with: 64-bit integers, a pointer to some, and a few primitives.

A kernel is a typed function of `int`, `bool` and `Words` that allocates nothing and raises nothing. Its sums and
products must not overflow. Each primitive is given in Python where Python can do it;
`primitives.py` has its native code.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])
_WORD = (1 << 64) - 1
_HALF = (1 << 32) - 1
ODD = 0x2545F4914F6CDD1D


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
    product = (value + ODD) * ODD & _WORD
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
