"""A generated function, and the fuel that its long loops take."""

from typing import Any

from ..kernels.env import FUEL, STOP
from ..native.emitter import POINTER, WORD, Function, Memory, Val


class Code(Function):
    """It takes pointers that never overlap, then words, and returns a word. The first pointer is `env`."""

    def __init__(self, module: Any, name: str, pointers: int, words: int = 0, *, exported: bool = False) -> None:
        super().__init__(module, name, [POINTER] * pointers + [WORD] * words, exported=exported)
        self.pointers = [arg for arg in self.args if isinstance(arg, Memory)]
        self.words = [arg for arg in self.args if isinstance(arg, Val)]
        for pointer in self.pointers:
            pointer.value.add_attribute("noalias")
        self._spends_fuel = False

    def call(self, callee: Function | Any, *args: Memory | Val | int) -> Val:
        result = super().call(callee, *args)
        if isinstance(callee, Code) and callee._spends_fuel:
            self._return_if_empty(self.pointers[0][FUEL].get())
        return result

    def spend_fuel(self) -> None:
        env = self.pointers[0]
        left = (env[FUEL].get() - 1) | env[STOP].get_atomically()
        env[FUEL].set(left)
        self._return_if_empty(left)

    def _return_if_empty(self, fuel: Val) -> None:
        self._spends_fuel = True
        with self.when(fuel < 0, likely=False):
            self.give(0)
