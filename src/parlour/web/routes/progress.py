"""The statistics with their charts, the reviews that they rest on, and the history as CSV."""

from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Annotated

from fastapi import Query, Response
from pydantic import StrictBool

from parlour import catalog
from parlour.app import words
from parlour.app.records import review_some, totals
from parlour.app.trends import Trend, trend
from parlour.core.offload import SLICE_SECONDS
from parlour.learning import backlog
from parlour.storage import reviews
from parlour.storage.stats import stats
from parlour.storage.transfer import as_csv
from parlour.web.callers import Caller
from parlour.web.forms import Blocks, Body, Words
from parlour.web.routes import api_router

router = api_router("records")


@dataclass(frozen=True)
class Weakness:
    """The theme that is most often missed in a game."""

    game: str
    theme: str
    words: str


@dataclass(frozen=True)
class StatsReport:
    """`trend` is of the chosen one of `kinds`. `waiting` games have no review yet."""

    blocks: Blocks
    kinds: tuple[str, ...] = ()
    trend: Trend | None = None
    weakness: Weakness | None = None
    waiting: int = 0


class CatchingUp(Body):
    """The games to review: of one game if it is named, and only the latest unless `every`."""

    game: Words = ""
    every: StrictBool = False


@dataclass(frozen=True)
class CaughtUp:
    """How many games were reviewed this time, and how many are left."""

    done: int
    left: int


@router.get("/stats")
async def statistics(
    caller: Caller, game: str = "", kind: Annotated[int, Query(ge=0)] = 0
) -> StatsReport:
    """Your results beside the coach's. No blocks if no game has been finished or abandoned."""

    def gather() -> StatsReport:
        if not (found := stats(caller.store, game)):
            return StatsReport(())
        charted = [each for each in found if each.fair]
        chosen = charted[kind : kind + 1] or charted[:1]
        weak = next((each for each in (*chosen, *found) if each.most_missed), None)
        return StatsReport(
            (totals(found), *words.stats_blocks(found)),
            tuple(map(words.kind, charted)),
            trend(caller.store, chosen[0]) if chosen else None,
            Weakness(weak.game, weak.most_missed, words.most_missed(weak)) if weak else None,
            sum(each.waiting for each in found),
        )

    return await caller.queues.study.run(caller.name, "", gather)


@router.post("/reviews")
async def catch_up(caller: Caller, request: CatchingUp) -> CaughtUp:
    """For half a second more, review the games that have no stored review."""
    game = request.game and catalog.get(request.game).id

    def waiting() -> list[int]:
        return reviews.waiting(caller.store, game, -1 if request.every else backlog.LATEST)

    numbers = await caller.run(waiting)
    advance = partial(review_some, caller.store, numbers)
    await caller.queues.study.run_within(SLICE_SECONDS, caller.name, "reviews", advance)
    left = set(await caller.run(waiting)).intersection(numbers)
    return CaughtUp(len(numbers) - len(left), len(left))


@router.get(
    "/history.csv",
    response_class=Response,
    responses={HTTPStatus.OK.value: {"content": {"text/csv": {}}}},
)
async def spreadsheet(caller: Caller, game: str = "") -> Response:
    """Every game, with its review if it has one."""

    def write() -> bytes:
        return as_csv(caller.store, caller.store.history(-1, game=game and catalog.get(game).id))

    return Response(await caller.queues.study.run(caller.name, "", write), media_type="text/csv")
