"""A spreadsheet's row with one bad cell is never taken for a remark."""

import pytest

from parlour.core.errors import BadFile
from parlour.games.mines.formats import positions

ROW = "0,1,.,.\n"


@pytest.mark.parametrize("cell", ["NaN", "#DIV/0!", "about 1"])
def test_a_first_or_last_row_is_not_dropped_in_silence(cell):
    spoilt = f"{cell},1,.,.\n"
    for text, line in ((spoilt + ROW, 1), (ROW + spoilt, 2)):
        with pytest.raises(BadFile, match=f"Line {line} has"):
            positions.read(text)


def test_a_title_with_numbers_is_still_a_remark():
    assert positions.read(f"Puzzle,8,8,\n{ROW}").rows == ("01..",)
