"""Records what a rule's function says while it is called, once, with symbolic arguments."""

from __future__ import annotations

import contextlib
import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import Any, Literal

from ..errors import RulesError, RulesWarning
from ..ir import nodes as n
from ..ir.build import conjuncts, is_const, negate
from ..ir.ranges import ranges_over
from ..ir.walk import find, free_variables, mentions
from .advice import advice_on
from .owed import Owed
from .source import check_block, check_statements

_OUR_FILES = (str(Path(__file__).parent), contextlib.__file__)


def calling_frame() -> FrameType:
    frame = inspect.currentframe()
    while frame and frame.f_back and frame.f_code.co_filename.startswith(_OUR_FILES):
        frame = frame.f_back
    assert frame
    return frame


def caller() -> tuple[str, int]:
    """The file and line of the rules file that is speaking."""
    frame = calling_frame()
    return frame.f_code.co_filename, frame.f_lineno


def mistake(message: str) -> RulesError:
    trace = _TRACE.get()
    file, line = caller()
    if trace and file != trace.origin.file:
        file, line = trace.origin.file, trace.origin.line
    return RulesError(message, file, line)


_WARNED: dict[Any, Any] = {}


def warn(message: str) -> None:
    """Once for a line, however often it is traced."""
    place = mistake(message)
    warnings.warn_explicit(message, RulesWarning, place.file, place.line, registry=_WARNED.setdefault(place.file, {}))


@contextlib.contextmanager
def errors_placed_in(file: str, line: int = 1) -> Iterator[None]:
    """Reports any exception at the last line of `file` that it passed through."""
    try:
        yield
    except RulesError:
        raise
    except SyntaxError as error:
        raise RulesError(f"syntax error: {error.msg}", error.filename or file, error.lineno or line) from error
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        message = f"{type(error).__name__}: {error}{advice_on(error)}"
        raise RulesError(message, file, (lines and lines[-1]) or line) from error


def origin_of(function: Callable[..., object], name: str | None = None) -> n.Origin:
    check_statements(function.__code__)
    words = " ".join((function.__doc__ or "").split())
    name = name or function.__name__.strip("_").replace("_", "-")
    return n.Origin(name, words, function.__code__.co_filename, function.__code__.co_firstlineno)


@dataclass
class Moment:
    """A point between two effects. A value made here and used after a later effect is kept in a local."""

    trace: Recording
    effects_before: int
    awaiting: frozenset[n.Zone]
    lets: list[n.Let] = field(default_factory=list)
    closed: bool = False

    @property
    def is_past(self) -> bool:
        return self.trace.effects > self.effects_before

    def keep(self, node: n.Expr, sort: n.Sort) -> n.Var:
        self.trace.check_not_awaited(node, self.awaiting)
        self.lets.append(n.Let(ranges_over(n.Var("kept", sort), node, node), node))
        return self.lets[-1].var

    @property
    def is_over(self) -> bool:
        """Whether its block or its function has ended."""
        return self.closed or self.trace.finished

    def check_outlives(self, *nodes: n.Expr) -> None:
        """Raises unless a value made here means the same now that the moment is over."""
        if not any(isinstance(node, n.Var | n.Place | n.Read) for node in find(nodes, object)):
            return
        if not self.trace.finished:
            raise mistake("a value made inside a `with when(...)` block cannot be used after it")
        if self.trace.acting or free_variables(nodes) or any(trace.effects for trace in _open_traces()):
            raise mistake(
                f"this value was made in `{self.trace.origin.name}`, and cannot be used outside it. "
                "To remember something during play, use a counter, flag, role or mark"
            )


@dataclass
class Lambda:
    """One call of a lambda, whose argument may be a variable that stands for each member of a group in turn."""

    var: n.Var | None
    outer: Lambda | None
    returned: bool = False

    def check_outlives(self, *nodes: n.Expr) -> None:
        if self.returned:
            if self.var and mentions(nodes, self.var):
                raise mistake("a value made from a lambda's argument cannot be used outside the lambda")
            if self.outer:
                self.outer.check_outlives(*nodes)


@dataclass
class _Branch:
    condition: n.Expr
    awaiting: frozenset[n.Zone]  # before it
    then: list[_Entry] = field(default_factory=list)
    otherwise: list[_Entry] | None = None


_Entry = n.Statement | Moment | _Branch


class GuardComplete(BaseException):
    """Ends the tracing of a rule of which only the requirements are wanted."""


class Recording:
    """The requirements and effects of one function."""

    def __init__(self, origin: n.Origin, effects: Literal["allowed", "refused", "unwanted"]) -> None:
        self.origin, self._mode = origin, effects
        self.outer = _TRACE.get()
        self.acting, self.refuses_effects = effects == "allowed", effects == "refused"
        self.requirements: list[n.Expr] = []
        self.sources: dict[n.Expr, n.Origin] = {}  # where each part of a requirement is written
        self.effects = 0
        self.taken_from: set[n.Zone] = set()
        self.owed: list[Owed] = []
        self.awaiting: frozenset[n.Zone] = frozenset()  # the zones that `stock.deal` is going to change
        self.is_dealing = False
        self.quantifiers = self.nesting = 0
        self.finished = False
        self.unopened: dict[object, tuple[str, int]] = {}  # each `when` that no `with` has used yet
        self._root: list[_Entry] = []
        self._block = self._root
        self._new_moment()

    def _new_moment(self) -> None:
        self.moment = Moment(self, self.effects, self.awaiting)
        self._block.append(self.moment)

    def require(self, condition: n.Expr, source: n.Origin) -> None:
        if self.effects or self.nesting or self.quantifiers:
            raise mistake("require(...) must come before the rule's effects, and outside any `when` or lambda")
        self.requirements.append(condition)
        self.sources |= dict.fromkeys(conjuncts(condition), source)

    def _check_may_act(self) -> None:
        if self._mode == "unwanted":
            raise GuardComplete
        if self._mode == "refused" or self.quantifiers:
            raise mistake("only a must, may or chance rule can change the game, and not from inside a lambda")

    def emit(self, *statements: n.Statement) -> None:
        self._check_may_act()
        self.check_not_awaited(statements, self.awaiting)
        self._block.extend(statements)
        self.effects += 1
        self._new_moment()

    def check_not_awaited(self, root: object, awaiting: frozenset[n.Zone]) -> None:
        if awaiting and not self.is_dealing and (zone := next((z for z in find(root, n.Zone) if z in awaiting), None)):
            raise mistake(
                f"the cards that this rule deals come after its other effects, so it cannot go on to use "
                f"the {zone.name}; do that before the deal, or in a must rule"
            )

    def gap(self, message: str) -> n.Stop:
        file, line = caller()
        return n.Stop(n.Fault("gap", message, (self.origin,), line if file == self.origin.file else self.origin.line))

    def insist(self, condition: n.Expr, otherwise: str) -> None:
        """Makes it a gap for `condition` to be false here."""
        self._check_may_act()
        self.insist_to_read(condition, otherwise)

    def insist_to_read(self, condition: n.Expr, otherwise: str) -> None:
        """Likewise, and also from inside a lambda, if the condition is not about its argument."""
        if not is_const(condition, True):
            self._block.append(n.If(negate(condition), (self.gap(otherwise),)))
            self._new_moment()

    @contextlib.contextmanager
    def branch(self, condition: n.Expr | None) -> Iterator[None]:
        """Opens a `when` block, or with no condition the `otherwise` of the one just closed."""
        self._check_may_act()
        outer, awaiting = self._block, self.awaiting
        if condition is not None:
            self.check_not_awaited(condition, awaiting)
            outer.append(branch := _Branch(condition, awaiting))
            inner = branch.then
        elif len(outer) > 1 and isinstance(last := outer[-2], _Branch) and last.otherwise is None:
            inner = last.otherwise = []
            self.awaiting = last.awaiting
        else:
            raise mistake("`with otherwise():` must directly follow a `with when(...):` block")
        self._block = inner
        self.nesting += 1
        self._new_moment()
        frame = calling_frame()
        line, before = frame.f_lineno, dict(frame.f_locals)
        yield
        after = frame.f_locals
        check_block(frame.f_code, line, [name for name, old in before.items() if after.get(name, old) is not old])
        for entry in inner:
            if isinstance(entry, Moment):
                entry.closed = True
        self._block, self.awaiting = outer, self.awaiting | awaiting
        self.nesting -= 1
        self.effects += 1
        self._new_moment()

    def end_branches(self) -> None:
        """After branches that the language itself opened, so that no `otherwise` can join the last of them."""
        self.emit()

    @property
    def body(self) -> n.Block:
        return _flatten(self._root)


def _flatten(entries: list[_Entry]) -> n.Block:
    block: list[n.Statement] = []
    for entry in entries:
        if isinstance(entry, Moment):
            block += entry.lets
        elif isinstance(entry, _Branch):
            block.append(n.If(entry.condition, _flatten(entry.then), _flatten(entry.otherwise or [])))
        else:
            block.append(entry)
    return tuple(block)


_TRACE: ContextVar[Recording | None] = ContextVar("trace", default=None)
_LAMBDA: ContextVar[Lambda | None] = ContextVar("lambda", default=None)


def _open_traces() -> Iterator[Recording]:
    trace = _TRACE.get()
    while trace:
        yield trace
        trace = trace.outer


@contextlib.contextmanager
def tracing(origin: n.Origin, effects: Literal["allowed", "refused", "unwanted"]) -> Iterator[Recording]:
    trace = Recording(origin, effects)
    token = _TRACE.set(trace)
    try:
        with errors_placed_in(origin.file, origin.line), contextlib.suppress(GuardComplete):
            yield trace
            for place in trace.unopened.values():
                raise RulesError("this does nothing by itself; write `with when(...):` or `with otherwise():`", *place)
    finally:
        trace.finished = True
        _TRACE.reset(token)


def now() -> Moment | None:
    trace = _TRACE.get()
    return trace.moment if trace else None


def current() -> Recording:
    if trace := _TRACE.get():
        return trace
    raise mistake("this belongs inside a rule: a function under @game.may or @game.must")


def innermost_lambda() -> Lambda | None:
    return _LAMBDA.get()


def in_function() -> bool:
    """Whether a rule, claim or lambda is running."""
    return bool(_TRACE.get() or _LAMBDA.get())


@contextlib.contextmanager
def quantifying(var: n.Var | None = None) -> Iterator[None]:
    """Marks the call of a lambda, which cannot change the game."""
    trace, call = _TRACE.get(), Lambda(var, _LAMBDA.get())
    token = _LAMBDA.set(call)
    if trace:
        trace.quantifiers += 1
    try:
        yield
    finally:
        call.returned = True
        _LAMBDA.reset(token)
        if trace:
            trace.quantifiers -= 1
