"""The numbers and replies of Guess Me."""

import re
from dataclasses import dataclass
from string import digits

from parlour.core.blocks import Entry, Guess
from parlour.core.errors import IllegalMove, MalformedMove
from parlour.core.text import plural, quoted, tidy
from parlour.games.numbers.puzzle import Puzzle
from parlour.games.numbers.spaces import Matches, Reply

SMALLEST, LARGEST, PLACES = 1000, 9999, 4

_REPLY = re.compile(r"([0-9]{1,9}) ?(?:m|match|matches)?")
_REPLY_WORDS = {"none": 0, "no matches": 0, "correct": PLACES, "yes": PLACES}


@dataclass(frozen=True)
class GuessMePuzzle(Puzzle):
    noun = "number"
    reply_help = "how many places match, 0 to 4"

    @property
    def space(self) -> Matches:
        return Matches()

    def read_guess(self, text: str) -> str:
        typed = re.sub("[ ,]", "", tidy(text))
        if not re.fullmatch("[0-9]+", typed):
            raise MalformedMove(f"{quoted(text)} is not a number from {SMALLEST} to {LARGEST}.")
        if len(typed) != PLACES or typed.startswith("0"):
            raise IllegalMove(f"{quoted(typed)} is outside the range {SMALLEST} to {LARGEST}.")
        return typed

    def read_reply(self, text: str) -> Reply:
        typed = tidy(text)
        found = _REPLY.fullmatch(typed)
        matches = int(found[1]) if found else _REPLY_WORDS.get(typed)
        if matches is None:
            raise MalformedMove(f"{quoted(text)} is not a reply. Type {self.reply_help}.")
        if matches > PLACES:
            raise IllegalMove(f"There are only {PLACES} places, so {matches} cannot match.")
        return (matches,)

    def replies(self) -> tuple[Reply, ...]:
        return tuple((matches,) for matches in range(PLACES + 1))

    def say(self, reply: Reply) -> str:
        return plural(reply[0], "match", "matches")

    def row(self, guess: str, reply: Reply) -> Guess:
        return Guess(guess, self.say(reply), pegs=(reply[0], 0, PLACES - reply[0]))

    def entry(self) -> Entry:
        return Entry(f"{SMALLEST} to {LARGEST}", digits, PLACES, cross_off=True)
