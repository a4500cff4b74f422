"""What a screen is made of. A game presents a view as blocks; a front end draws each kind.

Every string in a block is plain text, never markup. Every `move` is text that the game parses.
"""

from dataclasses import KW_ONLY, field, replace
from typing import Any, Literal

from parlour.core.frozen import frozen

Tone = Literal["plain", "good", "bad", "warning", "muted"]
Role = Literal["area", "clue", "safe", "mine", "move", "wrong", "played"]


@frozen
class Text:
    """A paragraph."""

    text: str
    tone: Tone = "plain"
    kind: Literal["text"] = "text"


@frozen
class Facts:
    """A few labelled values on one line, such as the mines left."""

    items: tuple[tuple[str, str], ...]
    kind: Literal["facts"] = "facts"


@frozen
class Meter:
    """A bar, such as health."""

    label: str
    value: int
    maximum: int
    kind: Literal["meter"] = "meter"


@frozen
class Colour:
    """A coloured peg: its name, its `fill` and the `ink` of the character on it, as `#rrggbb`."""

    name: str
    fill: str
    ink: str


@frozen
class Table:
    """Rows of text under headings. `bars`, if given, draws a share from 0 to 1 beside each row."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    bars: tuple[float, ...] = ()
    kind: Literal["table"] = "table"
    colours: tuple[Colour | None, ...] = ()
    """For each heading, the coloured peg to draw it on, or None. Empty if there are no pegs."""


@frozen
class Log:
    """The latest lines of what has happened. `total` counts the earlier ones too."""

    lines: tuple[str, ...]
    total: int
    kind: Literal["log"] = "log"


@frozen
class Guess:
    """A row of a guess list. `reply` is in words, and empty while it is awaited."""

    guess: str
    reply: str = ""
    pegs: tuple[int, int, int] | None = None
    """How many pegs are solid, hollow and empty."""
    heat: tuple[int, int] | None = None
    """A thermometer's level, and its highest level."""
    tone: Tone = "plain"
    edit: str = ""
    """If the reply can be corrected, the start of the move that does so. The new reply follows."""
    lit: bool = False
    """Whether the coach is pointing at it."""
    colours: tuple[Colour, ...] = ()
    """For each character of the guess, the coloured peg to draw it on. Empty for plain text."""


@frozen
class GuessList:
    """One player's guesses. Two lists in a row stand side by side."""

    title: str
    rows: tuple[Guess, ...]
    replies: tuple["Choice", ...] = ()
    """The replies that a row with `edit` can be changed to."""
    kind: Literal["guesses"] = "guesses"
    rival: bool = field(default=False, repr=False)
    """Whether they are another person's, so that the coach does not point at them."""


@frozen
class Mark:
    """A square of a grid, or a row of a list of guesses, that the coach points at."""

    row: int
    column: int
    role: Role


Odds = tuple[tuple[float | None, ...], ...]
"""Each square's risk from 0 to 1, by rows. None where the square is open."""


MouseButton = Literal["primary", "secondary", "middle"]
"""A click, a tap or Enter; a right-click or a long press; the middle button."""


@frozen
class Gesture:
    """Something to do to a square. The move is the verb, a space and the square's name."""

    verb: str
    faces: str
    """The characters of `Grid.rows` that it applies to."""
    buttons: tuple[MouseButton, ...] = ("primary",)
    key: str = ""
    """A letter that also makes it, on the square under the cursor."""
    neighbours: str = ""
    """If it acts on the squares around, as a chord does, the characters it acts on."""
    becomes: str = field(default="", repr=False)
    """What each of `faces` turns into, if the player can know that, as with a flag."""


@frozen
class Grid:
    """A board of squares, one character each.

    `0` to `8` is open, `.` closed, `F` flagged, `?` closed with a question mark, `*` a mine, `X`
    the mine that went off and `!` a wrong flag. Any other character is drawn as itself, on an
    open square.

    `gestures` say what can be done to a square now. A button makes the first that applies.

    `idle` is the verb for a click that has nothing to act on, in a game that counts those.

    `focus` is the row and column of the square to open on, if the board is too large to show whole.

    `continues` are the sides past which the board goes on, if this is only a part of it: any of
    `top`, `right`, `bottom` and `left`.

    `letters` are the row, column and letter of each square that a person has named by a letter.
    """

    rows: tuple[str, ...]
    _: KW_ONLY
    marks: tuple[Mark, ...] = ()
    odds: Odds | None = None
    kind: Literal["grid"] = "grid"
    gestures: tuple[Gesture, ...] = ()
    idle: str = field(default="", repr=False)
    focus: tuple[int, int] | None = field(default=None, repr=False)
    continues: tuple[str, ...] = field(default=(), repr=False)
    letters: tuple[tuple[int, int, str], ...] = field(default=(), repr=False)
    percents: tuple[tuple[int | None, ...], ...] | None = field(
        default=None, init=False, repr=False, compare=False
    )
    """The `odds` as they are shown: whole percentages, which are 0 or 100 only where certain."""

    def __post_init__(self) -> None:
        if self.odds:
            whole = {risk: _whole_percent(risk) for risk in set().union(*self.odds)}
            percents = tuple(tuple(map(whole.__getitem__, row)) for row in self.odds)
            object.__setattr__(self, "percents", percents)

    def __getstate__(self) -> dict[str, Any]:
        """For a pickle. A large board's marks are several times as quick to send as tuples."""
        return vars(self) | {"marks": [(mark.row, mark.column, mark.role) for mark in self.marks]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, marks=tuple(Mark(*mark) for mark in state["marks"]))

    def still(self) -> "Grid":
        """Return the same board without gestures, so that it can only be looked at."""
        return replace(self, gestures=(), idle="")


def _whole_percent(risk: float | None) -> int | None:
    if risk is None:
        return None
    percent = round(100 * risk)
    return percent if risk in (0, 1) else min(99, max(1, percent))


@frozen
class RingSquare:
    """A square of a ring board. `detail` is a few words, such as the price or the rent."""

    name: str
    detail: str = ""
    owner: int | None = None
    improved: bool = False


@frozen
class Token:
    """A player on a ring board. `status` is a word or two, such as "in jail"."""

    name: str
    square: int
    balance: int
    status: str = ""
    active: bool = False
    jumped: bool = False
    """Whether the last roll, if it moved this token, took it straight here and not round."""


@frozen
class Ring:
    """A circular board: its squares, a token for each seat, the last roll and a count of rolls."""

    squares: tuple[RingSquare, ...]
    tokens: tuple[Token, ...]
    die: int | None = None
    rolls: int = 0
    kind: Literal["ring"] = "ring"
    improvement: str = "improved"
    """The game's word for a square that is improved."""


@frozen
class Stretches:
    """A labelled row of a number line. Each run is its first and last number."""

    label: str
    runs: tuple[tuple[int, int], ...]
    note: str
    tone: Tone = "muted"


@frozen
class NumberLine:
    """Rows of stretches, all drawn against the numbers from `low` to `high`."""

    low: int
    high: int
    rows: tuple[Stretches, ...]
    kind: Literal["line"] = "line"

    def scale(self, cells: int) -> str:
        """Return a heading `cells` wide: the two ends and, if it fits, what one mark stands for."""
        low, high, size = f"{self.low:,}", f"{self.high:,}", self.high - self.low + 1
        room = max(1, cells - len(low) - len(high))
        each = max(2, round(size / cells))
        notes = f" each mark is about {each:,} numbers ", f" {each:,} per mark "
        note = next((note for note in notes if size > cells and len(note) <= room), "")
        return low + note.center(room) + high

    def shaded(self, row: Stretches, cells: int) -> list[bool]:
        """Divide the line into `cells` equal parts, and say which hold a number of the row."""
        size = self.high - self.low + 1
        spans = []
        for start, end in row.runs:
            first_cell = (start - self.low) * cells // size
            last_cell = ((end + 1 - self.low) * cells - 1) // size
            spans.append((first_cell, last_cell))
        return [any(first <= cell <= last for first, last in spans) for cell in range(cells)]


Block = Text | Facts | Meter | Table | Log | GuessList | Grid | Ring | NumberLine


@frozen
class Choice:
    """A move that can be a button. `key` is its one-character shortcut, if it has one."""

    label: str
    move: str
    key: str = ""


@frozen
class Entry:
    """A move that is typed. A keypad offers `keys`; the move is `prefix` and then the text."""

    placeholder: str
    keys: str = ""
    length: int = 0
    """The most keys that a move takes, or 0 for no limit."""
    prefix: str = ""
    cross_off: bool = False
    """Whether a player would want to cross keys off as notes."""
    colours: tuple[Colour, ...] = ()
    """For each key, the coloured peg to draw it on. Empty for plain keys."""
    hidden: bool = False
    """Whether it is a secret, and so is not shown as it is typed."""
    how_to_type: str = ""
    """The words at the end of the prompt's text that are needless where only buttons are shown."""


@frozen
class Prompt:
    """What the player is asked. `default` is the move that Enter alone makes, if any."""

    text: str
    choices: tuple[Choice, ...] = ()
    entry: Entry | None = None
    default: str = ""


@frozen
class Screen:
    """Everything that a game shows for one view. A finished game has no prompt."""

    blocks: tuple[Block, ...]
    prompt: Prompt | None = None
