"""The kernels, as functions of addresses and numbers."""

import ctypes
from collections.abc import Callable

from . import kernels
from .budget import Budget
from .native import Library, load_kernels

_LIBRARY: list[Library] = []
_FUNCTIONS: dict[str, Callable[..., int]] = {}


def load(budget: Budget) -> None:
    if not _LIBRARY:
        library = budget.loading(lambda on_compile: load_kernels(kernels, on_compile))
        for name in kernels.__all__:
            arguments = [ctypes.c_int64] * getattr(kernels, name).__code__.co_argcount
            _FUNCTIONS[name] = ctypes.CFUNCTYPE(ctypes.c_int64, *arguments)(library.address(name))
        _LIBRARY.append(library)


def run(kernel: Callable[..., int], *args: int) -> int:
    """Calls the compiled form of a kernel. Other threads run meanwhile."""
    return _FUNCTIONS[kernel.__name__](*args)
