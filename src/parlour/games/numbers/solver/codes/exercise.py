"""A call of every kernel, on a toy space, which compiles it or loads it."""

from parlour.games.numbers.solver.codes.advice import appraise, look_ahead
from parlour.games.numbers.solver.codes.sifting import remaining, survey
from parlour.games.numbers.spaces import Codes


def run() -> None:
    toy = Codes(3, 4, repeats=True)
    survey(toy, (("001", (1, 0)),))
    appraise(toy, (), "001")
    look_ahead(toy, remaining(toy, ()))
