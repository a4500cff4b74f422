"""A game in play, as every front end drives it: moves, the computer, the coach and the store."""

import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from parlour import catalog
from parlour.core.blocks import Choice, Grid, Mark, Odds, Prompt, Screen
from parlour.core.coach import Hint
from parlour.core.errors import (
    BadOption,
    IllegalMove,
    MalformedMove,
    ParlourError,
    StaleMove,
    StoreError,
)
from parlour.core.game import CHANCE, RESIGN, AnyGame, Outcome
from parlour.core.options import NumberOption, Settings
from parlour.core.randomness import MAX_SEED, fresh_seed
from parlour.core.text import quoted, tidy
from parlour.play import share, warmup
from parlour.play.autosave import Autosave
from parlour.play.match import Match, Turn
from parlour.play.record import Record
from parlour.play.store import Store

SEED = NumberOption("seed", "The same seed and moves give the same game.", None, 0, MAX_SEED)

NEXT = "next"
"""The viewer's move in a watched game: let the computer take one step."""

_WATCHING = Prompt("Next step", (Choice("Next step", NEXT),), default=NEXT)


@dataclass
class _Moment:
    """One position, with what has been said of it and what is still owed. A move replaces it."""

    match: Match
    notes: tuple[str, ...] = ()
    hints_given: int = 0
    marks: tuple[Mark, ...] = ()
    odds: Odds | None = None
    unjudged: Turn | None = None
    tip_owed: bool = False
    step_owed: bool = False


class Session:
    """A game in play.

    `play` makes a move and waits for the computer's answer. A front end that must not block
    calls `submit`, and then `think` from another thread for as long as `thinking` is true.
    Slow work holds no lock, and its result is dropped if the game has moved on meanwhile.
    """

    def __init__(self, match: Match, autosave: Autosave, assisted: bool = False) -> None:
        self.game = match.game
        self.settings = match.settings
        self.assisted = assisted or self._teaching
        self.revision = autosave.saved.revision if autosave.saved else 0
        self._autosave = autosave
        self._lock = threading.RLock()
        self._now = _Moment(match)
        self._changed_at = time.monotonic()
        if not autosave.saved:
            autosave.save(match, self.assisted, self.revision)

    @classmethod
    def new(
        cls,
        game: AnyGame,
        given: Mapping[str, object],
        seed: int | None = None,
        store: Store | None = None,
    ) -> "Session":
        """Begin a game. Without a store it is not saved."""
        SEED.check(seed)
        match = Match(game, game.configure(given), fresh_seed() if seed is None else seed)
        match.deal()
        return cls.of(match, store)

    @classmethod
    def of(cls, match: Match, store: Store | None = None, assisted: bool = False) -> "Session":
        """Take up a match that is in no store yet."""
        return cls(match, Autosave(store, int(time.time())), assisted)

    @classmethod
    def load(cls, store: Store, number: int) -> "Session":
        """Take up a saved game."""
        record, saved = store.load(number)
        try:
            match = record.replay()
        except ParlourError as error:
            raise StoreError(f"Game {number} cannot be replayed. {error}") from None
        return cls(match, Autosave(store, record.started, saved), record.assisted)

    # What there is to see

    @property
    def id(self) -> int | None:
        """The game's number in the store, if it has been saved."""
        return self._autosave.saved.id if self._autosave.saved else None

    @property
    def warning(self) -> str:
        """Why the game is not being saved, if it should be and is not."""
        return self._autosave.warning

    @property
    def match(self) -> Match:
        """The log and the state. They hold the secret, so never show them."""
        return self._now.match

    @property
    def view(self) -> Any:
        """What the player may know."""
        match = self.match
        return match.view(match.shown_seat)

    @property
    def outcome(self) -> Outcome | None:
        return self.match.outcome

    @property
    def notes(self) -> tuple[str, ...]:
        """What the coach has said since the last move."""
        return self._now.notes

    @property
    def watched(self) -> bool:
        """Whether the computer plays alone, a step for each `next`."""
        return not self.match.people

    @property
    def ticking(self) -> bool:
        """Whether the clock is running."""
        return not self.outcome and self.match.moves_made > 0

    @property
    def seconds(self) -> float:
        """The time of play. It starts with the first move, and stops while the game is away."""
        running = time.monotonic() - self._changed_at if self.ticking else 0
        return self.match.milliseconds / 1000 + running

    def screen(self) -> Screen:
        """The game's blocks, with whatever the coach is pointing at."""
        now = self._now
        match = now.match
        screen = self.game.present(match.view(match.shown_seat), match.milliseconds / 1000)
        blocks = tuple(
            replace(block, marks=block.marks + now.marks, odds=now.odds)
            if isinstance(block, Grid)
            else block
            for block in screen.blocks
        )
        if not match.people:
            still = tuple(_untouchable(b) if isinstance(b, Grid) else b for b in blocks)
            return Screen(still, None if match.outcome else _WATCHING)
        return Screen(blocks, screen.prompt if match.turn in match.people else None)

    def record(self) -> Record:
        """The game as it is stored and exported."""
        match, started = self.match, self._autosave.started
        events = tuple(match.events)
        return Record(self.game.id, self.settings, match.seed, events, started, self.assisted)

    def share_code(self) -> str:
        """The code that gives anyone this puzzle."""
        match = self.match
        return share.encode(self.game, self.game.puzzle(self.settings, match.state), match.seed)

    # Moves

    def play(self, text: str) -> None:
        """Make a move, and let the computer answer. An error changes nothing."""
        self.submit(text)
        self.settle()

    def submit(self, text: str, revision: int | None = None) -> None:
        """Make a move and save it. Give the revision that was on screen to refuse a stale one."""
        with self._lock:
            self._check(revision)
            match = self.match.copy()
            seat = match.seat_to_move()
            if self.watched and tidy(text) != RESIGN:
                if tidy(text) not in (NEXT, "n", ""):
                    raise MalformedMove(f"You are watching, so {quoted(text)} is not a move.")
                self._now.step_owed = True
                return
            if seat not in match.people and not self.watched:
                raise IllegalMove("It is the computer's turn.")
            step = match.play(text, self._milliseconds())
            lesson = step if self._teaching and step.event.move != RESIGN else None
            self._commit(_Moment(match, unjudged=lesson, tip_owed=self._teaching))

    def undo(self, revision: int | None = None) -> None:
        """Take back the last move that a person made. Chance will deal the same again."""
        with self._lock:
            self._check(revision)
            match = self.match
            movers = match.people or range(len(match.seats))
            places = [place for place, event in enumerate(match.events) if event.actor in movers]
            if not places:
                raise IllegalMove("There is no move to take back.")
            self._commit(_Moment(match.rewound(places[-1])), assisted=True)

    @property
    def thinking(self) -> bool:
        """Whether the computer owes a move, or the coach a comment."""
        now = self._now
        return bool(now.unjudged) or now.tip_owed or self._computer_to_move(now)

    def think(self) -> None:
        """Do one thing that is owed. It may be slow."""
        now = self._now
        if now.unjudged:
            self._comment(now, now.unjudged)
        elif self._computer_to_move(now):
            self._move_computer(now)
        elif now.tip_owed:
            match = now.match
            tip = "" if match.outcome else self.game.coach().tip(match.view(match.shown_seat))
            now.notes += (f"Tip: {tip}",) if tip else ()
            now.tip_owed = False

    def settle(self) -> None:
        """Think until nothing is owed."""
        while self.thinking:
            self.think()

    # The coach

    def warm_up(self) -> None:
        """Have the coach made ready in the background."""
        warmup.begin(self.game, self.settings)

    def hint(self) -> Hint:
        """One step more of help than last time."""
        now = self._now
        hints = self.game.coach().hints(self._view_to_advise(now))
        now.hints_given = min(now.hints_given + 1, len(hints))
        hint = hints[now.hints_given - 1]
        now.marks = hint.marks
        self._tell(now, f"Hint {now.hints_given} of {len(hints)}: {hint.text}")
        return hint

    def toggle_odds(self) -> None:
        """Lay each square's risk over the board until the next move, or take it off again."""
        now = self._now
        if now.odds:
            now.odds = None
            return
        found = self.game.coach().odds(self._view_to_advise(now))
        if not found:
            raise IllegalMove(f"{self.game.title} has no odds to show. Ask for a hint.")
        now.odds, caption = found
        self._tell(now, caption)

    def glance(self) -> str:
        """A few words, such as how many secrets remain, that do not count as help. May be slow."""
        return self.game.coach().glance(self.view)

    def mark_assisted(self) -> None:
        """Note that the player has had help, so that the game sets no record."""
        with self._lock:
            self.assisted = True
            self._autosave.mark_assisted()

    # Other games from this one

    def retry(self, place: int, store: Store | None = None) -> "Session":
        """A new, assisted game from just before the move at this place in the log.

        It is saved beside this game, unless another store is given.
        """
        events = self.match.events
        if not 0 <= place < len(events) or events[place].actor == CHANCE:
            raise BadOption(f"There is no move at place {place} to retry.")
        return Session.of(self.match.rewound(place), store or self._autosave.store, assisted=True)

    def again(self) -> "Session":
        """A new game with the same settings and a fresh puzzle."""
        shown = {option.name for option in self.game.options if not option.hidden}
        settings: Settings = {name: self.settings[name] for name in shown}
        return Session.new(self.game, settings, store=self._autosave.store)

    def refresh(self) -> None:
        """Catch up with any moves that another process has saved."""
        with self._lock:
            store, number = self._autosave.store, self.id
            if store and number and self._autosave.is_behind():
                latest = Session.load(store, number)
                self._autosave, self._now = latest._autosave, latest._now
                self.revision, self.assisted = latest.revision, latest.assisted
                self._changed_at = time.monotonic()

    # Inner workings

    @property
    def _teaching(self) -> bool:
        return self.settings.get("mode") == "teach"

    def _milliseconds(self) -> int:
        return round(self.seconds * 1000)

    def _check(self, revision: int | None) -> None:
        if revision not in (None, self.revision):
            raise StaleMove("The game has moved on since then, so that move was not made.")

    def _commit(self, moment: _Moment, assisted: bool = False) -> None:
        """Save first, and only then let the new position be seen."""
        try:
            self._autosave.save(moment.match, self.assisted or assisted, self.revision + 1)
        except StaleMove:
            self.refresh()
            raise
        self._now, self._changed_at = moment, time.monotonic()
        self.revision += 1
        self.assisted |= assisted

    def _computer_to_move(self, now: _Moment) -> bool:
        match = now.match
        if match.turn is None or match.turn in match.people:
            return False
        return bool(match.people) or now.step_owed

    def _move_computer(self, now: _Moment) -> None:
        match = now.match.copy()
        move = match.computer_move(self.settings.get("strength", "best"))
        step = match.play(move, self._milliseconds())
        after = _Moment(match, now.notes, tip_owed=now.tip_owed)
        if self.watched:
            reason = self.game.coach().explain(step.before, step.event.move)
            after.notes = (reason,) if reason else ()
        with self._lock:
            if self._now is now:
                self._commit(after)

    def _comment(self, now: _Moment, step: Turn) -> None:
        coach = self.game.coach()
        if judgement := coach.judge(step.before, step.event.move, step.after):
            grade = coach.scale(step.before).grade(judgement.loss)
            doubt = "" if judgement.exact else " (an estimate)"
            now.notes += (f"{grade.capitalize()}{doubt}. {judgement.comment}",)
        now.unjudged = None

    def _view_to_advise(self, now: _Moment) -> Any:
        match = now.match
        seat = match.seat_to_move()
        if match.people and seat not in match.people:
            raise IllegalMove("It is the computer's turn.")
        return match.view(seat)

    def _tell(self, now: _Moment, note: str) -> None:
        self.mark_assisted()
        now.notes = (*(earlier for earlier in now.notes if earlier != note), note)


def _untouchable(grid: Grid) -> Grid:
    return replace(grid, primary="", secondary="", chord="")


def start(game: str, *, seed: int | None = None, **options: object) -> Session:
    """Begin a game that is not saved. Options are those of `parlour play`, with `_` for `-`."""
    session = Session.new(catalog.get(game), options, seed)
    session.settle()
    return session
