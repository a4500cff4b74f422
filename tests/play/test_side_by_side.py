"""Jobs on several cores give their results in order, and so a review is the same on any number."""

import threading
from functools import partial

import pytest

import parlour
from parlour.learning import side_by_side
from parlour.learning.review import Reviewer, review
from parlour.learning.side_by_side import results_of

PATIENCE = 60


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(side_by_side, "cores", lambda: 3)


def test_later_jobs_are_done_while_the_first_is_awaited():
    last_is_done = threading.Event()
    jobs = [partial(last_is_done.wait, PATIENCE), *(partial(int, n) for n in range(20))]
    assert list(results_of(iter([*jobs, last_is_done.set]))) == [True, *range(20), None]


def test_as_many_jobs_run_at_once_as_there_are_cores():
    together = threading.Barrier(3, timeout=PATIENCE)
    assert sorted(results_of(iter([together.wait] * 3))) == [0, 1, 2]


def test_an_error_comes_after_the_results_before_it():
    results = results_of(iter([partial(int, "1"), partial(int, "x"), partial(int, "2")]))
    assert next(results) == 1
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def short_game(name, **settings):
    game = parlour.start(name, seed=5, **settings)
    for _ in range(12):
        if not game.outcome:
            game.play(game.match.computer_move("easy"))
    if not game.outcome:
        game.play(parlour.RESIGN)
    return game


@pytest.mark.parametrize(
    ("name", "settings"), [("bulls", {}), ("hotcold", {}), ("property", {"preset": "race"})]
)
def test_a_review_is_the_same_on_one_core(monkeypatch, name, settings):
    game = short_game(name, **settings)
    together = review(game)
    monkeypatch.setattr(type(game.game.coach()), "judges_in_kernels", False)
    assert together.moves
    assert review(game) == together


def test_a_review_goes_on_from_a_move_whose_judging_was_interrupted():
    game = short_game("bulls")
    expected, reviewer = review(game), Reviewer(game)
    while reviewer.done < 2:
        reviewer.advance()
    reviewer._judged = map(int, "x")
    with pytest.raises(ValueError, match="'x'"):
        reviewer.advance()
    assert reviewer.finish() == expected
