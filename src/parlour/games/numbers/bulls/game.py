"""The options and manual of Bulls and Cows."""

from dataclasses import replace
from types import MappingProxyType
from typing import Any

from parlour.core.analysis import Query
from parlour.core.errors import BadOption
from parlour.core.game import Par
from parlour.core.options import (
    STRENGTH,
    FlagOption,
    NumberOption,
    Preset,
    Question,
    Settings,
    level_option,
)
from parlour.core.text import plural
from parlour.games.numbers.bulls.puzzle import BullsPuzzle
from parlour.games.numbers.game import GOAL, MODE, MODES, MODES_MANUAL, NumbersGame
from parlour.games.numbers.spaces import Codes

MOST_CODES = 10_000_000
_USUAL_ATTEMPTS = 10

_LENGTH = NumberOption("length", "How many digits a code has.", 4, 1, 9)
_CODE = (
    _LENGTH,
    NumberOption("symbols", "How many digits are in play, counted from 0.", 10, 2, 10),
    FlagOption("repeats", "Let a digit appear more than once.", False),
)
_ATTEMPTS = NumberOption(
    "attempts",
    "How many tries: 0 for no limit. Unset, the length plus 6, at least 10.",
    None,
    0,
    500,
)
_LIMIT_HELP = "How many tries the game allows in all. Unset, there is no limit."

_OPTIMAL_TOTALS = {
    Codes(1, 10, False): 55,
    Codes(2, 10, False): 451,
    Codes(3, 10, False): 3575,
    Codes(4, 10, False): 26274,
    Codes(4, 6, True): 5625,
}

_MANUAL = f"""\
Find a secret code of different digits. It may start with 0. Your guesses must be codes of the \
same kind.

Each guess is answered in bulls and cows. A bull is a right digit in the right place. A cow is a \
right digit in the wrong place. If the secret is 1243, the guess 1234 gets 2 bulls (the 1 and \
the 2) and 2 cows (the 3 and the 4). You are never told which digits they are.

A code has 1 to 9 digits, usually 4. You get 10 tries, or the length plus 6 if that is more; \
--attempts changes that, and 0 removes the limit.

--symbols N plays with the digits below N alone, and --repeats lets a digit appear more than \
once. Each digit of either code then counts once, bulls first: against 1123, the guess 0111 \
gets 1 bull and 1 cow. Six symbols with repeats is Mastermind.

{MODES_MANUAL}"""


class Bulls(NumbersGame):
    id = "bulls"
    title = "Bulls and Cows"
    summary = "Crack a code from digits in the right and wrong places."
    manual = _MANUAL
    typing = (
        "Type a guess as digits, like 0123. When hosting, reply with the bulls and then the "
        "cows, like 1 2 or 1b2c; fix 2=1,0 corrects your second reply."
    )
    options = (MODE, STRENGTH, *_CODE, _ATTEMPTS)
    presets = (
        Preset("standard", "4 different digits", {"length": 4}),
        Preset("short", "3 different digits, a good first game", {"length": 3}),
        Preset(
            "mastermind", "4 digits from 0 to 5, which may repeat", {"symbols": 6, "repeats": True}
        ),
    )
    unlimited = MappingProxyType({"attempts": 0})
    query = Query(
        (level_option(presets), *_CODE, GOAL, replace(_ATTEMPTS, help=_LIMIT_HELP)),
        "words",
        "Each guess with its bulls and cows.",
        "0123=1,2 4567=0,1",
    )

    def complete(self, settings: dict[str, Any]) -> Settings:
        codes = _codes(settings)
        if codes.size == 0:
            raise BadOption(
                f"A length of {codes.length} needs {codes.length} different digits, but symbols "
                f"is {codes.symbols}. Raise symbols, or allow repeats."
            )
        if codes.size > MOST_CODES:
            raise BadOption(
                f"That makes {codes.size:,} codes, over the limit of {MOST_CODES:,}. "
                "Lower length or symbols."
            )
        if settings["attempts"] is None:
            settings["attempts"] = max(_USUAL_ATTEMPTS, codes.length + 6)
        return settings

    def question(self, given: Settings) -> Question | None:
        if not given.keys().isdisjoint({"length", "mode", "level"}):
            return None
        mode = Question("Which mode", lambda text: {"mode": MODE.parse(text)}, "guess", MODES)
        return Question(
            "How many digits, 1 to 9", lambda text: {"length": _LENGTH.parse(text)}, "4", then=mode
        )

    def make_puzzle(self, settings: Settings) -> BullsPuzzle:
        return BullsPuzzle(settings["attempts"], _codes(settings))

    def describe(self, settings: Settings) -> tuple[str, str]:
        puzzle = self.make_puzzle(settings)
        repeats = " (they may repeat)" if settings["repeats"] else ""
        return (
            f"a code of {puzzle.entry().placeholder} from 0 to {puzzle.alphabet[-1]}{repeats}",
            "A bull is a right digit in the right place. A cow is a right digit in a wrong place.",
        )

    def variant(self, settings: Settings) -> str:
        codes = _codes(settings)
        if codes == Codes(4, 6, True):
            return "mastermind"
        symbols = f" of {codes.symbols}" if codes.symbols < 10 else ""
        return plural(codes.length, "digit") + symbols + (", repeats" if codes.repeats else "")

    def par(self, settings: Settings) -> Par:
        codes = _codes(settings)
        total = _OPTIMAL_TOTALS.get(codes)
        if not total or 0 < settings["attempts"] < _USUAL_ATTEMPTS:
            return Par()
        return Par(1.0, total / codes.size, proven=True)

    def infer(self, first_guess: str) -> Settings:
        length = len(first_guess.replace(",", ""))
        return {"length": length} if length <= _LENGTH.high else {}


def _codes(settings: Settings) -> Codes:
    return Codes(settings["length"], settings["symbols"], settings["repeats"])


GAME = Bulls()
