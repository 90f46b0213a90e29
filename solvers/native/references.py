"""Generated code that reads and writes the structs and arrays of `structs.py`."""

from __future__ import annotations

import ctypes
from typing import Any

from .emitter import BYTE, POINTER, WORD, Cell, Memory, Val, ir


def is_pointer(ctype: Any) -> bool:
    return hasattr(ctype, "contents")


def is_integer(ctype: Any) -> bool:
    return isinstance(getattr(ctype, "_type_", None), str)


class Ref:
    """Memory that holds something of a ctypes type. `env.events[3].times.add(1)` emits what it says."""

    def __init__(self, memory: Memory, ctype: Any) -> None:
        self.memory, self.ctype, self.code, self.value = memory, ctype, memory.code, memory.value

    @classmethod
    def at(cls, memory: Memory, ctype: Any) -> Ref:
        """What a pointer of that type, or a pointer to a struct of that type, points to."""
        return cls(memory, ctype._type_ * 0 if is_pointer(ctype) else ctype)

    def field(self, name: str) -> Ref:
        types = {field: ctype for base in self.ctype.__mro__ for field, ctype in vars(base).get("_fields_", ())}
        return Ref(self.memory.offset(getattr(self.ctype, name).offset), types[name])

    def __getattr__(self, name: str) -> Ref:
        return self.field(name)

    def __getitem__(self, index: Val | int) -> Ref:
        items, code = self.followed(), self.code
        item = ir.ArrayType(BYTE, ctypes.sizeof(self.ctype._type_))
        address = code.builder.gep(items.value, [code.raw(index, WORD)], source_etype=item)
        return Ref(Memory(code, address), self.ctype._type_)

    def followed(self) -> Ref:
        """The array that a pointer points to. Anything else stays as it is."""
        if not is_pointer(self.ctype):
            return self
        return Ref.at(Memory(self.code, Cell(self.code, self.value, POINTER).get().value), self.ctype)

    @property
    def _cell(self) -> Cell:
        return self.memory.at(0, 8 * ctypes.sizeof(self.ctype))

    def get(self) -> Val:
        return self._cell.get().sized(64)

    def get_atomically(self) -> Val:
        """For a word that another thread may write. Such a load is never moved out of a loop."""
        return Val(self.code, self.code.builder.load_atomic(self.value, "monotonic", 8, typ=WORD))

    def set(self, value: Val | Ref | int) -> None:
        """As in ctypes, a pointer is made to point to an array, and a struct or an array is copied."""
        if not isinstance(value, Ref):
            self._cell.set(value if isinstance(value, int) else value.sized(8 * ctypes.sizeof(self.ctype)))
        elif is_pointer(self.ctype):
            self.code.builder.store(value.value, self.value)
        else:
            self.memory.copy_from(value.memory, ctypes.sizeof(self.ctype))

    def add(self, amount: Val | int) -> None:
        self.set(self.get() + amount)
