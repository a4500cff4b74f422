"""The page that plays a finished game back, or the way that clears its board in fewest clicks.

The page is one moment of a film. A front end runs the clock: the terminal asks for the page again
as frames fall due, and the browser is given the whole film, so that it need not ask.
"""

import re
import time
import weakref
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from parlour.app import words
from parlour.app.forms import FormField, number_in, value_in
from parlour.app.page import (
    Action,
    AnyPresenter,
    Ask,
    Effect,
    Later,
    Page,
    Placement,
    Presenter,
    Route,
    Work,
)
from parlour.core import offload
from parlour.core.blocks import Grid, Mark, Odds, Text
from parlour.core.click_study import ClickStudy
from parlour.core.errors import BadOption, NoSuchPage, StaleMove
from parlour.core.frozen import frozen
from parlour.core.game import AnyGame
from parlour.core.match import Match
from parlour.core.offload import SLICE_SECONDS
from parlour.core.options import FlagOption, NumberOption
from parlour.core.text import listed, plural, quoted, tidy
from parlour.learning.film import Film, Filming
from parlour.learning.positions import rewinder_of
from parlour.session.session import Session

FEWEST = "fewest"
"""The last part of the route to the way with the fewest clicks."""
SPEEDS = (25, 50, 100, 200, 400, 800)
"""As percentages of real time."""

_SQUARES_OF_ODDS = 40_000
"""A browser gets the odds of as many frames at once as have this many squares between them."""
_TIME = re.compile(
    r"(?:(?P<minutes>[0-9]{1,6}):)?"
    r"(?P<seconds>(?(minutes)[0-5]?[0-9]|[0-9]{1,9})(?:[.,][0-9]*)?) ?s?"
)
_AT = NumberOption("at", "Milliseconds into the film.", 0, 0, 10**15)
_SPEED = NumberOption("speed", "A percentage of real time.", 100, SPEEDS[0], SPEEDS[-1])
_PLAYING = FlagOption("playing", "Whether the film is running.", True)
_ODDS = FlagOption("odds", "Whether to show each closed square's risk.", False)

Percents = tuple[tuple[int | None, ...], ...]


@frozen
class OddsAhead:
    """The `percents` of a grid for each of a run of frames, from the one with the index `first`."""

    first: int
    percents: tuple[Percents | None, ...]


@dataclass(frozen=True, kw_only=True)
class PlaybackPage(Page):
    """Its blocks are the board and the caption of the frame that is on show `at` milliseconds."""

    game: str
    revision: int
    about: str
    """What the film is, where that needs saying."""
    at: int
    clock: str
    playing: bool
    speed: int
    """As a percentage of real time."""
    film: Film | None
    """None if the form's `held` is the `revision`, by which a browser says that it has the film."""
    odds_ahead: OddsAhead | None
    """For a browser, while the odds are on."""


class _Reel:
    """A match that is being filmed, and a sentence about it."""

    def __init__(self, study: ClickStudy, played: Match, fewest: bool) -> None:
        way = offload.run(played.game, partial(study.shortest, played)) if fewest else None
        self.match: Match = way.match if way else played
        self.about = way.words if way else ""
        self.source = played
        noted = study.noted(self.match)
        ending = f"The board is cleared, in {plural(len(noted), 'click')}." if way else ""
        self.filming = Filming(self.match, noted, ending)

    def advance(self) -> bool:
        """Film for half a second of processor time. Returns whether any is left."""
        pause = time.thread_time() + SLICE_SECONDS
        while (more := self.filming.advance()) and time.thread_time() < pause:
            pass
        return more

    @cached_property
    def film(self) -> Film:
        return self.filming.finish()

    def odds(self, frames: range) -> list[tuple[Odds, str] | None]:
        """The odds in each of these frames, with their caption. None once the game is over."""
        match, lengths = self.match, [self.filming.lengths[index] for index in frames]
        in_play = sorted(set(lengths) - {len(match.events)})
        views = [match.game.view(rewinder_of(match).state(length), 0) for length in in_play]
        found = offload.run(match.game, partial(_odds_in, match.game, views), match.settings)
        by_length = dict(zip(in_play, found, strict=True))
        return [by_length.get(length) for length in lengths]


def _odds_in(game: AnyGame, views: list[object]) -> list[tuple[Odds, str] | None]:
    found = map(game.coach().odds, views)
    return [(odds[0], str(odds[1])) if odds else None for odds in found]


_reels: weakref.WeakKeyDictionary[Session, dict[bool, _Reel]] = weakref.WeakKeyDictionary()


def links_to_playback(
    presenter: AnyPresenter, session: Session, place: Placement
) -> Iterator[Action]:
    """Offer, on a page about a game, to play it back if that can be done.

    `place` is that of the first action. The second, for the fewest clicks, is in the menu.
    """
    key, study = presenter.route.part(0), session.game.click_study
    if study and study.applies(session.match):
        played = Action("playback", "Play back", "Watch the game again", place, keys=("b",))
        yield from presenter.link(played, Route.to("playback", key))
        shortest = Action(FEWEST, "Fewest clicks", "Watch the shortest way to clear the board")
        yield from presenter.link(replace(shortest, keys=("z",)), Route.to("playback", key, FEWEST))


class PlaybackPresenter(Presenter[PlaybackPage]):
    """`playback/KEY` or `playback/KEY/fewest`. The form has `at`, `playing`, `speed` and `odds`.

    A front end whose clock has run on gives each action the time on show, as the answer `at`.
    """

    effort = "study"

    @cached_property
    def session(self) -> Session:
        """The game that the route names. Raises NoSuchGame."""
        return self.visit.game(self.route.part(0))

    @cached_property
    def _reel(self) -> _Reel:
        """The filming as far as it has got. Raises BadOption if the game cannot be played back."""
        if self.route.parts[1:] not in ((), (FEWEST,)):
            raise NoSuchPage("There is no such page.")
        session, fewest = self.session, self.route.part(1) == FEWEST
        session.refresh()
        match, study = session.match, session.game.click_study
        if not study:
            raise BadOption(f"{session.game.title} has no playback. Its review shows each move.")
        if not study.applies(match):
            raise BadOption("Only a finished game in which a square was opened can be played back.")
        reels = _reels.setdefault(session, {})
        if fewest not in reels or reels[fewest].source is not match:
            reels[fewest] = _Reel(study, match, fewest)
        return reels[fewest]

    @property
    def film(self) -> Film:
        """The whole film. On a server it raises StaleMove if `work` has much left to do."""
        if self.visit.serving and self._reel.advance():  # A server works only in slices.
            raise StaleMove("The playback is not ready. Load the page again.")
        return self._reel.film

    def work(self) -> Work | None:
        reel = self._reel
        return Work("Going through the clicks", reel.filming.left) if reel.advance() else None

    def compose(self) -> PlaybackPage:
        session, film, form = self.session, self.film, self.route.form
        at = min(number_in(form, _AT), film.length)
        index = film.index_at(at)
        frame, width = film.frames[index], len(film.rows[0])
        marks = () if frame.clicked is None else (Mark(*divmod(frame.clicked, width), "played"),)
        shows_odds = bool(value_in(form, _ODDS))
        odds = self._reel.odds(range(index, index + 1))[0] if shows_odds else None
        return PlaybackPage(
            title="Playback",
            tags=(", ".join((session.game.title, *words.kind_tags(session))),),
            blocks=(
                Grid(film.rows_at(index), marks=marks, odds=odds[0] if odds else None),
                Text(frame.caption, "warning" if frame.needless else "plain"),
            ),
            notes=(odds[1],) if odds else (),
            actions=(*self._moving_actions(), *self._viewing_actions(), *self._leaving_actions()),
            game=session.game.id,
            revision=session.revision,
            about=self._reel.about,
            at=at,
            clock=film.clock(at),
            playing=bool(value_in(form, _PLAYING)) and at < film.length,
            speed=number_in(form, _SPEED),
            film=None if form.get("held") == session.revision else film,
            odds_ahead=self._odds_ahead(index) if shows_odds and self.visit.serving else None,
        )

    def unlisted(self, typed: str) -> Effect | Later:
        """Go to the time that was typed alone. Raises BadOption for any other text."""
        if tidy(typed).startswith("speed"):
            speeds = listed((f"{speed / 100:g}" for speed in SPEEDS), "or")
            raise BadOption(f"The speed can be {speeds}, as in: speed 2.")
        return self._go_to(typed)

    def _odds_ahead(self, index: int) -> OddsAhead:
        """The odds of a few frames before this one, for stepping back, and of more after it."""
        film = self.film
        count = max(1, _SQUARES_OF_ODDS // (len(film.rows) * len(film.rows[0])))
        first = max(0, index - count // 8)
        found = self._reel.odds(range(first, min(first + count, len(film.frames))))
        grids = (Grid(film.rows, odds=odds[0] if odds else None) for odds in found)
        return OddsAhead(first, tuple(grid.percents for grid in grids))

    # The actions

    def _moving_actions(self) -> Iterator[Action]:
        """Offer the ways to run the film and to move through it."""
        back = Action("previous", "Previous click", place="main", keys=("left",), icon="back")
        yield from self.offer(back, partial(self._step, -1))
        play = Action("play", "Play or pause", place="main", keys=("space", "p"), icon="play")
        yield from self.offer(replace(play, synonyms=("pause",)), self._play_or_pause)
        onward = Action("next", "Next click", place="main", keys=("right",), icon="forward")
        yield from self.offer(onward, partial(self._step, 1))
        waste = Action("waste", "Next wasted click", place="main", keys=("w",))
        any_wasted = any(frame.needless for frame in self.film.frames)
        yield from self.offer(waste, self._next_waste, when=any_wasted)
        start = Action("start", "Go to the start", keys=("home",))
        yield from self.offer(start, partial(self._stop_at, 0))
        end = Action("end", "Go to the end", keys=("end",))
        yield from self.offer(end, partial(self._stop_at, self.film.length))
        go = Action("time", "Go to a time", keys=("t",), argument="seconds")
        yield from self.offer(go, self._ask_time, when=self.film.lasts is not None)

    def _viewing_actions(self) -> Iterator[Action]:
        """Offer the speeds, the odds, and the two films of the board."""
        form, key = self.route.form, self.route.part(0)
        for number, speed in enumerate(SPEEDS, 1):
            choice = Action(f"speed {speed / 100:g}", f"{speed / 100:g}× speed", "Speed", "choice")
            choice = replace(choice, keys=(str(number),), pressed=speed == number_in(form, _SPEED))
            yield from self.offer(choice, partial(self._change, speed=speed))
        is_on = bool(value_in(form, _ODDS))
        odds = Action("odds", "Odds", "Each square's risk, on what could be known then", "main")
        odds = replace(odds, keys=("o",), pressed=is_on)
        yield from self.offer(odds, partial(self._change, odds=not is_on))
        for word, label, part in (("played", "As played", ""), (FEWEST, "Fewest clicks", FEWEST)):
            tab = Action(word, label, place="tab", pressed=part == self.route.part(1))
            yield from self.link(tab, Route.to("playback", key, part))

    def _leaving_actions(self) -> Iterator[Action]:
        review = Action("review", "Review", place="tool", keys=("r",))
        yield from self.link(review, Route.to("review", self.route.part(0)))

    @property
    def _now(self) -> int:
        """The milliseconds into the film at which an action was asked for."""
        form = self.answers if _AT.name in self.answers else self.route.form
        return min(number_in(form, _AT), self.film.length)

    def _change(self, **values: int | bool) -> Effect:
        return self.changed(**{"at": self._now, **values})

    def _stop_at(self, at: int) -> Effect:
        return self.changed(at=at, playing=False)

    def _play_or_pause(self) -> Effect:
        """Stop the film, or run it. From its end it starts again."""
        if self._now == self.film.length:
            return self.changed(at=0, playing=True)
        return self._change(playing=not value_in(self.route.form, _PLAYING))

    def _step(self, frames: int) -> Effect:
        film = self.film
        index = max(0, min(film.index_at(self._now) + frames, len(film.frames) - 1))
        return self._stop_at(film.frames[index].at)

    def _next_waste(self) -> Effect:
        """Go to the next needless click, or round to the first. Raises BadOption if none is."""
        times = [frame.at for frame in self.film.frames if frame.needless]
        if not times:
            raise BadOption("No click was wasted.")
        return self._stop_at(next((at for at in times if at > self._now), times[0]))

    def _ask_time(self) -> Effect:
        if (typed := self.answers.get("seconds")) is None:
            about = f"From 0 to {self.film.clock(self.film.length)}, such as 12.5 or 1:05."
            return Ask("Go to a time", (FormField("seconds", "text", "Seconds", about),), "Go")
        return self._go_to(str(typed))

    def _go_to(self, typed: str) -> Effect:
        """Go to a time on the game's clock, such as `12.5 s` or `1:05`. Raises BadOption."""
        film, found = self.film, _TIME.fullmatch(typed.strip())
        if not found or film.lasts is None:
            raise BadOption(f"{quoted(typed)} is not a time in this game, or a word of this page.")
        seconds = 60 * int(found["minutes"] or 0) + float(found["seconds"].replace(",", "."))
        return self._stop_at(min(film.starts + round(1000 * seconds), film.length))
