"""Proofs from the count of mines."""

from collections.abc import Iterator

from parlour.games.mines.board import UNOPENED, showing
from parlour.games.mines.coach.claims.deductions import Count, SquareClue
from parlour.games.mines.coach.proofs.notes import Notes

_STARTS_TRIED = 20


def counts(notes: Notes, clues: list[SquareClue], total: int) -> Iterator[Count]:
    """Proofs that clues which share no square leave no mines for the rest, or only mines."""
    unknown = set(showing(notes.clues.cells, UNOPENED)) - notes.known.keys()
    found = tuple(sorted(square for square, mined in notes.known.items() if mined))
    by_density = sorted(clues, key=lambda clue: (len(clue.room) / clue.needs, clue.square))
    for chosen in _packings(by_density):
        spare = total - len(found) - sum(clue.needs for clue in chosen)
        outside = len(unknown) - sum(len(clue.room) for clue in chosen)
        if outside and spare in (0, outside):
            rest = tuple(sorted(unknown.difference(*(clue.room for clue in chosen))))
            safe, mined, cleared = ((), rest, tuple(notes.safe())) if spare else (rest, (), ())
            yield Count(
                notes.clues.shape, tuple(sorted(chosen)), safe, mined, total, found, cleared
            )


def _packings(clues: list[SquareClue]) -> Iterator[list[SquareClue]]:
    """Sets of clues that share no square: none at all, then greedy ones from several starts."""
    yield []
    for start in range(min(len(clues), _STARTS_TRIED)):
        chosen: list[SquareClue] = []
        taken: set[int] = set()
        for clue in clues[start:] + clues[:start]:
            if taken.isdisjoint(clue.room):
                chosen.append(clue)
                taken.update(clue.room)
        yield chosen
