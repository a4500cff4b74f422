"""A game in play. The kinds of block on show, and never the game, decide what the keys do."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.widget import Widget

from parlour.core import blocks
from parlour.core.blocks import Entry, Facts, Grid, Log, Prompt, Ring, Screen
from parlour.core.squares import squares_in
from parlour.core.text import tidy
from parlour.play import reports
from parlour.play.session import NEXT, Session
from parlour.tui.background import Latest
from parlour.tui.commands import Action, Command
from parlour.tui.driver import Driver
from parlour.tui.pages import game_words
from parlour.tui.pages.dialogs import Dialog
from parlour.tui.pages.game_menus import GameMenus
from parlour.tui.pages.page import TICK_SECONDS, BasePage
from parlour.tui.playback import Playback
from parlour.tui.widgets import cells, ring
from parlour.tui.widgets.basics import Field
from parlour.tui.widgets.blocks import Annotations
from parlour.tui.widgets.grid import mouse_help, move_for
from parlour.tui.widgets.mouse import Square
from parlour.tui.widgets.prompt import Button, PromptPanel
from parlour.tui.widgets.stage import Stage, first

_MOST_BUTTONS = 16
"""With more choices than this, a prompt that can be typed into is only typed into."""
_ANY_MOVE = Entry("Type a move")


class GamePage(BasePage):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.driver = Driver(session, self, self._changed)
        self.stage, self.panel = Stage(), PromptPanel(session.jottings)
        self.playback = Playback(self, self._awaits_step, self._step, self._draw_controls)
        self._menus = GameMenus(self, self.driver)
        self._glances = Latest(self, self._show_glance)
        self._glance, self._glanced_at = "", -1
        self._prompt = self.driver.shown.screen.prompt
        """The latest prompt. It stays while the computer thinks, so that typing can go on."""
        self._typing_aside = False
        """Whether a move is being typed where keys and buttons are the usual way."""
        self._lines_read = 0
        self.stage.board.when_gestured = self._gesture
        self.stage.board.when_moved = self._cursor_moved
        self.stage.rest.when_row_clicked = self._menus.correct
        self.panel.when_crossed_off = self._jot

    def body(self) -> Iterable[Widget]:
        return self.stage, self.panel

    def on_mount(self) -> None:
        self.set_interval(TICK_SECONDS, self._tick)

    def begin(self) -> None:
        self.session.warm_up()
        self.driver.request(self.session.refresh)
        self.driver.request(self.session.resume)

    def on_screen_suspend(self) -> None:
        self._mind_the_clock()

    def on_screen_resume(self) -> None:
        self._mind_the_clock()

    def on_unmount(self) -> None:
        self.session.pause()

    def _mind_the_clock(self) -> None:
        """A dialog leaves the position in sight. Any other page hides it."""
        if self in (pages := self.app.screen_stack):
            over = pages[pages.index(self) + 1 :]
            self.driver.set_in_sight(all(isinstance(page, Dialog) for page in over))

    # What kind of input is wanted

    @property
    def _shown(self) -> tuple[blocks.Block, ...]:
        return self.driver.shown.screen.blocks

    @property
    def _asking(self) -> Prompt | None:
        shown = self.driver.shown
        return None if shown.outcome or shown.paused or self.session.watched else self._prompt

    @property
    def _grid(self) -> Grid | None:
        return first(Grid, self._shown)

    @property
    def _live_grid(self) -> Grid | None:
        grid = self._grid
        return grid if grid and grid.gestures else None

    @property
    def _entry(self) -> Entry | None:
        prompt = self._asking
        if not prompt:
            return _ANY_MOVE if self._typing_aside else None
        keyed = not prompt.entry and any(choice.key for choice in prompt.choices)
        if (self._live_grid or keyed) and not self._typing_aside:
            return None
        return prompt.entry or _ANY_MOVE

    @property
    def field(self) -> Field | None:
        return self.panel.field if self._entry else None

    @property
    def typing(self) -> bool:
        return self._typing_aside or super().typing

    @property
    def listening(self) -> bool:
        """Typing and a cursor mean the same whatever comes next. A button's key does not."""
        return super().listening and (not self.driver.busy or bool(self.field or self._live_grid))

    @property
    def busy(self) -> bool:
        return super().busy or self.driver.busy

    @property
    def legend(self) -> str:
        if grid := self._grid:
            return f"{mouse_help(grid)}\n\n{cells.LEGEND}"
        board = first(Ring, self._shown)
        return ring.legend(board) if board else self.session.game.typing

    # Keys

    def commands(self) -> list[Command]:
        cancel = Command("escape", self._stop_typing, "Stop typing", "Cancel")
        menu = Command("escape", self._menus.open, "Review, share, resign, go home", "Menu")
        return [
            *self._move_commands(),
            *self._help_commands(),
            cancel if self._typing_aside else menu._replace(urgent=True),
            *self.stage.commands(),
        ]

    def _move_commands(self) -> Iterator[Command]:
        buttons = self._buttons()
        if self.field:
            yield Command("enter", self._enter, "Make the move that is typed", "Play")
        elif self.driver.shown.paused:
            yield Command("p enter space", self._resume, "Go on with the game", "Resume")
        elif self._watching:
            yield from (command._replace(label="") for command in self.playback.commands())
        else:
            yield from (Command(each.key, each.run, each.label) for each in buttons if each.key)
            if self._live_grid:
                yield from self.stage.board.gesture_commands()
            else:
                picked = self.panel.chosen and self.panel.chosen.label
                subject = picked or (self._asking and self._asking.default)
                about = "Press the button picked out"
                yield Command("enter space", self._enter, about, subject=subject)
            if self._asking:
                yield Command("/ :", self._start_typing, "Type a move")
        if self._grid and not self.field:
            yield from self.stage.board.commands()
        elif buttons and not self.panel.field.value:
            yield Command("right down", partial(self.panel.choose, 1), "Pick the next button")
            yield Command("left up", partial(self.panel.choose, -1), "Pick the button before")

    def _help_commands(self) -> Iterator[Command]:
        """While a move can be typed, letters are left to it."""

        def keys(letter: str, other: str) -> str:
            return other if self.field else f"{letter} {other}"

        over = self.driver.shown.outcome
        if self.driver.shown.paused:
            return
        if not over:
            yield Command("tab", self._hint, "A hint; again for a plainer one", "Hint")
        if not over and self._grid:
            yield Command(keys("o", "ctrl+o"), self._odds, "Show or hide the odds", "Odds")
        if self._menus.correctable():
            correct = self._menus.choose_correction
            yield Command(keys("e", "ctrl+e"), correct, "Correct a reply, or click it", "Correct")
        yield Command(keys("u", "ctrl+z"), self._undo, "Take back a move", "Undo")
        if self.session.game.timed and self._asking:
            yield Command(keys("p", "ctrl+p"), self._pause, "Stop the clock and hide the game")
        restart = keys("n", "ctrl+n") if self._grid or over else "ctrl+n"
        yield Command(restart, self._menus.restart, "A new game with the same settings")
        if log := first(Log, self._shown):
            read = partial(self._menus.read_log, log)
            yield Command(keys("l", "ctrl+l"), read, "Read the log on a page of its own", "Log")
        label = "" if self._live_grid else "Manual"
        yield Command(keys("m", "f2"), self._menus.manual, "The rules in full", label)

    def type_key(self, key: str) -> None:
        """On a grid, a capital letter begins the name of a square."""
        if len(key) == 1 and key.isupper() and self._live_grid and not self.field:
            self._start_typing()
        super().type_key(key)

    def _buttons(self) -> list[Button]:
        if self.driver.shown.outcome:
            return [
                Button("Review", self._menus.review, "v"),
                Button("Play again", self._menus.again, "n"),
                Button("Share", self._menus.share, "s"),
                Button("Other games", self.parlour.go_home, "g"),
            ]
        if self.driver.shown.paused:
            return [Button("Resume", self._resume, "p")]
        if self._watching:
            steps = self.playback.commands()
            return [Button(c.label, c.run, c.keys.split()[0], quick=True) for c in steps]
        prompt = self._asking
        if not prompt or (prompt.entry and len(prompt.choices) > _MOST_BUTTONS):
            return []
        mend = Button("Correct a reply", self._menus.choose_correction, "ctrl+e")
        answers = [Button(c.label, partial(self._answer, c.move), c.key) for c in prompt.choices]
        return [mend, *answers] if self._menus.in_conflict() else answers

    # Moves

    def _play(self, move: str) -> None:
        self._turn_over()
        self.driver.play(move)

    def _answer(self, move: str) -> None:
        self._turn_over()
        self.driver.answer(move)

    def _turn_over(self) -> None:
        log = first(Log, self._shown)
        self._lines_read = log.total if log else 0
        self.panel.choose(0)

    def _enter(self) -> None:
        prompt, entry, typed = self._asking, self._entry, self.panel.field.take()
        if self._typing_aside:
            self._stop_typing()
        if typed and entry:
            self._take_typed(typed, prompt, entry)
        elif self.panel.chosen:
            self.panel.chosen.run()
        elif prompt and prompt.default:
            self._play(prompt.default)

    def _take_typed(self, typed: str, prompt: Prompt | None, entry: Entry) -> None:
        """A move, or a note of keys crossed off, or a command in the words of line mode."""
        words: dict[str, Action] = {
            "hint": self._hint,
            "odds": self._odds,
            "undo": self._undo,
            "pause": self._pause,
            "help": self._menus.manual,
            "review": self._menus.review,
            "quit": self.parlour.leave,
        }
        keyed = {choice.key: choice.move for choice in (prompt.choices if prompt else ())}
        if tidy(typed) in words:
            words[tidy(typed)]()
        elif not self.panel.cross_off(typed):
            self._play(keyed.get(tidy(typed)) or entry.prefix + typed)

    def _gesture(self, pressed: str, square: Square) -> None:
        def move(screen: Screen) -> str:
            grid = first(Grid, screen.blocks)
            return move_for(grid, pressed, square) if grid else ""

        self.driver.play(move)

    def _start_typing(self) -> None:
        self._typing_aside = True
        self._draw_controls()

    def _stop_typing(self) -> None:
        self._typing_aside = False
        self.panel.field.clear()
        self._draw_controls()

    def _hint(self) -> None:
        self.driver.request(self.session.hint)

    def _odds(self) -> None:
        self.driver.request(self.session.toggle_odds)

    def _undo(self) -> None:
        self.playback.pause()
        if self.driver.shown.outcome:
            self._menus.reopen()
        else:
            self.driver.undo()

    def _pause(self) -> None:
        self.driver.request(self.session.pause)

    def _resume(self) -> None:
        self.driver.request(self.session.resume)

    def _jot(self) -> None:
        self.driver.request(partial(self.session.jot, "".join(sorted(self.panel.crossed_off))))
        self._draw_stage()

    @property
    def _watching(self) -> bool:
        return self.session.watched and not self.driver.shown.outcome

    def _awaits_step(self) -> bool:
        return self._watching and self.is_active and not self.driver.busy

    def _step(self) -> None:
        self._play(NEXT)

    # Drawing

    def _changed(self) -> None:
        shown = self.driver.shown
        self._prompt = shown.screen.prompt or self._prompt
        if shown.outcome and self.panel.field.value:  # The rest of the line is no shortcut.
            self._typing_aside = True
        if shown.revision != self._glanced_at and not (self.driver.busy or self.session.paused):
            self._glanced_at = shown.revision
            self._glances.ask(self.session.glance)
        self.redraw()
        if self.session.watched and self._grid:
            for square in squares_in(shown.last_move)[-1:]:
                self.stage.board.point_at(square)
        self.app.call_later(self.release_keys)

    def _show_glance(self, words: str) -> None:
        if words != self._glance:
            self._glance = words
            self._draw_stage()

    def _cursor_moved(self) -> None:
        self.driver.error = ""
        self._draw_message()

    def _tick(self) -> None:
        self._mind_the_clock()
        self.draw_heading()
        self._draw_message()

    def redraw(self) -> None:
        self._draw_stage()
        self._draw_controls()
        self.draw_heading()

    def draw_heading(self, aside: str = "") -> None:
        self.heading = reports.kind_of(self.session)
        super().draw_heading(game_words.standing(self.session))

    def _draw_stage(self) -> None:
        shown = self.driver.shown
        glance = (
            [Facts((("", self._glance),))]
            if self._glance and not (shown.outcome or shown.paused)
            else []
        )
        crossed = frozenset(self.panel.crossed_off)
        annotations = Annotations(crossed, self._lines_read)
        self.stage.show([*self._shown, *glance], game_words.sidenotes(self.driver), annotations)

    def _draw_controls(self) -> None:
        self.panel.offer(self._buttons(), self._entry)
        self._draw_message()
        self.draw_footer()

    def _draw_message(self) -> None:
        asked = self._prompt.text if self._prompt else ""
        cursor = self.stage.board.describe_cursor() if self._live_grid else None
        words = self.playback.describe() if self._watching else asked
        self.panel.say(game_words.message(self.driver, words, cursor))
