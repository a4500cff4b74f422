"""The simplest proof of a square that is known to be certain."""

from collections.abc import Collection
from typing import NamedTuple

from parlour.games.mines.coach.proofs.chains import chain
from parlour.games.mines.coach.proofs.counting import count
from parlour.games.mines.coach.proofs.steps import Kind, Notes, Step, support
from parlour.games.mines.view import MinesView

_EASY_ONES_COMPARED = 200
_HARD_ONES_COMPARED = 8


class Proof(NamedTuple):
    """The step that settles a square, and the steps that it rests on, in order."""

    square: int
    step: Step
    earlier: tuple[Step, ...]

    @property
    def kind(self) -> Kind:
        """The hardest reasoning in it."""
        return max(step.kind for step in (*self.earlier, self.step))

    @property
    def effort(self) -> tuple[int, ...]:
        """Orders proofs from the simplest. Among chains, one without cases comes first."""
        has_cases = self.step.kind == Kind.CHAIN and not self.step.trail
        return self.kind, has_cases, len(self.step.clues), len(self.earlier), self.square


class Prover:
    """Proves squares of one position. It is told what is certain, and finds out why."""

    def __init__(self, view: MinesView) -> None:
        self.view = view
        self.notes = Notes(view)

    def prove(self, square: int, mined: bool) -> Proof:
        """The simplest proof that a square is a mine, or that it is safe."""
        notes = self.notes
        while square not in notes.known and notes.advance():
            pass
        step = (
            notes.reasons.get(square)
            or chain(notes, square, mined)
            or count(notes, self.view.mines, square)
            or self._from_everything(square, mined)
        )
        return Proof(square, step, tuple(support(step.uses, notes.reasons)))

    def simplest(self, squares: Collection[int], mined: bool = False) -> Proof:
        """The simplest proof for any of these squares, which are all safe or all mines."""
        notes, wanted = self.notes, set(squares)
        while wanted.isdisjoint(notes.reasons) and notes.advance():
            pass
        tried = [square for square in notes.reasons if square in wanted][:_EASY_ONES_COMPARED]
        if not tried:
            by_clues = sorted(wanted, key=lambda at: (-len(notes.clues.touching[at]), at))
            tried = by_clues[:_HARD_ONES_COMPARED]
        return min((self.prove(square, mined) for square in tried), key=lambda proof: proof.effort)

    def _from_everything(self, square: int, mined: bool) -> Step:
        clues, known = self.notes.clues, self.notes.known
        undecided = clues.beside(clues.touching.keys() - known.keys())
        safe, mines = ((), (square,)) if mined else ((square,), ())
        return Step(Kind.EVERYTHING, tuple(undecided), safe, mines, tuple(known))
