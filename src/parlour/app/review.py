"""The page of a game's review: the verdict, a chart, and each move in its position."""

import weakref
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, TypeVar

from parlour.app import friend, starting, words
from parlour.app.forms import FormField, value_in
from parlour.app.page import Action, Ask, Effect, Go, Later, Notice, Page, Presenter, Route, Work
from parlour.app.playback import links_to_playback
from parlour.core.blocks import Block, GuessList, Text, Tone
from parlour.core.claims import Speech
from parlour.core.coach import Grade
from parlour.core.errors import BadOption, StaleMove
from parlour.core.frozen import frozen
from parlour.core.offload import SLICE_SECONDS
from parlour.core.options import FlagOption
from parlour.core.text import capital, percent
from parlour.learning import review_words
from parlour.learning.grading import ReviewedMove
from parlour.learning.opening import move_spoken_of
from parlour.learning.pace import Paused, Stall, seconds_words
from parlour.learning.positions import Study, study
from parlour.learning.practice.plans import learn_from, places_to_learn_from
from parlour.learning.review import Review, Reviewer
from parlour.session import warmup
from parlour.session.session import Session

T = TypeVar("T")

KEY_MOVE = "key"
"""What the form's `move` can be in place of a number: the move that a review opens on."""

_MOST_LISTED = 200
_MOST_POINTS = 30
_MOST_CORNERS = 500
_TALLEST_BAR = 8
_AFTER = FlagOption("after", "Whether to show the position after the move.", None)
_FIGURES = FlagOption("figures", "Whether to show accuracy, luck and each move's figures.", False)

_reviewers: weakref.WeakKeyDictionary[Session, Reviewer] = weakref.WeakKeyDictionary()
_finished: weakref.WeakKeyDictionary[Reviewer, Review] = weakref.WeakKeyDictionary()


@frozen
class Dial:
    """The round gauge of a player's accuracy: a `share` from 0 to 1, and `text` such as `87%`."""

    share: float
    text: str


@frozen
class MoveLine:
    """A move in the list or on the chart. The action `move` takes its `number`."""

    number: int
    """Its `move_number` in the game, which people see and type. It is not an index."""
    player: str
    words: str
    grade: Grade | Literal["none"]
    verdict: str
    tone: Tone
    error: bool
    across: float
    """How far through the review it is, from 0 to 1."""
    course: float
    """Its height on the chart, from 0 to 1."""
    time: str
    """How long it took. Empty unless the review has a pace."""
    slowness: float
    """The height of its bar on the chart of time, from 0 to 1."""
    stall: str
    """What any stall on the way to it is put down to, such as `1-2-1`."""


@frozen
class CourseLine:
    """One player's line on the chart, as corners across and up, and in a sentence."""

    player: str
    corners: tuple[tuple[float, float], ...]
    about: str


@frozen
class ChosenMove:
    """The move on show: where it stands in the game, its verdict, and what the coach says."""

    line: MoveLine
    place: str
    """Text to show, such as `Move 4 of 9 · Ada · the key move`."""
    heading: str
    """The move and its grade, in words."""
    comment: tuple[Text, ...]


@dataclass(frozen=True, kw_only=True)
class ReviewPage(Page):
    """Its blocks and figures are those of the `chosen` move's position, if one is chosen.

    After a game on two devices, its section `friend` has any offer of a rematch.
    """

    game: str
    summary: tuple[Block, ...]
    """Each player's opening, the result, any figures that were asked for, and the key move."""
    verdict: tuple[Block, ...]
    """The summary without its account of the key move, for use beside a chosen move."""
    openings: int
    """How many blocks at the start of both are openings: one for each player."""
    details: tuple[Block, ...]
    """The moves that mattered, as a table. Empty until figures are asked for."""
    dial: Dial | None
    """The accuracy gauge. None without figures, or unless one player had decisions to make."""
    course: str
    """The title of the chart."""
    lines: tuple[CourseLine, ...]
    points: tuple[MoveLine, ...]
    """The moves to mark on the chart. In a long game, only errors are."""
    bars: tuple[tuple[float, float, bool], ...]
    """The pace of a timed game: each bar's place across and height, and whether it is a stall."""
    stalls: tuple[MoveLine, ...]
    """The moves after the stalls, the longest first, each with its stall's `time`."""
    stops: tuple[int, ...]
    """The numbers of moves at even steps across the chart, for choosing one by pointing."""
    moves: tuple[MoveLine, ...]
    """The moves to list. In a long game, only those around the chosen one are."""
    key_move: int
    """The `move_number` to open on: the opening's move, the key move or the first. 0 if none.

    `Review.key_move` differs: it counts only the review's own moves.
    """
    chosen: ChosenMove | None


def reviewer_of(session: Session) -> Reviewer:
    """A game's review as far as it has got, begun afresh if the game has moved on since."""
    session.refresh()
    session.coaching.warm_up()
    warmup.before_review(session.game, session.settings)
    if session not in _reviewers or _reviewers[session].match is not session.match:
        _reviewers[session] = Reviewer(session)
    return _reviewers[session]


def events_judged(session: Session) -> int:
    """How far through a game's log its review has got. This never waits for the coach."""
    reviewer = _reviewers.get(session)
    return reviewer.done if reviewer and reviewer.match is session.match else 0


def advance(reviewer: Reviewer) -> bool:
    """Judge moves for half a second of processor time. Returns whether any are left."""
    pause = reviewer.seconds + SLICE_SECONDS
    while (more := reviewer.advance()) and reviewer.seconds < pause:
        pass
    return more


class ReviewPresenter(Presenter[ReviewPage]):
    """`review/KEY`. The form's `move` is the one on show, and `after` shows what came of it.

    Its `figures` adds accuracy, luck, the table of moves and the figures behind each comment.
    """

    effort = "study"

    @cached_property
    def session(self) -> Session:
        """The game that the route names. Raises NoSuchGame."""
        return self.visit.game(self.route.part(0))

    @cached_property
    def review(self) -> Review:
        """The whole review. On a server it raises StaleMove if `work` has much left to do."""
        reviewer = reviewer_of(self.session)
        if reviewer not in _finished:
            if self.visit.serving and advance(reviewer):  # A server works only in slices.
                raise StaleMove("The review is not ready. Load the page again.")
            _finished[reviewer] = reviewer.finish()
        return _finished[reviewer]

    def work(self) -> Work | None:
        reviewer = reviewer_of(self.session)
        return (
            Work("Judging the moves", reviewer.total - reviewer.done) if advance(reviewer) else None
        )

    def compose(self) -> ReviewPage:
        session, review, index = self.session, self.review, self._chosen_index()
        match, moves = session.match, review.moves
        position = Study((), ())
        if index is not None:
            stall = self._stall_before(index)
            lit = stall_words(moves[index], stall, self._shows_figures()) if stall else ""
            position = study(match, moves[index].place, after=self._shows_after(), lit=lit)
        first = max(0, min((index or 0) - _MOST_LISTED // 2, len(moves) - _MOST_LISTED))
        marked = [n for n, move in enumerate(moves) if move.is_error or len(moves) <= _MOST_POINTS]
        kind = words.kind_tags(session)
        figures = self._shows_figures()
        accuracy = review.accuracy if figures and len(review.standings) == 1 else None
        is_paired = self.visit.serving and session.pairing
        return ReviewPage(
            title="Review",
            tags=(", ".join((match.game.title, *kind)),),
            blocks=position.blocks,
            figures=position.figures,
            sections=friend.sections(self, session, session.snapshot()) if is_paired else (),
            actions=(
                *self._stepping_actions(index),
                *self._follow_up_actions(index),
                *self._jumping_actions(index),
            ),
            game=match.game.id,
            summary=(
                *review_words.review_head(review, figures),
                *review_words.review_pace(review, figures),
            ),
            verdict=tuple(review_words.review_summary(review, figures)),
            openings=len(review_words.review_openings(review)),
            details=tuple(review_words.review_details(review)) if figures else (),
            dial=None
            if accuracy is None
            else Dial(accuracy / 100, review_words.accuracy_words(accuracy)),
            course=review.course,
            lines=tuple(self._course_line(standing.player) for standing in review.standings),
            points=tuple(map(self._move_line, _thinned(marked, _MOST_POINTS))),
            bars=tuple(self._bars()),
            stalls=tuple(self._stall_lines()),
            stops=tuple(move.move_number for move in _thinned(moves, _MOST_CORNERS)),
            moves=tuple(map(self._move_line, range(len(moves))[first : first + _MOST_LISTED])),
            key_move=moves[self._key_index()].move_number if moves else 0,
            chosen=None if index is None else self._chosen_move(index),
        )

    def unlisted(self, typed: str) -> Effect | Later:
        """Show the move whose number was typed alone. Raises BadOption for any other text."""
        return self._show(self._index_of(typed))

    def _index_of(self, typed: object) -> int:
        """The index in `review.moves` of the move with a typed number. Raises BadOption."""
        return self.review.typed_move(str(typed)).number - 1

    # What is on the page

    def _chosen_index(self) -> int | None:
        """The index in `review.moves` of the move on show, or None if the summary is on show."""
        chosen = self.route.form.get("move")
        if chosen is None or not self.review.moves:
            return None
        return self._key_index() if chosen == KEY_MOVE else self._index_of(chosen)

    def _key_index(self) -> int:
        """The index in `review.moves` of the move to open on.

        It is the one that the opening speaks of, or else the key move, or else the first.
        """
        if number := move_spoken_of(self.review.opening):
            return self._index_of(number)
        return (self.review.key_move or 1) - 1

    def _shows_figures(self) -> bool:
        return bool(value_in(self.route.form, _FIGURES))

    def _shows_after(self) -> bool:
        """Whether to show the position after the move, and not the one before it.

        Unless the form says, only a list of guesses is shown after, as it then hides nothing.
        """
        chosen = value_in(self.route.form, _AFTER)
        if chosen is None:
            blocks = self.session.game.present(self.session.view, 0).blocks
            return any(isinstance(block, GuessList) for block in blocks)
        return bool(chosen)

    def _move_line(self, index: int) -> MoveLine:
        moves = self.review.moves
        move, stall = moves[index], self._stall_before(index)
        return MoveLine(
            number=move.move_number,
            player=move.player,
            words=f"{move.player}: {move.words}" if len(self.review.standings) > 1 else move.words,
            grade=move.grade if move.graded else "none",
            verdict=move.grade if move.graded else review_words.grade_of(move),
            tone=review_words.tone_of(move),
            error=move.is_error,
            across=(index + 0.5) / len(moves),
            course=move.course,
            time=review_words.time_of(move) if self.review.pace else "",
            slowness=self._slowness(move),
            stall=stall.pattern if stall else "",
        )

    def _stall_before(self, index: int) -> Stall | None:
        pace = self.review.pace
        return pace.stall_before(self.review.moves[index]) if pace else None

    def _slowness(self, move: ReviewedMove) -> float:
        """A move's seconds as a height. The scale ends at a few usual moves, as one stall would
        otherwise flatten all the rest.
        """
        pace = self.review.pace
        return min(1, (move.seconds or 0) / (_TALLEST_BAR * pace.usual)) if pace else 0

    def _bars(self) -> Iterator[tuple[float, float, bool]]:
        """A bar for each move, or in a long game for the slowest of each run of them."""
        moves = self.review.moves
        step = max(1, -(-len(moves) // _MOST_CORNERS))
        for start in range(0, len(moves) if self.review.pace else 0, step):
            run = range(start, min(start + step, len(moves)))
            line = self._move_line(max(run, key=lambda index: moves[index].seconds or 0))
            yield line.across, line.slowness, bool(line.stall)

    def _stall_lines(self) -> Iterator[MoveLine]:
        for stall in self._stalls:
            line = self._move_line(self._index_of(stall.move_number))
            yield replace(line, time=seconds_words(stall.seconds))

    @property
    def _stalls(self) -> tuple[Stall, ...]:
        return self.review.pace.stalls if self.review.pace else ()

    def _course_line(self, player: str) -> CourseLine:
        moves = self.review.moves
        own = [index for index, move in enumerate(moves) if move.player == player]
        corners = (((n + 0.5) / len(moves), moves[n].course) for n in _thinned(own, _MOST_CORNERS))
        first, last = (percent(moves[index].course) for index in (own[0], own[-1]))
        about = f"{player}: {first} after the first move, and {last} after the last."
        return CourseLine(player, tuple(corners), about)

    def _chosen_move(self, index: int) -> ChosenMove:
        review = self.review
        move = review.moves[index]
        caption = [f"Move {move.move_number:,} of {review.move_count:,}"]
        if len(review.standings) > 1:
            caption.append(move.player)
        if taken := review_words.time_of(move) if review.pace else "":
            caption.append(taken)
        stall = self._stall_before(index)
        if index + 1 == review.key_move:
            caption.append("the key move")
        return ChosenMove(
            self._move_line(index),
            " · ".join(caption),
            f"{capital(move.words)}: {review_words.grade_of(move)}",
            tuple(comment_on(move, self._shows_figures(), stall)),
        )

    # The actions

    def _stepping_actions(self, index: int | None) -> Iterator[Action]:
        """Offer the previous move, the next move, and any next error and next stall."""
        moves, at = self.review.moves, -1 if index is None else index
        if not moves:
            return
        back = Action("previous", "Previous move", place="main", keys=("left",), icon="back")
        yield from self.offer(back, partial(self._show, max(0, at - 1)))
        onward = Action("next", "Next move", place="main", keys=("right",), icon="forward")
        yield from self.offer(onward, partial(self._show, at + 1))
        if errors := [n for n, move in enumerate(moves) if move.is_error]:
            following = next((n for n in errors if n > at), errors[0])
            error = Action("error", "Next error", place="main", keys=("e",))
            yield from self.offer(error, partial(self._show, following))
        if slow := [self._index_of(stall.move_number) for stall in self._stalls]:
            shorter = slow[(slow.index(at) + 1) % len(slow)] if at in slow else slow[0]
            pause = Action("pause", "Next pause", "See your stalls, the longest first", keys=("n",))
            yield from self.offer(replace(pause, synonyms=("stall",)), partial(self._show, shorter))

    def _follow_up_actions(self, index: int | None) -> Iterator[Action]:
        """Offer whichever apply of: retry, what happened, practice, figures, and leaving."""
        session, key = self.session, self.route.part(0)
        retry = Action("retry", "Retry from here", "Play on from a move, as a new game", "main")
        retry = replace(retry, keys=("r",), argument="move")
        yield from self.offer(retry, partial(self._retry, index), when=self.review.moves)
        if index is not None:
            after = Action("after", "Show what happened", place="main", keys=("w",))
            toggle = partial(self.changed, after=not self._shows_after())
            yield from self.offer(replace(after, pressed=self._shows_after()), toggle)
        places = places_to_learn_from(session, self.review)
        learn = Action("learn", "Learn from your mistakes", "Look for the better moves yourself")
        learn = replace(learn, place="tool", keys=("p", "l"), synonyms=("practice", "practise"))
        yield from self.offer(learn, partial(self._learn, places), when=places)
        shown = self._shows_figures()
        about = "Hide them again" if shown else "See your accuracy, luck and grades"
        figures = Action("figures", "Figures", about, "tool", ("f",), ("why",), pressed=shown)
        yield from self.offer(
            figures, partial(self.changed, figures=not shown), when=self.review.moves
        )
        faster = Action("faster", "Get faster", "Practise the patterns that cost you most time")
        speed = Route.to("speed", session.game.id)
        is_drilled = self._stalls and session.game.timed_themes
        yield from self.link(replace(faster, keys=("t",)), speed, when=is_drilled)
        yield from links_to_playback(self, session, "tool")
        if session.store:
            back = Action("game", "Back to the game", place="tool", keys=("g",))
            yield from self.link(back, Route.to("game", key))
        else:
            back = Action("analyse", "Back to Analyse", place="tool")
            yield from self.link(back, Route.to("analyse", session.game.id))

    def _jumping_actions(self, index: int | None) -> Iterator[Action]:
        """Offer jumps to moves that are further off, the list of moves, and the summary."""
        review, at = self.review, index or 0
        if not review.moves:
            return
        choose = Action("move", "Go to a move", "See the position of a move", argument="move")
        yield from self.offer(choose, self._go_to_move)
        key = Action("key", "Key move", "The worst error, or the most luck", keys=("m",))
        yield from self.offer(key, partial(self._show, (review.key_move or 1) - 1), when=review.key)
        leap = max(10, len(review.moves) // 20)
        if len(review.moves) > leap:
            onward = Action("forward", "Leap forward", keys=("]",))
            yield from self.offer(onward, partial(self._show, at + leap))
            back = Action("rewind", "Leap back", keys=("[",))
            yield from self.offer(back, partial(self._show, max(0, at - leap)))
        last = Action("last", "Last move", keys=("end",))
        yield from self.offer(last, partial(self._show, len(review.moves)))
        table = Action("moves", "List of moves", "Those that mattered, with the better ones")
        yield from self.offer(
            table, lambda: Notice(table.label, (*review_words.review_details(review),))
        )
        summary = Action("summary", "Summary", "The verdict on the whole game", keys=("home",))
        yield from self.offer(summary, partial(self.changed, move=None))

    def _show(self, index: int) -> Effect:
        """Show the move at an index in `review.moves`, or the last if the index is beyond it."""
        moves = self.review.moves
        return self.changed(move=moves[min(index, len(moves) - 1)].move_number)

    def _go_to_move(self) -> Effect:
        """Show the move that the answers name, or ask for one. Raises BadOption for a wrong one."""
        if (typed := self.answers.get("move")) is None:
            about = f"From 1 to {self.review.move_count:,}."
            return Ask("Go to a move", (FormField("move", "number", "Move", about),), "Go")
        return self._show(self._index_of(typed))

    def _retry(self, shown: int | None) -> Go:
        """Play on from the move that is named, or else the one on show, or else the key move."""
        if "move" in self.answers or not self.review.moves:
            place = self.review.typed_place(str(self.answers.get("move", 1)))
        else:
            place = self.review.moves[self._key_index() if shown is None else shown].place
        return starting.open_game(self.visit, lambda: self.session.retry(place, self.visit.store))

    def _learn(self, places: list[int]) -> Go:
        """Open drills on the errors at these places in the game. Raises BadOption if none."""
        if not places:
            raise BadOption("You made no clear error in this game, so there is none to try.")
        drills = self.visit.keep_drills(learn_from(self.session, places))
        return Go(Route.to("drill", drills, self.route.part(0)))


def comment_on(
    move: ReviewedMove, figures: bool = False, stall: Stall | None = None
) -> Iterator[Text]:
    """The paragraphs beside a move's position: the comment, its `figures`, a better move, luck.

    Any `stall` comes first. It says why the move was safe, so that comment is then left out.
    """
    if stall:
        yield Text(stall_words(move, stall, figures), "warning")
    if move.comment and not (stall and move.grade == "best" and not move.luck):
        yield Text(move.comment)
    if figures and move.why:
        yield Text(move.why)
    if move.better_words:
        yield Text(f"Better: {move.better_words}.")
    if move.luck_words and move.luck_came:
        luck = move.luck_words.removesuffix(" it")
        yield Text(f"{move.player} was {luck} this move.")
    elif move.luck_words:
        yield Text(f"The outcome was {move.luck_words}.")


def stall_words(move: ReviewedMove, stall: Stall, figures: bool) -> str:
    """What to say of the stall before a move.

    Where the move's own comment names a better square, the stall's squares wait for the figures.
    """
    if move.better_words and not (figures or stall.guess):
        return Speech(Paused(stall.move_number, stall.seconds))
    return stall.comment


def _thinned(items: Sequence[T], most: int) -> list[T]:
    """About so many of the items, evenly spaced, with the last among them."""
    step = max(1, -(-len(items) // most))
    return [item for n, item in enumerate(items) if n % step == 0 or n == len(items) - 1]
