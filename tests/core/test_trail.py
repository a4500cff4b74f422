"""A trail reads as the tuple that it stands for."""

import functools

import pytest

from parlour.core.trail import Trail


def trail_of(items):
    return functools.reduce(Trail.plus, items, Trail())


@pytest.mark.parametrize("length", [0, 1, 255, 256, 257, 512, 600])
def test_a_trail_agrees_with_a_tuple(length):
    items = tuple(range(length))
    trail = trail_of(items)
    assert (tuple(trail), len(trail), trail[3:9]) == (items, length, items[3:9])
    assert [trail[n] for n in range(-length, length)] == [*items, *items]
    assert all(trail.last(count) == items[-count:] for count in (1, 40, 256, 300, 1000))
    for index in {0, 255, 256, length - 1} & set(items):
        assert trail.through(index) == trail_of(items[: index + 1])
        assert trail.with_item(index, "x") == trail_of("x" if n == index else n for n in items)
    with pytest.raises(IndexError):
        trail[length]


def test_one_more_item_shares_the_full_pages_and_leaves_the_trail_as_it_was():
    trail = trail_of(range(600))
    assert trail.plus("a").pages is trail.pages
    assert (trail.plus("a")[-1], trail.plus("b")[-1], trail[-1]) == ("a", "b", 599)
