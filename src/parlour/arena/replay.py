"""One puzzle played again, to be saved and reviewed as a player played it."""

from dataclasses import replace
from typing import NamedTuple

from parlour.arena.job import Job
from parlour.arena.results import Played
from parlour.arena.umpire import share_code
from parlour.arena.worker_pool import Finished, WorkerPool
from parlour.core.game import RESIGN
from parlour.play import share
from parlour.play.match import Match


class Replay(NamedTuple):
    player: str
    seat: int
    played: Played
    match: Match


def replay(job: Job, seed: int) -> list[Replay]:
    """The games of every player and seat on the puzzle of the job's settings and this seed.

    A code may fix what a player's own first move decided, such as where a minefield was opened.
    A player who makes that move again is left to make it, and so repeats the game exactly.
    """
    fixed = replace(job, deals=1, seed=seed, replay=True)
    hidden = {option.name: option.default for option in job.game.options if option.hidden}
    free = replace(fixed, settings={**job.settings, **hidden})
    games = _play(free)
    if free == fixed:
        return games
    code = share.encode(job.game, job.settings, seed)
    if all(game.played.code == code for game in games):
        return games
    pairs = zip(games, _play(fixed), strict=True)
    return [own if own.played.code == code else forced for own, forced in pairs]


def _play(job: Job) -> list[Replay]:
    pool = WorkerPool(job)
    try:
        return [_replay(job, answer) for answer in pool.play(job.fixtures(range(1)))]
    finally:
        pool.dismiss()


def _replay(job: Job, answer: Finished) -> Replay:
    """A forfeit is logged as a resignation."""
    fixture, played, events = answer
    match = Match(job.game, job.settings, job.seed, events)
    match.deal()
    played = played._replace(code=share_code(match))
    if played.fault and not match.outcome:
        match.play(RESIGN)
    return Replay(job.players[fixture.player].name, fixture.seat, played, match)
