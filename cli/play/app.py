"""The view of `play` that is made for Cookie Monster solitaire."""

import json
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal
from textual.widgets import Footer, Input, Label, Static

from ...models import Card, IllegalMove, InputError, Move
from ...models.formats.line_file import moves_in
from ...models.interpreter.steps import dealt
from ...reports.cookie_monster.hint import chance_in_words
from ...reports.cookie_monster.narration import in_words
from ...reports.text.prose import by_suit, counted
from ...solvers import hint, solve
from ...solvers.cookie_monster.hints.session import Session
from .base import COMMON_KEYS, PlayApp
from .cards import CardView
from .saving import SavedGame, free_name, is_log, log_text

_PAR_SECONDS = 5


class SolitaireApp(PlayApp):
    CSS = (
        PlayApp.COMMON_CSS
        + """
    Label { color: $text-muted; padding: 0 1; }
    Horizontal { height: auto; padding: 0 1; }
    Grid { grid-size: 13; grid-columns: 5; grid-rows: 3; height: auto; width: 65; }
    #monster-0 { margin-right: 4; }
    #hand { margin-left: 10; }
    #news { margin-top: 1; }
    """
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "go(-1)", show=False),
        Binding("right", "go(1)", show=False),
        Binding("up,down", "cross", show=False),
        Binding("space,enter", "touch", show=False),
        Binding("escape", "put_down", show=False),
        Binding("m", "monster", "monster"),
        Binding("r", "shed('redraw')", "redraw"),
        Binding("d", "shed('discard')", "discard"),
        *COMMON_KEYS,
    ]

    def __init__(self, session: Session, title: str, saved_as: str | None = None) -> None:
        super().__init__(title, saved_as)
        self.session = session
        self._log_beside: str | None = None
        self._picked: list[Card] = []
        self._hinted: Move | None = None
        self._zone, self._index = "hand", 0
        self._par = ""

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        yield Label("Monster  Cookies")
        with Horizontal():
            yield CardView("monster", 0)
            yield Grid(*(CardView("row", index) for index in range(len(self.session.first.row))), id="row")
        yield Label("         Your hand")
        yield Grid(*(CardView("hand", index) for index in range(len(self.session.first.hand))), id="hand")
        yield Static(id="news")
        yield Static(id="next")
        yield Input(placeholder="The card that you drew, like 10h; or undo", select_on_focus=False)
        yield Footer()

    def on_mount(self) -> None:
        self.show("")

    def _cards(self, zone: str) -> list[Card]:
        cards = self.session.state.zone(zone)
        return by_suit(cards) if zone == "hand" else list(cards)

    def _crowning(self, card: Card) -> Move:
        return Move("replace" if self._cards("monster") else "monster", (card,))

    def _playable(self) -> set[tuple[str, int]]:
        """With one card picked, the places that take it; with none, the cards that have somewhere to go."""
        legal, row = self.session.is_legal, self._cards("row")

        def places(card: Card) -> set[tuple[str, int]]:
            cookies = {("row", index) for index, cookie in enumerate(row) if legal(Move("swap", (card, cookie)))}
            return cookies | ({("monster", 0)} if legal(self._crowning(card)) else set())

        if self._picked:
            return places(self._picked[0]) if len(self._picked) == 1 else set()
        owing = self.session.state.counter("owed") > 0 and not self.session.awaits_card
        return {("hand", index) for index, card in enumerate(self._cards("hand")) if owing or places(card)}

    def score(self) -> str:
        session, state = self.session, self.session.state
        score = f"{counted(session.draws, 'draw')}, {counted(session.moves, 'move')}"
        if not state.over:
            return f"{score}; {len(state.zone('stock'))} in the stock"
        if not self._par and session.deal:
            best = solve(session.deal, seconds=_PAR_SECONDS)
            known = {"unwinnable": "It could not be won.", "unknown": "Its par is unknown."}
            self._par = known.get(best.verdict) or (
                f"Par is {best.draws}." if best.optimal else f"Par is from {best.bound} to {best.draws}."
            )
        return f"{'Won' if state.winners else 'Lost'}, with {score}. {self._par}".strip()

    def _what_next(self) -> str:
        state = self.session.state
        if state.over:
            return self.score()
        if self.session.awaits_card:
            return "Draw a card from your stock, and type it here."
        if owed := state.counter("owed"):
            return f"Pick {counted(owed, 'card')} to discard, then press d. Picked: {len(self._picked)}."
        if not self._picked:
            return "Pick a hand card: click it, or use the arrow keys and space. Marked cards have somewhere to go."
        if not self._cards("monster"):
            return "Press m, or click the monster's place, to make it the monster."
        return "Choose a marked cookie to swap with, or press m for a new monster, or r to redraw."

    def show(self, news: str) -> None:
        playable, hinted = self._playable(), self._hinted.args if self._hinted else ()
        self._index = min(self._index, max(len(self._cards(self._zone)) - 1, 0))
        for view in self.query(CardView):
            zone, index = view.place
            card = next(iter(self._cards(zone)[index:]), None)
            view.display = card is not None or zone == "monster"
            view.show(
                card,
                playable=(zone, index) in playable,
                hinted=card in hinted,
                picked=card in self._picked,
                cursor=(zone, index) == (self._zone, self._index),
            )
        self.say(news, self._what_next())
        entry = self.query_one(Input)
        entry.display = self.session.awaits_card
        self.set_focus(entry if entry.display else None)

    def _play(self, move: Move) -> None:
        before = self.session.state
        try:
            step = self.session.play(move)
        except IllegalMove as error:
            self.show(f"Not allowed: {error}")
            return
        self._picked, self._hinted, self._zone = [], None, "hand"
        self.show(in_words(before, step))

    def action_go(self, way: int) -> None:
        self._index = (self._index + way) % max(len(self._cards(self._zone)), 1)
        self.show("")

    def action_cross(self) -> None:
        self._zone = "row" if self._zone == "hand" else "hand"
        self.show("")

    def action_put_down(self) -> None:
        self._picked = []
        self.show("")

    def on_card_view_clicked(self, click: CardView.Clicked) -> None:
        if click.zone == "monster":
            self.action_monster()
        else:
            self._zone, self._index = click.zone, click.index
            self.action_touch()

    def action_touch(self) -> None:
        for card in self._cards(self._zone)[self._index : self._index + 1]:
            if self._zone == "hand":
                self._picked = [each for each in self._picked if each != card] + [card] * (card not in self._picked)
                self.show("")
            elif len(self._picked) == 1:
                self._play(Move("swap", (self._picked[0], card)))
            else:
                self.show("To swap, first pick just one card of your hand.")

    def _chosen(self) -> list[Card]:
        """The cards picked, or else the hand card under the cursor."""
        return self._picked or (self._cards("hand")[self._index : self._index + 1] if self._zone == "hand" else [])

    def action_monster(self) -> None:
        if len(chosen := self._chosen()) == 1:
            self._play(self._crowning(chosen[0]))
        else:
            self.show("First pick just one card of your hand.")

    def action_shed(self, verb: str) -> None:
        self._play(Move(verb, tuple(self._chosen())))

    def action_undo(self) -> None:
        undone, self._picked, self._hinted = self.session.undo(), [], None
        self.show(f"Took back: {undone}." if undone else "There is nothing to take back.")

    def action_hint(self) -> None:
        if not (self.session.state.over or self.session.awaits_card):
            advice = hint(self.session.position)
            self._hinted, self._picked = advice.move, []
            words = f"Hint: {advice.move}. {advice.reason} {advice.plan} Winning is {chance_in_words(advice)}."
            self.show(words if advice.move else advice.reason)

    def action_follow(self) -> None:
        self.action_hint()
        if self._hinted:
            self._play(self._hinted)

    def files_to_save(self) -> dict[str, str]:
        """Its own form, which also holds a position or a game with real cards; and a log, if there is a deal."""
        session, path = self.session, self.saved_as
        if path is None:
            path = free_name(".json", ".jsonl") + ".json"
            self._log_beside = path + "l"
        log = self._log_beside or (path if is_log(path) else None)
        files = {} if log == path else {path: json.dumps(session.to_json()) + "\n"}
        if log and session.deal:
            first = dealt(session.state.variant, session.deal)
            files[log] = log_text(SavedGame(first, session.deal, tuple(session.steps), {}))
        return files

    def on_input_submitted(self, entry: Input.Submitted) -> None:
        entry.input.value = ""
        if entry.value.strip().lower() in ("u", "undo"):
            self.action_undo()
            return
        try:
            self._play(moves_in(f"1. draw {entry.value}", "the card", ["draw"])[0])
        except InputError as error:
            self.show(str(error))
