"""A screen's blocks and the coach's notes, arranged to suit the blocks and the terminal."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size
from textual.widget import Widget

from parlour.core import blocks
from parlour.core.blocks import Block, Facts, Grid, GuessList, Meter, Ring, Table
from parlour.tui.commands import Command
from parlour.tui.widgets import cells
from parlour.tui.widgets.basics import Label, Scroller, flow
from parlour.tui.widgets.blocks import NO_ANNOTATIONS, Annotations, draw, figures
from parlour.tui.widgets.grid import GridView, natural_size
from parlour.tui.widgets.ring import RingView, ring_height

B = TypeVar("B")

_NOTES_WIDTH, _NOTES_HEIGHT = 27, 3
"""The least room worth giving to the notes, beside a board and under it."""
_FACTS_WIDTH = 16
_LIST_WIDTH = 42
_NOTES_FRAME = 4
"""The columns taken by the notes' edge, padding and scroll bar."""


class Arrangement(NamedTuple):
    """A CSS grid that the board, the other blocks and the notes fill in that order."""

    columns: str
    rows: str
    board_columns: int = 1
    board_rows: int = 1
    notes_columns: int = 1


class Sidenotes(NamedTuple):
    """What stands beside a position."""

    latest: Sequence[blocks.Text] = ()
    earlier: Sequence[blocks.Text] = ()
    """Notes that have been read. They are scrolled past if the room is needed."""
    filler: Sequence[blocks.Text] = ()
    """What is shown where having no notes would leave a hole."""
    figures: Sequence[Block] = ()
    """What is drawn under the latest notes."""


def first(kind: type[B], shown: Sequence[Block]) -> B | None:
    return next((block for block in shown if isinstance(block, kind)), None)


class Stage(Widget):
    """Everything about a position but its prompt."""

    def __init__(self) -> None:
        super().__init__()
        self.board = GridView()
        self.rest = Scroller("rest")
        self.notes = Scroller("notes")
        self._ring = RingView()
        self._status = Label("status")
        self._floor = Container(self.board, self._ring, self.rest, self.notes, id="floor")
        self._blocks: Sequence[Block] = ()
        self._notes = Sidenotes()
        self._annotations = NO_ANNOTATIONS
        self._drawn: dict[Widget, object] = {}

    def compose(self) -> ComposeResult:
        yield self._status
        yield self._floor

    def show(
        self, shown: Sequence[Block], notes: Sidenotes, annotations: Annotations = NO_ANNOTATIONS
    ) -> None:
        self._blocks, self._notes, self._annotations = shown, notes, annotations
        self._arrange()

    def commands(self) -> list[Command]:
        return [
            Command("pageup", lambda: self._scroll(-1), "Scroll the text back"),
            Command("pagedown", lambda: self._scroll(1), "Scroll the text on"),
        ]

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        room = self.size if self.size.area else self.app.size
        grid, ring = first(Grid, self._blocks), first(Ring, self._blocks)
        self.board.display, self._ring.display = bool(grid), bool(ring and not grid)
        said = notes = [*self._notes.earlier, *self._notes.latest]
        if grid:
            plan, notes = self._place_grid(grid, room), said or [*self._notes.filler]
        elif ring:
            self._ring.show(ring)
            plan = _around_ring(ring_height(ring, room.width), bool(said))
        elif _suits_a_column(self._blocks) and room.width >= _LIST_WIDTH + _NOTES_WIDTH:
            plan = Arrangement(f"{max(_LIST_WIDTH, room.width // 2)} 1fr", "1fr")
            notes = said or [*self._notes.filler]
        else:
            height = min(room.height // 3, self._height_of(said, room.width - _NOTES_FRAME))
            height = room.height * 3 // 5 if self._notes.figures else height
            plan = Arrangement("1fr", f"1fr {height}" if said else "1fr")
        self._follow(plan)
        self._show_blocks(bool(grid), room.width)
        self._show_notes([*notes, *self._notes.figures])

    def _place_grid(self, grid: Grid, room: Size) -> Arrangement:
        roomy = natural_size(grid, cells.WIDE).width + _FACTS_WIDTH <= room.width
        cell_width = cells.WIDE if roomy else cells.NARROW
        self.board.show(grid, cell_width)
        width, height = natural_size(grid, cell_width)
        if width + 1 + _NOTES_WIDTH <= room.width:
            facts = len(list(figures([*self._blocks, *self.board.facts()]))) + 1
            rows = "2fr 1fr" if first(blocks.Text, self._blocks) else f"{facts} 1fr"
            return Arrangement(f"{width + 1} 1fr", rows, board_rows=2)
        # Where even the board is cramped, it gets all the room.
        side = _FACTS_WIDTH if room.width >= 3 * _FACTS_WIDTH else 0
        below = _NOTES_HEIGHT if room.height >= 3 * _NOTES_HEIGHT else 0
        across, down = min(width + 1, room.width - side), min(height, room.height - below)
        return Arrangement(f"{across} 1fr", f"{down} 1fr", notes_columns=2)

    def _follow(self, plan: Arrangement) -> None:
        if self._is_new(self._floor, plan):
            self._floor.set_styles(
                f"grid-size: {len(plan.columns.split())};"
                f"grid-columns: {plan.columns}; grid-rows: {plan.rows};"
            )
            self.board.styles.row_span = plan.board_rows
            self._ring.styles.column_span = plan.board_columns
            self.notes.styles.column_span = plan.notes_columns
            self._floor.refresh(layout=True)

    def _show_blocks(self, beside_grid: bool, width: int) -> None:
        """Figures stay in sight above a list that scrolls, or stand in a column beside a grid."""
        apart = (Grid, Ring) if beside_grid else (Grid, Ring, Facts, Meter)
        rest = [block for block in self._blocks if not isinstance(block, apart)]
        if beside_grid:
            rest += self.board.facts()
        status = Text() if beside_grid else flow(figures(self._blocks), width - 2)
        self._status.set_class(not status, "empty")
        self._status.show(status)
        if self._is_new(self.rest, (rest, self._annotations, width)):
            self.rest.label.forget_clicks()
            self.rest.show(draw(rest, self._annotations))
            self.rest.anchor(not beside_grid)

    def _show_notes(self, notes: Sequence[Block]) -> None:
        self.notes.display = bool(notes)
        if self._is_new(self.notes, notes):
            self.notes.show(draw(notes))
            self.notes.call_after_refresh(self._scroll_past, self._notes.earlier)

    def _scroll_past(self, notes: Sequence[blocks.Text]) -> None:
        self.notes.scroll_to(y=self._height_of(notes, self.notes.label.size.width), immediate=True)

    def _scroll(self, pages: int) -> None:
        for scroller in (self.rest, self.notes):
            scroller.release_anchor()
            scroller.scroll_relative(y=pages * max(1, scroller.size.height - 1))

    def _height_of(self, notes: Sequence[blocks.Text], width: int) -> int:
        return sum(len(Text(note.text).wrap(self.app.console, max(1, width))) for note in notes)

    def _is_new(self, widget: Widget, content: object) -> bool:
        """Whether this differs from what the widget was last given, which it now becomes."""
        changed = self._drawn.get(widget) != content
        self._drawn[widget] = content
        return changed


def _around_ring(height: int, with_notes: bool) -> Arrangement:
    if with_notes:
        return Arrangement("1fr 1fr", f"{height} 1fr", board_columns=2)
    return Arrangement("1fr", f"{height} 1fr")


def _suits_a_column(shown: Sequence[Block]) -> bool:
    lists = sum(isinstance(block, GuessList) for block in shown)
    return lists < 2 and not first(Table, shown)
