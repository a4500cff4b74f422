"""A board from a text or a picture, with all that a person needs to check how it was read."""

from dataclasses import replace
from functools import cached_property

from parlour.core.analysis import Answer, AsRead, BoardCorners, Ending
from parlour.core.blocks import Block, Grid, Mark, Odds, Text
from parlour.core.frozen import frozen
from parlour.core.options import Settings
from parlour.core.text import plural
from parlour.games.mines import sides
from parlour.games.mines.board import CLOSED, NUMBERS, SIDES, Side, Square
from parlour.games.mines.coach.claims.findings import Clashing
from parlour.games.mines.coach.claims.wording import names
from parlour.games.mines.coach.proofs.consistency import find_clash, has_clash
from parlour.games.mines.coach.proofs.totals import possible_totals
from parlour.games.mines.formats import positions
from parlour.games.mines.parts import Letters, PartView, with_margin
from parlour.games.mines.screenshots import usual_total

IF_PART = "If this is only part of a board, name every cut side in --continues."
_DOUBTS_NAMED = 30


@frozen
class ReadBoard:
    """A position read from a text or a picture, with what a person needs to check the reading.

    `mines` is its total, if that is known, and `continues` are its cut sides. `ending` is what the
    text or the picture says of the game. `notes` say how a text's signs and lines were taken.
    `is_called_whole` is whether a person has said that no side is cut.

    For a picture, `box` is where in it the board was found, `doubtful` are the unclear squares,
    `warnings` are other doubts, and `offered_total` is what its counter suggests.
    """

    rows: tuple[str, ...]
    mines: int | None
    continues: tuple[Side, ...] = ()
    first: str = "safe"
    ending: Ending = ""
    letters: Letters = ()
    notes: tuple[str, ...] = ()
    box: tuple[float, float, float, float] | None = None
    doubtful: tuple[Square, ...] = ()
    warnings: tuple[str, ...] = ()
    offered_total: int | None = None
    is_called_whole: bool = False

    @cached_property
    def view(self) -> PartView:
        """The position to reason about, which has a margin past each cut side.

        An unclear number is closed in it, so that no proof rests on one. It stays open if that
        would leave the board untouched, where the first square would be called safe.
        """
        if not self.doubtful:
            return self._view_as_read
        rows = [list(row) for row in self.rows]
        for row, column in self.doubtful:
            if rows[row][column] in NUMBERS:
                rows[row][column] = CLOSED
        sure = replace(self, rows=tuple(map("".join, rows)))._view_as_read
        return self._view_as_read if sure.untouched else sure

    @cached_property
    def _view_as_read(self) -> PartView:
        return with_margin(self.rows, self.mines or 0, self.first, self.continues, self.letters)

    @property
    def can_count(self) -> bool:
        """Whether the count of mines can be used: it is known, and the whole board is in view."""
        return self.mines is not None and not self.continues

    @property
    def shows_mines(self) -> bool:
        """Whether the game has ended with its mines on show, so that nothing is left to prove."""
        return self.ending in ("lost", "over")

    @property
    def may_be_part(self) -> bool:
        """Whether it is taken as whole only because nothing says otherwise, not even its size."""
        is_known = self.continues or self.is_called_whole or self.box
        return not is_known and usual_total(len(self.rows[0]), len(self.rows)) is None

    @property
    def could_be_whole(self) -> bool:
        """Whether the numbers would agree with each other if no side were cut."""
        return not has_clash(replace(self, continues=())._view_as_read)

    @cached_property
    def totals(self) -> list[int]:
        """The totals that the numbers allow, in rising order. Of a part, only the first holds."""
        return [] if self.fault or self.shows_mines else possible_totals(self.view)

    def is_clear(self, square: int) -> bool:
        """Whether there is no doubt of what a square of the view shows."""
        return not self.doubtful or self.view.shape.square(square) not in self.doubtful

    def rules_out(self, total: int) -> bool:
        """Whether the numbers agree with each other, but not with this total of mines."""
        if not self.totals:
            return False
        return total < self.totals[0] if self.continues else total not in self.totals

    @cached_property
    def fault(self) -> str:
        """Why the numbers cannot all be right, or "" if no clash is found."""
        if not self._clashing:
            return ""
        words = self._clashing.words()
        if self.continues != SIDES and not has_clash(replace(self, continues=SIDES)._view_as_read):
            return f"{words} {IF_PART}"
        return words

    def grid(self, marks: tuple[Mark, ...], odds: Odds | None = None) -> Grid:
        """The board with these marks, except that an unclear square is marked as such."""
        unclear = set(self.doubtful)
        if unclear:
            marks = tuple(mark for mark in marks if (mark.row, mark.column) not in unclear)
        return Grid(
            self.rows,
            marks=marks + self._doubt_marks,
            odds=odds,
            continues=self.continues,
            letters=tuple((*square, letter) for square, letter in self.letters),
        )

    def shown(self) -> tuple[Block, ...]:
        """Blocks that show the board as it was read, with its remarks and no advice."""
        return self._grid_as_read(), *self.remarks()

    def remarks(self) -> tuple[Block, ...]:
        """The notes and warnings, as blocks."""
        doubts = list(self.warnings)
        if self.doubtful and self.box:  # An editor that keeps a picture's doubts names them itself.
            shape = self.view.shape
            squares = names(shape, list(map(shape.index, self.doubtful)), _DOUBTS_NAMED)
            doubts.append(
                f"The picture is unclear at {squares}. Check the board there before you trust "
                "the advice. To correct it, copy the board above and its key into a text file, "
                "or open the picture on the Analyse page of parlour serve."
            )
        if self.can_count and self.offered_total not in (None, self.mines):
            doubts.append(
                f"The picture's counter and flags suggest {plural(self.offered_total, 'mine')} "
                f"in all, but the answer is for the {self.mines:,} that you gave."
            )
        if self.continues and self.mines is not None and self.rules_out(self.mines):
            doubts.append(
                f"A total of {plural(self.mines, 'mine')} is too few: the numbers in view need at "
                f"least {self.totals[0]:,}. The answer does not use it, but check it and the board."
            )
        notes = (Text(note, "muted") for note in self.notes)
        return (*notes, *(Text(doubt, "warning") for doubt in doubts))

    def as_json(self) -> Answer:
        """The fields of `solve --json` that say what was read."""
        read: Answer = {
            "rows": list(self.rows),
            "mines": self.mines,
            "continues": list(self.continues),
            "letters": {letter: list(square) for square, letter in self.letters},
            "notes": list(self.notes),
        }
        if self.box:
            read["box"] = list(self.box)
            read["doubtful"] = [list(square) for square in self.doubtful]
            read["warnings"] = list(self.warnings)
            read["offered_total"] = self.offered_total
        return read

    def reading(self, text: str | None = None) -> AsRead:
        """The board in the form that an editor shows.

        `text` is its editable source. If there is none, one is written that means the same.
        """
        heading = positions.heading(self.mines, self.continues, self.ending)
        return AsRead(
            text="\n".join(filter(None, (heading, *self.rows))) if text is None else text,
            grid=self._grid_as_read(),
            heading=heading,
            notes=self.notes,
            fault=self.fault,
            doubts=self.warnings,
            box=self.box,
            continues=self.continues,
            offered_total=self.offered_total,
            ending=self.ending,
            totals=None if self.continues or not self.totals else (self.totals[0], self.totals[-1]),
        )

    @cached_property
    def _clashing(self) -> Clashing | None:
        """The numbers that clash, unless the mines are on show, when nothing rests on them."""
        view = self._view_as_read
        clash = None if self.shows_mines else find_clash(view)
        return Clashing(view.shape, view.cells, *clash) if clash else None

    @property
    def _doubt_marks(self) -> tuple[Mark, ...]:
        return tuple(Mark(*square, "area") for square in self.doubtful)

    def _grid_as_read(self) -> Grid:
        faults = self._clashing.marks() if self._clashing else ()
        return Grid(self.rows, marks=faults + self._doubt_marks, continues=self.continues)


def of_text(text: str, given: Settings) -> ReadBoard:
    """Read a board from text, under the options that a person has set. Raises BadFile."""
    found = positions.read(text, given.get("mines"), sides.set_in(given))
    return ReadBoard(
        rows=found.rows,
        mines=found.mines,
        continues=found.continues,
        first=given.get("first") or "safe",
        ending=found.ending,
        letters=found.letters,
        notes=found.notes,
        is_called_whole=sides.set_in(given) == (),
    )


def of_picture(data: bytes, given: Settings, corners: BoardCorners | None) -> ReadBoard:
    """Read a board from a screenshot, under the options that a person has set. Raises BadFile."""
    from parlour.games.mines.screenshots.reader import read_picture

    mines, continues = given.get("mines"), sides.set_in(given)
    found = read_picture(data, corners)
    # Many programs show the mines after a win too, and then no square is closed.
    is_bare = found.ending == "lost" and CLOSED not in "".join(found.rows)
    board = ReadBoard(
        rows=found.rows,
        mines=mines,
        continues=found.continues if continues is None else continues,
        first=given.get("first") or "safe",
        ending="over" if is_bare else found.ending,
        box=found.box,
        doubtful=found.doubtful,
        warnings=found.warnings,
    )
    if found.total is None or board.rules_out(found.total):
        return board
    return replace(board, offered_total=found.total)
