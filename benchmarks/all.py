"""Run every benchmark, one at a time, and print the tables of docs/benchmarks.md."""

import subprocess
import sys
from pathlib import Path

HELPERS = {"all.py", "measuring.py", "promela.py"}

if __name__ == "__main__":
    missed = False
    for script in sorted(Path(__file__).parent.glob("*.py")):
        if script.name not in HELPERS:
            print(f"\n## {script.name}", flush=True)
            missed |= subprocess.run([sys.executable, script]).returncode != 0
    sys.exit(missed)
