"""The view of `play` for any game: the cards on the left, and the legal moves on the right."""

from collections.abc import Callable
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.events import Click
from textual.screen import Screen
from textual.widgets import Footer, Input, OptionList, Static

from ...models import Card, IllegalMove, InputError, Move, mover
from ...models.formats.locations import Location
from ...models.formats.move_text import read_move
from ...models.interpreter.notation import choice_of
from ...models.interpreter.picks import Draft
from ...models.interpreter.refusals import refusal
from ...models.views import cards_seen
from ...reports.text import rulebook
from ...reports.text.prose import counted
from ...solvers.budget import OutOfBudget
from ...verify import rules
from .base import COMMON_KEYS, PlayApp
from .choosing import Chooser, Spot
from .drawing import Mark, Picture, coloured
from .layout import ViewLayout
from .match import Match
from .news import name_of, news_for, outcome, seat_names
from .saving import SavedGame, free_name, log_text

_MOVES_WIDTH, _NEWS_LINES = 23, 3
# The seconds for which each move of a bot is shown.
_PAUSE = 0.5


class CardsView(Static):
    def __init__(self, on_touch: Callable[[Spot], None]) -> None:
        super().__init__(id="board")
        self.picture, self._on_touch = Picture(), on_touch

    def draw(self, picture: Picture) -> None:
        self.picture = picture
        self.update(Text("\n", no_wrap=True, overflow="crop").join(picture.lines))

    def on_click(self, click: Click) -> None:
        """Of two cards that overlap, the later lies on top."""
        for spot in [spot for region, spot in self.picture.spots if region.contains(click.x, click.y)][-1:]:
            self._on_touch(spot)


class RulesScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,r,q", "dismiss", "back")]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, text: RenderableType) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self._text))
        yield Footer()


class TableApp(PlayApp):
    CSS = (
        PlayApp.COMMON_CSS
        + f"""
    #middle {{ height: 1fr; }}
    #cards {{ padding-left: 1; scrollbar-size-vertical: 1; scrollbar-gutter: stable; }}
    #moves {{ width: {_MOVES_WIDTH}; height: 100%; border: none; border-left: solid $panel; padding: 0;
              scrollbar-size-vertical: 1; }}
    #news {{ height: {_NEWS_LINES}; background: $surface; }}
    #next {{ max-height: 2; }}
    Input {{ display: none; }}
    """
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "go(-1)", show=False),
        Binding("right", "go(1)", show=False),
        Binding("up", "browse(-1)", show=False),
        Binding("down", "browse(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("space", "touch", show=False),
        Binding("enter", "choose", show=False),
        *(Binding(str(number), f"choose({number - 1})", show=False) for number in range(1, 10)),
        Binding("escape", "put_down", show=False),
        Binding("t", "type", "type a move"),
        Binding("r", "rules", "rules"),
        *COMMON_KEYS,
    ]

    def __init__(self, match: Match, title: str, saved_as: str | None = None) -> None:
        super().__init__(title, saved_as)
        self.match, self.pause = match, _PAUSE
        self.viewer = (match.people or [1])[0]
        # With several people at one screen, the cards are covered until the next has taken their place.
        self.is_covered = len(match.people) > 1
        self.chooser: Chooser | None = None
        self._hinted: Draft | None = None
        self._cursor: Spot | None = None
        self._is_waiting = False
        self.board, self.moves = CardsView(self.touch), OptionList(id="moves", markup=False)

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        with Horizontal(id="middle"):
            yield VerticalScroll(self.board, id="cards", can_focus=False)
            yield self.moves
        yield Static(id="news")
        yield Static(id="next")
        yield Input(placeholder="A move, as in the list; or escape", compact=True, disabled=True)
        yield Footer()

    def on_mount(self) -> None:
        self.moves.can_focus = False
        self._go_on()

    def on_resize(self) -> None:
        self.call_after_refresh(lambda: self.board.draw(self._picture()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return len(self.screen_stack) <= 1 or action == "quit"

    def score(self) -> str:
        made = sum(mover(self.match.before(index)) is not None for index in range(len(self.match.steps)))
        return outcome(self.match) or counted(made, "move")

    def styled(self, words: str) -> Text:
        return coloured(words)

    def files_to_save(self) -> dict[str, str]:
        match = self.match
        notes = {"bots": list(match.lineup.bots), "simulations": match.lineup.simulations, "seed": match.seed}
        saved = SavedGame(match.first, match.deal, tuple(match.steps), notes)
        return {self.saved_as or free_name(".jsonl") + ".jsonl": log_text(saved)}

    def _go_on(self, news: str = "") -> None:
        """Lets luck and the bots move, until a person has to, or a move is to be shown for a moment."""
        match, self.chooser, self._hinted, self._cursor = self.match, None, None, None
        while not (match.has_ended or match.awaits_person):
            if self.pause and mover(match.state) is not None:
                if not self._is_waiting:
                    self._is_waiting = True
                    self.set_timer(self.pause, self._after_pause)
                break
            match.play_on()
        if match.awaits_person:
            self.is_covered |= match.state.player != self.viewer
            self.viewer, self.chooser = match.state.player, Chooser(match.state, match.luck)
        self.is_covered &= not match.has_ended
        self._list_moves()
        self.show(news)

    def _after_pause(self) -> None:
        self._is_waiting = False
        if len(self.screen_stack) > 1:
            self._is_waiting = True
            self.set_timer(self.pause, self._after_pause)
        elif not (self.match.has_ended or self.match.awaits_person):
            try:
                self.match.play_on()
            except OutOfBudget:
                self.show("A bot cannot list its moves here: the rules have too many subsets to try.")
            else:
                self._go_on()

    @property
    def _choosing(self) -> Chooser | None:
        return None if self.is_covered else self.chooser

    def _mark(self, spot: Spot) -> tuple[Mark, bool]:
        chooser, deck, has_cursor = self._choosing, self.match.first.variant.book.deck, spot == self._cursor
        if chooser and chooser.is_picked(spot):
            return "picked", has_cursor
        if self._hinted and spot.card in [deck.first_copies[card] for card in self._hinted.cards]:
            return "hinted", has_cursor
        return "playable" if chooser and chooser.can_touch(spot) else "plain", has_cursor

    def _picture(self) -> Picture:
        if self.is_covered:
            return Picture([Text(), Text("The cards are covered.")])
        width = max(self.size.width - _MOVES_WIDTH - 2, 20)
        return ViewLayout(self.match.state, self.viewer, seat_names(self.match), self._mark, width).picture()

    def _list_moves(self) -> None:
        offers = self._choosing.offers if self._choosing else []
        self.moves.clear_options()
        self.moves.add_options(
            Text(f"{number if number < 10 else ' '} ", "dim") + coloured(offer.words, "not dim")
            for number, offer in enumerate(offers, 1)
        )
        self.moves.highlighted = 0 if offers else None

    def show(self, news: str) -> None:
        self.board.draw(self._picture())
        told = [] if self.is_covered else news_for(self.viewer, self.match)
        while told[1:] and len(" ".join(told)) > _NEWS_LINES * (self.size.width - 10):
            del told[0]
        self.say(news or " ".join(told), self._what_next())

    def _what_next(self) -> str:
        match, chooser = self.match, self.chooser
        if match.has_ended:
            return f"{outcome(match)} Press q to quit."
        if not chooser:
            return f"{name_of(match.state.player, match, self.viewer).capitalize()} is thinking."
        if self.is_covered:
            return f"Player {self.viewer}: press space when only you can see the screen."
        if chooser.draft and chooser.draft.param:
            wanted = chooser.draft.param.over.var.name.replace("_", " ")
            return f"{chooser.words(chooser.draft)} Pick: {wanted}. Escape starts again."
        if chooser.held:
            return "Pick where it goes, or a move of the list. Escape puts it down."
        return "Click a marked card or a move. Keys: ←→ and space, or ↑↓ and enter, or 1-9."

    def _made(self, move: Draft | None) -> None:
        """With None, the choice has only been narrowed."""
        if move:
            self.match.make(move)
            self._go_on()
        else:
            self._list_moves()
            self.show("")

    def touch(self, spot: Spot) -> None:
        if chooser := self._choosing:
            try:
                self._made(chooser.touch(spot))
            except IllegalMove as error:
                self._list_moves()
                self.show(f"Not allowed: {error}")

    def action_touch(self) -> None:
        if self.is_covered and self.chooser:
            self.is_covered = False
            self._made(None)
        elif self._cursor:
            self.touch(self._cursor)
        else:
            self.action_go(1)

    def action_go(self, way: int) -> None:
        """It starts at a card that can be played."""
        places = {spot: region for region, spot in self.board.picture.spots}
        if spots := list(places):
            playable = [spot for spot in spots if self._mark(spot)[0] != "plain"] or spots
            index = spots.index(self._cursor) + way if self._cursor in places else spots.index(playable[min(way, 0)])
            self._cursor = spots[index % len(spots)]
            self.show("")
            self.query_one("#cards").scroll_to_region(places[self._cursor], animate=False)

    def action_browse(self, way: int) -> None:
        (self.moves.action_cursor_down if way > 0 else self.moves.action_cursor_up)()

    def action_page(self, way: int) -> None:
        cards = self.query_one("#cards")
        cards.scroll_relative(y=way * cards.size.height // 2, animate=False)

    def action_choose(self, index: int | None = None) -> None:
        index = self.moves.highlighted if index is None else index
        if (chooser := self._choosing) and index is not None and index < len(chooser.offers):
            self._made(chooser.take(chooser.offers[index].draft))

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        self.action_choose(selected.option_index)

    def action_put_down(self) -> None:
        self._set_typing(False)
        if self.chooser:
            self.chooser.cancel()
        self._made(None)

    def action_undo(self) -> None:
        undone = self.match.undo()
        # Another person's move may have been secret.
        is_own = self.match.state.player == self.viewer and not self.is_covered
        self._go_on("There is nothing to take back." if not undone else "Took back your last move." * is_own)

    def action_hint(self) -> None:
        if chooser := self._choosing:
            move, words = self.match.hint()
            choice = move and choice_of(move, self.match.state)
            self._hinted = Draft(*choice) if choice else None
            chooser.cancel()
            self._list_moves()
            if self._hinted:
                listed, hinted = [offer.words for offer in chooser.offers], chooser.words(self._hinted)
                self.moves.highlighted = listed.index(hinted) if hinted in listed else 0
                words = f"Hint: {hinted}. {words}"
            self.show(words)

    def action_follow(self) -> None:
        if not self._hinted:
            self.action_hint()
        if self._hinted:
            self._made(self._hinted)

    def action_rules(self) -> None:
        self.push_screen(RulesScreen(rulebook.rulebook(rules(self.match.first.variant))))

    def action_type(self) -> None:
        self._set_typing(bool(self._choosing))

    def _set_typing(self, is_typing: bool) -> None:
        entry = self.query_one(Input)
        entry.value, entry.display, entry.disabled = "", is_typing, not is_typing
        self.set_focus(entry if is_typing else None)

    def on_input_submitted(self, entry: Input.Submitted) -> None:
        self._set_typing(False)
        try:
            if self._choosing and entry.value.strip():
                self._made(self._typed(entry.value, self._choosing))
        except (IllegalMove, InputError) as error:
            self.show(f"Not allowed: {error}")

    def _typed(self, text: str, chooser: Chooser) -> Draft | None:
        """A move may not name a hidden card: whether it is legal would tell where that card is."""
        state = self.match.state
        book, seen = state.variant.book, cards_seen(state, self.viewer)
        move: Move = read_move(book, text, Location("the move"))
        chooser.cancel()
        for offer in chooser.offers:
            if offer.words in (str(move), f"{move} ..."):
                return chooser.take(offer.draft)
        for card in (word for word in move.args if isinstance(word, Card) and str(word) not in book.value_names):
            if not any(seen >> copy & 1 for copy in book.deck.copies_of(card)):
                raise IllegalMove(f"{move}: you do not see {card} anywhere")
        if choice := choice_of(move, state):
            return Draft(*choice)
        raise refusal(state, move)
