"""The static app solves house rules on the device, and play never waits for that."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    go,
    on_server,
    play_one_move,
    post,
    ready,
)
from tests.browser.static_app import PATIENCE, TWO_PEOPLE, engine_of, open_app, run_first, start

pytestmark = pytest.mark.app


def test_house_rules_are_solved_beside_the_game_and_kept(plain_phone):
    page = open_app(plain_phone)
    start(page, "yacht", rules={"rules": "classic", "bonus": 35}, seats=TWO_PEOPLE[:1])
    play_one_move(page)
    ready(page)
    button(page, "Hint").tap()
    expect(page.locator(".solving")).to_contain_text(re.compile(r"Working out .* \d+%"))
    post(page, "/tables", {"game": "pig"})
    assert page.locator(".solving").is_visible(), "the engine answered during the solve"
    page.locator(".note:visible").get_by_text("Best is").wait_for()
    page.reload()
    page.locator(".throw").wait_for()
    expected = on_server(page, "/accounts")["seats"][0]["expected"]
    assert expected == pytest.approx(180.416117, abs=2e-3)
    assert len(page.workers) == 1


def solvers_of(page):
    return [worker for worker in page.workers if worker.url.endswith("/solver.js")]


#: The solver is not given its job, which so stays half done until `isStuck` is turned off.
NEVER_DONE = """
self.isStuck = true;
const { postMessage: give } = Worker.prototype;
Worker.prototype.postMessage = function (job) {
  if (self.isStuck) this.onmessage({ data: { done: 0.5 } });
  else give.call(this, job);
};
"""


def test_a_whole_game_and_its_statistics_wait_for_no_solve(plain_phone):
    run_first(plain_phone, "solves", NEVER_DONE)
    page, seats = open_app(plain_phone), [{"name": "Ana"}, {"bot": "best"}]
    start(page, "yacht", rules={"rules": "classic", "bonus": 35}, seats=seats, coaching=True)
    for _ in range(2):
        play_one_move(page)
    expect(page.locator(".note:visible")).to_contain_text("rule of thumb", timeout=PATIENCE)
    expect(page.locator(".solving")).to_contain_text("50%", timeout=PATIENCE)
    while not ready(page):
        play_one_move(page)
        if (doubt := button(page, "Yes, do it")).is_visible():
            doubt.click()
    total = on_server(page)["scores"][0]
    go(page, "/stats")
    expect(page.locator(".pending")).to_contain_text("looked at 0 of 1 game")
    expect(page.locator(".tiles")).to_contain_text(f"Best score{total}")

    [solver] = solvers_of(page)
    with solver.expect_event("close"):
        go(page, "/")
    expect(page.locator(".solving")).to_be_hidden()
    engine_of(page).evaluate("self.isStuck = false")
    go(page, "/stats")
    expect(page.locator(".tiles")).to_contain_text("Luck per game", timeout=PATIENCE)
    expect(page.locator(".pending")).to_have_count(0)


def test_the_solve_of_rules_that_were_changed_again_is_given_up(plain_phone):
    run_first(plain_phone, "solves", NEVER_DONE)
    page = open_app(plain_phone, "/new/yacht?rules=classic")
    page.get_by_text("House rules", exact=True).click()
    (rolls := page.get_by_label("Rolls a turn")).fill("2")
    rolls.blur()
    expect(page.locator(".solving")).to_contain_text("50%", timeout=PATIENCE)
    engine_of(page).evaluate("self.isStuck = false")
    rolls.fill("1")
    rolls.blur()
    expect(page.locator(".average")).to_contain_text("(usually 167)", timeout=PATIENCE)
