"""Run every benchmark, one at a time, and print the tables of docs/benchmarks.md."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs" / "benchmarks.md"
SECTIONS = {
    "speed": "Speed and memory",
    "cluster": "Dask",
    "quality": "What is proven, and how short the lines are",
    "moves": "The fewest moves",
    "readings": "Readings",
    "certificates": "Certificates",
    "hints": "Hints",
    "engines": "Explicit search and random play",
    "hearts": "Hearts",
    "bots": "Bots",
    "solitaires": "Solitaires",
    "rules": "Proofs and audits",
    "release": "Against the first release",
    "conform": "Conform",
}


def with_table(page: str, heading: str, table: str) -> str:
    """The page, with another table in place of the one under that heading."""
    old = re.search(rf"^## {re.escape(heading)}\n(?:(?!## |\|).*\n)*((?:\|.*\n)+)", page, re.MULTILINE)
    if not old:
        sys.exit(f"{PAGE.name} has no table under '{heading}'")
    return page[: old.start(1)] + table + page[old.end(1) :]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS, help="run only these scripts")
    parser.add_argument("--write", action="store_true", help="also put the tables into docs/benchmarks.md")
    options, failed = parser.parse_args(), False
    for name in options.only:
        print(f"## {SECTIONS[name]}\n", flush=True)
        done = subprocess.run(
            [sys.executable, Path(__file__).with_name(f"{name}.py")], stdout=subprocess.PIPE, text=True
        )
        print(done.stdout, flush=True)
        failed |= done.returncode != 0
        if options.write and done.stdout:
            PAGE.write_text(with_table(PAGE.read_text("utf-8"), SECTIONS[name], done.stdout), "utf-8")
    return failed


if __name__ == "__main__":
    sys.exit(main())
