"""What generated code reports: it counts each event, and keeps where it took the fewest steps."""

from ..kernels import env as slots
from ..native.emitter import Memory


def note(env: Memory, event: int) -> None:
    words = env.offset(8 * (slots.EVENTS + event * slots.EVENT_WORDS))
    words[slots.TIMES].add(1)
    steps = env[slots.STEPS].get()
    with env.code.when(steps < words[slots.FEWEST_STEPS].get(), likely=False):
        words[slots.FEWEST_STEPS].set(steps)
        words[slots.WHERE].set(env[slots.CURSOR].get())
