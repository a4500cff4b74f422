"""Playing one game, and holding a bot to the rules and to the clock."""

import faulthandler
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from parlour.arena.job import Fixture, Job
from parlour.arena.players import Bot, Entrant, Strength, harmless, own_traceback
from parlour.arena.results import Played, forfeit
from parlour.core.errors import IllegalMove, MalformedMove, ParlourError
from parlour.core.game import Outcome
from parlour.core.player import Computer, Player
from parlour.core.randomness import Stream, derive
from parlour.core.text import plural, quoted
from parlour.play import share
from parlour.play.match import Match

LOADING_SECONDS = 120
"""How long a bot's file may take to run, unless a move may take longer."""


class _Forfeit(Exception):
    def __init__(self, played: Played) -> None:
        self.played = played


class BotPlayer:
    """A bot, loaded into this process, which it brings to an end if it runs out of time.

    Only the death of its process stops every kind of hang on every system. `faulthandler` sees
    to that from a thread that needs no GIL, and first writes where the bot was to `last_words`.
    """

    def __init__(self, bot: Bot, seconds: float, last_words: IO[bytes]) -> None:
        self._seconds, self._last_words = seconds, last_words
        _seed_generators(0)
        with self._deadline(max(LOADING_SECONDS, seconds)):
            self._function = bot.load()

    def move(self, view: Any, stream: Stream) -> str:
        try:
            with self._deadline(self._seconds):
                move = self._function(view)
                text = str(move)
        except BaseException as error:  # Even sys.exit() costs a bot just this game.
            reason = harmless(f"It raised {type(error).__name__}.")
            raise _Forfeit(forfeit("error", reason, own_traceback(error))) from None
        if move is None:
            raise _Forfeit(forfeit("illegal", "It returned None. Is a return statement missing?"))
        return text

    @contextmanager
    def _deadline(self, seconds: float) -> Iterator[None]:
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._last_words)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


class Umpire:
    """Plays a job's games in this process."""

    def __init__(self, job: Job, last_words: IO[bytes]) -> None:
        def player_for(entrant: Entrant) -> Player:
            if isinstance(entrant, Bot):
                return BotPlayer(entrant, job.move_timeout, last_words)
            return Computer(job.game.coach(), entrant.name)

        self._job = job
        self._players = [player_for(entrant) for entrant in job.players]
        self._opponents = [player_for(Strength(job.against)) for _ in range(job.seats - 1)]

    def shortcut(self, fixture: Fixture) -> Played | None:
        """The result without the game's log, where the game offers a quick way to it."""
        job = self._job
        if job.replay or job.players[fixture.player] != Strength("best"):
            return None
        outcome = job.game.playout(job.settings, job.seed_of(fixture.deal))
        return _result(outcome, fixture.seat) if outcome else None

    def play(
        self, fixture: Fixture, before_move: Callable[[Match], None] = lambda match: None
    ) -> tuple[Played, Match]:
        """Play a game move by move."""
        job = self._job
        seated = [*self._opponents]
        seated.insert(fixture.seat, self._players[fixture.player])
        match = Match(job.game, job.settings, job.seed_of(fixture.deal))
        match.deal()
        if isinstance(seated[fixture.seat], BotPlayer):
            _seed_generators(match.seed)
        moves = 0
        while (seat := match.turn) is not None:
            before_move(match)
            if seat == fixture.seat and (moves := moves + 1) > job.max_moves:
                return _stopped(job), match
            try:
                _take_turn(match, seated[seat])
            except _Forfeit as lost:
                return lost.played, match
        assert match.outcome
        return _result(match.outcome, fixture.seat), match


def _take_turn(match: Match, player: Player) -> None:
    move = match.ask(player)
    try:
        match.play(move)
    except (IllegalMove, MalformedMove) as error:
        if isinstance(player, BotPlayer):
            raise _Forfeit(forfeit("illegal", f"It played {quoted(move)}. {error}")) from None
        raise


def share_code(match: Match) -> str:
    """The code for a match's puzzle, as far as its moves have fixed it. Empty if too long."""
    try:
        settings = match.game.puzzle(match.settings, match.state)
    except ParlourError:
        settings = match.settings
    try:
        return share.encode(match.game, settings, match.seed)
    except ParlourError:
        return ""


def _result(outcome: Outcome, seat: int) -> Played:
    return Played(outcome.results[seat], outcome.score)


def _stopped(job: Job) -> Played:
    """Alone, a player who never finishes is at fault. With an opponent, it may be the rules."""
    if job.seats > 1:
        return Played("unfinished")
    return forfeit("endless", f"It had not finished after {plural(job.max_moves, 'move')}.")


def _seed_generators(seed: int) -> None:
    """Make a bot's use of `random` and `numpy.random` depend on the game alone."""
    key = derive("bot", seed)
    random.seed(key)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(key % 2**32)
