"""The worker processes of one machine. One that a bot ends is replaced, at the cost of a game."""

import contextlib
import json
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from parlour.arena.job import Fixture, Job
from parlour.arena.players import Bot, harmless, is_arena
from parlour.arena.results import Played, forfeit, timed_out
from parlour.arena.umpire import share_code
from parlour.core.errors import ParlourError
from parlour.core.game import Event
from parlour.core.machine import child_environment
from parlour.play.match import Match


class ArenaError(ParlourError):
    """A run that cannot go on."""


class Finished(NamedTuple):
    """A game's result, with its log if the job is a replay."""

    fixture: Fixture
    played: Played
    events: list[Event]


class _Death(Exception):
    """A worker has ended. `traceback` is where it was, if it could say."""

    def __init__(self, status: int, last_words: list[str]) -> None:
        self.status = status
        self.hung = any(line.startswith("Timeout (") for line in last_words)
        frames = [line for line in last_words if line.startswith("  File ")]
        theirs = list(takewhile(lambda line: not is_arena(line), frames))
        heading = ["Traceback (most recent call last):\n"] if theirs else []
        self.traceback = harmless("".join([*heading, *reversed(theirs)]))


class _Process:
    """This end of the pipes to a worker.

    It is a plain subprocess because Dask's workers may not use `multiprocessing`. It has a
    process group of its own, so that Ctrl-C reaches the run and is not taken for a bot's fault.
    """

    def __init__(self) -> None:
        # Without a fixed seed, a bot's sets of strings would differ between workers.
        environment = child_environment() | {"PYTHONHASHSEED": "0"}
        try:
            self._popen = subprocess.Popen(
                [sys.executable, "-P", "-m", "parlour.arena.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            advice = "Ask for fewer with --workers."
            raise ArenaError(f"Cannot start a worker process: {error.strerror}. {advice}") from None

    def send(self, order: object) -> None:
        assert self._popen.stdin
        with contextlib.suppress(OSError):  # If it has died, `receive` will say so.
            pickle.dump(order, self._popen.stdin)
            self._popen.stdin.flush()

    def receive(self) -> tuple[str, list[Any]]:
        """The kind and the fields of the worker's next answer."""
        assert self._popen.stdout
        last_words = []
        for line in self._popen.stdout:
            if line.startswith(b'["') and line.endswith(b"\n"):
                kind, *fields = json.loads(line)
                if kind == "error":
                    raise ArenaError(*fields)
                return kind, fields
            last_words.append(line.decode(errors="replace"))
        raise _Death(self._popen.wait(), last_words)

    def kill(self) -> None:
        self._popen.kill()

    def close(self) -> None:
        with contextlib.suppress(OSError), self._popen:
            self.kill()


class WorkerPool:
    """Plays a job's games. Each thread that calls `play` gets a process to itself."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._idle: list[_Process] = []
        self._busy: set[_Process] = set()
        self._dismissed = False
        self._lock = threading.Lock()

    def play(self, fixtures: Sequence[Fixture]) -> list[Finished]:
        """The games' results, in order."""
        answers: list[Finished] = []
        while len(answers) < len(fixtures):
            answers += self._play_until_death(fixtures[len(answers) :])
        return answers

    def dismiss(self) -> None:
        """End every process. A `play` that is under way raises ArenaError."""
        with self._lock:
            self._dismissed = True
            for process in self._busy:
                process.kill()
        self.release_idle()

    def release_idle(self) -> None:
        """End the processes that are not playing. New ones start if they are needed."""
        with self._lock:
            while self._idle:
                self._idle.pop().close()

    def _play_until_death(self, fixtures: Sequence[Fixture]) -> list[Finished]:
        answers = []
        events: list[Event] = []
        try:
            with self._borrowed() as process:
                process.send(fixtures)
                for fixture in fixtures:
                    while (answer := process.receive())[0] == "event":
                        events.append(Event(*answer[1]))
                    answers.append(Finished(fixture, Played(*answer[1]), events))
                    events = []
        except _Death as death:
            fixture = fixtures[len(answers)]
            answers.append(Finished(fixture, self._blame(fixture, death), events))
        return answers

    def _blame(self, fixture: Fixture, death: _Death) -> Played:
        job = self.job
        if self._dismissed or not isinstance(job.players[fixture.player], Bot):
            raise ArenaError(f"A worker process ended unexpectedly, with status {death.status}.")
        code = share_code(Match(job.game, job.settings, job.seed_of(fixture.deal)))
        if death.hung:
            return timed_out(job, death.traceback)._replace(code=code)
        reason = f"Its process ended, with status {death.status}."
        return forfeit("crash", reason, death.traceback)._replace(code=code)

    @contextlib.contextmanager
    def _borrowed(self) -> Iterator[_Process]:
        """A process that is ready to play. After any trouble it is not used again."""
        with self._lock:
            if self._dismissed:
                raise ArenaError("The run has been stopped.")
            fresh = not self._idle
            process = _Process() if fresh else self._idle.pop()
            self._busy.add(process)
        sound = False
        try:
            if fresh:
                self._brief(process)
            yield process
            sound = True
        finally:
            with self._lock:
                self._busy.remove(process)
                if sound and not self._dismissed:
                    self._idle.append(process)
                else:
                    process.close()

    def _brief(self, process: _Process) -> None:
        process.send(self.job)
        try:
            process.receive()
        except _Death as death:
            fate = "took too long" if death.hung else f"ended, with status {death.status},"
            message = f"A worker process {fate} while loading the players.\n{death.traceback}"
            raise ArenaError(message.strip()) from None
