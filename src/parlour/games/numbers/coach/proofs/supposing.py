"""Proofs that suppose the opposite, and follow it from rule to rule until one breaks."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.games.numbers.coach.proofs.facts import Fact, Known, Questions
from parlour.games.numbers.coach.proofs.rules import Reading, Rule
from parlour.games.numbers.coach.proofs.steps import Link

MOST_LINKS = 3
"""A longer chain is no longer something that a person would follow. Each link reads one reply
at most, for the same reason: only the rule that breaks may compare two."""


class Refutation(NamedTuple):
    links: tuple[Link, ...]
    broken: Reading
    rests_on: int
    """The questions, settled before the supposing began, whose answers it uses."""


def refute(
    questions: Questions, rules: Sequence[Rule], known: Known, supposed: Fact, most: int
) -> Refutation | None:
    """A chain of at most so many links from a supposition to a broken rule."""
    trail: list[tuple[Reading, int]] = []
    seen, now = known, questions.learn(known, supposed)
    for rounds_left in range(most, -1, -1):
        news, seen = now.settled & ~seen.settled, now
        if not news:
            break
        touched = (rule for rule in rules if (rule.plus | rule.minus) & news)
        readings = list(filter(None, (rule.read(seen) for rule in touched)))
        if broken := [reading for reading in readings if not reading.follows.settled]:
            found = (_traced(questions, known, seen, trail, reading) for reading in broken)
            best = min(
                found, key=lambda each: (len(each.links), len(each.broken.rule.reason.clues))
            )
            return best if len(best.links) <= most else None
        for reading in readings if rounds_left else ():
            if reading.follows.settled & ~now.settled and len(reading.rule.reason.clues) < 2:
                fresh = questions.listed(reading.follows.among(~now.settled))
                before, now = now, questions.learn(now, *fresh)
                trail.append((reading, now.settled & ~before.settled))
    return None


def _traced(
    questions: Questions,
    known: Known,
    now: Known,
    trail: list[tuple[Reading, int]],
    broken: Reading,
) -> Refutation:
    """Keep the links that the break rests on, and of each only the facts that are used."""
    needed, links = questions.grounds(broken.given.settled, now), []
    for reading, settled in reversed(trail):
        if used := settled & needed:
            facts = questions.listed(reading.follows.among(settled))
            told = tuple(fact for fact in facts if questions.implied(fact).settled & used)
            if told:
                links.append(Link(reading.rule.reason, told))
                needed |= questions.grounds(reading.given.settled, now)
    return Refutation(tuple(reversed(links)), broken, needed & known.settled)
