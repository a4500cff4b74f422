"""How a review opens: what decided the game, whether luck or error, and the one thing to learn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from parlour.core.claims import Claim, Speech
from parlour.core.coach import Scale
from parlour.core.game import Result
from parlour.play.grading import ReviewedMove, greatest_luck, worst_error
from parlour.play.verdicts import net_luck

Ending = Result | Literal["resigned", "stopped", "unfinished"]
"""How a game ended for one player. It is `stopped` where somebody else gave it up."""

_LONGEST_MOVE = 30
_FINISHES = {"win": "won", "loss": "lost", "draw": "drew"}


def _cited(move: ReviewedMove) -> str:
    return f"move {move.number:,}" + f" ({move.words})" * (len(move.words) <= _LONGEST_MOVE)


def _an_error(move: ReviewedMove) -> str:
    return f"{'an' if move.grade == 'inaccuracy' else 'a'} {move.grade} at {_cited(move)}"


def _who(player: str) -> str:
    return "The computer" if player == "Computer" else player


def _whom(player: str) -> str:
    return {"You": "you", "Computer": "the computer"}.get(player, player)


@dataclass(frozen=True)
class NothingToJudge(Claim):
    def words(self) -> str:
        return "This game has no decision for the coach to judge."


@dataclass(frozen=True)
class Decider(Claim):
    """What decided one player's game. `move` is the one that the words name, if any."""

    player: str
    ending: Ending
    move: ReviewedMove | None

    @property
    def _finish(self) -> str:
        return f"{_who(self.player)} {_FINISHES[self.ending]}"


@dataclass(frozen=True)
class FatalError(Decider):
    move: ReviewedMove

    def words(self) -> str:
        return f"{self._finish} through an error: {_an_error(self.move)} ended the game."


@dataclass(frozen=True)
class FatalLuck(Decider):
    move: ReviewedMove

    def words(self) -> str:
        return f"{self._finish} to bad luck: {_cited(self.move)} was a fair risk that went wrong."


@dataclass(frozen=True)
class Flawless(Decider):
    """No errors. `move` had the most of the luck, where that was good or bad on the whole."""

    def words(self) -> str:
        if not self.move:
            return f"{self._finish} with no errors, and owed nothing much to luck."
        luck = "luck helped" if self.move.luck > 0 else "in spite of bad luck"
        most = f"most of all at move {self.move.number:,}"
        return f"{self._finish} with no errors, and {luck}, {most}."


@dataclass(frozen=True)
class BadLuck(Decider):
    """A loss with no errors, in which `move` had the worst of the luck."""

    move: ReviewedMove

    def words(self) -> str:
        worst = f"the worst of it came at move {self.move.number:,}"
        return f"{self._finish} to bad luck, with no errors: {worst}."


@dataclass(frozen=True)
class Outdone(Decider):
    """A loss with neither errors nor bad luck."""

    def words(self) -> str:
        return f"{self._finish} with no errors: sometimes even good play is not enough."


@dataclass(frozen=True)
class Costly(Decider):
    """A loss with errors, of which `move` is the worst."""

    move: ReviewedMove
    blame: Literal["errors", "both", "luck"]
    alone: bool
    """Whether it was the only error."""

    def words(self) -> str:
        error = _an_error(self.move)
        if self.blame == "luck":
            return f"{self._finish} mostly to bad luck, though {error} did not help."
        if self.blame == "both":
            errors = "an error:" if self.alone else "errors, above all"
            return f"{self._finish} through both bad luck and {errors} {error}."
        return (
            f"{self._finish} through {'an error:' if self.alone else 'errors, above all'} {error}."
        )


@dataclass(frozen=True)
class Survived(Decider):
    """A win or a draw with errors, of which `move` is the worst."""

    move: ReviewedMove
    lucky: bool
    alone: bool

    def words(self) -> str:
        errors = _an_error(self.move) if self.alone else f"errors, above all {_an_error(self.move)}"
        return f"{self._finish}{', with help from luck,' * self.lucky} in spite of {errors}."


@dataclass(frozen=True)
class Undecided(Decider):
    """A game that was not played out. `move` is the worst error."""

    def words(self) -> str:
        errors = _an_error(self.move) if self.move else "no errors"
        if self.ending == "resigned":
            return f"{_who(self.player)} gave the game up, having made {errors}."
        if self.ending == "stopped":
            return (
                f"The game was given up early, and by then {_whom(self.player)} had made {errors}."
            )
        has = "have" if self.player == "You" else "has"
        return f"Nothing is decided yet, and so far {_whom(self.player)} {has} made {errors}."


@dataclass(frozen=True)
class LuckAlone(Decider):
    """A game that ended before the player had a decision to make."""

    def words(self) -> str:
        return f"{self._finish} without a decision to make, so skill played no part."


@dataclass(frozen=True)
class Lesson(Claim):
    """The coach's advice on an error. It is `named` if the words before it have just done that."""

    move: ReviewedMove
    named: bool

    def words(self) -> str:
        move = self.move
        if move.lesson:
            lead = "The lesson" if self.named else f"The lesson of {_an_error(move)}"
            return f"{lead}: {move.lesson}"
        at = f"move {move.number:,}" if self.named else _cited(move)
        if move.better:
            return f"At {at}, {move.better_words} would have been better."
        return f"Look at {at} again to see what went wrong."


@dataclass(frozen=True)
class NoLesson(Claim):
    """What is left to say to a player who made no error."""

    ending: Ending
    computer: bool

    def words(self) -> str:
        if self.computer:
            return "Step through its moves to see how it chose them."
        if self.ending == "resigned":
            return "Next time, try playing on to the end."
        return "Play the same way next time." if self.ending == "loss" else "Keep it up."


def decider(moves: Sequence[ReviewedMove], ending: Ending, scale: Scale) -> Decider:
    """What decided the game of the player who made these moves."""
    player, worst = moves[0].player, worst_error(moves)
    if ending not in _FINISHES:
        return Undecided(player, ending, worst)
    if not any(move.graded for move in moves):
        return LuckAlone(player, ending, None)
    last = moves[-1]
    if ending == "loss" and last.fatal and (not scale.errors_last or last is worst):
        return (FatalError if last.is_error else FatalLuck)(player, ending, last)
    luck = net_luck(moves)
    swing = greatest_luck(moves, 1 if luck > 0 else -1) if abs(luck) >= scale.inaccuracy else None
    if not worst:
        if ending != "loss":
            return Flawless(player, ending, swing)
        if swing and luck < 0:
            return BadLuck(player, ending, swing)
        return Outdone(player, ending, None)
    losses = [move.loss for move in moves if move.is_error]
    if ending != "loss":
        return Survived(player, ending, worst, bool(swing) and luck > 0, len(losses) == 1)
    if sum(losses) >= -luck:
        return Costly(player, ending, worst, "errors", len(losses) == 1)
    slight = sum(losses) < scale.mistake and not (last.fatal and last.is_error)
    return Costly(player, ending, worst, "luck" if slight else "both", len(losses) == 1)


def opening(cause: Decider, moves: Sequence[ReviewedMove], computer: bool) -> Speech:
    """The cause, and what to learn: from the error that it names, or else from the worst."""
    if isinstance(cause, LuckAlone):
        return Speech(cause)
    if cause.move and cause.move.is_error:
        return Speech(cause, Lesson(cause.move, named=True))
    worst = worst_error(moves)
    return Speech(cause, Lesson(worst, named=False) if worst else NoLesson(cause.ending, computer))
