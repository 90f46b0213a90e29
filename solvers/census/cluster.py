"""Runs a census on a Dask cluster."""

import asyncio
import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version
from time import monotonic
from typing import Any

from ...models.errors import InputError
from .pools import Pool

CONNECT_SECONDS = 4
WORKERLESS_SECONDS = 30
_RECOUNT_SECONDS = 2
# Another Dask may not understand ours, and another cardproof might count a deal otherwise.
_NAMES = {"distributed": "Dask", "cardproof": "cardproof"}


class _Threads:
    """The threads of the scheduler's workers, who may come and go."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._threads: dict[str, int] = {}
        self._next_count = self._last_seen = monotonic()
        _check_versions("cardproof", {"the scheduler": client.run_on_scheduler(version, "cardproof")}, address)

    def __call__(self) -> int:
        if self._client.status != "running":
            raise ConnectionError
        if (now := monotonic()) >= self._next_count:
            known, self._threads, self._next_count = self._threads, self._client.nthreads(), now + _RECOUNT_SECONDS
            if new := sorted(self._threads.keys() - known.keys()):
                for package in _NAMES:
                    found = self._client.run(version, package, workers=new, on_error="return")
                    _check_versions(package, found, self._address)
            if self._threads:
                self._last_seen = now
            elif now - self._last_seen >= WORKERLESS_SECONDS:
                raise InputError(
                    f"the Dask scheduler at {self._address} has had no worker for {WORKERLESS_SECONDS} s; "
                    f"start some with: dask worker {self._address}"
                )
        return sum(self._threads.values())


def _check_versions(package: str, found: dict[str, object], address: str) -> None:
    """A worker that can't be asked is the scheduler's to drop."""
    for machine, theirs in found.items():
        if isinstance(theirs, ImportError | str) and theirs != _our_version(package):
            raise _other_version(package, address, f"{machine} has {theirs if isinstance(theirs, str) else 'none'}")


def _other_version(package: str, address: str, cause: object) -> InputError:
    return InputError(f"install {_NAMES[package]} {_our_version(package)} on every machine of {address}: {cause}")


def _our_version(package: str) -> str:
    return version(package)


async def _schedulers_dask(distributed: Any, address: str) -> object:
    secure = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, timeout=CONNECT_SECONDS, connection_args=secure) as scheduler:
        return (await asyncio.wait_for(scheduler.versions(), CONNECT_SECONDS))["packages"]["distributed"]


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    """The scheduler hands a dead worker's tasks to another. Leaving the block cancels those still in flight."""
    try:
        distributed: Any = import_module("distributed")
    except ImportError:
        raise InputError('a scheduler needs Dask; in a clone of cardproof, run: pip install ".[cluster]"') from None
    with _quiet():
        client = _connect(distributed, address)
        try:
            # Not pure: another run of the same chunk must not share, and then cancel, this one's task.
            yield Pool(client.get_executor(pure=False), _Threads(client, address))
        except distributed.KilledWorker:
            raise InputError(f"the workers of {address} keep dying on one chunk; their logs say why") from None
        except ImportError as error:
            raise _other_version("cardproof", address, error) from None
        except (CancelledError, OSError):
            raise InputError(f"lost the Dask scheduler at {address}; with --out, the same command resumes") from None
        finally:
            client.close(timeout=CONNECT_SECONDS)


def _connect(distributed: Any, address: str) -> Any:
    # Dask would take a missing host or port to mean a default one.
    host, _, port = address.rpartition("://")[2].rpartition(":")
    if not (host and port.isascii() and port.isdigit() and 0 < int(port) < 1 << 16):
        raise InputError(f"{address!r} is not the address of a scheduler, like tcp://127.0.0.1:8786")
    try:
        # Asked first, since a client cannot even start against another Dask. In a thread, since a notebook has a loop.
        with ThreadPoolExecutor(1) as thread:
            theirs = thread.submit(asyncio.run, _schedulers_dask(distributed, address)).result()
        _check_versions("distributed", {"the scheduler": theirs}, address)
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except InputError:
        raise
    except OSError:
        raise InputError(
            f"no Dask scheduler answered at {address} within {CONNECT_SECONDS} s; is `dask scheduler` running there?"
        ) from None
    except (ValueError, TypeError) as error:
        raise InputError(f"cannot use the scheduler address {address!r}: {error}") from None


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback for each fault that we report in a line, and warns in a table of versions."""
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Mismatched versions")
            yield
    finally:
        logger.setLevel(level)
