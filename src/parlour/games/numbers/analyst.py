"""`parlour engine` and `parlour solve` for the number games."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.analysis import Analyst, Answer, Report, Request
from parlour.core.blocks import Block, GuessList, Table, Text
from parlour.core.errors import BadOption, Contradiction, IllegalMove, MalformedMove
from parlour.core.options import STRENGTH, Settings, check_values
from parlour.core.randomness import Stream
from parlour.core.text import plural, quoted
from parlour.games.numbers import solver
from parlour.games.numbers.coach import players, wording
from parlour.games.numbers.game import NumbersGame
from parlour.games.numbers.puzzle import Puzzle
from parlour.games.numbers.screens import describe_conflict
from parlour.games.numbers.spaces import History

LONGEST_HISTORY = 500

_GUESS_AND_SIGN = re.compile(r"(?<![^\s;])([^\s=:;]+)\s*[=:]")


class _Position(NamedTuple):
    puzzle: Puzzle
    history: History
    strength: str
    goal: solver.Goal


class NumbersAnalyst(Analyst):
    def __init__(self, game: NumbersGame) -> None:
        assert game.query
        self._game = game
        self._query = game.query
        self._warm = False

    def answer(self, request: Request) -> Answer:
        fields = dict(request)
        entries = fields.pop("history", [])
        if not isinstance(entries, list):
            raise BadOption("history must be a list of guesses with their replies.")
        blank = self._position(fields, len(entries))
        if blank.strength == "best" and not self._warm:
            self._warm = True  # Or a table's answers would put the loading off until mid-run.
            solver.warm(blank.puzzle.space)
        history = []
        for number, entry in enumerate(entries, 1):
            try:
                if not (isinstance(entry, list) and entry and type(entry[0]) in (str, int)):
                    raise BadOption("It must be a list that starts with the guess.")
                guess = blank.puzzle.read_guess(str(entry[0]))
                history.append((guess, self._game.request_reply(blank.puzzle, entry[1:])))
            except (BadOption, IllegalMove, MalformedMove) as error:
                raise BadOption(f"history, entry {number}: {error}") from None
        return _answer(blank._replace(history=tuple(history)))

    def solve(self, text: str, given: Settings) -> Report:
        pairs = list(self._pairs(text))
        inferred = self._game.infer(pairs[0][0]) if pairs else {}
        blank = self._position({**inferred, **given}, len(pairs))
        history = []
        for guess, reply in pairs:
            try:
                history.append((blank.puzzle.read_guess(guess), blank.puzzle.read_reply(reply)))
            except (IllegalMove, MalformedMove) as error:
                raise BadOption(f"In {quoted(f'{guess}={reply}')}: {error}") from None
        position = blank._replace(history=tuple(history))
        answer = _answer(position)
        return Report(answer, tuple(_explain(position, str(answer["move"]))))

    def _position(self, fields: Request, guesses: int) -> _Position:
        """The settings that these fields give, with no history yet."""
        if guesses > LONGEST_HISTORY:
            raise BadOption(f"A history may hold at most {LONGEST_HISTORY} guesses.")
        values = check_values((*self._query.options, STRENGTH), fields)
        goal = values.pop("goal", "average")
        settings = self._game.configure(values)
        return _Position(self._game.make_puzzle(settings), (), values["strength"], goal)

    def _pairs(self, text: str) -> Iterator[tuple[str, str]]:
        """Each guess and reply in `0123=1,2 4567=0,1`, or in lines like `0123 1 2`."""
        for line in text.splitlines():
            before, *parts = _GUESS_AND_SIGN.split(line)
            guess, _, reply = " ".join(before.split()).partition(" ")
            if guess and (parts or not reply):
                raise BadOption(
                    f"{quoted(before)} has no reply. Write each guess like {self._query.example}"
                )
            if guess:
                yield guess, reply
            for guess, reply in zip(parts[::2], parts[1::2], strict=True):
                yield guess, reply.strip(" \t;,")


def _answer(position: _Position) -> Answer:
    puzzle, history, strength, goal = position
    try:
        survey = solver.survey(puzzle.space, history)
    except Contradiction as error:
        message = describe_conflict(puzzle, history, error.replies)
        raise Contradiction(message, error.replies) from None
    if any(reply == puzzle.space.win for _, reply in history):
        return {"move": survey.examples[0], "remaining": 1, "proven": True, "probe": False}
    left = players.tries_left(puzzle, history)
    if left is not None and left < 1:
        tries = plural(puzzle.tries, "try", "tries")
        raise BadOption(f"All {tries} are used up. Raise guesses to get another move.")
    if strength != "best":
        move = players.choose(puzzle, history, strength, Stream("engine", str(history)))
        return {"move": move, "remaining": survey.remaining}
    advice = players.advise(puzzle, history, goal)
    return {
        "move": advice.move,
        "remaining": advice.remaining,
        "proven": advice.proven,
        "probe": advice.probe,
        "expected_guesses" if left is None else "win_chance": advice.value,
    }


def _explain(position: _Position, move: str) -> Iterator[Block]:
    puzzle, history, _, goal = position
    survey = solver.survey(puzzle.space, history)
    if history:
        yield GuessList("So far", tuple(puzzle.row(guess, reply) for guess, reply in history))
    yield Text(
        wording.sentences(wording.remaining(puzzle, survey), wording.candidates(puzzle, survey))
    )
    if survey.remaining == 1:
        yield Text(f"Best next guess: {puzzle.show(move)}", "good")
        return
    if survey.ranges:
        yield Text(wording.ranges(survey))
    else:
        rows = tuple((str(n), " ".join(place)) for n, place in enumerate(survey.places, 1))
        yield Table("", ("Place", "Can be"), rows)
        if facts := wording.digit_facts(puzzle, survey):
            yield Text(" ".join(facts))
    yield Text(f"Best next guess: {puzzle.show(move)}", "good")
    why = wording.split(puzzle, history, move, players.appraise(puzzle, history, move).parts)
    yield Text(
        wording.sentences(why, wording.prospects(puzzle, players.advise(puzzle, history, goal)))
    )
