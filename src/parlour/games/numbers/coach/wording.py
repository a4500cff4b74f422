"""The solver's findings about a number game, in plain words."""

from collections.abc import Mapping
from string import digits

from parlour.core.text import listed, percent, plural
from parlour.games.numbers.puzzle import Puzzle
from parlour.games.numbers.solver import Advice, Survey
from parlour.games.numbers.spaces import Codes, History, Numbers, Reply

FEW = 12
"""The most secrets that are worth listing."""
_MOST_RANGES = 6


def remaining(puzzle: Puzzle, survey: Survey) -> str:
    """How many secrets remain."""
    if survey.remaining == puzzle.space.size:
        return f"All {plural(survey.remaining, puzzle.noun)} are possible."
    if survey.remaining == 1:
        return f"Only one {puzzle.noun} fits all the replies."
    return f"{plural(survey.remaining, puzzle.noun)} fit all the replies."


def candidates(puzzle: Puzzle, survey: Survey) -> str:
    """The remaining secrets, if they are few."""
    if survey.remaining > FEW:
        return ""
    return f"It {'is' if survey.remaining == 1 else 'could be'} " + (
        listed(map(puzzle.show, survey.examples), "or") + "."
    )


def ranges(survey: Survey) -> str:
    """Where the remaining numbers lie."""
    runs = [f"{low:,}" if low == high else f"{low:,} to {high:,}" for low, high in survey.ranges]
    if len(runs) > _MOST_RANGES:
        low, high = survey.ranges[0][0], survey.ranges[-1][1]
        return f"It lies in one of {len(runs):,} stretches between {low:,} and {high:,}."
    return f"It must be {listed(runs, 'or')}."


def digit_facts(puzzle: Puzzle, survey: Survey) -> list[str]:
    """Which digits are certainly in the code, and which are certainly not."""
    alphabet = digits[: puzzle.space.symbols] if isinstance(puzzle.space, Codes) else digits
    absent = [digit for digit in alphabet if not any(digit in place for place in survey.places)]
    facts = [f"It has {listed(survey.present)} in it."] if survey.present else []
    return facts + ([f"It has no {listed(absent, 'or')}."] if absent else [])


def known(puzzle: Puzzle, history: History, survey: Survey) -> str:
    """What the replies have already settled."""
    if survey.remaining == puzzle.space.size:
        return "Nothing is known yet, so the first guess is there to gather clues."
    if survey.ranges:
        return ranges(survey)
    facts = digit_facts(puzzle, survey) or _digit_counts(puzzle, history)
    usable = set("".join(survey.places))
    loose = []
    for number, place in enumerate(survey.places, 1):
        barred = sorted(usable - set(place))
        if len(place) <= len(barred):
            facts.append(f"Place {number} is {listed(place, 'or')}.")
        elif barred:
            loose.append(f"{listed(barred, 'or')} in place {number}")
    if loose:
        facts.append(f"It cannot have {'; '.join(loose)}.")
    return " ".join(facts) or "No digit is settled yet: any of them could still be anywhere."


def _digit_counts(puzzle: Puzzle, history: History) -> list[str]:
    """How many of the code's digits lie in each guess that shares none with another, and beyond."""
    space = puzzle.space
    if not isinstance(space, Codes) or space.repeats:
        return []
    untried, unfound, counts = set(digits[: space.symbols]), space.length, []
    for guess, reply in history:
        if untried.issuperset(guess):
            counts.append(f"{sum(reply)} among {' '.join(sorted(guess))}")
            untried, unfound = untried - set(guess), unfound - sum(reply)
    if untried:
        counts.append(f"so {unfound} among {' '.join(sorted(untried))}")
    return [f"Of its digits, it has {', '.join(counts)}."]


def typical_left(puzzle: Puzzle, parts: Mapping[Reply, int]) -> float:
    """How many secrets a guess leaves on average. Finding the secret leaves none."""
    left = sum(size * size for reply, size in parts.items() if reply != puzzle.space.win)
    return left / sum(parts.values())


def about(count: float) -> str:
    return f"{count:,.0f}" if count >= 10 else f"{count:.1f}".removesuffix(".0")


def split(puzzle: Puzzle, history: History, guess: str, parts: Mapping[Reply, int]) -> str:
    """How a guess divides the remaining secrets, and whether it is a probe."""
    shown, total = puzzle.show(guess), sum(parts.values())
    if total == 1:
        return f"{shown} is the only {puzzle.noun} left."
    if len(history) + 1 == puzzle.tries and puzzle.space.win in parts:
        return f"This is the last try, and {shown} is as likely as any of the others."
    probe = f"{shown} cannot be the secret: it is a probe, made for what its reply will tell. "
    lead = f"{shown} could be the secret, and it" if puzzle.space.win in parts else probe + "It"
    if max(parts.values()) == 1:
        return f"{lead} gets a different reply from each of the {total} {puzzle.noun}s."
    return (
        f"{lead} sorts the {total:,} {puzzle.noun}s into {plural(len(parts), 'group')}, one for "
        f"each reply. The largest group holds {max(parts.values()):,}."
    )


def prospects(puzzle: Puzzle, advice: Advice) -> str:
    """What the best guess promises, and how sure the solver is of it."""
    if advice.remaining == 1:
        return ""
    if isinstance(puzzle.space, Numbers):
        promise = f"The chance of finding the number in time is {percent(advice.value)}."
    else:
        promise = f"From here it takes {advice.value:.2f} guesses on average, this one included."
    return promise + (" No guess does better: that is proven." if advice.proven else _ESTIMATE)


_ESTIMATE = " That is an estimate: this is the best guess found, not a proven best."


def ignored_reply(puzzle: Puzzle, history: History, guess: str) -> str:
    """Which earlier reply rules a guess out, if one does."""
    shown = puzzle.show(guess)
    for number, (earlier, _) in enumerate(history, 1):
        if earlier == guess:
            return f"{shown} was already guess {number}."
    for number, (earlier, reply) in enumerate(history, 1):
        if (would := puzzle.space.reply(earlier, guess)) != reply:
            return (
                f"{shown} could not be the secret: if it were, guess {number} "
                f"({puzzle.show(earlier)}) would have got '{puzzle.say(would)}', "
                f"but it got '{puzzle.say(reply)}'."
            )
    return ""


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
