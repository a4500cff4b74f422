import json
import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mines.boards import layouts, positions
from mines.placings import placings
from mines.truth import Truth

from parlour.core.analysis import Misfit
from parlour.core.blocks import Grid, Text
from parlour.core.claims import Speech
from parlour.core.errors import BadFile, BadOption, ImpossiblePosition
from parlour.games.mines.board import NUMBERS, showing
from parlour.games.mines.coach.claims.deductions import SquareDeduction
from parlour.games.mines.coach.claims.findings import Clashing
from parlour.games.mines.coach.claims.tips import OpenIt
from parlour.games.mines.coach.proofs import Prover
from parlour.games.mines.coach.proofs.consistency import find_clash
from parlour.games.mines.formats import readings
from parlour.games.mines.game import GAME

ANALYST = GAME.analyst()
REQUEST = {"mines": 1, "rows": ["01.", "01.", "00."]}


@pytest.mark.parametrize("strength", ["best", "classic", "easy"])
def test_an_answer(strength):
    assert ANALYST.answer(REQUEST | {"strength": strength}) == {
        "move": [1, 2],
        "safe": [[1, 2], [2, 2]],
        "mined": [[0, 2]],
        "exact": True,
        "win_chance": 1.0,
        "rules": {"mines": 1, "first": "safe"},
    }


@given(positions())
def test_odds_are_those_of_every_layout(view):
    answer = ANALYST.answer({"mines": view.mines, "rows": list(view.rows), "odds": True})
    fitting = layouts(view)
    expected = [
        sum(at in mines for mines in fitting) / len(fitting) if cell in ".F" else None
        for at, cell in enumerate(view.cells)
    ]
    odds = json.loads(json.dumps(answer, allow_nan=False))["odds"]
    assert [risk for row in odds for risk in row] == pytest.approx(expected)


def test_a_shown_mine_counts_towards_the_total():
    assert ANALYST.answer({"mines": 1, "rows": ["*1.."]})["safe"] == [[0, 2], [0, 3]]


def test_a_cleared_board_has_no_move():
    assert ANALYST.answer({"mines": 1, "rows": ["01."]})["move"] is None


def test_first_matters_on_an_untouched_board():
    request = {"mines": 10, "rows": ["." * 9] * 9}
    assert ANALYST.answer(request)["move"] != ANALYST.answer(request | {"first": "opening"})["move"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"continues": ["middle"]}, "continues must be any of top"),
        ({"continues": [1]}, "continues must be any of top"),
        ({"continues": True}, "continues must be any of top"),
        ({"mines": "1"}, "whole number"),
        ({"mines": True}, "whole number"),
        ({"mines": 1.5}, "whole number"),
        ({"mines": -1}, "whole number"),
        ({"rows": "01."}, "list of strings"),
        ({"rows": []}, "list of strings"),
        ({"rows": [[0]]}, "list of strings"),
        ({"rows": [""]}, "1 to 255"),
        ({"rows": ["."] * 256}, "1 to 255"),
        ({"rows": ["..", "."]}, r"rows\[1\] has 1 square"),
        ({"rows": ["..", ".9"]}, r"rows\[1\] holds '9'"),
        ({"rows": ["..", ".\ud800"]}, r"rows\[1\] holds"),
        ({"explain": "yes"}, "true or false"),
        ({"odds": 1}, "true or false"),
        ({"first": "never"}, "first must be"),
        ({"first": "opening", "rows": ["..."] * 3}, "no room for a mine"),
        ({"strength": []}, "strength must be"),
        ({"row": []}, "Did you mean 'rows'"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(change, cause):
    with pytest.raises(BadOption, match=cause):
        ANALYST.answer(REQUEST | change)


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [(["10", "00"], 0, "A1"), (["01."], 2, "total"), (["01.."], 0, "total"), (["**."], 1, "total")],
)
def test_an_impossible_position_names_a_clue_or_the_total(rows, mines, cause):
    with pytest.raises(ImpossiblePosition, match=cause):
        ANALYST.answer({"mines": mines, "rows": rows})


def test_solve_explains_the_engines_answer():
    report = ANALYST.solve("01.\n01.\n00.", {"mines": 1})
    engines = ANALYST.answer(REQUEST | {"odds": True, "explain": True})
    read = {"continues": [], "letters": {}, "notes": [], "ending": None}
    assert report.answer == engines | REQUEST | read
    (grid,) = (block for block in report.blocks if isinstance(block, Grid))
    assert {mark.role for mark in grid.marks} == {"safe", "mine", "move"}
    texts = [block.text for block in report.blocks if isinstance(block, Text)]
    assert {"Safe: B3 and C3.", "Mines: A3."} <= set(texts)
    assert "The 0 at C2 touches no mines" in texts[-1]


def test_solve_names_wrong_flags_and_counts_right_ones():
    blocks = ANALYST.solve("01F\n01F\n00.", {"mines": 1}).blocks
    texts = {block.text for block in blocks if isinstance(block, Text)}
    assert {"Mines: none, besides 1 rightly flagged.", "Wrongly flagged: B3."} <= texts


@given(positions())
def test_solve_leads_with_the_square_that_it_proves(view):
    blocks = ANALYST.solve("\n".join(view.rows), {"mines": view.mines}).blocks
    _rules, *speeches = (block.text for block in blocks if isinstance(block, Text))
    claims = [claim for speech in speeches for claim in speech.claims]
    if isinstance(claims[-1], SquareDeduction):
        (move,) = (claim.square for claim in claims if isinstance(claim, OpenIt))
        assert move in claims[-1].safe
        assert ("Best move", view.shape.name(move)) in blocks[0].items


@given(positions())
def test_without_a_total_the_answer_is_what_every_placing_shares(view):
    closed = showing(view.cells, ".F")
    fitting = placings(view, showing(view.cells, NUMBERS), closed, {}, capped=False)
    report = ANALYST.solve("\n".join(view.rows), {})
    for kind, count in (("safe", 0), ("mined", len(fitting))):
        certain = [at for at in closed if sum(at in mines for mines in fitting) == count]
        assert report.answer[kind] == [list(view.shape.square(at)) for at in certain]
    assert report.answer["move"] in (report.answer["safe"] or [None])
    assert (report.answer["rows"], report.answer["odds"]) == (list(view.rows), None)
    assert report.answer["ending"] or any("need the total" in b.text for b in report.blocks[2:])


@given(positions(), st.data())
def test_a_typo_is_blamed_on_numbers_that_truly_clash(view, data):
    at = data.draw(st.sampled_from(showing(view.cells, NUMBERS)))
    cells = view.cells[:at] + data.draw(st.sampled_from("12345")) + view.cells[at + 1 :]
    typed = replace(view, rows=view.shape.rows(cells))
    if clash := find_clash(typed):
        Truth(typed).hear(Speech(Clashing(view.shape, cells, *clash)))
        assert at in clash.clues
        assert at in clash.suspects
    else:
        assert placings(typed, showing(cells, NUMBERS), showing(cells, ".F"), {}, capped=False)


def test_a_board_that_cannot_be_is_shown_as_it_was_read():
    with pytest.raises(Misfit, match="The 4 at B1 cannot be right") as caught:
        ANALYST.solve("..1##\n413##\n#####", {})
    assert caught.value.blocks[0].rows == ("001..", "413..", ".....")


def test_a_large_board_with_a_total_is_searched_for_a_clash_only_if_it_has_one(monkeypatch):
    closed = "\n".join(["." * 60] * 60)
    with pytest.raises(Misfit, match="The 4 at A1 cannot be right"):
        ANALYST.solve("4" + closed[1:], {"mines": 500})
    monkeypatch.setattr(readings, "find_clash", None)
    assert ANALYST.solve("0" + closed[1:], {"mines": 500}).answer["safe"]


@pytest.mark.parametrize("given", [{"mines": 500}, {}])
def test_a_large_board_is_proved_from_the_numbers_near_its_first_safe_squares(monkeypatch, given):
    rows = ["1..", "11.", *["..."] * 58]
    monkeypatch.setattr(Prover, "_all_clues", None)
    answer = ANALYST.solve("\n".join(row + "." * 57 for row in rows), given).answer
    assert [step["safe"] for step in answer["steps"]] == [[], answer["safe"]]


def test_a_report_is_the_same_after_a_pickle():
    blocks = ANALYST.solve("01.\n01.\n00.", {"mines": 1}).blocks
    (grid,) = (block for block in blocks if isinstance(block, Grid))
    assert grid.marks
    assert vars(pickle.loads(pickle.dumps(grid))) == vars(grid)


def test_solve_refuses_two_totals():
    assert ANALYST.solve(GAME.query.example, {}).answer["safe"]
    with pytest.raises(BadFile, match="--mines says 2"):
        ANALYST.solve("2x1x1\n1.", {"mines": 2})


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("01.\n011", "won"),
        ("Mines: 1\n01F\n011", "won"),
        ("01*\n011", "won"),
        ("01💥\n01.", "lost"),
        ("01X\n01.\nX = exploded", "lost"),
        ("01*\n01.\nGame over: lost", "lost"),
        (
            "    1  2  3\n A  0  1  X\n B  0  1  !\n  X the mine that went off   ! wrong flag",
            "lost",
        ),
        ("01*\n01.", None),
        ("01..\n01..\n00..\nGame: won", None),
        ("01.\n011\nContinues: bottom", None),
    ],
)
def test_a_finished_game_gets_no_advice(text, ending):
    answer, blocks = ANALYST.solve(text, {})
    assert answer["ending"] == ending
    if ending:
        assert (answer["move"], answer["safe"]) == (None, [])
        assert f"game is {ending}" in blocks[-1].text
        assert not any(block.text.startswith("Safe:") for block in blocks[2:])


@pytest.mark.parametrize(("first", "move"), [("safe", [0, 0]), ("opening", [2, 2])])
@pytest.mark.parametrize("total", [None, 10])
def test_an_untouched_board_is_told_where_to_start(first, move, total):
    answer, blocks = ANALYST.solve(".........\n" * 9, {"first": first, "mines": total})
    assert answer["move"] == move
    assert blocks[-1].text.startswith("Open ")


def test_squares_are_called_by_their_letters():
    answer, blocks = ANALYST.solve("1 2 1\na b c", {})
    assert answer["letters"] == {"a": [1, 0], "b": [1, 1], "c": [1, 2]}
    assert {"Safe: b.", "Mines: a and c.", "Open b."} <= {block.text for block in blocks[2:]}
    assert "among a, b and c" in answer["steps"][0]["text"]
