"""The functions that explicit search calls: `key_of` and `successors`."""

from ..kernels import env as slots
from ..native.emitter import Memory
from .code import Code
from .expressions import Scope
from .keys import fields_of
from .packing import pack, unpack
from .steps import Steps
from .symmetry import rename_suits
from .zones import NativeState


def emit_expansion(steps: Steps) -> None:
    store = _store(steps)
    code, scope = steps.function("key_of", exported=True)
    code.end(code.call(store, scope.env, scope.state.memory, code.memory_at(code.words[0])))
    _successors(steps, store)


def _store(steps: Steps) -> Code:
    target, code = steps.target, Code(steps.module, "store", 3)
    code.function.attributes.add("alwaysinline" if steps.inline else "noinline")
    env, state, key = code.pointers[0], NativeState(target, code.pointers[1]), code.pointers[2]
    if target.symmetric:
        state, original = NativeState(target, code.scratch(target.shape.size)), state
        rename_suits(original, state)
    pack(env, state, key)
    return code.end()


def _successors(steps: Steps, store: Code) -> None:
    """Writes the keys of the unfinished states that one move leads to, at most `ROOM`, and returns how many.

    It skips the first `RESUME` moves, and leaves there how many to skip next time, or 0 once it has made them all.
    """
    target, code = steps.target, Code(steps.module, "successors", 2, 1, exported=True)
    env, key = code.pointers
    out: Memory = code.memory_at(code.words[0])
    parent, child = NativeState(target, code.scratch(target.shape.size)), code.scratch(target.shape.size)
    scope = Scope(env, parent)
    unpack(env, key, parent)
    if steps.judging:
        env[slots.UNIVERSE].set(parent.census()[0])
    skip, room = env[slots.RESUME].get(), env[slots.ROOM].get()
    made, tried, due = code.local(0), code.local(0), code.call(steps.due, env, parent.memory)
    flags = code.local((due < 0).select(slots.AT_REST, 0))
    with code.when(due < 0):
        steps.judge(scope, at_rest=True)
    # What happens from here on takes a move more than reaching this state did.
    env[slots.STEPS].add(1)

    def leave(resume: int | None) -> None:
        env[slots.RESUME].set(tried.get() - 1 if resume is None else resume)
        env[slots.FLAGS].set(flags.get())
        env[slots.STEPS].add(-1)
        code.give(made.get())

    for index, rule in steps.chosen_rules.items():
        marks = (0 if rule.passing or rule.is_luck else slots.ACTIVE) | (slots.LUCK if rule.chance or rule.draws else 0)
        with code.when(steps.in_force(index, due)), steps.each_choice(rule, scope) as args:
            tried.add(1)
            with code.when(tried.get() > skip, likely=True):
                with code.when(made.get().eq(room), likely=False):
                    leave(None)
                child.copy_from(parent.memory, target.shape.size)
                ongoing = code.call(steps.conclude, env, child, steps.apply(index, env, child, args)).eq(slots.ONGOING)
                flags.set(flags.get() | marks | ongoing.select(0, slots.ENDS))
                with code.when(ongoing):
                    code.call(store, env, child, out.offset(made.get() * (8 * len(fields_of(target)))))
                    made.add(1)
    leave(0)
    code.end()
