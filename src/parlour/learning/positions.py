"""The earlier positions of a game, each reached without replaying the whole log."""

import json
import weakref
from typing import Any, NamedTuple

from parlour.core.blocks import Block, Grid, Log, Mark, Role
from parlour.core.claims import figures_of, marks_of
from parlour.core.coach import Judgement
from parlour.core.errors import BadOption
from parlour.core.game import CHANCE, RESIGN
from parlour.core.match import Match, Turn
from parlour.core.randomness import derive
from parlour.core.text import squares_in
from parlour.session.commentary import marked, read_only

_MOST_BOOKMARKS = 32
_CLOSEST_BOOKMARKS = 50


class Rewinder:
    """Replays a log from the nearest state that it has kept: a few bookmarks, and the latest two.

    Walking through a game therefore applies each event once, in bounded memory.
    """

    def __init__(self, match: Match) -> None:
        self._game, self._events = match.game, tuple(match.events)
        self._last = {event.actor: place for place, event in enumerate(self._events)}
        self._spacing = max(_CLOSEST_BOOKMARKS, len(self._events) // _MOST_BOOKMARKS)
        self._bookmarks = {0: self._game.start(match.settings), len(self._events): match.state}
        self._latest: list[tuple[int, Any]] = []
        self._viewed: tuple[int, int, Any] | None = None

    def state(self, length: int) -> Any:
        """The state after the first `length` events."""
        known = self._bookmarks | dict(self._latest)
        start = max(place for place in known if place <= length)
        state = known[start]
        for place in range(start, length):
            state = self._game.after(state, self._events[place])
            if (place + 1) % self._spacing == 0:
                self._bookmarks[place + 1] = state
        if start < length:
            self._latest = [*self._latest[-1:], (length, state)]
        return state

    def end_of(self, place: int) -> int:
        """The length of the log once chance has answered the move at this place."""
        later = range(place + 1, len(self._events))
        return next((end for end in later if self._events[end].actor != CHANCE), later.stop)

    def turn(self, place: int) -> Turn:
        """Return the move at this place. A seat's last has the game's final view `after`."""
        event = self._events[place]
        end = len(self._events) if place == self._last[event.actor] else self.end_of(place)
        return Turn(place, event, self._view(place, event.actor), self._view(end, event.actor))

    def _view(self, length: int, seat: int) -> Any:
        """A seat's view after `length` events. The latest is kept for the next turn."""
        viewed = self._viewed
        if not viewed or viewed[:2] != (length, seat):
            self._viewed = viewed = length, seat, self._game.view(self.state(length), seat)
        return viewed[2]


_rewinders: weakref.WeakKeyDictionary[Match, Rewinder] = weakref.WeakKeyDictionary()


def rewinder_of(match: Match) -> Rewinder:
    """Return the match's rewinder, which is kept for it. The match must not move afterwards."""
    if match not in _rewinders:
        _rewinders[match] = Rewinder(match)
    return _rewinders[match]


def judgement_at(match: Match, place: int) -> Judgement | None:
    """Return the coach's judgement of the move at a place in the log, if it was a decision."""
    game, (_, event, before, after) = match.game, rewinder_of(match).turn(place)
    return match.consult(lambda: game.coach().judge(before, event.move, after))


def digest_at(owner: str, match: Match, place: int) -> int:
    """Return a number that identifies what the player knew before the move at this place.

    It comes from the engine's request, which does not change between releases as a screen may.
    """
    game = match.game
    view = game.view(rewinder_of(match).state(place), match.events[place].actor)
    try:
        known = json.dumps(game.request(view), sort_keys=True)
    except NotImplementedError:
        known = repr(game.present(view, 0).blocks)
    return derive(owner, game.id, match.variant, known)


class Study(NamedTuple):
    """A past position that cannot be played in, and the figures behind the comment on its move."""

    blocks: tuple[Block, ...]
    figures: tuple[Block, ...]


def study(match: Match, place: int, *, after: bool = False, lit: str = "") -> Study:
    """Return the screen just before the move at a place in the log, or just `after` it.

    The move, any better one and whatever the coach's comment points at are marked. A wrong flag
    keeps its mark, even where the better move is to take it off. If the text `lit` points at
    anything, that is marked in place of the comment's. Raises BadOption if no seat moved there.
    """
    if not 0 <= place < len(match.events) or match.events[place].actor == CHANCE:
        raise BadOption(f"There is no move at place {place}.")
    game, rewinder = match.game, rewinder_of(match)
    event = match.events[place]
    judgement = None if event.move == RESIGN else judgement_at(match, place)
    comment, better = (judgement.comment, judgement.better) if judgement else ("", "")
    length = rewinder.end_of(place) if after else place
    seat = event.actor if event.actor in match.people else min(match.people, default=event.actor)
    seconds = match.events[length - 1].at / 1000 if length else 0
    screen = game.present(game.view(rewinder.state(length), seat), seconds)
    blocks = tuple(read_only(block) for block in screen.blocks if not isinstance(block, Log))
    marks = marks_of(lit) or marks_of(comment)
    if any(isinstance(block, Grid) for block in blocks):
        wrong = (mark for mark in marks if mark.role == "wrong")
        marks = (*marks, *_marks(better, "move"), *_marks(event.move, "played"), *wrong)
    return Study(marked(blocks, marks), figures_of(comment))


def _marks(move: str, role: Role) -> list[Mark]:
    return [Mark(*square, role) for square in squares_in(move)]
