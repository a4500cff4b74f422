"""The solver's findings about a view, and the words for its guesses. This imports NumPy."""

import math
from functools import lru_cache

from parlour.core.blocks import Odds
from parlour.core.text import percent
from parlour.games.mines import solver
from parlour.games.mines.board import MINE, NUMBERS, UNOPENED
from parlour.games.mines.solver import Analysis, Decision, Minefield, Rating
from parlour.games.mines.view import MinesView

_TO_SOLVER = bytes.maketrans(
    (NUMBERS + UNOPENED + MINE).encode(),
    bytes([*map(int, NUMBERS), solver.CLOSED, solver.CLOSED, solver.MINE]),
)
TIE = 1e-9
"""Chances this close are equal, but for rounding."""

_remembered_choice = lru_cache(maxsize=64)(solver.choose)


def position_of(view: MinesView) -> Minefield:
    """The view without its flags."""
    return Minefield(view.width, view.height, view.mines, view.cells.encode().translate(_TO_SOLVER))


def analyse(view: MinesView) -> Analysis:
    return solver.analyse(position_of(view))


def choose(view: MinesView) -> Decision:
    """The best move. A move, its explanation and its grade all ask, so answers are kept."""
    return _remembered_choice(position_of(view), view.first)


def rate(view: MinesView, square: int) -> Rating:
    return solver.rate(position_of(view), square)


def odds_by_rows(view: MinesView, analysis: Analysis) -> Odds:
    flat = [None if math.isnan(risk) else risk for risk in analysis.odds.tolist()]
    return tuple(tuple(flat[at : at + view.width]) for at in range(0, len(flat), view.width))


def odds_caption(analysis: Analysis) -> str:
    caption = "Each closed square's chance of being a mine. Flags are ignored."
    if analysis.exact:
        return caption
    return f"{caption} These are estimates: the position is too tangled to count exactly."


def risk(analysis: Analysis, square: int) -> str:
    """A square's chance of being a mine: `25%`, or `about 25%` for an estimate."""
    return ("" if analysis.exact else "about ") + percent(float(analysis.odds[square]))


def no_safe_square(analysis: Analysis) -> str:
    if analysis.exact:
        return "No square is certainly safe"
    return "This position is too tangled to work out in full, and no safe square was found"


def why_guess(view: MinesView, choice: Decision) -> str:
    """The best guess, its risk and what is good about it."""
    analysis, name = choice.analysis, view.shape.name(choice.move)
    guess = (
        f"The best guess is {name}: its chance of being a mine is {risk(analysis, choice.move)}."
    )
    return f"{guess} {_merit(choice)}"


def _merit(choice: Decision) -> str:
    if choice.win_chance is not None:
        chance = percent(choice.win_chance)
        return f"With perfect play from there the chance of winning is {chance}, the most possible."
    if choice.reason == "fifty":
        return "No other number can ever settle that square, so it is best to find out now."
    odds = choice.analysis.odds
    if (odds < odds[choice.move] - TIE).any():
        return "It is not quite the safest square, but its number is likely to be more use."
    return "No square is safer."
