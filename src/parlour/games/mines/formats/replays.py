"""Other programs' replays (AVF, RMV, MVF and EVF), as settings, a log and a recording."""

import contextlib
import datetime
import re
import struct
import time
from typing import Any

from parlour.core.errors import BadFile, ParlourError
from parlour.core.game import CHANCE, RESIGN, Event, ReplayedGame
from parlour.core.options import Settings, check_values
from parlour.core.recording import Click, Recording, packed
from parlour.core.text import listed, printable, quoted
from parlour.games.mines import dealing, moves, rules
from parlour.games.mines.board import Shape
from parlour.games.mines.rules import PLAYER
from parlour.games.mines.settings import OPTIONS, board_name, complete, set_board

_FORMATS = ("AVF", "RMV", "MVF", "EVF")
_VERBS = {"open": moves.OPEN, "flag": moves.TOGGLE, "chord": moves.CHORD}
_HELPED_MODES = (1, 2)
"""A known board played again, and cheating. Modes are numbered as in the EVF specification."""
_MODE_NAMES = {4: "first opening", 9: "lucky guesses", 10: "lucky guesses"}
_MODE_NAMES |= dict.fromkeys((5, 6, 7, 8), "no guess")
_RECURSIVE_MODES = range(11, 17)
"""Those in which a click sets off further chords."""
_CLONE_NAME = "Minesweeper Clone"
_ZONELESS_PROGRAMS = ("Arbiter", _CLONE_NAME)
"""Those that note the time on the player's wall clock."""
_YEAR_1990 = 631_152_000
_DAY = 86_400
_LONGEST_NAME = 40
_RAWVF = re.compile(rb"\W{0,9}RawVF_Version", re.I)
_START = 200
_MARKS = {
    "RMV": re.compile(rb"\*rmv\0"),
    "MVF": re.compile(rb"\x11M"),
    "AVF": re.compile(rb".{5}[\x03-\x06].{0,9999}?\[[0-3]\|[\w|]{0,20}\.\d\d?\.\d{4}\.", re.S),
}
"""How the files of each format start. An AVF has its level, its mines, and then its date."""
_EVF = re.compile(rb"[\x03\x04].[\0\x20\x40\x60\x80\xa0\xc0\xe0]", re.S)
"""A version and two bytes of switches, which is too little to overrule a suffix."""
_CLONE = "an MVF replay from {}. Only those from Minesweeper Clone 0.97 can be read"
_UNSUPPORTED = (
    ("MVF", rb"\x11M.{25}[67]", _CLONE.format("Clone 2006 or 2007")),
    ("MVF", rb"\x11M.{25}8", _CLONE.format("a modified Clone")),
    ("MVF", rb"\x08\x08|\x10\x10|\x1e\x10", _CLONE.format("before Clone 0.97")),
    ("EVF", rb"[\x05-\x08]", "an EVF replay of a version after 4"),
    ("RMV", rb"\*rmv\0[^\0-\x02]", "an RMV replay of a version after 2"),
)
"""Replays that cannot be read, told from damaged ones by how they start.

The marks of the MVF versions are those that Maksim Bashov's and Damien Moore's converter documents.
"""


def read(data: bytes, suffix: str) -> ReplayedGame:
    """Return the game in a replay, whose file has this suffix.

    A game that stops before the end counts as resigned. Raises BadFile if the replay cannot be
    read, and MissingExtra without ms_toollib.
    """
    kind = format_of(data, suffix)
    if refusal := _why_unsupported(data, kind):
        raise BadFile(refusal)
    if kind not in _FORMATS:
        raise BadFile(f"A replay must be {listed(_FORMATS, 'or')}, not {quoted(suffix)}.")
    from parlour.games.mines.formats import reader_process  # Telling a file's format needs none.

    decoded = reader_process.decode(data, kind)
    if decoded["mode"] not in _RECURSIVE_MODES:
        with contextlib.suppress(ParlourError, IndexError, ValueError, OverflowError, struct.error):
            return _game(decoded)
    raise BadFile(f"The {kind} replay is not a game under the ordinary rules.")


def _game(decoded: dict[str, Any]) -> ReplayedGame:
    """Return the game that `replay_reader` describes. Its clock starts at the first opening."""
    shape, clicks = Shape(decoded["width"], decoded["height"]), decoded["clicks"]
    settings = complete(check_values(OPTIONS, set_board(shape, decoded["mines"])))
    began = next((at for kind, at, _, idle in clicks if kind == "open" and not idle), 0)
    events, idle = _log(settings, clicks, began, decoded["milliseconds"])
    times, xs, ys = decoded["pointer"]
    program = _program_name(decoded["program"])
    names = board_name(shape, settings["mines"]), _MODE_NAMES.get(decoded["mode"])
    recording = Recording(
        pointer=packed([at - began for at in times], xs, ys),
        program=program,
        variant=", ".join(filter(None, names)),
    )
    return ReplayedGame(
        settings,
        events,
        clicks=len(clicks),
        recording=recording.plus(idle),
        started=_start_time(decoded["started"], program),
        assisted=decoded["mode"] in _HELPED_MODES,
    )


def _log(
    settings: Settings, clicks: list[list[Any]], began: int, length: int
) -> tuple[list[Event], list[Click]]:
    """Play clicks through the rules, and return the log and the idle clicks.

    The clock started at the replay's time `began`, and ran for `length` milliseconds. Raises a
    ParlourError if a click that did something there does nothing here.
    """
    state = rules.start(settings)
    events = [Event(CHANCE, dealing.deal(state.spec, seed=0))]
    state = rules.apply(state, events[0].move)
    idle: list[Click] = []
    at = 0
    for kind, made_at, square, was_idle in clicks:
        at = max(at, made_at - began)
        if was_idle:
            idle.append(Click(at, kind, square, len(events)))
        else:
            events.append(Event(PLAYER, moves.spell(state.shape, _VERBS[kind], [square]), at))
            state = rules.apply(state, events[-1].move)
    if state.status == "playing":
        events.append(Event(PLAYER, RESIGN, max(at, length)))
    return events, idle


def _program_name(software: str) -> str:
    """The name by which players know the program that a replay says it is from."""
    if software.startswith("元"):
        return "Metasweeper"
    if software.startswith("0.97"):
        return _CLONE_NAME
    return printable(software)[:_LONGEST_NAME].strip() or "another program"


def _start_time(stamp: int, program: str) -> int | None:
    """When a replay began, or None if its date cannot be true. A wall clock is taken as local."""
    if not _YEAR_1990 <= stamp <= time.time() + _DAY:
        return None
    if program not in _ZONELESS_PROGRAMS:
        return stamp
    wall_clock = datetime.datetime.fromtimestamp(stamp, datetime.UTC).replace(tzinfo=None)
    return int(wall_clock.timestamp())


def format_of(data: bytes, suffix: str) -> str:
    """The format that a file is meant to be, such as "AVF", or "" if it is no replay.

    Its content decides where that is plain, and otherwise its suffix.
    """
    if _RAWVF.match(data[:_START].replace(b"\0", b"")):
        return "RAWVF"
    for kind, mark in _MARKS.items():
        if mark.match(data):
            return kind
    if not suffix and _EVF.match(data):
        return "EVF"
    kind = suffix.lstrip(".").upper()
    return kind if kind in (*_FORMATS, "RAWVF") else ""


def _why_unsupported(data: bytes, kind: str) -> str:
    """The message for a replay whose format or version cannot be read, or "" for any other."""
    if kind == "RAWVF":
        return (
            "RAWVF replays are not supported. "
            "Give the AVF, RMV, MVF or EVF file that this one was made from."
        )
    for its_kind, start, description in _UNSUPPORTED:
        if its_kind == kind and re.match(start, data, re.S):
            return f"This version is not supported: it is {description}."
    return ""
