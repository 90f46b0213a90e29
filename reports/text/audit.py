"""An audit for a designer to act on: a short ranked list, then each entry with its play, then the open points."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import RenderableType, group

from ...verify import Audit, Finding
from ...verify.audit.findings import GameAudit
from ...verify.check.evidence import ran_out
from .. import findings as say
from .. import phrases
from .prose import BAD, GOOD, OPEN, Paragraph, counted
from .rules import rule_lines
from .witness import witness_lines

_STYLES = {"error": BAD, "warning": OPEN, "note": "bold"}
# Unless `verbose`, only so many entries are told in full.
_MOST_IN_FULL = 6


@group()
def audit(result: Audit, *, verbose: bool = False) -> Iterator[RenderableType]:
    for game in result.games:
        yield from _game(result, game, verbose)
        yield Paragraph()
    for finding in result.of_new_kinds:
        yield Paragraph(f"{finding.id}: {finding.summary}", "not in the baseline's version ", label_style=OPEN)
    for id, summary in result.fixed.items():
        yield Paragraph(f"{id}: {summary}", "fixed ", label_style=GOOD)
    if result.baseline is not None:
        known = len(result.findings) - len(result.new) - len(result.of_new_kinds)
        counts = f"{len(result.new)} new, {len(result.fixed)} fixed, {known} as before"
        yield Paragraph(f"Against the baseline: {counts}.", style=BAD if result.new else GOOD)
    elif result.new:
        kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(each.kind for each in result.new).items())
        yield Paragraph(f"{counted(len(result.new), 'finding')}: {kinds}.", style=BAD)
    else:
        yield Paragraph("Nothing was found in what was searched.", style=GOOD if result.complete else OPEN)
    if result.new:
        yield Paragraph(label=f"To repeat this: {result.command}")
    if result.new and not verbose:
        yield Paragraph("Add --verbose for every finding with its play, or --out report.html.", style="dim")


def _game(result: Audit, game: GameAudit, verbose: bool) -> Iterator[Paragraph]:
    entries = list(filter(None, (list(filter(result.is_new, entry)) for entry in game.entries)))
    points = list(filter(result.is_new, game.open_points))
    new = "new " * (result.baseline is not None)
    counts = f"{counted(len(entries), new + 'fault')}, {counted(len(points), new + 'open point')}"
    yield Paragraph(f"{game.variant.book.origin.text}: {counts}", style="bold underline")
    for number, entry in enumerate(entries, 1):
        severity = entry[0].severity
        yield Paragraph(say.headline(entry), f"{number:>2} {severity:<8}", label_style=_STYLES[severity])
    for number, entry in enumerate(entries if verbose else entries[:_MOST_IN_FULL], 1):
        yield Paragraph()
        yield from _finding(entry[0], f"{number}. ", verbose)
        for other in entry[1:]:
            yield from _finding(other, f"{number}. also ", verbose) if verbose else ()
        if entry[1:] and not verbose:
            yield Paragraph(", ".join(f"{each.kind}/{each.subject}" for each in entry[1:]), "  also    ")
    yield from _open_points(points, verbose)
    yield from [Paragraph()] * verbose
    yield from _closing(game, verbose=verbose, is_clean=not (entries or points))


def _finding(finding: Finding, number: str, verbose: bool) -> Iterator[Paragraph]:
    yield Paragraph(label=f"{number}{finding.id}", label_style=_STYLES[finding.severity])
    if verbose:
        yield Paragraph(finding.summary, "  ")
        yield Paragraph(say.where_seen(finding), "  seen    ")
    if often := say.how_often(finding):
        yield Paragraph(often, "  strikes ")
    for comparison in finding.comparisons:
        yield Paragraph(f"`{comparison.reading}` {say.effect_of(comparison)}", "  matters ")
    for obstacle in finding.obstacles:
        yield Paragraph(say.obstacle_in_words(obstacle, finding), "  why     ")
    if repair := say.remedy(finding, checked=verbose):
        yield Paragraph(repair, "  repair  ", "green")
    if verbose:
        yield from (line for origin in finding.rules for line in rule_lines(origin))
    else:
        yield Paragraph(", ".join(f"{each.name} ({phrases.short_place(each)})" for each in finding.rules), "  rules   ")
    yield from witness_lines(finding.witness, detail="steps" if verbose else "brief")


def _open_points(points: Sequence[Finding], verbose: bool) -> Iterator[Paragraph]:
    if not points:
        return
    yield Paragraph()
    yield Paragraph("Open points, by the share of random games that another reading changes", style="bold")
    width = max(len(point.subject) for point in points)
    for point in points:
        yield Paragraph(
            point.summary, f"{phrases.percent(point.frequency, 0):>7}  {point.subject:<{width}}  ", label_style=""
        )
    for point in points if verbose else ():
        yield Paragraph()
        yield from _finding(point, "", verbose)


def _closing(game: GameAudit, *, verbose: bool, is_clean: bool) -> Iterator[Paragraph]:
    for repair, ids in game.needed_repairs.items() if verbose else ():
        if ids:
            yield Paragraph(f"{repair}; without it: {', '.join(ids)}", "The standard game needs ", label_style="")
        else:
            yield Paragraph(f"No fault was found that needs the standard game's repair {repair}.")
    for line in (*game.searched, *map(say.likeness_of, game.alike)) if verbose or is_clean else ():
        yield Paragraph(line, "searched  ", "dim")
    if not game.complete:
        cause = ran_out(game.cut_short).capitalize()
        yield Paragraph(f"{cause} before the audit was done, so there may be more.", style=OPEN)
