"""The pages that look back over many games: the history and the statistics."""

import datetime
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from parlour import catalog
from parlour.app import friend, starting, words
from parlour.app.forms import FormField, number_in, upload_in
from parlour.app.guest import YOUR_GAMES
from parlour.app.page import (
    Action,
    AnyPresenter,
    Ask,
    Download,
    Effect,
    Item,
    Later,
    Page,
    Presenter,
    Route,
    Say,
    Section,
    Work,
)
from parlour.app.trends import Trend, trend
from parlour.core.blocks import Facts
from parlour.core.errors import MalformedMove, StoreError
from parlour.core.offload import SLICE_SECONDS
from parlour.core.options import FlagOption, NumberOption
from parlour.core.text import capital, plural, tidy
from parlour.learning import backlog, review_words
from parlour.learning.practice import speed_words
from parlour.storage import importing, pace, reviews
from parlour.storage.history import HistoryEntry
from parlour.storage.pairs import FRIEND
from parlour.storage.stats import Stats, stats
from parlour.storage.store import Store
from parlour.storage.transfer import as_csv

PAGE_LENGTH = 25

_MOST_LISTED = 1000
_ON_A_GAME = re.compile(r"(open|continue|resume|review|delete) ([0-9]{1,19})")
_SHOWN = NumberOption("shown", "How many games are listed.", PAGE_LENGTH, 1, _MOST_LISTED)
_SKIPPED = NumberOption("skipped", "How many later games are left out.", 0, 0, 10**9)
_CHART = NumberOption("chart", "Which kind of game is charted, from 0.", 0, 0, 10**6)
_EVERY = FlagOption("every", "Whether every game is to be reviewed first.", False)


_IMPORT = Action(
    "import",
    "Import games",
    "Minesweeper replays (AVF, EVF, MVF and RMV), and games that Parlour exported",
    "main",
    ("i",),
    slow=True,
)


def import_words(found: importing.Imported) -> str:
    """What importing one file came to."""
    if found.new:
        return f"Imported as game {found.id}."
    return f"That is saved already, as game {found.id}."


def review_some(store: Store, numbers: list[int]) -> int:
    """Review the first of these saved games, for half a second. Returns how many were done."""
    return backlog.review_for(SLICE_SECONDS, store, numbers)


def catching_up(store: Store, numbers: list[int]) -> Work | None:
    """Review some of these games, and say what is left. A store that is read-only leaves none."""
    try:
        left = len(numbers) - review_some(store, numbers)
    except StoreError:
        return None
    return Work("Reviewing earlier games, once only", left, optional=True) if left else None


def _game_in(route: Route) -> str:
    """The id of the game that a page is limited to, or else nothing."""
    return starting.game_named(route.part(0)).id if route.part(0) else ""


def _tabs(presenter: AnyPresenter) -> Iterator[Action]:
    """The same page for all games, and for each game alone."""
    route = presenter.route
    for name, title in (("", "All"), *((game.id, game.title) for game in catalog.games())):
        tab = Action(f"show {name or 'all'}", title, place="tab", pressed=name == route.part(0))
        yield from presenter.link(tab, Route(route.page, (name,) if name else ()))


def _empty_section(presenter: AnyPresenter, title: str, about: str) -> Section:
    choose = presenter.link(Action("games", "Choose a game", place="main"), Route())
    return Section("empty", (Item(title, about, choose),))


@dataclass(frozen=True, kw_only=True)
class HistoryPage(Page):
    """Its `import` asks for one file. A front end may send many in another way."""

    suffixes: tuple[str, ...] = field(default_factory=importing.suffixes)
    """The endings of the files in a folder that are worth sending."""


class HistoryPresenter(Presenter[HistoryPage]):
    """`history/GAME`, or `history` for all. The form says how many are `shown` and `skipped`."""

    def compose(self) -> HistoryPage:
        game, form = _game_in(self.route), self.route.form
        shown, skipped = number_in(form, _SHOWN), number_in(form, _SKIPPED)
        entries = self.visit.store.history(shown + 1, offset=skipped, game=game)
        self._listed = {str(entry.id): entry for entry in entries[:shown]}
        self._has_older = len(entries) > shown
        all_games = self.link(YOUR_GAMES, Route.to("guest"), when=self.visit.store.owner)
        add = self.offer(_IMPORT, self._import)
        if not entries:
            about = "Every game that you play is saved here, move by move."
            empty = _empty_section(self, "No games yet", about)
            actions = (*add, *all_games, *_tabs(self))
            return HistoryPage(title="History", sections=(empty,), actions=actions)
        # The list grows until it is too long to draw, and then moves on.
        longer = min(shown + PAGE_LENGTH, _MOST_LISTED)
        more = partial(self.changed, shown=longer, skipped=skipped + shown + PAGE_LENGTH - longer)
        older = Action("older", "Show older games", place="main", keys=("o",))
        save = Action("save", "Save as CSV", "A row for each game", "main", icon="save")
        return HistoryPage(
            title="History",
            sections=(Section("history", tuple(map(self._item, entries[:shown]))),),
            actions=(
                *self.offer(older, more, when=self._has_older),
                *self.offer(replace(save, argument="name", slow=True), partial(self._save, game)),
                *add,
                *all_games,
                *_tabs(self),
            ),
        )

    def unlisted(self, typed: str) -> Effect | Later:
        """Raise MalformedMove, saying why if the text is an action on a game that lacks it."""
        if not (asked := _ON_A_GAME.fullmatch(tidy(typed))):
            return super().unlisted(typed)
        number = asked[2]
        if not (entry := self._listed.get(number)):
            further = " Type older to list more." if self._has_older else ""
            raise MalformedMove(f"There is no game {number} in this list.{further}")
        if entry.role == "host":
            raise MalformedMove(f"You hosted game {number}, so it has no moves of yours to review.")
        raise MalformedMove(
            f"Game {number} is not over, so it has no review yet. "
            f"Type resume {number} to go on with it."
        )

    def _item(self, entry: HistoryEntry) -> Item:
        started = datetime.datetime.fromtimestamp(entry.started)
        details = [f"Game {entry.id}", f"{started.day} {started:%b %Y, %H:%M}"]
        details += [plural(entry.moves, "move"), words.time_of(entry)]
        if entry.elsewhere:
            details.append(entry.elsewhere)
        if entry.accuracy is not None:
            details.append(f"accuracy {review_words.accuracy_words(entry.accuracy)}")
        if request := friend.request_in(entry):
            details.append(request)
        look = Action(f"open {entry.id}", "Open" if entry.result else "Continue")
        look = replace(look, synonyms=(f"continue {entry.id}", f"resume {entry.id}"))
        review = Action(f"review {entry.id}", "Review", place="main", keys=("r", "v"))
        verb = "Give up and delete" if entry.mode == FRIEND and not entry.result else "Delete"
        delete = Action(f"delete {entry.id}", "Delete", f"Delete game {entry.id}", "tool")
        delete = replace(delete, keys=("d", "delete"), icon="delete", erases=True)
        delete = replace(delete, confirm=f"{verb} game {entry.id} for good?")
        withdraw = Action(f"withdraw {entry.id}", "Withdraw the invitation")
        reviewable = entry.result and entry.role != "host"
        return Item(
            words.kind_of_entry(entry),
            " · ".join(details),
            (
                *self.link(look, Route.to("game", entry.id)),
                *self.link(review, Route.to("review", entry.id), when=reviewable),
                *self.offer(withdraw, partial(self._withdraw, entry.id), when=entry.invited),
                *self.offer(delete, partial(self._delete, entry.id)),
            ),
            capital(words.result_words(entry)),
            entry.counted,
            entry.game,
        )

    def _import(self) -> Ask | Say:
        if not (upload := upload_in(self.answers, "file")):
            about = f"{_IMPORT.help}. For a folder, run: parlour import FOLDER."
            return Ask(_IMPORT.label, (FormField("file", "file", "File", about),), "Import")
        store, admit = self.visit.store, self.visit.admit_file
        return Say(
            import_words(importing.import_file(store, upload.data, upload.name, admit=admit))
        )

    def _withdraw(self, number: int) -> Say:
        self.visit.withdraw_invitation(number)
        return Say(f"Game {number} is at one screen again, and its link no longer works.")

    def _delete(self, number: int) -> Say:
        self.visit.delete_game(number)
        return Say(f"Game {number} is deleted.")

    def _save(self, game: str) -> Later:
        store = self.visit.store

        def write() -> Callable[[], Download]:
            data = as_csv(store, store.history(-1, game=game))
            return partial(Download, "parlour-history.csv", data)

        return Later(write)


@dataclass(frozen=True, kw_only=True)
class StatisticsPage(Page):
    """Its blocks are the totals and the tables of results."""

    trend: Trend | None = None
    """The charts of the kind of game whose `choice` is pressed."""


def totals(found: list[Stats]) -> Facts:
    """Counts alone, as a rate over all kinds of game would pool easy ones with hard ones."""
    played, fair = sum(kind.played for kind in found), sum(kind.fair for kind in found)
    counts = {"Finished": played, "Unaided": fair, "Other": played - fair}
    counts["Abandoned"] = sum(kind.abandoned for kind in found)
    return Facts(tuple((label, f"{count:,}") for label, count in counts.items()))


def _most_played_first(found: list[Stats]) -> list[Stats]:
    """The games in the order that they come in, and each one's kinds by their fair games."""
    games = [kind.game for kind in found]
    return sorted(found, key=lambda kind: (games.index(kind.game), -kind.fair))


class StatisticsPresenter(Presenter[StatisticsPage]):
    """`stats/GAME`, or `stats` for all. The form's `chart` is the kind of game that is charted."""

    effort = "study"

    def work(self) -> Work | None:
        store, game = self.visit.store, _game_in(self.route)
        every = self.route.form.get(_EVERY.name)
        return catching_up(store, (reviews.waiting if every else backlog.needed)(store, game))

    def compose(self) -> StatisticsPage:
        store, tabs = self.visit.store, tuple(_tabs(self))
        if not (found := stats(store, _game_in(self.route))):
            about = "Finish a game, and see how you compare with the coach."
            empty = _empty_section(self, "Nothing to count yet", about)
            return StatisticsPage(title="Statistics", sections=(empty,), actions=tabs)
        charted = [kind for kind in _most_played_first(found) if kind.fair]
        place = number_in(self.route.form, _CHART)
        chosen = charted[place : place + 1] or charted[:1]
        timed = next((kind.game for kind in found if catalog.get(kind.game).timed_themes), "")
        costs = pace.pattern_costs(store, timed) if timed else []
        costs_table = [speed_words.costs_table(costs)] if costs else []
        return StatisticsPage(
            title="Statistics",
            blocks=(totals(found), *words.stats_blocks(found), *costs_table),
            sections=(
                *self._backlog_section(found),
                *self._weakness_section([*chosen, *found]),
                *self._speed_section(timed, costs),
                *self._bests_section(found),
            ),
            actions=(*self._chart_actions(charted, chosen), *tabs),
            trend=trend(store, chosen[0]) if chosen else None,
        )

    def _backlog_section(self, found: list[Stats]) -> Iterator[Section]:
        if waiting := sum(kind.waiting for kind in found):
            rest = Action("rest", "Review the rest", keys=("r",))
            actions = self.offer(rest, partial(self.changed, every=True))
            yield Section(
                "backlog", (Item(f"Not reviewed yet: {plural(waiting, 'game')}.", "", actions),)
            )

    def _weakness_section(self, found: list[Stats]) -> Iterator[Section]:
        if weak := next((kind for kind in found if kind.most_missed), None):
            practise = Action("practise", "Practise", "The theme most often missed", "main", ("p",))
            actions = self.link(practise, Route.to("practice", weak.game, weak.most_missed))
            yield Section("weakness", (Item(words.most_missed(weak), "", actions),))

    def _speed_section(self, game: str, costs: list[pace.PatternCost]) -> Iterator[Section]:
        if costs:
            faster = Action("faster", "Get faster", "Drill the costliest patterns", "main", ("f",))
            actions = self.link(faster, Route.to("speed", game))
            yield Section("speed", (Item(speed_words.costliest(costs), "", actions),))

    def _bests_section(self, found: list[Stats]) -> Iterator[Section]:
        """The fastest win of each kind of timed game, with its date and a link to it."""
        items = []
        for kind in _most_played_first(found):
            if win := kind.fastest:
                title = f"{words.kind(kind)}: {words.exact_time(win.seconds)}"
                look = Action(f"open {win.id}", "Open", f"Open game {win.id}")
                actions = self.link(look, Route.to("game", win.id))
                items.append(Item(title, f"Game {win.id}, {words.day(win.started)}", actions))
        if items:
            yield Section("bests", tuple(items), "Best times")

    def _chart_actions(self, charted: list[Stats], chosen: list[Stats]) -> Iterator[Action]:
        for place, kind in enumerate(charted if len(charted) > 1 else ()):
            choice = Action(f"chart {place + 1}", words.kind(kind), "Chart it", "choice")
            choice = replace(choice, pressed=kind in chosen)
            yield from self.offer(choice, partial(self.changed, chart=place))
