"""The history, the statistics and a review as blocks, for any front end to draw."""

import datetime
from collections.abc import Iterator, Sequence

from parlour import catalog
from parlour.core.blocks import Block, Table, Text, Tone
from parlour.core.coach import Grade
from parlour.core.text import percent
from parlour.play.review import ERRORS, Review, ReviewedMove, amount
from parlour.play.session import Session
from parlour.play.stats import Stats
from parlour.play.store import HistoryEntry

GRADE_TONES: dict[Grade, Tone] = {
    "best": "good",
    "good": "plain",
    "inaccuracy": "warning",
    "mistake": "bad",
    "blunder": "bad",
}

_RESULTS = {"win": "won", "loss": "lost", "draw": "drawn", None: "unfinished"}
_MOST_MOVES_IN_FULL = 25
_UNKNOWN = "-"


def kind(game: str, variant: str, mode: str) -> str:
    """A kind of game in a few words, such as `Minesweeper, expert, teach`."""
    if game not in catalog.names():
        return f"{game}, {variant}"
    known = catalog.get(game)
    usual = all(option.default == mode for option in known.options if option.name == "mode")
    return ", ".join([known.title, variant] if usual else [known.title, variant, mode])


def kind_of(session: Session) -> str:
    """The kind of a game in play."""
    return kind(session.game.id, session.match.variant, session.settings.get("mode", ""))


def clock(seconds: float) -> str:
    """A time of play: `41.3 s` or `2:05`."""
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes else f"{seconds:.1f} s"


def history_table(entries: Sequence[HistoryEntry]) -> Table:
    rows = tuple(
        (
            str(entry.id),
            f"{datetime.datetime.fromtimestamp(entry.started):%Y-%m-%d %H:%M}",
            kind(entry.game, entry.variant, entry.mode),
            f"{entry.moves:,}",
            _RESULTS[entry.result] + (", assisted" if entry.assisted else ""),
        )
        for entry in entries
    )
    return Table("", ("ID", "Started", "Game", "Moves", "Result"), rows)


def stats_blocks(found: Sequence[Stats], trends: int = 1) -> Iterator[Block]:
    """A table of every kind of game, and the trend of the first few that have one."""
    if not found:
        yield Text("No game has been finished yet.")
        return
    headings = ("Game", "Played", "Won", "Coach wins", "Average", "Coach", "Best")
    yield Table("", headings, tuple(map(_stats_row, found)))
    yield Text("Averages are over wins. Only a win without help can be your best.", "muted")
    yield from map(_trend_table, [stats for stats in found if len(stats.trend) > 1][:trends])


def _figure(value: float | None, measure: str = "") -> str:
    if value is None:
        return _UNKNOWN
    if measure == "seconds":
        return clock(value)
    return f"{value:,.2f}".rstrip("0").rstrip(".") + (f" {measure}" if measure else "")


def _stats_row(stats: Stats) -> tuple[str, ...]:
    return (
        kind(stats.game, stats.variant, stats.mode),
        f"{stats.played:,}",
        percent(stats.wins / stats.played),
        _UNKNOWN if stats.coach_win_rate is None else percent(stats.coach_win_rate),
        _figure(stats.average, stats.measure),
        _figure(stats.coach_average),
        _figure(stats.best, "seconds" if stats.measure == "seconds" else ""),
    )


def _trend_table(stats: Stats) -> Table:
    """The trend as a bar chart: of the average where wins have one, else of the share won."""
    highest = max(point.average or 0 for point in stats.trend)
    rows = tuple(
        (
            f"{point.first:,}" + (f" to {point.last:,}" if point.last > point.first else ""),
            percent(point.win_rate),
            _figure(point.average, stats.measure),
        )
        for point in stats.trend
    )
    bars = tuple((p.average or 0) / highest if highest else p.win_rate for p in stats.trend)
    title = f"Trend: {kind(stats.game, stats.variant, stats.mode)}"
    return Table(title, ("Games", "Won", "Average"), rows, bars)


def grade_of(move: ReviewedMove) -> str:
    """The grade, marked where it rests on an estimate."""
    return move.grade if move.exact else f"{move.grade} (estimate)"


def describe_move(review: Review, move: ReviewedMove) -> str:
    """One reviewed move in a paragraph."""
    who = f"{move.player}: " if len(review.standings) > 1 else ""
    return f"{move.number}. {who}{move.move}: {grade_of(move)}. {move.comment}"


def review_summary(review: Review) -> Iterator[Block]:
    """The verdict on the whole game."""
    yield Text(review.summary)
    if not review.moves:
        yield Text("This game has no decision for the coach to judge.")
    for standing in review.standings:
        who = "Accuracy" if standing.player == "You" else f"{standing.player}'s accuracy"
        yield Text(f"{who} {standing.accuracy:.0f}%. {standing.verdict}")
    if review.key_move:
        key = review.moves[review.key_move - 1]
        yield Text(
            f"The move that mattered most: {describe_move(review, key)}", GRADE_TONES[key.grade]
        )


def review_blocks(review: Review) -> Iterator[Block]:
    """The whole review. In a long game, plain best moves are counted and not listed."""
    shown = review.moves
    if len(shown) > _MOST_MOVES_IN_FULL:
        shown = tuple(move for move in shown if move.loss or move.luck)
    if shown:
        rows = tuple(
            (
                str(move.number),
                move.move,
                grade_of(move),
                move.better,
                amount(move.luck, review.unit, signed=True),
            )
            for move in shown
        )
        yield Table("", ("No.", "Move", "Grade", "Better", "Luck"), rows)
    if hidden := len(review.moves) - len(shown):
        yield Text(
            f"{hidden:,} moves that were best and owed nothing to luck are left out.", "muted"
        )
    for move in shown:
        if move.grade in ERRORS and move.number != review.key_move:
            yield Text(describe_move(review, move), GRADE_TONES[move.grade])
    yield from review_summary(review)
