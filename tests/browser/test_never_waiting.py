"""The served page while some rules are not solved, and a change of language in mid-game."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, from_menu, log_of, play_one_move


def never_answer(page, pattern):
    """Give the list of the requests that are kept waiting, as a long solve would keep them."""
    held = []
    page.route(pattern, lambda route: held.append(route.request))
    return held


@pytest.mark.server
def test_comments_that_wait_for_a_solve_take_only_one_connection(visit, table):
    page = visit(table("pig", dice="2" * 20, coaching=True))
    held = never_answer(page, "**/verdict?*")
    for rolls in range(1, 6):
        play_one_move(page)
        expect(page.locator(".side .log li")).to_have_count(rolls)
    [verdict] = held
    with page.expect_event("requestfailed", lambda request: request == verdict):
        page.get_by_role("link", name="Home").click()
    expect(page.locator("#outage")).to_be_hidden()


@pytest.mark.server
def test_rules_that_are_changed_again_are_no_longer_asked_about(visit):
    page = visit("/new/yacht")
    held = never_answer(page, "**/value")
    with page.expect_request("**/value"):
        page.get_by_text("House rules", exact=True).click()
    with page.expect_event("requestfailed", lambda request: request in held):
        (rolls := page.get_by_label("Rolls a turn")).fill("2")
        rolls.blur()
    button(page, "Play").click()
    page.locator(".throw").wait_for()


def test_a_language_is_changed_without_a_reload(visit, table):
    page = visit(table("pig", moves=["roll"]))
    expect(page.locator(".side .log li")).to_have_count(1)
    english = log_of(page)
    page.evaluate("window.isSamePage = true")
    from_menu(page, "Settings")
    page.get_by_role("radio", name="Deutsch").click()
    expect(button(page, "Menü")).to_be_visible()
    expect(page.locator(".side .log li")).not_to_have_text(english)
    page.locator("#bar a[href$='/']").click()
    expect(page.locator(".game-card").first).not_to_contain_text("players")
    expect(page.locator(".game-card h2").nth(1)).not_to_contain_text("race")
    assert page.evaluate("isSamePage")
