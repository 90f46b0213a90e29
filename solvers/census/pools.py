"""Runs chunks on threads or on a cluster. Only a few are submitted at a time, so a long census takes no more memory."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from ...models.errors import InputError
from ..budget import cores
from .job import Job
from .solitaire_worker import SolitaireWorker
from .worker import CensusWorker

T = TypeVar("T")
POLL_SECONDS = 0.1  # not every platform lets Ctrl-C end a longer wait
TASKS_A_THREAD = 4


@dataclass(frozen=True)
class Pool:
    executor: Executor
    threads: Callable[[], int]
    """How many tasks can run at once, now."""

    def results(self, task: Callable[[range], T], chunks: Iterable[range]) -> Iterator[T]:
        """Each chunk's result, as it comes."""
        waiting = iter(chunks)
        running: set[Future[T]] = set()
        while True:
            room = TASKS_A_THREAD * max(self.threads(), 1) - len(running)
            running.update(self.executor.submit(task, chunk) for chunk in islice(waiting, max(room, 0)))
            if not running:
                return
            finished, running = wait(running, POLL_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in finished)


def thread_count(workers: int | None) -> int:
    """More threads than cores would only cost memory."""
    if workers is not None and workers < 1:
        raise InputError(f"workers must be at least 1, not {workers}")
    return min(workers or cores(), cores())


@contextmanager
def local_pool(threads: int, job: Job, on_compile: Callable[[], None] | None) -> Iterator[Pool]:
    """Threads will do, since the kernels release the GIL. Leaving the block stops them at once."""
    workers = [(SolitaireWorker if job.solitaire else CensusWorker)(job, on_compile) for _ in range(threads)]
    vacant = workers.copy()
    executor = ThreadPoolExecutor(threads, initializer=lambda: vacant.pop().bind_to_thread())
    try:
        yield Pool(executor, lambda: threads)
    finally:
        for worker in workers:
            worker.stop()
        executor.shutdown(cancel_futures=True)
