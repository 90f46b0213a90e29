"""Load a package of kernels, compiling it with Numba the first time."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from ...models.errors import InternalError
from .loader import Library, load_ir


def load_kernels(
    package: ModuleType, on_compile: Callable[[], None] | None = None, borrowed: Iterable[ModuleType] = ()
) -> Library:
    """The kernels that `package.__all__` names, as C functions of the same names.

    All the kernels that they call, and every constant that they read, must be defined in that package's folder
    or in a module that is listed as `borrowed`.
    """
    folders = [Path(__file__).parent, *map(Path, package.__path__)]
    sources = [path.read_text(encoding="utf-8") for folder in folders for path in sorted(folder.glob("*.py"))]
    sources += [Path(str(module.__file__)).read_text(encoding="utf-8") for module in borrowed]
    key = "\n".join([package.__name__, _numba_version(), *sources])
    return load_ir(key, lambda: _translate(package.__name__), on_compile)


def _numba_version() -> str:
    """The text that names Numba's version, read without the second that importing Numba takes."""
    spec = find_spec("numba")
    if spec is None or spec.origin is None:
        raise InternalError("Numba is not installed; install cardproof again with pip")
    return Path(spec.origin).with_name("_version.py").read_text(encoding="utf-8")


def _translate(package: str) -> str:
    """Run Numba in a process of its own, so that its memory and settings never become the caller's."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    # The linked whole is optimised once, so optimising each function first would only cost time.
    environment |= {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    command = [sys.executable, "-P", "-m", f"{__package__}.translate", package]
    done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        raise InternalError(f"compiling {package} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout.decode()
