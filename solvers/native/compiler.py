"""Compiles kernels to LLVM IR, by a walk over their Python syntax trees.

A kernel may use assignments, `if`, `while`, `for` over a `range` or a tuple, integer operators, `min`, `max`, other
kernels, the primitives of `words.py`, and the integer constants of its module. Anything else is an error at its line.
"""

import ast
import sys
from collections.abc import Callable, Iterable
from functools import cache, reduce
from pathlib import Path
from typing import Any, get_type_hints

from ...models.errors import InternalError
from .emitter import POINTER, WORD, Cell, Function, Loop, Memory, Val, ir
from .primitives import PRIMITIVES
from .words import Words

Kernel = Callable[..., Any]
Operand = Val | Memory

_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_BITWISE = {ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor", ast.LShift: "shl", ast.RShift: "ashr"}
_ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}


def compile_kernels(entries: Iterable[Kernel]) -> str:
    """A module that exports `entries` under their own names, with every kernel that they call."""
    module = _Module()
    for entry in entries:
        module.function_of(entry, exported=True)
    while module.pending:
        _Body(module, module.pending.pop()).emit()
    return str(module.ir)


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(Path(str(sys.modules[module].__file__)).read_bytes())
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


class _Module:
    def __init__(self) -> None:
        self.ir = ir.Module()
        self.pending: list[Kernel] = []
        self._functions: dict[Kernel, Function] = {}

    def function_of(self, kernel: Kernel, *, exported: bool = False) -> Function:
        if kernel not in self._functions:
            hints = [hint for name, hint in get_type_hints(kernel).items() if name != "return"]
            name = kernel.__name__ if exported else f"{kernel.__module__}.{kernel.__name__}"
            kinds = [POINTER if hint is Words else WORD for hint in hints]
            self._functions[kernel] = Function(self.ir, name, kinds, exported=exported)
            self.pending.append(kernel)
        return self._functions[kernel]


class _Body:
    """One kernel. Each local is a word or a pointer; a truth is one bit only within an expression."""

    def __init__(self, module: _Module, kernel: Kernel) -> None:
        self._module, self._kernel, self._code = module, kernel, module.function_of(kernel)
        self._locals: dict[str, Cell] = {}
        self._loops: list[Loop] = []

    def emit(self) -> None:
        definition = _definitions(self._kernel.__module__)[self._kernel.__name__]
        for parameter, value in zip(definition.args.args, self._code.args, strict=True):
            self._set_local(parameter.arg, value)
        self._block(definition.body)
        self._code.end()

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
                cell = self._cell(target)
                cell.set(self._binary(node, op, cell.get(), self._word(value)))
            case ast.Return(value):
                code.give(self._word(value) if value else 0)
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
                    self._assign(
                        target,
                        reduce(
                            lambda so_far, k: index.eq(k).select(values[k], so_far), range(1, len(values)), values[0]
                        ),
                    )
                    self._loop_body(loop, body)
            case ast.Break():
                self._loops[-1].stop_if(code.truth(True))
            case ast.Continue():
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
            self._locals[name] = self._code.variable(value.value.type)
        self._locals[name].set(Val(self._code, value.value))

    def _assign(self, target: ast.expr, value: Operand) -> None:
        value = value.sized(64) if isinstance(value, Val) else value
        if isinstance(target, ast.Name):
            self._set_local(target.id, value)
        elif isinstance(value, Val):
            self._cell(target).set(value)
        else:
            raise self._refusal(target)

    def _cell(self, node: ast.expr) -> Cell:
        match node:
            case ast.Name(name) if name in self._locals:
                return self._locals[name]
            case ast.Subscript(base, index) if isinstance(memory := self._value(base), Memory):
                return memory.word_at(self._word(index))
        raise self._refusal(node)

    def _number(self, node: ast.expr) -> Val:
        if isinstance(value := self._value(node), Val):
            return value
        raise self._refusal(node)

    def _word(self, node: ast.expr) -> Val:
        return self._number(node).sized(64)

    def _truth(self, node: ast.expr) -> Val:
        if isinstance(node, ast.BoolOp):
            return self._short_circuit(node, self._truth)
        return _is_true(self._number(node))

    def _value(self, node: ast.expr) -> Operand:
        code = self._code
        match node:
            case ast.Constant(int(number)):
                return code.word(number)
            case ast.Name(name) if name not in self._kernel.__code__.co_varnames:
                if isinstance(constant := self._kernel.__globals__.get(name), int):
                    return code.word(constant)
            case ast.Name() | ast.Subscript():
                return code.wrap(self._cell(node).get().value)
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
            case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as args, []):
                return reduce(Val.min if name == "min" else Val.max, map(self._word, args))
            case ast.Call(ast.Name(name), args, []):
                values = [value.sized(64) if isinstance(value, Val) else value for value in map(self._value, args)]
                if (callee := self._kernel.__globals__.get(name)) in PRIMITIVES:
                    return PRIMITIVES[callee](*values)
                if callee and hasattr(callee, "is_kernel"):
                    return code.call(self._module.function_of(callee), *values)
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
