"""Machine code without a C compiler: build it once, cache it, and call it through ctypes."""
