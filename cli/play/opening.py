"""From the options of `play` to a game that is ready."""

from dataclasses import replace

from ...models import InputError, Position, load_game, numbered_deal, parse_position, read_position
from ...models.catalog import SOLITAIRE
from ...reports.escaping import printable
from ...solvers import hint
from ...solvers.cookie_monster.hints.session import Session
from .. import output
from ..values import deal_from, is_meant_as_number, size_from
from .picking import Difficulty, pick_deal


def open_session(
    deal: str | None, size: str | None, difficulty: Difficulty | None, seed: int | None, table: bool, resume: str | None
) -> tuple[Session, str]:
    """The game, and its title."""
    if (deal or table or resume) and (difficulty or seed is not None):
        raise InputError("--difficulty and --seed pick a fresh deal, so they go with no deal, --table or --resume")
    if resume and (deal or table):
        raise InputError("--resume takes the deal, and whether the cards are real, from its file")
    if size and (resume or (not is_meant_as_number(deal) if deal else table)):
        raise InputError("--size goes with a deal number or a fresh deal")
    if resume:
        session, title = Session.read(resume), printable(resume)
    elif deal or table:
        position = _given(deal, size) if deal else _typed_in()
        session = Session(replace(position, stock=position.stock_size) if table else position)
        title = f"Deal {printable(deal)}" if deal and not table else "Your table"
    else:
        number = pick_deal(size_from(size), difficulty, seed, output.tell_compiling)
        session, title = Session(Position.of(numbered_deal(number, size_from(size)))), f"Deal {number}"
    # Any compiling is done now, while it can still be announced.
    hint(session.first, on_compile=output.tell_compiling)
    return session, title


def _given(deal: str, size: str | None) -> Position:
    return Position.of(deal_from(deal, size)) if is_meant_as_number(deal) else read_position(deal)


def _typed_in() -> Position:
    questions = {
        "row": "The row, from the monster's end",
        "hand": "Your hand",
        "monster": "The monster (Enter if there is none yet)",
        "stock": "Cards in the stock (Enter for all the rest)",
    }
    answers = dict.fromkeys(questions, "")
    while True:
        try:
            for zone, question in questions.items():
                answers[zone] = (
                    input(question + (f" [{printable(answers[zone])}]: " if answers[zone] else ": ")) or answers[zone]
                )
        except EOFError:
            raise InputError("the position was not finished") from None
        try:
            lines = {**answers, "stock": answers["stock"] or "1"}
            position = parse_position("\n".join(f"{zone}: {cards}" for zone, cards in lines.items()))
            position = position if answers["stock"] else replace(position, stock=len(position.unseen))
            position.state(load_game(SOLITAIRE).variant())
        except InputError as error:
            output.tell(f"{error}. Enter keeps an answer.")
        else:
            return position
