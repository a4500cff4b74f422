"""The rows of a board cut into a rectangle of signs."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from parlour.core.text import plural
from parlour.games.mines.board import BLANK, CLOSED, MAX_SIDE, MINE, NUMBERS, Shape
from parlour.games.mines.formats.grids import labels
from parlour.games.mines.formats.grids.labels import Ruler
from parlour.games.mines.formats.grids.lines import TextLine
from parlour.games.mines.formats.grids.signs import EMPTY, GAP, SignRow, closed_signs, meanings

_DELIMITER = re.compile(r"[,;\t|]")
_VACANT = {EMPTY, GAP}
_OPEN = {*NUMBERS, *_VACANT}
_FRAMES = "#*+"
_GAP_UNCLEAR = (
    "has a gap or an empty cell, which could be a blank square or a closed one. "
    "Fill it in, or to choose, add a line 'space = blank' or 'space = closed'."
)


def cut_into_signs(
    lines: list[TextLine], size: Shape | None, legend: Mapping[str, str], labelled: bool = True
) -> list[SignRow]:
    """Cut a board's lines into rows of signs, all of one width. Raises BadFile if they make none.

    `size` is the size that the text states, if any. A wide board may be printed in bands, each
    under its own column labels. Unless it may be `labelled`, no labels are looked for.
    """
    if len(lines) == 1:
        lines = _split_one_line(lines[0])
    blocks = [list(run) for filled, run in groupby(lines, lambda line: bool(line.text)) if filled]
    rulers = list(filter(None, (labels.top_ruler(block)[0] for block in blocks)))
    if labelled and len(rulers) == len(blocks) > 1:
        return _join_bands([_rectangle(block, None, legend) for block in blocks], rulers)
    if len(blocks) > 1 and all(len(block) == 1 for block in blocks):
        lines = [line for (line,) in blocks]
    rows = _rectangle(lines, size, legend, labelled)
    equal_blocks = len(blocks) > 1 and len(set(map(len, blocks))) == 1 and len(rows) < len(lines)
    if equal_blocks and not size:
        raise blocks[1][0].error(
            "could start a second board. Give one board at a time, with no empty line in it."
        )
    return rows


def _split_one_line(line: TextLine) -> list[TextLine]:
    """The rows of a whole board on one line, such as `01./01./00.`, or else that line."""
    parts = re.split(r"/|\\n|[\s,;|]+", line.text.strip(" \t\"'"))
    is_board = len(parts) > 1 and len(set(map(len, parts))) == 1 and len(parts[0]) > 2
    return [TextLine(line.number, part) for part in parts] if is_board else [line]


def _join_bands(bands: list[list[SignRow]], rulers: list[Ruler]) -> list[SignRow]:
    """Put bands side by side. Raises BadFile unless each one's labels go on from the last's."""
    for band, (before, ruler) in zip(bands[1:], pairwise(rulers), strict=True):
        numbered = (before.first + ruler.first).isdigit() and not ruler.same_labels(rulers[0])
        follows = numbered and (int(before.first) + before.columns - int(ruler.first)) % 10 == 0
        if len(band) != len(bands[0]) or not follows:
            raise ruler.line.error("starts a second board. Give one board at a time.")
    rows = [
        SignRow(parts[0].number, [sign for part in parts for sign in part.signs])
        for parts in zip(*bands, strict=True)
    ]
    _check_limits(rows)
    return rows


def _rectangle(
    lines: list[TextLine], size: Shape | None, legend: Mapping[str, str], labelled: bool = True
) -> list[SignRow]:
    """Cut one block of lines into signs, without its labels, margins or frame.

    Raises BadFile if the rows make no rectangle within the limits, or a gap's meaning is unclear.
    """
    ruler, lines = labels.remove_labels(lines) if labelled else (None, lines)
    texts = [line.text.replace('"', "") for line in lines]
    cells = _delimited(texts) or _laid_out(texts, ruler, legend)
    rows = [SignRow(line.number, signs) for line, signs in zip(lines, cells, strict=True)]
    width = size.width if size else 0
    if ruler:
        width = ruler.columns
    signs = {sign for row in rows for sign in row.signs}
    has_no_closed_sign = not closed_signs(signs) and CLOSED not in map(legend.get, signs)
    if GAP in legend or (has_no_closed_sign and EMPTY in signs):
        rows = _padded([row for row in rows if row.signs], GAP in legend)
    elif has_no_closed_sign and GAP in signs:
        raise next(row for row in rows if GAP in row.signs).error(_GAP_UNCLEAR)
    else:
        rows = _without_padding(rows, width, BLANK not in signs)
    _check_limits(rows)
    _check_shape(rows, ruler, size)
    starts_with_a_mine = legend.get(rows[0].signs[0]) == MINE
    return rows if size or ruler or starts_with_a_mine else _without_frame(rows)


def _delimited(texts: list[str]) -> list[list[str]]:
    """Each row's signs if commas, semicolons, tabs or bars separate them, or else no rows."""
    is_table = all(text.lstrip(" ").startswith("|") for text in texts if text)
    inner = [re.sub(r"^ *\||\|$", "", text.rstrip(" ")) if is_table else text for text in texts]
    rows = [[cell.strip(" '") for cell in _DELIMITER.split(text)] for text in inner]
    cells = [cell for row in rows if len(row) > 1 for cell in row if cell]
    if sum(len(cell) for cell in cells if len(cell) > 2) >= len(cells):
        return []
    return [row if len(row) > 1 else row[0].split() for row in rows]


def _laid_out(texts: list[str], ruler: Ruler | None, legend: Mapping[str, str]) -> list[list[str]]:
    """Each row's signs, where they are run together or spaced out.

    If the signs stand in columns with some missing, each missing one becomes a GAP.
    """
    if not ruler and len(set(map(len, texts))) == 1 and not re.search(r"[\s,;|']", "".join(texts)):
        return [list(text) for text in texts]  # A plain rectangle, however large, has no gaps.
    bars = {(text.find("|"), text.rfind("|"), text.count("|")) for text in texts}
    texts = [re.sub(r"[,;\t|']", " ", text) for text in texts]
    words = [word for text in texts for word in text.split()]
    is_spaced = _is_spaced(texts, words, legend)
    square = re.compile(r"\S+" if is_spaced else r"\S")
    # Each row's signs, by the place in the line at which they end.
    rows = [{found.end() - 1: found[0] for found in square.finditer(text)} for text in texts]
    places = {place for row in rows for place in row}
    first, last = min(places, default=0), max(places, default=0)
    pitch = math.gcd(*(place - first for place in places)) if is_spaced else 1

    same_bars = len(bars) == 1
    left_bar, right_bar, bar_count = bars.pop()
    gaps_are_squares = GAP in legend or not closed_signs("".join(words))
    is_framed = same_bars and bar_count == 2 and left_bar < first and gaps_are_squares
    has_own_blank = is_spaced and BLANK in words and GAP not in legend
    has_no_gaps = _is_even(rows, ruler, is_spaced) or has_own_blank
    if (is_spaced and pitch < 2) or (has_no_gaps and not is_framed):
        return [list(row.values()) for row in rows]

    if ruler and ruler.place <= first and (first - ruler.place) % pitch == 0:
        first, last = ruler.place, max(last, ruler.place + pitch * (ruler.columns - 1))
    elif is_framed:
        first, last = first - (first - left_bar - 1) // pitch * pitch, right_bar - 1
    ends = [last if ruler or is_framed else max(row, default=-1) for row in rows]
    return [
        [row.get(place, GAP) for place in range(first, end + 1, pitch)[: MAX_SIDE + 1]]
        for row, end in zip(rows, ends, strict=True)
    ]


def _is_spaced(texts: list[str], words: list[str], legend: Mapping[str, str]) -> bool:
    """Whether spaces separate the squares: most of the text is words that are one sign each."""
    single = sum(len(word) for word in words if len(word) == 1 or meanings(word) or word in legend)
    return 2 * single > sum(map(len, words)) and any(len(text.split()) > 1 for text in texts)


def _is_even(rows: list[dict[int, str]], ruler: Ruler | None, is_spaced: bool) -> bool:
    """Whether every row has the same number of signs, at equal steps along its line."""
    counts = {len(row) for row in rows if row}
    if ruler:
        counts.add(ruler.columns)
    steps = {after - before for row in rows for before, after in pairwise(row)}
    return len(counts) == 1 and (len(steps) <= 1 if is_spaced else steps <= {1})


def _padded(rows: list[SignRow], lengthen: bool = True) -> list[SignRow]:
    """The rows, with vacant cells added to short ones if `lengthen`.

    Raises BadFile past the limits.
    """
    _check_limits(rows)
    width = max(len(row.signs) for row in rows) if lengthen else 0
    vacant = EMPTY if any(EMPTY in row.signs for row in rows) else GAP
    return [SignRow(row.number, row.signs + [vacant] * (width - len(row.signs))) for row in rows]


def _without_padding(rows: list[SignRow], width: int, may_be_blank: bool) -> list[SignRow]:
    """Drop the vacant rows and columns that are only margin, and fill short rows with blanks.

    A vacant cell can be a blank square only if it touches no closed one, and `may_be_blank` says
    that the board has no other sign for a blank. `width` is the expected width, or 0. Raises
    BadFile for a vacant cell that is neither margin nor blank.
    """

    def are_blanks(beside: Sequence[Sequence[str]]) -> bool:
        """Whether vacant cells next to these signs can be blank squares."""
        return may_be_blank and all(_OPEN.issuperset(signs) for signs in beside)

    if all(row.signs and _VACANT.isdisjoint(row.signs) for row in rows) and _is_rectangle(rows):
        return rows
    filled = [at for at, row in enumerate(rows) if not _VACANT.issuperset(row.signs)]
    if not filled:
        raise rows[0].error("has no squares.")
    rows = [
        row
        for at, row in enumerate(rows)
        if at in filled or are_blanks([rows[near].signs for near in _either_side(at, filled)])
    ]

    used = [at for row in rows for at, sign in enumerate(row.signs) if sign not in _VACANT]
    left, right = min(used), max(used) + 1
    shortest = min(len(row.signs) for row in rows if not _VACANT.issuperset(row.signs))
    if are_blanks([row.signs[left : left + 1] for row in rows]) and right - left != width:
        left = 0
    if are_blanks([row.signs[right - 1 : right] for row in rows]) and right - left != width:
        right = max(right, shortest)
    rows = [SignRow(row.number, row.signs[left:right]) for row in rows]

    full = _padded(rows)
    for at, row in enumerate(full):
        nearby_rows = full[max(at - 1, 0) : at + 2]
        vacant = [column for column, sign in enumerate(row.signs) if sign in _VACANT]
        for column in vacant:
            if not are_blanks(
                [near.signs[max(column - 1, 0) : column + 2] for near in nearby_rows]
            ):
                if column >= len(rows[at].signs):
                    return rows  # The row is too short, which `_check_shape` reports.
                raise row.error(_GAP_UNCLEAR)
    return full


def _is_rectangle(rows: list[SignRow]) -> bool:
    return len({len(row.signs) for row in rows}) == 1


def _either_side(place: int, places: list[int]) -> list[int]:
    """The nearest of some sorted places before this one, and the nearest after it."""
    return [at for at in places if at < place][-1:] + [at for at in places if at > place][:1]


def _check_limits(rows: list[SignRow]) -> None:
    """Raise BadFile if there are over MAX_SIDE rows, or squares in a row."""
    for row in rows:
        if len(row.signs) > MAX_SIDE:
            raise row.error(f"has more squares than the limit of {MAX_SIDE}.")
    if len(rows) > MAX_SIDE:
        raise rows[MAX_SIDE].error(f"is past the limit of {MAX_SIDE} rows.")


def _check_shape(rows: list[SignRow], ruler: Ruler | None, size: Shape | None) -> None:
    """Raise BadFile unless the rows fill the stated size, the labels or their own usual width."""
    usual = Counter(len(row.signs) for row in rows).most_common(1)[0][0]
    if not size or (size.height, size.width) == (usual, len(rows)):  # Some put the rows first.
        size = Shape(ruler.columns if ruler else usual, len(rows))
    for row in rows:
        if len(row.signs) != size.width:
            squares = plural(len(row.signs), "square")
            raise row.error(f"has {squares}, but the board is {size.width} wide.")
    if len(rows) > size.height:
        raise rows[size.height].error(f"is a row too many: the board is {size.height} high.")
    if len(rows) < size.height:
        height = plural(len(rows), "row")
        raise rows[-1].error(f"ends the board after {height} of its {size.height}.")


def _without_frame(rows: list[SignRow]) -> list[SignRow]:
    """Drop a frame or a comment's margin, such as a `#` at the start of every row.

    The sign must occur only along the edges, and some other sign must stand for closed squares.
    """
    edge = rows[0].signs[0]
    if edge not in _FRAMES or len(rows) < 2 or any(row.signs[0] != edge for row in rows):
        return rows
    inner = [
        row for at, row in enumerate(rows) if 0 < at < len(rows) - 1 or set(row.signs) != {edge}
    ]
    has_right_edge = all(row.signs[-1] == edge for row in rows)
    end = -1 if has_right_edge else None
    inner = [SignRow(row.number, row.signs[1:end]) for row in inner]
    signs = {sign for row in inner for sign in row.signs}
    rim = [row.signs[0] for row in inner if row.signs]
    if has_right_edge:
        rim += [row.signs[-1] for row in inner if row.signs]
    is_frame = edge not in signs and closed_signs(signs if BLANK in signs else rim)
    return inner if is_frame else rows
