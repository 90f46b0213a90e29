"""Solutions and replays of a one-player game that has no tuned solver."""

from collections.abc import Iterator, Sequence

from rich.console import group

from ...models import Card, Deal, Replay, State, load_game
from ...models.interpreter.observations import counters_of, face_down
from ...models.interpreter.steps import dealt
from ...models.tableau import is_one_heap, labels, tableau_of
from ...solvers import SolitaireHint, Solution
from ..solitaire import are_whole_runs, suit_foundations, what_happened
from .deal import short_deck
from .prose import BAD, GOOD, OPEN, Paragraph, counted

_STYLES = {"winnable": GOOD, "unwinnable": BAD, "unknown": OPEN}
_MOVES_OF_A_PLAN = 5


def _layout(state: State) -> Iterator[Paragraph]:
    """As in a position file. An empty zone is left out, unless it is a column."""
    tableau, down = tableau_of(state.variant.book), face_down(state)
    rows = {name: state.zone(name) for zone in state.variant.book.zones for name in labels(zone)}
    heap = tableau.foundation
    if heap and is_one_heap(heap) and are_whole_runs(piles := suit_foundations(state), state):
        rows[heap.name] = tuple(pile[-1] for pile in piles if pile and pile[-1] in rows[heap.name])
    rows = {name: cards for name, cards in rows.items() if cards or name in labels(tableau.columns)}
    width = max(map(len, rows), default=0)
    for name, cards in rows.items():
        words = " ".join(f"<{card}>" if card in down else str(card) for card in cards)
        yield Paragraph(words or "-", f"  {name:<{width}}  ")
    yield from (Paragraph(note, "  ") for note in counters_of(state)[: -1 if down else None])


def _played(first: State, replay: Replay | None, deck: Sequence[Card]) -> Iterator[Paragraph]:
    """The layout, then each move with what it did."""
    yield from _layout(first)
    yield from short_deck(Deal({"deck": first.variant.deck}), deck)
    yield Paragraph()
    before, steps = first, replay.steps if replay else ()
    width = min(max((len(str(step.move)) for step in steps), default=0), 12)
    for number, step in enumerate(steps, 1):
        words = what_happened(before, step)
        yield Paragraph(f"{step.move!s:<{width}}  # {words}" if words else str(step.move), f"{number:>3}. ")
        before = step.state


def start_of(solution: Solution) -> State:
    if known := solution.replay.start if solution.replay else solution.start:
        return known
    return dealt(load_game(solution.game).variant(solution.readings, players=1), solution.deal)


def verdict_in_words(solution: Solution) -> str:
    """The line with the best score need not win, even if the deal can be won."""
    verdict, played = solution.verdict.capitalize(), solution.replay
    if played is None:
        return f"{verdict}. {solution.reason}"
    if solution.score is not None:
        return f"{verdict}. This line of {counted(played.moves, 'move')} scores {solution.score}. {solution.reason}"
    return f"{verdict} in {counted(played.moves, 'move')}. {solution.reason}"


@group()
def solution(solution: Solution, deck: Sequence[Card]) -> Iterator[Paragraph]:
    yield from _played(start_of(solution), solution.replay, deck)
    yield Paragraph(verdict_in_words(solution), style=_STYLES[solution.verdict])


@group()
def hint(hint: SolitaireHint) -> Iterator[Paragraph]:
    solved = hint.solution
    yield from _layout(start_of(solved))
    yield Paragraph()
    if hint.move is None or solved.replay is None:
        yield Paragraph(verdict_in_words(solved), style=_STYLES[solved.verdict])
        return
    later = ", ".join(map(str, solved.line[1 : _MOVES_OF_A_PLAN + 1]))
    yield Paragraph(f"{hint.move}  # {what_happened(solved.replay.start, solved.replay.steps[0])}", "move    ", GOOD)
    yield from [Paragraph(later + ", ..." * bool(solved.line[_MOVES_OF_A_PLAN + 1 :]), "then    ")] if later else []
    yield Paragraph(f"certain, in {counted(solved.replay.moves, 'move')}", "winning ")


@group()
def replay(replay: Replay) -> Iterator[Paragraph]:
    yield from _played(replay.start, replay, replay.start.variant.book.deck.cards)
    why = f": {replay.error}" if replay.error else "."
    words = f"{replay.verdict.capitalize()}, after {counted(replay.moves, 'move')}{why}"
    yield Paragraph(words, style=GOOD if replay.verdict == "won" else BAD)
