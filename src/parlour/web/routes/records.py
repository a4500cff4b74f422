"""Looking back: the history, reviews, imports and exports."""

from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Annotated

from fastapi import Query, Response

from parlour.app import words
from parlour.app.game import exports_of
from parlour.app.review import advance, events_judged, reviewer_of
from parlour.core.coach import Grade
from parlour.core.errors import IllegalMove
from parlour.core.offload import SLICE_SECONDS
from parlour.learning import review_words
from parlour.learning.grading import ReviewedMove
from parlour.learning.positions import study
from parlour.learning.practice.plans import places_to_learn_from
from parlour.learning.review import Review
from parlour.session.session import Session
from parlour.storage import importing, recognition, transfer
from parlour.storage.history import HistoryEntry
from parlour.web.callers import Caller, lane_of
from parlour.web.forms import Blocks
from parlour.web.guard import UPLOAD
from parlour.web.refusals import Refusal
from parlour.web.routes import api_router
from parlour.web.routes.matches import Key

LONGEST_PAGE = 100
MOST_SKIPPED = 10_000_000
REVIEW_SECONDS = 60
"""The processor time after which a review is given up."""

router = api_router("records")


@dataclass(frozen=True)
class HistoryLine:
    """A saved game, with its kind and its result in words."""

    entry: HistoryEntry
    kind: str
    words: str


@dataclass(frozen=True)
class PastPosition:
    """A position from earlier in a game, followed by any figures of the coach's."""

    blocks: Blocks


@dataclass(frozen=True)
class ReviewLine:
    """A reviewed move. `verdict` is its grade in words, and `course` runs from 0 to 1."""

    place: int
    player: str
    move: str
    grade: Grade
    verdict: str
    better: str
    luck: str
    course: float
    comment: str
    words: str
    better_words: str
    graded: bool
    move_number: int


@dataclass(frozen=True)
class ReviewReport:
    """`key_move` counts from 1, and `course` is the title of the chart."""

    game: str
    kind: str
    accuracy: float | None
    course: str
    key_move: int | None
    summary: Blocks
    moves: tuple[ReviewLine, ...]
    opening: str
    mistakes: list[int]
    """The places of the clear errors, for a sitting that goes through them."""
    move_count: int


@dataclass(frozen=True)
class ReviewProgress:
    """How many events of the log have been gone through, out of how many."""

    done: int
    total: int
    ready: bool


@dataclass(frozen=True)
class ImportedFile:
    """The `id` of the game in a file, if it has one, whether it is `new`, and that in `words`."""

    id: int | None
    new: bool
    words: str


@router.post(
    f"/imports{UPLOAD}",
    openapi_extra={"requestBody": {"content": {"application/octet-stream": {}}}},
)
async def import_file(
    caller: Caller,
    name: Annotated[str, Query(max_length=255)] = "",
    modified: Annotated[float | None, Query(allow_inf_nan=False)] = None,
    in_folder: bool = False,
) -> ImportedFile:
    """Add the export or the replay that is the body to your games, unless it is among them.

    A replay without a date is dated by `modified`, in seconds since 1970. With `in_folder`, a file
    that holds no game is no error.
    """
    data = await caller.body()

    def add() -> ImportedFile:
        if in_folder and not recognition.holds_game(data, name):
            return ImportedFile(None, False, "Files without a game")
        caller.server_state.quota.admit_upload(caller.store, data)
        found = importing.import_file(caller.store, data, name, modified, caller.visit.admit_file)
        return ImportedFile(*found, "Imported" if found.new else "Saved already")

    return await caller.queues.study.run(caller.name, "", add)


@router.get("/matches")
async def history(
    caller: Caller,
    limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = 20,
    offset: Annotated[int, Query(ge=0, le=MOST_SKIPPED)] = 0,
    game: str = "",
    unfinished: bool = False,
) -> list[HistoryLine]:
    """Your games, the most recently played first."""

    def read() -> list[HistoryLine]:
        entries = caller.store.history(limit, offset=offset, game=game, unfinished=unfinished)
        return [
            HistoryLine(entry, words.kind_of_entry(entry), words.result_words(entry))
            for entry in entries
        ]

    return await caller.run(read)


@router.delete("/matches/{key}", status_code=HTTPStatus.NO_CONTENT)
async def delete(caller: Caller, key: Key) -> None:
    """Delete a game for good."""
    if number := (await caller.game(key)).id:
        await caller.run(lambda: caller.store.delete(number))
    caller.server_state.open_games.close(caller.name, key)


@router.post("/matches/{key}/review")
async def review(caller: Caller, key: Key) -> ReviewReport:
    """Judge every move. For a game that is not over, this counts as help."""
    session = await caller.game(key)
    in_turn = partial(caller.queues.study.run, caller.name, session.game.id)
    reviewer = await in_turn(lambda: reviewer_of(session))
    give_up = reviewer.seconds + REVIEW_SECONDS
    while reviewer.seconds <= give_up:  # Others have their turn between the slices.
        if not await in_turn(lambda: advance(reviewer)):
            return await in_turn(lambda: _report(session, reviewer.finish()))
    raise Refusal(
        HTTPStatus.UNPROCESSABLE_ENTITY,
        f"This game takes over {REVIEW_SECONDS} seconds to review, which is the limit "
        "here. In a terminal, parlour review has no limit.",
    )


@router.post("/matches/{key}/review/progress")
async def review_progress(caller: Caller, key: Key) -> ReviewProgress:
    """Judge moves for half a second more. Once it is `ready`, the review comes at once."""
    session = await caller.game(key)

    def judge() -> bool:
        return not advance(reviewer_of(session))

    ready = await caller.queues.study.run_within(SLICE_SECONDS, caller.name, session.game.id, judge)
    return ReviewProgress(events_judged(session), len(session.match.events), bool(ready))


@router.get("/matches/{key}/positions/{place}")
async def position(caller: Caller, key: Key, place: int, after: bool = False) -> PastPosition:
    """What the player saw just before a reviewed move, or just after it, with marks.

    For a game that is not over, this counts as help.
    """
    session = await caller.game(key)

    def rewind() -> PastPosition:
        blocks, figures = study(session.match, place, after=after)
        session.coaching.look_back()
        return PastPosition((*blocks, *figures))

    return await caller.queues.coach.run(caller.name, lane_of(session), rewind)


@router.get(
    "/matches/{key}/exports/{name}",
    response_class=Response,
    responses={HTTPStatus.OK.value: {"content": {"application/octet-stream": {}}}},
)
async def export(caller: Caller, key: Key, name: str) -> Response:
    """The game as a file, in one of the formats that its state lists."""
    session = await caller.game(key)

    def write() -> bytes:
        if name in transfer.formats(session.game) and name not in exports_of(session):
            raise IllegalMove("That file would give the secret away. Finish the game first.")
        return session.export(name)

    data = await caller.queues.study.run(caller.name, session.game.id, write)
    return Response(data, media_type="application/octet-stream")


def _report(session: Session, found: Review) -> ReviewReport:
    return ReviewReport(
        game=found.game,
        kind=words.kind_of(session),
        accuracy=found.accuracy,
        course=found.course,
        key_move=found.key_move,
        summary=tuple(review_words.review_summary(found)),
        moves=tuple(map(_line, found.moves)),
        opening=found.opening,
        move_count=found.move_count,
        mistakes=places_to_learn_from(session, found),
    )


def _line(move: ReviewedMove) -> ReviewLine:
    return ReviewLine(
        place=move.place,
        player=move.player,
        move=move.move,
        grade=move.grade,
        verdict=review_words.grade_of(move),
        better=move.better,
        luck=move.luck_words,
        course=move.course,
        comment=move.comment,
        words=move.words,
        better_words=move.better_words,
        graded=move.graded,
        move_number=move.move_number,
    )
