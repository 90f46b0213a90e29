"""Cards on the screen."""

from rich.text import Text
from textual.message import Message
from textual.widgets import Static

from ...models import Card
from ...reports.text.prose import on_a_terminal


class CardView(Static):
    """One place for a card. Its frame says what it is, also with no colours: double if picked, heavy if playable."""

    DEFAULT_CSS = """
    CardView { width: 5; height: 3; border: round $foreground 40%; text-align: center; text-style: bold; }
    CardView.suit-0 { color: #5fd787; }
    CardView.suit-1 { color: #5fafff; }
    CardView.suit-2 { color: #ff6b6b; }
    CardView.playable { border: heavy $success; }
    CardView.hinted { border: heavy $warning; }
    CardView.picked { border: double $accent; }
    CardView.cursor { text-style: bold reverse; }
    """

    class Clicked(Message):
        def __init__(self, zone: str, index: int) -> None:
            super().__init__()
            self.zone, self.index = zone, index

    def __init__(self, zone: str, index: int) -> None:
        super().__init__(id=f"{zone}-{index}")
        self.place = zone, index

    def show(self, card: Card | None, **marks: bool) -> None:
        self.update(Text("" if card is None else on_a_terminal(str(card))))
        suit = [] if card is None else [f"suit-{card.suit}"]
        self.set_classes([*suit, *(mark for mark, is_set in marks.items() if is_set)])

    def on_click(self) -> None:
        self.post_message(self.Clicked(*self.place))
