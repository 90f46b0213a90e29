"""A function of a compiled game, and the fuel that its long loops take."""

from collections.abc import Sequence
from typing import Any

from ..native.emitter import POINTER, WORD, Function, Memory, Val, ir
from ..native.references import Ref
from .env import Env


class Code(Function):
    """It takes an `Env`, then pointers that never overlap, then so many words, or integers of those widths in bits.

    It returns a word.
    """

    def __init__(
        self, module: Any, name: str, pointers: int, words: int | Sequence[int] = 0, *, exported: bool = False
    ) -> None:
        integers = [WORD] * words if isinstance(words, int) else list(map(ir.IntType, words))
        super().__init__(module, name, [POINTER] * (1 + pointers) + integers, exported=exported)
        for pointer in self.function.args[: 1 + pointers]:
            pointer.add_attribute("noalias")
        self.env = Ref(Memory(self, self.function.args[0]), Env)
        self.pointers = [Memory(self, arg) for arg in self.function.args[1 : 1 + pointers]]
        self.words = [Val(self, arg) for arg in self.function.args[1 + pointers :]]
        self._spends_fuel = False

    def call(self, callee: Function | Any, *args: Any) -> Val:
        result = super().call(callee, *args)
        if isinstance(callee, Code) and callee._spends_fuel:
            self._return_if_empty(self.env.fuel.get())
        return result

    def spend_fuel(self) -> None:
        left = (self.env.fuel.get() - 1) | self.env.stop.get_atomically()
        self.env.fuel.set(left)
        self._return_if_empty(left)

    def _return_if_empty(self, fuel: Val) -> None:
        self._spends_fuel = True
        with self.when(fuel < 0, likely=False):
            self.give(0)

    def note(self, event: int) -> None:
        """As `interface.note` does."""
        record, steps = self.env.events[event], self.env.steps.get()
        record.times.add(1)
        with self.when(steps < record.fewest_steps.get(), likely=False):
            record.fewest_steps.set(steps)
            record.where.set(self.env.cursor.get())
