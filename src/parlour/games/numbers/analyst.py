"""`parlour engine` and `parlour solve` for the number games."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from parlour.core.analysis import Analyst, Answer, Query, Report, Request
from parlour.core.blocks import Block, GuessList, Text
from parlour.core.claims import Speech, figures_of
from parlour.core.errors import BadOption, Contradiction, IllegalMove, MalformedMove
from parlour.core.game import AnyGame
from parlour.core.options import STRENGTH, FlagOption, Settings, check_values
from parlour.core.player import Computer
from parlour.core.randomness import Stream
from parlour.core.text import plural, quoted
from parlour.games.numbers import solver
from parlour.games.numbers.coach import findings, merits, teaching
from parlour.games.numbers.coach.proofs.prover import prove
from parlour.games.numbers.coach.proofs.steps import as_json
from parlour.games.numbers.screens import describe_conflict
from parlour.games.numbers.spaces import Numbers
from parlour.games.numbers.view import NumbersView
from parlour.kernels import cache

LONGEST_HISTORY = 500

_EXPLAIN = FlagOption("explain", "Whether the answer has the steps of a proof.", False)
_GUESS_AND_SIGN = re.compile(r"(?<![^\s;])([^\s=:;]+)\s*[=:]")


class _Enquiry(NamedTuple):
    view: NumbersView
    settings: Settings
    strength: str
    goal: solver.Goal
    explain: bool


class NumbersAnalyst(Analyst):
    """`infer` gives the settings that a guess gives away, such as the length."""

    def __init__(self, game: AnyGame, query: Query, infer: Callable[[str], Settings]) -> None:
        self._game = game
        self._query = query
        self._infer = infer
        self._warm = False

    def answer(self, request: Request) -> Answer:
        fields = dict(request)
        entries = fields.pop("history", [])
        if not isinstance(entries, list):
            raise BadOption("history must be a list of guesses with their replies.")
        blank = self._enquiry(fields, len(entries))
        if blank.strength == "best" and not self._warm and cache.is_ready(self._game.kernels):
            self._warm = True  # Or a table's answers would put the loading off until mid-run.
            solver.warm(blank.view.space)
        puzzle, history = blank.view.puzzle, []
        for number, entry in enumerate(entries, 1):
            try:
                if not (isinstance(entry, list) and entry and type(entry[0]) in (str, int)):
                    raise BadOption("It must be a list that starts with the guess.")
                history.append((puzzle.read_guess(str(entry[0])), puzzle.read_fields(entry[1:])))
            except (BadOption, IllegalMove, MalformedMove) as error:
                raise BadOption(f"history, entry {number}: {error}") from None
        return self._answer(blank._replace(view=replace(blank.view, history=tuple(history))))

    def solve(self, text: str, given: Settings) -> Report:
        pairs = list(self._pairs(text))
        inferred = (
            self._infer(pairs[0][0]) if pairs and not given.get(self._game.preset_name) else {}
        )
        blank = self._enquiry({**inferred, **given, _EXPLAIN.name: True}, len(pairs))
        puzzle, history = blank.view.puzzle, []
        for guess, reply in pairs:
            try:
                history.append((puzzle.read_guess(guess), puzzle.read_reply(reply)))
            except (IllegalMove, MalformedMove) as error:
                raise BadOption(f"In {quoted(f'{guess}={reply}')}: {error}") from None
        enquiry = blank._replace(view=replace(blank.view, history=tuple(history)))
        answer = self._answer(enquiry)
        return Report(answer, tuple(_blocks(enquiry, str(answer["move"]))))

    def _enquiry(self, fields: Request, guesses: int) -> _Enquiry:
        """What these fields ask, with no history yet. A limit on tries must be asked for."""
        if guesses > LONGEST_HISTORY:
            raise BadOption(f"A history may hold at most {LONGEST_HISTORY} guesses.")
        game = self._game
        values = check_values((*self._query.options, STRENGTH, _EXPLAIN), fields)
        goal, explain = values.pop("goal", "average"), values.pop(_EXPLAIN.name)
        given = {name: value for name, value in values.items() if fields.get(name) is not None}
        settings = game.configure({**game.unlimited, **given})
        view = replace(game.view(game.start(settings), 0), task="guess")
        return _Enquiry(view, settings, values["strength"], goal, explain)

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

    def _answer(self, enquiry: _Enquiry) -> Answer:
        view = enquiry.view
        try:
            answer = self._move(enquiry, solver.count(view.space, view.history))
        except Contradiction as error:
            message = describe_conflict(view.puzzle, view.history, error.replies)
            raise Contradiction(message, error.replies) from None
        if enquiry.explain and not isinstance(view.space, Numbers):
            answer["steps"] = list(as_json(prove(view.space, view.history)))
        return answer

    def _move(self, enquiry: _Enquiry, remaining: int) -> Answer:
        view, settings, strength, goal, _ = enquiry
        space, history, tries = view.space, view.history, view.tries_left
        if found := _found(view):
            return {"move": found, "remaining": 1, "proven": True, "probe": False}
        if tries is not None and tries < 1:
            used = plural(view.puzzle.tries, "try", "tries")
            option = "attempts" if "attempts" in settings else "guesses"
            raise BadOption(f"The limit of {used} is used up. Raise {option} to get another move.")
        if strength != "best":
            move = Computer(self._game.coach(), strength).move(view, Stream("engine", str(history)))
            return {"move": move.removeprefix("guess "), "remaining": remaining}
        advice = solver.advise(space, history, goal=goal, tries=tries)
        return {
            "move": advice.move,
            "remaining": remaining,
            "proven": advice.proven,
            "probe": advice.probe,
            **({} if isinstance(space, Numbers) else {"expected_guesses": advice.value}),
            **({} if tries is None else {"win_chance": advice.chance}),
        }


def _found(view: NumbersView) -> str:
    return next((guess for guess, reply in view.history if reply == view.space.win), "")


def _blocks(enquiry: _Enquiry, move: str) -> Iterator[Block]:
    """The count, the proof of what is known, and then the guess with its reasons."""
    view, puzzle = enquiry.view, enquiry.view.puzzle
    survey = solver.survey(view.space, view.history)
    if view.history:
        yield GuessList("So far", tuple(puzzle.row(guess, reply) for guess, reply in view.history))
    few = findings.Candidates(puzzle, survey.examples) if survey.remaining <= teaching.FEW else None
    yield Text(Speech(teaching.remaining(view), few))
    if _found(view):
        return
    if steps := teaching.reasoning(view):
        yield from (Text(step) for step in steps)
        yield from figures_of(steps[-1])
    yield Text(f"Best next guess: {puzzle.show(move)}", "good")
    if survey.remaining > 1:
        advice = solver.advise(view.space, view.history, goal=enquiry.goal, tries=view.tries_left)
        yield Text(
            Speech(
                *teaching.merits_of(view, move),
                merits.Promise(puzzle, advice, view.tries_left == 1, enquiry.goal),
            )
        )
