"""Grading a move on what could be known then, with luck set apart."""

from typing import NamedTuple

from parlour.core.coach import Judgement, Scale
from parlour.core.text import percent
from parlour.games.mines import moves
from parlour.games.mines.board import CLOSED
from parlour.games.mines.coach import advice
from parlour.games.mines.coach.proofs import Prover, Words, names
from parlour.games.mines.coach.teaching import why_first
from parlour.games.mines.solver import Analysis
from parlour.games.mines.view import MinesView


class _Verdict(NamedTuple):
    """The part of a judgement that does not depend on how the move turned out."""

    loss: float
    comment: str
    better: int | None = None
    exact: bool = True


def judge(before: MinesView, move: str, after: MinesView, scale: Scale) -> Judgement | None:
    """The worth of a move that opens squares. Flags are only notes, and are not judged."""
    squares = moves.opened_by(before.shape, before.cells, move)
    if not squares:
        return None
    course = 1 - after.safe_left / (before.shape.area - before.mines)
    died = after.exploded is not None
    if before.untouched:
        return _first_move(before, squares[0], died, course)
    analysis = advice.analyse(before)
    safe = set(analysis.safe)
    risky = sorted(set(squares) - safe, key=lambda square: (-analysis.odds[square], square))
    if not risky:
        proven = f"{names(before.shape, squares)} {'was' if len(squares) == 1 else 'were'}"
        return Judgement(0, 0, course, f"{proven} certain to be safe.")
    risk = float(analysis.odds[risky[0]])
    verdict = _gamble(before, analysis, risky, scale)
    exact = verdict.exact and analysis.exact and (len(risky) == 1 or risk == 1)
    comment = verdict.comment + ("" if risk == 1 else _fate(died, verdict.loss < scale.inaccuracy))
    better = _better_move(before, verdict.better)
    return Judgement(verdict.loss, risk - died, course, comment, better, exact)


def _first_move(view: MinesView, square: int, died: bool, course: float) -> Judgement:
    """No number can help with the first square, so no choice of it is an error."""
    if died:
        luck = view.mines / view.shape.area - 1
        return Judgement(0, luck, course, "No number could have warned of it. That was bad luck.")
    usual = advice.choose(view).move
    praise = "A good start."
    if square != usual:
        praise = f"Any square will do to start, though the coach likes {view.shape.name(usual)}."
    return Judgement(0, 0, course, f"{praise} {why_first(view)}")


def _gamble(view: MinesView, analysis: Analysis, risky: list[int], scale: Scale) -> _Verdict:
    """A move that may hit a mine. One that opens several squares is judged by the riskiest."""
    square = risky[0]
    if square in analysis.mined:
        prover = Prover(view)
        proof = Words(prover).tell(prover.prove(square, mined=True))
        comment = f"{view.shape.name(square)} was certain to be a mine. {proof}"
        return _Verdict(1, comment, _simplest_move(view, analysis))
    if analysis.safe:
        return _needless(view, analysis, square, scale)
    forced = _forced(view, analysis, square)
    if len(risky) == 1:
        return forced
    comment = (
        f"A guess was needed, but that was {len(risky):,} guesses at once: "
        f"{names(view.shape, sorted(risky))}. One at a time, each number helps with the next."
    )
    loss = max(forced.loss, float(analysis.odds[risky[1]]), scale.inaccuracy)
    return _Verdict(loss, comment, advice.choose(view).move, exact=False)


def _needless(view: MinesView, analysis: Analysis, square: int, scale: Scale) -> _Verdict:
    """A gamble while a square is safe is always an error, however small its risk."""
    prover = Prover(view)
    proof = prover.simplest(_unflagged(view, analysis.safe))
    comment = (
        f"{view.shape.name(square)} was a gamble: its chance of being a mine was "
        f"{advice.risk(analysis, square)}, and {view.shape.name(proof.square)} was safe. "
        f"{Words(prover).tell(proof)}"
    )
    return _Verdict(max(float(analysis.odds[square]), scale.inaccuracy), comment, proof.square)


def _forced(view: MinesView, analysis: Analysis, square: int) -> _Verdict:
    name, best = view.shape.name(square), advice.choose(view).move
    risk = advice.risk(analysis, square)
    comment = f"A guess was needed, and the chance of a mine at {name} was {risk}."
    rating = advice.rate(view, square)
    loss = 1 - rating.value / rating.best if rating.best else 0
    if square == best or loss < advice.TIE:
        return _Verdict(0, f"{comment} There was no better guess.", exact=rating.exact)
    other = view.shape.name(best)
    if rating.exact:
        why = f"It left a {percent(rating.value)} chance of winning, and {other} would have left "
        why += f"{percent(rating.best)}."
    elif analysis.odds[best] < analysis.odds[square] - advice.TIE:
        why = f"{other} was safer, at {advice.risk(analysis, best)}."
    else:
        why = f"Looking ahead, {other} promised more, at a risk of {advice.risk(analysis, best)}."
    return _Verdict(loss, f"{comment} {why}", best, rating.exact)


def _simplest_move(view: MinesView, analysis: Analysis) -> int:
    if analysis.safe:
        return Prover(view).simplest(_unflagged(view, analysis.safe)).square
    return advice.choose(view).move


def _unflagged(view: MinesView, squares: tuple[int, ...]) -> list[int]:
    """Those without a flag, if there are any."""
    return [square for square in squares if view.cells[square] == CLOSED] or list(squares)


def _fate(died: bool, sound: bool) -> str:
    if died:
        return " Hitting a mine was bad luck." if sound else " It was a mine."
    return "" if sound else " Luckily, it was safe."


def _better_move(view: MinesView, square: int | None) -> str:
    return "" if square is None else moves.towards_opening(view.shape, view.cells, [square])
