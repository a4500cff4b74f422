"""Where Minesweeper's grades begin."""

from parlour.core.coach import Scale

SCALE = Scale(
    "chance",
    inaccuracy=0.03,
    mistake=0.1,
    blunder=0.25,
    course="Safe squares opened",
    errors_last=False,
)
"""A loss is the share of the chance of winning that a move gives up."""
