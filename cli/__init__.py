"""Commands: they parse, call the library and print.

To keep `--help` quick, these modules import the library and Rich only inside the functions that use them.
"""

from .running import main

__all__ = ["main"]
