"""Listing the layouts of an endgame, with what every square would show in each."""

from typing import Annotated

from parlour.games.mines.solver.board import NEIGHBOURS, SAFE, SPOTS, Board, need
from parlour.games.mines.solver.position import CLOSED
from parlour.kernels.bits import popcount
from parlour.kernels.compiler import helper
from parlour.kernels.structs import Longs, Shorts, Struct

MAX_LAYOUTS = 20_000
MAX_LANES = 62  # a layout is a bit for each lane
LANE_ROOM = 64
MINE_BIT = 9
_STEPS_PER_LAYOUT = 400


class Layouts(Struct):
    """A *lane* is a square in play: first the closed ones, then safe ones that touch them."""

    lanes: int
    closed_lanes: int
    spot: Annotated[Longs, LANE_ROOM]
    touching: Annotated[Longs, SPOTS]  # by spot, the closed lanes next to it as bits
    clue_count: Annotated[Longs, LANE_ROOM]
    clues: Annotated[Longs, LANE_ROOM, NEIGHBOURS]
    count: int
    shows: Annotated[Shorts, MAX_LAYOUTS, LANE_ROOM]  # one bit: the number, or MINE_BIT
    pending_lane: Annotated[Longs, 2 * LANE_ROOM]
    pending_mines: Annotated[Longs, 2 * LANE_ROOM]


@helper
def clear_lanes(layouts: Layouts, board: Board) -> None:
    """Start with no square in play."""
    layouts.lanes = layouts.closed_lanes = 0
    for spot in range(board.spots):
        layouts.touching[spot] = 0


@helper
def add_lane(layouts: Layouts, board: Board, spot: int) -> bool:
    """Put a square in play, if there is room."""
    lane = layouts.lanes
    if lane == MAX_LANES:
        return False
    layouts.spot[lane], layouts.clue_count[lane] = spot, 0
    layouts.lanes += 1
    if board.cell[spot] != SAFE:
        layouts.closed_lanes += 1
        for way in range(NEIGHBOURS):
            other = spot + board.around[way]
            layouts.touching[other] |= 1 << lane
            if board.cell[other] < CLOSED:
                layouts.clues[lane, layouts.clue_count[lane]] = other
                layouts.clue_count[lane] += 1
    return True


@helper
def list_layouts(layouts: Layouts, board: Board, mines: int, limit: int) -> bool:
    """Lay `mines` in the closed lanes in every way, depth first. False if past the limit."""
    layouts.count = layouts.pending_lane[0] = layouts.pending_mines[0] = 0
    pending = 1
    for _ in range(_STEPS_PER_LAYOUT * limit):
        pending -= 1
        lane, laid = layouts.pending_lane[pending], layouts.pending_mines[pending]
        if lane < layouts.closed_lanes:
            for bit in range(2):
                tried = laid | bit << lane
                lacking = mines - popcount(tried)
                if 0 <= lacking < layouts.closed_lanes - lane and _fits(
                    layouts, board, lane, tried
                ):
                    layouts.pending_lane[pending], layouts.pending_mines[pending] = lane + 1, tried
                    pending += 1
        elif layouts.count == limit:
            return False
        else:
            _keep(layouts, laid)
        if pending == 0:
            return True
    return False


@helper
def _fits(layouts: Layouts, board: Board, lane: int, laid: int) -> bool:
    """Whether the clues of a lane can still be met, with the lanes up to it decided."""
    for index in range(layouts.clue_count[lane]):
        clue = layouts.clues[lane, index]
        lacking = need(board, clue) - popcount(layouts.touching[clue] & laid)
        if not 0 <= lacking <= popcount(layouts.touching[clue] >> lane + 1):
            return False
    return True


@helper
def _keep(layouts: Layouts, laid: int) -> None:
    for lane in range(layouts.lanes):
        number = popcount(layouts.touching[layouts.spot[lane]] & laid)
        layouts.shows[layouts.count, lane] = 1 << (MINE_BIT if laid >> lane & 1 else number)
    layouts.count += 1
