"""Builds a game's LLVM module, in either of the two ways that `interface.py` describes."""

from collections.abc import Callable, Iterator
from typing import Any

from ..native.compiler import Compiler
from ..native.emitter import Val
from ..native.kernel import Kernel
from ..native.references import Ref
from ..native.structs import Words, ctype_of
from . import interface
from .actions import apply_rule, each_action, emit_apply, emit_enabled_rules, emit_legal_rule
from .code import Code
from .expressions import Scope
from .keys import fields_of
from .layout import Target
from .packing import pack, unpack
from .random_actions import Sampler
from .steps import Steps
from .symmetry import rename_suits, sort_copies
from .zones import NativeState


def exporting(target: Target, *, judging: bool, guided: bool) -> str:
    """For kernels that call through `env.functions`."""
    steps = Steps(target, judging=judging, inline=False, guided=guided)
    for emit in emit_enabled_rules, Sampler, emit_apply, emit_legal_rule:
        emit(steps)
    _distance(steps, exported=True)
    return str(steps.module)


def inlined_into(kernel: Kernel, target: Target, *, judging: bool) -> str:
    """The kernel takes an `Env`, a state and an array. `pack` and `unpack` are exported beside it."""
    steps = Steps(target, judging=judging, inline=True)
    packer, exported = _packer(steps), Code(steps.module, "pack", 2, exported=True)
    exported.end(exported.call(packer, exported.env, *exported.pointers))
    if not target.one_way:
        _unpacker(steps)
    distance, size = _distance(steps, exported=False), target.shape.size
    code = Code(steps.module, kernel.__name__, 2, exported=True)

    def actions(env: Ref, state: Ref) -> Iterator[Val]:
        return map(code.word, each_action(steps, Scope(code, NativeState(target, state.memory))))

    def apply(env: Ref, state: Ref, rule: Val) -> Val:
        return code.call(steps.conclude, env, state, apply_rule(steps, code, state.memory, rule.value.constant))

    inlined: dict[Kernel, Callable[..., Any]] = {
        interface.actions: actions,
        interface.apply: apply,
        interface.pack: lambda *args: code.call(packer, *args),
        interface.distance: lambda *args: code.call(distance, *args),
        interface.key_words: lambda env: code.word(len(fields_of(target))),
        interface.state_words: lambda env: code.word(size // 8),
        interface.new_state: lambda env: Ref.at(code.scratch(size), ctype_of(Words)),
        interface.copy_state: lambda env, source, copy: copy.memory.copy_from(source.memory, size),
    }
    compiler = Compiler(steps.module, inlined)
    compiler.define(kernel, code)
    compiler.finish()
    return str(steps.module)


def _distance(steps: Steps, *, exported: bool) -> Code:
    """A search has no use for the distance of a game that declares none."""
    distance, (code, scope) = steps.target.book.distance, steps.function("distance", exported=exported)
    scope.bind(distance.player, code.words[0])
    return code.end(scope.value(distance.estimate) if exported or (distance.declared and steps.target.one_way) else 0)


def _packer(steps: Steps) -> Code:
    target, code = steps.target, Code(steps.module, "make_key", 2)
    code.function.attributes.add("alwaysinline" if steps.inline else "noinline")
    state = NativeState(target, code.pointers[0])
    if target.symmetric:
        state, original = NativeState(target, code.scratch(target.shape.size)), state
        rename_suits(original, state)
    elif target.sorted_zones:
        state, original = NativeState(target, code.scratch(target.shape.size)), state
        sort_copies(original, state)
    pack(code.env, state, code.pointers[1])
    return code.end()


def _unpacker(steps: Steps) -> None:
    code = Code(steps.module, "unpack", 2, exported=True)
    state = NativeState(steps.target, code.pointers[1])
    unpack(code.env, code.pointers[0], state)
    if steps.judging:  # a key leaves out the cards that no rule reads
        state.sets.stored_in(code.env.cards_in_play).set(state.census()[0])
    code.end()
