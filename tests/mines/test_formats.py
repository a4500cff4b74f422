import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mines.boards import dealt, on_board
from mines.boards import positions as any_position

from parlour.core.errors import BadFile, ParlourError
from parlour.core.files import decode
from parlour.games.mines.formats import mbf, positions
from parlour.games.mines.view import MinesView

ROWS = ("01.F", "01..", "00..")


@pytest.mark.parametrize(
    ("text", "mines"),
    [
        ("4x3x2\n01HF\n01HH\n00HH\n", 2),
        ("4x3x2\n01hM\n01mh\n00hh\n0.50\n", 2),
        ("4 X 3 X 2\n01HO\n01HH\n00HH", 2),
        ("4x3\n01#f\n01##\n00##", None),
        ("0 1 - F\n0 1 - -\n0 0 - -", None),
        ("0\t1\t.\tF\t\n0\t1\t.\t.\t\n0\t0\t.\t.\t", None),
        ('4x3x2,,,\n"0","1",".","F"\n0, 1, ., .\n,,,\n0;0;.;.', 2),
        ("\n  01.F\n\n  01..\n\n  00..\n\n", None),
        ("# My game of 2024\n=====\n01.F\n01..\n00..\nStuck here, 2 left!", None),
        ("2024 championship\nMines: 2\n01.F\n01..\n00..", 2),
        ("01?F\n01??\n00??\n2 mines", 2),
        ("０１．Ｆ\n01‥\n00..", None),  # noqa: RUF001 (full-width typing is the point)
        ("  1 2 3 4\nA 0 1 . F\nB 0 1 . .\nC 0 0 . .", None),
    ],
)
def test_a_position_is_read_however_it_is_typed(text, mines):
    assert positions.read(text) == (ROWS, mines)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_position_is_read_however_it_is_saved(encoding):
    data = "Partie gagnée\r\n01.F\r\n01..\r\n00..\r\n".encode(encoding)
    assert positions.read(decode(data)).rows == ROWS


def test_a_question_mark_is_a_mine_in_a_mine_file():
    assert positions.read("4x1x2\n?2IH").rows == ("*2*.",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no board"),
        ("Only words", "no board"),
        ("01.\n01\n00.", "Line 2 has 2 squares, but the board is 3 wide"),
        ("01\n01.\n00.", "Line 1 has 2 squares"),
        ("01.\n01.\n09.", "Line 3 has '9'"),
        ("0x.\n01.\n00.", "Line 1 has 'x'"),
        ("01..\n00.. last row", "Line 2 has 'l'"),
        ("01.\nwords between\n00.", "Line 2"),
        ("0,,.\n0,1,.", "Line 1 has an empty cell"),
        (",1,.\n1,1,.\n.,.,.", "Line 1 has 2 squares"),
        ("1 1.\n11 .", "Line 1 has gaps"),
        ("1?.", "Line 1 has '?'"),
        ("3x3x1\n01H\n01H", "Line 3 ends the board after 2 rows of its 3"),
        ("3x1x1\n01H\n01H", "Line 3 is a row too many"),
        ("2x1x1\n1H\n2x1x1\n1H", "Line 3 starts a second board"),
        ("2x1x1\n1H\nmines: 2", "Line 3 gives 2 mines"),
        ("256x1x1\n1H", "Line 1 gives 256x1"),
        ("." * 256, "limit of 255"),
        (".\n" * 256, "Line 256"),
        ("1\n" * 400_000, "over 2,000 lines"),
        ("." * 1_000_001, "1 MB"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_doubtful_position_names_the_line_and_the_cause(text, cause):
    with pytest.raises(BadFile) as caught:
        positions.read(text)
    assert cause in str(caught.value)


@settings(max_examples=300)
@given(st.text('0129.#HhmF?xA ,\t"\n\n\n\x1f\xa0', max_size=20))
def test_any_text_is_a_rectangle_or_a_bad_file(text):
    with contextlib.suppress(BadFile):
        rows = positions.read(text).rows
        assert {len(row) for row in rows} == {len(rows[0])} != {0}


@given(any_position())
def test_an_exported_position_reads_back(view):
    assert positions.read(positions.write(view).decode()) == (view.rows, view.mines)


def test_a_position_from_another_program(cases):
    view = MinesView(*positions.read(decode((cases / "public/edlogg_endgame1.txt").read_bytes())))
    assert (view.width, view.height, view.mines, view.cells.count(".")) == (30, 16, 99, 23)


def test_a_board_is_written_as_columns_and_rows_and_read_back():
    match = on_board("..*/*..", "resign")
    data = mbf.write(match.view(0))
    assert data == bytes([3, 2, 0, 2, 2, 0, 0, 1])
    assert dealt(**mbf.read(data)).state.truth == match.state.truth


def test_a_board_in_play_cannot_be_exported():
    with pytest.raises(ParlourError, match="finished first"):
        mbf.write(on_board("..*/*..").view(0))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "too short"),
        ([3, 3, 0, 2, 0, 0], "announces 2 mines"),
        ([3, 3, 0, 1, 0, 0, 0], "announces 1 mine"),
        ([3, 3, 0, 0], "with 0 mines"),
        ([0, 3, 0, 1, 0, 0], "0x3"),
        ([1, 1, 0, 1, 0, 0], "1x1"),
        ([3, 2, 0, 1, 0, 2], "off its 3x2 board"),
        ([3, 3, 0, 2, 1, 0, 1, 0], "two mines on A2"),
    ],
)
def test_a_damaged_board_is_refused(data, cause):
    with pytest.raises(BadFile, match=cause):
        mbf.read(bytes(data))
