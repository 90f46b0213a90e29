"""Kernels: small functions in a subset of Python, which `compiler.py` turns into machine code.

A kernel takes and returns integers, structs and arrays. It allocates nothing and raises nothing, and its sums and
products must not overflow. It also runs as plain Python, which is how the tests reach a single one. The functions
below are what a kernel can call beside other kernels; `intrinsics.py` has their native code.
"""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .structs import Array, Words

T = TypeVar("T")
Kernel = Callable[..., Any]
_Kernel = TypeVar("_Kernel", bound=Kernel)
_WORD = (1 << 64) - 1
ODD = 0x2545F4914F6CDD1D


def kernel(function: _Kernel) -> _Kernel:
    function.__dict__["is_kernel"] = True
    return function


def inline_kernel(function: _Kernel) -> _Kernel:
    """A kernel that is always inlined, so that a constant argument can simplify it."""
    function.__dict__["is_inline"] = True
    return kernel(function)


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


def peek(field: int) -> int:
    """Reads a field that another thread may write, as in `peek(env.stop)`."""
    return field


def prefetch(items: Array[T], index: int) -> None:
    """Starts to bring an item into the processor's cache. The index may be out of range."""


def lanes(length: int) -> range:
    """As `range`, for a loop with no branch whose rounds are independent: several run at once, as vector code."""
    return range(length)


def offset(items: Array[T], index: int) -> Array[T]:
    """The items from `index` on."""
    kind = ctypes.POINTER(cast(Any, items)._type_)
    first = ctypes.cast(cast(Any, items), kind).contents
    return cast(Array[T], ctypes.cast(ctypes.byref(first, index * ctypes.sizeof(first)), kind))


def view(kind: type[T], words: Words) -> T:
    """The struct that starts at these words."""
    return cast(T, ctypes.cast(cast(Any, words), ctypes.POINTER(cast(Any, kind))).contents)


def invoke(address: int, *args: Any) -> int:
    """Calls the native function at an address."""
    raise NotImplementedError("only native code can do that")


@kernel
def copy_words(source: Words, target: Words, length: int) -> None:
    for index in range(length):
        target[index] = source[index]
