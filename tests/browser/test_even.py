"""Set-up's "Make it even", and head starts at a table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, go, post
from tests.browser.test_forms import radio
from tests.browser.test_set_up import play


def head_start(page, name):
    return page.get_by_label(f"Head start of {name}", exact=True)


def test_a_new_player_is_asked_about_and_the_chances_follow_a_change(visit, console):
    console.expect("422")
    page = visit("/new/yacht")
    page.get_by_label("Name of player 1").fill("Mia")
    page.get_by_label("Make it even").check()
    button(page, "Play").click()
    expect(page.get_by_role("alert")).to_have_text("How well does Mia play?")
    page.get_by_label("How well does Mia play?").select_option("child")
    chances = page.locator(".even-seats b")
    expect(chances).to_have_text([re.compile("50%")] * 2)
    expect(page.get_by_text("The chances are estimates.")).to_be_visible()
    even = head_start(page, "Mia").input_value()
    assert int(even) > 40

    head_start(page, "Mia").fill("lots")
    expect(page.get_by_role("alert")).to_contain_text("A head start")
    head_start(page, "Mia").fill("500")
    expect(chances.first).to_contain_text("100%")
    button(page, "Even it again").click()
    expect(head_start(page, "Mia")).to_have_value(even)
    head_start(page, "Mia").fill("30")
    page.reload()
    expect(head_start(page, "Mia")).to_have_value("30")
    table = play(page)
    assert table["head_starts"] == table["scores"] == [30, 0]
    expect(page.locator(".box.head_start")).to_contain_text("30")


def test_typed_head_starts_give_way_when_the_players_change(visit):
    page = visit("/new/pig")
    page.get_by_label("Player 1 is").select_option("best")
    page.get_by_label("Make it even").check()
    head_start(page, "Medium bot").fill("50")
    page.get_by_label("Player 2 is").select_option("best")
    expect(head_start(page, "Best bot").last).to_have_value("4")
    assert play(page)["head_starts"] == [0, 4]


@pytest.mark.server
def test_a_lobby_shows_an_open_seats_head_start(visit):
    page = visit("/")
    seats = [{"name": "Ana"}, {"open": True}]
    table = post(page, "/tables", {"game": "pig", "rules": {"head_starts": [0, 9]}, "seats": seats})
    go(page, f"/t/{table['id']}")
    expect(page.locator(".lobby-seats li").last).to_contain_text("Head start 9")


@pytest.mark.parametrize(
    ("language", "usual"),
    [("en", "yahtzee"), ("de", "kniffel"), ("sv", "yatzy"), ("ko", "clubhouse")],
)
def test_set_up_starts_from_the_usual_rules_of_the_language(visit, language, usual):
    settings = f"localStorage['rollwise:settings'] = JSON.stringify({{language: '{language}'}})"
    page = visit("/new/yacht", script=settings)
    page.locator(".setup-go button").click()
    page.wait_for_url(re.compile("/t/"))
    stored = page.evaluate("JSON.parse(localStorage['rollwise:setup:yacht'])")
    assert stored["rules"] == {"rules": usual}


def test_rare_rule_sets_are_folded_away_until_one_is_played(visit):
    page = visit("/new/yacht")
    expect(page.get_by_role("radio")).to_have_count(3)
    button(page, "More").click()
    radio(page, "Classic").check()
    play(page)
    go(page, "/new/yacht")
    expect(radio(page, "Classic")).to_be_checked()
    expect(page.get_by_role("radio")).to_have_count(4)
