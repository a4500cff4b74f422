"""Answers about a position from elsewhere, for `parlour engine` and `parlour solve`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from parlour.core.analysis import Analyst, Answer, Report, Request
from parlour.core.blocks import Block, Facts, Grid, Text
from parlour.core.claims import Speech
from parlour.core.errors import BadFile, BadOption
from parlour.core.options import STRENGTH, FlagOption, Settings, refuse_unknown
from parlour.core.player import Computer
from parlour.core.randomness import Stream
from parlour.core.text import percent, plural, quoted
from parlour.games.mines import moves, solver
from parlour.games.mines.board import FLAG, MAX_SIDE, MINE, NUMBERS, UNOPENED
from parlour.games.mines.coach import advice
from parlour.games.mines.coach.claims.deductions import SquareDeduction
from parlour.games.mines.coach.claims.findings import (
    Cleared,
    MinedSquares,
    SafeSquares,
    WronglyFlagged,
)
from parlour.games.mines.coach.claims.guesses import MustGuess, OddsCaption
from parlour.games.mines.coach.claims.pointers import OpenIt, WhyStart
from parlour.games.mines.coach.claims.wording import marks
from parlour.games.mines.coach.coach import MinesCoach
from parlour.games.mines.coach.proofs import Proof, Prover
from parlour.games.mines.formats import positions
from parlour.games.mines.settings import FIRST, TOTAL, check_room
from parlour.games.mines.solver import Analysis, ChosenSquare
from parlour.games.mines.view import MinesView

_ODDS = FlagOption("odds", "Whether the answer has every square's odds.", False)
_EXPLAIN = FlagOption("explain", "Whether the answer has the steps of a proof.", False)
_FIELDS = ("mines", "rows", FIRST.name, _ODDS.name, _EXPLAIN.name, STRENGTH.name)
_STRANGER = re.compile(f"[^{re.escape(NUMBERS + UNOPENED + MINE)}]")
_STEPS_TOLD = 12


class MinesAnalyst(Analyst):
    def answer(self, request: Request) -> Answer:
        refuse_unknown(request, _FIELDS, "field")
        first, odds, explain, strength = (
            option.check(request.get(option.name, option.default))
            for option in (FIRST, _ODDS, _EXPLAIN, STRENGTH)
        )
        mines = TOTAL.check(request.get("mines"))
        if not isinstance(mines, int):
            raise BadOption("The request needs 'mines': how many the whole board holds.")
        view = MinesView(_checked_rows(request.get("rows")), mines, str(first))
        analysis, choice = _examine(view)
        answer = _answer(view, analysis, choice, with_odds=bool(odds))
        if choice and strength != "best":  # Of several safe squares, the answer names the first.
            move = Computer(MinesCoach(), str(strength)).move(view, Stream(view.cells))
            answer["move"] = list(view.shape.square(moves.read(view.shape, move).squares[0]))
        if explain:
            answer["steps"] = _steps(_proof(view, analysis))
        return answer

    def solve(self, text: str, given: Settings) -> Report:
        rows, total = positions.read(text)
        view = MinesView(rows, _total(total, given.get("mines")), given.get("first") or "safe")
        analysis, choice = _examine(view)
        proof = _proof(view, analysis)
        answer = _answer(view, analysis, choice, with_odds=True) | {"steps": _steps(proof)}
        if choice and proof and choice.move not in proof.steps[-1].safe:
            choice = replace(choice, move=proof.square)  # One safe square is as good as another.
        return Report(answer, (*_findings(view, analysis, choice), *_why(view, choice, proof)))


def _checked_rows(rows: object) -> tuple[str, ...]:
    if not isinstance(rows, list | tuple) or set(map(type, rows)) != {str}:
        raise BadOption("rows must be a list of strings, one for each row of the board.")
    width = len(rows[0])
    if len(rows) > MAX_SIDE or not 1 <= width <= MAX_SIDE:
        raise BadOption(f"A board's sides must be 1 to {MAX_SIDE}, not {width}x{len(rows)}.")
    for number, row in enumerate(rows):
        if len(row) != width:
            length = plural(len(row), "square")
            raise BadOption(f"rows[{number}] has {length}, but rows[0] has {width}.")
    if stranger := _STRANGER.search("".join(rows)):
        raise BadOption(
            f"rows[{stranger.start() // width}] holds {quoted(stranger[0])}. "
            "A square must be 0 to 8, '.', 'F' or '*'."
        )
    return tuple(rows)


def _total(in_file: int | None, given: int | None) -> int:
    if in_file is not None and given not in (None, in_file):
        raise BadFile(f"The file has {plural(in_file, 'mine')}, but --mines says {given:,}.")
    total = given if in_file is None else in_file
    if total is None:
        raise BadFile("The file does not say how many mines the board has. Add --mines N.")
    return total


def _examine(view: MinesView) -> tuple[Analysis, ChosenSquare | None]:
    """The analysis, and the best move unless the board is already cleared."""
    position = advice.position_of(view)
    if view.safe_left <= 0:
        return solver.analyse(position), None
    if view.first == "opening" and view.untouched:
        check_room(view.shape, view.mines, view.first)
    choice = solver.choose(position, view.first)
    return choice.analysis, choice


def _answer(
    view: MinesView, analysis: Analysis, choice: ChosenSquare | None, with_odds: bool
) -> Answer:
    width = view.width
    answer: Answer = {
        "move": list(divmod(choice.move, width)) if choice else None,
        "safe": [[square // width, square % width] for square in analysis.safe],
        "mined": [[square // width, square % width] for square in analysis.mined],
        "exact": analysis.exact,
        "win_chance": choice.win_chance if choice else 1.0,
    }
    if with_odds:
        answer["odds"] = [list(row) for row in advice.odds_by_rows(view, analysis)]
    return answer


def _proof(view: MinesView, analysis: Analysis) -> Proof | None:
    return Prover(view).sparing_total(analysis.safe) if analysis.safe else None


def _steps(proof: Proof | None) -> list[Answer]:
    return [_step(step) for step in proof.steps] if proof else []


def _step(step: SquareDeduction) -> Answer:
    def places(squares: tuple[int, ...]) -> list[list[int]]:
        return [list(step.shape.square(square)) for square in sorted(squares)]

    return {
        "text": step.words(),
        "clues": places(step.cited),
        "total": step.total,
        "safe": places(step.safe),
        "mined": places(step.mined),
        "pattern": step.pattern,
    }


def _findings(view: MinesView, analysis: Analysis, choice: ChosenSquare | None) -> Iterator[Block]:
    shape = view.shape
    move = [choice.move] if choice else []
    facts = [("Board", f"{view.width}x{view.height}"), ("Mines", f"{view.mines:,}")]
    facts += [("Best move", shape.name(square)) for square in move]
    if choice and choice.win_chance is not None:
        facts.append(("Chance of winning", percent(choice.win_chance)))
    yield Facts(tuple(facts))
    lights = marks(shape, [square for square in analysis.safe if square not in move], "safe")
    lights += marks(shape, analysis.mined, "mine") + marks(shape, move, "move")
    yield Grid(view.rows, marks=lights, odds=advice.odds_by_rows(view, analysis))
    yield Text(Speech(OddsCaption(analysis.exact)), "muted" if analysis.exact else "warning")
    yield Text(Speech(SafeSquares(shape, analysis.safe)), "good")
    unflagged = tuple(square for square in analysis.mined if view.cells[square] != FLAG)
    yield Text(Speech(MinedSquares(shape, unflagged, len(analysis.mined) - len(unflagged))), "bad")
    if wrong := tuple(square for square in analysis.safe if view.cells[square] == FLAG):
        yield Text(Speech(WronglyFlagged(shape, wrong)), "warning")


def _why(view: MinesView, choice: ChosenSquare | None, proof: Proof | None) -> Iterator[Block]:
    """The move, and then a paragraph for each step of the proof."""
    if choice is None:
        yield Text(Speech(Cleared()))
        return
    shape, move = view.shape, choice.move
    opening = OpenIt(shape, move, view.cells[move] == FLAG)
    if proof:
        yield Text(Speech(opening))
        yield from (Text(Speech(claim)) for claim in proof.told(_STEPS_TOLD))
    elif choice.reason == "opening":
        yield Text(Speech(opening, WhyStart(shape, move, view.first)))
    else:
        yield Text(Speech(MustGuess(choice.analysis.exact), *advice.why_guess(view, choice)))
