"""Which secrets remain, and which replies conflict when none does."""

import itertools

import pytest
from hypothesis import assume, given
from numbers_solver.plain import BULLS, CODES, TINY_CODES, fitting, numbers, positions, secrets_of

from parlour.core.errors import Contradiction
from parlour.games.numbers import solver
from parlour.games.numbers.solver import conflict
from parlour.games.numbers.spaces import BURNING, COLD, CORRECT, Codes, Numbers


@given(positions(CODES))
def test_a_survey_of_codes(position):
    secrets, survey = fitting(*position), solver.survey(*position)
    assert (survey.remaining, survey.examples) == (len(secrets), secrets[:24])
    assert survey.places == tuple("".join(sorted(set(at))) for at in zip(*secrets, strict=True))
    assert set(survey.present) == set.intersection(*map(set, secrets))
    assert solver.candidate(*position, len(secrets) - 1) == secrets[-1]


@given(positions(numbers(widest=3000, highest=300)))
def test_a_survey_of_numbers(position):
    secrets, survey = fitting(*position), solver.survey(*position)
    assert (survey.remaining, survey.examples) == (len(secrets), secrets[:24])
    assert [n for first, last in survey.ranges for n in range(first, last + 1)] == [
        int(secret) for secret in secrets
    ]
    assert all(left[1] + 1 < right[0] for left, right in itertools.pairwise(survey.ranges))
    assert solver.candidate(*position, len(secrets) - 1) == secrets[-1]


@pytest.mark.parametrize("even", [False, True])
def test_every_ragged_edge_is_where_the_rules_put_it(even):
    space = Numbers(0, 170, even)
    for guess in secrets_of(space):
        for heat in {space.reply(guess, secret) for secret in secrets_of(space)}:
            runs = solver.survey(space, ((guess, heat),)).ranges
            listed = tuple(str(n) for first, last in runs for n in range(first, last + 1))
            assert listed == fitting(space, ((guess, heat),))


def test_seven_equal_digits_can_be_won():
    space = Codes(7, 10, repeats=True)
    assert solver.survey(space, (("4444444", (7, 0)),)).examples == ("4444444",)
    assert solver.survey(space, (("4444444", (6, 0)),)).remaining == 7 * 9


def conflict_in(space, history):
    with pytest.raises(Contradiction) as caught:
        solver.survey(space, history)
    return caught.value.replies


@given(positions(TINY_CODES | numbers(widest=60, highest=40), guesses=7, truthful=False))
def test_a_conflict_is_a_smallest_one(position):
    space, history = position
    assume(not fitting(space, history))
    replies = conflict_in(space, history)
    assert not fitting(space, [history[index] for index in replies])
    assert all(fitting(space, fewer) for fewer in itertools.combinations(history, len(replies) - 1))


def test_one_lie_among_hundreds_of_replies():
    guesses = secrets_of(BULLS)[::17]
    history = [(guess, BULLS.reply(guess, "7391")) for guess in guesses]
    history[200] = (guesses[200], (0, 0))
    assert BULLS.reply(guesses[200], "7391") != (0, 0)
    replies = conflict_in(BULLS, tuple(history))
    assert len(replies) == 2
    assert 200 in replies


@pytest.mark.parametrize("budget", ["ROUNDS", "BRANCHES"])
def test_past_its_budget_a_conflict_has_no_needless_reply(monkeypatch, budget):
    history = (("0123", (1, 1)), ("0456", (0, 1)), ("4567", (0, 0)), ("0145", (0, 3)))
    monkeypatch.setattr(conflict, budget, 0)
    chosen = [history[index] for index in conflict_in(BULLS, history)]
    assert not fitting(BULLS, chosen)
    assert all(fitting(BULLS, fewer) for fewer in itertools.combinations(chosen, len(chosen) - 1))


@pytest.mark.parametrize(
    "ask",
    [
        solver.survey,
        solver.advise,
        lambda space, history: solver.candidate(space, history, 0),
        lambda space, history: solver.appraise(space, history, history[0][0]),
    ],
)
@pytest.mark.parametrize(
    ("space", "history"),
    [
        (BULLS, (("1234", (0, 0)), ("5678", (2, 0)), ("1234", (0, 0)), ("4321", (4, 0)))),
        (
            Numbers(50, 500, even=False),
            (("200", (COLD,)), ("90", (BURNING,)), ("200", (COLD,)), ("201", (CORRECT,))),
        ),
    ],
)
def test_every_question_names_the_conflict(ask, space, history):
    with pytest.raises(Contradiction, match=r"guesses \d \(\d+\) and 4 ") as caught:
        ask(space, history)
    assert not fitting(space, [history[index] for index in caught.value.replies])
