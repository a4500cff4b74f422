"""What a guess at a code is worth, beside the advised one."""

import functools
from typing import NamedTuple

from parlour.games.numbers.solver.answers import GuessWorth
from parlour.games.numbers.solver.codes.advice import advise, part_sizes
from parlour.games.numbers.solver.codes.planner import (
    estimate,
    parts_of,
)
from parlour.games.numbers.solver.codes.search import LATE, UNLIMITED
from parlour.games.numbers.solver.codes.sifting import all_codes, remaining
from parlour.games.numbers.solver.codes.strategies import (
    LONGEST_GAME,
    against_time,
    from_book,
    in_reach,
    in_time,
    search,
)
from parlour.games.numbers.spaces import CodeSpace, History, Reply


class _Judgement(NamedTuple):
    parts: dict[Reply, int]
    after_reply: dict[Reply, float]
    exact: bool
    chance: float | None

    @property
    def value(self) -> float:
        later = sum(size * self.after_reply[reply] for reply, size in self.parts.items())
        return 1 + later / sum(self.parts.values())


def appraise(space: CodeSpace, history: History, guess: str, tries: int | None) -> GuessWorth:
    """A guess and the advised one, both judged by searching their parts, or else by their sizes."""
    advice = advise(space, history, "average", tries)
    moves, left = (guess, advice.move), min(tries or LONGEST_GAME, LONGEST_GAME)
    ours, best = (_judge_by_search(space, history, move, left) for move in moves)
    if not (ours and best):
        ours, best = (_judge_by_sizes(space, history, move, left) for move in moves)
    exact = ours.exact and best.exact and advice.proven
    return GuessWorth(
        ours.value,
        best.value,
        exact,
        dict(ours.parts),
        dict(ours.after_reply),
        ours.chance,
        best.chance,
    )


@functools.lru_cache(maxsize=256)
def _judge_by_search(
    space: CodeSpace, history: History, guess: str, tries: int
) -> _Judgement | None:
    """None unless every part could be played out."""
    rows, played = remaining(space, history), len(history) + 1
    if not in_reach(space, len(rows)):
        return None
    parts = parts_of(space, guess, all_codes(space).take(rows, axis=0))
    sizes = {reply: len(part) for reply, part in parts.items()}
    parts.pop(space.win, None)
    plans = {reply: from_book(space, "average", part, played) for reply, part in parts.items()}
    unknown = sorted((reply for reply in parts if not plans[reply]), key=sizes.__getitem__)
    if unknown and tries > 2:
        planner = search(space, [parts[reply] for reply in unknown])
        plans |= {reply: planner.plan(parts[reply], UNLIMITED) for reply in unknown}
    late = [
        reply
        for reply, plan in plans.items()
        if not (plan and in_time(space, plan, parts[reply], played, tries - 1))
    ]
    if late and tries < LONGEST_GAME:
        plans |= zip(late, against_time(space, [parts[at] for at in late], tries - 1), strict=True)
    made = {reply: plan for reply, plan in plans.items() if plan}
    if len(made) < len(plans):
        return None
    after_reply = dict.fromkeys(sizes, 0.0)
    after_reply |= {reply: plan.total % LATE / sizes[reply] for reply, plan in made.items()}
    chance = 1 - sum(plan.total // LATE for plan in made.values()) / len(rows)
    return _Judgement(sizes, after_reply, all(plan.proven for plan in made.values()), chance)


def _judge_by_sizes(space: CodeSpace, history: History, guess: str, tries: int) -> _Judgement:
    parts = part_sizes(space, rows := remaining(space, history), guess)
    after_reply = {
        reply: min(estimate(space, size), tries - 1) * (reply != space.win)
        for reply, size in parts.items()
    }
    found = {1: int(space.win in parts), 2: len(parts), LONGEST_GAME: len(rows)}.get(tries)
    return _Judgement(parts, after_reply, False, None if found is None else found / len(rows))
