"""Arguments and options that several commands take. `values.py` turns their text into values."""

from typing import Annotated

import typer

DealArgument = Annotated[
    str, typer.Argument(metavar="DEAL", help="A deal number, a deal file, or - for standard input.")
]
SizeOption = Annotated[
    str | None,
    typer.Option("--size", metavar="N", help="Cards in the row and hand of a numbered deal, 1 to 25.  [default: 13]"),
]
ReadingsOption = Annotated[
    list[str] | None,
    typer.Option("--reading", metavar="POINT=READING", help="A reading from 'cardproof games'. Repeatable."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
