"""The steps of a proof. Each follows from its clues and from what earlier steps have settled."""

from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, NamedTuple

from parlour.core.blocks import Mark
from parlour.core.text import listed, plural
from parlour.games.mines.coach.claims.wording import BoardClaim, Squares, one_or_more, sentences

_LINKS_TOLD = 6
_CLUES_NAMED = 6


class Method(IntEnum):
    """Ways to reason, the easiest first."""

    ONE_CLUE = 1
    TWO_CLUES = 2
    THREE_CLUES = 3
    CHAIN = 4
    COUNT = 5
    TRIAL = 6


class SquareClue(NamedTuple):
    """An open number, and its closed neighbours: known mines, known to be safe, and the rest."""

    square: int
    number: int
    mines: Squares
    cleared: Squares
    room: Squares

    @property
    def needs(self) -> int:
        return self.number - len(self.mines)


@dataclass(frozen=True)
class SquareDeduction(BoardClaim):
    clues: tuple[SquareClue, ...]
    safe: Squares
    mined: Squares

    method: ClassVar[Method]
    total: ClassVar[bool] = False
    """Whether it needs the count of mines."""

    @property
    def pattern(self) -> str | None:
        """The name that players know it by."""
        return None

    @property
    def cited(self) -> Squares:
        return tuple(clue.square for clue in self.clues)

    @property
    def given(self) -> dict[int, bool]:
        """The squares that it takes as settled, and whether each is a mine."""
        return {at: at in clue.mines for clue in self.clues for at in clue.mines + clue.cleared}

    @property
    def settles(self) -> dict[int, bool]:
        return dict.fromkeys(self.safe, False) | dict.fromkeys(self.mined, True)

    def marks(self) -> tuple[Mark, ...]:
        values = self.given | self.settles
        return (
            *self.lit("clue", *self.cited),
            *self.lit("mine", *(at for at, mined in values.items() if mined)),
            *self.lit("safe", *(at for at, mined in values.items() if not mined)),
        )

    def the(self, clue: SquareClue) -> str:
        return f"the {clue.number} at {self.name(clue.square)}"

    def all_clues(self) -> str:
        if len(self.clues) > 2:
            return self.numbers_at(tuple(sorted(self.cited)))
        return listed(map(self.the, sorted(self.clues)))

    def conclusion(self) -> str:
        return self.verdict(self.safe, self.mined)


@dataclass(frozen=True)
class Filled(SquareDeduction):
    """A number has all its mines, so its other neighbours are safe."""

    method = Method.ONE_CLUE

    def words(self) -> str:
        (clue,) = self.clues
        if not clue.mines:
            return sentences(f"{self.the(clue)} touches no mines, so {self.conclusion()}")
        its = {1: "its mine", 2: "both its mines"}.get(clue.number, "all its mines")
        return sentences(
            f"{self.the(clue)} already has {its}, at {self.name(*clue.mines)}, "
            f"so {self.conclusion()}"
        )


@dataclass(frozen=True)
class Crowded(SquareDeduction):
    """A number has only just room for its mines."""

    method = Method.ONE_CLUE

    def words(self) -> str:
        (clue,) = self.clues
        apart = f"leaving out the safe {self.name(*clue.cleared)}, " if clue.cleared else ""
        room = plural(len(self.mined), "closed square")
        return sentences(f"{apart}{self.the(clue)} touches only {room}, so {self.conclusion()}")


@dataclass(frozen=True)
class ClueComparison(SquareDeduction):
    """Numbers that share squares. Those that touch known mines count for so much less."""

    method = Method.TWO_CLUES

    @property
    def figure(self) -> str | None:
        """The pattern that the numbers make once their known mines are taken off."""
        return "-".join(str(clue.needs) for clue in self.clues)

    @property
    def pattern(self) -> str | None:
        reduced = any(clue.mines for clue in self.clues)
        return f"reduced {self.figure}" if reduced and self.figure else self.figure

    def introduction(self) -> list[str]:
        parts = [
            f"{self.the(clue)} already touches {one_or_more(clue.mines, 'a mine', 'mines')} at "
            f"{self.name(*clue.mines)}, so it counts as a {clue.needs}"
            for clue in self.clues
            if clue.mines
        ]
        if self.figure:
            numbers, make = (
                self.numbers_at(tuple(sorted(self.cited))),
                "now make" if parts else "make",
            )
            parts.append(f"{numbers} {make} a {self.figure} pattern")
        return parts

    def need(self, clue: SquareClue) -> str:
        return plural(clue.needs, "more mine" if clue.mines else "mine")


@dataclass(frozen=True)
class Pair(ClueComparison):
    """The mines that the second number must share with the first are all that the first has."""

    @property
    def figure(self) -> str | None:
        taker, giver = self.clues
        first, second = map(self.shape.square, self.cited)
        side_by_side = abs(first.row - second.row) + abs(first.column - second.column) == 1
        return super().figure if side_by_side and taker.needs == 1 and giver.needs <= 2 else None

    def words(self) -> str:
        taker, giver = self.clues
        shared = self.name(*(at for at in giver.room if at in taker.room))
        if not self.mined:
            those = "that mine is" if giver.needs == 1 else "those mines are"
            unknown = "unknown " if taker.mines or taker.cleared else ""
            rest = f"other {unknown}{one_or_more(self.safe, 'square is', 'squares are')}"
            return sentences(
                *self.introduction(),
                f"{self.the(giver)} needs {self.need(giver)} among {shared}",
                f"{those} next to {self.the(taker)} too, "
                f"so its {rest} safe: {self.name(*self.safe)}",
            )
        others = one_or_more(self.mined, "only one other square", f"only {len(self.mined)} others")
        filling = f"{self.the(giver)} must still have {plural(taker.needs, 'mine')} among {shared}"
        return sentences(
            *self.introduction(),
            f"{self.the(taker)} allows at most {plural(taker.needs, 'mine')} among {shared}",
            f"{self.the(giver)} needs {self.need(giver)}, and has {others} to use, "
            f"so {self.verdict((), self.mined)}",
            f"{filling}, which fills {self.the(taker)}, so {self.verdict(self.safe, ())}"
            if self.safe
            else "",
        )


@dataclass(frozen=True)
class Run(ClueComparison):
    """A 1-2-1 or a 1-2-2-1 along a wall of closed squares, with its clues in reading order."""

    def words(self) -> str:
        first, second, *_, last = self.clues
        *shared, beyond = second.room
        (other,) = set(self.mined) - {beyond}
        return sentences(
            *self.introduction(),
            f"{self.the(second)} needs {self.need(second)} among {self.name(*second.room)}, but "
            f"{self.the(first)} allows only one among {self.name(*shared)}, "
            f"so {self.verdict((), (beyond,))}",
            f"in the same way from the other end, {self.verdict((), (other,))}",
            f"those two fill {self.the(first)} and {self.the(last)}, "
            f"so {self.verdict(self.safe, ())}",
        )


@dataclass(frozen=True)
class Parts(ClueComparison):
    """The first number touches all the squares of two others, which have none in common."""

    method = Method.THREE_CLUES

    @property
    def figure(self) -> None:
        return None

    def words(self) -> str:
        whole, *parts = self.clues
        rest = f"needs {len(self.mined)} more" if self.mined else "needs no more"
        return sentences(
            *self.introduction(),
            *(
                f"{self.the(part)} needs {self.need(part)} among {self.name(*part.room)}"
                for part in parts
            ),
            f"those {whole.needs - len(self.mined)} mines are next to {self.the(whole)} too",
            f"it {rest}, so {self.conclusion()}",
        )


@dataclass(frozen=True)
class Trial(SquareDeduction):
    """The opposite fits no placing of mines around these numbers. Only a search shows it."""

    method = Method.TRIAL

    def supposition(self) -> str:
        return f"suppose that {self.name(*self.settles)} were {'safe' if self.mined else 'a mine'}"

    def words(self) -> str:
        return sentences(
            self.supposition(),
            f"try every way of placing mines around {self.all_clues()}, and none fits them all",
            f"so {self.conclusion()}",
        )


@dataclass(frozen=True)
class Chain(Trial):
    """The opposite forces each link in turn, and then `broken` has too many mines or too few."""

    links: tuple[SquareDeduction, ...]
    broken: SquareClue

    method = Method.CHAIN

    def words(self) -> str:
        if len(self.links) > _LINKS_TOLD:
            return super().words()
        fault = "too many mines" if self.broken.needs < 0 else "too few places left for its mines"
        if self.broken.needs > 0 and self.broken.number == 1:
            fault = "no place left for its mine"
        return sentences(
            self.supposition(),
            *map(self._link, self.links),
            f"but then {self.the(self.broken)} would have {fault}",
            f"so {self.conclusion()}",
        )

    def _link(self, link: SquareDeduction) -> str:
        clue = link.all_clues()
        if link.safe:
            return f"{clue} would be full, which would make {self.name(*link.safe)} safe"
        mines = one_or_more(link.mined, "a mine", "mines")
        return f"{clue} would need {mines} at {self.name(*link.mined)}"


@dataclass(frozen=True)
class Counting(SquareDeduction):
    """A step that needs the board's total of `mines`, of which some are `found`."""

    mines: int
    found: Squares
    cleared: Squares

    total = True

    @property
    def pattern(self) -> str | None:
        return "count of mines"

    @property
    def given(self) -> dict[int, bool]:
        known = dict.fromkeys(self.found, True) | dict.fromkeys(self.cleared, False)
        return super().given | known

    @property
    def left(self) -> int:
        return self.mines - len(self.found)

    def tally(self) -> str:
        board = f"the board has {plural(self.mines, 'mine')}"
        if not self.found:
            return board
        if not self.left:
            return f"{board}, and {one_or_more(self.found, 'it is', 'they are all')} found"
        found = f"{len(self.found):,} {one_or_more(self.found, 'is', 'are')} found"
        return f"{board} and {found}, which leaves {self.left:,}"


@dataclass(frozen=True)
class Count(Counting):
    """Numbers that share no square take all the mines left, or leave only mines."""

    method = Method.COUNT

    def words(self) -> str:
        needed = sum(clue.needs for clue in self.clues)
        needs = one_or_more(
            self.clues, "needs", "have no unknown square in common, and together need"
        )
        if self.safe:
            rest = f"no mine is left for any {'other ' if self.mines else ''}square"
        else:
            spare = "the rest" if self.clues else one_or_more(self.mined, "it", "them")
            rest = f"only {plural(len(self.mined), 'square')} can take {spare}"
        return sentences(
            self.tally(),
            f"{self.all_clues()} {needs} {plural(needed, 'more mine' if self.found else 'mine')}"
            if self.clues
            else "",
            f"{rest}, so {self.conclusion()}",
        )


@dataclass(frozen=True)
class CountedTrial(Counting):
    """The opposite fits no placing of exactly the mines that are left."""

    method = Method.TRIAL

    def words(self) -> str:
        return sentences(
            self.tally(),
            f"suppose that {self.name(*self.settles)} were {'safe' if self.mined else 'a mine'}",
            f"try every way of placing exactly {plural(self.left, 'mine')}, "
            f"and none fits {self.all_clues()}",
            f"so {self.conclusion()}",
        )


@dataclass(frozen=True)
class Follows(BoardClaim):
    """Steps that are summed up and not told: these clues settle these squares."""

    clues: Squares
    safe: Squares
    mined: Squares

    def words(self) -> str:
        source = self.numbers_at(self.clues)
        if len(self.clues) > _CLUES_NAMED:
            source = f"{len(self.clues):,} of the numbers, step by step,"
        return sentences(
            f"from {source} you can work out that {self.verdict(self.safe, self.mined)}"
        )

    def marks(self) -> tuple[Mark, ...]:
        return self.lit("mine", *self.mined) + self.lit("safe", *self.safe)


@dataclass(frozen=True)
class AlsoSafe(BoardClaim):
    """Further squares that are safe in every layout, where the proofs would be too much to tell."""

    safe: Squares

    def words(self) -> str:
        return sentences(f"further reasoning shows that {self.verdict(self.safe, ())} too")

    def marks(self) -> tuple[Mark, ...]:
        return self.lit("safe", *self.safe)
