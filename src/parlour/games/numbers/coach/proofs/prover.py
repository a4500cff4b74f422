"""A proof of everything that the replies make certain, one easiest step after another.

A step applies one rule if it can. Failing that, it supposes the opposite and follows that from rule
to rule until one breaks. As a last resort it tries every code.
"""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from parlour.games.numbers.alphabet import DIGITS, Alphabet
from parlour.games.numbers.coach.proofs.facts import Clue, Fact, Known, Questions, questions_of
from parlour.games.numbers.coach.proofs.rules import Idea, Reading, Rule, rules_for
from parlour.games.numbers.coach.proofs.steps import (
    ByRule,
    BySearch,
    BySupposing,
    Deduction,
    KnownSoFar,
    Link,
    UntriedCount,
)
from parlour.games.numbers.solver.codes.sets import CodeSets, sets_of
from parlour.games.numbers.spaces import CodeSpace, History

_MOST_CLUES = 16
"""Of a longer history, only the replies that ruled something out are read."""
_MOST_HARD_STEPS = 4
_LINKS_ASIDE = 2
"""The longest chain that is tried to show where a digit is not."""
_FEW_STEPS = 3
"""A proof that is shorter than this also tells where digits are not, for its own sake."""


class _Draft(NamedTuple):
    """A step that may yet be left out of the proof, if nothing wanted rests on it."""

    step: Deduction
    rests_on: int
    """The questions whose answers it takes from earlier steps."""


@functools.lru_cache(maxsize=256)
def prove(space: CodeSpace, history: History, alphabet: Alphabet = DIGITS) -> tuple[Deduction, ...]:
    """Return the steps that find every digit which is certainly in, out or in a place.

    The history is in the solver's digits. The alphabet is only for the steps' words.
    """
    if alphabet != DIGITS:
        return tuple(step.in_alphabet(alphabet) for step in prove(space, history))
    return _prove_from(space, tuple(clues_of(space, history)))


@functools.lru_cache(maxsize=8)
def _prove_from(space: CodeSpace, clues: tuple[Clue, ...]) -> tuple[Deduction, ...]:
    """The proof from these clues. In a long game, many positions in a row have the same."""
    return _Prover(space, clues).run()


def prove_briefly(space: CodeSpace, history: History, fact: Fact) -> tuple[Deduction, ...]:
    """Return only the steps that lead to one fact, which the replies must make certain.

    Return no steps if it takes more than a few that are harder than a single rule.
    """
    return _Prover(space, clues_of(space, history)).run_to(fact)


def prove_code(space: CodeSpace, history: History) -> tuple[Deduction, ...]:
    """The steps of `prove`, but none after every place has been filled."""
    steps = prove(space, history)
    placing = [n for n, step in enumerate(steps, 1) for fact in step.facts if fact.kind == "at"]
    return steps[: placing[-1]] if len(placing) == space.length else steps


def known_after(space: CodeSpace, steps: Iterable[Deduction], whole: bool = False) -> KnownSoFar:
    """Return the grid of what these steps show. `whole` titles it as all that is known."""
    return grid_of(space, (fact for step in steps for fact in step.facts), whole)


def grid_of(space: CodeSpace, facts: Iterable[Fact], whole: bool = False) -> KnownSoFar:
    """Return the grid of these facts, and of all that goes without saying beside them."""
    questions = questions_of(space)
    known = questions.learn(questions.start, *facts)
    shown = tuple(questions.listed(known.among(~questions.repeated)))
    return KnownSoFar(shown, space.length, space.symbols, whole)


def all_known(space: CodeSpace, history: History) -> KnownSoFar:
    """Return the grid of all that has been proved after any reply.

    The latest proof alone would not do, since it leaves out facts that it no longer needs.
    """
    turns = {clue.number for clue in clues_of(space, history)} | {len(history)}
    return known_after(space, (step for n in turns for step in prove(space, history[:n])), True)


def untried_count(
    space: CodeSpace, history: History, steps: Iterable[Deduction]
) -> UntriedCount | None:
    """Return the claim of how many untried digits are in the secret, or None.

    There is one only if digits cannot repeat, and none of the `steps` settles any of those digits.
    """
    if space.repeats:
        return None
    questions = questions_of(space)
    rules = rules_for(questions, clues_of(space, history))
    untried = [rule for rule in rules if rule.reason.idea == Idea.UNTRIED and rule.plus]
    rule = min(untried, key=lambda rule: rule.plus.bit_count(), default=None)
    if not rule or any(questions.bit(fact) & rule.plus for step in steps for fact in step.facts):
        return None
    return UntriedCount(
        rule.reason, tuple(fact.digit for fact in questions.listed(Known(rule.plus)))
    )


def clues_of(space: CodeSpace, history: History) -> list[Clue]:
    """Return a history's different guesses as numbered clues.

    Of a long history, only those that ruled something out are kept.
    """
    different = dict.fromkeys(history)
    if len(different) <= _MOST_CLUES:
        return [Clue(history.index(entry) + 1, *entry) for entry in different]
    return [Clue(at + 1, *history[at]) for at in sets_of(space).narrowed(history).telling]


class _Prover:
    """Builds one proof. Rules find each step, and sets of codes check what it needs to cite.

    A *basic* fact is about a digit's place or its first copy. A fact about a later copy is only a
    means to basic ones, so a step that rests on one also cites the replies behind it.
    """

    def __init__(self, space: CodeSpace, clues: Sequence[Clue]) -> None:
        self._questions, self._sets = questions_of(space), sets_of(space)
        self._rules = rules_for(self._questions, clues)
        self._giving = {clue.number: self._sets.giving(clue.guess, clue.reply) for clue in clues}
        self._known = self._basic = self._questions.learn(self._questions.start)
        """All that is known, and the part of it that follows from basic facts."""
        self._possible = self._sets.everything
        """The codes that agree with the basic facts."""
        self._taken: list[tuple[_Draft, int]] = []
        """Each step so far, with the questions that it settled."""
        self._certain = list(self._certain_of(self._fitting(self._giving)))

    def _certain_of(self, codes: int) -> Iterator[Fact]:
        """Yield each answer that is true of all these codes."""
        scarce: set[int] = set()  # Digits of which no code has the last count of copies asked.
        for fact in self._questions.facts:
            is_count = fact.kind == "present"
            if is_count and fact.digit in scarce and codes:
                yield fact.opposite
                continue
            holding = codes & codes_against(self._sets, fact.opposite)
            if holding == codes:
                yield fact
            if not holding:
                yield fact.opposite
                if is_count:
                    scarce.add(fact.digit)

    def run(self) -> tuple[Deduction, ...]:
        """Prove every goal, and return the steps that are needed."""
        while any(map(_is_goal, self._unproven())):
            self._take(self._easiest_step())
        steps = self._needed(_is_goal)
        if len(steps) >= _FEW_STEPS:
            return steps
        while draft := next(self._by_rule(), None):
            self._take(draft)
        return self._needed(lambda fact: fact.copies == 1)

    def run_to(self, fact: Fact) -> tuple[Deduction, ...]:
        """Prove one fact and return the steps that it needs, or none if that is too hard."""
        while fact in self._unproven():
            hard = [draft for draft, _ in self._taken if not isinstance(draft.step, ByRule)]
            if len(hard) >= _MOST_HARD_STEPS:
                return ()
            self._take(self._easiest_step())
        return self._needed(lambda found: found == fact)

    def _easiest_step(self) -> _Draft:
        """The next step: by one rule if possible, or else by supposing, or else by search."""
        goals = list(filter(_is_goal, self._unproven()))
        goals.sort(key=lambda fact: fact.kind != "at")  # Of two like proofs, it says more.
        others = [fact for fact in self._unproven() if not _is_goal(fact)]
        return (
            next(self._by_rule(), None)
            or self._by_supposing(goals, _MOST_LINKS)
            or self._by_supposing(others, _LINKS_ASIDE)
            or self._by_search(goals)
        )

    def _unproven(self) -> Iterator[Fact]:
        settled = self._known.settled
        return (fact for fact in self._certain if not self._questions.bit(fact) & settled)

    def _take(self, draft: _Draft) -> None:
        """Add a step to the proof, and learn its facts."""
        questions, facts, before = self._questions, draft.step.facts, self._known
        draft = draft._replace(
            rests_on=draft.rests_on & ~(questions.repeated & self._basic.settled)
        )
        self._known = questions.learn(before, *facts)
        basic = [fact for fact in facts if fact.copies == 1]
        self._basic = questions.learn(self._basic, *basic)
        for fact in basic:
            self._possible &= ~codes_against(self._sets, fact)
        self._taken.append((draft, self._known.settled & ~before.settled))

    # Three ways to the next step

    def _by_rule(self) -> Iterator[_Draft]:
        """Yield each step that one rule makes, the easiest first."""
        questions, known = self._questions, self._known
        for rule in self._rules:
            reading = rule.read(known)
            if not reading:
                continue
            if rule.reason.idea == Idea.DIGIT:
                reading = self._with_other_placeless(reading)
            facts = self._with_presence(self._without_implied(questions.listed(reading.follows)))
            rests_on = questions.grounds(reading.given.settled, known)
            uses = self._citing(rule.reason.clues, rests_on, facts)
            if uses is not None:
                given = self._given(known.among(rests_on))
                rests_on |= sum(map(questions.bit, given))
                yield _Draft(ByRule(facts, uses, rule.reason, given), rests_on)

    def _with_other_placeless(self, reading: Reading) -> Reading:
        """Digits that have no place left are all dropped in one step."""
        first = self._questions.presence & ~self._questions.repeated
        if not reading.follows.no & first:
            return reading
        readings = (
            rule.read(self._known) for rule in self._rules if rule.reason.idea == Idea.DIGIT
        )
        alike = [each for each in readings if each and each.follows.no & first]
        given, out = sum(each.given.no for each in alike), sum(each.follows.no for each in alike)
        return reading._replace(given=Known(no=given), follows=Known(no=out))

    def _by_supposing(self, facts: list[Fact], most: int) -> _Draft | None:
        """Return the shortest supposing step, of `most` links or fewer, for any of the facts."""
        known, best = self._known, None
        rules = [rule for rule in self._rules if (rule.plus | rule.minus) & ~known.settled]
        for fact in facts:
            if most < 0:
                break
            found = _refute(self._questions, rules, known, fact.opposite, most)
            if not found:
                continue
            broken = found.broken.rule.reason
            clues = [clue for link in found.links for clue in link.reason.clues]
            shown = self._with_presence((fact,))
            given = self._given(known.among(found.rests_on))
            rests_on = found.rests_on | sum(map(self._questions.bit, given))
            uses = self._citing([*clues, *broken.clues], rests_on, shown)
            if uses is not None:
                step = BySupposing(shown, uses, given, found.links, broken, found.broken.short)
                best = _Draft(step, rests_on)
                most = len(found.links) - 1
        return best

    def _by_search(self, facts: list[Fact]) -> _Draft:
        """Return a step that tries every code, for the fact that the fewest replies show."""

        def fewest(fact: Fact) -> tuple[int, ...]:
            doubt, uses = self._possible & codes_against(self._sets, fact), set(self._giving)
            for number in self._giving:
                if not doubt & self._fitting(uses - {number}):
                    uses.remove(number)
            return tuple(sorted(uses))

        fact, uses = min(((fact, fewest(fact)) for fact in facts), key=lambda pair: len(pair[1]))
        builds = bool(self._fitting(uses) & codes_against(self._sets, fact))
        rests_on = self._basic.settled if builds else 0
        return _Draft(BySearch(self._with_presence((fact,)), uses, builds), rests_on)

    # What a step says and cites

    def _citing(
        self, clues: Iterable[Clue], rests_on: int, facts: tuple[Fact, ...]
    ) -> tuple[int, ...] | None:
        """Return the numbers of the replies that an argument uses.

        Return None if its facts would follow without one of them, for it is then a roundabout one.
        """
        uses = {clue.number for clue in clues}
        for draft, settled in self._taken:
            if settled & rests_on & ~self._basic.settled:
                uses.update(draft.step.uses)
        doubt = 0
        for fact in [fact for fact in facts if fact.copies == 1] or facts:
            doubt |= self._possible & codes_against(self._sets, fact)
        needless = any(not doubt & self._fitting(uses - {number}) for number in uses)
        return None if needless else tuple(sorted(uses))

    def _without_implied(self, facts: Iterable[Fact]) -> tuple[Fact, ...]:
        """The facts, but for those that go without saying beside another."""
        questions, every = self._questions, dict.fromkeys(facts)
        said = 0
        for fact in every:
            said |= questions.implied(fact).settled & ~questions.bit(fact)
        return tuple(fact for fact in every if not questions.bit(fact) & said)

    def _given(self, known: Known) -> tuple[Fact, ...]:
        """Facts for a step to recall. That a digit is out says more than where it is not."""
        out = {
            fact.digit
            for fact in self._questions.listed(self._known)
            if fact == Fact("absent", fact.digit)
        }
        counted = self._questions.counted(self._known).settled  # Their places are told instead.
        facts = self._questions.listed(known.among(~counted))
        return self._without_implied(
            Fact("absent", fact.digit) if fact.digit in out else fact for fact in facts
        )

    def _with_presence(self, facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
        """Return the facts, adding that a digit is present where they are the first to imply it."""
        held = (Fact("present", fact.digit) for fact in facts if fact.kind in ("present", "at"))
        new = (fact for fact in held if not self._questions.bit(fact) & self._known.yes)
        return tuple(dict.fromkeys([*facts, *new]))

    def _needed(self, wanted: Callable[[Fact], bool]) -> tuple[Deduction, ...]:
        """Return the steps that find a wanted fact, and those that they rest on.

        A step that finds no basic fact is moved to just before the first step that rests on it.
        """
        kept: list[_Draft] = []
        needed, implied = 0, self._questions.implied
        for (step, rests_on), settled in reversed(self._taken):
            if settled & needed or any(map(wanted, step.facts)):
                facts = tuple(f for f in step.facts if f.copies == 1 or implied(f).settled & needed)
                place = 0
                if not any(fact.copies == 1 for fact in facts):
                    place = next(n for n, later in enumerate(kept) if later.rests_on & settled)
                kept.insert(place, _Draft(dataclasses.replace(step, facts=facts), rests_on))
                needed |= rests_on
        return tuple(draft.step for draft in kept)

    def _fitting(self, numbers: Iterable[int]) -> int:
        """Return the codes that fit the replies with these numbers."""
        codes = self._sets.everything
        for number in numbers:
            codes &= self._giving[number]
        return codes


def codes_against(sets: CodeSets, fact: Fact) -> int:
    """Return the set of codes of which a fact is false."""
    kind, digit, place, copies = fact
    codes = sets.at[place - 1][digit] if place else sets.holding(digit, copies)
    return sets.everything ^ codes if kind in ("present", "at") else codes


def _is_goal(fact: Fact) -> bool:
    """Whether a fact is worth proving for its own sake: a digit is in, out or in a place."""
    return fact.copies == 1 and fact.kind != "not_at"


_MOST_LINKS = 3
"""A longer chain is no longer something that a person would follow. Each link reads one reply
at most, for the same reason: only the rule that breaks may compare two."""


class _Refutation(NamedTuple):
    """Why a supposition is false: the `links` that follow from it, and the rule that they break."""

    links: tuple[Link, ...]
    broken: Reading
    rests_on: int
    """The questions, settled before the supposing began, whose answers it uses."""


def _refute(
    questions: Questions, rules: Sequence[Rule], known: Known, supposed: Fact, most: int
) -> _Refutation | None:
    """Return a chain of at most `most` links from a supposed fact to a broken rule, or None.

    Each round reads only the rules that the last round's new facts touch.
    """
    trail: list[tuple[Reading, int]] = []  # Each reading used, and the questions that it settled.
    seen, now = known, questions.learn(known, supposed)
    for rounds_left in range(most, -1, -1):
        news = now.settled & ~seen.settled
        if not news:
            break
        seen = now
        touched = (rule for rule in rules if (rule.plus | rule.minus) & news)
        readings = list(filter(None, (rule.read(seen) for rule in touched)))
        broken = [reading for reading in readings if not reading.follows.settled]
        if broken:
            found = (_traced(questions, known, seen, trail, reading) for reading in broken)
            best = min(
                found, key=lambda each: (len(each.links), len(each.broken.rule.reason.clues))
            )
            return best if len(best.links) <= most else None
        if not rounds_left:
            break
        for reading in readings:
            if reading.follows.settled & ~now.settled and len(reading.rule.reason.clues) < 2:
                before = now
                now = questions.learn(now, *questions.listed(reading.follows.among(~now.settled)))
                trail.append((reading, now.settled & ~before.settled))
    return None


def _traced(
    questions: Questions,
    known: Known,
    now: Known,
    trail: list[tuple[Reading, int]],
    broken: Reading,
) -> _Refutation:
    """Keep the links that the break rests on, and of each only the facts that are used."""
    needed, links = questions.grounds(broken.given.settled, now), []
    for reading, settled in reversed(trail):
        if used := settled & needed:
            facts = questions.listed(reading.follows.among(settled))
            told = tuple(fact for fact in facts if questions.implied(fact).settled & used)
            if told:
                links.append(Link(reading.rule.reason, told))
                needed |= questions.grounds(reading.given.settled, now)
    return _Refutation(tuple(reversed(links)), broken, needed & known.settled)
