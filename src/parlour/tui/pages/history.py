"""The saved games, to resume, review or delete."""

from collections.abc import Iterable
from functools import partial

from rich.text import Text
from textual.widget import Widget

from parlour.core.errors import StoreError
from parlour.play import reports
from parlour.play.session import Session
from parlour.play.store import HistoryEntry
from parlour.tui import palette
from parlour.tui.commands import Command
from parlour.tui.pages.dialogs import Waiting, confirm
from parlour.tui.pages.page import BasePage
from parlour.tui.pages.review import open_review
from parlour.tui.widgets.basics import Label, Row, Rows

_BATCH = 100
_GAP = "  "


class HistoryPage(BasePage):
    def __init__(self) -> None:
        super().__init__("History")
        self._top = Label("columns")
        self._rows = Rows()
        self._about = Label("about")
        self._entries: list[HistoryEntry] = []
        self._limit = _BATCH

    def body(self) -> Iterable[Widget]:
        return self._top, self._rows, self._about

    def commands(self) -> list[Command]:
        if not self._entries:
            return [self.back()]
        return [
            *self._rows.commands("Open"),
            Command("r v", self._review, "Review this game", "Review"),
            Command("d delete", self._ask_to_delete, "Delete this game", "Delete"),
            self.back(),
        ]

    def redraw(self) -> None:
        try:
            self._entries = self.parlour.store.history(self._limit)
            top = Text("No game has been played yet.")
        except StoreError as error:
            self._entries, top = [], Text(str(error), palette.RED)
        table = reports.history_table(self._entries)
        headings, *lines = _aligned([table.headings, *table.rows], self._room - 1)
        rows = [
            Row(line, partial(self.parlour.play, partial(Session.load, self.parlour.store, e.id)))
            for line, e in zip(lines, self._entries, strict=True)
        ]
        if len(rows) == self._limit:
            rows.append(Row(Text("Show older games", palette.KEY), self._show_more))
        headings.stylize(palette.MUTED)
        self._top.show(headings if rows else top)
        self._rows.fill(rows)
        self._draw_about()
        super().redraw()

    def on_option_list_option_highlighted(self) -> None:
        self._draw_about()

    def _draw_about(self) -> None:
        """The chosen game in full, as its row may have been cut short."""
        chosen = [entry for entry in self._entries if entry.id == self._selected]
        kinds = (reports.kind(entry.game, entry.variant, entry.mode) for entry in chosen)
        self._about.show(Text("\n".join([*kinds, *map(reports.result_words, chosen)])))

    def on_resize(self) -> None:
        self.redraw()

    @property
    def _selected(self) -> int | None:
        place = self._rows.highlighted or 0
        return self._entries[place].id if place < len(self._entries) else None

    def _show_more(self) -> None:
        self._limit += _BATCH
        self.redraw()

    def _review(self) -> None:
        if number := self._selected:
            open_review(self.app, partial(Session.load, self.parlour.store, number))

    def _ask_to_delete(self) -> None:
        if number := self._selected:
            self.app.push_screen(confirm(f"Delete game {number}?", partial(self._delete, number)))

    def _delete(self, number: int) -> None:
        if self.parlour.session and self.parlour.session.id == number:
            self.parlour.session = None
        delete = partial(self.parlour.store.delete, number)
        self.app.push_screen(Waiting("Deleting", delete, lambda _: self.redraw()))


def _aligned(rows: list[tuple[str, ...]], room: int) -> list[Text]:
    """The rows in columns. The widest columns give way if they do not fit."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - room):
        widths[widths.index(max(widths))] = max(1, max(widths) - 1)
    lines = []
    for row in rows:
        texts = [Text(value) for value in row]
        for text, width in zip(texts, widths, strict=True):
            text.truncate(width, overflow="ellipsis", pad=True)
        lines.append(Text(_GAP).join(texts))
    return lines
