"""What the coach says of a decision once it has looked ahead."""

from parlour.core.claims import Claim, Speech
from parlour.games.property.coach import figures
from parlour.games.property.coach.decision import Decision
from parlour.games.property.coach.reasoning import reason_for
from parlour.games.property.solver import appraise
from parlour.games.property.solver.appraisal import Appraisal


def weigh(at: Decision) -> Appraisal:
    return appraise(at.rules, at.position, thorough=True)


def recommendation(at: Decision) -> Speech:
    """The best move and one plain reason, or the moves that are too close to call."""
    found = weigh(at)
    if rivals := tuple(rival.move for rival in found.rivals):
        return Speech(figures.CloseCall(at, found, rivals), figures.Leaning(at, found))
    return Speech(figures.Best(at, found), reason_for(at, found, found.prospects[1].move))


def is_error(at: Decision, move: str) -> bool:
    """Whether a move is clearly worse than another, and is not what `best` itself would play."""
    return weigh(at).of(move).clearly_worse and move != appraise(at.rules, at.position).best.move


def comparison(at: Decision, move: str) -> tuple[Claim, ...]:
    """How a move compares with the best one, and why."""
    found = weigh(at)
    if is_error(at, move):
        return figures.Better(at, found, move), reason_for(at, found, move)
    if found.of(move).clearly_worse:
        return (figures.QuickPick(at, found, move),)
    if found.rivals:
        return (figures.CloseCall(at, found, tuple(rival.move for rival in found.rivals)),)
    return recommendation(at).claims
