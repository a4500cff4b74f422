"""Who can be measured: a built-in strength, or a function in somebody's file."""

import linecache
import sys
import traceback
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from parlour.core.errors import BadFile, BadOption
from parlour.core.files import decode, read_file
from parlour.core.randomness import derive
from parlour.core.text import listed, printable, quoted

USUAL_FUNCTION = "bot"

_DEEPEST_TRACEBACK = 20
_LONGEST_TRACEBACK = 4000

Function = Callable[[Any], object]


class Strength(NamedTuple):
    """The computer, playing as `best`, `classic` or `easy`."""

    name: str


class Bot(NamedTuple):
    """A function in a file. It carries the file's source, so any machine can load it.

    Its `path` and `folder` are text, since one system cannot unpickle another's `Path`.
    """

    name: str
    path: str
    folder: str
    function: str
    source: str

    @classmethod
    def read(cls, name: str) -> "Bot":
        """The bot that `FILE.py:FUNCTION` or `FILE.py` names. None of its code is run yet."""
        file, colon, function = name.rpartition(":")
        if not colon or not function.isidentifier():  # The colon may be that of C:\bot.py.
            file, function = name, USUAL_FUNCTION
        if not file.lower().endswith(".py"):
            raise BadOption(f"A bot is named as FILE.py:FUNCTION, not {quoted(name)}.")
        path = Path(file).expanduser()
        source, path = decode(read_file(path)), path.absolute()
        return cls(printable(name), str(path), str(path.parent), function, source)

    def load(self) -> Function:
        """Run the file as a module that can import its neighbours, and pick the function out."""
        try:
            names = self._run_file()
        except BaseException as error:
            raise BadFile(f"{self.name} could not be loaded.\n{own_traceback(error)}") from None
        function: Function | None = names.get(self.function)
        if not callable(function):
            own = [
                name
                for name, value in names.items()
                if callable(value) and getattr(value, "__module__", "") == names["__name__"]
            ]
            advice = f" It has {listed(own)}." if own else ""
            file = PureWindowsPath(self.path).name  # It knows both kinds of slash.
            raise BadFile(f"{printable(file)} has no function {self.function}.{advice}")
        return function

    def _run_file(self) -> dict[str, Any]:
        path, name = self.path, f"bot_{derive(self.name):x}"
        code = compile(self.source, path, "exec")
        lines = self.source.splitlines(keepends=True)
        linecache.cache[path] = (len(self.source), None, lines, path)
        module = sys.modules[name] = type(sys)(name)
        module.__file__ = path
        sys.path.append(self.folder)
        exec(code, vars(module))
        return vars(module)


Entrant = Strength | Bot
"""A player as a job names it. Each worker makes a `Player` of it."""


def own_traceback(error: BaseException) -> str:
    """An error's traceback from where the bot's code begins."""
    frames = error.__traceback__
    while frames and is_arena(frames.tb_frame.f_code.co_filename):
        frames = frames.tb_next
    lines = traceback.format_exception(type(error), error, frames, limit=-_DEEPEST_TRACEBACK)
    return harmless("".join(lines))


def is_arena(text: str) -> bool:
    """Whether a file name, or a line of a traceback, points into the arena's own code."""
    folder = str(Path(__file__).parent)
    as_faulthandler_writes_it = folder.encode("ascii", "backslashreplace").decode()
    return folder in text or as_faulthandler_writes_it in text


def harmless(text: str) -> str:
    """A bot's lines of text, cut short and unable to steer a terminal."""
    if len(text) > _LONGEST_TRACEBACK:
        text = text[:_LONGEST_TRACEBACK] + "..."
    return "\n".join(map(printable, text.splitlines()))
