"""The rules that people use. Each is a count that must come out exactly.

A rule says that so many more of its `plus` questions than of its `minus` ones are answered yes.
It settles all of them once that count can only just be reached, or only just be kept to.
"""

import itertools
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from parlour.games.numbers.coach.proofs.facts import Clue, Known, Questions


class Idea(IntEnum):
    """What a rule counts, the easiest first."""

    FOUND = 1
    """The digits that one guess found, as bulls or as cows."""
    BULLS = 2
    UNTRIED = 3
    """The digits left over for those that some guesses, which share none, did not try."""
    NO_COWS = 4
    """The places of one digit in a guess with no cows."""
    SWAP = 5
    """The change in the digits found, from one guess to another."""
    SHIFT = 6
    """The change in the bulls."""
    LENGTH = 7
    HOME = 8
    """The places of one digit: one for each copy of it."""
    PLACE = 9
    """The digits in one place: just one."""


class ToldRule(NamedTuple):
    """A rule as it is told: its idea, the replies that it reads, and its digit, place or length."""

    idea: Idea
    clues: tuple[Clue, ...] = ()
    subject: int = 0


class Rule(NamedTuple):
    reason: ToldRule
    plus: int
    total: int
    minus: int = 0

    def read(self, known: Known) -> "Reading | None":
        """What the rule settles, or that it is broken, if either."""
        plus, minus, (yes, no) = self.plus, self.minus, known
        spare = (plus & ~no).bit_count() - (minus & yes).bit_count() - self.total
        room = self.total - (plus & yes).bit_count() + (minus & ~no).bit_count()
        if spare > 0 < room or spare == room == 0:
            return None
        left = ~(yes | no) if min(spare, room) == 0 else 0
        if spare <= 0 <= room:
            return Reading(
                self, Known(minus & yes, plus & no), Known(plus, minus).among(left), True
            )
        return Reading(self, Known(plus & yes, minus & no), Known(minus, plus).among(left), False)


class Reading(NamedTuple):
    """A rule at its limit, by what is `given`. If nothing follows, it is past that limit."""

    rule: Rule
    given: Known
    follows: Known
    short: bool
    """Whether the count is hard to reach, and not hard to keep to."""


_MOST_GUESSES_ADDED = 3


def rules_for(questions: Questions, clues: Sequence[Clue]) -> list[Rule]:
    """Every rule that these replies give, the easiest first."""
    rules = [*_eliminating(questions), *_placing(questions, clues)]
    if clues and len(clues[0].reply) > 1:  # Guess Me tells nothing of digits out of place.
        rules += _finding(questions, clues)

    def effort(rule: Rule) -> tuple[float, int, int]:
        """Where digits repeat, looking at one place is easier than counting their copies."""
        early = questions.space.repeats and rule.reason.idea == Idea.PLACE
        rank = Idea.LENGTH - 0.5 if early else rule.reason.idea
        return rank, len(rule.reason.clues), (rule.plus | rule.minus).bit_count()

    return sorted(rules, key=effort)


def _eliminating(questions: Questions) -> Iterator[Rule]:
    length = len(questions.places)
    for place in questions.places:
        yield Rule(ToldRule(Idea.PLACE, subject=place), questions.where(place=place), 1)
    yield Rule(ToldRule(Idea.LENGTH, subject=length), questions.held, length)
    for digit in questions.digits:
        own, reason = questions.where(digit=digit), ToldRule(Idea.HOME, subject=digit)
        yield Rule(reason, own & ~questions.held, 0, own & questions.held)


def _placing(questions: Questions, clues: Sequence[Clue]) -> Iterator[Rule]:
    rules = [
        Rule(ToldRule(Idea.BULLS, (clue,)), _in_place(questions, clue.guess), clue.reply[0])
        for clue in clues
    ]
    yield from rules
    yield from _compared(rules, Idea.SHIFT)


def _finding(questions: Questions, clues: Sequence[Clue]) -> Iterator[Rule]:
    rules = [
        Rule(ToldRule(Idea.FOUND, (clue,)), _anywhere(questions, clue.guess), sum(clue.reply))
        for clue in clues
    ]
    yield from rules
    yield from _compared(rules, Idea.SWAP)
    length = len(questions.places)
    for size in range(1, _MOST_GUESSES_ADDED + 1):
        for group in itertools.combinations(rules, size):
            if not any(one.plus & two.plus for one, two in itertools.combinations(group, 2)):
                reason = ToldRule(
                    Idea.UNTRIED, tuple(rule.reason.clues[0] for rule in group), length
                )
                untried = questions.held - sum(rule.plus for rule in group)
                left = length - sum(rule.total for rule in group)
                if not (left and questions.space.repeats):  # "A third 4" is no digit left untried.
                    yield Rule(reason, untried, left)
    for clue, rule in zip(clues, rules, strict=True):
        for digit in sorted(set(map(int, clue.guess))) if clue.reply[1] == 0 else ():
            own = questions.where(digit=digit)
            here = _in_place(questions, clue.guess) & own
            yield Rule(ToldRule(Idea.NO_COWS, (clue,), digit), here, 0, rule.plus & own)


def _compared(rules: list[Rule], idea: Idea) -> Iterator[Rule]:
    """What two guesses have in common counts the same in both, and so drops out."""
    for old, new in itertools.combinations(rules, 2):
        if old.plus & new.plus and old.plus != new.plus:
            reason = ToldRule(idea, old.reason.clues + new.reason.clues)
            yield Rule(reason, new.plus & ~old.plus, new.total - old.total, old.plus & ~new.plus)


def _in_place(questions: Questions, guess: str) -> int:
    return sum(questions.at(int(digit), place) for place, digit in enumerate(guess, 1))


def _anywhere(questions: Questions, guess: str) -> int:
    return sum(
        questions.has(int(digit), guess[:place].count(digit))
        for place, digit in enumerate(guess, 1)
    )
