"""The names of a grid's squares: a row letter, then a column number. A1 is top left."""

import re
from string import ascii_uppercase

from parlour.core.errors import MalformedMove
from parlour.core.text import quoted

_SQUARE = re.compile(r"([A-Z]{1,3})[\s,]*([0-9]{1,6})")


def row_name(row: int) -> str:
    """A to Z, then AA, AB and so on, for a row counted from 0."""
    rest, letter = divmod(row, 26)
    return (row_name(rest - 1) if rest else "") + ascii_uppercase[letter]


def square_name(row: int, column: int) -> str:
    """The name of a square whose row and column are counted from 0."""
    return f"{row_name(row)}{column + 1}"


def parse_square(text: str) -> tuple[int, int]:
    """The row and column, from 0, of a name such as `B3` or `b 3`. It may be off the board."""
    found = _SQUARE.fullmatch(text.strip().upper())
    if not found:
        raise MalformedMove(
            f"{quoted(text)} is not a square. Type a row letter and a column number, like B3."
        )
    row = 0
    for letter in found[1]:
        row = row * 26 + ascii_uppercase.index(letter) + 1
    return row - 1, int(found[2]) - 1


def squares_in(move: str) -> list[tuple[int, int]]:
    """The squares that a move names."""
    return [parse_square(word) for word in move.upper().split() if _SQUARE.fullmatch(word)]
