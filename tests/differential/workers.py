"""Compares each game in a process of its own, so that a crash in native code is one more disagreement."""

import faulthandler
import gc
from collections import Counter
from itertools import islice
from multiprocessing import connection, get_context

from . import adapter
from .comparison import Outcome, compare

# A game takes about a second. One that takes so long is stuck.
_SECONDS_STUCK = 600


def _compare(number, thorough, sender):
    faulthandler.enable()
    faulthandler.dump_traceback_later(_SECONDS_STUCK, exit=True)
    # The process is about to end, and collecting its garbage would take a fifth of the time.
    gc.disable()
    sender.send(compare(number, thorough=thorough))


def outcomes(numbers, workers, *, thorough):
    """In the order in which they finish."""
    adapter.preload()
    context, waiting, running = get_context("fork"), iter(numbers), {}
    while True:
        for number in islice(waiting, workers - len(running)):
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=_compare, args=(number, thorough, sender), daemon=True)
            process.start()
            sender.close()
            running[receiver] = number, process
        if not running:
            return
        for receiver in connection.wait(running):
            number, process = running.pop(receiver)
            try:
                outcome = receiver.recv()
            except EOFError:
                outcome = Outcome(number, Counter(games=1), "its process died, with the traceback above")
            process.join()
            yield outcome
