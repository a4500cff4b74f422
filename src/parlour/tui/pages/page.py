"""What every page shares: a heading, a footer of keys, and keys that wait their turn."""

import time
from collections import deque
from collections.abc import Iterable
from typing import cast

from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from parlour.tui import palette
from parlour.tui.commands import Command, key_name
from parlour.tui.navigator import Navigator
from parlour.tui.widgets.basics import Field, Line

TICK_SECONDS = 0.2
"""How often a clock or a spinner is redrawn, and how long work may take before one shows."""

_CRAMPED_ROWS = 12
_KEYS = "Keys"
_FOOTER_GAP = Text("  ")
_SPINNER = "|/-\\"


def spinning(words: str) -> Text:
    """Some words behind this moment's frame of a spinner."""
    frame = _SPINNER[int(time.monotonic() / TICK_SECONDS) % len(_SPINNER)]
    return Text.assemble((f"{frame} ", palette.KEY), words)


class BasePage(Screen[None]):
    """A subclass gives its `body` and its `commands`, and draws itself in `redraw`."""

    AUTO_FOCUS = ""

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.heading = heading
        self._heading = Line("heading")
        self._footer = Line("keys")
        self._held: deque[str] = deque()
        self._drawn = False

    @property
    def parlour(self) -> Navigator:
        return cast(Navigator, self.app)

    # What a subclass provides

    def body(self) -> Iterable[Widget]:
        return ()

    def commands(self) -> list[Command]:
        """What the keys do now. The first command to claim a key gets it."""
        return []

    def begin(self) -> None:
        """Start any work that would have delayed the page's first drawing."""

    def redraw(self) -> None:
        self.draw_heading()
        self.draw_footer()

    @property
    def field(self) -> Field | None:
        """Where the keys go that no command claims."""
        return None

    @property
    def listening(self) -> bool:
        """Whether a key can be understood now. If not it is held until `release_keys`."""
        return self._drawn

    @property
    def busy(self) -> bool:
        """Whether anything that was asked of the page is still to be done."""
        return not self._drawn or bool(self._held)

    @property
    def legend(self) -> str:
        """Words to go under the list of keys."""
        return ""

    # Keys

    def press(self, key: str) -> None:
        command = self._command_for(key)
        if command and command.urgent:
            command.run()
        else:
            self._held.append(key)
            self.release_keys()

    def paste(self, text: str) -> None:
        """Pasted text is only ever typing, never commands."""
        if self.field:
            self.field.write(" ".join(text.split()))

    def release_keys(self) -> None:
        """Act on the keys that are held, in order."""
        while self._held and self.listening and self.is_active:
            key = self._held.popleft()
            if command := self._command_for(key):
                command.run()
            else:
                self.type_key(key)
            if not self.is_active:
                self.pass_keys_on()

    def pass_keys_on(self) -> None:
        """Give the keys that are held to the page that has taken this one's place."""
        while self._held:
            self.parlour.press(self._held.popleft())

    def type_key(self, key: str) -> None:
        if self.field:
            self.field.press(key)

    def close(self) -> None:
        """Go back to the page beneath, or home if there is none."""
        if not self.is_active:
            return
        if isinstance(self.app.screen_stack[-2], BasePage):
            self.app.pop_screen()
        else:
            self.parlour.go_home()

    def back(self, label: str = "Back") -> Command:
        return Command("escape", self.close, "Go back", label)

    def common_commands(self) -> list[Command]:
        quit_keys = "ctrl+c ctrl+q" if self.field or not self._drawn else "q ctrl+c ctrl+q"
        return [
            Command("? f1", self._list_keys, "This list", _KEYS, urgent=True),
            Command(quit_keys, self.parlour.leave, "Quit; games are kept", "Quit", urgent=True),
        ]

    def _all_commands(self) -> list[Command]:
        return [*(self.commands() if self._drawn else ()), *self.common_commands()]

    def _command_for(self, key: str) -> Command | None:
        return next((each for each in self._all_commands() if key in each.keys.split()), None)

    def _list_keys(self) -> None:
        self.parlour.list_keys(self._all_commands(), self.legend)

    # Drawing

    def compose(self) -> ComposeResult:
        yield self._heading
        yield from self.body()
        yield self._footer

    def on_mount(self) -> None:
        self.redraw()
        self.call_after_refresh(self._first_drawn)

    def on_resize(self) -> None:
        self.set_class(self.app.size.height < _CRAMPED_ROWS, "cramped")
        self.draw_heading()
        self.draw_footer()

    def on_screen_resume(self) -> None:
        self.app.call_later(self.release_keys)

    def _first_drawn(self) -> None:
        self._drawn = True
        self.begin()
        self.draw_footer()
        self.app.call_later(self.release_keys)

    def draw_heading(self, aside: str = "") -> None:
        line = Text.assemble(("Parlour", palette.KEY), "  ", (self.heading, "bold"))
        line.truncate(max(0, self._room - len(aside) - 1), overflow="ellipsis", pad=True)
        self._heading.show(line.append(f" {aside}"))

    def draw_footer(self) -> None:
        """The labelled commands. Those that do not fit are left to the list of keys."""
        self._footer.forget_clicks()
        commands = (*self.commands(), *self.common_commands())
        items = {each.label: self._footer_item(each) for each in commands if each.label}
        for label in reversed(list(items)):
            if label != _KEYS and _FOOTER_GAP.join(items.values()).cell_len > self._room:
                del items[label]
        self._footer.show(_FOOTER_GAP.join(items.values()))

    def _footer_item(self, command: Command) -> Text:
        key = command.keys.split()[0]
        item = Text.assemble((key_name(key), palette.KEY), f" {command.label}")
        return self._footer.clickable(item, lambda: self.parlour.press(key))

    @property
    def _room(self) -> int:
        return self.app.size.width - 2
