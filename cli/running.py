"""Runs a command, and turns whatever goes wrong into one message and an exit code."""

import atexit
import errno
import gc
import os
import re
import shlex
import sys
import warnings
from collections.abc import Sequence

import typer

from . import output
from .app import app, installed_version
from .exit_codes import ExitCode
from .interrupts import raise_if_interrupted

# Tracing and proving make millions of objects that live on, which Python's usual 700 has it look over again and again.
_OBJECTS_A_COLLECTION = 50_000


def run(arguments: Sequence[str] | None) -> int:
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)  # or Python looks them all over once more as it exits
    with warnings.catch_warnings():
        warnings.showwarning = _warn
        return int(_run(list(sys.argv[1:] if arguments is None else arguments)))


def _warn(
    message: object, category: type[Warning], filename: str, lineno: int, file: object = None, line: object = None
) -> None:
    output.tell(f"cardproof: warning: {filename}:{lineno}: {message}")


def _run(words: list[str]) -> int:
    # Typer's own entry point would exit 1, which means "no", for a closed pipe or an exception.
    command = typer.main.get_command(app)
    if "_CARDPROOF_COMPLETE" in os.environ:  # the shell is asking how a command goes on
        command.main(prog_name="cardproof")
    try:
        with command.make_context("cardproof", words.copy() or ["--help"]) as context:
            code: int = command.invoke(context)
            return code
    except typer.Exit as early:
        return early.exit_code if words else ExitCode.BAD_INPUT
    except typer.TyperException as error:
        return _refuse(_usage_message(error, words))
    except Exception as error:
        raise_if_interrupted()
        return _explain(error, words)


def _refuse(message: object) -> ExitCode:
    output.tell(f"cardproof: error: {message}")
    for line in "\n".join(getattr(message, "__notes__", ())).splitlines():
        output.tell(f"  {line}")
    return ExitCode.BAD_INPUT


def _usage_message(error: typer.TyperException, words: list[str]) -> str:
    # A negative deal number looks like an option.
    option = getattr(error, "option_name", "")
    if re.fullmatch(r"-\d", option):
        from ..models.numbering import DEALS_ALLOWED

        return f"there is no deal {next(word for word in words if word.startswith(option))}: {DEALS_ALLOWED}"
    context = getattr(error, "ctx", None)
    return f"{error.format_message()} (see '{context.command_path if context else 'cardproof'} --help')"


def _explain(error: Exception, words: list[str]) -> ExitCode:
    from ..models.errors import InputError

    if output.is_closed_pipe(error) and {"-h", "--help"}.intersection(words):
        output.abandon(sys.stdout)
        return ExitCode.YES
    if isinstance(error, InputError | output.OutputError):
        return _refuse(error)
    if isinstance(error, MemoryError):
        return _refuse(
            f"there is not enough memory ({str(error) or 'the system refused more'}); try a smaller --memory"
        )
    if isinstance(error, OSError) and error.errno == errno.ENAMETOOLONG:
        return _refuse(f"the name {error.filename} is too long for a file")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        output.abandon(sys.stdout)  # Typer writes the help itself
        return _refuse(f"can't write {error.filename or 'the output'}: {error.strerror}")
    return _report_fault(error, words)


def _report_fault(error: Exception, words: list[str]) -> ExitCode:
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    output.tell(f"cardproof: internal error: {type(error).__name__}: {error}")
    output.tell(f"  at {frame.filename}:{frame.lineno}, {installed_version()}")
    output.tell("This is a fault in cardproof. Please report it, with any input files. To reproduce it:")
    output.tell(f"  {shlex.join(['cardproof', *words])}")
    return ExitCode.OUR_FAULT
