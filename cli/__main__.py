"""`python -m cardproof.cli`, which is the same as `python -m cardproof`."""

from . import run_as_program

if __name__ == "__main__":
    run_as_program()
