"""One move as a review keeps it: plain words and numbers, so that a long game stays small."""

import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from parlour.core.claims import why_of
from parlour.core.coach import Coach, Grade, Judgement, Scale
from parlour.core.match import Turn

ERRORS: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")

_LOWEST_MARK = 5.0
_MOST_WITH_AN_ERROR = 99.0


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """One judged move. docs/review.md describes its fields, which are those of the JSON.

    It is counted in three ways: by `number`, `place` and `move_number`. The package's docstring
    defines loss, weight, luck and course.
    """

    number: int
    """Its count among the reviewed moves alone, from 1. `Review.key_move` refers to this."""
    place: int
    """Its index in the log, from 0: what `Session.retry` and `study` take."""
    player: str
    move: str
    grade: Grade
    better: str
    """The best move, or "" where that is this one."""
    loss: float
    weight: float
    """The loss that it is graded by, which `Scale.weight` may have raised or lowered."""
    luck: float
    course: float
    exact: bool
    comment: str
    words: str
    """The move as a person would say it."""
    better_words: str
    luck_words: str
    """Empty where the luck was slight, and where an error alone lost the game on the spot."""
    graded: bool
    """False for a move that was no choice, and is reviewed only for its luck."""
    fatal: bool
    """Whether this very move lost the game."""
    chance_lost: float | None
    lesson: str
    theme: str
    """For an error, the idea that was missed."""
    worth_practising: bool
    move_number: int
    """Its number as the game counts moves, ungraded ones included. This is what people read."""
    luck_came: str = ""
    """How `luck_words` end, where the luck was not the move's own outcome."""
    why: str = ""
    """The proof or the figures that `comment` leaves out."""
    praise: str = ""
    merit: int = 0
    """How much its `praise` is worth, beside that of the game's other moves."""
    seconds: float | None = None
    """The time of play that it took, with any ungraded moves just before it. None if unknown."""

    @property
    def is_error(self) -> bool:
        return self.grade in ERRORS

    @property
    def had_luck(self) -> bool:
        """Whether its luck, good or bad, is worth pointing at."""
        return bool(self.luck_words)


def grade_turn(
    coach: Coach[Any], scale: Scale, turn: Turn, player: str, move_number: int
) -> ReviewedMove | None:
    """Have the coach judge a move. Returns None if it is not one that the coach judges.

    `move_number` is the game's own count, which includes moves that are not reviewed. The move's
    `number` is left at 1, for the caller to replace.
    """
    move = turn.event.move
    found = coach.judge(turn.before, move, turn.after)
    if not found:
        return None
    weight = scale.weight(found)
    grade = scale.grade(weight)
    luck = _luck_words(found, scale)
    return ReviewedMove(
        number=1,
        move_number=move_number,
        place=turn.place,
        player=player,
        move=move,
        grade=grade,
        better=found.better,
        loss=found.loss,
        weight=weight,
        luck=found.luck,
        course=found.course,
        exact=found.exact,
        comment=str(found.comment),
        words=f"{coach.move_words(turn.before, move)} {found.wording.when}".rstrip(),
        better_words=str(coach.move_words(turn.before, found.better)) if found.better else "",
        luck_words=f"{luck} {found.luck_detail.came}".rstrip() if luck else "",
        graded=found.graded,
        fatal=found.stakes.fatal,
        chance_lost=found.stakes.chance_lost,
        lesson=sys.intern(str(found.wording.lesson)),
        theme=found.theme if grade in ERRORS else "",
        worth_practising=scale.worth_practising(found),
        luck_came=found.luck_detail.came,
        why=" ".join(why_of(found.comment)),
        praise=sys.intern(str(found.wording.praise)),
        merit=found.wording.merit,
    )


def _luck_words(found: Judgement, scale: Scale) -> str:
    """Return words such as `unlucky`, or "" if the luck is slight or an error is to blame."""
    luck = found.luck
    if found.luck_detail.fluke:
        return "lucky"
    blamed = scale.errors_last and scale.weight(found) >= scale.inaccuracy
    if found.stakes.fatal and (luck >= 0 or blamed):
        return ""
    if not found.stakes.fatal and abs(luck) < scale.inaccuracy:
        return ""
    if found.luck_detail.ordinary and not found.stakes.fatal:
        return "ordinary bad luck"
    if abs(luck) < scale.blunder:
        return "a little lucky" if luck > 0 else "a little unlucky"
    return "lucky" if luck > 0 else "unlucky"


def accuracy(moves: Sequence[ReviewedMove], scale: Scale) -> float | None:
    """Return one player's accuracy from 0 to 100, or None if none of the moves is graded.

    Each graded move's mark is 100, halved for every `scale.mistake` of weight. The result is the
    average of the marks' mean and their harmonic mean, so that many easy moves cannot bury one
    blunder.
    """
    marks = [max(_LOWEST_MARK, 100 * 0.5 ** (m.weight / scale.mistake)) for m in moves if m.graded]
    if not marks:
        return None
    blend = round((statistics.fmean(marks) + statistics.harmonic_mean(marks)) / 2, 1)
    return min(blend, _MOST_WITH_AN_ERROR) if any(move.is_error for move in moves) else blend


def worst_error(moves: Sequence[ReviewedMove]) -> ReviewedMove | None:
    """Return the error of most weight, or None. A tie goes to a fatal one, then to the first."""
    errors = (move for move in moves if move.is_error)
    return max(errors, key=lambda move: (move.weight, move.fatal), default=None)


def greatest_luck(moves: Sequence[ReviewedMove], sign: int = 0) -> ReviewedMove | None:
    """Return the luckiest move for `sign` 1, the unluckiest for -1, and the greater for 0.

    Returns None if no move had such luck worth pointing at.
    """
    notable = (move for move in moves if move.had_luck and move.luck * sign >= 0)
    return max(notable, key=lambda move: abs(move.luck), default=None)
