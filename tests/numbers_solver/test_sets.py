"""Sets of codes agree with trying every code, whatever was asked before."""

import random

import pytest

from parlour.games.numbers import solver
from parlour.games.numbers.solver.codes.sets import SMALL_SPACE, CodeSets, sets_of
from parlour.games.numbers.spaces import Codes, Matches


def by_trying_every_code(space, history):
    """The set of codes that fit, and the replies that ruled some out while there were several."""
    left, telling = list(range(space.size)), []
    for index, (guess, reply) in enumerate(history):
        fewer = [at for at in left if space.reply(guess, space.secret(at)) == reply]
        if len(left) > max(len(fewer), 1):
            telling.append(index)
        left = fewer
    return sum(1 << at for at in left), tuple(telling)


def random_history(space, draws, length):
    """Replies about one secret, and now and then about another."""
    secret, other, *guesses = (space.secret(draws.randrange(space.size)) for _ in range(length + 2))
    return tuple((g, space.reply(g, other if draws.random() < 0.1 else secret)) for g in guesses)


@pytest.mark.parametrize("space", [Codes(3, 5, False), Codes(3, 4, True), Matches(2)])
def test_a_history_leaves_the_same_codes_in_any_order_of_asking(space):
    sets, draws = CodeSets(space), random.Random(1)
    for _ in range(30):
        whole = random_history(space, draws, 9)
        for length in draws.choices(range(len(whole) + 1), k=8):
            history = whole[:length]
            assert sets.narrowed(history) == (history, *by_trying_every_code(space, history))


def test_a_long_game_reads_each_reply_once():
    space = Matches(4)
    sets, read = CodeSets(space), []
    giving = sets.giving
    sets.giving = lambda *entry: read.append(entry) or giving(*entry)
    history = tuple((str(guess), space.reply(str(guess), "9876")) for guess in range(1000, 1060))
    for length in range(1, len(history) + 1):
        assert sets.fitting(history[:length]) & sets.fitting(history[: length - 1])
    assert tuple(read) == history


@pytest.mark.parametrize("space", [Codes(5, 7, True), Matches(5)])
def test_a_large_space_sorts_what_is_left_as_its_sets_would(space):
    assert space.size > SMALL_SPACE
    history = (("11234", space.reply("11234", "41236")),)
    parts = sets_of(space).parts("12341", sets_of(space).fitting(history))
    sizes = [(reply, part.bit_count()) for reply, part in parts.items()]
    assert list(solver.part_sizes(space, history, "12341").items()) == sizes
