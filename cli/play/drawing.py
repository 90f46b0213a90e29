"""Cards as framed text, in blocks that are laid out in rows. Each block knows which spot lies where."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region

from ...models import Card
from ...reports.text.prose import on_a_terminal
from .choosing import Spot

Mark = Literal["plain", "playable", "hinted", "picked"]
# Each spot's mark, and whether the cursor is on it.
Marking = Callable[[Spot], tuple[Mark, bool]]

# A frame says what a card is, also with no colours: double if picked, heavy if playable.
_FRAMES = {"plain": "╭─╮│╰╯", "playable": "┏━┓┃┗┛", "hinted": "┏━┓┃┗┛", "picked": "╔═╗║╚╝"}
_FRAME_STYLES = {"plain": "#808890", "playable": "#4ebf71", "hinted": "bold #ffa62b", "picked": "bold #ffa62b"}
# Four shades, of which the red suits' are warm, since many games go by colour.
_SUIT_STYLES = {"♣": "#9fd8c8", "♦": "#ff9a5c", "♥": "#ff6b6b"}
_LONGEST_NAME = 12
LABEL, BACK = "#9aa3ab", "#6c7fb0"


@dataclass
class Picture:
    lines: list[Text] = field(default_factory=list)
    spots: list[tuple[Region, Spot]] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max((line.cell_len for line in self.lines), default=0)

    def put(self, other: "Picture", x: int, y: int) -> None:
        """To the right of what is on those lines already."""
        self.lines += [Text() for _ in range(y + len(other.lines) - len(self.lines))]
        for line, added in zip(self.lines[y:], other.lines, strict=False):
            line.pad_right(x - line.cell_len)
            line.append_text(added)
        self.spots += [(region.translate((x, y)), spot) for region, spot in other.spots]

    def under(self, *words: str | Text) -> "Picture":
        """With those lines above it."""
        whole = Picture([each if isinstance(each, Text) else Text(on_a_terminal(each), LABEL) for each in words])
        whole.put(self, 0, len(words))
        return whole


def stacked(pictures: Iterable[Picture]) -> Picture:
    whole = Picture()
    for picture in pictures:
        whole.put(picture, 0, len(whole.lines))
    return whole


def flowed(pictures: Iterable[Picture], width: int, gap: int = 1) -> Picture:
    """Side by side, in as many rows as they need."""
    whole, x, y = Picture(), 0, 0
    for picture in pictures:
        if x and x + picture.width > width:
            x, y = 0, len(whole.lines)
        whole.put(picture, x, y)
        x += picture.width + gap
    return whole


def coloured(words: str, style: str = "") -> Text:
    text = Text(on_a_terminal(words), style)
    for symbol, colour in _SUIT_STYLES.items():
        text.highlight_regex(rf"\w+{symbol}", f"not dim {colour}")
    return text


def _face(spot: Spot, hidden: int, has_cursor: bool) -> Text:
    """Of a card, of so many `hidden` cards, or of an empty place."""
    if spot.card is None:
        face = Text(
            (f"░{hidden}░" if 1 < hidden < 10 else f"{hidden:░>3}" if hidden > 1 else "░░░") if hidden else "   ", BACK
        )
    else:
        face = coloured(str(spot.card)[:_LONGEST_NAME], "bold")
        face.pad_left(3 - face.cell_len)
    face.stylize("reverse" if has_cursor else "")
    return face


def fan(cards: Sequence[tuple[Spot, int]], marking: Marking, width: int) -> Picture:
    """Overlapping cards, each with how many hidden ones it stands for, in as many rows as they need."""
    rows, row = list[Picture](), Picture([Text(), Text(), Text()])
    for index, (spot, hidden) in enumerate(cards):
        mark, has_cursor = marking(spot)
        face, frame, style = _face(spot, hidden, has_cursor), _FRAMES[mark], _FRAME_STYLES[mark]
        row.spots.append((Region(row.width, 0, face.cell_len + 2, 3), spot))
        edge = frame[1] * face.cell_len
        row.lines[0].append(frame[0] + edge, style)
        row.lines[1].append(frame[3], style).append_text(face)
        row.lines[2].append(frame[4] + edge, style)
        following = [
            cell_len("" if each.card is None else str(each.card)[:_LONGEST_NAME])
            for each, _ in cards[index + 1 : index + 2]
        ]
        if not following or row.width + max(following[0], 3) + 2 > width:
            for line, end in zip(row.lines, frame[2:4] + frame[5], strict=True):
                line.append(end, style)
            rows.append(row)
            row = Picture([Text(), Text(), Text()])
    return stacked(rows)


def column(cards: Sequence[tuple[Spot, int]], marking: Marking) -> Picture:
    """From the bottom card on, a line for each."""
    marks = [marking(spot) for spot, _ in cards]
    faces = [_face(spot, hidden, cursor) for (spot, hidden), (_, cursor) in zip(cards, marks, strict=True)]
    inner, picture = max(face.cell_len for face in faces), Picture()

    def edge(mark: Mark, left: int, right: int) -> Text:
        return Text(_FRAMES[mark][left] + _FRAMES[mark][1] * inner + _FRAMES[mark][right], _FRAME_STYLES[mark])

    picture.lines.append(edge(marks[0][0], 0, 2))
    for index, ((spot, _), (mark, _), face) in enumerate(zip(cards, marks, faces, strict=True)):
        face.pad_left(inner - face.cell_len)
        side = (_FRAMES[mark][3], _FRAME_STYLES[mark])
        picture.lines.append(Text.assemble(side, face, side))
        first, last = index == 0, index == len(cards) - 1
        picture.spots.append((Region(0, index + 1 - first, inner + 2, 1 + first + last), spot))
    picture.lines.append(edge(marks[-1][0], 4, 5))
    return picture


def spots_of(zone: str, cards: Sequence[Card | None]) -> list[tuple[Spot, int]]:
    """Hidden cards that lie together are drawn as one. An empty zone is an empty place."""
    spots: list[tuple[Spot, int]] = []
    for index, card in enumerate(cards):
        if card is None and spots and spots[-1][1]:
            spots[-1] = spots[-1][0], spots[-1][1] + 1
        else:
            spots.append((Spot(zone, card, index), card is None))
    return spots or [(Spot(zone), 0)]
