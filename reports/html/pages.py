"""Fills the Jinja templates of the HTML reports."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...solvers import Census, Solution
from ...verify import Audit, Check, RulebookText, Simulation
from .. import census_figures, findings, phrases, simulation_figures
from ..rulebook import chapters
from ..text.prose import counted
from ..text.solitaire import start_of, verdict_in_words
from . import charts
from .frames import frames_of
from .rings import ring_of
from .tableau import tableau_frames

_HERE = Path(__file__).parent


def render(template: Path, **values: object) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markupsafe import Markup, escape

    def with_code(text: str) -> Markup:
        """Words between backticks are names."""
        pieces = enumerate(text.split("`"))
        return Markup().join(Markup("<code>{}</code>").format(p) if index % 2 else escape(p) for index, p in pieces)

    pages = Environment(
        loader=FileSystemLoader([template.parent, _HERE]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["with_code"] = with_code
    pages.globals.update(say=phrases, counted=counted, frames_of=frames_of, ring_of=ring_of)
    pages.globals.update(bars=charts, figures=simulation_figures)
    # Plain ASCII is the same in whatever encoding a terminal or a pipe has.
    return pages.get_template(template.name).render(values).encode("ascii", "xmlcharrefreplace").decode()


def audit(result: Audit) -> str:
    counts = Counter((finding.game, finding.kind) for finding in result.findings)
    return render(_HERE / "audit.html", audit=result, words=findings, counts=counts)


def census(censuses: Sequence[Census]) -> str:
    template = "census.html" if census_figures.differ_only_in_size(censuses) else "win_rates.html"
    return render(_HERE / template, censuses=censuses, figures=census_figures)


def check(result: Check) -> str:
    return render(_HERE / "check.html", check=result)


def rulebook(book: RulebookText) -> str:
    return render(_HERE / "rulebook.html", book=book, chapters=list(chapters(book)))


def simulation(result: Simulation) -> str:
    return render(_HERE / "simulation.html", simulation=result)


def solitaire(solution: Solution) -> str:
    """If there is no line, the page shows only the starting layout."""
    first = start_of(solution)
    return render(
        _HERE / "solitaire.html",
        game=first.variant.book.origin.text or first.variant.book.name,
        verdict=solution.verdict,
        words=verdict_in_words(solution),
        readings=first.variant.changed_readings,
        tableau=tableau_frames(first, solution.replay.steps if solution.replay else ()),
    )
