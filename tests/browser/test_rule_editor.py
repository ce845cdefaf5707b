"""The rule editor: changing, naming, keeping and passing on a table's own rules."""

import re

import pytest
from playwright.sync_api import expect

from rollwise.games import Yacht
from tests.browser.driving import button, go, on_server, ready
from tests.browser.test_forms import link, radio, under

NAME = "<b>Zoë’s"
RULES = {
    "rules": "yatzy",
    "name": NAME,
    "bonus": 0,
    "points": {"chance": 20},
    "drop": ["one-pair"],
    "boxes": [{"name": "All even", "only": [2, 4, 6], "points": "all"}],
}


def open_editor(page):
    page.get_by_text("House rules", exact=True).click()
    page.get_by_text("The card", exact=True).click()


def enter(page, label, text):
    field = page.get_by_role("textbox", name=re.compile(f"^{label}"))
    field.fill(text)
    field.blur()


def answer_values(page, *answers):
    """Stand in for the solver: each request for a value gets the next answer, or the last."""
    left = list(answers)
    usual = {"unit": "points", "value": 231.2, "exact": True, "usual": 248.4, "usual_exact": True}

    def answer(route):
        given = left.pop(0) if len(left) > 1 else left[0]
        route.fulfill(
            status=429 if "detail" in given else 200, json=usual | {"solve": None} | given
        )

    page.route("**/api/games/yacht/value", answer)


@pytest.mark.server
@pytest.mark.slow
def test_rules_are_edited_named_kept_and_passed_on(visit, console, tmp_path):
    console.expect("422")
    page = visit("/new/yacht?rules=yatzy")
    assert not page.evaluate("performance.getEntries().some(e => e.name.includes('/editor/'))")
    answer_values(page, {})
    open_editor(page)
    summary = page.locator("summary").first

    # A threshold goes with its bonus.
    enter(page, "Bonus at", "42")
    expect(summary).to_contain_text("42")
    enter(page, "Bonus 0", "0")
    expect(page.get_by_label("Bonus at")).to_have_count(0)
    expect(page.locator(".problem")).to_have_count(0)

    for press in ("Drop Ones", "Drop One pair", "Put back Ones"):
        button(page, press).click()
    button(page, re.compile("^Chance")).click()
    radio(page, "Fixed points").check()
    page.get_by_role("dialog").get_by_label("Points", exact=True).fill("20")
    button(page, "Change the box").click()
    button(page, "Add a box").click()
    for name, words in [("Chance", "a box of that name"), ("!", "Name a box with")]:
        page.get_by_label("Name", exact=True).fill(name)
        button(page, "Add the box").click()
        expect(under(page, "name")).to_contain_text(words)
    page.get_by_label("Name", exact=True).fill("All even")
    radio(page, "Only some faces").check()
    button(page, "Add the box").click()
    expect(under(page, "only")).to_contain_text("at least one face")
    for face in "246":
        page.get_by_role("checkbox", name=face).check()
    radio(page, "All the dice").check()
    button(page, "Add the box").click()
    expect(summary).to_contain_text("all even", ignore_case=True)

    # Neither a reload nor a stray tap loses the work.
    page.reload()
    radio(page, "Kniffel").check()
    button(page, "Back to my changes").click()
    open_editor(page)
    page.get_by_label("Name these rules").fill(NAME)
    page.keyboard.press("Enter")
    expect(radio(page, NAME)).to_be_checked()

    with page.expect_download() as saved:
        button(page, "Save file").click()
    assert saved.value.suggested_filename == "b-zoës.toml"
    saved.value.save_as(file := tmp_path / "ours.toml")
    assert Yacht(file).rules == RULES
    button(page, "Link").click()
    address = page.get_by_label("The link to these rules").input_value()

    go(page, "/")
    link(page, NAME).click()
    button(page, "Play").click()
    ready(page)
    assert on_server(page)["rules"] == RULES

    friend = visit(address)
    expect(friend.locator(".prose")).to_contain_text("All even")
    link(friend, "Advice by these rules").click()
    expect(friend.get_by_role("checkbox", name="All even")).to_be_checked()
    go(friend, address[:-9])
    expect(friend.locator("main")).to_contain_text("cut short or damaged")


@pytest.mark.server
def test_a_rule_file_is_opened_or_its_mistake_is_named(visit, console):
    console.expect("422")
    page = visit("/new/yacht?rules=classic")
    answer_values(page, {})
    open_editor(page)

    def choose(content):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)

    choose(b"rolls = 9")
    expect(page.locator(".problem")).to_have_text(re.compile("ours.toml cannot be used.*1 to 5"))
    expect(radio(page, "Yacht · classic")).to_be_checked()
    choose('name = "Zoë"\r\nbased-on = "maxi"\r\nrolls = 4'.encode("utf-16"))
    expect(radio(page, "Zoë")).to_be_checked()
    expect(page.get_by_label("Rolls a turn")).to_have_value("4")
    expect(page.locator(".box-list li")).to_have_count(20)


@pytest.mark.server
def test_the_average_says_when_it_is_an_estimate_and_follows_the_long_solve(visit, console):
    console.expect("429")
    page = visit("/new/yacht?rules=maxi")
    solve = {"seconds": 40, "done": 0, "running": False, "refusal": None}
    estimate = {"value": 380, "exact": False, "solve": solve}
    running = estimate | {"solve": solve | {"done": 0.5, "running": True}}
    answer_values(page, {"detail": "Wait a minute."}, estimate, running, {"value": 383.3})
    page.route("**/api/games/yacht/solve", lambda route: route.fulfill(status=202, json={}))
    open_editor(page)
    average = page.locator(".average")
    expect(average).to_contain_text("Wait a minute.")
    button(page, "Try again").click()
    expect(average).to_contain_text("averages an estimated 380")
    with page.expect_request("**/solve"):
        button(page, "Work it out exactly (about 40 seconds)").click()
    expect(average.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    expect(average).to_have_text("Perfect play averages 383")


def test_the_average_is_that_of_the_rules_on_show(visit):
    page = visit("/new/yacht?rules=classic")
    open_editor(page)
    page.get_by_label("Boxes in order").check()
    expect(page.locator(".average")).to_have_text("Perfect play averages 93 (usually 167)")
