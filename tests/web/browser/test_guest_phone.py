"""A guest's phone: the page on its home screen, no connection, and moving or deleting games."""

import shutil

import pytest
from mines import skins
from playwright.sync_api import expect

from parlour.web import app

ROWS = ("01.......", "01.......", "12.......", *["........."] * 6)


@pytest.fixture
def guest(open_tab):
    """A browser that has never been here, and may keep a service worker."""
    tab = open_tab(phone=True, owner=False, service_workers="allow")
    yield tab
    tab.errors[:] = [error for error in tab.errors if "net::ERR_" not in error]


def install(tab):
    tab.visit()
    tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def share(tab, server, data):
    """Post a file as a phone does: in the form that the manifest gives, and from no site."""
    manifest = tab.page.request.get(f"{server.address}static/manifest.webmanifest").json()
    target = manifest["share_target"]
    tab.page.goto("about:blank")
    tab.page.set_content(
        f"""<form action="{server.address}{target["action"][1:]}" method="{target["method"]}"
        enctype="{target["enctype"]}">
        <input type="file" name="{target["params"]["files"][0]["name"]}"><button>Send</button>"""
    )
    file = {"name": "Screenshot é.png", "mimeType": "image/png", "buffer": data}
    tab.page.locator("input").set_input_files(file)
    tab.button("Send").click()


@pytest.mark.parametrize("installed", [False, True], ids=["first time", "with the worker"])
def test_a_shared_screenshot_arrives_solved(guest, server, installed):
    if installed:
        install(guest)
    share(guest, server, skins.saved(skins.window(ROWS, "classic")))
    guest.sees(".stage", "Safe: C3")
    assert "/#/analyse" in guest.page.url
    with guest.page.expect_request(lambda request: request.is_navigation_request()) as reload:
        guest.page.reload()
    assert reload.value.method == "GET"


@pytest.mark.whole_browser  # The shell cannot say whether a page can be installed.
@pytest.mark.shipped_files
def test_chromium_finds_the_manifest_and_its_icons_in_order(guest):
    install(guest)
    devtools = guest.page.context.new_cdp_session(guest.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}


def test_with_no_connection_it_says_so_and_goes_on_when_that_is_back(guest):
    install(guest)
    context, page = guest.page.context, guest.page
    context.set_offline(True)
    guest.button("Play Bulls and Cows").click()
    guest.sees(".error", "There is no connection.")
    page.get_by_role("link", name="History").click()
    guest.sees("h1", "No connection")
    context.set_offline(False)
    guest.sees("h1", "History")
    context.set_offline(True)
    page.reload()
    guest.sees("p", "Parlour needs one to play.")
    context.set_offline(False)
    guest.sees("h1", "History")


@pytest.mark.shipped_files
def test_the_flag_and_the_mine_are_fetched_before_a_connection_can_be_lost(guest):
    fetched = """name => performance.getEntriesByType('resource').some(
        (entry) => entry.name.endsWith(name))"""
    guest.visit()
    for name in "flag.svg", "mine.svg":
        guest.page.wait_for_function(fetched, arg=name)


def test_the_notice_of_a_server_that_is_down_goes_when_it_is_back(guest):
    def go_down():
        guest.page.route("**/*", lambda route: route.fulfill(status=502))

    guest.visit()
    guest.button("Play Bulls and Cows").click()
    guest.sees("#question", "Guess 1")
    go_down()
    guest.enter("0123")
    guest.sees(".error", "The server cannot be reached.")
    guest.page.unroute_all()
    expect(guest.page.get_by_text("cannot be reached")).to_have_count(0)
    go_down()
    guest.visit("history")
    guest.sees("h1", "No connection")
    guest.page.unroute_all()
    guest.sees("h1", "History")
    guest.errors[:] = [error for error in guest.errors if "status of 502" not in error]


def test_the_notice_of_no_connection_goes_when_that_is_back_and_no_other_does(guest):
    guest.visit()
    guest.button("Play Bulls and Cows").click()
    guest.sees("#question", "Guess 1")
    context, error = guest.page.context, guest.page.locator(".error")
    context.set_offline(True)
    guest.enter("0123")
    expect(error).to_contain_text("There is no connection.")
    context.set_offline(False)
    expect(error).to_be_empty()
    expect(guest.page.locator(".prompt input")).to_have_value("0123")
    guest.enter("4")
    expect(error).not_to_be_empty()
    guest.page.evaluate("dispatchEvent(new Event('online'))")
    expect(error).not_to_be_empty()
    guest.forgive(422)


@pytest.mark.shipped_files
def test_the_worker_keeps_nothing_so_an_upgrade_is_seen_at_once(
    guest, server, tmp_path, monkeypatch
):
    install(guest)
    guest.page.reload()
    index = (app._STATIC / "index.html").read_text("utf-8")
    (tmp_path / "index.html").write_text(index.replace("<footer", "<p>Upgraded</p><footer"))
    shutil.copy(app._STATIC / "service-worker.js", tmp_path)
    monkeypatch.setattr(app, "_STATIC", tmp_path)
    guest.page.goto("about:blank")
    guest.visit()
    guest.sees("p", "Upgraded")
    assert guest.page.evaluate("caches.keys()") == []
    server.stop()
    server.thread.join()
    guest.page.reload()
    guest.sees("h1", "The server cannot be reached")


def test_games_move_to_a_phone_by_a_link_and_are_then_deleted(open_tab, axe):
    laptop, phone = open_tab(owner=False), open_tab(phone=True, owner=False)
    for tab in (laptop, phone):
        tab.visit()
        tab.button("Play Bulls and Cows").click()
        tab.sees("#question", "Guess 1")
        tab.enter("0123")
        tab.sees(".guesses", "0123")
    laptop.visit("history")
    laptop.page.get_by_role("main").get_by_role("link", name="Move or delete your games").click()
    laptop.button("Make a link").click()
    phone.page.goto(laptop.page.get_by_label("Link", exact=True).input_value())
    phone.sees("h1", "Move 1 game here?")
    for tab in (laptop, phone):
        tab.page.evaluate(axe)
        assert not tab.page.evaluate("axe.run()")["violations"]
    phone.button("Move them here").click()
    laptop.sees("p", "Your games have moved")
    phone.page.get_by_role("link", name="See them").press("Enter")
    expect(phone.page.locator(".history li")).to_have_count(2)

    phone.page.locator("#guest a").click()
    phone.button("Delete all my games").click()
    phone.confirm("Delete all my games")
    phone.sees("p", "This one has no games.")
