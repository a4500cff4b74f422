"""Grading a move that may hit a mine. This imports NumPy."""

from dataclasses import replace
from typing import Literal, NamedTuple

from parlour.core.claims import Claim, Speech
from parlour.core.coach import Judgement
from parlour.games.mines import moves
from parlour.games.mines.board import CLOSED
from parlour.games.mines.coach import advice, locality
from parlour.games.mines.coach.claims.deductions import ClueComparison, Method, SquareDeduction
from parlour.games.mines.coach.claims.guesses import Guessing, MustGuess
from parlour.games.mines.coach.claims.verdicts import (
    BoardLesson,
    CertainMine,
    Exploded,
    Fault,
    Needless,
    NoMineHit,
    Ranked,
)
from parlour.games.mines.coach.grades import SCALE
from parlour.games.mines.coach.proofs import Proof, Prover
from parlour.games.mines.solver import Analysis
from parlour.games.mines.view import MinesView

_STEPS_TOLD = 3
_NEAREST_TRIED = 20
_FAULTS: dict[Method, Fault] = {Method.ONE_CLUE: "single", Method.TWO_CLUES: "compare"}


class _Verdict(NamedTuple):
    """The part of a judgement that does not depend on how the move turned out."""

    loss: float
    risk: float
    comment: tuple[Claim | None, ...]
    remark: tuple[Claim | None, ...]
    """The comment without any square that the move leaves closed."""
    lesson: BoardLesson | None = None
    better: int | None = None
    exact: bool = True
    needless: bool = False


def judge(
    prover: Prover, move: str, squares: list[int], after: MinesView, course: float
) -> Judgement | None:
    """The worth of a move that opens these squares, or None if they are all certainly safe."""
    view = prover.view
    analysis = _analyse(prover, squares)
    risky = [square for square in squares if analysis.odds[square] > 0]
    if not risky:
        return None
    verdict = _verdict(prover, analysis, risky)
    error = verdict.loss >= SCALE.inaccuracy
    lesson = BoardLesson("chord") if move.startswith(moves.CHORD) else verdict.lesson
    fate: Claim | None = NoMineHit() if error else None
    luck = verdict.risk
    if after.exploded:
        guess: Literal["sound", "needless", "poor"] = "poor" if error else "sound"
        if verdict.needless:
            guess = "needless"
        fate = Exploded(view.shape, after.exploded.row * view.width + after.exploded.column, guess)
        # To lose by a risk that need not have been run is an error, and no fault of luck's.
        luck = 0 if verdict.needless else verdict.risk - 1
    better = [] if verdict.better is None else [verdict.better]
    return Judgement(
        verdict.loss,
        luck,
        course,
        Speech(*verdict.comment, fate),
        moves.towards_opening(view.shape, view.cells, better) if better else "",
        verdict.exact and analysis.exact,
        remark=None if after.over else Speech(*verdict.remark, fate),
        fatal=after.exploded is not None,
        lesson=Speech(lesson) if error else "",
    )


def _analyse(prover: Prover, squares: list[int]) -> Analysis:
    """The whole board's odds, or on a scattered board those of a part with a plain safe square."""
    view = prover.view
    for reach in locality.REACHES if locality.scattered(view) else ():
        nearby = locality.analyse_around(view, squares[0], reach)
        if all(nearby.odds[at] >= 0 for at in squares) and _plain_near(prover, nearby, squares[0]):
            return nearby
    return advice.analyse(view)


def _verdict(prover: Prover, analysis: Analysis, risky: list[int]) -> _Verdict:
    view = prover.view
    if mined := [square for square in risky if analysis.odds[square] == 1]:
        return _certain_mine(prover, analysis, mined[0])
    guess = replace(advice.guessing(view, analysis, risky), past=True)
    if analysis.safe:
        return _needless(prover, analysis, guess)
    riskiest = max(guess.risks, key=lambda risk: risk.share)
    forced = _forced(view, guess, riskiest.square)
    if guess.together < riskiest.share + advice.TIE:  # The others are safe whenever that one is.
        return forced
    said = (MustGuess(analysis.exact, past=True), guess)
    survival = (1 - guess.together) / (1 - riskiest.share)
    loss = max(1 - (1 - forced.loss) * survival, SCALE.inaccuracy)
    hopeless = guess.together == 1 and guess.exact
    better = advice.choose(view).move
    return _Verdict(
        loss, guess.together, said, said, BoardLesson("several"), better, hopeless, hopeless
    )


def _certain_mine(prover: Prover, analysis: Analysis, square: int) -> _Verdict:
    view = prover.view
    near = prover.settle_nearby([square])
    proof = prover.noted(square) if near else prover.certain([square], True)
    said = (CertainMine(view.shape, square), *proof.told(_STEPS_TOLD))
    better = (
        _safe_near(prover, analysis, square).square if analysis.safe else advice.choose(view).move
    )
    return _Verdict(1, 1, said, (), BoardLesson("mine"), better, needless=True)


def _needless(prover: Prover, analysis: Analysis, guess: Guessing) -> _Verdict:
    """A gamble while a square is safe is always an error, however small its risk."""
    proof = _safe_near(prover, analysis, guess.risks[0].square)
    return _Verdict(
        max(guess.together, SCALE.inaccuracy),
        guess.together,
        (guess, Needless(guess.shape, proof.square), *proof.told(_STEPS_TOLD)),
        (guess, Needless(guess.shape, None)),
        _missed(proof.key),
        proof.square,
        guess.exact,
        needless=True,
    )


def _forced(view: MinesView, guess: Guessing, square: int) -> _Verdict:
    choice = advice.choose(view)
    said = (MustGuess(choice.analysis.exact, past=True), guess)
    rating = None if square == choice.move else advice.rate(view, square)
    exact = rating.exact if rating else choice.win_chance is not None
    loss = 1 - rating.value / rating.best if rating and rating.best else 0
    if loss < advice.TIE:
        ranked = Ranked(view.shape, square, False, exact)
        toss = advice.fifty(view, choice.analysis, square)
        return _Verdict(0, guess.together, (*said, toss, ranked), (*said, ranked), exact=exact)
    rivals = advice.rivals(view, choice, square, rating)
    safer = rivals.better.share < rivals.other.share - advice.TIE
    remark = (*said, Ranked(view.shape, square, True, exact))
    lesson = BoardLesson("risk" if safer else "use")
    return _Verdict(loss, guess.together, (*said, rivals), remark, lesson, choice.move, exact)


def _safe_near(prover: Prover, analysis: Analysis, square: int) -> Proof:
    """An easy proof of a safe square that the player could have opened instead of this one."""
    view = prover.view
    if view.shape.area > Prover.SMALL_BOARD and (proof := _plain_near(prover, analysis, square)):
        return proof
    unflagged = [at for at in analysis.safe if view.cells[at] == CLOSED]
    return Prover(view).certain(unflagged or analysis.safe, False)


def _plain_near(prover: Prover, analysis: Analysis, square: int) -> Proof | None:
    nearest = locality.nearest_safe(prover.view, analysis, square, _NEAREST_TRIED)
    return next((prover.noted(safe) for safe in nearest if prover.settle_nearby([safe])), None)


def _missed(key: SquareDeduction) -> BoardLesson:
    """The advice that would have found this step."""
    if isinstance(key, ClueComparison) and key.pattern:
        return BoardLesson("pattern", key.pattern)
    return BoardLesson("count" if key.total else _FAULTS.get(key.method, "suppose"))
