"""Commands: they parse, call the library and print.

To keep `--help` quick, these modules import the library and Rich only inside the functions that use them.
"""

TYPE_CHECKING = False  # an import out here would be one that Ctrl-C could break with a traceback
if TYPE_CHECKING:
    from collections.abc import Sequence

__all__ = ["main"]


def main(arguments: "Sequence[str] | None" = None) -> int:
    """Run the `cardproof` command, and return its exit code."""
    try:
        from .interrupts import interruptible

        with interruptible():
            from .running import run

            return run(arguments)
    except KeyboardInterrupt:
        import sys

        print("cardproof: interrupted", file=sys.stderr)
        return 130


def run_as_program() -> None:
    code = main()
    exec("")  # or Python, having seen Ctrl-C inside an import's own `exec`, would end by that signal and not by `code`
    raise SystemExit(code)
