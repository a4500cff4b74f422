"""Proofs in plain words, and the marks that light them up."""

from collections.abc import Iterable, Sequence

from parlour.core.blocks import Mark, Role
from parlour.core.text import listed, plural
from parlour.games.mines.board import Shape
from parlour.games.mines.coach.proofs.prover import Proof, Prover
from parlour.games.mines.coach.proofs.steps import Kind, Step

_EARLIER_STEPS_TOLD = 2
_LINKS_TOLD = 6
_NAMES_LISTED = 8


def names(shape: Shape, squares: Iterable[int], most: int = _NAMES_LISTED) -> str:
    """`A1, B2 and C3`, or the first few and how many more."""
    chosen = list(squares)
    if len(chosen) <= most:
        return listed(map(shape.name, chosen))
    return listed([*map(shape.name, chosen[: most - 1]), f"{len(chosen) - most + 1:,} more"])


def marks(shape: Shape, squares: Iterable[int], role: Role) -> tuple[Mark, ...]:
    return tuple(Mark(*shape.square(square), role) for square in squares)


class Words:
    """Tells one prover's proofs."""

    def __init__(self, prover: Prover) -> None:
        self._view = prover.view
        self._notes = prover.notes

    def tell(self, proof: Proof) -> str:
        """The last steps in full, after naming what they take from the ones before."""
        told = _told(proof)
        sentences = [self._recall(told), *map(self._step, told)]
        return " ".join(_capital(sentence) for sentence in sentences if sentence)

    def marks(self, proof: Proof) -> tuple[Mark, ...]:
        """The clues that are told of, and the squares that they use and settle."""
        roles: dict[int, Role] = {}
        for step in _told(proof):
            roles |= dict.fromkeys(step.clues, "clue")
            for square in step.uses:
                roles[square] = "mine" if self._notes.known[square] else "safe"
        for square, mined in proof.step.settles.items():
            roles[square] = "mine" if mined else "safe"
        return tuple(Mark(*self._view.shape.square(at), role) for at, role in roles.items())

    def pointer(self, proof: Proof) -> str:
        """Where to look, and what kind of reasoning to try."""
        step = proof.step
        match step.kind:
            case Kind.ONE_CLUE:
                first = " First work out which of them must be mines." if proof.earlier else ""
                return f"Look at {self._clues(step.clues)} and the squares around it.{first}"
            case Kind.TWO_CLUES:
                return f"Compare {self._clues(step.clues)}. Which closed squares do they share?"
            case Kind.CHAIN:
                return f"Look at {self._clues(step.clues)} together. Try a mine, and follow it."
            case _:
                return f"Count the mines: the board has {self._view.mines:,} in all."

    def _recall(self, told: Sequence[Step]) -> str:
        """What the told steps take from steps that are not told."""
        reasons = self._notes.reasons
        used = sorted({at for step in told for at in step.uses if at in reasons})
        taken = [square for square in used if reasons[square] not in told]
        if not taken:
            return ""
        clues = sorted({clue for square in taken for clue in reasons[square].clues})
        safe = [square for square in taken if not self._notes.known[square]]
        mined = [square for square in taken if self._notes.known[square]]
        if len(mined) > _NAMES_LISTED:
            return f"From the numbers you can work out where {len(mined):,} of the mines are."
        return f"From {self._clues(clues)} you can work out that {self._verdict(safe, mined)}."

    def _step(self, step: Step) -> str:
        return {
            Kind.ONE_CLUE: self._one_clue,
            Kind.TWO_CLUES: self._two_clues,
            Kind.CHAIN: self._chain,
            Kind.COUNT: self._count,
            Kind.EVERYTHING: self._everything,
        }[step.kind](step)

    def _one_clue(self, step: Step) -> str:
        clue, verdict = self._clues(step.clues), self._verdict(step.safe, step.mined)
        if step.mined:
            apart = f"apart from {self._names(step.uses)}, " if step.uses else ""
            room = plural(len(step.mined), "closed square")
            return f"{apart}{clue} touches only {room}, so {verdict}."
        if not step.uses:
            return f"{clue} touches no mines, so {verdict}."
        its = "its mine" if len(step.uses) == 1 else "all its mines"
        return f"{clue} has {its} at {self._names(step.uses)}, so {verdict}."

    def _two_clues(self, step: Step) -> str:
        giver, taker = (self._clues([clue]) for clue in step.clues)
        held = [square for square in step.uses if self._notes.known[square]]
        shared = self._notes.clues.number[step.clues[0]] - len(step.mined)
        if step.mined:
            sharing = (
                f"away from {taker}, {giver} has room only at {self._names(step.mined)}, so the "
                f"squares that they share hold at least {plural(shared, 'mine')}"
            )
        else:
            its = "its mine" if shared == 1 else f"its {shared} mines"
            sharing = f"{giver} can get {its} only from squares that also touch {taker}"
        that = f"With {self._names(held)}, that" if held else "That"
        verdict = self._verdict(step.safe, step.mined)
        return f"{sharing}. {that} is all that {taker} can have, so {verdict}."

    def _chain(self, step: Step) -> str:
        name, verdict = self._names(step.settles), self._verdict(step.safe, step.mined)
        suppose = f"Suppose that {name} were {'safe' if step.mined else 'a mine'}."
        if not 0 < len(step.trail) <= _LINKS_TOLD:
            clues = self._clues(sorted(set(step.clues)))
            return f"{suppose} Then no way of placing mines would fit {clues}. So {verdict}."
        links = ", ".join(map(self._link, step.trail))
        broken = self._clues(step.clues[-1:])
        fault = "too many mines" if step.trail[-1].mined else "too few mines"
        return f"{suppose} Then {links}, and {broken} would have {fault}. So {verdict}."

    def _link(self, step: Step) -> str:
        clue = self._clues(step.clues)
        if step.safe:
            return f"{clue} would make {self._names(step.safe)} safe"
        mines = "a mine" if len(step.mined) == 1 else "mines"
        return f"{clue} would need {mines} at {self._names(step.mined)}"

    def _count(self, step: Step) -> str:
        left = self._mines_left()
        sentences = [self._tally()]
        if step.clues:
            needs = "needs" if len(step.clues) == 1 else "cannot share any, and together need"
            sentences.append(f"{self._clues(step.clues)} {needs} {left - len(step.mined):,}.")
        if step.safe:
            rest = "No mine is left for any other square"
        else:
            rest = f"Only {plural(len(step.mined), 'square')} can take the rest"
        sentences.append(f"{rest}, so {self._verdict(step.safe, step.mined)}.")
        return " ".join(map(_capital, sentences))

    def _everything(self, step: Step) -> str:
        state = "safe" if step.mined else "a mine"
        return (
            f"{self._tally()} If {self._names(step.settles)} were {state}, no way of placing "
            f"exactly that many would fit all the numbers. "
            f"So {self._verdict(step.safe, step.mined)}."
        )

    def _tally(self) -> str:
        total, left = self._view.mines, self._mines_left()
        if left == total:
            return f"The board has {plural(total, 'mine')}."
        if not left:
            return f"The board has only {plural(total, 'mine')}."
        return f"The board has {total:,} mines in all, so {left:,} must be somewhere else."

    def _mines_left(self) -> int:
        return self._view.mines - sum(self._notes.known.values())

    def _verdict(self, safe: Sequence[int], mined: Sequence[int]) -> str:
        parts = []
        if mined:
            parts.append(f"{self._names(mined)} {'is a mine' if len(mined) == 1 else 'are mines'}")
        if safe:
            parts.append(f"{self._names(safe)} {'is' if len(safe) == 1 else 'are'} safe")
        return ", and ".join(parts)

    def _clues(self, clues: Sequence[int]) -> str:
        if len(clues) > 2:
            return f"the numbers at {self._names(clues)}"
        return listed(f"the {self._view.cells[at]} at {self._view.shape.name(at)}" for at in clues)

    def _names(self, squares: Iterable[int]) -> str:
        return names(self._view.shape, squares)


def _told(proof: Proof) -> tuple[Step, ...]:
    """A short proof is told whole. A long one starts from what is simply named."""
    if proof.step.kind <= Kind.TWO_CLUES and len(proof.earlier) <= _EARLIER_STEPS_TOLD:
        return (*proof.earlier, proof.step)
    return (proof.step,)


def _capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
