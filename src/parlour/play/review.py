"""A game's review: each move judged on what could be known then, and luck told from skill."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from parlour.core.analysis import Progress
from parlour.core.blocks import Screen
from parlour.core.coach import Grade, Judgement, Scale
from parlour.core.game import RESIGN
from parlour.core.text import listed, plural
from parlour.play.match import Match, Turn
from parlour.play.session import Session

ERRORS: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")

_LOWEST_MARK = 5.0


@dataclass(frozen=True)
class ReviewedMove:
    number: int
    """Its place among the reviewed moves, from 1."""
    place: int
    """Its place in the log: what `Session.retry` and `position` take."""
    player: str
    move: str
    grade: Grade
    better: str
    loss: float
    luck: float
    course: float
    exact: bool
    comment: str


@dataclass(frozen=True)
class Standing:
    """How one player did. `loss` and `luck` are totals in the review's unit."""

    player: str
    accuracy: float
    loss: float
    luck: float
    verdict: str


@dataclass(frozen=True)
class Review:
    id: int | None
    game: str
    summary: str
    unit: str
    course: str
    """The title of a chart of the moves' `course`."""
    accuracy: float | None
    """The first player's, from 0 to 100. None where there was no decision to judge."""
    luck: float
    key_move: int | None
    """The number of the move that mattered most: the worst error, or else the greatest luck."""
    standings: tuple[Standing, ...]
    moves: tuple[ReviewedMove, ...]


def review(session: Session, progress: Progress | None = None) -> Review:
    """Review the people's moves, or the computer's where the people made no decisions.

    Reviewing a game that is not over is a kind of hint, and marks it as assisted.
    `progress` is called before each move is judged, and may raise an error to stop the review.
    """
    match = session.match
    if not match.outcome:
        session.mark_assisted()
    scale = match.game.coach().scale(session.view)
    everyone = range(len(match.seats))
    judged = _judged(match, match.people, progress) or _judged(match, everyone, progress)
    moves = tuple(
        ReviewedMove(
            number=number,
            place=step.place,
            player=match.seats[step.event.actor].name,
            move=step.event.move,
            grade=scale.grade(judgement.loss),
            better=judgement.better,
            loss=judgement.loss,
            luck=judgement.luck,
            course=judgement.course,
            exact=judgement.exact,
            comment=judgement.comment,
        )
        for number, (step, judgement) in enumerate(judged, 1)
    )
    standings = tuple(
        _standing([move for move in moves if match.events[move.place].actor == seat], scale)
        for seat in sorted({step.event.actor for step, _ in judged})
    )
    key = max(
        moves, key=lambda move: (move.grade in ERRORS and move.loss, abs(move.luck)), default=None
    )
    return Review(
        id=session.id,
        game=match.game.id,
        summary=match.outcome.summary if match.outcome else "This game is not finished.",
        unit=scale.unit,
        course=scale.course,
        accuracy=standings[0].accuracy if standings else None,
        luck=standings[0].luck if standings else 0.0,
        key_move=key.number if key else None,
        standings=standings,
        moves=moves,
    )


def position(session: Session, place: int) -> Screen:
    """The screen that the player had just before the event at this place in the log."""
    match = session.match.rewound(place)
    return Screen(Session.of(match).screen().blocks)


def amount(value: float, unit: str, *, signed: bool = False) -> str:
    """A loss or some luck, in words."""
    sign = "+" if signed else ""
    if unit == "chance":
        return f"{100 * value:{sign}z.1f} points"
    return f"{value:{sign}z.2f} guesses" if unit == "guesses" else f"{value:{sign}z,.0f}"


def _judged(
    match: Match, seats: Sequence[int], progress: Progress | None
) -> list[tuple[Turn, Judgement]]:
    coach, judged = match.game.coach(), []
    for step in match.steps():
        if step.event.actor in seats and step.event.move != RESIGN:
            if progress:
                progress(step.place, len(match.events))
            if judgement := coach.judge(step.before, step.event.move, step.after):
                judged.append((step, judgement))
    return judged


def _standing(moves: list[ReviewedMove], scale: Scale) -> Standing:
    loss, luck = sum(move.loss for move in moves), sum(move.luck for move in moves)
    verdict = f"{_skill(moves, loss, scale)} {_fortune(luck, scale)}"
    return Standing(moves[0].player, _accuracy(moves, scale), loss, luck, verdict)


def _accuracy(moves: list[ReviewedMove], scale: Scale) -> float:
    """Each move's mark is 100, halved for every `mistake` of loss.

    The marks' harmonic mean is blended in so that many easy moves cannot bury one blunder.
    """
    marks = [max(_LOWEST_MARK, 100 * 0.5 ** (move.loss / scale.mistake)) for move in moves]
    return round((statistics.fmean(marks) + statistics.harmonic_mean(marks)) / 2, 1)


def _of_what(scale: Scale) -> str:
    return {"chance": " of winning chance", "money": " in net worth"}.get(scale.unit, "")


def _skill(moves: list[ReviewedMove], loss: float, scale: Scale) -> str:
    counts = {grade: sum(move.grade == grade for move in moves) for grade in ERRORS}
    errors = [
        plural(count, grade, "inaccuracies" if grade == "inaccuracy" else "")
        for grade, count in counts.items()
        if count
    ]
    if not errors:
        return "Skill: no errors." if loss else "Skill: every move was the best."
    return f"Skill: {listed(errors)} cost {amount(loss, scale.unit)}{_of_what(scale)}."


def _fortune(luck: float, scale: Scale) -> str:
    if abs(luck) < scale.inaccuracy:
        return "Luck: about even."
    kind, verb = (
        ("good", "saved" if scale.unit == "guesses" else "added") if luck > 0 else ("bad", "cost")
    )
    return f"Luck: {kind}, it {verb} {amount(abs(luck), scale.unit)}{_of_what(scale)}."
