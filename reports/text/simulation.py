"""The result of `simulate`, for people to read."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType, group
from rich.table import Table
from rich.text import Text

from ...verify.check.evidence import ran_out
from ...verify.simulate import Simulation
from .. import phrases
from .. import simulation_figures as figures
from ..escaping import printable
from .prose import OPEN, Paragraph


@group()
def simulation(result: Simulation) -> Iterator[RenderableType]:
    readings = phrases.readings_in_words(result.variant.changed_readings)
    yield Paragraph(f"{result.variant.book.origin.text}, {result.variant.setup}, under {readings}", style="bold")
    for results in result.tables:
        rows, name = figures.rows_of(results, result), figures.table_name(results)
        for rule, (share, each) in results.rules.items():
            rows[f"rule {rule}"] = f"in {phrases.percent(share.value)} of games, {each:.2f} times a game"
        title = f"Play by {name}" if "," in name else f"{name[0].upper()}{name[1:]} play"
        yield from _section(f"{title}, {figures.effort_of(results)}", rows)
    if result.compared:
        yield from _section(f"Readings side by side, played by {figures.table_name(result.results)}", {})
        yield _side_by_side(result)
    if result.skill:
        title = f"Skill against luck: {figures.skill_title(result.skill, result)}"
        yield from _section(title, figures.skill_rows(result.skill, result))
    yield Paragraph()
    yield Paragraph("Brackets hold 95% intervals. A shared win counts for each winner.", style="dim")
    if result.stopped_by:
        yield Paragraph(f"{ran_out([result.stopped_by]).capitalize()} before all the games were played.", style=OPEN)


def _section(title: str, rows: Mapping[str, str]) -> Iterator[Paragraph]:
    yield Paragraph()
    yield Paragraph(title, style="bold")
    width = max(map(len, rows), default=0)
    for name, words in rows.items():
        yield Paragraph(words, f"  {name:<{width}}  ")


def _side_by_side(result: Simulation) -> Table:
    table = Table(box=None, padding=(0, 0, 0, 2))
    table.add_column(style="dim", overflow="fold")
    for each in result.compared:
        table.add_column(Text(printable(f"{each.point}={each.reading}")), overflow="fold")
    for name, cells in figures.side_by_side(result).items():
        table.add_row(Text(printable(name)), *(Text(cell.replace(" (", "\n(").replace("; ", "\n")) for cell in cells))
    return table
