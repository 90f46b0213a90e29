"""Time `check` and `audit` against the first release, which this takes from git. That release needs Numba."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from measuring import Row, Run, report, run

ROOT, RELEASE = Path(__file__).resolve().parent.parent, "3791407"
# An optional rule is no ambiguity; and that trap needs a deck with only one ace.
FALSE_FINDINGS = {"cookie-monster/ambiguity/lucky", "brain-injury/trap/spent-ace=set-aside"}


def runs(release: Path | None, *command: str) -> Iterator[Run]:
    """From an empty cache, and then with the compiled code but no stored result. With no `release`, as installed."""
    with tempfile.TemporaryDirectory() as folder:
        if release:
            Path(folder, "cardproof").symlink_to(release)
        environment = {"PYTHONPATH": folder, "CARDPROOF_CACHE": f"{folder}/cache", "CARDPROOF_NO_CACHE": "1"}
        program = (sys.executable, "-P", "-c", "from cardproof.cli import main; main()")
        yield from (run(*program, *command, environment=environment, highest_code=1) for _ in range(3))


def first_and_best(done: Sequence[Run]) -> tuple[Run, Run]:
    return done[0], min(done[1:], key=lambda each: each.cpu_seconds)


def ids_in(done: Run) -> set[str]:
    return {finding["id"] for finding in json.loads(done.output.splitlines()[-1])["findings"]}


def rows(release: Path) -> Iterator[Row]:
    for command in ("check", "junkie"), ("audit", "--all"):
        # The two take turns, so that a slow spell of the machine falls on both.
        turns = zip(runs(release, *command, "--json"), runs(None, *command, "--json"), strict=True)
        theirs, ours = map(first_and_best, zip(*turns, strict=True))
        for when, old, new in zip(("with compiling", "once compiled"), theirs, ours, strict=True):
            ratio, wall = old.cpu_seconds / new.cpu_seconds, old.seconds / new.seconds
            times = f"{new.cpu_seconds:.0f} s against {old.cpu_seconds:.0f} s"
            figure = f"{ratio:.1f} times as fast: {times}; {wall:.1f} times by the clock"
            required = "at least 3" * (when == "once compiled")
            yield Row(f"`{' '.join(command)}`, {when}", figure, ratio >= 3 or not required, required)
    lost = ids_in(theirs[1]) - ids_in(ours[1])
    figure = f"{len(ids_in(ours[1]))} against {len(ids_in(theirs[1]))}; gone: {', '.join(sorted(lost))}"
    yield Row("findings", figure, lost <= FALSE_FINDINGS, "only false ones are gone")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as checkout:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "-C", checkout], input=archive, check=True)
        Path(checkout, "__init__.py").touch()  # or the installed package would be imported in its place
        report(rows(Path(checkout)))
