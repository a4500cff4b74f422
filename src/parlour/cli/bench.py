"""`parlour bench`: how good a bot or a built-in player is, and where it goes wrong."""

import json
import os
import shlex
import subprocess
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial

import click

from parlour.arena import job as jobs
from parlour.arena.cluster import cluster
from parlour.arena.figures import Figures, as_csv, figures
from parlour.arena.job import Job
from parlour.arena.players import Bot
from parlour.arena.replay import Replay, replay
from parlour.arena.run import WORKERS, Venue, local, run
from parlour.arena.summary import summary
from parlour.arena.tally import Tally
from parlour.arena.worker_pool import ArenaError
from parlour.cli.declared import flag, json_flag, per_game, rule_flags
from parlour.cli.line.terminal import Quit, Terminal
from parlour.cli.progress import progress_bar
from parlour.core.blocks import Block, Log, Text
from parlour.core.errors import BadOption
from parlour.core.game import AnyGame
from parlour.core.options import Settings
from parlour.play import share
from parlour.play.store import Store


@per_game(rule_flags)
@click.command()
@click.option(
    "--bot", metavar="FILE.py:FUNCTION", multiple=True, help="A bot to measure. May be repeated."
)
@click.option(
    "--strength", metavar="NAME", multiple=True, help="best, classic or easy. May be repeated."
)
@click.option(
    "--against", metavar="NAME", help="In a game for two, the opponent.  [default: classic]"
)
@flag(jobs.GAMES)
@flag(jobs.SEED)
@click.option(
    "--move-timeout",
    metavar="SECONDS",
    default=jobs.USUAL_TIMEOUT,
    show_default=True,
    help="How long a bot may take over a move.",
)
@flag(jobs.MAX_MOVES)
@flag(WORKERS)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--code", metavar="CODE", help="Play just this puzzle, and save the game.")
@click.option("--watch", is_flag=True, help="With --code, show the game move by move.")
@json_flag
@click.option("--csv", is_flag=True, help="Print CSV.")
def bench(
    game: AnyGame,
    given: Settings,
    *,
    bot: tuple[str, ...],
    strength: tuple[str, ...],
    against: str | None,
    games: int | None,
    seed: int,
    move_timeout: float,
    max_moves: int | None,
    workers: int | None,
    scheduler: str | None,
    code: str | None,
    watch: bool,
    as_json: bool,
    csv: bool,
) -> None:
    """Measure your own bots and the built-in players on the same games.

    With no player named, best plays. A bot is ordinary code, and runs with your rights.
    """
    _refuse_together({"--json": as_json, "--csv": csv})
    _refuse_together({"--workers": workers, "--scheduler": scheduler is not None})
    _refuse_together({"--json": as_json, "--watch": watch})
    if watch and code is None:
        raise BadOption("--watch needs --code, to say which game to show.")
    puzzle = share.pick(game, code=code)
    if puzzle:
        others = {"--games": games, "--seed": seed, "--scheduler": scheduler, "--csv": csv}
        for name, value in others.items():
            _refuse_together({"--code": code, name: value})
        given = game.configure(puzzle.played_as(given))
    job = jobs.plan(
        game,
        given,
        bots=bot,
        strengths=strength,
        against=against,
        games=games,
        seed=seed,
        move_timeout=move_timeout,
        max_moves=max_moves,
    )
    if puzzle:
        _save(replay(job, puzzle.seed), as_json, watch)
        return
    place = local(job, workers) if scheduler is None else cluster(job, scheduler)
    _measure(job, place, _print_json if as_json else _print_csv if csv else partial(_show, job))


def _refuse_together(flags: dict[str, object]) -> None:
    if all(flags.values()):
        raise BadOption(f"{' and '.join(flags)} cannot be used together.")


def _measure(
    job: Job, place: AbstractContextManager[Venue], report: Callable[[Figures], None]
) -> None:
    """Play the job. However the run ends, the games that were finished are reported."""
    latest = Tally.of(job)
    try:
        with progress_bar("Playing") as progress, place as venue:
            for latest in run(job, venue):
                progress(latest.deals, job.deals)
    except (KeyboardInterrupt, ArenaError) as stop:
        if latest.deals or isinstance(stop, KeyboardInterrupt):
            report(figures(job, latest))
        raise
    report(figures(job, latest))


def _print_json(found: Figures) -> None:
    print(json.dumps(found))


def _print_csv(found: Figures) -> None:
    print(as_csv(found), end="")


def _show(job: Job, found: Figures) -> None:
    Terminal().draw(list(summary(job, found)))
    for player, figures_of_player in zip(job.players, found["players"], strict=True):
        if code := next((game["code"] for game in figures_of_player["worst_games"]), ""):
            who = ["--bot" if isinstance(player, Bot) else "--strength", player.name]
            words = ["parlour", "bench", job.game.id, *who, *_terms(job), "--code", code]
            words.append("--watch")
            print(f"To watch and review a game as {player.name} played it:")
            print(f"  {subprocess.list2cmdline(words) if os.name == 'nt' else shlex.join(words)}")


def _terms(job: Job) -> list[str]:
    """The flags that shape a game, but that its share code does not hold."""
    flags = ["--against", job.against] if job.seats > 1 else []
    if job.move_timeout != jobs.USUAL_TIMEOUT:
        flags += ["--move-timeout", f"{job.move_timeout:g}"]
    if job.max_moves != job.game.move_limit(job.settings):
        flags += ["--max-moves", str(job.max_moves)]
    return flags


def _save(replays: list[Replay], as_json: bool, watch: bool) -> None:
    store = Store()
    now = int(time.time())
    saved = [(store.add(each.match, now, True, role="watcher").id, each) for each in replays]
    if as_json:
        entries = [
            {"id": number, "player": game.player, "seat": game.seat + 1, **game.played._asdict()}
            for number, game in saved
        ]
        print(json.dumps(entries))
        return
    terminal = Terminal()
    for number, game in saved:
        if watch:
            _watch(terminal, game)
        terminal.draw(_replay_blocks(number, game))


def _watch(terminal: Terminal, game: Replay) -> None:
    """Each position that the player was given, and the move that it made there."""
    with suppress(Quit):
        for step in game.match.steps():
            if step.event.actor == game.seat:
                terminal.draw(game.match.game.present(step.before, 0).blocks)
                terminal.say(f"{game.player} plays: {step.event.move}", style="bold")
                if terminal.interactive:
                    terminal.read("Enter goes on, and quit skips to the end")


def _replay_blocks(number: int, game: Replay) -> list[Block]:
    match, played = game.match, game.played
    seat = f" as {match.seats[game.seat].name}" if len(match.seats) > 1 else ""
    lines = (*played.reason.splitlines(), *played.traceback.splitlines())
    return [
        *match.game.present(match.view(game.seat), 0).blocks,
        Text(f"{game.player}{seat}: {played.ending}."),
        Log(lines, len(lines)),
        Text(f"Saved. To go through it move by move: parlour review {number}"),
    ]
