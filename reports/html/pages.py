"""Fills the templates beside this file."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...models import Position, load_game
from ...models.catalog import SOLITAIRE
from ...solvers import Census, Solution
from ...verify import Audit, Check, Simulation
from ...verify.audit.findings import MOST_SERIOUS_FIRST
from .. import census_figures, phrases
from ..text.prose import counted
from .charts import length_bars
from .frames import frames_of, frames_of_line
from .rings import ring_of


def _page(template: str, **values: object) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markupsafe import Markup, escape

    def with_code(text: str) -> Markup:
        """Words between backticks are names."""
        pieces = enumerate(text.split("`"))
        return Markup().join(Markup("<code>{}</code>").format(p) if index % 2 else escape(p) for index, p in pieces)

    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["with_code"] = with_code
    pages.globals.update(say=phrases, counted=counted, frames_of=frames_of, ring_of=ring_of, length_bars=length_bars)
    # Plain ASCII is the same in whatever encoding a terminal or a pipe has.
    return pages.get_template(template).render(values).encode("ascii", "xmlcharrefreplace").decode()


def audit(result: Audit) -> str:
    counts = Counter((finding.game, finding.kind) for finding in result.findings)
    return _page("audit.html", audit=result, kinds=MOST_SERIOUS_FIRST, counts=counts)


def census(censuses: Sequence[Census]) -> str:
    return _page("census.html", censuses=censuses, figures=census_figures)


def check(result: Check) -> str:
    return _page("check.html", check=result)


def solution(result: Solution) -> str:
    """With no line, the page shows the cards as they lie."""
    lying = result.position or Position.of(result.deal)
    start = result.replay.start if result.replay else lying.state(load_game(SOLITAIRE).variant(result.readings))
    frames = frames_of_line(start, result.replay.steps if result.replay else ())
    return _page("solution.html", solution=result, frames=frames)


def simulation(result: Simulation) -> str:
    return _page("simulation.html", simulation=result)
