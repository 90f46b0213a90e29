"""Structured control flow and operators over llvmlite's IR builder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from importlib import import_module
from typing import Any, Self

ir: Any = import_module("llvmlite.ir")
BIT, BYTE, WORD = ir.IntType(1), ir.IntType(8), ir.IntType(64)
POINTER = ir.PointerType()
# With AVX2, LLVM gives wrong code for a choice by a vector of 128 bits, so larger vectors are split.
_MOST_LANES = 64


class Val:
    """An integer in generated code. Comparisons are signed; `>>` is logical."""

    def __init__(self, code: Function, value: Any) -> None:
        self.code, self.value = code, value

    def apply(self, instruction: str, other: Val | int) -> Val:
        return Val(
            self.code, getattr(self.code.builder, instruction)(self.value, self.code.raw(other, self.value.type))
        )

    def exact(self, instruction: str, other: Val) -> Val:
        """A sum, difference or product that is known not to overflow."""
        return Val(self.code, getattr(self.code.builder, instruction)(self.value, other.value, flags=["nsw"]))

    def compare(self, op: str, other: Val | int) -> Val:
        return Val(self.code, self.code.builder.icmp_signed(op, self.value, self.code.raw(other, self.value.type)))

    def __add__(self, other: Val | int) -> Val:
        return self.apply("add", other)

    def __sub__(self, other: Val | int) -> Val:
        return self.apply("sub", other)

    def __mul__(self, other: Val | int) -> Val:
        return self.apply("mul", other)

    def __floordiv__(self, other: Val | int) -> Val:
        """For numbers that are not negative."""
        return self.apply("udiv", other)

    def __mod__(self, other: Val | int) -> Val:
        """With the sign of the left side."""
        return self.apply("srem", other)

    def __and__(self, other: Val | int) -> Val:
        return self.apply("and_", other)

    def __or__(self, other: Val | int) -> Val:
        return self.apply("or_", other)

    def __xor__(self, other: Val | int) -> Val:
        return self.apply("xor", other)

    def __lshift__(self, other: Val | int) -> Val:
        return self.apply("shl", other)

    def __rshift__(self, other: Val | int) -> Val:
        return self.apply("lshr", other)

    def __invert__(self) -> Val:
        return self ^ -1

    def __neg__(self) -> Val:
        return ~self + 1

    def __lt__(self, other: Val | int) -> Val:
        return self.compare("<", other)

    def __le__(self, other: Val | int) -> Val:
        return self.compare("<=", other)

    def __gt__(self, other: Val | int) -> Val:
        return self.compare(">", other)

    def __ge__(self, other: Val | int) -> Val:
        return self.compare(">=", other)

    def eq(self, other: Val | int) -> Val:
        return self.compare("==", other)

    def ne(self, other: Val | int) -> Val:
        return self.compare("!=", other)

    def sized(self, bits: int) -> Val:
        """Cut or zero-extended."""
        builder = self.code.builder
        return Val(
            self.code, (builder.zext if bits > self.value.type.width else builder.trunc)(self.value, ir.IntType(bits))
        )

    def select(self, then: Val | int, otherwise: Val | int) -> Val:
        kind = next((side.value.type for side in (then, otherwise) if isinstance(side, Val)), WORD)
        return Val(
            self.code, self.code.builder.select(self.value, self.code.raw(then, kind), self.code.raw(otherwise, kind))
        )

    def min(self, other: Val | int) -> Val:
        return (self < other).select(self, other)

    def max(self, other: Val | int) -> Val:
        return (self > other).select(self, other)

    @property
    def count(self) -> Val:
        return Val(self.code, self.code.builder.ctpop(self.value)).sized(64)

    @property
    def lowest(self) -> Val:
        """The index of the lowest set bit, or the number of bits."""
        return Val(self.code, self.code.builder.cttz(self.value, BIT(0))).sized(64)

    @property
    def bit(self) -> Val:
        """`1 << self`, for an index from 0 to 63."""
        return self.code.word(1) << self


def _halves(value: Val) -> tuple[Val, Val]:
    bits = value.value.type.width // 2
    return value.sized(bits), (value >> bits).sized(bits)


def _joined(low: Val, high: Val) -> Val:
    bits = low.value.type.width
    return low.sized(2 * bits) | high.sized(2 * bits) << int(bits)


class Cell:
    """An integer or a pointer in memory. `kind` is its LLVM type."""

    def __init__(self, code: Function, pointer: Any, kind: Any) -> None:
        self.code, self.pointer, self.kind = code, pointer, kind

    def get(self) -> Val:
        return Val(self.code, self.code.builder.load(self.pointer, align=1, typ=self.kind))

    def set(self, value: Val | int) -> None:
        self.code.builder.store(self.code.raw(value, self.kind), self.pointer, align=1)

    def add(self, amount: Val | int) -> None:
        self.set(self.get() + amount)


class Memory:
    """Bytes behind a pointer. Indexing gives a word."""

    def __init__(self, code: Function, value: Any) -> None:
        self.code, self.value = code, value

    def offset(self, count: Val | int) -> Memory:
        if isinstance(count, int) and count == 0:
            return self
        code = self.code
        return Memory(code, code.builder.gep(self.value, [code.raw(count, WORD)], inbounds=True, source_etype=BYTE))

    def at(self, offset: Val | int, bits: int) -> Cell:
        return Cell(self.code, self.offset(offset).value, ir.IntType(bits))

    def __getitem__(self, index: Val | int) -> Cell:
        return self.at(index * 8, 64)

    def copy_from(self, source: Memory, size: int) -> None:
        memcpy = self.code.function.module.declare_intrinsic("llvm.memcpy", [POINTER, POINTER, WORD])
        self.code.builder.call(memcpy, [self.value, source.value, WORD(size), BIT(0)])

    def clear(self, size: int) -> None:
        memset = self.code.function.module.declare_intrinsic("llvm.memset", [POINTER, WORD])
        self.code.builder.call(memset, [self.value, BYTE(0), WORD(size), BIT(0)])


class Loop:
    def __init__(self, code: Function, top: Any, end: Any) -> None:
        self._code, self._top, self._end = code, top, end

    def start_again(self) -> None:
        self._code.builder.branch(self._top)
        self._code.builder.position_at_end(self._code.function.append_basic_block())

    def stop_if(self, condition: Val) -> None:
        onward = self._code.function.append_basic_block()
        self._code.builder.cbranch(condition.value, self._end, onward)
        self._code.builder.position_at_end(onward)


class Function:
    """The body of one function. Each of its arguments is a `POINTER` or a `WORD`, and so is its result."""

    def __init__(
        self, module: Any, name: str, kinds: Sequence[Any], result: Any = WORD, *, exported: bool = False
    ) -> None:
        self.function = ir.Function(module, ir.FunctionType(result, kinds), name)
        self.function.attributes.add("nounwind")
        if not exported:
            self.function.linkage = "internal"
        self._locals = ir.IRBuilder(self.function.append_basic_block())
        self.builder = ir.IRBuilder(self.function.append_basic_block())
        self._locals.position_before(self._locals.branch(self.builder.block))
        self.loops_open = 0

    def raw(self, value: Val | int, kind: Any) -> Any:
        return value.value if isinstance(value, Val) else kind(int(value))

    def word(self, value: int) -> Val:
        return Val(self, WORD(int(value)))

    def integer(self, value: int, bits: int) -> Val:
        return Val(self, ir.IntType(bits)(value))

    def constants(self, values: Sequence[int], bits: int) -> Memory:
        """An array that the module holds once, however often it is asked for."""
        module, kind = self.function.module, ir.ArrayType(ir.IntType(bits), len(values))
        name = "constants" + sha256(repr((bits, values)).encode()).hexdigest()[:16]
        if name not in module.globals:
            array = ir.GlobalVariable(module, kind, name)
            array.global_constant, array.linkage, array.initializer, array.type = True, "private", kind(values), POINTER
        return Memory(self, module.globals[name])

    def truth(self, value: bool) -> Val:
        return Val(self, BIT(int(value)))

    def variable(self, kind: Any) -> Cell:
        space = self._locals.alloca(kind)
        space.type = POINTER  # or llvmlite 0.45 writes `ptr*` for a pointer's cell
        return Cell(self, space, kind)

    def local(self, first: Val | int) -> Cell:
        cell = self.variable(first.value.type if isinstance(first, Val) else WORD)
        cell.set(first)
        return cell

    def scratch(self, size: int) -> Memory:
        space = self._locals.alloca(ir.ArrayType(BYTE, size))
        space.align, space.type = 32, POINTER
        return Memory(self, space)

    def call(self, callee: Function | Any, *args: Any) -> Val:
        function = callee.function if isinstance(callee, Function) else callee
        values = [WORD(arg) if isinstance(arg, int) else arg.value for arg in args]
        return Val(self, self.builder.call(function, values))

    def give(self, value: Val | int) -> None:
        """Returns. Whatever is emitted next is never reached."""
        self.builder.ret(self.raw(value, WORD))
        self.builder.position_at_end(self.function.append_basic_block())

    def end(self, value: Val | int = 0) -> Self:
        self.builder.ret(self.raw(value, WORD))
        return self

    @contextmanager
    def when(self, condition: Val, *, likely: bool | None = None) -> Iterator[None]:
        with self.builder.if_then(condition.value, likely):
            yield

    @contextmanager
    def loop(self) -> Iterator[Loop]:
        top, end = self.function.append_basic_block(), self.function.append_basic_block()
        self.builder.branch(top)
        self.builder.position_at_end(top)
        self.loops_open += 1
        yield Loop(self, top, end)
        self.loops_open -= 1
        self.builder.branch(top)
        self.builder.position_at_end(end)

    @contextmanager
    def counting(self, low: Val | int, high: Val | int) -> Iterator[tuple[Val, Loop]]:
        """From `low` to `high`, both included."""
        counter = self.local(low)
        with self.loop() as loop:
            value = counter.get()
            loop.stop_if(value > high)
            counter.set(value + 1)
            yield value, loop

    @contextmanager
    def each_bit(self, mask: Val) -> Iterator[tuple[Val, Loop]]:
        left = self.local(mask)
        with self.loop() as loop:
            bits = left.get()
            loop.stop_if(bits.eq(0))
            left.set(bits & (bits - 1))
            yield bits.lowest, loop

    def cases(self, value: Val, numbers: Sequence[int]) -> Iterator[int]:
        """A switch: the body of a `for` over this is emitted once for each number."""
        end = self.function.append_basic_block()
        switch = self.builder.switch(value.value, end)
        for number in numbers:
            block = self.function.append_basic_block()
            switch.add_case(WORD(number), block)
            self.builder.position_at_end(block)
            yield number
            self.builder.branch(end)
        self.builder.position_at_end(end)

    def _lanes(self, value: Val, lane: Any) -> Any:
        return self.builder.bitcast(value.value, ir.VectorType(lane, value.value.type.width // lane.width))

    def repeated(self, byte: Val, times: int) -> Val:
        """An integer of so many bytes, each the low byte of `byte`."""
        lanes = ir.VectorType(BYTE, times)
        first = self.builder.insert_element(lanes(ir.Undefined), byte.sized(8).value, ir.IntType(32)(0))
        every = self.builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), times)(None))
        return Val(self, self.builder.bitcast(every, ir.IntType(8 * times)))

    def bytes_equal(self, data: Val, byte: Val) -> Val:
        """A bit for each byte of `data`, set where it is `byte`."""
        size = data.value.type.width // 8
        if size > _MOST_LANES:
            return _joined(*(self.bytes_equal(half, byte) for half in _halves(data)))
        same = self.builder.icmp_unsigned("==", self._lanes(data, BYTE), self._lanes(self.repeated(byte, size), BYTE))
        return Val(self, self.builder.bitcast(same, ir.IntType(size)))

    def blend(self, where: Val, then: Val, otherwise: Val) -> Val:
        """Bytes of `then` where the bit of `where` is set, and of `otherwise` elsewhere."""
        if where.value.type.width > _MOST_LANES:
            return _joined(*map(self.blend, _halves(where), _halves(then), _halves(otherwise)))
        mixed = self.builder.select(self._lanes(where, BIT), self._lanes(then, BYTE), self._lanes(otherwise, BYTE))
        return Val(self, self.builder.bitcast(mixed, then.value.type))
