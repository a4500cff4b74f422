"""Pages that are only read: a game's manual, and the statistics."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.text import Text
from textual.widget import Widget

from parlour.core.game import AnyGame
from parlour.tui import palette
from parlour.tui.commands import Command
from parlour.tui.pages.page import BasePage
from parlour.tui.widgets.basics import Scroller


class ReadingPage(BasePage):
    def __init__(self, heading: str, parts: Iterable[RenderableType]) -> None:
        super().__init__(heading)
        self._text = Scroller()
        self._text.show([Text(), *parts])

    def body(self) -> Iterable[Widget]:
        yield self._text

    def commands(self) -> list[Command]:
        return [self.back(), *self._text.commands()]


def manual(game: AnyGame) -> ReadingPage:
    typing = Text("\nTyping moves", palette.KEY), Text(game.typing)
    return ReadingPage(f"How to play {game.title}", [Text(game.manual), *typing])
