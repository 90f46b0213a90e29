"""Solutions and replays of a one-player game that has no tuned solver."""

from collections.abc import Iterator

from rich.console import group

from ..models import Deal, Replay
from ..models.interpreter.view import outcome_of, zones_of
from ..models.reading import FORMAT_VERSION
from ..solvers import GameDeals, GameSolution
from .as_json import JsonObject
from .prose import BAD, GOOD, OPEN, Paragraph, counted, spaced


def solution_json(solution: GameSolution) -> JsonObject:
    """The keys of any `solve`. The only bound on draws that this search proves is 0."""
    played = solution.replay
    return {
        "verdict": solution.verdict,
        "deal": {zone: cards for zone, cards in solution.deal.to_json().items() if cards},
        "line": [str(step.move) for step in played.steps] if played else [],
        "draws": played.draws if played else None,
        "moves": played.moves if played else None,
        "goal": "draws",
        "bound": None if solution.verdict == "unwinnable" else 0,
        "optimal": played is not None and played.draws == 0,
        "reason": solution.reason,
        "states": solution.states,
        "interrupted": solution.interrupted,
        "format": FORMAT_VERSION,
    }


def found_json(found: GameDeals) -> JsonObject:
    deals = [{"number": number, "par": None} for number in found.numbers]
    return {"deals": deals, "undecided": list(found.undecided), "scanned": found.scanned, "ended_by": found.ended_by}


def _played(deal: Deal, replay: Replay | None) -> Iterator[Paragraph]:
    """The deal, then each move with the cards that it put somewhere still in play."""
    width = max(map(len, deal.zones))
    yield from (Paragraph(spaced(cards), f"  {zone:<{width}}  ") for zone, cards in deal.zones.items() if cards)
    yield Paragraph()
    states = [replay.start, *(step.state for step in replay.steps)] if replay else []
    for number, (before, step) in enumerate(zip(states, replay.steps if replay else (), strict=False), 1):
        arrivals = [
            f"{spaced(new)} to the {now.name}"
            for then, now in zip(zones_of(before), zones_of(step.state), strict=True)
            if not now.spent and (new := [card for card in now.cards if card not in then.cards])
        ]
        yield Paragraph(": ".join(filter(None, [str(step.move), ", ".join(arrivals)])), f"{number:>3}. ")


@group()
def solution_text(solution: GameSolution) -> Iterator[Paragraph]:
    yield from _played(solution.deal, solution.replay)
    style = {"winnable": GOOD, "unwinnable": BAD, "unknown": OPEN}[solution.verdict]
    length = f" in {counted(solution.replay.moves, 'move')}" if solution.replay else ""
    yield Paragraph(f"{solution.verdict.capitalize()}{length}. {solution.reason}", style=style)


@group()
def replay_text(replay: Replay, deal: Deal) -> Iterator[Paragraph]:
    yield from _played(deal, replay)
    final = replay.steps[-1].state if replay.steps else replay.start
    why = replay.error or (outcome_of(final) if final.fault else "")
    words = f"{replay.verdict.capitalize()}, after {counted(replay.moves, 'move')}. {why}"
    yield Paragraph(words, style=GOOD if replay.verdict == "won" else BAD)
