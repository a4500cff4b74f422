"""Each kind of block as lines of text. Colour only ever repeats what the characters say.

A long list or a large board that has been seen whole is afterwards cut down to what has changed, so
that a game's output grows only in proportion to its length. Colours are escape codes in plain
strings, because Rich's console takes too long to import.
"""

import functools
import itertools
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click

from parlour.core.blocks import (
    Block,
    Colour,
    Facts,
    Grid,
    Guess,
    GuessList,
    Log,
    Meter,
    NumberLine,
    Ring,
    Role,
    Table,
    Text,
    Tone,
)
from parlour.core.text import printable, row_name

TONES: dict[Tone, str] = {
    "plain": "",
    "good": "bold green",
    "bad": "red",
    "warning": "yellow",
    "muted": "dim",
}

_EFFECTS = ("bold", "dim", "reverse")
_SEAT_STYLES = ("cyan", "magenta")
_HEAT_STYLES = ("blue", "cyan", "bright_yellow", "yellow", "red", "green")
_BAR_WIDTH = 20
_NUMBER_LINE_LABELS = 28
_LONGEST_NUMBER_LINE = 50
_NARROWEST_FOLD = 20
_GAP = "  "
_NUMERIC = re.compile(r"[-+]?[0-9][0-9,.]*( ?%| points| guesses)?|-|")
_SET_APART = (Table, GuessList, Grid, Ring, NumberLine)
_LATEST_GUESSES = 10
_SMALL_BOARD = 1000
"""A board of up to this many squares is always printed whole."""
_SURROUNDINGS = 5
_SQUARES_A_CHANGE = 200
"""A part of a board is split if it has more squares than this for each one that changed."""

_SQUARE_STYLES = {
    ".": "dim",
    "0": "dim",
    "1": "bright_blue",
    "2": "green",
    "3": "red",
    "4": "magenta",
    "F": "bold yellow",
    "?": "yellow",
    "*": "bold",
    "X": "bold reverse red",
    "!": "bold red",
    **dict.fromkeys("5678", "cyan"),
}
_MARKS: dict[Role, tuple[str, str, str]] = {
    "area": ("~", "bold yellow", "look here"),
    "clue": (">", "bold reverse", "clue"),
    "safe": ("s", "bold green", "safe"),
    "mine": ("m", "bold red", "mine"),
    "wrong": ("!", "bold red", "wrong flag"),
    "move": ("@", "bold reverse green", "best move"),
    "played": ("+", "bold reverse blue", "the move played"),
}
"""The sign, the style and the meaning of each of the coach's marks."""
_KEY = {"*": "mine", "X": "the mine that went off", "!": "wrong flag"}

Line = str | Text
"""A finished line, or a paragraph that is still to be wrapped."""


def layout(screen: list[Block], room: int, seen: Sequence[Block] = ()) -> Iterator[Line]:
    """Yield the blocks as lines `room` columns wide, with a blank line round each board or list.

    A long list or a large board is cut down to what is new since the blocks that were `seen`.
    """
    after_blank = True
    for kind, group in itertools.groupby(screen, type):
        set_apart = kind in _SET_APART
        blocks = list(group)
        lists = [_guess_list(block, seen) for block in blocks if isinstance(block, GuessList)]
        drawings: list[Sequence[Line]]
        if lists:
            drawings = [_side_by_side(lists, room)]
        else:
            drawings = [_draw(block, room, seen) for block in blocks]
        for lines in filter(None, drawings):
            if set_apart and not after_blank:
                yield ""
            yield from lines
            if set_apart:
                yield ""
            after_blank = set_apart


def _draw(block: Block, room: int, seen: Sequence[Block]) -> Sequence[Line]:
    """Return a block as lines for `room` columns. `seen` has the blocks that were drawn last."""
    match block:
        case Facts():
            return [Text("   ".join(f"{label}: {value}" for label, value in block.items))]
        case Meter():
            label = paint(f"{block.label}: {block.value:>3} ")
            return [label + _bar(block.value / block.maximum, "░")]
        case Table():
            return _table(block, room)
        case Log():
            return [Text(line) for line in block.lines]
        case GuessList():
            return _guess_list(block, seen)
        case Grid():
            before = next((b for b in seen if isinstance(b, Grid)), None)
            return list(draw_grid(block, room, before))
        case Ring():
            return _ring(block)
        case NumberLine():
            return _number_line(block, room)
    return [block]


# Coloured text


def paint(text: str, style: str = "") -> str:
    """Return text with its control characters made harmless, in a style such as `bold green`."""
    words = style.split()
    if not (text and words):
        return printable(text)
    # Click writes a code to turn off an effect that is False, and none for one that is None.
    bold, dim, reverse = (True if effect in words else None for effect in _EFFECTS)
    colour = next((word for word in words if word not in _EFFECTS), None)
    return click.style(printable(text), colour, bold=bold, dim=dim, reverse=reverse)


def width(painted: str) -> int:
    """Return how many columns painted text takes on a terminal."""
    text = click.unstyle(painted)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def pad(painted: str, columns: int, right: bool = False) -> str:
    """Return painted text filled out with spaces, and aligned left or right."""
    spaces = " " * (columns - width(painted))
    return spaces + painted if right else painted + spaces


def _bar(share: float, rest: str = "") -> str:
    """Return a bar filled to a share from 0 to 1, and then with `rest`. Any share above 0 shows."""
    filled = max(1, round(share * _BAR_WIDTH)) if share > 0 else 0
    return paint("█" * filled, "cyan") + paint(rest * (_BAR_WIDTH - filled), "dim")


def _peg(face: str, colour: Colour, margin: str = " ") -> str:
    ink, fill = map(_nearest_of_256, (colour.ink, colour.fill))
    return click.style(paint(margin + face + margin), ink, fill, bold=True)


def _nearest_of_256(colour: str) -> int:
    """Return the terminal's colour that is nearest to `#rrggbb`, since some have only 256.

    They form a cube, whose levels are 0, 95, 135, 175, 215 and 255.
    """
    red, green, blue = (max(0, round((part - 55) / 40)) for part in bytes.fromhex(colour[1:]))
    return 16 + 36 * red + 6 * green + blue


# Tables and lists


def _columns(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Return the rows with their cells lined up. `right` has the columns to align right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    used = [(index, columns) for index, columns in enumerate(widths) if columns]
    return [
        "".join(_GAP + pad(row[index], columns, index in right) for index, columns in used)
        for row in rows
    ]


def _table(table: Table, room: int) -> list[Line]:
    """Return a table in columns. If too wide, its last column wraps or each row is a sentence."""
    rows = [[paint(cell) for cell in row] for row in table.rows]
    if any(table.headings):
        rows.insert(0, _headings(table))
    columns = enumerate(zip(*table.rows, strict=True))
    numeric = [index for index, column in columns if all(map(_NUMERIC.fullmatch, column))]
    lines = _columns(rows, numeric)
    title = [paint(table.title, "bold")] if table.title else []
    if lines and width(lines[0]) > room:
        indent = width(lines[0]) - max(width(row[-1]) for row in rows)
        if room - indent >= _NARROWEST_FOLD:
            return [*title, *_folded(rows, numeric, indent, room)]
        return [*title, *(_in_words(table.headings, row) for row in table.rows)]
    first_row = len(lines) - len(table.rows)
    for index, share in enumerate(table.bars, first_row):
        lines[index] += _GAP + _bar(share)
    return [*title, *lines]


def _headings(table: Table) -> list[str]:
    pairs = itertools.zip_longest(table.headings, table.colours)
    return [_peg(text, colour, "") if colour else paint(text, "bold") for text, colour in pairs]


def _folded(rows: list[list[str]], right: list[int], indent: int, room: int) -> Iterator[str]:
    """Yield the rows with their last column wrapped between `indent` and `room`."""
    for start, row in zip(_columns([row[:-1] for row in rows], right), rows, strict=True):
        for part in textwrap.wrap(row[-1], room - indent) or [""]:
            yield pad(start, indent) + part
            start = ""


def _in_words(headings: Sequence[str], row: Sequence[str]) -> Text:
    cells = itertools.zip_longest(headings, row)
    return Text("; ".join(f"{head}: {cell}" if head else cell for head, cell in cells if cell))


def _number_line(line: NumberLine, room: int) -> list[str]:
    """Return a line with the range's two ends, and under it a shaded bar for each row."""
    cells = max(_BAR_WIDTH, min(room - _NUMBER_LINE_LABELS, _LONGEST_NUMBER_LINE))
    rows = [["", paint(line.scale(cells), "dim"), ""]]
    for row in line.rows:
        sign = "█" if row.tone == "good" else "x"
        bar = "".join(sign if shaded else "·" for shaded in line.shaded(row, cells))
        rows.append([paint(row.label), paint(bar, TONES[row.tone]), paint(row.note)])
    return _columns(rows)


def _gauge(row: Guess) -> str:
    """Return a guess's reply as pegs or as a bar of heat, if it has either."""
    if row.pegs:
        solid, hollow, empty = row.pegs
        return (
            paint("●" * solid, "green") + paint("○" * hollow, "yellow") + paint("·" * empty, "dim")
        )
    if row.heat:
        level, top = row.heat
        style = _HEAT_STYLES[level * (len(_HEAT_STYLES) - 1) // top]
        return paint("█" * level, style) + paint("░" * (top - level), "dim")
    return ""


def _guess_list(guesses: GuessList, seen: Sequence[Block]) -> list[str]:
    """Return a title and the guesses worth showing after those `seen`, or nothing if none is."""
    before = next((b for b in seen if isinstance(b, GuessList) and b.title == guesses.title), None)
    rows = [_guess_row(n + 1, guesses.rows[n]) for n in _guesses_to_show(guesses, before)]
    title = paint(guesses.title, "bold")
    if len(rows) < len(guesses.rows):
        title += paint(f" (type board for all {len(guesses.rows):,})", "dim")
    return [_GAP + title, *_columns(rows, (0, 1))] if rows else []


def _guesses_to_show(guesses: GuessList, before: GuessList | None) -> list[int]:
    """Return the indexes of the latest rows, and of any earlier one that has changed."""
    seen = before.rows[: max(0, len(guesses.rows) - _LATEST_GUESSES)] if before else ()
    return [n for n, row in enumerate(guesses.rows) if n >= len(seen) or row != seen[n]]


def _guess_row(number: int, row: Guess) -> list[str]:
    """Return a guess's four cells: its number, the guess, a gauge and the reply."""
    label = paint(f"> {number}.", "bold yellow") if row.lit else paint(f"{number}.", "dim")
    pegs = "".join(map(_peg, row.guess, row.colours))
    guess = pegs or paint(row.guess, "bold reverse" if row.lit else "bold")
    return [label, guess, _gauge(row), paint(row.reply or "?", TONES[row.tone])]


def _side_by_side(lists: list[list[str]], room: int) -> list[str]:
    """Return drawn lists beside each other, or one under another if they would not fit."""
    drawn = [lines for lines in lists if lines]
    widths = [max(map(width, lines)) + len(_GAP) for lines in drawn]
    if sum(widths) > room:
        return [line for lines in drawn for line in lines]
    rows = itertools.zip_longest(*drawn, fillvalue="")
    return ["".join(map(pad, parts, widths)) for parts in rows]


# Boards


def _ring(ring: Ring) -> list[str]:
    """Return the board as a table of its squares, and then a line with each player's balance."""
    styles = itertools.cycle(_SEAT_STYLES)
    players = [(paint(token.name, next(styles)), token) for token in ring.tokens]
    rows = [[paint(heading, "bold") for heading in ("", "Square", "", "Owner", "Who is here")]]
    rows += [
        [
            paint(str(number), "dim"),
            paint(f"{square.name} ({ring.improvement})" if square.improved else square.name),
            paint(square.detail),
            "" if square.owner is None else players[square.owner][0],
            ", ".join(name for name, token in players if token.square == number),
        ]
        for number, square in enumerate(ring.squares)
    ]
    balances = (
        f"{name} has {token.balance:,}" + paint(f" ({token.status})" if token.status else "")
        for name, token in players
    )
    return [*_columns(rows), "", _GAP + "     ".join(balances)]


class GridPart(NamedTuple):
    """A rectangle of a board."""

    rows: range
    columns: range


def parts_to_show(grid: Grid, before: Grid | None) -> list[GridPart]:
    """Return the whole board, or of a large one the parts around what has changed or is marked."""
    whole = GridPart(range(len(grid.rows)), range(len(grid.rows[0])))
    if before is None or grid.odds or _area(whole) <= _SMALL_BOARD:
        return [whole]
    squares = [(mark.row, mark.column) for mark in grid.marks]
    for row, (now, then) in enumerate(zip(grid.rows, before.rows, strict=True)):
        if now != then:
            squares += [(row, column) for column in whole.columns if now[column] != then[column]]
    return list(_around(squares, whole)) if squares else []


def _around(squares: list[tuple[int, int]], whole: GridPart) -> Iterator[GridPart]:
    """Yield one part that holds these squares, or several if they lie far apart."""
    rows, columns = zip(*squares, strict=True)
    part = GridPart(_span(rows, whole.rows), _span(columns, whole.columns))
    if _area(part) <= _SQUARES_A_CHANGE * len(squares):
        yield part
        return
    # Cut the longer side in half.
    places = max(rows, columns, key=lambda axis: max(axis) - min(axis))
    middle = (min(places) + max(places)) // 2
    placed = list(zip(places, squares, strict=True))
    yield from _around([square for place, square in placed if place <= middle], whole)
    yield from _around([square for place, square in placed if place > middle], whole)


def _span(places: tuple[int, ...], within: range) -> range:
    """Return the rows or columns that cover these places and their surroundings."""
    return within[max(0, min(places) - _SURROUNDINGS) : max(places) + _SURROUNDINGS + 1]


def _area(part: GridPart) -> int:
    return len(part.rows) * len(part.columns)


def draw_grid(grid: Grid, room: int, before: Grid | None = None) -> Iterator[str]:
    """Yield the lines of a board, or of what is new since `before`, in `room` columns."""
    height, breadth = len(grid.rows), len(grid.rows[0])
    roles = {(mark.row, mark.column): mark.role for mark in grid.marks}
    for number, part in enumerate(parts_to_show(grid, before)):
        if number:
            yield ""
        if _area(part) != height * breadth:
            first = f"{row_name(part.rows[0])}{part.columns[0] + 1}"
            last = f"{row_name(part.rows[-1])}{part.columns[-1] + 1}"
            yield paint(f"  {first} to {last} (type board for all)", "dim")
        yield from _grid_part(grid, part, roles, room)
    if key := _grid_key(grid, set(roles.values())):
        yield paint(f"  {key}", "dim")
    if grid.continues:  # It is part of the key, so that a copy of the board reads back as a part.
        yield paint(f"  Continues: {', '.join(grid.continues)}", "dim")


def _grid_part(
    grid: Grid, part: GridPart, roles: dict[tuple[int, int], Role], room: int
) -> Iterator[str]:
    """Yield a part of a board, in as many bands of columns as it takes to fit in `room`."""
    margin = len(row_name(len(grid.rows) - 1)) + 2
    if grid.odds:
        pitch = 4
    elif margin + 3 * len(part.columns) <= room:
        pitch = 3
    else:
        pitch = 2
    band, no_risks = max(1, (room - margin) // pitch), [None] * len(grid.rows[0])
    for start in range(0, len(part.columns), band):
        columns = part.columns[start : start + band]
        if start:
            yield ""
        yield from _column_numbers(columns, margin, pitch)
        for row in part.rows:
            faces, risks = grid.rows[row], grid.percents[row] if grid.percents else no_risks
            cells = [_cell(faces[at], roles.get((row, at)), risks[at], pitch) for at in columns]
            yield paint(row_name(row).rjust(margin), "bold") + "".join(cells)


@functools.lru_cache(maxsize=1024)
def _cell(face: str, role: Role | None, risk: int | None, pitch: int) -> str:
    """Return a square's text in its style, at the right of `pitch` columns."""
    text, style = _square(face, role, risk)
    return " " * (pitch - len(text)) + paint(text, style)


def _grid_key(grid: Grid, roles: set[Role]) -> str:
    """Return the meaning of each unusual sign on a board that has marks in these roles."""
    faces = "".join(grid.rows)
    key = {sign: meaning for sign, meaning in _KEY.items() if sign in faces}
    if grid.odds:
        roles = roles | {"safe", "mine"}
    key |= {sign: meaning for role, (sign, _, meaning) in _MARKS.items() if role in roles}
    return "   ".join(f"{sign} {meaning}" for sign, meaning in key.items())


def _column_numbers(columns: range, margin: int, pitch: int) -> Iterator[str]:
    """Yield the column numbers, written downwards if they have no room across."""
    labels = [str(column + 1) for column in columns]
    height = len(labels[-1])
    lines = [labels]
    if height >= pitch:
        lines = [[label.rjust(height)[line] for label in labels] for line in range(height)]
    for line in lines:
        yield paint(" " * margin + "".join(label.rjust(pitch) for label in line), "bold")


def _square(face: str, role: Role | None, risk: int | None) -> tuple[str, str]:
    """Return a square's text and its style. Its `risk` is a percentage."""
    if role:
        sign, style, _ = _MARKS[role]
        return (sign if face == "." else sign + face), style
    if risk is None or face not in ".F?":
        return face, _SQUARE_STYLES.get(face, "")
    if risk in (0, 100):
        sign, style, _ = _MARKS["mine" if risk else "safe"]
        return sign, style
    return f"{risk}%", "yellow" if risk < 50 else "red"
