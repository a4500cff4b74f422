"""A smallest set of replies that no secret fits.

Each secret breaks some of the replies, and a set of replies conflicts when every secret breaks
one of them. So this is a smallest hitting set, with too many secrets to list. It is solved for a
few witnesses at a time: secrets that survive the answer join the witnesses, until none survives.
"""

from collections.abc import Callable, Sequence

from parlour.core.errors import Contradiction
from parlour.games.numbers.spaces import History

Witnesses = Callable[[History, History], list[int]]
"""For some secrets that fit the first history, a mask of the replies they break in the second."""

ROUNDS = 60
BRANCHES = 100_000


def contradiction(history: History, witnesses: Witnesses) -> Contradiction:
    """The error for a history that nothing fits."""
    clues = tuple(dict.fromkeys(history))
    conflict = _smallest_conflict(clues, witnesses)
    replies = sorted(history.index(clues[index]) for index in conflict)
    names = [f"{index + 1} ({history[index][0]})" for index in replies]
    if len(names) == 1:
        return Contradiction(f"No secret gives the reply to guess {names[0]}.", replies)
    listed = f"{', '.join(names[:-1])} and {names[-1]}"
    return Contradiction(f"No secret fits the replies to guesses {listed} together.", replies)


def _smallest_conflict(clues: History, witnesses: Witnesses) -> list[int]:
    """Past the budget, this settles for a conflict from which no reply can be dropped."""

    def survivors(chosen: Sequence[int]) -> list[int]:
        return witnesses(tuple(clues[index] for index in chosen), clues)

    cover = _Cover()
    chosen: list[int] = []
    for _ in range(ROUNDS):
        if not (masks := survivors(chosen)):
            return chosen
        cover.masks = sorted({*cover.masks, *masks}, key=lambda mask: (mask.bit_count(), mask))
        if (smallest := cover.smallest(len(chosen))) is None:
            break
        chosen = sorted(smallest)
    while masks := survivors(chosen):
        chosen.append(max(range(len(clues)), key=lambda i: sum(mask >> i & 1 for mask in masks)))
    for index in chosen.copy():
        if not survivors(rest := [other for other in chosen if other != index]):
            chosen = rest
    return chosen


class _Cover:
    """Searches for the fewest bits that meet every mask, within one budget for all searches."""

    def __init__(self) -> None:
        self.masks: list[int] = []
        self.branches = BRANCHES

    def smallest(self, at_least: int) -> list[int] | None:
        size = at_least
        while self.branches > 0:
            if (bits := self._within(self.masks, size, -1)) is not None:
                return bits
            size += 1
        return None

    def _within(self, masks: list[int], size: int, allowed: int) -> list[int] | None:
        if not masks:
            return []
        choices = masks[0] & allowed if size else 0
        if size == 1:
            for mask in masks:
                if not (choices := choices & mask):
                    break
        while choices and self.branches > 0:
            self.branches -= 1 + len(masks) // 32
            bit = choices & -choices
            missed = [mask for mask in masks if not mask & bit]
            if (bits := self._within(missed, size - 1, allowed)) is not None:
                return [bit.bit_length() - 1, *bits]
            choices ^= bit
            allowed ^= bit
        return None
