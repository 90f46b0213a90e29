"""Compiles kernels to LLVM IR, by a walk over their Python syntax trees.

A kernel may use assignments, `if`, `while`, `for` over a `range` or a tuple, integer operators, `min`, `max`, `bool`,
fields, items, other kernels, the functions of `kernel.py`, and integer constants. Anything else is an error.
"""

import ast
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cache, reduce
from inspect import get_annotations
from pathlib import Path
from typing import Any

from ...models.errors import InternalError
from .emitter import POINTER, WORD, Cell, Function, Loop, Memory, Val, ir
from .intrinsics import INTRINSICS
from .kernel import Kernel, peek, view
from .references import Ref, is_integer
from .structs import ctype_of

Operand = Val | Ref

_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_BITWISE = {ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor", ast.LShift: "shl", ast.RShift: "ashr"}
_ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}


def compile_kernels(entries: Iterable[Kernel]) -> str:
    """A module that exports `entries` under their own names, with every kernel that they call."""
    compiler = Compiler(ir.Module())
    for entry in entries:
        compiler.function_of(entry, exported=True)
    compiler.finish()
    return str(compiler.module)


class Compiler:
    """A call of a function in `inlined` is replaced by the code that its entry there emits."""

    def __init__(self, module: Any, inlined: Mapping[Kernel, Callable[..., Any]] | None = None) -> None:
        self.module, self.inlined = module, {**INTRINSICS, **(inlined or {})}
        self._functions: dict[Kernel, Function] = {}
        self._pending: list[Kernel] = []

    def function_of(self, kernel: Kernel, *, exported: bool = False) -> Function:
        if kernel not in self._functions:
            *kinds, result = (WORD if is_integer(ctype) else POINTER for ctype in _ctypes(kernel))
            name = kernel.__name__ if exported else f"{kernel.__module__}.{kernel.__name__}"
            self.define(kernel, Function(self.module, name, kinds, result, exported=exported))
            if hasattr(kernel, "is_inline"):
                self._functions[kernel].function.attributes.add("alwaysinline")
        return self._functions[kernel]

    def define(self, kernel: Kernel, function: Function) -> None:
        self._functions[kernel] = function
        self._pending.append(kernel)

    def finish(self) -> None:
        while self._pending:
            _Body(self, self._pending.pop()).emit()


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(Path(str(sys.modules[module].__file__)).read_bytes())
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def _ctypes(kernel: Kernel) -> list[Any]:
    """Those of its parameters, and last that of its result."""
    return list(map(ctype_of, get_annotations(kernel).values()))


class _Body:
    """One kernel. Each local is a word or a pointer; a truth is one bit only within an expression."""

    def __init__(self, compiler: Compiler, kernel: Kernel) -> None:
        self._compiler, self._kernel, self._code = compiler, kernel, compiler.function_of(kernel)
        self._locals: dict[str, tuple[Cell, Any]] = {}
        # Names that are never assigned again need no memory.
        self._fixed: dict[str, Operand] = {}
        self._loops: list[Loop] = []

    def emit(self) -> None:
        definition, function = _definitions(self._kernel.__module__)[self._kernel.__name__], self._code.function
        names = (node for node in ast.walk(definition) if isinstance(node, ast.Name))
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        for parameter, value, ctype in zip(definition.args.args, function.args, _ctypes(self._kernel), strict=False):
            if parameter.arg in assigned:
                self._set_local(parameter.arg, self._typed(value, ctype))
            else:
                self._fixed[parameter.arg] = self._typed(value, ctype)
        self._block(definition.body)
        self._code.builder.ret(function.function_type.return_type(None))

    def _typed(self, value: Any, ctype: Any) -> Operand:
        return Val(self._code, value) if value.type == WORD else Ref.at(Memory(self._code, value), ctype)

    def _refusal(self, node: ast.expr | ast.stmt) -> InternalError:
        place = f"{self._kernel.__code__.co_filename}:{node.lineno}"
        return InternalError(f"{place}: a kernel cannot use `{ast.unparse(node).splitlines()[0]}`")

    def _block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        code = self._code
        match node:
            case ast.Expr(ast.Constant(str())):
                pass
            case ast.Expr(value):
                self._value(value)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(sources)):
                for target, each in zip(targets, [self._value(source) for source in sources], strict=True):
                    self._assign(target, each)
            case ast.Assign(targets, value):
                result = self._value(value)
                for target in targets:
                    self._assign(target, result)
            case ast.AugAssign(target, op, value):
                cell = self._locals[target.id][0] if isinstance(target, ast.Name) else self._place(target)
                cell.set(self._binary(node, op, cell.get(), self._word(value)))
            case ast.Return(value):
                code.give(Val(code, self._argument(value).value) if value else 0)
            case ast.If(test, body, otherwise):
                with code.builder.if_else(self._truth(test).value) as branches:
                    for branch, block in zip(branches, (body, otherwise), strict=True):
                        with branch:
                            self._block(block)
            case ast.While(test, body, []):
                with code.loop() as loop:
                    loop.stop_if(~self._truth(test))
                    self._loop_body(loop, body)
            case ast.For(target, ast.Call(ast.Name("range"), bounds), body, []):
                self._counting_loop(target, bounds, body)
            case ast.For(target, ast.Tuple(items), body, []):
                values = list(map(self._word, items))
                with code.counting(0, len(values) - 1) as (index, loop):
                    item = values[0]
                    for number, later in enumerate(values[1:], 1):
                        item = index.eq(number).select(later, item)
                    self._assign(target, item)
                    self._loop_body(loop, body)
            case ast.For(ast.Name(name), ast.Call(ast.Name(callee), args), body, []) if self._inlined(callee):
                outer, self._loops = self._loops, []
                for item in self._inlined(callee)(*map(self._argument, args)):
                    self._fixed[name] = item
                    self._block(body)
                self._loops = outer
            case ast.Break() if self._loops:
                self._loops[-1].stop_if(code.truth(True))
            case ast.Continue() if self._loops:
                self._loops[-1].start_again()
            case _:
                raise self._refusal(node)

    def _counting_loop(self, target: ast.expr, bounds: list[ast.expr], body: list[ast.stmt]) -> None:
        code, values = self._code, list(map(self._word, bounds))
        start, stop = (values[0], values[1]) if values[1:] else (code.word(0), values[0])
        step, counter = values[2] if values[2:] else code.word(1), code.local(start)
        with code.loop() as loop:
            now = counter.get()
            loop.stop_if((step > 0).select(now >= stop, now <= stop))
            counter.set(now.exact("add", step))
            self._assign(target, now)
            self._loop_body(loop, body)

    def _loop_body(self, loop: Loop, body: list[ast.stmt]) -> None:
        self._loops.append(loop)
        self._block(body)
        self._loops.pop()

    def _set_local(self, name: str, value: Operand) -> None:
        if name not in self._locals:
            cell = self._code.variable(POINTER if isinstance(value, Ref) else WORD)
            self._locals[name] = cell, value.ctype if isinstance(value, Ref) else None
        self._locals[name][0].set(Val(self._code, value.value))

    def _assign(self, target: ast.expr, value: Operand) -> None:
        if isinstance(target, ast.Name):
            self._set_local(target.id, value.sized(64) if isinstance(value, Val) else value)
        else:
            self._place(target).set(value)

    def _place(self, node: ast.expr) -> Ref:
        match node:
            case ast.Attribute(base, name) if isinstance(owner := self._value(base), Ref):
                if hasattr(owner.ctype, name):
                    return owner.field(name)
            case ast.Subscript(base, index) if isinstance(items := self._value(base), Ref):
                return items[self._word(index)]
        raise self._refusal(node)

    def _global(self, name: str) -> Any:
        return self._kernel.__globals__.get(name)

    def _inlined(self, name: str) -> Any:
        return self._compiler.inlined.get(self._global(name))

    def _argument(self, node: ast.expr) -> Operand:
        return value.sized(64) if isinstance(value := self._value(node), Val) else value

    def _number(self, node: ast.expr) -> Val:
        if isinstance(value := self._value(node), Val):
            return value
        raise self._refusal(node)

    def _word(self, node: ast.expr) -> Val:
        return self._number(node).sized(64)

    def _truth(self, node: ast.expr) -> Val:
        if isinstance(node, ast.BoolOp):
            return self._short_circuit(node, self._truth)
        if isinstance(value := self._value(node), Ref):
            return Val(self._code, self._code.builder.icmp_unsigned("!=", value.value, POINTER(None)))
        return _is_true(value)

    def _value(self, node: ast.expr) -> Operand:
        code = self._code
        match node:
            case ast.Constant(int(number)):
                return code.word(number)
            case ast.Name(name) if name not in self._kernel.__code__.co_varnames:
                if isinstance(constant := self._global(name), int):
                    return code.word(constant)
            case ast.Name(name) if name in self._fixed:
                return self._fixed[name]
            case ast.Name(name) if name in self._locals:
                cell, ctype = self._locals[name]
                return self._typed(cell.get().value, ctype)
            case ast.Attribute() | ast.Subscript():
                place = self._place(node)
                return place.get() if is_integer(place.ctype) else place.followed()
            case ast.NamedExpr(target, value):
                self._assign(target, self._value(value))
                return self._value(target)
            case ast.BinOp(left, op, right):
                return self._binary(node, op, self._word(left), self._word(right))
            case ast.UnaryOp(ast.Not(), operand):
                return ~self._truth(operand)
            case ast.UnaryOp(ast.Invert(), operand):
                return ~self._word(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return code.word(0) - self._word(operand)
            case ast.BoolOp():
                return self._short_circuit(node, self._word)
            case ast.Compare(left, [ast.In()], [ast.Tuple(items)]):
                return reduce(Val.__or__, map(self._word(left).eq, map(self._word, items)))
            case ast.Compare(left, ops, rights) if all(type(op) in _COMPARISONS for op in ops):
                return self._comparison(self._word(left), ops, rights)
            case ast.IfExp(test, then, otherwise):
                return self._conditional(test, then, otherwise)
            case ast.Call(ast.Name("bool"), [operand], []):
                return self._truth(operand)
            case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as args, []):
                return reduce(Val.min if name == "min" else Val.max, map(self._word, args))
            case ast.Call(ast.Name(name), [field], []) if self._global(name) is peek:
                return self._place(field).get_atomically()
            case ast.Call(ast.Name(name), [ast.Name(kind), words], []) if self._global(name) is view:
                return self._typed(self._value(words).value, self._global(kind))
            case ast.Call(ast.Name(name), args, []) if self._inlined(name):
                result: Operand = self._inlined(name)(*map(self._argument, args))
                return result
            case ast.Call(ast.Name(name), args, []) if hasattr(callee := self._global(name), "is_kernel"):
                called = code.call(self._compiler.function_of(callee), *map(self._argument, args))
                return self._typed(called.value, _ctypes(callee)[-1])
        raise self._refusal(node)

    def _binary(self, node: ast.expr | ast.stmt, op: ast.operator, left: Val, right: Val) -> Val:
        if type(op) in _BITWISE:
            return left.apply(_BITWISE[type(op)], right)
        if type(op) in _ARITHMETIC:
            return left.exact(_ARITHMETIC[type(op)], right)
        if not isinstance(op, ast.FloorDiv | ast.Mod):
            raise self._refusal(node)
        # The processor rounds toward zero, and Python rounds down.
        rest = left % right
        rounded_up = rest.ne(0) & ((rest ^ right) < 0)
        if isinstance(op, ast.Mod):
            return rounded_up.select(rest + right, rest)
        return left.apply("sdiv", right) - rounded_up.sized(64)

    def _short_circuit(self, node: ast.BoolOp, evaluate: Callable[[ast.expr], Val]) -> Val:
        result = self._code.local(evaluate(node.values[0]))
        for operand in node.values[1:]:
            so_far = _is_true(result.get())
            with self._code.when(so_far if isinstance(node.op, ast.And) else ~so_far):
                result.set(evaluate(operand))
        return result.get()

    def _comparison(self, left: Val, ops: list[ast.cmpop], rights: list[ast.expr]) -> Val:
        right = self._word(rights[0])
        holds = left.compare(_COMPARISONS[type(ops[0])], right)
        if not ops[1:]:
            return holds
        result = self._code.local(holds)
        with self._code.when(holds):
            result.set(self._comparison(right, ops[1:], rights[1:]))
        return result.get()

    def _conditional(self, test: ast.expr, then: ast.expr, otherwise: ast.expr) -> Val:
        result = self._code.variable(WORD)
        with self._code.builder.if_else(self._truth(test).value) as branches:
            for branch, side in zip(branches, (then, otherwise), strict=True):
                with branch:
                    result.set(self._word(side))
        return result.get()


def _is_true(value: Val) -> Val:
    return value if value.value.type.width == 1 else value.ne(0)
