"""Proofs that suppose the opposite, and follow it from clue to clue until one breaks."""

from collections import ChainMap, deque
from collections.abc import Container
from dataclasses import replace

from parlour.games.mines.coach.claims.deductions import Chain, SquareDeduction
from parlour.games.mines.coach.proofs.notes import Notes, support

_CLUE_READINGS = 100
"""The work allowed for one square."""


def chain(notes: Notes, square: int, mined: bool, allowed: Container[int]) -> Chain | None:
    """A proof from the allowed clues, one at a time, that a square is a mine or is safe."""
    clues = notes.clues
    values = ChainMap({square: not mined}, notes.known)
    reasons: dict[int, SquareDeduction] = {}
    queue = deque(at for at in clues.beside([square]) if at in allowed)
    for _ in range(_CLUE_READINGS):
        if not queue:
            break
        clue = clues.read(queue.popleft(), values)
        if not 0 <= clue.needs <= len(clue.room):
            links = _links(clue.mines if clue.needs < 0 else clue.cleared, reasons)
            cited = dict.fromkeys([*(link.cited[0] for link in links), clue.square])
            read = tuple(clues.read(at, notes.known) for at in cited)
            safe, mines = ((), (square,)) if mined else ((square,), ())
            return Chain(clues.shape, read, safe, mines, links, clue)
        if step := clues.alone(clue):
            values.update(dict.fromkeys(clue.room, bool(step.mined)))
            reasons |= dict.fromkeys(clue.room, step)
            queue += (at for at in clues.beside(clue.room) if at in allowed)
    return None


def _links(
    culprits: tuple[int, ...], reasons: dict[int, SquareDeduction]
) -> tuple[SquareDeduction, ...]:
    """The steps that lead to these squares, each cut down to what the later ones use."""
    steps = support(culprits, reasons)
    used = set(culprits).union(*(step.given for step in steps))

    def kept(step: SquareDeduction, squares: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(at for at in squares if at in used and reasons.get(at) is step)

    return tuple(replace(s, safe=kept(s, s.safe), mined=kept(s, s.mined)) for s in steps)
