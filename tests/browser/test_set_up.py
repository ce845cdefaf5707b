"""Set-up plays the rules that were asked for, and loses nothing that was typed into it."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, go, on_server
from tests.browser.test_forms import link, radio
from tests.browser.test_rule_editor import enter, open_editor


def summary(page):
    return page.locator("summary small").first


def play(page):
    """Press Play, and give the table that it starts."""
    button(page, "Play").click()
    page.wait_for_url(re.compile("/t/"))
    return on_server(page)


def choose_bonus(page, points):
    enter(page, "Bonus 0", str(points))
    expect(summary(page)).to_contain_text(f"bonus {points}")


def keep_as(page, name):
    page.get_by_label("Name these rules").fill(name)
    button(page, "Keep them for next time").click()


def add_box(page, name):
    button(page, "Add a box").click()
    page.get_by_label("Name", exact=True).fill(name)
    button(page, "Add the box").click()
    expect(button(page, f"Drop {name}")).to_be_visible()


def test_pigs_names_and_rules_outlive_a_reload(visit):
    page = visit("/new/pig")
    page.get_by_label("Name of player 1").fill("Oma")
    button(page, "Add a player").click()
    page.get_by_label("Name of player 3").fill("Kai")
    page.get_by_label("Coach").check()
    page.get_by_text("House rules").click()
    page.get_by_label("Goal").fill("50")
    page.reload()
    expect(summary(page)).to_have_text("to 50")
    expect(page.get_by_label("Coach")).to_be_checked()
    table = play(page)
    assert [seat["name"] for seat in table["seats"]] == ["Oma", "Computer", "Kai"]

    go(page, "/rules/pig")
    link(page, "Set up a game").click()
    expect(summary(page)).to_have_text("to 100")


def test_last_times_house_rules_come_back_only_from_home(visit):
    page = visit("/new/yacht?rules=yatzy")
    open_editor(page)
    choose_bonus(page, 25)
    play(page)
    go(page, "/rules/yacht?rules=yatzy")
    link(page, "Set up a game").click()
    expect(summary(page)).to_have_text("Yatzy")
    go(page, "/")
    link(page, "Yacht").click()
    expect(summary(page)).to_have_text("Yatzy, bonus 25")
    open_editor(page)
    button(page, "Use the usual rules").click()
    expect(summary(page)).to_have_text("Yatzy")
    page.reload()
    expect(summary(page)).to_have_text("Yatzy")
    go(page, "/")
    link(page, "Yacht").click()
    assert play(page)["rules"] == {"rules": "yatzy"}


def test_the_usual_holes_follow_the_length_of_the_race(visit):
    page = visit("/new/race")
    page.get_by_text("House rules").click()
    for blocks, holes in [("10", "7"), ("5", ""), ("30", "7, 14")]:
        enter(page, "Blocks", blocks)
        expect(page.get_by_label("Black holes")).to_have_value(holes)
    page.get_by_role("textbox", name=re.compile("^Blocks")).fill("12")
    assert play(page)["rules"] == {"length": 12, "holes": [7]}


def test_a_box_that_is_put_back_is_as_it_was(visit, console):
    console.expect("422")
    page = visit("/new/yacht?rules=yahtzee")
    open_editor(page)
    button(page, "Drop Yahtzee").click()
    expect(summary(page)).to_have_text("Yahtzee, no yahtzee")
    button(page, "Put back Yahtzee").click()
    expect(summary(page)).to_have_text("Yahtzee")

    radio(page, "Free").check()
    enter(page, "Yahtzee", "70")
    button(page, re.compile("^Full house")).click()
    radio(page, "All the dice").check()
    page.get_by_label("Points on top").fill("30")
    button(page, "Change the box").click()
    own = ["Große Straße", "1-2-3", "Mum & Dad"]
    for name in own:
        add_box(page, name)
    for press in ("Drop", "Put back"):
        for name in ("Yahtzee", "Full house", *own[:2]):
            button(page, f"{press} {name}").click()
        button(page, "Put back 1-2-3" if press == "Drop" else "Drop 1-2-3").wait_for()
        page.reload()
        open_editor(page)
    assert play(page)["rules"] == {
        "rules": "yahtzee",
        "joker": "free",
        "points": {"full-house": "all+30", "yahtzee": 70},
        "boxes": [{"name": name, "groups": [2, 2], "points": "matched"} for name in own],
    }
    expect(page.locator("button.box").last).to_contain_text("Mum & Dad")


def test_kept_rules_that_were_changed_do_not_play_under_their_name(visit):
    page = visit("/new/yacht?rules=yatzy")
    open_editor(page)
    choose_bonus(page, 25)
    keep_as(page, "Oma")
    expect(page.locator("h1")).to_have_text("Oma")
    button(page, "Forget these rules").wait_for()
    choose_bonus(page, 30)
    expect(page.locator("h1")).to_have_text("Yatzy")
    assert play(page)["rules"] == {"rules": "yatzy", "bonus": 30}

    go(page, "/")
    link(page, "Oma").click()
    expect(summary(page)).to_have_text("Oma, bonus 25")
    open_editor(page)
    choose_bonus(page, 30)
    button(page, "Keep the changes").click()
    button(page, "Replace").click()
    expect(page.locator("h1")).to_have_text("Oma")
    assert play(page)["rules"] == {"rules": "yatzy", "name": "Oma", "bonus": 30}


@pytest.mark.server
def test_rules_are_kept_under_their_name_though_the_screen_is_left_at_once(visit):
    page = visit("/new/yacht?rules=kniffel")
    open_editor(page)
    button(page, "Drop Ones").wait_for()
    held = []
    page.route("**/api/kept-rules", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/kept-rules"):
        keep_as(page, "Oma")
    link(page, "Home").click()
    expect(page.get_by_text("Oma is kept")).to_have_count(0)
    held[0].continue_()
    expect(page.get_by_text("Oma is kept").first).to_be_visible()
    expect(link(page, "Oma")).to_have_count(1)
    expect(link(page, "Kniffel")).to_have_count(1)


@pytest.mark.server
def test_rules_that_could_not_be_kept_are_not_said_to_be(visit, console):
    console.expect("507")
    page = visit("/new/yacht?rules=kniffel")
    open_editor(page)
    full = {"status": 507, "json": {"detail": "The disk is full."}}
    page.route("**/api/kept-rules", lambda route: route.fulfill(**full), times=1)
    keep_as(page, "Oma")
    expect(page.locator(".naming .problem")).to_have_text("The disk is full.")
    expect(page.get_by_text("Oma is kept")).to_have_count(0)
    button(page, "Keep them for next time").click()
    expect(radio(page, "Oma")).to_be_checked()


def test_an_empty_rule_file_changes_nothing(visit, console):
    console.expect("422")
    page = visit("/new/yacht?rules=yatzy")
    open_editor(page)
    choose_bonus(page, 25)
    empty = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b""}
    page.locator("input[type=file]").set_input_files(empty)
    expect(page.locator(".problem")).to_contain_text("no rules in it")
    expect(summary(page)).to_have_text("Yatzy, bonus 25")


def test_a_link_keeps_the_edition_that_it_was_made_under(visit):
    old = base64.b64encode(b'{"rules":"kniffel","bonus":25}').decode()
    page = visit(f"/new/yacht?house={old}")
    expect(summary(page)).to_have_text("Kniffel, no joker, bonus 25, no extra")
    open_editor(page)
    radio(page, "Top score").check()
    enter(page, "Extra", "50")
    expect(summary(page)).to_have_text("Kniffel, bonus 25")
    page.reload()
    expect(summary(page)).to_have_text("Kniffel, bonus 25")
