"""The census on a Dask scheduler and two workers, all started here, on loopback."""

import shutil
import socket
import subprocess
import sys
from concurrent.futures import Future
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

import pytest

from cardproof.models import InputError, load_game
from cardproof.solvers import census
from cardproof.solvers.census import cluster
from cardproof.solvers.census.pools import TASKS_A_THREAD, Pool

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def address():
    """A closed port."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def dask(address, tmp_path):
    """`dask(workers)` starts a cluster, and gives its processes, the scheduler first."""
    distributed = pytest.importorskip("distributed")

    def run(*arguments):
        process = stack.enter_context(subprocess.Popen(["dask", *arguments, *LOOPBACK], cwd=tmp_path))
        stack.callback(process.kill)
        return process

    def start(workers):
        processes = [run("scheduler", "--port", address.rpartition(":")[2])]
        processes += [run("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(workers)]
        with distributed.Client(address, timeout=60) as client:
            if workers:
                client.wait_for_workers(workers, timeout=60)
        return processes

    with ExitStack() as stack:
        yield start


@pytest.mark.slow
def test_the_result_is_the_local_one_whoever_dies(dask, address, tmp_path):
    scheduler, worker, _ = dask(2)
    local = census(1, 1_000_000, out=tmp_path / "local")
    assert census(1, 1_000_000, scheduler=address) == local

    def kill_at(deals, process):
        return lambda done: done >= deals and process.kill()

    with pytest.raises(InputError, match="can't go with a scheduler"):
        census(1, 10, workers=1, scheduler=address)
    assert census(1, 1_000_000, out=tmp_path / "dask", scheduler=address, on_progress=kill_at(300_000, worker)) == local
    assert worker.wait() < 0
    for file in (tmp_path / "local").iterdir():
        assert (tmp_path / "dask" / file.name).read_bytes() == file.read_bytes()

    with pytest.raises(InputError, match="lost the Dask scheduler"):
        census(1, 1_000_000, out=tmp_path / "cut", scheduler=address, on_progress=kill_at(100_000, scheduler))
    assert census(1, 1_000_000, out=tmp_path / "cut") == local


@pytest.mark.slow
def test_a_worker_needs_no_rules_file(dask, address, tmp_path):
    dask(1)
    file = Path(shutil.copy(Path(__file__).parents[3] / "examples" / "golf.py", tmp_path))
    game = load_game(file)
    file.unlink()
    for options in {"game": game}, {"game": game, "steps": 300}, {"game": "klondike", "steps": 9000}, {"goal": "win"}:
        assert census(1, 40, scheduler=address, **options) == census(1, 40, **options)


@pytest.mark.slow
def test_a_cluster_without_workers_or_of_another_version_is_an_error(dask, address, monkeypatch):
    dask(0)
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0)
    with pytest.raises(InputError, match="no worker"):
        census(1, 10, scheduler=address)
    for package, name in ("cardproof", "cardproof"), ("distributed", "Dask"):
        monkeypatch.setattr(cluster, "_our_version", lambda each, new=package: "99" if each == new else version(each))
        with pytest.raises(InputError, match=f"^install {name} 99 on every .* scheduler has {version(package)}"):
            census(1, 10, scheduler=address)


def test_an_unreachable_scheduler_is_one_line_of_error(cardproof, address, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    for given, phrase in (address, f"no Dask scheduler answered at {address}"), ("127.0.0.1", "not the address"):
        refused = cardproof("census", "1..10", "--scheduler", given)
        assert (refused.code, refused.out, refused.err.count("\n")) == (2, "", 1)
        assert phrase in refused.err


def test_only_a_scheduler_needs_dask(cardproof, address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setitem(sys.modules, "dask", None)
    assert cardproof("census", "1..10", "--out", "out").code == 0
    assert '".[cluster]"' in cardproof("census", "1..10", "--scheduler", address).err


def test_tasks_in_flight_are_bounded():
    class Instant:
        submitted = 0

        def submit(self, task, chunk):
            self.submitted += 1
            future = Future()
            future.set_result(task(chunk))
            return future

    executor = Instant()
    results = Pool(executor, lambda: 3).results(len, map(range, range(100)))
    in_flight = [executor.submitted - taken for taken, _ in enumerate(results)]
    assert (len(in_flight), max(in_flight)) == (100, 3 * TASKS_A_THREAD)
