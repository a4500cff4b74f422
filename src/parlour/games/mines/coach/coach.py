"""Minesweeper's computer player and teacher. The solver loads only when it is needed."""

from collections.abc import Sequence

from parlour.core.blocks import Odds
from parlour.core.coach import Coach, Hint, Judgement, Scale
from parlour.core.options import Settings
from parlour.core.randomness import Stream
from parlour.games.mines import moves
from parlour.games.mines.coach import players
from parlour.games.mines.view import MinesView

SCALE = Scale(
    "chance",
    inaccuracy=0.03,
    mistake=0.1,
    blunder=0.25,
    course="Safe squares opened",
    errors_last=False,
)
"""A loss is the share of the chance of winning that a move gives up."""


class MinesCoach(Coach[MinesView]):
    def warm(self, settings: Settings) -> None:
        from parlour.games.mines import solver

        solver.warm()

    def move(self, view: MinesView, strength: str, stream: Stream) -> str:
        if view.status == "offer":
            return moves.ORDINARY
        if strength == "best":
            from parlour.games.mines.coach import advice

            choice = advice.choose(view)
            squares = choice.analysis.safe or [choice.move]
        else:
            squares = players.squares_to_open(view, strength, stream)
        return moves.towards_opening(view.shape, view.cells, squares)

    def explain(self, view: MinesView, move: str) -> str:
        from parlour.games.mines.coach import teaching

        return teaching.explain(view, move)

    def hints(self, view: MinesView) -> Sequence[Hint]:
        from parlour.games.mines.coach import teaching

        return teaching.hints(view)

    def judge(self, before: MinesView, move: str, after: MinesView) -> Judgement | None:
        from parlour.games.mines.coach import judging

        return judging.judge(before, move, after, SCALE)

    def scale(self, view: MinesView) -> Scale:
        return SCALE

    def odds(self, view: MinesView) -> tuple[Odds, str] | None:
        from parlour.games.mines.coach import advice

        analysis = advice.analyse(view)
        caption = advice.odds_caption(analysis)
        if view.untouched and view.first != "any":
            caption += " Whichever square you open first will be made safe."
        return advice.odds_by_rows(view, analysis), caption
