"""Answers about one decision, for `parlour engine` and `parlour solve`."""

from collections.abc import Iterator

from parlour.core.analysis import Analyst, Answer, Report, Request
from parlour.core.blocks import Block, Facts, Text
from parlour.core.options import Settings
from parlour.core.player import Computer
from parlour.core.randomness import Stream
from parlour.core.text import listed
from parlour.games.property.board import NAMES, holdings
from parlour.games.property.coach.advice import Commentary
from parlour.games.property.coach.coach import PropertyCoach
from parlour.games.property.requests import PLAYER_NAMES, Enquiry, complete_request, read_request
from parlour.games.property.settings import preset_name
from parlour.games.property.solver import appraise
from parlour.games.property.solver.appraisal import Appraisal
from parlour.games.property.state import DECISIONS

DECIMALS = 4


class PropertyAnalyst(Analyst):
    def answer(self, request: Request) -> Answer:
        view, strength, thorough = read_request(request)
        move = Computer(PropertyCoach(), strength).move(view, Stream("easy", str(view.position)))
        if strength == "classic" or view.phase not in DECISIONS:
            return {"move": move, "win_chance": None}
        appraisal = appraise(view.rules, view.position, thorough=thorough)
        return _answer(appraisal, appraisal.best.move if strength == "best" else move)

    def solve(self, text: str, given: Settings) -> Report:
        request = complete_request(given)
        question = read_request(request)
        rules, position = question.view.rules, question.view.position
        advice = Commentary(rules, position, PLAYER_NAMES, appraise(rules, position, thorough=True))
        blocks = (
            *_describe(
                question, assumed=[name for name in ("square", "cash") if not given.get(name)]
            ),
            Text(advice.verdict(), "good"),
            Text(advice.reasons()),
            advice.table(),
            *_footnotes(advice.appraisal),
        )
        return Report(self.answer(request), blocks)


def _answer(appraisal: Appraisal, move: str) -> Answer:
    measure = "lead" if appraisal.horizon else "win_chance"
    choices = {
        prospect.move: {
            measure: round(prospect.value, DECIMALS),
            "margin": round(prospect.margin, DECIMALS),
        }
        for prospect in appraisal.prospects
    }
    return {
        "move": move,
        "win_chance": None,
        **choices[move],
        "horizon": appraisal.horizon,
        "too_close": bool(appraisal.rivals),
        "choices": choices,
        "games": appraisal.games,
    }


def _describe(question: Enquiry, assumed: list[str]) -> Iterator[Block]:
    """The position as it was understood."""
    position = question.view.position
    yield Facts((("Rules", preset_name(question.view.rules) or "house rules"),))
    for seat, name in enumerate(PLAYER_NAMES):
        owned = listed(
            NAMES[square] + " (renovated)" * position.board[square].renovated
            for square in holdings(position.board, seat)
        )
        place = "in Jail" if position.jailed[seat] else f"on {NAMES[position.square[seat]]}"
        yield Text(
            f"{name.capitalize()} is {place} with {position.cash[seat]:,}, "
            f"and owns {owned or 'nothing'}."
        )
    creditor = "the bank" if position.creditor == "bank" else PLAYER_NAMES[1 - position.mover]
    task = (
        f"owes {creditor} {position.debt:,} and must sell"
        if position.phase == "sell"
        else f"may {position.phase} {NAMES[position.square[position.mover]]}"
    )
    yield Text(f"{PLAYER_NAMES[position.mover].capitalize()} {task}.")
    if assumed:
        flags = listed(f"--{name}" for name in assumed)
        yield Text(f"Some of that is assumed. Give {flags} for your own position.", "muted")


def _footnotes(appraisal: Appraisal) -> Iterator[Block]:
    if appraisal.horizon:
        yield Text(
            "Games under these rules practically never end, so there is no chance of winning to "
            "give. The lead in net worth takes its place.",
            "muted",
        )
    yield Text("These are estimates. Each ± is a margin of 95% confidence.", "muted")
