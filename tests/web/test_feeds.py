"""Pushed moves, from a real server on loopback."""

import json
import threading
from contextlib import ExitStack

import httpx
import pytest
from web.calls import guest, ok, refused
from web.friends import hosted, seated

from parlour.storage import pairs
from parlour.storage.store import Store
from parlour.web import feeds
from parlour.web.server import Server

PATIENCE = 60


@pytest.fixture
def server(home, monkeypatch):
    monkeypatch.setattr(feeds, "GRACE_SECONDS", 0)
    for name in ("LIFE_SECONDS", "BEAT_SECONDS"):  # So only a push can bring news.
        monkeypatch.setattr(feeds, name, 10 * PATIENCE)
    server = Server("127.0.0.1", 0)
    server.thread = threading.Thread(target=server.run, daemon=True)
    server.thread.start()
    yield server
    server.stop()
    server.thread.join()


@pytest.fixture
def api(server):
    with httpx.Client(base_url=f"{server.address}api", timeout=PATIENCE, trust_env=False) as api:
        yield api


class Follower:
    def __init__(self, seat):
        path, headers = f"/matches/{seat.key}/events", guest(seat.name)
        self.response = seat.api.send(
            seat.api.build_request("GET", path, headers=headers), stream=True
        )
        self.lines = self.response.iter_lines()

    def until(self, wanted=lambda event: True):
        events = (json.loads(line[5:]) for line in self.lines if line.startswith("data: "))
        return next(filter(wanted, events))


@pytest.fixture
def follow(api):
    with ExitStack() as stack:

        def open_one(seat):
            follower = Follower(seat)
            stack.callback(lambda: follower.response.close())  # It keeps the follower alive.
            return follower

        yield open_one


def test_moves_requests_and_presence_are_pushed_to_every_tab(api, follow):
    ada, bo = seated(api, moves="1234 5678")
    tabs = follow(bo), follow(bo)
    assert [tab.until()["connected"] for tab in tabs] == [False, False]
    own = follow(ada)
    assert own.until()["connected"]
    ada.play("0123")
    for tab in tabs:
        event = tab.until(lambda event: event["state"]["moves"] == 1)
        assert (event["connected"], event["state"]["prompt"]["text"]) == (True, "Bo, guess 1")
    ok(ada.say("undo"))
    tabs[0].until(lambda event: event["state"]["friend"]["asks"] == "undo")
    own.response.close()
    tabs[0].until(lambda event: not event["connected"])
    ada.ask("DELETE", "~")
    assert tabs[0].until(lambda event: event["state"]["friend"]["left"])["state"]["ending"]


def pushed_with(follower, revision):
    return follower.until(lambda event: event["state"]["revision"] == revision)["state"]


def timeless(state):
    return {**state, "seconds": 0}


@pytest.mark.parametrize(
    ("game", "moves"), [("bulls", "1234 5678 0123 1234"), ("property", "roll resign")]
)
def test_a_move_is_pushed_from_memory_just_as_the_store_has_it(
    api, follow, server, monkeypatch, game, moves
):
    pair = seated(api, game)
    ok(pair[1].post("~/jottings", text="07"))
    followers = [follow(seat) for seat in pair]
    states = [each.until(lambda event: event["connected"])["state"] for each in followers]
    ok(pair[0].say("hints"))
    version = states[0]["friend"]["version"] + 1
    for each in followers:
        each.until(lambda event: event["state"]["friend"]["version"] == version)
    for move in moves.split():
        seat = next(seat for seat, state in zip(pair, states, strict=True) if state["prompt"])
        with monkeypatch.context() as patch:
            patch.delattr(Store, "load")
            answer = ok(seat.post("~/moves", move=move, revision=states[0]["revision"]))
            states = [pushed_with(each, answer["revision"]) for each in followers]
    owners = [server.server_state.owner_of(guest(s.name)["Authorization"][7:]) for s in pair]
    for owner, seat, state in zip(owners, pair, states, strict=True):
        server.server_state.open_games.close_all(owner)
        assert timeless(state) == timeless(seat.state)


def test_a_move_that_follows_a_change_by_another_process_brings_that_too(api, follow, store):
    ada, bo = seated(api, moves="1234 5678")
    follower = follow(bo)
    revision = follower.until()["state"]["revision"]
    with store.database.transaction(write=True) as sql:
        pairs.allow_hints(sql, 1, True)
    ok(ada.post("~/moves", move="0123", revision=revision))
    assert pushed_with(follower, revision + 1)["friend"]["hints"]


def test_a_change_by_another_process_is_pushed_at_the_next_beat(api, follow, store, monkeypatch):
    monkeypatch.setattr(feeds, "BEAT_SECONDS", 0.05)
    ada, bo = seated(api, moves="1234 5678")
    follower = follow(bo)
    follower.until()
    pushed_with(follower, ada.play("0123")["revision"])
    with store.database.transaction(write=True) as sql:
        pairs.allow_hints(sql, 1, True)
    follower.until(lambda event: event["state"]["friend"]["hints"])


def test_a_move_from_a_page_that_has_missed_the_friends_is_stale(api):
    ada, bo = seated(api, moves="1234 5678")
    revision = bo.state["revision"]
    ada.play("0123")
    refused(bo.post("~/moves", move="0123", revision=revision), 409)
    ok(ada.send("resign"))
    refused(bo.post("~/moves", move="0123", revision=revision + 1), 409)


def test_a_feed_ends_with_its_invitation_so_that_a_page_follows_the_next(api, follow):
    ada = hosted(api)
    ok(ada.post("~/invite"))
    first = follow(ada)
    first.until()
    ok(ada.ask("DELETE", "~/invite"))
    first.until(lambda event: not event["state"]["friend"])
    assert not any(first.lines)


def test_a_page_that_has_gone_to_sleep_stops_being_connected(api, follow, monkeypatch):
    ada, bo = seated(api)
    awake = follow(ada)
    awake.until()
    monkeypatch.setattr(feeds, "LIFE_SECONDS", 1)
    follow(bo)  # It is neither read nor closed.
    awake.until(lambda event: event["connected"])
    awake.until(lambda event: not event["connected"])


def test_a_visitors_newest_feed_takes_the_place_of_their_oldest(api, follow):
    ada, _ = seated(api)
    oldest, *others = [follow(ada) for _ in range(feeds.MOST_EACH + 1)]
    assert "event: displaced" in list(oldest.lines)
    ada.play("1234")
    for other in others:
        other.until(lambda event: event["state"]["friend"]["to_move"])


def test_past_the_limit_a_feed_is_refused_and_moves_go_on(api, follow, server):
    server.server_state.feeds.most = 1
    ada, bo = seated(api)
    follow(ada).until()
    assert "limit" in refused(bo.ask("GET", "~/events"), 429)
    ada.play("1234")
    bo.play("5678")


def test_a_game_at_one_screen_has_no_feed(api):
    assert "two devices" in refused(hosted(api).ask("GET", "~/events"), 422)


def test_an_open_feed_does_not_hold_up_the_server_as_it_stops(api, follow, server, caplog, capfd):
    follower = follow(seated(api)[0])
    follower.until()
    server.stop()
    server.thread.join()
    assert (caplog.text, capfd.readouterr().err) == ("", "")


def test_a_page_that_follows_again_at_once_does_not_hold_up_the_server(
    api, follow, server, caplog, capfd
):
    seat = seated(api)[0]
    follower = follow(seat)
    follower.until()
    server.stop()
    with pytest.raises(httpx.RemoteProtocolError):
        list(follower.lines)
    with pytest.raises(httpx.TransportError):
        follow(seat)
    server.thread.join()
    assert (caplog.text, capfd.readouterr().err) == ("", "")
