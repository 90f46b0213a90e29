"""A line of Cookie Monster solitaire, told so that it can be followed with real cards."""

from collections.abc import Iterator

from ...models import Card, Move, Replay, State, Step
from ..text.prose import Paragraph, by_suit, spaced

_INDENT = " " * 5


def narrate(replay: Replay) -> Iterator[Paragraph]:
    """Each move in words, then the table after it. A discard is told as part of the move that caused it."""
    before, number = replay.start, 0
    for index, step in enumerate(replay.steps):
        if step.move.verb == "discard":
            yield Paragraph(_action(step.move, before), _INDENT)
        else:
            number += 1
            yield Paragraph()
            words = _action(step.move, before) + _draw(before, step.state)
            yield Paragraph(words, f"{number:>3}. ", label_style="bold")
        if bite := _bite(step.move, before, step.state):
            yield Paragraph(bite, _INDENT)
        if not any(following.move.verb == "discard" for following in replay.steps[index + 1 : index + 2]):
            yield from _table(step.state)
        before = step.state


def in_words(before: State, step: Step) -> str:
    """One step, with all that followed from it."""
    move = step.move
    action = f"Draw {move.args[0]}." if move.verb == "draw" else _action(move, before) + _draw(before, step.state)
    return f"{action} {_bite(move, before, step.state)}".strip()


def _action(move: Move, before: State) -> str:
    cards = " ".join(map(str, move.args))
    match move.verb, move.args:
        case "monster", _:
            return f"Make {cards} the monster."
        case "swap", (mine, cookie):
            return f"Swap {mine} from your hand with {cookie}, card {before.zone('row').index(cookie) + 1} of the row."
        case "replace", _:
            return f"Discard the monster {spaced(before.zone('monster'))} and make {cards} the monster."
        case "redraw", ():
            return "Pass."
        case "redraw" | "discard", _:
            return f"Discard {cards}."
    return f"Play {move}."


def _draw(before: State, after: State) -> str:
    drawn = [card for card in before.zone("stock") if card not in after.zone("stock")]
    return f" Draw {spaced(drawn)}." if drawn else ""


def _bite(move: Move, before: State, after: State) -> str:
    row = before.zone("row")
    if move.verb == "swap":
        mine, cookie = move.args
        row = tuple(Card(mine) if card == cookie else card for card in row)
    eaten = [card for card in row if card in after.zone("eaten")]
    return f"The monster eats {spaced(eaten)}." if eaten else ""


def _table(state: State) -> Iterator[Paragraph]:
    if not state.zone("row"):
        yield Paragraph("No cookie is left.", _INDENT)
        return
    monster = f"[{spaced(state.zone('monster'))}] " if state.zone("monster") else ""
    yield Paragraph(monster + spaced(state.zone("row")), _INDENT + "row   ")
    yield Paragraph(spaced(by_suit(state.zone("hand"))), _INDENT + "hand  ")
