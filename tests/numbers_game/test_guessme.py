from collections import defaultdict

import pytest

import parlour
from parlour import ArrayGame, IllegalMove, MalformedMove, catalog


@pytest.mark.parametrize(
    ("a", "b", "matches"),
    [
        (1234, 4321, 0),
        (1234, 2341, 0),
        (2345, 5432, 0),
        (1234, 5432, 1),
        (5678, 7777, 1),
        (9000, 3210, 1),
        (5533, 5432, 2),
        (1234, 1114, 2),
        (5005, 6006, 2),
        (1000, 9000, 3),
        (1234, 1234, 4),
    ],
)
def test_matches(a, b, matches):
    assert ArrayGame.num_matches(a, b) == ArrayGame.num_matches(b, a) == matches


def answer(game, replies):
    """What each update returns."""
    return [game.get_guess() and game.update_guess(reply) for reply in replies]


def test_a_reset_game_is_fresh():
    game = ArrayGame()
    answer(game, [1, 4])
    game.reset()
    assert (game.num_guesses(), game.is_over(), game.prior_guesses()) == (0, False, None)
    assert game.get_guess() == 1000
    assert game.is_prior_guess(1000)
    assert not game.is_prior_guess(9999)


def test_instances_share_nothing():
    one, other = ArrayGame(), ArrayGame()
    answer(one, [0])
    one.prior_guesses().clear()
    assert (one.num_guesses(), other.num_guesses(), other.get_guess()) == (1, 0, 1000)


def test_the_way_to_3242():
    game = ArrayGame()
    assert all(answer(game, [0, 0, 3, 2, 3]))
    assert not game.is_over()
    assert answer(game, [4]) == [True]
    assert game.prior_guesses() == [1000, 2111, 3222, 3223, 3232, 3242]
    assert game.is_over()


@pytest.mark.parametrize(
    ("replies", "guesses"), [([3, 1], [1000, 1001]), ([3, 2, 1], [1000, 1001, 1010])]
)
def test_replies_that_fit_no_number_end_the_game(replies, guesses):
    game = ArrayGame()
    assert answer(game, replies) == [True] * (len(replies) - 1) + [False]
    assert game.prior_guesses() == guesses
    assert game.is_over()


def test_every_guess_is_recorded_even_after_the_end():
    game, counts = ArrayGame(), []
    for reply in (0, 4, None):
        game.get_guess()
        counts.append(game.num_guesses())
        if reply is not None:
            game.update_guess(reply)
    assert counts == [1, 2, 3]


def test_prior_guesses_outlast_a_winning_reply():
    game = ArrayGame()
    answer(game, [1, 2, 3])
    game.get_guess()
    guesses = game.prior_guesses()
    game.update_guess(4)
    assert len(guesses) == 4
    assert game.prior_guesses() == guesses


def test_a_reply_or_number_out_of_range_is_refused():
    with pytest.raises(ValueError, match="0 to 4, not 5"):
        ArrayGame().update_guess(5)
    with pytest.raises(ValueError, match="999 is outside"):
        ArrayGame.num_matches(999, 1000)


def test_the_classic_player_needs_91702_guesses_and_16_at_worst():
    depths, pending = [], [(1, list(range(1000, 10000)))]
    while pending:
        depth, (guess, *others) = pending.pop()
        depths.append(depth)
        parts = defaultdict(list)
        for secret in others:
            parts[ArrayGame.num_matches(guess, secret)].append(secret)
        pending += [(depth + 1, part) for part in parts.values()]
    assert (sum(depths), max(depths)) == (91_702, 16)


def test_the_classic_strength_plays_as_the_class_does():
    game, student = parlour.start("guessme", mode="host", strength="classic"), ArrayGame()
    while not game.outcome:
        guess = student.get_guess()
        assert game.view.pending == str(guess)
        student.update_guess(matches := ArrayGame.num_matches(guess, 3242))
        game.play(f"{matches} matches")
    assert student.num_guesses() == 6


def test_a_guess_is_a_number_from_1000_to_9999():
    game = parlour.start("guessme", seed=1)
    for outside in ("999", "0123", "10000"):
        with pytest.raises(IllegalMove, match="1000 to 9999"):
            game.play(outside)
    with pytest.raises(MalformedMove):
        game.play("12a4")
    game.play("1,000")
    assert game.view.history[0][0] == "1000"
    assert game.view.tries_left is None


def test_par_is_what_the_solver_expects_from_the_start():
    game = catalog.get("guessme")
    expected = game.analyst().answer({})["expected_guesses"]
    assert game.par(game.configure({})).score == pytest.approx(expected, abs=1e-9)
