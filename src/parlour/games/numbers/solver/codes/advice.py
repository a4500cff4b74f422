"""The move for a set of codes: from a table, by search, or by looking one guess ahead."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parlour.games.numbers.solver.answers import Advice, Goal, GuessWorth
from parlour.games.numbers.solver.books import Book, book_for, shipped
from parlour.games.numbers.solver.codes.guesses import GUESS, shortlist
from parlour.games.numbers.solver.codes.packing import (
    CodeSpace,
    pack,
    replies_to,
    reply_of,
    shape_of,
    unpack,
)
from parlour.games.numbers.solver.codes.planner import (
    CodePlanner,
    CodeStrategy,
    estimate,
    gains_for,
    obvious_plan,
    opening_frame,
    parts_of,
    plainly,
)
from parlour.games.numbers.solver.codes.search import LATE, UNLIMITED, keyed
from parlour.games.numbers.solver.codes.sifting import Rows, all_codes, remaining, sample
from parlour.games.numbers.solver.codes.symmetry import rename, restore, standard_form
from parlour.games.numbers.solver.memo import Ints
from parlour.games.numbers.spaces import History, Reply


class LiveEffort(NamedTuple):
    """How the live search spends its time in a space."""

    reach: int
    """Sets up to this size are played out to the end."""
    provable: int
    """Up to this size, a proof is tried."""
    trials: int
    fan: int
    levels: int
    """These three steer `code_search.improve`."""
    work: int
    """The most that one stage of a search may do."""


WORK = 16_000_000
"""About a twenty-fifth of a second."""
SMALL_SPACE = 10_000
SHORT_CODE = 4

POSITIONS = 12_000
POSITIONS_PER_SECRET = 100

SAMPLES = ((600, 3000), (4000, 600), (24_000, 100))
"""For a set beyond reach: the size of each sample, and the guesses weighed on it."""
FINALISTS = 20
DIGITS_DISCOUNT = 0.45
"""Which digits a long code has comes out in time whatever is guessed. Their order does not."""
_CHUNK = 1 << 14


class _Judgement(NamedTuple):
    parts: dict[Reply, int]
    after_reply: dict[Reply, float]
    exact: bool

    @property
    def value(self) -> float:
        later = sum(size * self.after_reply[reply] for reply, size in self.parts.items())
        return 1 + later / sum(self.parts.values())


@functools.lru_cache(maxsize=2048)
def advise(space: CodeSpace, history: History, goal: Goal) -> Advice:
    """The best guess found. A game that opened as its table does, but for names, follows it."""
    rows = remaining(space, history)
    if history and book_for(space, goal) and history[0][0] != plainly(space, history[0][0]):
        frame = opening_frame(space, history[0][0])
        renamed = tuple((rename(frame, guess), reply) for guess, reply in history)
        advice = advise(space, renamed, goal)
        return dataclasses.replace(advice, move=restore(frame, advice.move))
    plan = _plan(space, rows, len(history), goal)
    move = plan.move if plan else look_ahead(space, rows)
    if not history:
        move = plainly(space, move)
    probe = any(space.reply(guess, move) != reply for guess, reply in history)
    if plan:
        return Advice(move, len(rows), plan.proven, probe, plan.total / len(rows))
    return Advice(move, len(rows), False, probe, _judge_by_sizes(space, rows, move).value)


def appraise(space: CodeSpace, history: History, guess: str) -> GuessWorth:
    """A guess and the advised one, both judged by searching their parts, or else by their sizes."""
    advice = advise(space, history, "average")
    ours, best = (_judge_by_search(space, history, move) for move in (guess, advice.move))
    if not (ours and best):
        rows = remaining(space, history)
        ours, best = (_judge_by_sizes(space, rows, move) for move in (guess, advice.move))
    exact = ours.exact and best.exact and advice.proven
    return GuessWorth(ours.value, best.value, exact, ours.parts.copy(), ours.after_reply.copy())


def tries_left(book: Book, played: int) -> int:
    """The limit that a book's strategy is under after this many guesses."""
    return max(book.limit - played, 0) if book.limit else UNLIMITED


def _effort(space: CodeSpace) -> LiveEffort:
    """In a small space every guess is weighed. Long codes cost more there, and get less work."""
    if space.size > SMALL_SPACE:
        return LiveEffort(reach=2500, provable=24, trials=60, fan=5, levels=4, work=WORK)
    work = WORK * SHORT_CODE // max(shape_of(space).length, SHORT_CODE)
    return LiveEffort(reach=space.size, provable=400, trials=space.size, fan=4, levels=4, work=work)


def _plan(space: CodeSpace, rows: Rows, played: int, goal: Goal) -> CodeStrategy | None:
    """A whole strategy, unless the set is beyond reach."""
    in_reach = len(rows) <= _effort(space).reach
    if not (in_reach or book_for(space, goal)):
        return None
    secrets = all_codes(space).take(rows, axis=0)
    if (plan := _from_book(space, goal, secrets, played)) or not in_reach:
        return plan
    plan = obvious_plan(shape_of(space), secrets, UNLIMITED)
    if plan and (goal == "average" or plan.depth <= 2):
        return plan
    planner = _search(space, [secrets])
    plan = planner.plan(secrets, UNLIMITED)
    return _shortened(planner, _effort(space), secrets, plan) if plan and goal == "worst" else plan


def _from_book(space: CodeSpace, goal: Goal, secrets: Ints, played: int) -> CodeStrategy | None:
    book = book_for(space, goal)
    if book is None or len(secrets) < book.smallest:
        return None
    _, frame, key = standard_form(shape_of(space), secrets)
    tries = tries_left(book, played)
    line = shipped(book).get(keyed(key, tries))
    return CodeStrategy(restore(frame, line.move), line.total, tries, book.proven) if line else None


def _search(space: CodeSpace, sets: Sequence[Ints]) -> CodePlanner:
    """Play the sets out at ever higher levels, then try to prove the small ones."""
    effort, size = _effort(space), sum(map(len, sets))
    positions = min(POSITIONS, POSITIONS_PER_SECRET * size)
    planner = CodePlanner(space, size, positions, effort.trials, effort.fan)
    for level in range(effort.levels):
        if level <= 1:
            planner.allow(effort.work if level else 2 * effort.work)
        for secrets in sets:
            planner.improve(secrets, UNLIMITED, level)
    planner.allow(effort.work)
    for secrets in sets:
        if len(secrets) <= effort.provable:
            planner.prove(secrets, UNLIMITED)
    return planner


def _shortened(
    planner: CodePlanner, effort: LiveEffort, secrets: Ints, plan: CodeStrategy
) -> CodeStrategy:
    """Cut the worst case by one guess at a time, for as long as a strategy is found."""
    work = effort.work
    while True:
        tries, work = plan.depth - 1, work // 2
        planner.allow(work)
        for level in range(effort.levels - 1):
            planner.improve(secrets, tries, level)
        planner.allow(work)
        decided = planner.prove(secrets, tries, LATE)
        shorter = planner.plan(secrets, tries)
        if shorter is None or shorter.total >= LATE:
            return plan._replace(proven=plan.proven and decided)
        plan = shorter


def look_ahead(space: CodeSpace, rows: Rows) -> str:
    """Climb on a small sample, then on larger ones from the guesses that did best."""
    shape, best = shape_of(space), sample(space, rows, SAMPLES[0][0])
    discount = 0.0 if shape.repeats else DIGITS_DISCOUNT
    for size, trials in SAMPLES:
        secrets = sample(space, rows, size)
        gains = gains_for(space, len(secrets), len(rows) / len(secrets))
        best, _ = shortlist(shape, secrets, gains, best, trials, FINALISTS, discount)
        if len(secrets) == len(rows):
            break
    return unpack(shape, int(best[0, GUESS]))


@functools.lru_cache(maxsize=256)
def _judge_by_search(space: CodeSpace, history: History, guess: str) -> _Judgement | None:
    """None unless every part could be played out."""
    rows, played = remaining(space, history), len(history) + 1
    if len(rows) > _effort(space).reach:
        return None
    parts = parts_of(space, guess, all_codes(space).take(rows, axis=0))
    sizes = {reply: len(part) for reply, part in parts.items()}
    parts.pop(space.win, None)
    plans = {reply: _from_book(space, "average", part, played) for reply, part in parts.items()}
    if unknown := sorted((reply for reply in parts if not plans[reply]), key=sizes.__getitem__):
        planner = _search(space, [parts[reply] for reply in unknown])
        plans |= {reply: planner.plan(parts[reply], UNLIMITED) for reply in unknown}
    if not all(plans.values()):
        return None
    after_reply = dict.fromkeys(sizes, 0.0)
    after_reply |= {reply: plan.total / sizes[reply] for reply, plan in plans.items() if plan}
    return _Judgement(sizes, after_reply, all(plan and plan.proven for plan in plans.values()))


def _judge_by_sizes(space: CodeSpace, rows: Rows, guess: str) -> _Judgement:
    shape, codes = shape_of(space), all_codes(space)
    counts = np.zeros((shape.length + 1) * shape.stride, np.int64)
    for start in range(0, len(rows), _CHUNK):
        replies = replies_to(shape, pack(guess), codes.take(rows[start : start + _CHUNK], axis=0))
        counts += np.bincount(replies, minlength=len(counts))
    parts = {reply_of(shape, index): size for index, size in enumerate(counts.tolist()) if size}
    after_reply = {
        reply: estimate(space, size) * (reply != space.win) for reply, size in parts.items()
    }
    return _Judgement(parts, after_reply, exact=False)
