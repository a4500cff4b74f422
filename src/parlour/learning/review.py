"""A game's review: each move judged on what could be known then, and luck told from skill."""

import bisect
import contextlib
import copy
import time
from collections.abc import Callable, Container, Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import NamedTuple

from parlour.core import offload
from parlour.core.analysis import Progress
from parlour.core.claims import Speech
from parlour.core.click_study import ClickUse
from parlour.core.coach import RivalTry, Statistic
from parlour.core.errors import BadOption, StoreError
from parlour.core.frozen import frozen
from parlour.core.game import RESIGN
from parlour.core.offload import SLICE_SECONDS
from parlour.core.text import quoted, whole_number
from parlour.learning import opening, side_by_side
from parlour.learning.grading import ReviewedMove, accuracy, grade_turn, greatest_luck, worst_error
from parlour.learning.pace import Pace, read_pace, with_seconds, worth_practising
from parlour.learning.positions import digest_at, rewinder_of
from parlour.learning.summary import Decider, Ending, NothingToJudge, blame_for, decider
from parlour.learning.verdicts import verdict
from parlour.session.session import Session, summary_of
from parlour.storage.mistakes import Mistake
from parlour.storage.pace import StoredStall, helped_places
from parlour.storage.reviews import Blame, Findings, keep

_LOST = ("loss", "resigned")


@frozen
class Standing:
    """How one player did. `loss` and `luck` are totals in the review's unit."""

    player: str
    accuracy: float | None
    loss: float
    luck: float
    verdict: str
    opening: str
    """One thing that this player did well, if there was one, and one thing to try next."""
    cause: str
    """What decided their game, and whether that was luck or error."""


@frozen
class Review:
    """A whole game's review. docs/review.md describes the fields that are in its JSON."""

    id: int | None
    game: str
    opening: str
    """The `opening` of the only player. Of two, the loser's, or that of the worse error."""
    summary: str
    unit: str
    course: str
    """The title of a chart of the moves' `course`."""
    accuracy: float | None
    """The first player's, from 0 to 100. None where there was no decision to judge."""
    luck: float
    key_move: int | None
    """The `number`, not the `move_number`, of the move that mattered most: see `key`.

    It counts in `moves` from 1. None if no move was an error or had luck worth pointing at.
    """
    standings: tuple[Standing, ...]
    statistics: tuple[Statistic, ...]
    moves: tuple[ReviewedMove, ...]
    assisted: bool = False
    lost_to: Blame | None = None
    """What that player's `cause` puts a loss down to. None where it speaks of no loss."""
    move_places: tuple[int, ...] = ()
    """The place in the log of each of the game's moves, graded or not, from move 1."""
    pace: Pace | None = None
    """Where a person's time went in a timed game. None if too few moves have a time."""
    click_use: ClickUse | None = None
    """Where the clicks went, once a game that counts them is over."""

    @property
    def move_count(self) -> int:
        """The game's total of moves, in the numbering of `ReviewedMove.move_number`."""
        return len(self.move_places)

    @property
    def key(self) -> ReviewedMove | None:
        """The move that mattered most, which `key_move` refers to."""
        return self.moves[self.key_move - 1] if self.key_move else None

    def typed_place(self, text: str) -> int:
        """Return the place in the log of the move whose number was typed, or raise BadOption."""
        return self.move_places[self._typed_number(text) - 1]

    def typed_move(self, text: str) -> ReviewedMove:
        """Return the move whose number was typed. Raises BadOption if it was not reviewed."""
        number = self._typed_number(text)
        nearest = min(self.moves, key=lambda move: abs(move.move_number - number), default=None)
        if nearest and nearest.move_number == number:
            return nearest
        advice = f" The nearest that it does is move {nearest.move_number:,}." if nearest else ""
        raise BadOption(f"Move {number:,} is not one that the coach grades.{advice}")

    def as_json(self) -> dict[str, object]:
        """Return the object that `parlour review --json` prints."""
        fields = asdict(replace(self, move_places=()))
        del fields["move_places"]
        fields["statistics"] = [each._asdict() for each in self.statistics]
        fields["move_count"] = self.move_count
        return fields

    def _typed_number(self, text: str) -> int:
        """Return a typed `move_number`. Raises BadOption if the game has no such move."""
        number = whole_number(text)
        if not self.move_count:
            raise BadOption("This game has no moves.")
        if number is None or not 1 <= number <= self.move_count:
            raise BadOption(f"{quoted(text)} is not one of the moves, 1 to {self.move_count:,}.")
        return number


def review(session: Session, progress: Progress | None = None) -> Review:
    """Review the people's moves, or the computer's where the people made no decisions.

    Reviewing a game that is not over is a kind of hint, and marks it as assisted. During a game on
    two devices it raises IllegalMove. The findings of a saved game that is over are stored, if
    they can be.
    """
    return Reviewer(session).finish(progress)


class _Judged(NamedTuple):
    """An event's reviewed move, if it was one to judge, and the processor time that it took."""

    move: ReviewedMove | None
    seconds: float


class Reviewer:
    """A `review` made in steps. It holds few positions at a time, and can be paused."""

    def __init__(self, session: Session, *, for_findings: bool = False) -> None:
        """With `for_findings` the clicks are not studied, since nothing of that is stored."""
        self._click_study = None if for_findings else session.game.click_study
        self._store, self._revision = session.store, session.revision
        self.match = match = session.match
        self._assisted = session.autosave.assisted and bool(match.people)
        session.coaching.look_back()
        self._id, self._summary = session.id, summary_of(session)
        self._scale = match.game.coach().scale(session.view)
        self._own_seats = session.seats
        is_large = match.game.is_large(match.settings)  # Then each search takes much memory.
        self._uses_all_cores = match.game.coach().judges_in_kernels and not is_large
        self._computers = tuple(n for n, seat in enumerate(match.seats) if seat.computer)
        self._moves: list[ReviewedMove] = []
        self._judged: Iterator[_Judged] | None = None
        """The outcomes still to come, of which a few may be under way."""
        self.done, self.total = 0, len(match.events)
        """How many events of the log have been gone through, out of how many."""
        self.seconds = 0.0
        """The processor time that judging has taken, in whichever process."""
        self._begin_with(self._own_seats or self._computers)

    def advance(self) -> bool:
        """Go through one more event, or on a shared server a slice. False if none was left."""
        if self.done < self.total:
            if offload.is_possible(self.match.game, self.match.settings):
                self._advance_elsewhere()
            else:
                self._advance_here()
            return True
        if self._moves or self._seats == self._computers or not self._computers:
            return False
        self._begin_with(self._computers)  # The people made no decision.
        return True

    def finish(self, progress: Progress | None = None) -> Review:
        """Go through the remaining events, and return the review.

        `progress` is called after each event, and may raise an error to stop the work.
        """
        while self.advance():
            if progress:
                progress(self.done, self.total)
        found = self._review()
        one_player = len(self._own_seats) == 1 and self.match.role != "host"
        if self._store and self._id and self.match.outcome and one_player:
            findings = self.findings(found, self._store.owner)
            with contextlib.suppress(StoreError):
                keep(self._store, self._id, self._revision, findings)
        return found

    def findings(self, found: Review, owner: str) -> Findings:
        """Return the part of one person's review that is stored for its `owner`.

        If only the computer's moves were judged, it has no accuracy and no errors.
        """
        (seat,) = self._own_seats
        own = self._moves_of(seat)
        blame: Blame | None = None
        if self._ending(seat) in _LOST:
            blame = found.lost_to if own and found.lost_to else "neither"
        stalls = found.pace.stalls if found.pace else ()
        errors = {move.place: move for move in own if move.worth_practising}
        slow = worth_practising(found.pace) if found.pace else []
        positions = [(move.place, move.move, move.theme, False) for move in errors.values()]
        positions += [(s.place, s.solution, s.theme, True) for s in slow if s.place not in errors]
        return Findings(
            accuracy=found.accuracy if own else None,
            blame=blame,
            figures={each.name: each.value for each in self._statistics(seat)},
            shows_skill=len(own) > 1 or any(move.is_error for move in own),
            errors=[
                Mistake(digest_at(owner, self.match, place), place, move, theme, stalled)
                for place, move, theme, stalled in positions
            ],
            usual=found.pace.usual if found.pace else None,
            stalls=tuple(StoredStall(s.place, s.theme, s.pattern, s.lost) for s in stalls),
        )

    def _advance_here(self) -> None:
        judged, self._judged = self._judged or self._judge_the_rest(), None
        move, seconds = next(judged)
        if move:
            self._moves.append(replace(move, number=len(self._moves) + 1))
        self.done += 1
        self.seconds += seconds
        if self.done < self.total:  # After an error, the next call begins afresh from here.
            self._judged = judged

    def _judge_the_rest(self) -> Iterator[_Judged]:
        """Yield the outcome of judging each event that is left, in order."""
        jobs = map(self._job_at, range(self.done, self.total))
        if not self._uses_all_cores:
            return (job() for job in jobs)
        self.match.game.coach().warm(self.match.settings)  # So that no two threads import at once.
        return side_by_side.results_of(jobs)

    def _advance_elsewhere(self) -> None:
        """Have another process judge a slice of the log, and add its moves to those judged."""
        self._judged = None
        rest = copy.copy(self)
        rest._store, rest._moves, rest._uses_all_cores = None, [], False
        game, settings = self.match.game, self.match.settings
        moves, self.done, self.seconds = offload.run(game, rest._judge_slice, settings)
        numbered = enumerate(moves, len(self._moves) + 1)
        self._moves.extend(replace(move, number=number) for number, move in numbered)

    def _judge_slice(self) -> tuple[list[ReviewedMove], int, float]:
        """Judge for a while in a process that is new to the game. Returns moves, done and seconds.

        A slice takes several times as long as finding its place, so a long game stays linear.
        """
        self.match.game.coach().warm(self.match.settings)
        began = time.thread_time()
        rewinder_of(self.match).state(self.done)
        pause = self.seconds + max(SLICE_SECONDS, 4 * (time.thread_time() - began))
        while self.done < self.total and self.seconds < pause:
            self._advance_here()
        return self._moves, self.done, self.seconds

    def _begin_with(self, seats: tuple[int, ...]) -> None:
        """Go back to the start of the log, to judge and number these seats' moves."""
        self._seats, self.done, self._judged = seats, 0, None
        self._move_places = self._places_of(seats)

    def _places_of(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        """Return the index in the log of each of these seats' events that counts as a move."""
        return tuple(
            place
            for place, event in enumerate(self.match.events)
            if event.actor in seats and self.match.is_counted(event)
        )

    def _job_at(self, place: int) -> Callable[[], _Judged]:
        """Find the position at this index in the log. Any thread may do the job of judging it."""
        match, began = self.match, time.thread_time()
        event = match.events[place]
        if event.actor not in self._seats or event.move == RESIGN:
            return lambda: _Judged(None, 0)
        turn, player = rewinder_of(match).turn(place), match.seats[event.actor].name
        move_number = max(1, bisect.bisect_right(self._move_places, place))
        finding = time.thread_time() - began

        def judge() -> _Judged:
            began = time.thread_time()
            move = grade_turn(match.game.coach(), self._scale, turn, player, move_number)
            return _Judged(move, finding + time.thread_time() - began)

        return judge

    def _moves_of(self, seat: int) -> list[ReviewedMove]:
        return [move for move in self._moves if self.match.events[move.place].actor == seat]

    def _review(self) -> Review:
        """Return the review of the moves that have been judged so far. Nothing is stored."""
        match, scale = self.match, self._scale
        self._moves = with_seconds(match, self._moves)
        seats = [seat for seat in self._seats if self._moves_of(seat)]
        is_timed = match.game.timed and match.role == "player" and seats == list(match.people)
        pace = self._pace() if is_timed else None
        viewer = min(seats or self._own_seats, default=0)
        of_clicks, click_use = self._clicks()
        idle = opening.idle_clicks(of_clicks, click_use)
        slowness = opening.slowness(pace, match.milliseconds / 1000, idle)
        raced = set(seats) <= set(match.people) and bool(self._rival_try(viewer))
        causes = {seat: self._cause(seat, raced) for seat in seats}
        standings = tuple(
            self._standing(n, causes[n], raced and len(seats) == 1, slowness) for n in seats
        )
        first_words: str = Speech(NothingToJudge())
        cause = None
        if seats:
            neediest = max(seats, key=self._need_of_advice)
            first_words, cause = standings[seats.index(neediest)].opening, causes[neediest]
        key = self._key_move(cause)
        places = self._move_places
        if self._own_seats and not self._moves:
            places = self._places_of(self._own_seats)
        return Review(
            id=self._id,
            game=match.game.id,
            opening=first_words,
            summary=self._summary or "This game is not finished.",
            unit=scale.unit,
            course=scale.course,
            accuracy=standings[0].accuracy if standings else None,
            luck=standings[0].luck if standings else 0.0,
            key_move=key.number if key else None,
            standings=standings,
            statistics=(*self._statistics(viewer), *of_clicks),
            moves=tuple(self._moves),
            assisted=self._assisted,
            lost_to=blame_for(cause) if cause and cause.ending in _LOST else None,
            move_places=places,
            pace=pace,
            click_use=click_use,
        )

    def _pace(self) -> Pace | None:
        """Return where the only player's time went. A shared server has a worker find that."""
        job = partial(read_pace, self.match, self._moves, self._helped())
        return offload.run(self.match.game, job, self.match.settings)

    def _helped(self) -> Container[int]:
        """The places in the log before which help was taken: all of them, if that is not known."""
        places = None if self._assisted else set[int]()
        if self._assisted and self._store and self._id:
            with contextlib.suppress(StoreError):
                places = helped_places(self._store, self._id)
        return range(self.total) if places is None else places

    def _clicks(self) -> tuple[tuple[Statistic, ...], ClickUse | None]:
        """Return the statistics of the clicks and where they went, if they are to be studied."""
        match, study = self.match, self._click_study
        if not (study and study.applies(match)):
            return (), None
        return offload.run(match.game, partial(study.report, match))

    def _statistics(self, seat: int) -> tuple[Statistic, ...]:
        """Return the coach's measures of a seat's play."""
        match = self.match
        return match.game.coach().statistics(match.view(seat), match.milliseconds / 1000)

    def _standing(
        self, seat: int, cause: Decider, raced: bool, slowness: opening.Slowness | None
    ) -> Standing:
        """Return one seat's opening, totals and verdict. `raced` is whether it raced a rival."""
        match, moves = self.match, self._moves_of(seat)
        if seat in match.people:
            name = match.seats[seat].name
            if name == "You" and len(match.people) == 1:
                name = ""
            first_words = opening.for_player(cause, moves, name, self._assisted, slowness)
        else:
            first_words = opening.for_watcher(moves)
        return Standing(
            player=match.seats[seat].name,
            accuracy=accuracy(moves, self._scale),
            loss=sum(move.loss for move in moves),
            luck=sum(move.luck for move in moves),
            verdict=verdict(moves, self._scale, raced),
            opening=first_words,
            cause=Speech(cause),
        )

    def _key_move(self, cause: Decider | None) -> ReviewedMove | None:
        """The move that the cause names, or else the worst error, or else the greatest luck."""
        if cause and cause.move:
            return cause.move
        moves = self._moves
        prevailing = 1 if sum(move.luck for move in moves) >= 0 else -1
        return worst_error(moves) or greatest_luck(moves, prevailing) or greatest_luck(moves)

    def _need_of_advice(self, seat: int) -> tuple[bool, float]:
        """Rank a loser first, and then the player who made the worst error."""
        return self._ending(seat) in _LOST, max(move.weight for move in self._moves_of(seat))

    def _cause(self, seat: int, raced: bool) -> Decider:
        """Return the claim of what decided the game for a seat that has reviewed moves."""
        match = self.match
        helped = self._assisted and seat in match.people
        rival = self._rival_try(seat) if raced else None
        return decider(self._moves_of(seat), self._ending(seat), self._scale, helped, rival)

    def _rival_try(self, seat: int) -> RivalTry | None:
        game, view = self.match.game, self.match.view(seat)
        return self.match.consult(lambda: game.coach().rival_try(view))

    def _ending(self, seat: int) -> Ending:
        """Return how the game ended for a seat. Only a person is said to have `resigned`."""
        match = self.match
        if not match.outcome:
            return "unfinished"
        last = match.events[-1]
        if last.move != RESIGN:
            return match.outcome.results[seat]
        return "resigned" if last.actor == seat and seat in match.people else "stopped"
