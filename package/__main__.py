"""`python -m cardproof`, for when the `cardproof` script is not on the path."""

from cardproof.cli import run_as_program

if __name__ == "__main__":
    run_as_program()
