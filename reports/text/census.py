"""Censuses, and the deals of `find` and `construct`, for people to read."""

from collections.abc import Iterator, Sequence

from rich.console import group

from ...solvers import Census, Construction, Found, Score
from .. import census_figures as figures
from ..census_figures import share
from ..deal_file import deal_file
from .prose import OPEN, Paragraph, counted

_PAR_BAR = 30
_SIZE_BAR = 20
_MOST_NAMED = 5
_LEGEND = "# winnable, ? undecided, . unwinnable"
_HEADINGS = ("deals", "", "won", "interval", "undecided")


@group()
def census(census: Census) -> Iterator[Paragraph]:
    return _chart(census)


def _chart(census: Census) -> Iterator[Paragraph]:
    yield Paragraph(figures.title(census), style="bold")
    if census.interrupted:
        yield Paragraph(f"Interrupted: the counts cover only {counted(census.deals, 'deal')} of these.", style=OPEN)
    rows = figures.outcomes(census)
    name_width, count_width = max(len(name) for name, _ in rows), len(f"{census.deals:,}")
    for name, count in [*rows, ("all", census.deals)]:
        bar = "#" * round(_PAR_BAR * count / census.deals) if count and name != "all" else ""
        figure = f"  {name:<{name_width}}  {count:>{count_width},}  {share(count, census.deals):>7}  {bar}"
        yield Paragraph(label=figure.rstrip(), label_style="")
    yield from _notes_on_par(census) if census.goal == "par" else _notes_on_wins(census)
    if census.winnable:
        yield Paragraph(figures.checked(census), style="dim")


def _notes_on_par(census: Census) -> Iterator[Paragraph]:
    if census.hardest:
        yield Paragraph(f"Hardest: {_named(census.hardest)}.")
    if census.open:
        yield Paragraph(f"Open: {_named(census.open, census.unknown + census.unproven)}.")
        yield Paragraph("A larger --steps may settle the unproven and unknown deals.")


def _notes_on_wins(census: Census) -> Iterator[Paragraph]:
    low, high = map(share, figures.winnable_interval(census))
    ends = ", from each unknown deal lost to each won" if census.unknown else ""
    yield Paragraph(f"Win rate: {low} to {high} (Wilson's interval at 95%{ends}).")
    if census.lost:
        yield Paragraph(f"Unwinnable: {_first_few(list(map(str, census.lost)), census.unwinnable)}.")
    if census.assumes:
        yield Paragraph(figures.assumed(census))
    if census.open:
        yield Paragraph(f"Unknown: {_first_few([str(score.number) for score in census.open], census.unknown)}.")
        yield Paragraph("A larger --steps may settle the unknown deals.")


def _named(scores: Sequence[Score], total: int = 0) -> str:
    return _first_few([f"{score.number} ({figures.known_of(score)})" for score in scores], total)


def _first_few(names: Sequence[str], total: int) -> str:
    named = ", ".join(names[:_MOST_NAMED])
    return f"{named}, and {total - _MOST_NAMED:,} more" if total > _MOST_NAMED else named


@group()
def report(censuses: Sequence[Census]) -> Iterator[Paragraph]:
    if figures.differ_only_in_size(censuses):
        yield from _by_size(censuses)
    elif len(censuses) == 1:
        yield from _chart(censuses[0])
    else:
        yield from _side_by_side(censuses)
    yield Paragraph(figures.INTERVALS, style="dim")


def _by_size(censuses: Sequence[Census]) -> Iterator[Paragraph]:
    yield from _chart(figures.largest(censuses))
    yield Paragraph()
    yield Paragraph(f"Winnable deals by size: {_LEGEND}", style="bold")
    rows = [("size", *_HEADINGS), *((str(census.size), *_win_rate(census)) for census in figures.by_size(censuses))]
    yield from _aligned(rows)


def _side_by_side(censuses: Sequence[Census]) -> Iterator[Paragraph]:
    """A label can be long, so it has a line of its own."""
    yield Paragraph(f"Win rates: {_LEGEND}", style="bold")
    headings, *rows = _aligned([("", *_HEADINGS), *(("", *_win_rate(census)) for census in censuses)])
    yield headings
    for census, label, row in zip(censuses, figures.labels(censuses), rows, strict=True):
        yield Paragraph(f"{label} (unfinished)" if census.interrupted else label, style="bold")
        yield row
        if census.assumes:
            yield Paragraph(figures.assumed(census), label="  ", style="dim")


def _aligned(rows: Sequence[tuple[str, ...]]) -> list[Paragraph]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [Paragraph(label="  ".join(map(str.rjust, row, widths)), label_style="") for row in rows]


def _win_rate(census: Census) -> tuple[str, ...]:
    # Rounded up, so that one undecided deal still shows.
    undecided = -(-_SIZE_BAR * census.unknown // max(census.deals, 1))
    won = min(round(_SIZE_BAR * census.winnable / max(census.deals, 1)), _SIZE_BAR - undecided)
    bar = ("#" * won + "?" * undecided).ljust(_SIZE_BAR, "." if census.deals else " ")
    interval = "-".join(map(share, figures.winnable_interval(census)))
    won_share = share(census.winnable, census.deals)
    return f"{census.deals:,}", bar, won_share, interval, f"{census.unknown:,}"


def scored(score: Score, *, with_par: bool) -> str:
    return f"{score.number}  {figures.known_of(score) if with_par else score.verdict}"


def notes_on(found: Found) -> Iterator[str]:
    if found.undecided:
        yield f"Passed over, though they may fit: {_named(found.undecided, len(found.undecided))}."
        yield "A larger --steps may settle them, or 'cardproof solve' say why not."
    if found.ended_by != "count":
        so_far = f"{len(found.deals):,} found in {counted(found.scanned, 'deal')} (wanted: any {found.wanted})"
        onward = f"go on with --from {found.first + found.scanned}"
        yield {
            "range": f"The range has ended, with {so_far}.",
            "seconds": f"The time ran out, with {so_far}; {onward}, or give more --seconds.",
            "interrupted": f"Interrupted, with {so_far}; {onward}.",
        }[found.ended_by]


def construction(made: Construction) -> str:
    """A deal file, with what is known in its comments."""
    solution, notes = made.solution, []
    if not made.granted:
        missed = f"No {made.deal_filter} was found, and none was ruled out."
        notes.append(missed if solution else "No deal was settled.")
    if solution:
        verdict = figures.known_of(Score(0, solution.draws, solution.bound))
        notes.append(f"{'This deal' if made.granted else 'The nearest deal'}: {verdict}. {solution.reason}")
    notes.append(f"The solver tried {counted(made.tried, 'deal')}, and left {made.undecided:,} undecided.")
    notes += [f"Proved by Z3: {fact}" for fact in made.facts]
    return "".join(f"# {note}\n" for note in notes) + (deal_file(solution.deal) if solution else "")
