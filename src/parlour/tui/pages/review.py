"""A review: the verdict first, then each move on the position that it was made in."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rich.text import Text
from textual.app import App
from textual.widget import Widget

from parlour.core import blocks
from parlour.core.blocks import Block, Grid, Mark
from parlour.play import reports
from parlour.play.review import ERRORS, Review, ReviewedMove, amount, position, review
from parlour.play.session import Session
from parlour.tui import palette
from parlour.tui.background import Latest
from parlour.tui.commands import Command
from parlour.tui.pages.dialogs import Waiting
from parlour.tui.pages.page import BasePage
from parlour.tui.widgets.basics import Line, Scroller
from parlour.tui.widgets.blocks import draw
from parlour.tui.widgets.grid import squares_in
from parlour.tui.widgets.stage import Notes, Stage

_BARS = "▁▂▃▄▅▆▇█"
_SUMMARY = 0


def open_review(app: App[None], load: Callable[[], Session]) -> None:
    """Review a game in the background, and then show it."""

    def judge() -> tuple[Session, Review]:
        session = load()
        session.warm_up()
        return session, review(session)

    app.push_screen(Waiting("Reviewing", judge, lambda found: app.push_screen(ReviewPage(*found))))


class ReviewPage(BasePage):
    """`number` is the move on show, from 1, or 0 for the summary."""

    def __init__(self, session: Session, found: Review) -> None:
        super().__init__(f"Review of {session.game.title}")
        self.number = _SUMMARY
        self._session, self._review = session, found
        self._stage, self._summary, self._chart = Stage(), Scroller(), Line()
        self._positions = Latest(self, self._show_position)
        verdict = list(reports.review_summary(found))
        details = [block for block in reports.review_blocks(found) if block not in verdict]
        self._summary.show([Text(), *draw([*verdict, *details])])

    def body(self) -> Iterable[Widget]:
        return self._summary, self._stage, self._chart

    @property
    def busy(self) -> bool:
        return super().busy or self._positions.busy

    @property
    def legend(self) -> str:
        return (
            "The chart has a bar for each move, with errors underlined; click one to see it. "
            "On a board the cursor is on the move played, and ◆ is a better one."
        )

    def commands(self) -> list[Command]:
        go, last = self._go, len(self._review.moves)
        if not last:
            return [self.back()]
        key_move = partial(go, self._review.key_move or 1)
        return [
            Command("right", partial(go, self.number + 1), "The next move", "Next"),
            Command("left", partial(go, self.number - 1), "The move before", "Previous"),
            *([Command("r", self._retry, "Play on from here", "Retry")] if self.number else []),
            Command("e", self._next_error, "The next error", "Error"),
            Command("m", key_move, "The move that mattered most", "Key move"),
            Command("home", partial(go, _SUMMARY), "The summary"),
            Command("end", partial(go, last), "The last move"),
            self.back(),
            *(command._replace(label="") for command in self._scrolling()),
        ]

    def _scrolling(self) -> list[Command]:
        if not self.number:
            return self._summary.commands()
        board = self._stage.board.commands(arrows=False) if self._stage.board.display else []
        return [*self._stage.commands(), *board]

    def redraw(self) -> None:
        self._summary.display, self._stage.display = not self.number, bool(self.number)
        if self.number:
            move = self._move
            self._positions.ask(lambda: (move, position(self._session, move.place).blocks))
        self._draw_chart()
        super().redraw()

    def draw_heading(self, aside: str = "") -> None:
        place = f"Move {self.number:,} of {len(self._review.moves):,}"
        super().draw_heading(place if self.number else "Summary")

    def on_resize(self) -> None:
        self._draw_chart()

    @property
    def _move(self) -> ReviewedMove:
        return self._review.moves[self.number - 1]

    def _go(self, number: int) -> None:
        self.number = min(len(self._review.moves), max(_SUMMARY, number))
        self.redraw()

    def _next_error(self) -> None:
        errors = [move.number for move in self._review.moves if move.grade in ERRORS]
        later = [number for number in errors if number > self.number]
        self._go((later or errors or [self.number])[0])

    def _retry(self) -> None:
        self.parlour.play(partial(self._session.retry, self._move.place))

    def _show_position(self, found: tuple[ReviewedMove, tuple[Block, ...]]) -> None:
        move, shown = found
        better = tuple(Mark(*square, "move") for square in squares_in(move.better))
        still = [Grid(b.rows, marks=better) if isinstance(b, Grid) else b for b in shown]
        self._stage.show(still, Notes(list(self._remarks(move))))
        for square in squares_in(move.move)[:1]:
            self._stage.board.point_at(square)

    def _remarks(self, move: ReviewedMove) -> Iterator[blocks.Text]:
        yield blocks.Text(
            reports.describe_move(self._review, move), reports.GRADE_TONES[move.grade]
        )
        better = f"Better: {move.better}. " if move.better else ""
        luck = f"Luck: {amount(move.luck, self._review.unit, signed=True)}." if move.luck else ""
        if better or luck:
            yield blocks.Text(better + luck)

    def _draw_chart(self) -> None:
        """A bar for each move, or for as many as fit around the one on show."""
        moves = self._review.moves
        chart = Text.assemble((f"{self._review.course}  " if moves else "", palette.MUTED))
        room = max(1, self._room - chart.cell_len)
        start = max(0, min(self.number - room // 2, len(moves) - room))
        self._chart.forget_clicks()
        for move in moves[start : start + room]:
            bar = Text(_BARS[round(move.course * (len(_BARS) - 1))])
            bar.stylize(palette.TONES[reports.GRADE_TONES[move.grade]])
            bar.stylize("underline" if move.grade in ERRORS else "")
            if move.number == self.number:
                bar = Text("◆", palette.KEY)
            chart.append(self._chart.clickable(bar, partial(self._go, move.number)))
        self._chart.show(chart)
