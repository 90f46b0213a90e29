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


@group()
def census(census: Census) -> Iterator[Paragraph]:
    return _par_chart(census)


def _par_chart(census: Census) -> Iterator[Paragraph]:
    yield Paragraph(figures.title(census), style="bold")
    if census.interrupted:
        yield Paragraph(f"Interrupted: the counts cover only {counted(census.deals, 'deal')} of these.", style=OPEN)
    rows = figures.outcomes(census)
    name_width, count_width = max(len(name) for name, _ in rows), len(f"{census.deals:,}")
    for name, count in [*rows, ("all", census.deals)]:
        bar = "#" * round(_PAR_BAR * count / census.deals) if count and name != "all" else ""
        figure = f"  {name:<{name_width}}  {count:>{count_width},}  {share(count, census.deals):>7}  {bar}"
        yield Paragraph(label=figure.rstrip(), label_style="")
    if census.hardest:
        yield Paragraph(f"Hardest: {_named(census.hardest)}.")
    if census.open:
        yield Paragraph(f"Open: {_named(census.open, census.unknown + census.unproven)}.")
        yield Paragraph("A larger --steps may settle the unproven and unknown deals.")
    if census.winnable:
        checked = f"The native checker replayed every line, and the interpreter {census.replayed:,} of them."
        by_all = census.replayed == census.winnable
        yield Paragraph("The interpreter replayed every line." if by_all else checked, style="dim")


def _named(scores: Sequence[Score], total: int = 0) -> str:
    named = ", ".join(f"{score.number} ({figures.known_of(score)})" for score in scores[:_MOST_NAMED])
    return f"{named}, and {total - _MOST_NAMED:,} more" if total > _MOST_NAMED else named


@group()
def report(censuses: Sequence[Census]) -> Iterator[Paragraph]:
    yield from _par_chart(figures.largest(censuses))
    yield Paragraph()
    yield Paragraph("Winnable deals by size: # winnable, ? undecided, . unwinnable", style="bold")
    rows = [("size", "deals", "", "won", "interval", "undecided"), *map(_size_row, figures.by_size(censuses))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield Paragraph(label="  ".join(map(str.rjust, row, widths)), label_style="")
    yield Paragraph(figures.INTERVALS, style="dim")


def _size_row(census: Census) -> tuple[str, ...]:
    # Rounded up, so that one undecided deal still shows.
    undecided = -(-_SIZE_BAR * census.unknown // max(census.deals, 1))
    won = min(round(_SIZE_BAR * census.winnable / max(census.deals, 1)), _SIZE_BAR - undecided)
    bar = ("#" * won + "?" * undecided).ljust(_SIZE_BAR, "." if census.deals else " ")
    interval = "-".join(map(share, figures.winnable_interval(census)))
    won_share = share(census.winnable, census.deals)
    return str(census.size), f"{census.deals:,}", bar, won_share, interval, f"{census.unknown:,}"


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
