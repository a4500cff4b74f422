"""The browser offers what the presenters offer, in their words, and has no figures of its own."""

import re

from app import scenes
from playwright.sync_api import expect

from parlour.app import words
from parlour.app.home import NAVIGATION

OFFERED = """() => [...document.querySelectorAll('header.masthead [data-word], main [data-word]')]
    .filter(each => each.checkVisibility() || each.localName === 'option')
    .map(each => [each.dataset.word, [each.textContent, each.ariaLabel, each.title].join(' ')])"""
OTHER_CONTROLS = """() => [...document.querySelectorAll('main :is(a, button, summary)')]
    .filter(each => !each.closest(
        '[data-word], .home-link, .menu > summary, .fold > summary, .earlier,'
        + '.tabletop, .grid-tools, .prompt, .sketch, .moves'))
    .map(each => each.outerHTML)"""
"""All but the actions, the browser's own ways about, and the widgets that draw blocks."""
RUNNING_CLOCK = re.compile(r"(?<= · )[0-9.]+ s\b")
"""The time of a game that is not over, which goes on between two looks at it."""


def differences(tab, page):
    """How the page on screen differs from the presenter's."""
    tab.page.locator("main details").evaluate_all("all => all.forEach(each => each.open = true)")
    offered = dict(tab.page.evaluate(OFFERED))
    expected = {action.word: action.label for action in (*NAVIGATION, *page.every_action())}
    yield from (f"{word} is offered" for word in offered.keys() - expected.keys())
    for word, label in expected.items():
        if label not in offered.get(word, ""):
            yield f"{label} is not offered"
    yield from tab.page.evaluate(OTHER_CONTROLS)
    shown = RUNNING_CLOCK.sub("", tab.page.locator("main").inner_text())
    items = [item for section in page.sections for item in section.items]
    item_words = (text for item in items for text in (item.title, item.about, item.status))
    for text in (*page.tags, *item_words):
        if RUNNING_CLOCK.sub("", text) not in shown:
            yield f"{text} is not shown"
    if (title := tab.page.locator("main h1").inner_text()) != page.title:
        yield f"the title is {title}"


def test_every_action_is_offered_and_a_new_one_works(tab, store, monkeypatch):
    """The scenes share one browser, which is much quicker than opening one for each."""
    scenes.add_new_action(monkeypatch)
    found = []
    for name, scene in scenes.SCENES.items():
        path = scene(store)
        form = {"move": "key"} if name == "review" else None
        page = scenes.page_at(store, path, form, serving=True)
        tab.visit(path)
        found += [f"{name}: {difference}" for difference in differences(tab, page)]
        tab.button(scenes.NEW_ACTION.label).press("Enter")
        tab.sees(".message", scenes.WAVED)
    assert not found, "\n".join(found)


def test_the_dial_and_the_history_give_the_accuracy_that_the_verdict_does(tab, store):
    """This game's accuracy is nearer to 37% than to 36%."""
    tab.visit(f"review/{scenes.lost(store)}")
    tab.button("Figures").click()
    expect(tab.page.locator(".whole .dial strong")).to_have_text("36%")
    tab.sees(".verdict", "Accuracy 36%.")
    tab.visit("history")
    tab.sees(".history", "accuracy 36%")


def test_a_hosted_game_has_the_terminals_title_and_nothing_to_review_or_share(tab, store):
    tab.visit(scenes.SCENES["hosted"](store))
    expect(tab.page).to_have_title(f"{words.kind_of(tab.saved())} · Parlour")
    expect(tab.page.locator(".tags > span")).to_have_text(["3 digits", "host", "best computer"])
    expect(tab.page.locator(".ending .choices > *")).to_have_text(["Play again", "Options"])


def test_a_double_click_on_older_games_repeats_and_hides_none(tab, store):
    for _ in range(60):
        scenes.saved(store, "guessme", "1111")
    tab.visit("history")
    tab.button("Show older games").evaluate("button => { button.click(); button.click() }")
    expect(tab.page.locator(".history li")).to_have_count(60)
    details = tab.page.locator(".history li small").all_inner_texts()
    assert [int(text.split()[1]) for text in details] == list(range(60, 0, -1))


def test_an_action_in_the_menu_works_by_click_by_key_and_by_its_word(tab):
    tab.begin("bulls", "0123")
    tab.enter("pause")
    expect(tab.button("Resume")).to_be_focused()
    tab.page.keyboard.press("p")
    expect(tab.page.locator(".guesses li")).to_have_count(1)
    tab.enter("give up")
    tab.confirm("Give up")
    tab.page.get_by_text("More", exact=True).click()
    with tab.page.expect_download() as saved:
        tab.button("Save as .json").click()
    assert saved.value.suggested_filename == "bulls-1.json"
    assert tab.secret() in saved.value.path().read_text()
    expect(tab.button("Save as .json")).to_be_hidden()
