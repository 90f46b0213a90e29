"""Time a census on a Dask scheduler and two workers on loopback, against two local threads in the same run."""

import argparse
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from distributed import Client
from measuring import CARDPROOF, Row, Run, fastest, report, run

DASK = str(Path(sys.executable).with_name("dask"))
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def cluster() -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    worker = ["worker", address, "--nthreads", "1", "--no-nanny"]
    with ExitStack() as stack:
        for arguments in ["scheduler", "--port", str(port)], worker, worker:
            process = stack.enter_context(subprocess.Popen([DASK, *arguments, *LOOPBACK], stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
        with Client(address, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield address


def on_a_cluster(deals: str) -> Run:
    """On a new one, since even an idle cluster would slow the local run."""
    with cluster() as address:
        run(CARDPROOF, "census", "1..100000", "--scheduler", address)  # the workers load the solver once
        return run(CARDPROOF, "census", deals, "--scheduler", address, "--json")


def against_local(deals: str) -> Iterator[Row]:
    run(CARDPROOF, "census", "1..1")  # so that no timed run compiles
    # The two take turns, so that a slow spell of the machine falls on both.
    turns = [(run(CARDPROOF, "census", deals, "--workers", 2, "--json"), on_a_cluster(deals)) for _ in range(3)]
    local, remote = map(fastest, zip(*turns, strict=True))
    share, same = local.seconds / remote.seconds, all(here.output == there.output for here, there in turns)
    times = f"{share:.0%}: {remote.seconds:.1f} s against {local.seconds:.1f} s"
    yield Row("the result", "the local one" if same else "different", same, "the local one")
    yield Row("speed, of the local speed", times, share >= 0.85, "at least 85%")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", default="1..12000000", help="the range to time, at size 13")
    report(against_local(parser.parse_args().deals))
