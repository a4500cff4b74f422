"""Questions about a position or a set of rules, asked from outside any game in progress."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from parlour.core.blocks import Block
from parlour.core.options import Option, Settings, SettingsFile

Request = Mapping[str, object]
"""An engine request without its `game` field. Nothing in it has been checked."""

Answer = dict[str, object]
Progress = Callable[[int, int], None]
"""Told how much is done, out of how much."""


class Query(NamedTuple):
    """How a person describes a position: some options, and some text."""

    options: tuple[Option, ...]
    text: Literal["words", "file", "none"]
    """Whether the text is typed on the command line, is read from a file, or is not needed."""
    help: str
    example: str
    """A text that works with the options' defaults, or flags where there is no text."""
    files: tuple[SettingsFile, ...] = ()


class Report(NamedTuple):
    """One finding, for programs and for people."""

    answer: Answer
    blocks: tuple[Block, ...]


class Books(NamedTuple):
    """A game's opening tables, for `parlour book`."""

    names: tuple[str, ...]
    folder: Path
    """Where those in use are."""
    derive: Callable[[str, Path, Progress], str]
    """Derives the named table into a folder, and describes it in a line."""


class Analyst(ABC):
    """Answers `parlour engine` and `parlour solve`. Bad input raises a ParlourError."""

    @abstractmethod
    def answer(self, request: Request) -> Answer:
        """The engine's answer. The same request always gets the same one."""

    @abstractmethod
    def solve(self, text: str, given: Settings) -> Report:
        """The engine's answer to a person's query, explained. `given` omits unset options."""


class Simulator(ABC):
    """Finds out what a set of rules is like by playing it many times."""

    @abstractmethod
    def simulate(self, settings: Settings, games: int, seed: int, progress: Progress) -> Report:
        """The findings of `parlour simulate`."""

    @abstractmethod
    def caution(self, settings: Settings) -> str:
        """A warning about these rules for the settings menu, or nothing."""
