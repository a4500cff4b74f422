"""Proofs from the count of mines."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.games.mines.coach.proofs.steps import Kind, Notes, Step

_STARTS_TRIED = 20


class _Need(NamedTuple):
    """A clue still needs `mines` mines among `squares`."""

    clue: int
    mines: int
    squares: frozenset[int]


def count(notes: Notes, total: int, square: int) -> Step | None:
    """A proof that clues which share no square leave no mines for the rest, or only mines."""
    unknown = notes.clues.touching.keys() - notes.known.keys()
    left = total - sum(notes.known.values())
    for needs in _packings(_needs(notes, square)):
        clues = tuple(sorted(need.clue for need in needs))
        rest = tuple(sorted(unknown.difference(*(need.squares for need in needs))))
        spare = left - sum(need.mines for need in needs)
        if spare in (0, len(rest)):
            safe, mined = ((), rest) if spare else (rest, ())
            return Step(Kind.COUNT, clues, safe, mined, tuple(notes.known))
    return None


def _needs(notes: Notes, without: int) -> list[_Need]:
    needs = []
    for clue, number in notes.clues.number.items():
        _, mined, unknown = notes.clues.split(clue, notes.known)
        if unknown and without not in unknown:
            needs.append(_Need(clue, number - len(mined), frozenset(unknown)))
    return sorted(needs, key=lambda need: (len(need.squares) / need.mines, need.clue))


def _packings(needs: list[_Need]) -> Iterator[list[_Need]]:
    """Sets of needs that share no square: none at all, then greedy ones from several starts."""
    yield []
    for start in range(min(len(needs), _STARTS_TRIED)):
        chosen: list[_Need] = []
        taken: set[int] = set()
        for need in needs[start:] + needs[:start]:
            if taken.isdisjoint(need.squares):
                chosen.append(need)
                taken |= need.squares
        yield chosen
