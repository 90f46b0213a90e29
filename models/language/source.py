"""What only a rule's source shows: its conditions as written, and mistakes such as a jump out of a `when` block."""

import ast
import builtins
import linecache
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType

from ..errors import RulesError
from ..ir.nodes import Origin

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LOOPS = (ast.For, ast.While)
_ONLY_VALUES = (ast.Compare, ast.BinOp, ast.UnaryOp, ast.Attribute, ast.Subscript, ast.Name)


def check_statements(code: CodeType) -> None:
    """Refuses a line such as `score == 3` or `game.end_turn`, which drops its value, and any `global` variable."""
    if (function := _function(code)) is None:
        return
    for statement in _statements(function):
        if isinstance(statement, ast.Expr) and isinstance(statement.value, _ONLY_VALUES):
            advice = "put a condition in require(...), change a counter with .set(...), and call an effect with (...)"
            raise RulesError(f"this line does nothing; {advice}", code.co_filename, statement.lineno)
        if isinstance(statement, ast.Global | ast.Nonlocal) and any(_binds(function, name) for name in statement.names):
            message = "a rule is called once, so a Python variable cannot change in play; use a counter, flag or mark"
            raise RulesError(message, code.co_filename, statement.lineno)


def check_block(code: CodeType, line: int, reassigned: Collection[str]) -> None:
    """Refuses what Python would carry out of the `with` block at that line into the cases where it does not hold."""
    function = _function(code)
    blocks = [each for each in _statements(function) if isinstance(each, ast.With)] if function else []
    block = next((each for each in blocks if each.lineno <= line < each.body[0].lineno + (each.lineno == line)), None)
    if function is None or block is None:
        return
    for jump in _jumps(block):
        if _skips_something(jump, block, function):
            word = type(jump).__name__.lower()
            message = f"`{word}` in a `when` block would skip the rest in every case; put that in `with otherwise():`"
            raise RulesError(message, code.co_filename, jump.lineno)
    for name in reassigned:
        use = next((use for use in _uses(function, name) if use.lineno > (block.end_lineno or 0)), None)
        if use and isinstance(use.ctx, ast.Load):
            message = f"`{name}` is assigned inside a `with when(...)` block, so it cannot be used after it"
            raise RulesError(f"{message}; choose a number with either(...)", code.co_filename, use.lineno)


def check_loop(code: CodeType, line: int) -> bool:
    """Whether a `for` statement starts at that line. Its body holds only for some players, as a `when` block does."""
    function = _function(code)
    loops = [each for each in _statements(function) if isinstance(each, ast.For)] if function else []
    loop = next((each for each in loops if each.lineno == line and not isinstance(each.iter, ast.ListComp)), None)
    if function is None or loop is None:
        return False
    if isinstance(loop.iter, ast.Call) and isinstance(loop.iter.func, ast.Name) and loop.iter.func.id in dir(builtins):
        return False
    for jump in (each for each in _jumps(loop) if not isinstance(each, ast.Continue)):
        message = f"who is in this loop is only known during play, so `{type(jump).__name__.lower()}` cannot leave it"
        raise RulesError(f"{message}; use .next_where(test) or .the(test)", code.co_filename, jump.lineno)
    stored = {each.id for each in ast.walk(loop) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    for name in sorted(stored):
        inside = next(_uses(loop, name), None)
        after = next((use for use in _uses(function, name) if use.lineno > (loop.end_lineno or 0)), None)
        for use in (use for use in (inside, after) if use and isinstance(use.ctx, ast.Load)):
            message = f"who is in this loop is only known during play, so `{name}` cannot carry a value out of a round"
            raise RulesError(f"{message}; use .total, .count or a counter", code.co_filename, use.lineno)
    return True


def arguments_of(frame: FrameType, count: int) -> list[Origin]:
    """The text and place of each argument of the call that a frame is making. With no source, the text is empty."""
    code, function = frame.f_code, _function(frame.f_code)
    line, _, column, _ = next(islice(code.co_positions(), frame.f_lasti // 2, None))
    calls = (each.value for each in _statements(function) if isinstance(each, ast.Expr)) if function else ()
    call = next((each for each in calls if (each.lineno, each.col_offset) == (line, column)), None)
    if not isinstance(call, ast.Call) or ast.unparse(call.func).rpartition(".")[2] != "require":
        return [Origin("require", "", code.co_filename, frame.f_lineno)] * count
    written = [call] * count if any(isinstance(each, ast.Starred) for each in call.args) else call.args
    return [Origin("require", ast.unparse(each), code.co_filename, each.lineno) for each in written[:count]]


def _function(code: CodeType) -> ast.FunctionDef | None:
    """None if there is no source, as in an interactive session."""
    linecache.checkcache(code.co_filename)
    return _functions("".join(linecache.getlines(code.co_filename))).get((code.co_name, code.co_firstlineno))


@lru_cache(maxsize=16)
def _functions(source: str) -> dict[tuple[str, int], ast.FunctionDef]:
    try:
        found = [each for each in _statements(ast.parse(source), ()) if isinstance(each, ast.FunctionDef)]
    except SyntaxError:
        return {}
    return {(each.name, min([each.lineno, *(d.lineno for d in each.decorator_list)])): each for each in found}


def _inner(node: ast.AST) -> list[list[ast.stmt]]:
    """The lists of statements directly under a node."""
    clauses = [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]
    return [*(getattr(node, part, []) for part in ("body", "orelse", "finalbody")), *(each.body for each in clauses)]


def _statements(node: ast.AST, closed: tuple[type, ...] = (ast.FunctionDef,)) -> Iterator[ast.stmt]:
    """The statements under a node, without looking into those of the `closed` kinds."""
    for body in _inner(node):
        for statement in body:
            yield statement
            if not isinstance(statement, closed):
                yield from _statements(statement, closed)


def _jumps(block: ast.With | ast.For) -> list[ast.stmt]:
    """The statements that leave the block."""
    returns: list[ast.stmt] = [each for each in _statements(block) if isinstance(each, ast.Return)]
    outside_loops = _statements(block, (ast.FunctionDef, *_LOOPS))
    return returns + [each for each in outside_loops if isinstance(each, ast.Break | ast.Continue)]


def _skips_something(jump: ast.stmt, block: ast.stmt, function: ast.FunctionDef) -> bool:
    holders = (function, *_statements(function))
    parent, body = next((each, body) for each in holders for body in _inner(each) if block in body)
    if block is not body[-1]:
        return True
    if isinstance(parent, _LOOPS):
        return not isinstance(jump, ast.Continue)
    return parent is not function and _skips_something(jump, parent, function)


def _uses(node: ast.AST, name: str) -> Iterator[ast.Name]:
    """Each mention of a local, with the right side of an assignment before its left."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr):
        children.reverse()
    for child in children:
        if isinstance(child, ast.Name) and child.id == name:
            yield ast.copy_location(ast.Name(name, ast.Load()), child) if isinstance(node, ast.AugAssign) else child
        elif not (isinstance(child, _SCOPES) and _binds(child, name)):
            yield from _uses(child, name)


def _binds(scope: ast.AST, name: str) -> bool:
    return any(
        (isinstance(node, ast.arg) and node.arg == name)
        or (isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store))
        for node in ast.walk(scope)
    )
