"""Set-up's "Make it even", and head starts at a table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, go, on_server, post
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


def test_a_typed_head_start_follows_its_player(visit):
    page = visit("/new/race")
    page.get_by_label("Name of player 1").fill("Mia")
    page.get_by_label("Name of player 2").fill("Opa")
    page.get_by_label("Make it even").check()
    head_start(page, "Mia").fill("5")
    page.get_by_label("Name of player 2").fill("Oma")
    button(page, "Move player 2 up").click()
    expect(head_start(page, "Mia")).to_have_value("5")
    assert play(page)["head_starts"] == [0, 5]


def test_a_game_starts_only_with_the_head_starts_that_were_shown(visit):
    page = visit("/")
    post(page, "/results", {"game": "yahtzee", "totals": [{"name": "Mia", "total": 300}]})
    go(page, "/new/yacht")
    page.get_by_label("Name of player 1").fill("Miah")
    page.get_by_label("Make it even").check()
    page.get_by_label("How well does Miah play?").select_option("child")
    expect(head_start(page, "Miah")).to_have_value(re.compile(r"\d\d"))
    shown = int(head_start(page, "Miah").input_value())
    button(page, "Play").click()
    button(page, "Yes, it is Mia").click()
    page.wait_for_url("**/t/*")
    assert on_server(page)["head_starts"] == [shown, 0]


def test_set_up_stops_once_if_the_head_starts_change_under_the_finger(visit):
    page = visit("/new/pig")
    page.get_by_label("Player 1 is").select_option("easy")
    page.get_by_label("Make it even").check()
    expect(head_start(page, "Easy bot")).to_have_value(re.compile(r"\d"))
    page.get_by_text("House rules").click()
    page.get_by_label("Goal").fill("20")
    page.get_by_label("Goal").press("Enter")
    expect(page.get_by_role("alert")).to_have_text(
        "The head starts have changed. Check them first."
    )
    shown = [int(head_start(page, f"{level} bot").input_value()) for level in ("Easy", "Medium")]
    assert play(page)["head_starts"] == shown


@pytest.mark.server
def test_a_guest_says_which_head_start_is_theirs(visit, console):
    console.expect("422")
    seats = [{"name": "Ana"}, {"open": True}, {"open": True}]
    opening = {"game": "pig", "rules": {"head_starts": [0, 41, 1]}, "seats": seats}
    guest = visit(f"/t/{post(visit('/'), '/tables', opening)['id']}")
    guest.get_by_label("Your name").fill("Opa")
    button(guest, "Join").click()
    expect(guest.get_by_role("alert")).to_have_text("Choose the head start that is meant for you.")
    radio(guest, "1").check()
    button(guest, "Join").click()
    expect(guest.locator(".lobby-seats li").last).to_contain_text("OpaHead start 1")


@pytest.mark.server
def test_a_lobby_shows_an_open_seats_head_start(visit):
    page = visit("/")
    seats = [{"name": "Ana"}, {"open": True}]
    table = post(page, "/tables", {"game": "pig", "rules": {"head_starts": [0, 9]}, "seats": seats})
    go(page, f"/t/{table['id']}")
    expect(page.locator(".lobby-seats li").last).to_contain_text("Head start 9")


@pytest.mark.parametrize(
    ("language", "usual"),
    [("en", "yahtzee"), ("de", "kniffel"), ("fr", "yahtzee"), ("sv", "yatzy"), ("ko", "clubhouse")],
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
    radio(page, "Yacht · classic").check()
    play(page)
    go(page, "/new/yacht")
    expect(radio(page, "Yacht · classic")).to_be_checked()
    expect(page.get_by_role("radio")).to_have_count(4)
