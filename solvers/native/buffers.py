"""Memory that native code works in."""

import ctypes
import mmap
from array import array
from collections.abc import Iterable
from contextlib import suppress

_HUGE_PAGE = 2 << 20


class Buffer:
    """Zeroed words, straight from the system: a page costs nothing until it is used, and all go back with this."""

    def __init__(self, words: int, *, sparse: bool = False) -> None:
        """If most of it will stay unused, it is `sparse`, and gets no huge pages."""
        size = 8 * max(words, 1)
        try:
            private = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
            self._map = mmap.mmap(-1, size, **private)
        except (OSError, OverflowError) as error:
            raise MemoryError(f"the system refused {size >> 20} MB") from error
        if size >= _HUGE_PAGE and not sparse:
            with suppress(AttributeError, OSError):
                self._map.madvise(mmap.MADV_HUGEPAGE)
        self.words = memoryview(self._map).cast("q")
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(self._map))

    @classmethod
    def holding(cls, data: bytes) -> "Buffer":
        buffer = cls(len(data) // 8)
        buffer._map[: len(data)] = data
        return buffer

    def write(self, index: int, values: Iterable[int]) -> None:
        packed = array("q", values)
        self.words[index : index + len(packed)] = memoryview(packed)

    def read(self, index: int, count: int) -> tuple[int, ...]:
        return tuple(self.words[index : index + count])
