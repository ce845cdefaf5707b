"""Home and a score pad open before the engine has started, and show nothing that is out of date."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import MODULE, button, on_server, open_pad, post, write
from tests.browser.static_app import PATIENCE, engine_of, open_app, run_first

pytestmark = pytest.mark.app

#: Python starts only once the test says so.
HELD_AT_THE_START = """{
  const usual = Response.prototype.arrayBuffer, going = new Promise((go) => { self.go = go; });
  Response.prototype.arrayBuffer = function () { return going.then(() => usual.call(this)); };
}"""
IS_KEPT = f"""async (path) => {{
  const {{ lastAnswer }} = await {MODULE}("app/last-answers.js");
  while (!(await lastAnswer(path))) await new Promise((done) => setTimeout(done, 50));
}}"""


def totals(page):
    return page.locator("tfoot b")


def pad_in_play(phone):
    """A page that has been at home, and has then made an entry on a pad."""
    page = open_app(phone)
    page.locator("h1").wait_for()
    post(page, "/tables", {"game": "pig"})
    page.reload()
    page.locator(".home-row.daily").wait_for()
    address = open_pad(page, "yacht", ["Ana", "Ben"], rules="yatzy")
    write(page, "Ana, Fives", "15")
    expect(page.locator("[data-kind=waiting]")).to_have_count(0, timeout=PATIENCE)
    page.evaluate(IS_KEPT, address.replace("/t/", "/tables/"))
    return page, address


def test_a_pad_takes_entries_before_the_engine_has_started(plain_phone):
    pad_in_play(plain_phone)[0].close()
    run_first(plain_phone, "python", HELD_AT_THE_START)
    page = open_app(plain_phone)
    page.locator(".latest a").tap()
    write(page, "Ben, Sixes", "18")
    expect(totals(page)).to_have_text(["15", "18"])
    # The coach is shut once the entry is overdue. Nothing is wrong, so there is no warning.
    expect(button(page, "Ask the coach")).to_be_disabled()
    expect(page.locator(".pad-note [role=status]")).to_be_empty()
    page.reload()
    write(page, "Ana, Ones", "2")
    expect(totals(page)).to_have_text(["17", "18"])
    engine_of(page).evaluate("go()")
    expect(page.locator("[data-kind=waiting]")).to_have_count(0, timeout=PATIENCE)
    assert on_server(page)["scores"] == [17, 18]
    expect(button(page, "Undo")).to_be_enabled()


def test_an_answer_is_not_used_once_anything_has_been_stored_since(plain_phone):
    page, address = pad_in_play(plain_phone)
    # The page is closed too soon after an entry for its answers to be worked out again.
    engine_of(page).evaluate("self.setTimeout = () => {}")
    write(page, "Ben, Sixes", "18")
    expect(page.locator("[data-kind=waiting]")).to_have_count(0)
    page.close()
    page = open_app(plain_phone, address)
    page.locator(".pad-sheet").wait_for()
    assert totals(page).all_text_contents() == ["15", "18"]
