"""Builds a game's LLVM module, in either of the two ways that `interface.py` describes."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from inspect import get_annotations
from typing import Any

from ..native.compiler import Compiler
from ..native.emitter import Val
from ..native.kernel import Kernel
from ..native.references import Ref, is_integer
from ..native.structs import Words, ctype_of
from . import interface
from .actions import apply_rule, each_action, emit_apply, emit_enabled_rules, emit_legal_rule, is_legal
from .code import Code
from .distance import cards_missing, derived_distance
from .env import ONGOING
from .expressions import Scope
from .keys import fields_of
from .layout import Target
from .packing import pack, unpack
from .picks import emit_picks
from .pruned_actions import PrunedActions
from .random_actions import Sampler
from .sight import SightCode
from .stacked import are_same, state_at
from .statements import emit_body
from .steps import Steps
from .symmetry import rename_suits, sort_copies
from .zones import NativeState


def exporting(target: Target, *, judging: bool, guided: bool, for_bots: bool = False) -> str:
    """For kernels that call through `env.functions`."""
    steps = Steps(target, judging=judging, inline=False, guided=guided)
    for emit in emit_enabled_rules, Sampler, emit_apply, emit_legal_rule:
        emit(steps)
    _distance(steps)
    if for_bots:
        SightCode(steps)
        emit_picks(steps)
    return str(steps.module)


def inlined_into(kernels: Sequence[Kernel], target: Target, *, judging: bool) -> str:
    """Each kernel takes an `Env`, then arrays, then numbers. `pack` and `unpack` are exported beside them."""
    steps = Steps(target, judging=judging, inline=True)
    packer = _packer(steps) if target.has_keys else None
    if packer:
        exported = Code(steps.module, "pack", 2, exported=True)
        exported.end(exported.call(packer, exported.env, *exported.pointers))
    if target.one_way:
        _distance(steps)
        code, scope = steps.function("cards_missing", exported=True)
        code.end(cards_missing(scope))
    elif packer:
        _unpacker(steps)
    compiler = Compiler(steps.module, _inlined(steps, packer) | _inlined_for_wins(steps))
    for kernel in kernels:
        *kinds, _ = map(ctype_of, get_annotations(kernel).values())
        words = sum(map(is_integer, kinds))
        code = Code(steps.module, kernel.__name__, len(kinds) - words - 1, words, exported=True)
        if steps.inline:
            code.function.attributes.add("alwaysinline")
        compiler.define(kernel, code)
    compiler.finish()
    return str(steps.module)


def _scope(steps: Steps, state: Ref) -> Scope:
    assert isinstance(state.code, Code)
    return Scope(state.code, state_at(steps.target, state.memory))


def _index(rule: Val) -> int | None:
    """A rule is a constant within a loop over actions."""
    return getattr(rule.value, "constant", None)


def _inlined(steps: Steps, packer: Code | None) -> dict[Kernel, Callable[..., Any]]:
    target, size, any_rule = steps.target, steps.target.shape.size, cache(lambda: emit_apply(steps))

    def apply(env: Ref, state: Ref, rule: Val) -> Val:
        code, index = _scope(steps, state).code, _index(rule)
        if index is None:
            return code.call(any_rule(), env, state, rule)
        return code.call(steps.conclude, env, state, apply_rule(steps, code, state.memory, index))

    return {
        interface.actions: lambda env, state: map(env.code.word, each_action(steps, _scope(steps, state))),
        interface.apply: apply,
        interface.pack: lambda env, *args: env.code.call(packer, env, *args),
        interface.key_words: lambda env: env.code.word(len(fields_of(target))),
        interface.state_words: lambda env: env.code.word(size // 8),
        interface.new_state: lambda env: Ref.at(env.code.scratch(size), ctype_of(Words)),
        interface.copy_state: lambda env, source, copy: copy.memory.copy_from(source.memory, size),
    }


def _inlined_for_wins(steps: Steps) -> dict[Kernel, Callable[..., Any]]:
    pruned, book = PrunedActions(steps), steps.target.book

    def listing(each: Callable[..., Iterator[int]]) -> Callable[..., Iterator[Val]]:
        return lambda env, state, *rule: map(env.code.word, each(_scope(steps, state), *map(_index, rule)))

    def by_rule(emit: Callable[[Scope, int], Val]) -> Callable[..., Val]:
        def call(env: Ref, state: Ref, rule: Val) -> Val:
            if (index := _index(rule)) is not None:
                return emit(_scope(steps, state), index)
            result = env.code.local(0)
            for index in env.code.cases(rule, list(steps.chosen_rules)):
                result.set(emit(_scope(steps, state), index).sized(64))
            return result.get()

        return call

    def put_card(env: Ref, state: Ref, zone: Val, copy: Val, card: Val) -> None:
        scope, dealt_to = _scope(steps, state), [book.dealing.stock, *(dealt.zone for dealt in book.dealing.dealt)]
        for index in scope.code.cases(zone, list(map(book.zones.index, dealt_to))):
            scope.state.put(book.zones[index], copy, scope.sets.bit(card))

    def open_play(env: Ref, state: Ref) -> Val:
        scope = _scope(steps, state)
        scope.state.order_known.set(scope.state.mask(book.dealing.stock).get().ne(0).sized(8))
        emit_body(book.dealing.opening, scope, steps.events, None)
        return scope.code.call(steps.conclude, env, state, ONGOING)

    return {
        interface.needed_actions: listing(pruned.needed),
        interface.safe_actions: listing(pruned.safe),
        interface.follow_ups: listing(pruned.follow_ups),
        interface.is_legal: by_rule(partial(is_legal, steps)),
        interface.is_safe: by_rule(partial(pruned.holds, kind="safe")),
        interface.prepares: by_rule(partial(pruned.holds, kind="only before")),
        interface.source_size: by_rule(pruned.source_size),
        interface.are_same: lambda env, one, other: are_same(_scope(steps, one).state, _scope(steps, other).state),
        interface.put_card: put_card,
        interface.open_play: open_play,
    }


def _distance(steps: Steps) -> None:
    distance, (code, scope) = steps.target.book.distance, steps.function("distance", exported=True)
    scope.bind(distance.player, code.words[0])
    is_derived = steps.target.one_way and not distance.declared
    code.end(derived_distance(scope) if is_derived else scope.value(distance.estimate))


def _packer(steps: Steps) -> Code:
    target, code = steps.target, Code(steps.module, "make_key", 2)
    code.function.attributes.add("alwaysinline" if steps.inline else "noinline")
    state = state_at(target, code.pointers[0])
    if target.symmetric or target.sorted_zones:
        state, original = state_at(target, code.scratch(target.shape.size)), state
        (rename_suits if target.symmetric else sort_copies)(original, state)
    pack(Scope(code, state), code.pointers[1])
    return code.end()


def _unpacker(steps: Steps) -> None:
    code = Code(steps.module, "unpack", 2, exported=True)
    state = NativeState(steps.target, code.pointers[1])
    unpack(code.env, code.pointers[0], state)
    if steps.judging:  # a key leaves out the cards that no rule reads
        state.sets.stored_in(code.env.cards_in_play).set(state.census()[0])
    code.end()
