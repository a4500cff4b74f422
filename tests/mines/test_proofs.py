from itertools import product

import pytest
from hypothesis import given, settings
from mines.boards import certainties, fits, positions, seen

from parlour.games.mines.board import showing
from parlour.games.mines.coach.proofs import Kind, Prover, Words


def follows(view, step, known):
    """Whether a step's conclusion holds wherever its own clues and premises do."""
    counts = step.kind >= Kind.COUNT
    near = {square for clue in step.clues for square in view.shape.around(clue)}
    squares = [at for at in showing(view.cells, ".F") if counts or at in near or at in step.settles]
    options = [[known[at]] if at in step.uses else [False, True] for at in squares]
    for values in product(*options):
        mines = {at for at, mined in zip(squares, values, strict=True) if mined}
        allowed = (not counts or len(mines) == view.mines) and fits(view, mines, step.clues)
        if allowed and any((at in mines) != mined for at, mined in step.settles.items()):
            return False
    return True


@settings(max_examples=250)
@given(positions())
def test_every_step_follows_from_its_clues_and_the_steps_before(view):
    prover, checked = Prover(view), set()
    for square, mined in certainties(view).items():
        proof, known = prover.prove(square, mined), {}
        for step in (*proof.earlier, proof.step):
            assert known.keys() >= set(step.uses)
            assert step in checked or follows(view, step, known)
            checked.add(step)
            known |= step.settles
        assert proof.step.settles[square] == mined
        assert Words(prover).tell(proof).endswith((" safe.", " a mine.", " mines."))


@given(positions())
def test_a_clue_that_settles_a_square_by_itself_is_the_whole_proof(view):
    prover = Prover(view)
    for clue in prover.notes.clues.squares:
        if step := prover.notes.clues.alone(clue, {}):
            for square, mined in step.settles.items():
                proof = prover.prove(square, mined)
                assert (proof.kind, proof.earlier) == (Kind.ONE_CLUE, ())


@given(positions())
def test_flags_change_no_proof(view):
    bare = seen("/".join(view.rows).replace("F", "."), view.mines)
    for square, mined in certainties(view).items():
        assert Prover(view).prove(square, mined) == Prover(bare).prove(square, mined)


@pytest.mark.parametrize(
    ("picture", "mines", "square", "words"),
    [
        (
            "1.1./111.",
            1,
            "A4",
            "The 1 at A1 touches only 1 closed square, so A2 is a mine. The 1 at A3 has its mine "
            "at A2, so A4 and B4 are safe.",
        ),
        (
            "..22./....1",
            2,
            "B3",
            "Away from the 1 at B5, the 2 at A4 has room only at B3, so the squares that they "
            "share hold at least 1 mine. That is all that the 1 at B5 can have, so B3 is a mine.",
        ),
        (
            ".1./1../.2.",
            2,
            "A1",
            "Suppose that A1 were a mine. Then the 1 at A2 would make A3, B2 and B3 safe, the 1 "
            "at B1 would make C1 safe, and the 2 at C2 would have too few mines. So A1 is safe.",
        ),
        (
            "1.../.2../..3.",
            4,
            "A3",
            "Suppose that A3 were a mine. Then no way of placing mines would fit the numbers at "
            "A1, B2 and C3. So A3 is safe.",
        ),
        (
            ".../..3",
            3,
            "A1",
            "From the 3 at B3 you can work out that A2, A3 and B2 are mines. The board has only 3"
            " mines. No mine is left for any other square, so A1 and B1 are safe.",
        ),
        (
            "1.1/.2./12./...",
            3,
            "A2",
            "The board has 3 mines. The 2 at C2 needs 2. Only 1 square can take the rest, so A2 "
            "is a mine.",
        ),
        (
            "..2/2../.2.",
            4,
            "B2",
            "The board has 4 mines. If B2 were a mine, no way of placing exactly that many would "
            "fit all the numbers. So B2 is safe.",
        ),
    ],
)
def test_proofs_in_words(picture, mines, square, words):
    view = seen(picture, mines)
    prover, at = Prover(view), view.shape.find(square)
    assert Words(prover).tell(prover.prove(at, certainties(view)[at])) == words


def test_marks_light_the_clues_and_what_they_settle():
    prover = Prover(seen("1.1./111.", 1))
    marks = Words(prover).marks(prover.prove(3, False))
    assert {(mark.row, mark.column, mark.role) for mark in marks} == {
        (0, 0, "clue"),
        (0, 1, "mine"),
        (0, 2, "clue"),
        (0, 3, "safe"),
        (1, 3, "safe"),
    }
