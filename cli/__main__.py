"""`python -m cardproof.cli`, for when the `cardproof` script is not on the path."""

import sys

from . import main

if __name__ == "__main__":
    code = main()
    exec("")  # or Python, having seen Ctrl-C inside an import's own `exec`, would end by that signal and not by `code`
    sys.exit(code)
