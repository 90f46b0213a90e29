"""One game being played: its moves so far, undo, and the file that it is saved in."""

import os
from dataclasses import replace

from ....models import Card, Deal, IllegalMove, InputError, Move, Position, State, Step, load_game
from ....models.catalog import SOLITAIRE
from ....models.cookie_monster import VERBS
from ....models.cookie_monster.position_file import position_in
from ....models.formats.documents import json_document
from ....models.formats.files import read_text, source_name
from ....models.formats.line_file import moves_in
from ....models.formats.locations import Location
from ....models.formats.versions import FORMAT_VERSION
from ....models.interpreter.machine import machine_of
from ....models.interpreter.state import layout_of
from ....models.interpreter.steps import take_step


class Session:
    """With real cards, only the stock's size is known. The player then reports each card drawn as a move: `draw 7H`."""

    def __init__(self, first: Position) -> None:
        self.first = first
        self._start = first.state(load_game(SOLITAIRE).variant())
        if first.stock_size == 0:
            raise InputError("the stock has run out, so this game is already lost")
        self.steps: list[Step] = []

    @property
    def state(self) -> State:
        return self.steps[-1].state if self.steps else self._start

    @property
    def deal(self) -> Deal | None:
        """If the game was played from its deal, and the stock is known."""
        first = self.first
        if first.monster is not None or isinstance(first.stock, int):
            return None
        return Deal({"row": first.row, "hand": first.hand, "stock": first.stock})

    @property
    def draws(self) -> int:
        return self.first.stock_size - len(self.state.zone("stock"))

    @property
    def moves(self) -> int:
        return sum(step.firings[0].rule.kind == "may" for step in self.steps)

    @property
    def awaits_card(self) -> bool:
        due = machine_of(self.state.variant.book).due(self.state)
        return due is not None and due.draws

    @property
    def _unseen(self) -> set[Card]:
        return set(self.first.unseen).difference(*(step.move.args for step in self.steps if step.move.verb == "draw"))

    @property
    def position(self) -> Position:
        """As the player sees it."""
        position = Position.of(self.state)
        if not isinstance(self.first.stock, int):
            return position.unordered
        gone = tuple(card for card in position.gone if card not in self._unseen)
        return replace(position, stock=position.stock_size, gone=gone)

    def is_legal(self, move: Move) -> bool:
        try:
            take_step(self.state, move)
        except IllegalMove:
            return False
        return True

    def play(self, move: Move) -> Step:
        """Raises `IllegalMove`."""
        state = self.state
        if move.verb == "draw" and len(move.args) == 1 and self.awaits_card:
            if move.args[0] not in self._unseen:
                raise IllegalMove(f"{move.args[0]} cannot come from the stock: it has been seen already")
            state = _with_in_stock(state, Card(move.args[0]))
        self.steps.append(take_step(state, move))
        return self.steps[-1]

    def undo(self) -> Move | None:
        return self.steps.pop().move if self.steps else None

    def to_json(self) -> dict[str, object]:
        return {"deal": self.first.to_json(), "line": [str(step.move) for step in self.steps], "format": FORMAT_VERSION}

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Session":
        text, source = read_text(path), source_name(path)
        document = json_document(text, source)
        if not isinstance(document, dict) or "deal" not in document or "line" not in document:
            raise Location(source).error('this is no saved game, which is JSON with a "deal" and a "line"')
        session = cls(position_in(document, source))
        for number, move in enumerate(moves_in(text, source, (*VERBS, "draw")), 1):
            try:
                session.play(move)
            except IllegalMove as error:
                raise Location(source, f"entry {number}").error(error) from None
        return session


def _with_in_stock(state: State, card: Card) -> State:
    """The state with `card` in the stock, so that it can be drawn.

    When only the stock's size is known, it holds arbitrary unseen cards, and the others lie with the discards. Any two
    of them can trade places.
    """
    stock = state.zone("stock")
    if card in stock:
        return state
    cells, masks = layout_of(state.variant.book).zone_cells, list(state.masks)
    for zone in "stock", "discards":
        masks[cells[zone]] ^= 1 << card | 1 << stock[0]
    return replace(state, masks=tuple(masks))
