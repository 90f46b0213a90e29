"""Machine code without a C compiler: build it once, cache it, and call it through ctypes."""

from .kernels import load_kernels
from .loader import Library, load_ir

__all__ = ["Library", "load_ir", "load_kernels"]
