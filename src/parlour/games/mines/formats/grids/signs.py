# ruff: noqa: RUF001 (people type look-alike characters)
"""What each sign of a board means. Many mean one thing to some people and another to others."""

import math
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import compress, product
from typing import NamedTuple

from parlour.core.errors import BadFile
from parlour.core.text import listed, quoted
from parlour.games.mines.board import (
    BLANK,
    CLOSED,
    FLAG,
    MINE,
    NUMBERS,
    Shape,
    Side,
    neighbour_counts,
)
from parlour.games.mines.parts import with_margin

GAP = " "
"""A square left out of a row that is laid out with spaces."""
EMPTY = ""
"""A square left out between two commas, tabs or bars."""

WORDS = {BLANK: "blank", CLOSED: "closed", FLAG: "flag", MINE: "mine"}

_LOOK_ALIKES = str.maketrans("оОοΟхХΧ×✕✖✗❌НΗМΜ∗✱★☼¤口旗雷", "oOoOxXXxxxxxHHMM*****#F*")
_MEANINGS = {
    **{number: number for number in NUMBERS},
    **dict.fromkeys("#Hh?Uu■█▓▒", CLOSED),
    "m": CLOSED,  # A mine that the player cannot see, so its secret goes no further.
    **dict.fromkeys(".-_·~E", CLOSED + BLANK),
    **dict.fromkeys("xX+@", CLOSED + FLAG),
    **dict.fromkeys("FfMP!", FLAG),
    **dict.fromkeys("Oo", FLAG + BLANK + CLOSED),
    "*": MINE + CLOSED,
    **dict.fromkeys("Ii", MINE),
    "B": BLANK + FLAG,
    "-1": CLOSED + FLAG,
    **dict.fromkeys(("/", GAP), BLANK),
    EMPTY: BLANK + CLOSED,
}
"""The usual meaning comes first."""
_BY_NAME = (
    ({"FLAG", "PENNANT"}, FLAG),
    ({"BOMB", "COLLISION"}, MINE),
    ({"QUESTION"}, CLOSED),
    (
        {"SQUARE", "BLOCK", "SHADE", "BOX", "CIRCLE", "DOT", "BULLET", "DASH", "MINUS"},
        CLOSED + BLANK,
    ),
)
_OWN_SIGNS = frozenset(NUMBERS + CLOSED + FLAG + MINE)
_MOST_READINGS = 500
_NAMED = "a named square"
_UNSEEN = "a square past a cut side"


class SignRow(NamedTuple):
    """A line's number, and its signs."""

    number: int
    signs: list[str]

    def error(self, cause: str) -> BadFile:
        """An error to raise about this row. `cause` follows `Line 3`, as in `has no squares.`"""
        return BadFile(f"Line {self.number:,} {cause}")


def meanings(sign: str) -> str:
    """The squares that a sign can stand for, a character each and the usual one first, or ""."""
    return _meanings(sign) if len(sign) <= 2 else ""


@cache
def _meanings(sign: str) -> str:
    """Look a sign up in the table or, failing that, by the words of its Unicode name."""
    if known := _MEANINGS.get(sign.translate(_LOOK_ALIKES)):
        return known
    words = unicodedata.name(sign, "").split() if len(sign) == 1 and not sign.isalpha() else []
    return next((found for names, found in _BY_NAME if names.intersection(words)), "")


def closed_signs(signs: Iterable[str]) -> set[str]:
    """Those of some signs that are likely to stand for a closed square."""
    return {sign for sign in set(signs) if meanings(sign).startswith(CLOSED)}


def choose_meanings(
    rows: Sequence[SignRow],
    legend: Mapping[str, str],
    exposed: bool,
    names: Container[str],
    continues: tuple[Side, ...],
) -> dict[str, str]:
    """Decide which square each sign of a board stands for: a *reading*.

    The least strange readings are kept, and the numbers choose among those. A stranger one is not
    taken merely because it fits, as that would hide a typo. With `exposed`, `?` may be a mine, as
    it is in a `.mine` file. Signs that are `names` of squares are left out, and `continues` are
    the cut sides. Raises BadFile for an unknown sign, or if two readings fit equally well.
    """
    signs = list(dict.fromkeys(sign for row in rows for sign in row.signs if sign not in names))
    options = {sign: legend.get(sign) or meanings(sign) for sign in signs}
    if exposed and "?" in options and "?" not in legend:
        options["?"] = MINE if "H" in options else MINE + CLOSED
    unknown = next((sign for sign in signs if not options[sign]), None)
    if unknown:
        raise _first_row_with(rows, unknown).error(
            f"has {quoted(unknown)}, which is not a square. Correct it, or say what it means "
            f"on a line such as {quoted(f'{unknown[:9]} = closed')}."
        )
    doubtful = [sign for sign in signs if len(options[sign]) > 1]
    readings = (dict(zip(signs, way, strict=True)) for way in product(*options.values()))
    if not doubtful:
        return next(readings)
    if math.prod(map(len, options.values())) > _MOST_READINGS:
        raise _ambiguity(rows, doubtful[0], options[doubtful[0]])
    usual, *others = readings
    if doubtful == [CLOSED] and BLANK in signs and all(usual[sign] == sign for sign in signs):
        return usual  # Where 0 is the blank, no other reading of a dot is as usual.
    board = _Surroundings(rows, names, continues)
    is_standard = _OWN_SIGNS.issuperset(signs) or (
        exposed and set(signs) <= _OWN_SIGNS | set("?OH")
    )
    mixes_dialects = CLOSED in signs and "H" in signs
    has_rival = mixes_dialects or (board.has_names and BLANK not in signs)
    if is_standard and not has_rival and not board.misfits(usual, ()):
        return usual
    best = _least([usual, *others], board.strangeness)
    best = _least(best, lambda reading: board.misfits(reading, doubtful))
    if len(best) > 1 and not board.misfits(best[0], doubtful):
        sign = next(sign for sign in doubtful if best[0][sign] != best[1][sign])
        raise _ambiguity(rows, sign, best[0][sign] + best[1][sign])
    return best[0]


def describe(reading: Mapping[str, str]) -> str:
    """A legend such as `x = closed` for the signs that are not Parlour's own, or "" if all are."""
    return ", ".join(
        f"{_sign_in_words(sign)} = {WORDS[square]}"
        for sign, square in reading.items()
        if square != sign and (sign, square) != ("H", CLOSED)
    )


class _Surroundings:
    """The signs of a board, with a margin past its cut sides, and which of them touch."""

    def __init__(
        self, rows: Sequence[SignRow], names: Container[str], continues: tuple[Side, ...]
    ) -> None:
        shape = Shape(len(rows[0].signs), len(rows))
        cells = [_NAMED if sign in names else sign for row in rows for sign in row.signs]
        margin = with_margin(shape.rows(BLANK * shape.area), 0, "safe", continues)
        in_view = iter(cells)
        self._shape = margin.shape
        self._signs = [next(in_view) if cell == BLANK else _UNSEEN for cell in margin.cells]
        self.has_names = _NAMED in cells

    def _count_around(self, signs: Container[str]) -> bytes:
        """For each square, how many of its neighbours have one of these signs."""
        return neighbour_counts(self._shape, bytes(map(signs.__contains__, self._signs)))

    @cached_property
    def _touching(self) -> set[tuple[str, str]]:
        """Each pair of signs that are neighbours somewhere. Only the second may be a name."""
        return {
            (sign, near)
            for near in set(self._signs) - {_UNSEEN}
            for sign in set(compress(self._signs, self._count_around({near}))) - {_NAMED, _UNSEEN}
        }

    def strangeness(self, reading: Mapping[str, str]) -> int:
        """How many habits a reading goes against. The lower, the likelier it is.

        People use one sign for one thing, a position has closed squares, and a game opens every
        square beside a blank.
        """
        uses = Counter(square for sign, square in reading.items() if sign not in ("O", "o", "m"))
        blanks_beside_closed = {
            sign
            for sign, near in self._touching
            if sign != BLANK and reading[sign] == BLANK and reading.get(near, CLOSED) == CLOSED
        }
        spare_signs = sum(max(uses[square] - 1, 0) for square in (BLANK, CLOSED))
        closed_os = [reading[sign] for sign in ("O", "o") if sign in reading].count(CLOSED)
        score = spare_signs + len(blanks_beside_closed) + closed_os * uses[CLOSED]
        return score if CLOSED in reading.values() or self.has_names else score + 1

    def misfits(self, reading: Mapping[str, str], doubtful: Sequence[str]) -> int:
        """How many numbers cannot be right. A `doubtful` sign read as a flag counts as a mine."""
        mines = {
            sign
            for sign, square in reading.items()
            if square == MINE or (square == FLAG and sign in doubtful)
        }
        unopened = {sign for sign, square in reading.items() if square not in NUMBERS}
        unopened |= {_NAMED, _UNSEEN}
        bounds = zip(self._signs, *map(self._count_around, (mines, unopened)), strict=True)
        return sum(
            count
            for (sign, fewest, most), count in Counter(bounds).items()
            if sign not in unopened and not fewest <= int(reading[sign]) <= most
        )


def _least(
    readings: list[dict[str, str]], measure: Callable[[Mapping[str, str]], int]
) -> list[dict[str, str]]:
    """The readings that tie for the lowest measure."""
    scores = list(map(measure, readings))
    least = min(scores)
    return [reading for reading, score in zip(readings, scores, strict=True) if score == least]


def _first_row_with(rows: Sequence[SignRow], sign: str) -> SignRow:
    return next(row for row in rows if sign in row.signs)


def _sign_in_words(sign: str) -> str:
    return sign if sign.strip() else "space"


def _ambiguity(rows: Sequence[SignRow], sign: str, squares: str) -> BadFile:
    """The error for a sign that could stand for any of these squares, with the way to choose."""
    lines = listed(
        (quoted(f"{_sign_in_words(sign)} = {WORDS[square]}") for square in squares), "or"
    )
    shown = quoted(sign) if sign.strip() else "an empty cell"
    return _first_row_with(rows, sign).error(
        f"has {shown}, which can be read in more ways than one. To choose, add a line {lines}."
    )
