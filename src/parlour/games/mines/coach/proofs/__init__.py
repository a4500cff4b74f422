"""Why a square is certain, worked out as a person would.

Nothing here uses the solver or trusts a flag.
"""

from parlour.games.mines.coach.proofs.notes import Notes
from parlour.games.mines.coach.proofs.prover import Proof, Prover

__all__ = ["Notes", "Proof", "Prover"]
