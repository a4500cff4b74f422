"""The coach of the number games."""

import math
from collections.abc import Callable

from parlour.core.coach import Coach, Hint, Judgement, Scale
from parlour.core.errors import Contradiction
from parlour.core.options import Settings
from parlour.core.randomness import Stream
from parlour.core.text import percent, plural
from parlour.games.numbers import solver
from parlour.games.numbers.coach import players, wording
from parlour.games.numbers.puzzle import Puzzle
from parlour.games.numbers.spaces import Numbers
from parlour.games.numbers.view import NumbersView

_COURSE = "How far the search has narrowed"
_IN_GUESSES = Scale("guesses", inaccuracy=0.1, mistake=0.3, blunder=0.7, course=_COURSE)
_IN_CHANCE = Scale("chance", inaccuracy=0.03, mistake=0.1, blunder=0.25, course=_COURSE)
_ROUNDING = 1e-9


class NumbersCoach(Coach[NumbersView]):
    def __init__(self, make_puzzle: Callable[[Settings], Puzzle]) -> None:
        self._make_puzzle = make_puzzle

    def warm(self, settings: Settings) -> None:
        solver.warm(self._make_puzzle(settings).space)

    def move(self, view: NumbersView, strength: str, stream: Stream) -> str:
        if view.task != "check":
            return f"guess {players.choose(view.puzzle, view.history, strength, stream)}"
        try:
            solver.survey(view.space, view.history)
        except Contradiction as contradiction:
            return "object " + " ".join(str(index + 1) for index in contradiction.replies)
        return "accept"

    def explain(self, view: NumbersView, move: str) -> str:
        if view.task != "guess":
            return ""
        guess = move.removeprefix("guess ")
        parts = players.appraise(view.puzzle, view.history, guess).parts
        left = wording.remaining(view.puzzle, solver.survey(view.space, view.history))
        return wording.sentences(left, wording.split(view.puzzle, view.history, guess, parts))

    def hints(self, view: NumbersView) -> list[Hint]:
        puzzle = view.puzzle
        if view.task == "reply":
            asked = f"Compare {puzzle.show(view.pending)} with your secret"
            return [Hint(f"{asked}, then type {puzzle.reply_help}.")]
        if view.task == "mend":
            return [Hint("Type your secret to see the wrong reply. The computer will not peek.")]
        survey, advice = (
            solver.survey(view.space, view.history),
            players.advise(puzzle, view.history),
        )
        parts = players.appraise(puzzle, view.history, advice.move).parts
        why = (
            wording.split(puzzle, view.history, advice.move, parts),
            wording.prospects(puzzle, advice),
        )
        move = f"guess {advice.move}"
        return [
            Hint(wording.remaining(puzzle, survey)),
            Hint(wording.known(puzzle, view.history, survey)),
            Hint(f"A good guess is {puzzle.show(advice.move)}.", move=move),
            Hint(wording.sentences(*why), move=move),
        ]

    def tip(self, view: NumbersView) -> str:
        survey = solver.survey(view.space, view.history)
        if survey.remaining == 1:
            return f"Only one {view.puzzle.noun} fits all the replies. Can you work it out?"
        return wording.known(view.puzzle, view.history, survey)

    def glance(self, view: NumbersView) -> str:
        if view.outcome or view.conflict:
            return ""
        try:
            survey = solver.survey(view.space, view.rival if view.mode == "host" else view.history)
        except Contradiction:  # The computer is about to object.
            return ""
        return f"{plural(survey.remaining, view.puzzle.noun)} possible"

    def scale(self, view: NumbersView) -> Scale:
        return _IN_CHANCE if isinstance(view.space, Numbers) else _IN_GUESSES

    def judge(self, before: NumbersView, move: str, after: NumbersView) -> Judgement | None:
        if not move.startswith("guess ") or len(after.history) == len(before.history):
            return None
        puzzle, (guess, reply) = before.puzzle, after.history[-1]
        best = players.advise(puzzle, before.history).move
        worth = players.appraise(puzzle, before.history, guess)
        if isinstance(before.space, Numbers):
            loss, luck = worth.best - worth.value, worth.after_reply[reply] - worth.value
            if len(worth.parts) == 1 and guess != best:  # With tries to spare, it is still waste.
                loss = max(loss, _IN_CHANCE.inaccuracy)
        else:
            loss, luck = worth.value - worth.best, worth.value - 1 - worth.after_reply[reply]
        loss = loss if loss > _ROUNDING else 0.0
        won = reply == before.space.win
        return Judgement(
            loss=loss,
            luck=luck,
            course=1.0 if won else 1 - math.log(worth.parts[reply] + 1, before.space.size + 1),
            comment=wording.sentences(
                wording.ignored_reply(puzzle, before.history, guess),
                _narrowing(puzzle, worth, worth.parts[reply], won),
                _comparison(before, worth, best) if loss else _praise(puzzle, worth),
            ),
            better=f"guess {best}" if loss else "",
            exact=worth.exact,
        )


def _narrowing(puzzle: Puzzle, worth: solver.GuessWorth, left: int, won: bool) -> str:
    total = sum(worth.parts.values())
    if won:
        return "That was the only one left." if total == 1 else f"That was a 1 in {total:,} hit."
    if left == total:
        return "Its reply told nothing new."
    return f"It narrowed {plural(total, puzzle.noun)} down to {left:,}."


def _praise(puzzle: Puzzle, worth: solver.GuessWorth) -> str:
    if sum(worth.parts.values()) == 1:
        return ""
    kind = "guess" if puzzle.space.win in worth.parts else "probe"
    return f"No {kind} was better." if worth.exact else f"The coach found no better {kind}."


def _comparison(view: NumbersView, worth: solver.GuessWorth, best: str) -> str:
    """How the best guess would have done, without spoiling a secret that it gives away."""
    puzzle, parts = view.puzzle, players.appraise(view.puzzle, view.history, best).parts
    if sum(parts.values()) == 1:
        return f"Only one {puzzle.noun} was left, so the game could have been won at once."
    shown = puzzle.show(best)
    if isinstance(view.space, Numbers) and worth.best > worth.value + _ROUNDING:
        return (
            f"It gave a {percent(worth.value)} chance of winning; "
            f"{shown} would have given {percent(worth.best)}."
        )
    ours, theirs = (wording.about(wording.typical_left(puzzle, p)) for p in (worth.parts, parts))
    if wording.typical_left(puzzle, parts) < wording.typical_left(puzzle, worth.parts) and (
        ours != theirs
    ):
        return f"On average it leaves {ours}, while {shown} leaves {theirs}."
    return f"On average {shown} finishes {worth.value - worth.best:.2f} of a guess sooner."
