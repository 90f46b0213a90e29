"""`cardproof rules`."""

from typing import Annotated, Literal

import typer

from .. import options
from ..exit_codes import ExitCode


def rules(
    game: options.GameArgument,
    reading: options.ReadingsOption = None,
    as_written: options.AsWrittenOption = False,
    players: options.PlayersOption = None,
    size: options.HandSizeOption = None,
    form: Annotated[
        Literal["text", "markdown", "md", "html", "json"] | None,
        typer.Option("--format", help="The rulebook's form.  [default: by the name of --out, else text]"),
    ] = None,
    out: options.OutOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Print a game's rulebook, under the readings chosen.

    \b
    Examples:
      cardproof rules hearts
      cardproof rules junkie --reading king=out --format markdown
      cardproof rules my_game.py --out rules.html
    """
    from ... import verify
    from ...models.catalog import rules_files
    from ...reports import html, markdown
    from ...reports.json import rulebook as rulebook_json
    from ...reports.text import rulebook as rulebook_text
    from ..report_writer import ReportWriter
    from ..values import readings_from

    is_markdown = form == "md" or (form is None and (out or "").lower().endswith((".md", ".markdown")))
    forms = ("text", "markdown", "html", "json")
    writer = ReportWriter("markdown" if is_markdown else form, json, out, rules_files(game), forms)
    book = verify.rules(game, readings=readings_from(reading), players=players, size=size, as_written=as_written)
    writer.send(
        lambda: rulebook_text.rulebook(book),
        {
            "markdown": lambda: markdown.rulebook(book),
            "html": lambda: html.rulebook(book),
            "json": lambda: rulebook_json.rulebook(book),
        },
    )
    return ExitCode.YES
