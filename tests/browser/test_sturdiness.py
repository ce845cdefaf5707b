"""Double taps, reloads, second tabs and a server that goes away."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    log_of,
    on_server,
    ready,
    stop_the_clock,
    told,
)

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
NOTE_STREAMS = """
window.streams = [];
window.EventSource = class extends EventSource {
  constructor(url) { super(url); streams.push(this); }
};"""


def move_elsewhere(room, address, move):
    room.table(address.removeprefix("/t/")).move(move)


def test_a_double_tap_on_roll_rolls_once(visit, table):
    page = visit(table("pig", dice="55", goal=25))
    pass_time = stop_the_clock(page)
    button(page, "Roll").tap()
    # The worst case: the answer is back and drawn before the second tap lands.
    expect(page.locator(".told")).to_contain_text("rolled 5")
    pass_time(300)
    button(page, "Roll").tap(force=True)
    pass_time(1000)
    expect(button(page, "Roll")).to_be_enabled()
    assert on_server(page)["steps"] == 1


def test_reload_back_and_a_second_tab_show_the_same_position(visit, table):
    page = visit(table("pig", dice="3456", moves=["roll", "hold", "roll"], goal=25))
    button(page, "Roll").click()
    expect(page.locator(".turn-score strong")).to_have_text("9")
    expect(page.locator(".chance")).to_have_count(2)
    position = page.locator(".board").inner_text()

    page.reload()
    expect(page.locator(".board")).to_have_text(position, use_inner_text=True)
    page.get_by_role("link", name="Home").click()
    expect(page.locator(".game-card")).to_have_count(3)
    page.go_back()
    expect(page.locator(".board")).to_have_text(position, use_inner_text=True)
    second = page.context.new_page()
    second.goto(page.url)
    expect(second.locator(".board")).to_have_text(position, use_inner_text=True)
    button(second, "Roll").click()
    expect(page.locator(".turn-score strong")).to_have_text("15")


@pytest.mark.server
def test_a_hidden_tab_frees_its_connection_and_catches_up(visit, table, room):
    address = table("pig", dice="345", goal=25)
    page = visit(address, script=NOTE_STREAMS)
    ready(page)
    page.evaluate(HIDE, True)
    assert page.evaluate("streams.map(stream => stream.readyState)") == [2]
    move_elsewhere(room, address, "roll")
    move_elsewhere(room, address, "roll")
    page.evaluate(HIDE, False)
    expect(page.locator(".turn-score strong")).to_have_text("7")
    assert log_of(page) == ["Ana rolled 3: turn score 3.", "Ana rolled 4: turn score 7."]


@pytest.mark.server
def test_a_stale_move_catches_up_quietly(visit, table, room, console):
    console.expect("409")
    address = table("pig", dice="345", goal=25)
    page = visit(address, script=NOTE_STREAMS)
    ready(page)
    page.evaluate("streams[0].close()")
    move_elsewhere(room, address, "roll")
    button(page, "Roll").click()
    expect(page.locator(".turn-score strong")).to_have_text("3")
    ready(page)
    expect(page.locator("#toast")).to_be_hidden()
    assert on_server(page)["steps"] == 1


@pytest.mark.server
def test_a_refusal_is_shown_in_the_servers_words(visit, table, console):
    console.expect("429")
    page = visit(table("pig", goal=25))
    body = json.dumps({"detail": "Too many requests."})
    page.route("**/moves", lambda route: route.fulfill(status=429, body=body), times=1)
    button(page, "Roll").click()
    expect(page.locator("#toast")).to_have_text("Too many requests.")
    button(page, "Roll").click()
    expect(page.locator(".told")).to_contain_text("Ana rolled")


def test_an_unreachable_server_is_named_and_recovered_from(visit, table, server, console):
    console.expect("net::ERR_")
    page = visit(table("race", dice="654", moves=["roll"]))
    ready(page)
    server.kill()
    try:
        expect(page.locator("#outage")).to_be_visible()
        button(page, "Roll").click()
    finally:
        server.start()
    expect(page.locator("#outage")).to_be_hidden()
    button(page, "Roll").click()
    expect(page.locator(".told")).to_contain_text("Ben rolled 5")
    assert log_of(page) == told(page)


@pytest.mark.server
def test_a_missing_or_deleted_game_says_so(visit, table, console):
    console.expect("404")
    page = visit("/t/nosuchgame")
    expect(page.locator("main")).to_contain_text("There is no game")
    address = table("race")
    page.goto(address)
    ready(page)
    page.request.delete(address.replace("/t/", "/api/tables/"))
    expect(page.locator("#toast")).to_have_text("That game was deleted.")
    expect(page.locator(".game-card")).to_have_count(3)


def test_the_game_plays_with_storage_blocked(visit, table):
    refuse = "Storage.prototype.setItem = Storage.prototype.getItem = () => { throw Error(); };"
    page = visit(table("yacht", "Ana", "35313 1246", ["roll"]), script=refuse)
    page.locator(".slot").last.tap()
    page.locator(".throw").tap()
    expect(button(page, "Die 5: 3")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Die 1: 1")).to_be_visible()


@pytest.mark.server
def test_a_finished_table_holds_no_connection(visit, table):
    page = visit(table("pig", dice="66", moves=["roll", "roll"], goal=10), script=NOTE_STREAMS)
    button(page, "Hold to win").click()
    expect(page.locator(".ending")).to_be_visible()
    assert page.evaluate("streams.map(stream => stream.readyState)") == [2]


#: Two taps as Safari sends them, each counted as a first, on whatever is then under the finger.
TAP_TWICE = """async node => {
  const { x, y, width, height } = node.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true };
  const taps = [0, 1].map(() => new MouseEvent("click", { ...at, cancelable: true }));
  node.dispatchEvent(taps[0]);
  while (!document.querySelector("dialog[open]")) await new Promise(requestAnimationFrame);
  document.querySelector("dialog[open] button.main").dispatchEvent(taps[1]);
}"""


def test_a_double_tap_does_not_answer_the_question_that_it_raised(visit, table):
    page = visit(table("yacht", "Ana", "33355", moves=["roll"]))
    button(page, "Ones: would score 0").tap()
    page.locator(".enter").evaluate(TAP_TWICE)
    button(page, "Go back").click()
    assert on_server(page)["steps"] == 1


def test_quick_taps_on_real_dice_and_undo_all_count(visit, table):
    page = visit(table("pig", dice="real"), motion=True, pace="steady")
    ready_for = page.get_by_role("group", name="Tap in a die")
    expect(ready_for).to_be_visible()
    for key in "45362h":
        page.keyboard.press(key)
    expect(page.locator(".player-panel .score")).to_have_text(["20", "0"])
    for _ in range(4):
        page.keyboard.press("u")
    expect(page.locator(".turn-score strong")).to_have_text("9")
    assert on_server(page)["steps"] == 2


@pytest.mark.server
def test_typed_dice_outlive_a_failed_save(visit, table, console):
    console.expect("net::ERR_")
    page = visit(table("yacht", "Ana", "real"))
    page.route("**/moves", lambda route: route.abort(), times=1)
    page.locator(".throw").tap()
    for face in "22255":
        button(page, face).click()
    button(page, "Send these dice again").click()
    expect(button(page, "Full house: would score 16")).to_be_enabled()


def test_a_blunder_is_caught_before_the_dice_fly(visit, table):
    page = visit(table("yacht", "Ana", "55512 666", moves=["roll"], coaching=True))
    on_server(page, "/accounts")  # The coach gives no warning until the rules are solved.
    for place in (3, 4):
        page.locator(".slot").nth(place).tap()
    page.locator(".throw").tap()
    expect(page.get_by_role("dialog")).to_contain_text("points")
    button(page, "Think again").click()
    assert on_server(page)["steps"] == 1
    page.keyboard.press("r")
    button(page, "Play it anyway").click()
    expect(page.locator(".told")).to_contain_text("kept 1 2")


def test_undo_reaches_past_a_bot_even_from_the_end_and_says_why_not(visit, table):
    page = visit(table("pig", "Ana bot:hold-at-20", "4 66", moves=["roll"], goal=10))
    button(page, "Undo").tap(force=True)
    expect(page.locator("#toast")).to_contain_text("a throw cannot be taken back")
    button(page, "Hold").click()
    button(page, "Take the last move back").click()
    expect(page.locator(".turn-score strong")).to_have_text("4")
    expect(button(page, "Hold")).to_be_enabled()
    assert on_server(page)["seats"][0]["assisted"]
