"""What every view of `play` has: a line of status, news, what to do next, undo, hints and saving."""

from typing import ClassVar

from rich.text import Text
from textual.app import App
from textual.binding import Binding, BindingType
from textual.widgets import Static

from ...reports.escaping import printable
from ...reports.text.prose import on_a_terminal
from ..destinations import write_file
from ..output import OutputError

COMMON_KEYS: list[BindingType] = [
    Binding("u", "undo", "undo"),
    Binding("h", "hint", "hint"),
    Binding("p", "follow", "play hint"),
    Binding("s", "save", "save"),
    Binding("q,ctrl+c", "quit", "quit"),
]


class PlayApp(App[None]):
    """A view only offers moves; the interpreter says which are legal."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    COMMON_CSS: ClassVar[str] = """
    #status { background: $panel; padding: 0 1; text-style: bold; }
    #news, #next { padding: 0 1; }
    #next { color: $text-muted; }
    """

    def __init__(self, title: str, saved_as: str | None) -> None:
        super().__init__()
        self._title, self.saved_as = title, saved_as

    def score(self) -> str:
        """How the game stands, or how it ended."""
        raise NotImplementedError

    def files_to_save(self) -> dict[str, str]:
        """The text of each, by its path. The first is the one to resume from."""
        raise NotImplementedError

    def show(self, news: str) -> None:
        """Draws the whole screen."""
        raise NotImplementedError

    def status(self) -> str:
        return printable(f"{self._title}: {self.score()}")

    def styled(self, words: str) -> Text:
        return Text(on_a_terminal(words))

    def say(self, news: str, what_next: str) -> None:
        self.query_one("#status", Static).update(Text(self.status()))
        self.query_one("#news", Static).update(self.styled(news))
        self.query_one("#next", Static).update(self.styled(what_next))

    def action_save(self) -> None:
        files = self.files_to_save()
        try:
            for path, text in files.items():
                write_file(path, text)
        except OutputError as error:
            self.show(f"Not saved: {error}")
        else:
            self.saved_as = next(iter(files))
            self.show(f"Saved as {', and as a log in '.join(files)}.")
