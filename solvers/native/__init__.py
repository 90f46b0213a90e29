"""Machine code without a C compiler: build it once, cache it, and call it through ctypes."""

from .loader import Library, load_ir, load_kernels

__all__ = ["Library", "load_ir", "load_kernels"]
