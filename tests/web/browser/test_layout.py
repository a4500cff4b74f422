"""Every game and mode, crowded or played at random, on screens and with text of several sizes."""

import contextlib
import itertools
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from parlour import catalog
from parlour.core.blocks import Grid
from parlour.core.claims import figures_of
from parlour.core.errors import ParlourError
from parlour.core.text import square_name
from parlour.friends import invitations, offers
from parlour.friends.seating import load_allowing_friend
from parlour.session.session import Session
from parlour.storage.database import Database
from parlour.storage.store import Store

USUAL_TEXT = 16
SCREENS = ((360, 640, USUAL_TEXT), (768, 1024, USUAL_TEXT), (1280, 800, USUAL_TEXT))
"""Each is a width, a height and the browser's size of text, in pixels."""
SMALL_AND_LARGE = (
    ((360, 640, USUAL_TEXT), (1280, 800, 32)),
    ((390, 720, USUAL_TEXT), (360, 640, 32)),
    ((1280, 800, USUAL_TEXT), (390, 844, 24)),
)
"""Pairs of a screen with the usual text and one with large text."""
SIDEWAYS = ((640, 360, USUAL_TEXT), (844, 390, USUAL_TEXT))
"""Phones on their sides, where a long note or a crowd of replies may have to be scrolled."""
WIDEST_TOUCH_SCREEN = 844
NAMES = {"name_1": "Wolfgang Amadeus Mozart", "name_2": "Wilhelmina Featherstone"}
GUESSES = {
    "hotcold": ("300", "120", "430"),
    "guessme": ("1234", "5678", "9012", "1357", "2468", "1111"),
    "bulls": ("0123", "4567", "1894"),
}
CARELESS_SEED = 1
CARELESS_SETTINGS = {
    "hotcold": {"strength": "classic", **NAMES},
    "guessme": {"strength": "classic", **NAMES},
    "bulls": {"strength": "classic", "attempts": 20, **NAMES},
    "mines": {"level": "intermediate"},
    "property": {"strength": "classic", "preset": "cutthroat", **NAMES},
}
CARELESS_MOVES = {
    "hotcold": (4, 16),
    "guessme": (4, 16),
    "bulls": (4, 16),
    "mines": (5, 30),
    "property": (10, 40),
}
SOLO = ("guess", "play")
"""The modes that are played last, and so reviewed."""
NINES = ("012345678", "123456789", "234567890", "987654321")


def begun(store, game, *moves, seed=3, **settings):
    session = Session.new(catalog.get(game), settings, seed, store)
    session.settle()
    for move in moves:
        session.play(move)
    return session


def hosted(store, game, secret, guesses, **settings):
    """A game whose host has answered truthfully, and owes one more reply."""
    session = begun(store, game, strength="classic", **settings)
    for number, guess in enumerate(guesses, 1):
        if settings["mode"] == "duel":
            session.play(guess)
        if number < len(guesses):
            view = session.view
            session.play(view.puzzle.spell(view.puzzle.space.reply(view.pending, secret)))
    return session


def clashed(session):
    """The same game, once its host has given one reply so often that no secret fits."""
    while not session.view.conflict:
        session.play(session.view.puzzle.reply_choices("reply ")[0].move)
    return session


def played_until(session, is_there):
    """A game of Property in which everybody takes the first choice."""
    while not is_there(session):
        session.play(session.snapshot().screen.prompt.choices[0].move)
    return session


def long_hints(tab, scene):
    """Stop at the longest hint, and at the longest that has a figure."""
    session = tab.saved()
    texts = [hint.text for hint in session.game.coach().hints(session.view)]
    stops = {max(some, key=len) for some in (texts, list(filter(figures_of, texts))) if some}
    for step, text in enumerate(texts[: 1 + max(map(texts.index, stops))], 1):
        tab.button("Hint").dispatch_event("click")
        tab.sees(".note", f"Hint {step} of")
        if text in stops:
            yield f"{scene}, {'figure' if figures_of(text) else 'hint'}"


def submit(tab, move):
    tab.page.locator(".prompt input").evaluate(
        "(box, move) => { box.value = move; box.form.requestSubmit() }", move
    )


def reviewed(tab):
    tab.visit(re.sub(".*#/game", "review", tab.page.url))
    expect(tab.page.locator(".comment h2")).to_be_visible()
    expect(tab.page.locator(".stage :is(.guesses, .board, .ring)").first).to_be_visible()


def number_games(tab, store):
    secrets = {"hotcold": "499", "guessme": "9876", "bulls": "9876"}
    for game, guesses in GUESSES.items():
        tab.take_up(begun(store, game))
        yield f"{game}, new"
        tab.take_up(begun(store, game, *guesses))
        yield from long_hints(tab, game)
        tab.take_up(begun(store, game, *guesses[:-1], mode="teach"))
        submit(tab, guesses[0])
        tab.sees(".guesses .new", guesses[0])
        tab.sees(".note", "Tip: ")
        yield f"{game}, teach"
        tab.take_up(begun(store, game, "next", "next", mode="watch"))
        tab.sees(".note", "Next: ")
        yield f"{game}, watch"
        tab.take_up(hosted(store, game, secrets[game], guesses[:2], mode="duel"))
        yield f"{game}, duel"
        session = hosted(store, game, secrets[game], guesses[:2], mode="host")
        tab.take_up(session)
        yield f"{game}, host"
        tab.take_up(clashed(tab.saved()))
        yield f"{game}, clash"
    tab.take_up(begun(store, "hotcold", "1,000,000", "999,999", "resign", max=1_000_000))
    yield "hotcold, over"
    tab.take_up(begun(store, "bulls", *GUESSES["bulls"], "0123", "resign"))
    reviewed(tab)
    yield "bulls, review"


def long_codes(tab, store):
    tab.take_up(hosted(store, "bulls", "987654", ("012345", "456789"), mode="duel", length=6))
    yield "duel at length 6"
    tab.take_up(hosted(store, "bulls", "876543210", NINES, mode="duel", length=9))
    yield "duel at length 9, replying"
    view = tab.saved().view
    tab.button(view.puzzle.say(view.puzzle.space.reply(view.pending, "876543210"))).click()
    tab.sees(".prompt", "Guess 5")
    submit(tab, "112345678")
    tab.sees(".error", "repeats")
    tab.forgive(422)
    yield "duel at length 9, error"
    yield from long_hints(tab, "duel at length 9")
    mastermind = {"symbols": 6, "repeats": True}
    tab.take_up(hosted(store, "bulls", "5544", ("0011", "1223", "4455"), mode="duel", **mastermind))
    yield "mastermind, duel"


def two_people(tab, store):
    tab.take_up(begun(store, "hotcold", "499", mode="versus", **NAMES))
    yield "versus, choosing"
    tab.take_up(begun(store, "hotcold", "499", "77", *GUESSES["hotcold"], mode="versus", **NAMES))
    yield "versus"
    served = Store(Database(store.database.path, serving=True))
    for game, moves in (("bulls", ("9876", "5432", *GUESSES["bulls"])), ("property", ("roll",))):
        host = begun(served, game, seed=1, **catalog.get(game).two_devices.settings, **NAMES)
        guest = invitations.accept(served.of("guest"), invitations.invite(host))
        for move in moves:
            mover = (host, guest)[load_allowing_friend(served, host.id).match.turn]
            mover.refresh()
            mover.play(move)
        offers.say(guest, "hints", True)
        tab.take_up(host)
        yield f"{game}, with a friend who asks"
    served.database.close()


def minesweeper(tab, store):
    expert = {"level": "expert", "first": "opening"}
    tab.take_up(begun(store, "mines"))
    yield "beginner, new"
    tab.take_up(begun(store, "mines", "H15", **expert))
    tab.button("Odds").click()
    tab.sees(".note", "chance")
    yield from long_hints(tab, "expert, odds")
    tab.take_up(begun(store, "mines", "E5", mode="teach", first="opening"))
    yield from long_hints(tab, "beginner, teach")
    tab.take_up(begun(store, "mines", "next", "next", mode="watch", **expert))
    tab.sees(".note", "Next: ")
    yield "expert, watch"
    session = begun(store, "mines", "H15", **expert)
    for column in range(1, 31):
        if not session.outcome and session.view.cells[column - 1] == ".":
            session.play(f"A{column}")
    tab.take_up(session)
    yield "expert, lost"
    reviewed(tab)
    yield "expert, review"


def property_games(tab, store):
    two = {"players": "human,human", "preset": "cutthroat", **NAMES}
    tab.take_up(begun(store, "property", **NAMES, strength="classic"))
    yield "property, new"
    buying = played_until(begun(store, "property", **two), lambda s: s.view.phase == "buy")
    tab.take_up(buying)
    yield from long_hints(tab, "property")
    tab.take_up(played_until(tab.saved(), lambda s: s.view.phase == "sell"))
    yield "property, selling"
    tab.take_up(played_until(tab.saved(), lambda s: s.outcome))
    yield "property, over"
    reviewed(tab)
    yield "property, review"
    with tab.page.expect_response("**/pages") as answer:
        tab.page.keyboard.press("ArrowRight")
    answer.value.finished()
    yield "property, review, next move"
    lesson = begun(store, "property", mode="teach", preset="cutthroat", **NAMES)
    tab.take_up(played_until(lesson, lambda s: s.view.phase == "buy"))
    tab.page.keyboard.press("p")
    expect(tab.page.locator(".note").first).to_be_visible()
    tab.sees(".prompt", "your roll")
    yield "property, teach"
    watched = {"players": "computer,computer", "preset": "race"}
    tab.take_up(begun(store, "property", "next", **watched))
    yield "property, watch"


@pytest.fixture
def tab(tab):
    tab.page.add_init_script(path=Path(__file__).with_name("boxes.js"))
    return tab


def measure(tab, screens):
    """The faults on each screen. The page is resized, as that is quicker than opening others."""
    devtools = tab.page.context.new_cdp_session(tab.page)
    tab.page.evaluate("document.documentElement.style.opacity = 0")  # Painting is most of the cost.
    for width, height, text in screens:
        is_touched = width <= WIDEST_TOUCH_SCREEN
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": is_touched})
        tab.page.set_viewport_size({"width": width, "height": height})
        together = text == USUAL_TEXT and (width, height, text) not in SIDEWAYS
        screen = {"width": width, "height": height, "together": together}
        faults = tab.page.evaluate("screen => settledFaults(screen)", screen)
        yield from (f"{width}x{height} with text of {text} px: {fault}" for fault in faults)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": USUAL_TEXT}})


@pytest.mark.parametrize(
    "scenes", [number_games, long_codes, two_people, minesweeper, property_games]
)
def test_the_message_the_input_and_the_position_are_seen_together(tab, store, scenes):
    check(tab, scenes(tab, store), itertools.cycle((*SCREENS, each) for each in SIDEWAYS))


@pytest.mark.parametrize("game", ["bulls", "property"])
def test_on_a_phones_side_the_controls_are_in_sight_beside_the_position(tab, store, game):
    tab.take_up(begun(store, game))
    for width, height, _ in SIDEWAYS:
        tab.page.set_viewport_size({"width": width, "height": height})
        for part in ".tabletop", ".prompt", ".coach":
            expect(tab.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_buttons_under_long_notes_are_whole_on_a_phone(tab, store):
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.take_up(begun(store, "bulls", "1234", "5678", "9012"))
    for step in range(1, 5):
        tab.button("Hint").click()
        tab.sees(".note", f"Hint {step} of")
    with tab.page.expect_response("**/pages") as answer:
        tab.button("Why?").click()
    answer.value.finished()
    tab.page.set_viewport_size({"width": 360, "height": 640})
    expect(tab.button("Earlier notes")).to_be_in_viewport(ratio=0.95)


def test_a_hint_moves_no_key_on_a_small_phone(tab, store):
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.take_up(begun(store, "bulls", "0123"))
    keys = tab.page.locator(".prompt button")
    before = [key.bounding_box() for key in keys.all()]
    tab.button("Hint").click()
    tab.sees(".note", "Hint 1 of")
    assert len(before) > 10
    assert [key.bounding_box() for key in keys.all()] == before


def careless_move(session, rng):
    """Any move that the screen offers, with no thought for whether it is true or wise."""
    screen = session.snapshot().screen
    grid = next((block for block in screen.blocks if isinstance(block, Grid)), None)
    if grid and grid.gestures:
        square = square_name(rng.randrange(len(grid.rows)), rng.randrange(len(grid.rows[0])))
        return f"{rng.choice(grid.gestures).verb} {square}"
    if choices := [choice.move for choice in screen.prompt.choices if choice.move != "resign"]:
        return rng.choice(choices)
    entry = screen.prompt.entry
    return "".join(rng.sample(entry.keys, entry.length or rng.choice((2, 3, 4))))


def play_carelessly(session, moves, rng):
    """Make so many moves, less those that are refused. One that ends the game is undone."""
    for _ in range(moves):
        with contextlib.suppress(ParlourError):
            session.play(careless_move(session, rng))
        if session.outcome:
            session.undo()
    return session


def careless_games(tab, store, game, seed):
    """In every mode, a game that has been played at random. Then the last one's end and review."""
    rng = random.Random(seed)
    for mode in sorted(catalog.get(game).mode_option.choices, key=lambda mode: mode in SOLO):
        session = begun(store, game, seed=seed, mode=mode, **CARELESS_SETTINGS[game])
        tab.take_up(play_carelessly(session, rng.randint(*CARELESS_MOVES[game]), rng))
        for _ in range(rng.randint(0, 3) if session.match.people else 0):
            with tab.page.expect_response("**/pages") as answer:
                tab.button("Hint").dispatch_event("click")
            answer.value.finished()
        yield f"{game}, {mode}, seed {seed}"
    tab.saved().play("resign")
    tab.take_up(session)
    yield f"{game}, given up, seed {seed}"
    reviewed(tab)
    yield f"{game}, review, seed {seed}"


def named_cases(tab, store):
    """States that have gone wrong before."""
    session = begun(store, "guessme", mode="host", strength="classic")
    for _ in range(10):
        session.play("1")
    session.play("secret 9999")
    assert len(session.view.slips) == 10
    tab.take_up(session)
    yield "ten wrong replies"
    tab.take_up(begun(store, "bulls", *GUESSES["bulls"], attempts=10))
    yield from (scene for scene in long_hints(tab, "tries left") if "figure" in scene)
    tab.saved().play("0123")
    tab.saved().play("resign")
    reviewed(tab)
    yield "a review with a mistake"


def other_pages(tab):
    """The pages that are no game."""
    for route in ("", "new/bulls", "history", "stats", "practice", "analyse/bulls"):
        tab.visit(route)
        yield f"the page '{route}'"
    tab.visit(f"practice/bulls/{catalog.get('bulls').themes[0].name}")
    tab.button("Show how").click()
    expect(tab.button("Next")).to_be_visible()
    yield "a drill"


def check(tab, scenes, screens):
    """Measure each scene on the next set of screens."""
    found = [
        f"{scene} at {fault}"
        for scene, some in zip(scenes, screens, strict=False)
        for fault in measure(tab, some)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("game", CARELESS_SETTINGS)
def test_every_control_can_be_hit_after_careless_play_and_with_large_text(tab, store, game):
    """The scenes take turns with the pairs of screens, which keeps the test quick."""
    screens = itertools.islice(itertools.cycle(SMALL_AND_LARGE), CARELESS_SEED, None)
    check(tab, careless_games(tab, store, game, CARELESS_SEED), screens)


def test_every_control_can_be_hit_under_many_notices_and_on_the_other_pages(tab, store):
    check(tab, named_cases(tab, store), itertools.repeat([usual for usual, _ in SMALL_AND_LARGE]))
    check(tab, other_pages(tab), itertools.repeat([(360, 640, 32), (1280, 800, 24)]))
