"""The memory that Python and native code share: C structs and arrays, by way of ctypes.

    @struct
    class Queue(Struct):
        length: int                       # a 64-bit integer
        first: Annotated[Words, 32]       # 32 of them, in the struct
        rest: Words                       # a pointer to some

Python and kernels both write `queue.first[3]`.
"""

import ctypes
import mmap
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from inspect import get_annotations
from typing import Annotated, Any, Protocol, TypeAlias, TypeVar, cast, get_args, get_origin, overload

T = TypeVar("T")
_PAGE, _HUGE_PAGE = 4 << 10, 2 << 20
# Mapping pages is slow, and an audit makes tens of thousands of small arrays.
_MOST_FROM_THE_HEAP = 16 << 10

Struct = ctypes.Structure


class Array(Protocol[T]):
    """Items in memory. Native code does not check an index, and only Python can take a slice."""

    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[T]: ...
    @overload
    def __setitem__(self, index: int, value: T, /) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: Sequence[T], /) -> None: ...


Half: TypeAlias = Annotated[int, ctypes.c_uint32]
Byte: TypeAlias = Annotated[int, ctypes.c_uint8]
Words: TypeAlias = Array[int]
Halves: TypeAlias = Array[Half]
Bytes: TypeAlias = Array[Byte]


def ctype_of(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        kind, detail = get_args(hint)
        return ctype_of(get_args(kind)[0]) * detail if isinstance(detail, int) else detail
    if get_origin(hint) is Array:
        return ctypes.POINTER(ctype_of(get_args(hint)[0]))
    return ctypes.c_int64 if hint in (int, bool, None, type(None)) else hint


def struct(kind: type[T]) -> type[T]:
    """Gives a `Struct` a field for each annotation. A subclass adds its fields after those of its base."""
    # ctypes keeps an array alive by the number of the field that points to it, and numbers a subclass's fields from 0
    # again. Empty fields take up the numbers that its base has used.
    fields = [(f"_{number}", ctypes.c_byte * 0) for number, _ in enumerate(getattr(kind, "_fields_", ()))]
    fields += [(name, ctype_of(hint)) for name, hint in get_annotations(kind).items()]
    setattr(kind, "_fields_", fields)  # noqa: B010 - mypy knows no such attribute of a type variable
    return kind


def allocate(item: Any, count: int, *, sparse: bool = False) -> Array[Any]:
    """Zeroed items. A large array comes straight from the system, and a page of it costs nothing until it is used.

    They live as long as anything refers to them, such as a struct's field. If most will stay unused, they are `sparse`.
    """
    size = ctypes.sizeof(ctype_of(item)) * max(count, 1)
    # Whole pages keep one thread's small arrays away from another's.
    memory = bytearray(-(-size // _PAGE) * _PAGE) if size <= _MOST_FROM_THE_HEAP else _mapped(size, sparse)
    items: Array[Any] = _array_type(item, count).from_buffer(memory)
    return items


@lru_cache(maxsize=1024)  # ctypes forgets a type that no array has, and is slow to make it again
def _array_type(item: Any, count: int) -> Any:
    return ctype_of(item) * count


def _mapped(size: int, sparse: bool) -> mmap.mmap:
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except (OSError, OverflowError) as error:
        raise MemoryError(f"the system refused {size >> 20} MB") from error
    if size >= _HUGE_PAGE and not sparse:
        with suppress(AttributeError, OSError):  # huge pages make a table quicker to reach, where there are any
            pages.madvise(mmap.MADV_HUGEPAGE)
    return pages


def words_of(data: bytes) -> Words:
    return (ctypes.c_int64 * (len(data) // 8)).from_buffer_copy(data)


def words_in(record: Struct) -> Words:
    """The same memory, for a field that cannot name the struct's type. A kernel gets it back with `view`."""
    return (ctypes.c_int64 * (ctypes.sizeof(record) // 8)).from_buffer(record)


def write_words(data: bytes, target: Array[Any]) -> None:
    ctypes.memmove(cast(Any, target), data, len(data))
