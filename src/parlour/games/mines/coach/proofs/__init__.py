"""Why a square is certain, worked out as a person would and put into words.

Nothing here uses the solver or trusts a flag.
"""

from parlour.games.mines.coach.proofs.prover import Proof, Prover
from parlour.games.mines.coach.proofs.steps import Kind, Notes, Step
from parlour.games.mines.coach.proofs.words import Words, marks, names

__all__ = ["Kind", "Notes", "Proof", "Prover", "Step", "Words", "marks", "names"]
