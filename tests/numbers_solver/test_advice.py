"""Advice and appraisals beside an exhaustive search in plain Python."""

import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numbers_solver.plain import (
    BULLS,
    HOTCOLD,
    MASTERMIND,
    TINY_CODES,
    fitting,
    least_total,
    misses,
    most_found,
    numbers,
    play_out,
    positions,
    secrets_of,
    total,
)

from parlour.games.numbers import solver
from parlour.games.numbers.solver.codes import advice as code_advice
from parlour.games.numbers.solver.codes import sifting as code_sifting
from parlour.games.numbers.solver.codes.planner import CodePlanner
from parlour.games.numbers.solver.codes.search import UNLIMITED
from parlour.games.numbers.spaces import BURNING, COLD, HOT, Codes, Matches, Numbers

MILLION = Numbers(0, 1_000_000, even=False)
TINY_NUMBERS = numbers(widest=22, highest=30)


@given(positions(TINY_CODES, guesses=2))
def test_few_codes_are_solved_exactly(position):
    space, secrets = position[0], fitting(*position)
    advice, best = solver.advise(*position), least_total(space, secrets)
    assert advice.proven
    assert advice.value == pytest.approx(best / len(secrets))
    assert total(play_out(*position)) == best


@given(positions(TINY_CODES, guesses=2))
def test_the_goal_worst_cuts_the_worst_case_and_then_the_total(position):
    space, secrets = position[0], fitting(*position)
    worst = next(n for n in itertools.count(1) if least_total(space, secrets, n) < float("inf"))
    advice = solver.advise(*position, goal="worst")
    assert advice.proven
    assert advice.value == pytest.approx(least_total(space, secrets, worst) / len(secrets))
    assert max(play_out(*position, goal="worst")) == worst


@given(positions(TINY_NUMBERS, guesses=1), st.integers(1, 5))
def test_few_numbers_are_solved_exactly(position, tries):
    space, secrets = position[0], fitting(*position)
    advice, best = solver.advise(*position, tries=tries), most_found(space, secrets, tries)
    assert advice.proven
    assert advice.value == pytest.approx(best / len(secrets))
    assert play_out(*position, tries=tries).total() == best


@given(positions(TINY_CODES, guesses=2), st.data())
def test_an_appraisal_of_few_codes_is_exact(position, data):
    space, secrets = position[0], fitting(*position)
    guess = data.draw(st.sampled_from(secrets_of(space)))
    appraisal = solver.appraise(*position, guess)
    after = {r: least_total(space, p) / len(p) for r, p in misses(space, guess, secrets).items()}
    assert appraisal.exact
    assert appraisal.parts == Counter(space.reply(guess, secret) for secret in secrets)
    assert appraisal.after_reply == pytest.approx(
        after | ({space.win: 0} if guess in secrets else {})
    )
    assert appraisal.best == pytest.approx(least_total(space, secrets) / len(secrets))


@given(positions(TINY_NUMBERS, guesses=1), st.integers(1, 4), st.data())
def test_an_appraisal_of_few_numbers_is_exact(position, tries, data):
    space, secrets = position[0], fitting(*position)
    guess = data.draw(st.sampled_from(secrets_of(space)))
    appraisal = solver.appraise(*position, guess, tries=tries)
    after = {
        reply: most_found(space, part, tries - 1) / len(part)
        for reply, part in misses(space, guess, secrets).items()
    }
    assert appraisal.exact
    assert appraisal.after_reply == pytest.approx(
        after | ({space.win: 1} if guess in secrets else {})
    )
    assert appraisal.best == pytest.approx(most_found(space, secrets, tries) / len(secrets))


@pytest.mark.parametrize(
    ("space", "history", "wasted"),
    [
        (BULLS, (("1234", (1, 1)),), "1234"),
        (Matches(), (("1000", (0,)), ("2345", (1,))), "1000"),
        (Codes(7, 10, False), (("0123456", (1, 3)),), "0123456"),
        (Codes(6, 8, True), (("001122", (2, 1)), ("013345", (1, 3))), "001122"),
        (HOTCOLD, (("200", (HOT,)),), "200"),
        (MILLION, (("500000", (COLD,)),), "500000"),
    ],
)
def test_an_appraisal_adds_up_and_the_advised_move_is_the_yardstick(space, history, wasted):
    advice, by_chance = solver.advise(space, history, tries=4), isinstance(space, Numbers)
    advised = solver.appraise(space, history, advice.move, tries=4)
    later = sum(size * advised.after_reply[reply] for reply, size in advised.parts.items())
    assert sum(advised.parts.values()) == advice.remaining
    assert (
        advised.value == advised.best == pytest.approx(later / advice.remaining + (not by_chance))
    )
    repeated = solver.appraise(space, history, wasted, tries=4)
    assert repeated.best == advised.best
    assert (repeated.value < repeated.best) == by_chance


@given(positions(TINY_CODES, guesses=1), st.integers(1, 4), st.integers(0, 999))
def test_with_a_limit_on_tries_the_most_codes_are_found(position, tries, pick):
    space, secrets = position[0], fitting(*position)
    guess = secrets_of(space)[pick % space.size]
    advice, worth = (
        solver.advise(*position, tries=tries),
        solver.appraise(*position, guess, tries=tries),
    )
    most = most_found(space, secrets, tries)
    later = (most_found(space, part, tries - 1) for part in misses(space, guess, secrets).values())
    assert advice.proven
    assert advice.chance == pytest.approx(most / len(secrets)) == worth.best_chance
    assert play_out(*position, tries=tries).total() == most
    assert worth.chance == pytest.approx(((guess in secrets) + sum(later)) / len(secrets))


@pytest.mark.parametrize(("space", "tries", "guesses"), [(MASTERMIND, 5, 5626), (BULLS, 7, 26274)])
def test_a_limit_that_a_table_can_meet_loses_no_game(space, tries, guesses):
    found = play_out(space, tries=tries)
    assert (found.total(), total(found)) == (space.size, guesses)


@pytest.mark.parametrize(("length", "fewest"), [(1, 55), (2, 451)])
def test_short_codes_need_no_table(length, fewest):
    assert total(play_out(Codes(length, 10, repeats=False))) == fewest


@pytest.mark.parametrize(
    ("space", "secret", "limit"),
    [
        (Codes(8, 10, False), "31459268", 10),
        (Codes(9, 3, True), "210012210", 7),
        (MILLION, "765432", 20),
        (Numbers(0, 1_000_000, even=True), "1000000", 21),
        (MILLION, "3", 24),
    ],
)
def test_a_secret_in_a_large_space_is_found_quickly(space, secret, limit):
    history = ()
    while (move := solver.advise(space, history, tries=1000).move) != secret:
        history += ((move, space.reply(move, secret)),)
        assert len(history) < limit


@pytest.mark.parametrize(
    ("space", "history"),
    [(BULLS, (("7391", (4, 0)),)), (HOTCOLD, (("73", HOTCOLD.win), ("70", (BURNING,))))],
)
def test_after_the_win_the_secret_is_advised(space, history):
    assert solver.advise(space, history, tries=3) == solver.Advice(history[0][0], 1, True, False, 1)


@pytest.mark.parametrize("work", [0, 10**4, 10**5, 10**6])
def test_a_search_cut_short_claims_nothing_false(work):
    history = (("0123", (1, 1)), ("0456", (1, 1)))
    secrets = code_sifting.all_codes(BULLS)[code_sifting.remaining(BULLS, history)]
    planner = CodePlanner(BULLS, len(secrets), positions=5000, trials=BULLS.size, fan=2)
    planner.improve(secrets, UNLIMITED, 0)
    planner.allow(work)
    assert not planner.prove(secrets, UNLIMITED)
    assert not planner.plan(secrets, UNLIMITED).proven
    planner.allow(10**9)
    assert planner.prove(secrets, UNLIMITED)
    assert planner.plan(secrets, UNLIMITED).total == total(play_out(BULLS, history)) == 372


def test_threads_and_caches_change_no_answer():
    histories = [(("0123", (1, 1)), (guess, (0, 2))) for guess in ("4567", "1456", "1045", "2345")]
    alone = [solver.advise(BULLS, history) for history in histories]
    code_advice.advise.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.advise, itertools.repeat(BULLS), histories)) == alone
