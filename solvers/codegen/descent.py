"""The function that depth-first search calls: `children`. It works on whole states, so a key need not be unpacked."""

from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Rule, Rulebook
from ...models.ir.walk import find
from ..kernels import env as slots
from .expressions import Scope
from .keys import fields_of
from .packing import pack
from .steps import Steps
from .zones import NativeState


def _only_loses(rule: Rule, book: Rulebook) -> bool:
    """Whether it always ends the game, with no winner and no fault: then nothing lies behind it."""
    wins = any(assign.counter is book.won and not b.is_const(assign.value, 0) for assign in find(rule.body, n.Assign))
    ends = any(isinstance(statement, n.Finish) for statement in rule.body)
    return ends and not wins and not any(find(rule.body, n.Stop))


def emit_descent(steps: Steps) -> None:
    """`children` writes an entry for each unfinished state that one move leads to: its key, its distance, and itself.

    It returns how many, or `WON_HERE` if a move wins, or `OUT_OF_ROOM` if they are more than `ROOM`.
    """
    target, width = steps.target, len(fields_of(steps.target))
    code, scope = steps.function("key_of", exported=True)
    pack(scope.env, scope.state, code.memory_at(code.words[0]))
    code.end()

    code, scope = steps.function("children", exported=True)
    env, out, room = scope.env, code.memory_at(code.words[0]), scope.env[slots.ROOM].get()
    made, due = code.local(0), code.call(steps.due, env, scope.state.memory)
    for index, rule in steps.chosen_rules.items():
        if _only_loses(rule, target.book):
            continue
        with code.when(steps.in_force(index, due)), steps.each_choice(rule, scope) as args:
            with code.when(made.get().eq(room), likely=False):
                code.give(slots.OUT_OF_ROOM)
            entry = out.offset(made.get() * (8 * width + 8 + target.shape.size))
            child = NativeState(target, entry.offset(8 * width + 8))
            child.memory.copy_from(scope.state.memory, target.shape.size)
            status = code.call(steps.conclude, env, child.memory, steps.apply(index, env, child.memory, args))
            with code.when(status.eq(slots.OVER) & child.counter(target.book.won).get().ne(0), likely=False):
                code.give(slots.WON_HERE)
            with code.when(status.eq(slots.ONGOING), likely=True):
                pack(env, child, entry)
                if target.book.distance.declared:
                    judged = Scope(env, child)
                    judged.bind(target.book.distance.player, code.word(0))
                    entry[width].set(judged.value(target.book.distance.estimate))
                made.add(1)
    code.end(made.get())
