"""Compares games in other processes, so that a crash in native code is one more disagreement."""

import faulthandler
import gc
from collections import Counter, deque
from multiprocessing import connection, get_context

from . import adapter
from .comparison import Outcome, compare

# A game takes about a second. One that takes so long is stuck.
_SECONDS_STUCK = 600
_GAMES_A_PROCESS = 12


def _compare(numbers, options, sender):
    faulthandler.enable()
    # The process soon ends, and collecting its garbage would take a fifth of the time.
    gc.disable()
    for number in numbers:
        faulthandler.dump_traceback_later(_SECONDS_STUCK, exit=True)
        sender.send(compare(number, **options))


def outcomes(numbers, workers, **options):
    """In the order in which they finish."""
    adapter.preload()
    context, waiting, running = get_context("fork"), deque(numbers), {}
    while waiting or running:
        while waiting and len(running) < workers:
            batch = [waiting.popleft() for _ in range(min(_GAMES_A_PROCESS, -(-len(waiting) // workers)))]
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=_compare, args=(batch, options, sender), daemon=True)
            process.start()
            sender.close()
            running[receiver] = batch, process
        for receiver in connection.wait(running):
            batch, process = running[receiver]
            number = batch.pop(0)
            try:
                outcome = receiver.recv()
            except EOFError:
                outcome = Outcome(number, Counter(games=1), "its process died, with the traceback above")
                waiting.extendleft(reversed(batch))
                batch.clear()
            if not batch:
                process.join()
                del running[receiver]
            yield outcome
