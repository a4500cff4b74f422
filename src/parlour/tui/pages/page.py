"""What every page shares: a heading, a footer of keys, and keys that wait their turn."""

import time
from collections import deque
from collections.abc import Hashable, Iterable
from functools import partial
from typing import cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widget import Widget

from parlour.tui import palette
from parlour.tui.commands import Command, key_name
from parlour.tui.navigator import Navigator
from parlour.tui.repeats import REPEAT_SECONDS, Keystroke
from parlour.tui.widgets.basics import Field, Line
from parlour.tui.widgets.grid import GridView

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
        self._footer_drawn: Hashable = None
        self._held: deque[Keystroke] = deque()
        self._drawn = False
        self._pressed_board: GridView | None = None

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
    def typing(self) -> bool:
        """Whether a line has been begun, so that every character is a part of it."""
        return bool(self.field and self.field.value)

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

    def press(self, stroke: Keystroke) -> None:
        command = self._command_for(stroke.key)
        if command and command.urgent and not self._is_suspect(stroke, command):
            self._obey(stroke, command)
        else:
            self._held.append(stroke)
            self.release_keys()

    def paste(self, text: str) -> None:
        """Pasted text is only ever typing, never commands."""
        if self.field:
            self.field.write(" ".join(text.split()))

    def release_keys(self) -> None:
        """Act on the keys that are held, in order."""
        while self._held and self.is_active:
            stroke = self._held[0]
            command = self._command_for(stroke.key)
            if not (self.listening or (command and command.urgent)):
                return
            suspect = self._is_suspect(stroke, command)
            if suspect and stroke.repeat is None:
                self.set_timer(REPEAT_SECONDS, partial(self._trust, stroke))
                return
            self._held.popleft()
            if not suspect:
                self._obey(stroke, command)
            if not self.is_active:
                self.pass_keys_on()

    def _meaning(self, command: Command | None) -> Hashable:
        """What a key would do now. A held key acts only for as long as this stays the same."""
        return self, command and (command.help, command.label, command.subject)

    def _is_suspect(self, stroke: Keystroke, command: Command | None) -> bool:
        """Whether the key may only be held down, and has come to mean something else meanwhile."""
        return stroke.repeat is not False and stroke.run.meaning != self._meaning(command)

    def _trust(self, stroke: Keystroke) -> None:
        stroke.repeat = bool(stroke.repeat)
        self.app.call_later(self.release_keys)

    def _obey(self, stroke: Keystroke, command: Command | None) -> None:
        stroke.run.meaning = self._meaning(command)
        if command:
            command.run()
        else:
            self.type_key(stroke.key)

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
        """A character is no shortcut while it may be a part of something that is being typed."""
        field, clear = self.field, self._drawn and not self._held
        list_keys = "? f1" if not field else "f1" if self.typing else "f1 ?"
        leave, about = self.parlour.leave, "Quit; games are kept"
        return [
            Command(list_keys, self._list_keys, "This list", _KEYS, urgent=clear),
            *([] if field else [Command("q", leave, about, "Quit", urgent=clear)]),
            Command("ctrl+c ctrl+q", leave, about, "Quit" if field else "", urgent=True),
        ]

    def _all_commands(self) -> list[Command]:
        return [*(self.commands() if self._drawn else ()), *self.common_commands()]

    def _command_for(self, key: str) -> Command | None:
        return next((each for each in self._all_commands() if key in each.keys.split()), None)

    def _list_keys(self) -> None:
        self.parlour.list_keys(self._all_commands(), self.legend)

    # The mouse

    def quick_target(self, event: events.MouseEvent) -> Hashable:
        """What is under the pointer, if it may be clicked twice in quick succession."""
        widget = self._widget_under(event)
        if widget is None or isinstance(widget, GridView):
            return widget
        name = self.get_style_at(event.x, event.y).meta.get("quick")
        return (widget, name) if name else None

    def take_mouse(self, event: events.MouseEvent) -> bool:
        """Hand a board its presses directly, so that no release or key can overtake one."""
        board = self._pressed_board
        if board is None and isinstance(event, events.MouseDown):
            widget = self._widget_under(event)
            board = widget if isinstance(widget, GridView) else None
        if board is not None:
            self._pressed_board = board if board.take_mouse(event) else None
        return board is not None

    def on_screen_suspend(self) -> None:
        if self._pressed_board is not None:
            self._pressed_board.let_go()
            self._pressed_board = None

    def _widget_under(self, event: events.MouseEvent) -> Widget | None:
        try:
            return self.get_widget_at(event.x, event.y)[0]
        except NoWidget:
            return None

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
        commands = (*self.commands(), *self.common_commands())
        keys = {each.label: each.keys.split()[0] for each in commands if each.label}
        if self._footer_drawn == (drawn := (*keys.items(), self._room)):
            return
        self._footer_drawn = drawn
        self._footer.forget_clicks()
        items = {label: self._footer_item(key, label) for label, key in keys.items()}
        for label in reversed(list(items)):
            if label != _KEYS and _FOOTER_GAP.join(items.values()).cell_len > self._room:
                del items[label]
        self._footer.show(_FOOTER_GAP.join(items.values()))

    def _footer_item(self, key: str, label: str) -> Text:
        item = Text.assemble((key_name(key), palette.KEY), f" {label}")
        return self._footer.clickable(item, lambda: self.parlour.press(key), label)

    @property
    def _room(self) -> int:
        return self.app.size.width - 2
