import sys

import pytest

from parlour.core.errors import BadFile, MissingExtra
from parlour.games.mines.board import Shape, layout_of, uncovered
from parlour.games.mines.game import GAME
from parlour.play.match import Match

ms_toollib = pytest.importorskip("ms_toollib")

SHAPE = Shape(8, 8)
PIXELS = 16
BUTTONS = {"open": ["lc", "lr"], "flag": ["rc", "rr"], "chord": ["lc", "cc", "lr", "rr"]}


def recorded(*moves):
    """An EVF file of a game with mines on A1, C3 and H7."""
    truth = uncovered(SHAPE, layout_of(SHAPE, map(SHAPE.find, ["A1", "C3", "H7"])))
    board = [[-1 if cell == "*" else int(cell) for cell in row] for row in SHAPE.rows(truth)]
    video = ms_toollib.BaseVideo(board, PIXELS)
    for verb, name in map(str.split, moves):
        row, column = SHAPE.square(SHAPE.find(name))
        for button in BUTTONS[verb]:
            video.step(button, (row * PIXELS, column * PIXELS))
    video.generate_evf_v4_raw_data()
    return bytes(video.raw_data)


def replayed(data, suffix=".evf"):
    settings, events = GAME.read_replay(data, suffix)
    return Match(GAME, settings, 0, events)


@pytest.mark.parametrize(
    ("moves", "result", "exploded"),
    [
        (("open B2", "flag C3", "flag A1", "chord B2", "open H8"), "win", None),
        (("open A8", "flag A1", "flag A1", "open C3"), "loss", (2, 2)),
        (("open B2", "flag A1", "flag A2", "chord B2"), "loss", (2, 2)),
    ],
)
def test_a_replay_becomes_the_same_moves(moves, result, exploded):
    match = replayed(recorded(*moves))
    view = match.view(0)
    assert (view.moves, match.outcome.results, view.exploded) == (moves, (result,), exploded)


def figures(match):
    found = GAME.coach().statistics(match.view(0), match.milliseconds / 1000)
    return {figure.name: figure.value for figure in found}


def test_clicks_that_did_nothing_count_against_efficiency():
    direct = figures(replayed(recorded("open B2", "open H8", "open C3")))
    idle = figures(replayed(recorded("open B2", "open B2", "chord B2", "open H8", "open C3")))
    assert direct["efficiency"] / idle["efficiency"] == pytest.approx(5 / 3)


@pytest.mark.parametrize(
    ("name", "needed", "milliseconds", "clicks"),
    [
        ("arbiter_beg.avf", 28, 3070, 20),
        ("beg.rmv", 2, 515, 2),
        ("test_subject.evf", 167, 69597, 334),
    ],
)
def test_replays_from_other_programs(cases, name, needed, milliseconds, clicks):
    match = replayed((cases / "public" / name).read_bytes(), name[-4:])
    assert (match.outcome.results, match.events[-1].at) == (("win",), milliseconds)
    assert figures(match) == {
        "time": milliseconds / 1000,
        "3bv": needed,
        "3bv_per_second": needed / (milliseconds / 1000),
        "efficiency": needed / clicks,
    }
    assert dict(GAME.present(match.view(0), 1).blocks[0].items)["3BV"] == str(needed)


@pytest.mark.parametrize("suffix", GAME.replay_suffixes)
@pytest.mark.parametrize("data", [b"", bytes(range(256))], ids=["empty", "junk"])
def test_a_damaged_replay_is_refused_quietly(data, suffix, capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadFile, match="damaged"):
        replayed(data, suffix)
    assert capfd.readouterr() == ("", "")
    assert not list(tmp_path.iterdir())


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    with pytest.raises(MissingExtra, match="pip install"):
        replayed(b"")
