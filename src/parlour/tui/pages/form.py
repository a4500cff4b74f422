"""The form for a new game, made from the options, presets and files that the game declares."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rich.text import Text
from textual.widget import Widget

from parlour.core.files import read_file
from parlour.core.game import AnyGame
from parlour.core.options import (
    ChoiceOption,
    FlagOption,
    Option,
    Preset,
    Settings,
    SettingsFile,
    Value,
)
from parlour.play import share
from parlour.play.session import SEED, Session
from parlour.tui import palette
from parlour.tui.background import Latest
from parlour.tui.commands import Action, Command
from parlour.tui.draft import Draft
from parlour.tui.pages.dialogs import Ask, Menu
from parlour.tui.pages.page import BasePage
from parlour.tui.pages.reading import manual
from parlour.tui.widgets.basics import GAP, Label, Row, Rows, menu_row

_LABEL_WIDTH, _VALUE_WIDTH = 20, 8
_PRESET_WIDTH = 12


class _Item(NamedTuple):
    """A row of the form, the words under the form while it is highlighted, and its option."""

    row: Row
    about: str = ""
    option: Option | None = None


class FormPage(BasePage):
    def __init__(self, game: AnyGame) -> None:
        super().__init__(f"A new game of {game.title}")
        self.draft = Draft(game)
        self._game = game
        self._rows = Rows()
        self._about = Label("about")
        self._items: list[_Item] = []
        self._caution = ""
        self._cautions = Latest(self, self._show_caution)

    def body(self) -> Iterable[Widget]:
        return self._rows, self._about

    def commands(self) -> list[Command]:
        return [
            Command("s", self._start, "Start the game", "Start"),
            *self._rows.commands(),
            Command("left h -", partial(self._nudge, -1), "The value before", "Less"),
            Command("right l +", partial(self._nudge, 1), "The next value", "More"),
            Command("m", lambda: self.app.push_screen(manual(self._game)), "The rules", "Manual"),
            self.back(),
        ]

    def type_key(self, key: str) -> None:
        """A digit typed on a number begins a new one."""
        option = self._item.option
        if key.isdigit() and option and not isinstance(option, ChoiceOption | FlagOption):
            self._edit(option)
            self.parlour.press(key)

    def redraw(self) -> None:
        start = Row(Text(" ► Start the game", palette.KEY), self._start)
        self._items = [
            _Item(GAP),
            _Item(start, self._game.summary),
            *self._preset_items(),
            *self._option_items(),
            *self._other_items(),
        ]
        self._rows.fill([item.row for item in self._items])
        self._caution = ""
        self._draw_about()
        self.call_after_refresh(self._seek_caution)
        super().redraw()

    def on_option_list_option_highlighted(self) -> None:
        self._draw_about()

    # The rows

    @property
    def _item(self) -> _Item:
        return self._items[self._rows.highlighted or 0]

    def _preset_items(self) -> Iterator[_Item]:
        if self._game.presets:
            yield _Item(GAP)
        for preset in self._game.presets:
            text = Text.assemble(
                (" ● ", palette.KEY) if self.draft.follows(preset) else " ○ ",
                f"{preset.name:{_PRESET_WIDTH}} ",
                (preset.blurb, palette.MUTED),
            )
            about = f"{preset.name.capitalize()}: {preset.blurb}."
            yield _Item(Row(text, partial(self._choose, preset)), about)

    def _option_items(self) -> Iterator[_Item]:
        for group, options in itertools.groupby(self.draft.options, lambda option: option.group):
            yield _Item(GAP)
            if group:
                yield _Item(Row(Text(f" {group}", palette.KEY)))
            yield from map(self._option_item, options)

    def _option_item(self, option: Option) -> _Item:
        value = self.draft.value(option)
        shown = "auto" if value is None and option.show(value) == "none" else option.show(value)
        meaning = option.choices.get(shown, "") if isinstance(option, ChoiceOption) else option.help
        text = Text.assemble(
            f"   {option.label:{_LABEL_WIDTH}} ",
            (f"{shown:{_VALUE_WIDTH - 1}}  ", f"bold {palette.BLUE}"),
            (meaning, palette.MUTED),
        )
        return _Item(Row(text, partial(self._edit, option)), option.help, option)

    def _other_items(self) -> Iterator[_Item]:
        yield _Item(GAP)
        yield self._option_item(SEED)
        for kind in self._game.files:
            yield _action(f"Load {kind.name} file", kind.help, partial(self._ask_file, kind))
        yield _action("Today's puzzle", "The same for everyone, in your mode.", self._start_daily)
        yield _action("Reset", "Put every setting back.", partial(self._change, self.draft.reset))

    def _draw_about(self) -> None:
        if self.draft.problem:
            self._about.show(Text(self.draft.problem, palette.RED))
        else:
            lines = Text(self._item.about), Text(self._caution, palette.ORANGE)
            self._about.show(Text("\n").join(filter(None, lines)))

    def _seek_caution(self) -> None:
        game, settings, sound = self._game, self.draft.settings, not self.draft.problem
        if game.simulates:
            self._cautions.ask(lambda: game.simulator().caution(settings) if sound else "")

    def _show_caution(self, caution: str) -> None:
        self._caution = caution
        self._draw_about()

    # Changes

    def _change(self, change: Callable[[], None]) -> None:
        change()
        self.redraw()

    def _set(self, option: Option, value: Value) -> None:
        self._change(partial(self.draft.set, option, value))

    def _choose(self, preset: Preset) -> None:
        self._rows.action_first()
        self._change(partial(self.draft.choose, preset))

    def _nudge(self, step: int) -> None:
        if option := self._item.option:
            self._change(partial(self.draft.nudge, option, step))

    def _edit(self, option: Option) -> None:
        value, change = self.draft.value(option), partial(self._set, option)
        if isinstance(option, FlagOption):
            change(not value)
        elif isinstance(option, ChoiceOption):
            choices = list(option.choices)
            rows = [menu_row("", c, option.choices[c], partial(change, c)) for c in choices]
            at = choices.index(str(value)) if value in option.choices else 0
            self.app.push_screen(Menu(option.label, rows, at))
        else:
            unset = " Type none to unset it." if option.default is None else ""
            about = f"{option.help} It must be {option.expects}.{unset}"
            self.app.push_screen(Ask(option.label, about, option.parse, change, option.show(value)))

    def _ask_file(self, kind: SettingsFile) -> None:
        def read(path: str) -> Settings:
            return kind.read(read_file(_path(path)))

        def take(values: Settings) -> None:
            self._change(partial(self.draft.update, values))

        self.app.push_screen(Ask(f"Load {kind.name} file", kind.help, read, take, "Its path"))

    def _start(self) -> None:
        draft, store = self.draft, self.parlour.store
        self.parlour.play(partial(Session.new, self._game, dict(draft.given), draft.seed, store))

    def _start_daily(self) -> None:
        puzzle = share.daily(self._game)
        settings = puzzle.played_as(self.draft.personal())
        self.parlour.play(
            partial(Session.new, self._game, settings, puzzle.seed, self.parlour.store)
        )


def _action(name: str, about: str, run: Action) -> _Item:
    text = Text.assemble(f"   {name:{_LABEL_WIDTH + _VALUE_WIDTH + 2}}", (about, palette.MUTED))
    return _Item(Row(text, run), about)


def _path(typed: str) -> Path:
    """A path as it is typed, or as a terminal quotes it when a file is dropped there."""
    path = Path(typed.strip("'\""))
    return path.expanduser() if path.parts[:1] == ("~",) else path
