"""The first page: the games, and the ways back into those already played."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rich.text import Text
from textual.widget import Widget

from parlour import catalog
from parlour.core.errors import StoreError
from parlour.core.text import plural
from parlour.play import reports, share
from parlour.play.session import Session
from parlour.play.stats import Stats, stats
from parlour.tui import palette
from parlour.tui.commands import Command
from parlour.tui.pages.dialogs import Ask, Waiting
from parlour.tui.pages.form import FormPage
from parlour.tui.pages.history import HistoryPage
from parlour.tui.pages.page import BasePage
from parlour.tui.pages.reading import ReadingPage
from parlour.tui.widgets.basics import GAP, Label, Row, Rows, menu_row
from parlour.tui.widgets.blocks import draw

_BANNER = """\
┏━┓┏━┓┏━┓╻  ┏━┓╻ ╻┏━┓
┣━┛┣━┫┣┳┛┃  ┃ ┃┃ ┃┣┳┛
╹  ╹ ╹╹┗╸┗━╸┗━┛┗━┛╹┗╸
"""
_MOTTO = "Classic games, and a computer that teaches you to win them"
_BANNER_NEEDS_ROWS = 20
_SHORTCUTS = "123456789"

_row = partial(menu_row, width=15)


class HomePage(BasePage):
    def __init__(self) -> None:
        super().__init__()
        self._banner = Label("banner")
        self._rows = Rows()

    def body(self) -> Iterable[Widget]:
        return self._banner, self._rows

    def commands(self) -> list[Command]:
        return self._rows.commands()

    @property
    def legend(self) -> str:
        return "The digit or letter beside a line chooses it at once."

    def redraw(self) -> None:
        self._banner.show(Text.assemble((_BANNER, palette.GOLD), (_MOTTO, palette.MUTED)))
        self._rows.fill([*self._continue_rows(), *self._game_rows(), GAP, *self._other_rows()])
        super().redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self._banner.display = self.app.size.height >= _BANNER_NEEDS_ROWS

    def _continue_rows(self) -> Iterator[Row]:
        store = self.parlour.store
        try:
            entries = store.history(1, unfinished=True)
        except StoreError:
            warning = Text("    Games are not being saved. History says why.", palette.ORANGE)
            yield from (Row(warning), GAP)
            return
        for entry in entries:
            kind = reports.kind(entry.game, entry.variant, entry.mode)
            resume = partial(self.parlour.play, partial(Session.load, store, entry.id))
            yield _row("c", "Continue", f"{kind}, after {plural(entry.moves, 'move')}", resume)
            yield GAP

    def _game_rows(self) -> Iterator[Row]:
        for number, game in enumerate(catalog.games()):
            open_form = partial(self._open, partial(FormPage, game))
            summary = f"\n    {game.summary}"
            yield _row(_SHORTCUTS[number : number + 1], game.title, summary, open_form)

    def _other_rows(self) -> Iterator[Row]:
        daily = share.daily()
        about = f"{daily.game.title}, the same for everyone"
        yield _row("t", "Today's puzzle", about, partial(self._play, daily))
        yield _row("e", "Enter a code", "Play a puzzle that somebody has shared", self._ask_code)
        history = partial(self._open, HistoryPage)
        yield _row("h", "History", "Resume or review an earlier game", history)
        yield _row("s", "Statistics", "Your results beside the coach's", self._count_results)

    def _open(self, make: Callable[[], BasePage]) -> None:
        self.app.push_screen(make())

    def _play(self, puzzle: share.SharedPuzzle) -> None:
        self.parlour.play(partial(Session.new, *puzzle, self.parlour.store))

    def _ask_code(self) -> None:
        about = "Type or paste the code. Capitals and hyphens do not matter."
        self.app.push_screen(Ask("Share code", about, share.decode, self._play))

    def _count_results(self) -> None:
        count = partial(stats, self.parlour.store)
        self.app.push_screen(Waiting("Statistics", count, self._show_results))

    def _show_results(self, found: list[Stats]) -> None:
        shown = reports.stats_blocks(found, trends=len(found))
        self.app.push_screen(ReadingPage("Statistics", draw(shown)))
