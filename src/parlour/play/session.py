"""A game in play, as every front end drives it: moves, the computer, the coach and the store."""

import threading
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from parlour import catalog
from parlour.core.blocks import Block, Choice, Grid, Prompt, Screen
from parlour.core.coach import Hint
from parlour.core.errors import (
    BadOption,
    IdleMove,
    IllegalMove,
    MalformedMove,
    ParlourError,
    StaleMove,
    StoreError,
)
from parlour.core.game import CHANCE, RESIGN, AnyGame, Outcome, Result
from parlour.core.options import STRENGTH, TEACH, NumberOption
from parlour.core.player import Computer, Player
from parlour.core.randomness import MAX_SEED, fresh_seed
from parlour.core.text import quoted, tidy
from parlour.play import share, warmup
from parlour.play.autosave import Autosave
from parlour.play.draft import for_a_fresh_puzzle
from parlour.play.match import Match, Turn
from parlour.play.moment import Moment, marked
from parlour.play.record import Record
from parlour.play.store import Store

SEED = NumberOption("seed", "The same seed and moves give the same game.", None, 0, MAX_SEED)

NEXT = "next"
"""The viewer's move in a watched game: let the computer take one step."""

_WATCHING = Prompt("Next step", (Choice("Next step", NEXT),), default=NEXT)


class Session:
    """A game in play, for the person in one `seat`, or else for all the people at one screen.

    `play` makes a move and waits for the computer's answer. A front end that must not block
    calls `submit`, and then `think` from another thread for as long as `thinking` is true.
    Slow work holds no lock, and its result is dropped if the game has moved on meanwhile.
    """

    def __init__(
        self, match: Match, autosave: Autosave, assisted: bool = False, seat: int | None = None
    ) -> None:
        if seat not in (None, *match.people):
            raise BadOption(f"No person sits in seat {seat}.")
        self.seats = match.people if seat is None else (seat,)
        """The seats that this session sees and moves for."""
        self.players: dict[int, Player] = {}
        """Who moves for a computer's seat in place of the game's own player, if anyone."""
        self.game = match.game
        self.settings = match.settings
        self._teaching = match.mode == TEACH
        self.assisted = assisted or self._teaching
        self.revision = autosave.saved.revision if autosave.saved else 0
        self._autosave = autosave
        self._lock = threading.RLock()
        self._now = Moment(match)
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
    def load(cls, store: Store, number: int, seat: int | None = None) -> "Session":
        """Take up a saved game."""
        record, saved = store.load(number)
        try:
            match = record.replay()
        except ParlourError as error:
            raise StoreError(f"Game {number} cannot be replayed. {error}") from None
        return cls(match, Autosave(store, record.started, saved), record.assisted, seat)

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
        return self._view_of(self.match)

    @property
    def result(self) -> Result | None:
        """How the game ended for the person, if it has and this session is one person's."""
        outcome = self.outcome
        return outcome.results[self.seats[0]] if outcome and len(self.seats) == 1 else None

    @property
    def outcome(self) -> Outcome | None:
        return self.match.outcome

    @property
    def notes(self) -> tuple[str, ...]:
        """What the coach has said since the last move."""
        return self._now.notes

    @property
    def figures(self) -> tuple[Block, ...]:
        """What the coach has drawn to go with its latest note."""
        return self._now.figures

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
        screen = self.game.present(self._view_of(match), match.milliseconds / 1000)
        blocks = marked(screen.blocks, now.marks, now.odds)
        if not match.people:
            still = tuple(b.still() if isinstance(b, Grid) else b for b in blocks)
            return Screen(still, None if match.outcome else _WATCHING)
        return Screen(blocks, screen.prompt if match.turn in self.seats else None)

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

    def submit(self, text: str, revision: int | None = None) -> str:
        """Make a move and save it. Give the revision that was on screen to refuse a stale one.

        A move with nothing to act on changes nothing, and gives the reason in place of an error.
        """
        with self._lock:
            self._check(revision)
            match = self.match.copy()
            match.seat_to_move()
            if self.watched and tidy(text) != RESIGN:
                if tidy(text) not in (NEXT, "n", ""):
                    raise MalformedMove(f"You are watching, so {quoted(text)} is not a move.")
                self._now.step_owed = True
                return ""
            self._check_turn(match)
            try:
                step = match.play(text, self._milliseconds())
            except IdleMove as idle:
                return str(idle)
            lesson = step if self._teaching and step.event.move != RESIGN else None
            self._commit(Moment(match, unjudged=lesson, tip_owed=self._teaching))
            return ""

    def undo(self, revision: int | None = None) -> None:
        """Take back the last move that a person made. Chance will deal the same again."""
        with self._lock:
            self._check(revision)
            match = self.match
            movers = match.people or range(len(match.seats))
            places = [place for place, event in enumerate(match.events) if event.actor in movers]
            if not places:
                raise IllegalMove("There is no move to take back.")
            if self.seats and match.events[places[-1]].actor not in self.seats:
                raise IllegalMove(
                    "The last move is the other player's, so it is not yours to undo."
                )
            self._commit(Moment(match.rewound(places[-1])), assisted=True)

    @property
    def thinking(self) -> bool:
        """Whether the computer owes a move, or the coach a comment."""
        now = self._now
        return bool(now.unjudged) or now.tip_owed or self._player_due(now)

    def think(self) -> None:
        """Do one thing that is owed. It may be slow."""
        now = self._now
        if now.unjudged:
            self._comment(now, now.unjudged)
        elif self._player_due(now):
            self._let_player_move(now)
        elif now.tip_owed:
            match = now.match
            tip = "" if match.outcome else self.game.coach().tip(self._view_of(match))
            now.say(tip, "Tip: ")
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
        number = min(now.hints_given + 1, len(hints))
        hint, now.hints_given = hints[number - 1], number
        self.mark_assisted()
        now.say(hint.text, f"Hint {number} of {len(hints)}: ", hint.marks)
        return replace(hint, marks=now.marks)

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
        self.mark_assisted()
        now.note(caption)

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
        given = for_a_fresh_puzzle(self.game, self.settings)
        return Session.new(self.game, given, store=self._autosave.store)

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

    def _milliseconds(self) -> int:
        return round(self.seconds * 1000)

    def _check(self, revision: int | None) -> None:
        if revision not in (None, self.revision):
            raise StaleMove("The game has moved on since then, so that move was not made.")

    def _commit(self, moment: Moment, assisted: bool = False) -> None:
        """Save first, and only then let the new position be seen."""
        try:
            self._autosave.save(moment.match, self.assisted or assisted, self.revision + 1)
        except StaleMove:
            self.refresh()
            raise
        self._now, self._changed_at = moment, time.monotonic()
        self.revision += 1
        self.assisted |= assisted

    def _view_of(self, match: Match) -> Any:
        """The view of the seat to move, if that is one of this session's, or else of its first."""
        turn = match.turn
        return match.view(turn if turn in self.seats else min(self.seats, default=0))

    def _check_turn(self, match: Match) -> None:
        seat = match.seat_to_move()
        if self.seats and seat not in self.seats:
            holder = match.seats[seat].name if seat in match.people else "the computer"
            raise IllegalMove(f"It is {holder}'s turn.")

    def _player_due(self, now: Moment) -> bool:
        paused = self.watched and now.announced and not now.step_owed
        return now.match.turn not in (None, *now.match.people) and not paused

    def _let_player_move(self, now: Moment) -> None:
        """A watcher is told of each move beforehand, beside the position that it is made in."""
        if self.watched and not now.step_owed:
            self._announce(now)
            return
        match = now.match.copy()
        move = now.announced or self._ask(match)
        match.play(move, self._milliseconds())
        after = Moment(match, () if self.watched else now.notes, tip_owed=now.tip_owed)
        if self.watched and not match.outcome:
            self._announce(after)
        with self._lock:
            if self._now is now:
                self._commit(after)

    def _ask(self, match: Match) -> str:
        own = Computer(self.game.coach(), self.settings.get(STRENGTH.name, "best"))
        return match.ask(self.players.get(match.seat_to_move(), own))

    def _announce(self, now: Moment) -> None:
        match, coach = now.match, self.game.coach()
        move = self._ask(match)
        view = match.view(match.seat_to_move())
        if reason := coach.explain(view, move):
            now.say(reason, f"Next: {coach.move_words(view, move)}. ")
        now.announced = move

    def _comment(self, now: Moment, step: Turn) -> None:
        coach = self.game.coach()
        judgement = coach.judge(step.before, step.event.move, step.after)
        if judgement and judgement.graded:
            scale = coach.scale(step.before)
            grade = scale.grade(scale.weight(judgement))
            doubt = "" if judgement.exact else " (an estimate)"
            said = judgement.comment if judgement.remark is None else judgement.remark
            now.note(f"{grade.capitalize()}{doubt}. {said}")
        now.unjudged = None

    def _view_to_advise(self, now: Moment) -> Any:
        self._check_turn(now.match)
        return now.match.view(now.match.seat_to_move())


def start(game: str, *, seed: int | None = None, **options: object) -> Session:
    """Begin a game that is not saved. Options are those of `parlour play`, with `_` for `-`."""
    session = Session.new(catalog.get(game), options, seed)
    session.settle()
    return session
