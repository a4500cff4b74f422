import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from mines_solver.reference import closed, deal, layouts, number, read, scattered, view

from parlour.core.errors import ImpossiblePosition
from parlour.games.mines.solver import CLOSED, Minefield, analyse, choose, clears, play, rate, warm
from parlour.games.mines.solver.board import NOWHERE
from parlour.games.mines.solver.lookahead import score_guess
from parlour.games.mines.solver.network import trained_weights
from parlour.games.mines.solver.solver import Solver

BOARDS = [(9, 9, 10), (8, 8, 16), (16, 16, 40), (30, 16, 99), (1, 12, 3), (4, 4, 12)]
OPEN_FIELD = ["." * 12] * 6


def untouched(width, height, mines):
    return Minefield(width, height, mines, bytes([CLOSED]) * (width * height))


def guesses_by_choose(width, height, layout):
    """Whether `choose` wins from the corner, and each position where it guessed, with its move."""
    opened, guesses = {0}, []
    while len(opened) + len(layout) < width * height:
        position = view(width, height, layout, opened)
        choice = choose(position)
        assert layout.isdisjoint(choice.analysis.safe)
        assert layout.issuperset(choice.analysis.mined)
        if not choice.analysis.safe:
            guesses.append((position, choice.move))
        if choice.move in layout:
            return False, guesses
        opened |= {choice.move, *choice.analysis.safe}
    return True, guesses


def opinions(layers, signal):
    *hidden, output = layers
    for layer in hidden:
        signal = np.maximum(signal @ layer[:-1] + layer[-1], 0)
    return 1 / (1 + np.exp(-(signal @ output[:-1] + output[-1])[:, 0]))


class Watched(Solver):
    def move(self, position):
        self.guesses.append((position, super().move(position)))
        return self.guesses[-1][1]


@pytest.mark.parametrize(("width", "height", "mines"), BOARDS)
def test_play_and_clears_are_the_player_that_choose_is(width, height, mines):
    solver = Watched()
    for seed in range(20):
        layout, solver.guesses = deal(width, height, mines, seed), []
        won, guesses = guesses_by_choose(width, height, layout)
        assert solver.play(width, height, sorted(layout), 0) == won
        assert solver.guesses == guesses
        assert clears(width, height, sorted(layout), 0) == (not guesses)


def test_the_player_wins_far_more_than_a_broken_one_would():
    warm()
    wins = sum(play(30, 16, sorted(deal(30, 16, 99, seed)), 0) for seed in range(500))
    assert 175 < wins < 240


def test_threads_get_the_answers_that_one_thread_does():
    def move(seed):
        return choose(scattered(16, 16, 0.2, 0.03, seed)[1]).move

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(move, range(60))) == [move(seed) for seed in range(60)]


@pytest.mark.parametrize(
    ("board", "first", "square"),
    [
        ((30, 16, 99), "safe", (0, 0)),
        ((30, 16, 99), "any", (0, 0)),
        ((2, 1, 1), "safe", (0, 0)),
        ((9, 9, 10), "opening", (2, 2)),
        ((16, 16, 40), "opening", (2, 2)),
        ((30, 16, 99), "opening", (3, 2)),
        ((16, 30, 99), "opening", (2, 3)),
        ((20, 3, 14), "opening", (1, 3)),
    ],
)
def test_the_first_move(board, first, square):
    choice = choose(untouched(*board), first)
    assert (divmod(choice.move, board[0]), choice.reason) == (square, "opening")


@pytest.mark.parametrize(("rows", "mines"), [(["1."], 1), ([".."], 2), (["00"], 0)])
def test_there_is_no_move_when_no_square_can_be_safe(rows, mines):
    with pytest.raises(ImpossiblePosition, match="No closed square"):
        choose(read(rows, mines))


def test_the_largest_boards_are_played():
    assert play(255, 255, [255 * 255 - 1], 0)
    assert clears(255, 255, [255 * 255 - 1], 0)
    assert choose(Minefield(255, 255, 9000, b"\1" + b"\t" * (255 * 255 - 1))).reason == "lookahead"


def test_a_mine_on_the_first_square_loses():
    assert not play(3, 3, [0], 0)
    assert not clears(3, 3, [0], 0)


@pytest.mark.parametrize(("layout", "start"), [([1, 1], 0), ([9], 0), ([-1], 0), ([1], 9)])
def test_a_game_off_the_board_is_refused(layout, start):
    with pytest.raises(ValueError, match="board"):
        play(3, 3, layout, start)


def test_a_fifty_fifty_that_nothing_can_settle_is_taken_at_once():
    choice = choose(read(["..*.........", "25*.........", "*.*.........", *OPEN_FIELD], 20))
    assert (choice.reason, choice.win_chance) == ("fifty", None)
    assert choice.move in (0, 1)


def test_a_guess_is_rated_against_the_players_own():
    position = read(["3...........", *OPEN_FIELD], 16)
    move = choose(position).move
    own = rate(position, move)
    assert (own.value, own.exact) == (own.best, False)
    assert 0 < rate(position, 3 * 12 + 6).value < own.best
    assert rate(position, 1).value == 0
    with pytest.raises(ValueError, match="closed"):
        rate(position, 0)


@pytest.mark.parametrize("mines", [0, 1, 10, 80])
def test_a_first_move_can_be_rated_at_any_density(mines):
    rating = rate(untouched(9, 9, mines), 40)
    assert 0 < rating.value <= rating.best


def test_a_needless_guess_is_rated_by_its_safety():
    position = read(["0...........", *OPEN_FIELD], 16)
    rating = rate(position, 50)
    assert (rating.value, rating.best) == pytest.approx((1 - 16 / 80, 1))


@pytest.mark.parametrize("rows", [["1...", "....", "..2."], [".2..", "....", "...."]])
def test_a_score_is_the_exact_outcomes_valued_by_the_network(rows):
    position, solver = read(rows, 4), Solver()
    fitting, ahead = layouts(position), solver.lookahead
    solver.search(solver.analyse(position))
    for square in closed(position):
        spot = solver.spot(square)
        score = score_guess(ahead, solver.counter, spot, NOWHERE)
        shown = [number(position, laid, square) for laid in fitting if square not in laid]
        chances = np.bincount(shown, minlength=9) / len(fitting)
        np.testing.assert_allclose(ahead.chance, chances, atol=1e-12)
        members = zip(*trained_weights().values(), strict=True)
        values = np.mean([opinions(layers, ahead.features) for layers in members], axis=0)
        assert math.isclose(score, ahead.kept * chances @ values, rel_tol=1e-4)


def test_a_guess_that_settles_everything_counts_as_survived():
    solver = Solver()
    solver.search(solver.analyse(read(["..", "11"], 1)))
    score_guess(solver.lookahead, solver.counter, solver.spot(0), NOWHERE)
    assert solver.lookahead.safety == pytest.approx(0.5)
    assert solver.lookahead.survival == pytest.approx(0.5, rel=0.1)


def test_looking_deeper_leaves_the_position_as_it_was():
    solver = Solver()
    search = solver.search(solver.analyse(read(["1...........", *OPEN_FIELD], 16)))
    cells = solver.board.cell.copy()
    deep = {spot: search.deep_score(spot) for spot in search.scores}
    assert deep == {spot: search.deep_score(spot) for spot in reversed(search.scores)}
    assert deep != search.scores == pytest.approx(deep, rel=0.1)
    assert (solver.board.cell == cells).all()


def test_a_position_too_hard_to_count_still_gets_its_safest_move():
    layout, _ = scattered(41, 41, 0.45, 0, 3)
    lattice = {s for s in range(41 * 41) if s // 41 % 2 and s % 41 % 2}
    cells = bytearray(view(41, 41, layout - lattice, lattice).cells)
    cells = bytes(cell if 3 <= cell <= 5 else CLOSED for cell in cells)
    position = Minefield(41, 41, len(layout - lattice), cells)
    choice = choose(position)
    assert (choice.reason, choice.analysis.exact) == ("safest", False)
    assert choice.move == np.nanargmin(analyse(position).odds)
