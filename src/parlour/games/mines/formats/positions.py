"""Positions as text: `.mine` files in both dialects, and grids as people type them.

A line is a size, a total of mines, a remark or a row. Remarks may stand above and below the
board. Whatever might be a mistyped row is an error, so that no row is ever dropped in silence.
"""

import re
import unicodedata
from collections import Counter
from itertools import islice
from typing import NamedTuple

from parlour.core.errors import BadFile
from parlour.core.files import MEGABYTE
from parlour.core.squares import row_name
from parlour.core.text import plural, quoted
from parlour.games.mines.board import CLOSED, FLAG, MAX_SIDE, MINE, NUMBERS
from parlour.games.mines.view import MinesView

_MOST_LINES = 2000
_HIDDEN = "H"
_EXPOSED = "?"
_SQUARES = {
    **{number: number for number in NUMBERS},
    **dict.fromkeys(".#-_·Hhm", CLOSED),
    **dict.fromkeys("FfMOo", FLAG),
    **dict.fromkeys("*Ii", MINE),
    _EXPOSED: MINE,
}
"""A closed mine, `m`, is read as any other closed square, so its secret goes no further."""

_DELIMITER = re.compile(r"[,;\t|]")
_PADDING = ' \t,;|"\ufeff'
_BY = r"[\s,;]*[x×][\s,;]*"
_SIZE = re.compile(rf"([0-9]{{1,9}}){_BY}([0-9]{{1,9}})(?:(?:{_BY}|/)([0-9]{{1,9}}))?", re.I)
_TOTAL = re.compile(r"mines[\s:=,;]*([0-9]{1,9})|([0-9]{1,9}) +mines?", re.I)
_RULE = re.compile(r"[=~`\u2500-\u257f]+")
_WORD = re.compile(r"[^\W\d_]{2}")
_ROW_START = re.compile(r"(?!#+ *[^\W\d]|[0-9]{4}\b)(?:[0-8.#HF][ ,\t]?){4}")
"""Four squares, unless they are the marks of a heading, or a year."""
_DECIMAL = re.compile(r"[01]\.[0-9]+")


class _Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> BadFile:
        return BadFile(f"Line {self.number:,} {cause}")


class BoardText(NamedTuple):
    """A board in the engine's characters, and its total of mines if the text gives one."""

    rows: tuple[str, ...]
    mines: int | None


def read(text: str) -> BoardText:
    """The position in a text, or BadFile naming the line and the cause."""
    if len(text) > MEGABYTE:
        raise BadFile("The position is over the limit of 1 MB.")
    lines = _lines(text)
    size = _only_size(lines)
    board = _board_lines([line for line in lines if not _is_heading(line.text)])
    if not board:
        raise BadFile("There is no board: write 0 to 8 for an open square and . for a closed one.")
    rows = [_row(number, cells) for number, cells in _without_labels(board).items()]
    _check_shape(rows, size)
    if size is None:
        rows = _settle_question_marks(rows)
    table = str.maketrans(_SQUARES)
    return BoardText(tuple(row.text.translate(table) for row in rows), _only_total(lines))


def write(view: MinesView) -> bytes:
    """A view as a `.mine` file."""
    rows = [row.replace(CLOSED, _HIDDEN) for row in view.rows]
    return "\n".join([f"{view.width}x{view.height}x{view.mines}", *rows, ""]).encode()


def _lines(text: str) -> list[_Line]:
    """The lines that hold anything, with a word processor's ellipses and wide forms undone."""
    # A character at a time, since a run of accents takes the square of its length to put in order.
    forms = {ord(character): unicodedata.normalize("NFKC", character) for character in set(text)}
    plain = text.translate(forms).splitlines()
    lines = (_Line(number, line.rstrip(_PADDING)) for number, line in enumerate(plain, 1))
    filled = list(islice((line for line in lines if line.text), _MOST_LINES + 1))
    if len(filled) > _MOST_LINES:
        raise BadFile(f"The text has over {_MOST_LINES:,} lines. A board has {MAX_SIDE} at most.")
    return filled


def _is_heading(text: str) -> bool:
    bare = text.strip(_PADDING)
    return bool(_SIZE.fullmatch(bare) or _TOTAL.fullmatch(bare))


def _only_size(lines: list[_Line]) -> tuple[int, int] | None:
    size = None
    for line in lines:
        if found := _SIZE.fullmatch(line.text.strip(_PADDING)):
            if size:
                raise line.error("starts a second board. Give one board at a time.")
            size = int(found[1]), int(found[2])
            if not 1 <= min(size) <= max(size) <= MAX_SIDE:
                raise line.error(f"gives {size[0]}x{size[1]}, but a side is 1 to {MAX_SIDE}.")
    return size


def _only_total(lines: list[_Line]) -> int | None:
    total = None
    for line in lines:
        bare = line.text.strip(_PADDING)
        size, stated = _SIZE.fullmatch(bare), _TOTAL.fullmatch(bare)
        if digits := size[3] if size else stated and (stated[1] or stated[2]):
            if total not in (None, int(digits)):
                raise line.error(f"gives {plural(int(digits), 'mine')}, after {total:,} above.")
            total = int(digits)
    return total


def _board_lines(lines: list[_Line]) -> list[_Line]:
    """From the first row to the last."""
    rows = [place for place, line in enumerate(lines) if not _is_remark(line.text)]
    board = lines[rows[0] : rows[-1] + 1] if rows else []
    if len(board) > 1 and _is_score(board[-1], board[:-1]):
        board.pop()
    return board


def _is_remark(text: str) -> bool:
    """Whether a line is a ruled line or has words, and does not look like a row."""
    bare = text.strip(_PADDING)
    cells = [cell.strip(_PADDING) for cell in _DELIMITER.split(bare)]
    if sum(cell in _SQUARES for cell in cells) >= max(3, len(cells) - 1):
        return False  # A spreadsheet's row with one bad cell, such as #N/A.
    foreign = {letter for letter in set(bare) if letter.isalpha() and letter not in _SQUARES}
    wordy = len(foreign) > 1 and _WORD.search(bare) and not _ROW_START.match(bare)
    return bool(wordy or _RULE.fullmatch(bare))


def _is_score(line: _Line, above: list[_Line]) -> bool:
    """The Hill and Logg dialect ends with a chance of winning, and has no dots in its board."""
    used = set("".join(row.text for row in above))
    lettered = CLOSED not in used and not used.isdisjoint("HhMm")
    return lettered and bool(_DECIMAL.fullmatch(line.text.strip()))


def _cells(line: _Line) -> list[str]:
    """A line cut at its separators. An empty cell could be a 0 or a closed square."""
    parts = _DELIMITER.split(line.text.lstrip(_PADDING).replace('"', ""))
    if not all(map(str.strip, parts)):
        raise line.error("has an empty cell. Write 0 for a blank square, and . for a closed one.")
    return " ".join(parts).split()


def _without_labels(board: list[_Line]) -> dict[int, list[str]]:
    """Each line's cells, less any column numbers and row letters such as Parlour prints."""
    cells = {line.number: _cells(line) for line in board}
    top, *rest = cells.values()
    counted = top == [str(column + 1) for column in range(len(top))]
    if rest and counted and all(row[0].upper() == row_name(at) for at, row in enumerate(rest)):
        return {line.number: cells[line.number][1:] for line in board[1:]}
    return cells


def _row(number: int, cells: list[str]) -> _Line:
    row = _Line(number, "".join(cells))
    if stranger := next((square for square in row.text if square not in _SQUARES), None):
        raise row.error(
            f"has {quoted(stranger)}, which is not a square. "
            "Write 0 to 8 for an open square, . for a closed one and F for a flag."
        )
    if 1 < len(cells) < len(row.text):
        raise row.error(
            "has gaps between some squares only. Write 0 for a blank square, "
            "and part either all the squares or none."
        )
    if len(row.text) > MAX_SIDE:
        raise row.error(f"has {len(row.text):,} squares, over the limit of {MAX_SIDE}.")
    return row


def _check_shape(rows: list[_Line], size: tuple[int, int] | None) -> None:
    usual = Counter(len(row.text) for row in rows).most_common(1)[0][0]
    width, height = size or (usual, len(rows))
    for row in rows:
        if len(row.text) != width or not width:
            raise row.error(
                f"has {plural(len(row.text), 'square')}, but the board is {width} wide."
            )
    if len(rows) > MAX_SIDE:
        raise rows[MAX_SIDE].error(f"is past the limit of {MAX_SIDE} rows.")
    if len(rows) > height:
        raise rows[height].error(f"is a row too many: the board is {height} high.")
    if len(rows) < height:
        raise rows[-1].error(f"ends the board after {plural(len(rows), 'row')} of its {height}.")


def _settle_question_marks(rows: list[_Line]) -> list[_Line]:
    """`?` is a mine in a `.mine` file, but people often type it for a closed square."""
    closed = {square for row in rows for square in row.text if _SQUARES[square] == CLOSED}
    asking = [row for row in rows if _EXPOSED in row.text]
    if not asking or closed & set("Hh"):
        return rows
    if closed:
        raise asking[0].error(
            "has '?', which is unclear. Write * for a mine, or . if it is closed."
        )
    return [_Line(row.number, row.text.replace(_EXPOSED, CLOSED)) for row in rows]
