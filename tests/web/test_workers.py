"""Pictures, analyses, reviews and files of games are dealt with in processes of their own."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest
from mines import skins
from web.calls import encoded, ok, play, start

from parlour import catalog
from parlour.core import match, offload
from parlour.core.analysis import Misfit
from parlour.core.errors import IllegalMove
from parlour.core.machine import cores
from parlour.core.offload import WorkerLost
from parlour.kernels import background, cache
from parlour.learning import backlog
from parlour.learning.positions import study
from parlour.learning.practice import plans
from parlour.learning.review import Reviewer, review
from parlour.session import warmup
from parlour.session.session import Session
from parlour.storage import reviews, transfer
from parlour.web import priority
from parlour.web import workers as module
from parlour.web.workers import Asker, Workers

MINES = catalog.get("mines")
ROWS = ["001.....", "002.....", "001.....", "1121....", "........", "........"]


@pytest.fixture(scope="module")
def workers():
    for package in warmup.compile_all(urgent=True):
        background.wait(package)
    workers = Workers()
    yield workers
    workers.close()


def process_of(workers, game=MINES):
    return psutil.Process(workers.run(game, lambda: os.getpid()))


def test_a_worker_gives_the_same_answers_and_refusals_as_a_thread(workers, api, server_state):
    picture = skins.saved(skins.window(ROWS, next(iter(skins.SKINS))))
    file = {"file": {"name": "board.png", "data": encoded(picture)}}
    requests = [
        ("/games/mines/file", {"content": picture}),
        ("/games/mines/file", {"content": picture[:200]}),
        ("/games/mines/analysis", {"json": {"text": "8.\n..", "settings": {"mines": 1}}}),
        ("/games/bulls/analysis", {"json": {"text": "0123=0,0 0123=1,0"}}),
        ("/pages", {"json": {"path": "analyse/mines", "word": "open", "answers": file}}),
        *(
            ("/pages", {"json": {"path": f"analyse/{game}", "word": "example"}})
            for game in catalog.names()
        ),
    ]

    def answers():
        return [api.post(path, **request).json() for path, request in requests]

    here = answers()
    assert ["error" in answer for answer in here[:6]] == [False, True, True, True, False, False]
    api.app.state.server_state = replace(server_state, workers=workers)
    with pytest.MonkeyPatch.context() as patch:
        for game in catalog.games():
            patch.setattr(type(game), "analyst", None)  # Nothing is left to this process.
        assert answers() == here


def test_an_error_keeps_its_fields_and_a_fault_its_traceback(workers):
    with pytest.raises(Misfit) as caught:
        workers.run(MINES, lambda: MINES.analyst().solve("8.\n..", {"mines": 1}))
    assert caught.value.blocks
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        workers.run(MINES, lambda: print("stray", flush=True) or 1 / 0)


@pytest.mark.skipif(sys.platform == "win32", reason="priorities are classes there")
def test_a_worker_is_kept_and_gives_way_to_the_server(workers):
    worker = process_of(workers)
    assert worker == process_of(workers) != psutil.Process()
    assert worker.nice() >= min(psutil.Process().nice() + 10, 19)


@pytest.mark.skipif(sys.platform != "linux" or cores() < 2, reason="needs Linux's cores to share")
def test_the_server_keeps_off_the_cores_of_a_worker_only_while_that_is_busy(workers):
    server, every_core = os.getpid(), os.sched_getaffinity(0)
    servers, own = workers.run(
        catalog.get("mines"), lambda: (os.sched_getaffinity(server), os.sched_getaffinity(0))
    )
    assert servers == every_core - own
    assert len(servers) >= len(own)
    assert os.sched_getaffinity(0) == every_core


@pytest.fixture
def sleeper():
    """A process that uses no time, as if it were starved."""
    if sys.platform != "linux":
        pytest.skip("only Linux has SCHED_IDLE")
    with psutil.Popen(["cat"], stdin=subprocess.PIPE) as process:
        yield process


def is_idle(process):
    return os.sched_getscheduler(process.pid) == os.SCHED_IDLE


def test_a_job_has_idle_priority_until_it_ends_or_starves(sleeper, monkeypatch):
    low = priority.Priority(sleeper)
    if not low.can_idle:
        pytest.skip("this user may not raise a priority")
    monkeypatch.setattr(priority, "LEAST_SHARE", 0)
    with low.lowest():
        assert is_idle(sleeper)
    assert not is_idle(sleeper)
    monkeypatch.undo()
    with low.lowest():
        while is_idle(sleeper):
            time.sleep(0.01)
    with low.lowest():
        assert not is_idle(sleeper)


def test_a_job_never_has_a_priority_that_could_not_be_raised_again(sleeper, monkeypatch):
    nice = psutil.Process.nice

    def only_nicer(process, value=None):
        if value is not None and value < nice(process):
            raise psutil.AccessDenied
        return nice(process, value)

    monkeypatch.setattr(psutil.Process, "nice", only_nicer)
    with priority.Priority(sleeper).lowest():
        assert not is_idle(sleeper)


@pytest.mark.parametrize("name", catalog.names())
def test_a_review_in_slices_elsewhere_is_the_same_review(workers, name, monkeypatch):
    game = catalog.get(name)
    small = {"mines": {"level": "beginner"}, "property": {"preset": "race"}}.get(name, {})
    session = Session.new(game, {**small, "mode": "watch"}, seed=1)
    while not session.outcome and len(session.match.events) < 12:
        session.play("next")
    expected, reviewer = review(session), Reviewer(session)
    reviewer.advance()  # So that the worker goes on from the middle.
    reviewer.advance()
    monkeypatch.setattr(type(game.coach()), "judge", None)  # Nothing is left to this process.
    with offload.using(workers):
        assert reviewer.finish() == expected
    assert expected.moves
    assert reviewer.seconds > 0


@pytest.mark.parametrize("name", catalog.names())
def test_a_long_game_is_loaded_and_undone_elsewhere(workers, store, name, monkeypatch):
    session = Session.new(catalog.get(name), {"mode": "watch"}, 1, store)
    while session.match.moves_made < 2:
        session.play("next")
    expected = session.match.taken_back(len(session.match.events) - 1)
    monkeypatch.setattr(match, "LONG_LOG", 0)
    with offload.using(workers), monkeypatch.context() as here:
        here.setattr(match.Match, "record", None)  # Nothing is left to this process.
        loaded = Session.load(store, session.id)
        earlier = loaded.match.taken_back(len(expected.events))
    assert loaded.view == session.view
    assert (earlier.state, earlier.moves_made) == (expected.state, expected.moves_made)
    assert earlier.redone().state == session.match.state


def all_that_the_coach_says(game, settings, moves):
    """Play with every kind of help, and then review the game and practise its mistakes."""
    session, said = Session.new(game, settings, seed=1), []
    for move in moves:
        if not session.match.watched:
            said += [session.hint(), session.hint(), session.coaching.glance()]
        if game is MINES:
            session.coaching.toggle_odds()
        session.play(move)
        now = session.snapshot()
        said += [now.notes, now.last_move, *(b for b in now.screen.blocks if b.kind == "grid")]
    found = review(session)
    said += [[move.comment for move in found.moves], study(session.match, found.moves[0].place)[1]]
    if places := plans.places_to_learn_from(session, found):
        drills = plans.learn_from(session, places)
        for answer in "hint", moves[-1], "show":
            with suppress(IllegalMove):
                drills.submit(answer)
            said += [drills.notes, drills.screen().prompt]
    return said, places


@pytest.mark.parametrize(
    ("name", "settings", "moves"),
    [
        ("mines", {"mode": "teach", "level": "expert"}, ["E5", "F5"]),
        ("bulls", {"mode": "teach"}, ["0123", "0123"]),
        ("bulls", {"mode": "watch"}, ["next", "next"]),
        ("guessme", {"mode": "duel"}, ["1234"]),
    ],
)
def test_a_large_game_is_coached_elsewhere(workers, name, settings, moves, monkeypatch):
    game = catalog.get(name)
    expected, mistakes = all_that_the_coach_says(game, settings, moves)
    assert mistakes or settings["mode"] != "teach"
    monkeypatch.setattr(type(game), "is_large", lambda self, settings: True)
    for method in "hints", "tip", "judge", "move", "explain", "glance", "odds", "rival_try":
        monkeypatch.setattr(type(game.coach()), method, None)  # Nothing is left to this process.
    monkeypatch.setattr(type(game.coach()), "glance_is_quick", lambda self, view: False)
    with offload.using(workers, only_large=True):
        assert all_that_the_coach_says(game, settings, moves)[0] == expected


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("mines", {"width": 255, "height": 255, "mines": 9}),
        ("bulls", {"length": 7, "repeats": True}),
        ("guessme", {"length": 7}),
    ],
)
def test_the_largest_games_are_large_and_no_level_is(name, settings):
    game = catalog.get(name)
    assert game.is_large(game.configure(settings))
    assert not any(game.is_large(game.configure(level.values)) for level in game.presets)


def test_a_long_text_is_read_and_an_odd_board_sought_elsewhere(api, server_state):
    jobs = []
    noting = SimpleNamespace(run=lambda game, job: jobs.append(job) or job())
    api.app.state.server_state = replace(server_state, workers=noting)
    for side, count in (30, 0), (60, 1):
        ok(api.post("/games/mines/reading", json={"text": "\n".join(["." * side] * side)}))
        assert len(jobs) == count
    with offload.using(noting):
        for mines, count in (10, 1), (11, 2):
            settings = {"width": 9, "height": 9, "mines": mines, "no_guess": True}
            Session.new(MINES, settings, seed=1).play("E5")
            assert len(jobs) == count


def test_a_game_is_reviewed_over_many_short_calls_and_no_move_twice(store, monkeypatch):
    session = Session.new(catalog.get("bulls"), {}, 1, store)
    for move in "0123", "4567", "0189", "resign":
        session.play(move)
    coach, judged = type(session.game.coach()), []
    judge = coach.judge
    monkeypatch.setattr(coach, "judges_in_kernels", False)  # So that a call judges one move.
    monkeypatch.setattr(coach, "judge", lambda *given: judged.append(given[2]) or judge(*given))
    counts = set()
    while not backlog.review_for(-1, store, [session.id]):
        counts.add(len(judged))
    assert counts >= {1, 2, 3}
    assert judged == ["guess 0123", "guess 4567", "guess 0189"]
    assert not reviews.waiting(store)


def test_the_review_of_a_game_that_is_deleted_meanwhile_is_given_up(store, monkeypatch):
    session = Session.new(catalog.get("bulls"), {}, 1, store)
    for move in "0123", "4567", "0189", "resign":
        session.play(move)
    monkeypatch.setattr(backlog, "SLICE_SECONDS", -1)
    steps = []

    def delete_under_way(done, total):
        steps.append(done)
        if done:
            store.delete(session.id)

    backlog.fill_in(store, [session.id], delete_under_way)
    assert len(steps) == 2


def test_a_game_goes_on_waiting_for_its_review_if_the_worker_is_lost(store):
    def lose(game, job):
        raise WorkerLost

    session = Session.new(catalog.get("bulls"), {}, 1, store)
    for move in "0123", "resign":
        session.play(move)
    with offload.using(SimpleNamespace(can_take=lambda game: True, run=lose)):
        backlog.fill_in(store, [session.id])
    assert reviews.waiting(store) == [session.id]


def test_files_of_games_are_written_and_read_elsewhere(workers, api, monkeypatch):
    state = play(api, start(api, "mines"), "E5", "resign")
    key = state["key"]

    def exports():
        path = f"/matches/{key}/exports"
        return {name: api.get(f"{path}/{name}").content for name in state["exports"]}

    expected = exports()
    monkeypatch.setattr(transfer, "_content", None)  # Both writing and reading call it.
    with offload.using(workers):
        assert exports() == expected
        assert api.post("/pages", json={"path": f"game/{key}", "word": "save json"}).is_success
        opened = ok(api.post("/games/mines/file", content=expected["json"]))["key"]
    assert api.app.state.server_state.open_games.find("", opened).game is MINES


def test_a_guest_has_one_worker_and_a_network_leaves_one_free():
    turns, running = module._Turns(), []
    askers = [Asker(*who) for who in ("sa", "sa", "sb", "sc", "hd", "te")]
    gates = [threading.Event() for _ in askers]

    def work(number):
        with turns.taken(askers[number]):
            running.append(number)
            gates[number].wait()

    def until(is_so):
        while not is_so():
            time.sleep(0.001)

    with ThreadPoolExecutor(len(askers)) as pool, ExitStack() as stack:
        for number, gate in enumerate(gates):
            stack.callback(gate.set)
            pool.submit(work, number)
            until(lambda number=number: len(running) + len(turns._waiting) > number)
        assert running == [0, 2, 4]
        gates[2].set()
        until(lambda: len(running) > 3)
        assert running == [0, 2, 4, 3]


def test_a_worker_that_dies_costs_one_job(workers):
    with pytest.raises(WorkerLost, match="Try again"):
        workers.run(MINES, lambda: os._exit(1))
    assert process_of(workers).is_running()


@pytest.mark.parametrize("limits", ["LARGEST_KEPT", "IDLE_SECONDS", "LARGE LARGE_IDLE_SECONDS"])
def test_a_large_or_idle_worker_gives_its_memory_back(workers, monkeypatch, limits):
    worker = process_of(workers)
    for limit in limits.split():
        assert worker.is_running()
        monkeypatch.setattr(module, limit, -1)
        workers.end_spare()
    assert not worker.is_running()


def test_a_registered_game_or_a_solver_still_compiling_stays_here(workers, dice, monkeypatch):
    assert process_of(workers, dice) == psutil.Process()
    monkeypatch.setattr(cache, "is_ready", lambda package: False)
    assert process_of(workers) == psutil.Process()
