"""Loads the class that `FILE:CLASS` or `MODULE:CLASS` names."""

import importlib
import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from ..models.errors import InputError, unknown_name


def class_named(text: str) -> Callable[..., Any]:
    source, _, name = text.rpartition(":")
    if not source or not name:
        raise InputError(f"--python takes FILE:CLASS, such as my_app.py:MyGame, not {text!r}")
    if (is_file := source.endswith(".py")) and not Path(source).is_file():
        raise InputError(f"{source}: no such file")
    # As when Python runs a script or a module, its neighbours can be imported.
    sys.path.insert(0, str(Path(source).absolute().parent if is_file else Path.cwd()))
    try:
        module = _run(Path(source)) if is_file else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {source}: {type(error).__name__}: {error}") from None
    found: dict[str, Callable[..., Any]] = {key: each for key, each in vars(module).items() if callable(each)}
    if name not in found:
        raise InputError(f"{source}: {unknown_name('class', name, found)}")
    return found[name]


def _run(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"_driven_{path.stem}", path)
    assert spec and spec.loader
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
