"""Answers about a position from elsewhere, for `parlour engine` and `parlour solve`."""

import re
from collections.abc import Iterator

from parlour.core.analysis import Analyst, Answer, Report, Request
from parlour.core.blocks import Block, Facts, Grid, Text
from parlour.core.errors import BadFile, BadOption
from parlour.core.options import STRENGTH, FlagOption, Settings, refuse_unknown
from parlour.core.player import Computer
from parlour.core.randomness import Stream
from parlour.core.text import percent, plural, quoted
from parlour.games.mines import moves, solver
from parlour.games.mines.board import FLAG, MAX_SIDE, MINE, NUMBERS, UNOPENED
from parlour.games.mines.coach import advice
from parlour.games.mines.coach.coach import MinesCoach
from parlour.games.mines.coach.proofs import Prover, Words, marks, names
from parlour.games.mines.coach.teaching import why_first
from parlour.games.mines.formats import positions
from parlour.games.mines.settings import FIRST, TOTAL, check_room
from parlour.games.mines.solver import Analysis, Decision
from parlour.games.mines.view import MinesView

_ODDS = FlagOption("odds", "Whether the answer has every square's odds.", False)
_FIELDS = ("mines", "rows", FIRST.name, _ODDS.name, STRENGTH.name)
_STRANGER = re.compile(f"[^{re.escape(NUMBERS + UNOPENED + MINE)}]")
_NAMES_LISTED = 100


class MinesAnalyst(Analyst):
    def answer(self, request: Request) -> Answer:
        refuse_unknown(request, _FIELDS, "field")
        first, odds, strength = (
            option.check(request.get(option.name, option.default))
            for option in (FIRST, _ODDS, STRENGTH)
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
        return answer

    def solve(self, text: str, given: Settings) -> Report:
        rows, total = positions.read(text)
        view = MinesView(rows, _total(total, given.get("mines")), given.get("first") or "safe")
        analysis, choice = _examine(view)
        answer = _answer(view, analysis, choice, with_odds=True)
        return Report(answer, tuple(_blocks(view, analysis, choice)))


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


def _examine(view: MinesView) -> tuple[Analysis, Decision | None]:
    """The analysis, and the best move unless the board is already cleared."""
    position = advice.position_of(view)
    if view.safe_left <= 0:
        return solver.analyse(position), None
    if view.first == "opening" and view.untouched:
        check_room(view.shape, view.mines, view.first)
    choice = solver.choose(position, view.first)
    return choice.analysis, choice


def _answer(
    view: MinesView, analysis: Analysis, choice: Decision | None, with_odds: bool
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


def _blocks(view: MinesView, analysis: Analysis, choice: Decision | None) -> Iterator[Block]:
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
    yield Text(advice.odds_caption(analysis), "muted" if analysis.exact else "warning")
    yield Text(f"Safe: {names(shape, analysis.safe, _NAMES_LISTED) or 'none'}.", "good")
    yield Text(_mines(view, analysis), "bad")
    if wrong := [square for square in analysis.safe if view.cells[square] == FLAG]:
        yield Text(f"Wrongly flagged: {names(shape, wrong, _NAMES_LISTED)}.", "warning")
    yield Text(_why(view, choice))


def _mines(view: MinesView, analysis: Analysis) -> str:
    """The certain mines. Those that have a flag are counted, and not named."""
    unflagged = [square for square in analysis.mined if view.cells[square] != FLAG]
    text = f"Mines: {names(view.shape, unflagged, _NAMES_LISTED) or 'none'}"
    flagged = len(analysis.mined) - len(unflagged)
    return f"{text}, besides {flagged:,} already flagged." if flagged else f"{text}."


def _why(view: MinesView, choice: Decision | None) -> str:
    if choice is None:
        return "Every safe square is open: the board is cleared."
    name = view.shape.name(choice.move)
    if view.untouched:
        return f"Open {name}. {why_first(view)}"
    if choice.analysis.safe:
        prover = Prover(view)
        proof = prover.simplest(choice.analysis.safe)
        lead = f"Open {name}."
        if choice.move not in proof.step.safe:
            easiest = view.shape.name(proof.square)
            lead = f"Open {name}, or any other safe square. The easiest to prove is {easiest}."
        return f"{lead} {Words(prover).tell(proof)}"
    why = advice.why_guess(view, choice)
    return f"{advice.no_safe_square(choice.analysis)}. {why}"
