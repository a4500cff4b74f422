"""What every search here is built from: bit counts, hashes, a sort and a table of positions."""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from numba import extending
from numpy.typing import NDArray

from parlour.kernels.compiler import helper, kernel

Ints = NDArray[np.int64]

UNBOUNDED = 1 << 60
KEY = 0
"""The first column of a `Memo`. Each search names the others."""


def _population(_typing: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, words: builder.ctpop(words[0])


popcount = cast(Callable[[int], int], extending.intrinsic(_population))


@helper
def mix(word: int) -> int:
    """A 63-bit hash of a word, by the finaliser of SplitMix64."""
    bits = np.uint64(word) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1)))


@helper
def ascending(values: Ints) -> Ints:
    """The indexes that sort the values, equal ones in their own order.

    A Shell sort, because NumPy's own takes Numba several seconds to compile.
    """
    order = np.empty(len(values), np.int64)
    for index in range(len(values)):
        order[index] = index
    gap = len(values)
    while gap > 1:
        gap = gap // 3 | 1
        for start in range(gap, len(values)):
            index, hole = order[start], start
            while hole >= gap:
                other = order[hole - gap]
                if values[other] < values[index] or (
                    values[other] == values[index] and other < index
                ):
                    break
                order[hole] = other
                hole -= gap
            order[hole] = index
    return order


class Memo(NamedTuple):
    """One search's hash table of positions, and the work that it may still do.

    Work is counted in replies worked out, never in seconds, so that answers do not depend on
    the machine. A table that is three quarters full counts as having no work left.
    """

    rows: Ints
    work: Ints
    room: Ints


def new_memo(positions: int, columns: int, work: int) -> Memo:
    """An empty table with room for at least this many positions."""
    size = 1 << (positions * 4 // 3).bit_length()
    return Memo(np.zeros((size, columns), np.int64), np.array([work]), np.array([size * 3 // 4]))


@kernel
def spent(memo: Memo) -> bool:
    """Whether the search must stop."""
    return bool(memo.work[0] < 0 or memo.room[0] < 0)


@kernel
def row_of(memo: Memo, key: int) -> Ints:
    """The row of a key that is not 0. A new row is all zeros after the key."""
    last = len(memo.rows) - 1
    index = key & last
    while memo.rows[index, KEY] != key and memo.rows[index, KEY] != 0:
        index = (index + 1) & last
    if memo.rows[index, KEY] == 0:
        memo.rows[index, KEY] = key
        memo.room[0] -= 1
    row: Ints = memo.rows[index]
    return row
