"""Sets of codes as the bits of one integer, with the standard library alone.

Bit n stands for the nth smallest code. Every set is built from those of the codes with a given
digit in a given place, so a reply sorts all codes at once in a few dozen operations.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from parlour.games.numbers.solver.answers import EXAMPLES, Survey
from parlour.games.numbers.spaces import Codes, CodeSpace, History, Reply

SMALL_SPACE = 10_000
"""Every standard level has at most this many codes."""

_REMEMBERED_BYTES = 30_000_000
"""For each of the two caches. In the largest space that holds the sets that a game keeps using."""
_RECENT = 6


class Narrowed(NamedTuple):
    """A history, and the set of codes that give all its replies."""

    history: History
    codes: int
    telling: tuple[int, ...]
    """The index of each reply that ruled something out, while there were several codes."""


class CodeSets:
    """Answers questions about the codes of one space, with each set of codes as an integer.

    `holding(digit, copies)` and `giving(guess, reply)` return the codes that do so, and are cached.
    """

    def __init__(self, space: CodeSpace) -> None:
        self.space = space
        self.everything = (1 << space.size) - 1
        every = Codes(space.length, space.symbols, space.repeats)
        skipped = every.size - space.size  # Those that start with 0, if they are barred.
        self.at = [[codes >> skipped for codes in place] for place in _by_place(every)]
        """For each place and digit, the codes that have the digit there."""
        remembered = functools.lru_cache(min(4096, _REMEMBERED_BYTES * 8 // space.size))
        self.holding = remembered(self._holding)
        self.giving = remembered(self._giving)
        self._unnarrowed = Narrowed((), self.everything, ())
        self._recent: tuple[Narrowed, ...] = ()

    def fitting(self, history: Iterable[tuple[str, Reply]]) -> int:
        """The codes that give all these replies."""
        return self.narrowed(tuple(history)).codes

    def narrowed(self, history: History) -> Narrowed:
        """What a history leaves. It goes on from a recent one, so a long game stays linear."""
        starts = (each for each in self._recent if each.history == history[: len(each.history)])
        start = max(starts, key=lambda each: len(each.history), default=self._unnarrowed)
        if len(start.history) == len(history):
            return start
        _, codes, telling = start
        count = codes.bit_count()
        for index in range(len(start.history), len(history)):
            if count <= 1:  # However long the history, the rest is then quick.
                code = self._only_member(codes) if count else ""
                if code and any(self.space.reply(g, code) != r for g, r in history[index:]):
                    codes = 0
                break
            fewer = codes & self.giving(*history[index])
            if fewer != codes:
                codes, count, telling = fewer, fewer.bit_count(), (*telling, index)
        found = Narrowed(history, codes, telling)
        self._recent = (*self._recent[1 - _RECENT :], found)
        return found

    def parts(self, guess: str, codes: int) -> dict[Reply, int]:
        """These codes, by their reply to a guess."""
        if codes.bit_count() == 1:
            return {self.space.reply(guess, self._only_member(codes)): codes}
        bulls = self._split(self._in_place(guess), codes)
        if not isinstance(self.space, Codes):
            return {(count,): part for count, part in bulls.items()}
        found = self._split(self._anywhere(guess), codes)
        parts = {(b, total - b): bulls[b] & found[total] for b in bulls for total in found}
        return {reply: part for reply, part in parts.items() if part}

    def members(self, codes: int, most: int) -> Iterator[str]:
        """Yield the `most` smallest of these codes, ascending."""
        for _ in range(min(most, codes.bit_count())):
            lowest = codes & -codes
            yield self._only_member(lowest)
            codes ^= lowest

    def survey(self, codes: int) -> Survey:
        """Return how many these codes are, some examples, and what they have in common."""
        digits = range(self.space.symbols)
        places = tuple("".join(str(d) for d in digits if codes & at[d]) for at in self.at)
        present = "".join(str(d) for d in digits if codes & self.holding(d, 1) == codes)
        return Survey(codes.bit_count(), tuple(self.members(codes, EXAMPLES)), places, present)

    def _only_member(self, codes: int) -> str:
        return self.space.secret(codes.bit_length() - 1)

    def _holding(self, digit: int, copies: int) -> int:
        """The codes that have a digit at least so many times."""
        at_least = [self.everything] + [0] * copies
        for seen, place in enumerate(self.at, 1):
            too_few = max(copies - (len(self.at) - seen) - 1, 0)  # To reach `copies` by the end.
            for count in range(min(copies, seen), too_few, -1):
                at_least[count] |= at_least[count - 1] & place[digit]
        return at_least[copies]

    def _giving(self, guess: str, reply: Reply) -> int:
        """The set of all codes that give this reply to a guess."""
        codes = self._split(self._in_place(guess), self.everything).get(reply[0], 0)
        if isinstance(self.space, Codes):
            return self._split(self._anywhere(guess), codes).get(sum(reply), 0)
        return codes

    def _in_place(self, guess: str) -> list[int]:
        """For each place, the set of codes that have the guess's digit there."""
        return [place[int(digit)] for place, digit in zip(self.at, guess, strict=True)]

    def _anywhere(self, guess: str) -> list[int]:
        """For each digit of the guess, the set of codes in which it counts as a bull or a cow."""
        return [self.holding(int(d), guess[: at + 1].count(d)) for at, d in enumerate(guess)]

    @staticmethod
    def _split(sets: list[int], codes: int) -> dict[int, int]:
        """The codes by how many of the sets they are in, counted in binary for all at once."""
        planes = [0] * len(sets).bit_length()
        for carry in sets:
            for bit, plane in enumerate(planes):
                planes[bit], carry = plane ^ carry, plane & carry
        parts = {0: codes}
        for bit, plane in enumerate(planes):
            ones = {count | 1 << bit: part & plane for count, part in parts.items()}
            zeros = {count: part ^ ones[count | 1 << bit] for count, part in parts.items()}
            parts = {count: part for count, part in (zeros | ones).items() if part}
        return dict(sorted(parts.items()))


def sets_of(space: CodeSpace) -> CodeSets:
    """A space's sets. Those of a large one take up to 100 MB, so only one such is kept."""
    return _small_sets(space) if space.size <= SMALL_SPACE else _large_sets(space)


_small_sets = functools.lru_cache(maxsize=16)(CodeSets)
_large_sets = functools.lru_cache(maxsize=1)(CodeSets)


def _by_place(space: Codes) -> list[list[int]]:
    """Return, for each place and digit, the set of codes that have the digit there.

    Codes in order are each first digit in turn, followed by every shorter code of the other digits.
    """
    length, symbols, repeats = space.length, space.symbols, space.repeats
    run = space.size // symbols
    places = [[((1 << run) - 1) << digit * run for digit in range(symbols)]]
    if length == 1:
        return places
    shorter = Codes(length - 1, symbols if repeats else symbols - 1, repeats)
    for later in _by_place(shorter):
        places.append([0] * symbols)
        for first in range(symbols):
            rest = [digit for digit in range(symbols) if repeats or digit != first]
            for digit, codes in zip(rest, later, strict=True):
                places[-1][digit] |= codes << first * run
    return places
