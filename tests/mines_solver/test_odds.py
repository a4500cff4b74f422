import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mines_solver.reference import closed, layouts, read, scattered, small_positions, view

from parlour.core.errors import ImpossiblePosition
from parlour.games.mines.solver import CLOSED, MINE, Minefield, analyse
from parlour.games.mines.solver.estimate import bounds_on_mines_left
from parlour.games.mines.solver.solver import Solver

LARGEST = 255


def assert_matches_listing(position):
    fitting = layouts(position)
    analysis = analyse(position)
    counts = [sum(s in laid for laid in fitting) for s in range(len(position.cells))]
    expected = [
        math.nan if cell < CLOSED else count / len(fitting)
        for cell, count in zip(position.cells, counts, strict=True)
    ]
    assert analysis.exact
    np.testing.assert_allclose(analysis.odds, expected, atol=1e-12)
    assert analysis.safe == tuple(s for s in closed(position) if counts[s] == 0)
    assert analysis.mined == tuple(s for s in closed(position) if counts[s] == len(fitting))


@settings(max_examples=200)
@given(small_positions())
def test_odds_match_a_listing_of_the_layouts(position):
    assert_matches_listing(position)


@pytest.mark.parametrize("seed", range(12))
def test_separate_parts_are_joined_by_the_total(seed):
    assert_matches_listing(scattered(11, 2, 0.2, 0.25, seed)[1])


@settings(max_examples=200)
@given(small_positions(), st.data())
def test_a_changed_clue_or_total_is_refused_exactly_when_nothing_fits(position, data):
    cells = bytearray(position.cells)
    cells[data.draw(st.integers(0, len(cells) - 1))] = data.draw(st.sampled_from([0, 1, 2, 3, 9]))
    mines = position.mines + data.draw(st.integers(-1, 1))
    changed = Minefield(position.width, position.height, mines, bytes(cells))
    if layouts(changed):
        assert_matches_listing(changed)
    else:
        with pytest.raises(ImpossiblePosition, match=r"at [A-Z]\d|total"):
            analyse(changed)


@pytest.mark.parametrize(
    ("rows", "mines", "named"),
    [
        (["000", "010", "000"], 0, "1 at B2"),
        (["4.", ".."], 3, "4 at A1"),
        (["0*", ".."], 1, "0 at A1"),
        (["13", "..", ".."], 2, "3 at A2"),
        (["..", "13", ".."], 3, r"at B\d"),
        (["2..", "..."], 1, "total of 1 mine is too few"),
        (["1..", "..."], 4, "total of 4 mines is too many"),
        ([".."], 10**30, "too many"),
    ],
)
def test_an_impossible_position_names_its_cause(rows, mines, named):
    with pytest.raises(ImpossiblePosition, match=named):
        analyse(read(rows, mines))


@pytest.mark.parametrize(
    ("width", "height", "cells"), [(2, 2, b"\t"), (256, 1, b"\t" * 256), (1, 2, b"\t\x0b")]
)
def test_a_malformed_position_never_reaches_a_kernel(width, height, cells):
    with pytest.raises(ValueError, match=r"cell|side"):
        Minefield(width, height, 1, cells)


def linked_pairs(side):
    """Pairs of 1s, each pair with 3 shared squares and 5 apiece: one mine or two."""
    cells, shared = bytearray([CLOSED]) * side**2, []
    for row in range(1, side - 1, 3):
        for column in range(2, side - 2, 5):
            shared.append(row * side + column)
            cells[shared[-1] - 1] = cells[shared[-1] + 1] = 1
    return bytes(cells), shared


@pytest.mark.parametrize(("side", "mines"), [(22, 90), (62, 700), (62, 245)])
def test_many_parts_agree_with_whole_number_arithmetic(side, mines):
    cells, shared = linked_pairs(side)
    pairs, outside = len(shared), side**2 - 15 * len(shared)
    ways = [
        math.comb(pairs, twos) * 25**twos * 3 ** (pairs - twos) * math.comb(outside, left)
        for twos in range(pairs + 1)
        if (left := mines - pairs - twos) >= 0
    ]
    expected = sum(w * (pairs - twos) for twos, w in enumerate(ways)) / (3 * pairs * sum(ways))
    odds = analyse(Minefield(side, side, mines, cells)).odds
    np.testing.assert_allclose(odds[shared], expected, rtol=1e-9)


def test_certainty_survives_odds_too_small_for_a_float():
    cells, shared = linked_pairs(152)
    tight = analyse(Minefield(152, 152, len(shared), cells))
    assert tight.exact
    assert len(tight.safe) == cells.count(CLOSED) - 3 * len(shared)
    one_spare = analyse(Minefield(152, 152, len(shared) + 1, cells))
    assert (one_spare.exact, one_spare.safe, one_spare.mined) == (True, (), ())


@pytest.mark.parametrize("mines", [1, 13_000, LARGEST**2 - 3])
def test_the_largest_board_does_not_overflow(mines):
    analysis = analyse(Minefield(LARGEST, LARGEST, mines, b"\1" + b"\t" * (LARGEST**2 - 1)))
    assert analysis.exact
    assert analysis.odds[1] == pytest.approx(1 / 3)
    assert np.nansum(analysis.odds) == pytest.approx(mines)


@pytest.mark.parametrize("side", [40, LARGEST])
def test_a_position_too_hard_to_count_is_estimated_and_proves_only_truths(side):
    layout, position = scattered(side, side, 0.3, 0.35, 1)
    analysis = analyse(position)
    assert not analysis.exact
    assert analysis.safe
    assert analysis.mined
    assert layout.isdisjoint(analysis.safe)
    assert layout.issuperset(analysis.mined)
    unproven = sorted(set(closed(position)) - {*analysis.safe, *analysis.mined})
    odds, truth = analysis.odds[unproven], np.isin(unproven, list(layout))
    assert ((odds > 0) & (odds < 1)).all()
    assert np.mean((odds - truth) ** 2) < 0.9 * truth.var()


def tangled():
    layout, _ = scattered(41, 41, 0.35, 0, 2)
    lattice = [s for s in range(41 * 41) if s // 41 % 2 and s % 41 % 2]
    return layout, lattice, view(41, 41, layout - set(lattice), lattice)


def test_a_contradiction_is_found_in_a_position_too_hard_to_count():
    layout, lattice, position = tangled()
    cells = bytearray(position.cells)
    cells[lattice[-1]], cells[lattice[-1] - 2] = 7, 1
    with pytest.raises(ImpossiblePosition, match=r"at [A-Z]+\d"):
        analyse(Minefield(41, 41, len(layout), bytes(cells)))


@pytest.mark.parametrize(("mines", "fault"), [(200, "too few"), (900, "too many")])
def test_a_total_far_from_the_clues_is_refused_in_a_position_too_hard_to_count(mines, fault):
    _, _, position = tangled()
    assert not analyse(position).exact
    with pytest.raises(ImpossiblePosition, match=fault):
        analyse(Minefield(41, 41, mines, position.cells))


@pytest.mark.parametrize("seed", range(20))
def test_the_bounds_on_the_mines_left_admit_the_true_total(seed):
    solver = Solver()
    solver.analyse(scattered(12, 12, 0.3, 0.35, seed)[1])
    fewest, most = bounds_on_mines_left(solver.board)
    assert 0 < fewest <= solver.board.mines_left <= most < solver.board.closed_left


def test_a_shown_mine_counts_in_the_total_but_is_not_listed():
    analysis = analyse(Minefield(3, 1, 1, bytes([MINE, CLOSED, CLOSED])))
    assert (analysis.odds.tolist(), analysis.safe, analysis.mined) == ([1, 0, 0], (1, 2), ())


def test_outside_positions(cases):
    for line in (cases / "mines-odds.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        odds = analyse(read(case["rows"], case["mines"])).odds
        np.testing.assert_allclose(odds, np.array(case["odds"], float).ravel(), atol=1e-8, rtol=0)
