"""Double taps, reloads, second tabs and a server that goes away."""

import json

from playwright.sync_api import expect

from tests.browser.driving import button, log_of, on_server, ready, stop_the_clock, told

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
    expect(page.locator(".stake strong")).to_have_text("9")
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
    expect(page.locator(".stake strong")).to_have_text("15")


def test_a_hidden_tab_frees_its_connection_and_catches_up(visit, table, room):
    address = table("pig", dice="345", goal=25)
    page = visit(address, script=NOTE_STREAMS)
    ready(page)
    page.evaluate(HIDE, True)
    assert page.evaluate("streams.map(stream => stream.readyState)") == [2]
    move_elsewhere(room, address, "roll")
    move_elsewhere(room, address, "roll")
    page.evaluate(HIDE, False)
    expect(page.locator(".stake strong")).to_have_text("7")
    assert log_of(page) == ["Ana rolled 3: turn score 3.", "Ana rolled 4: turn score 7."]


def test_a_stale_move_catches_up_quietly(visit, table, room, console):
    console.expect("409")
    address = table("pig", dice="345", goal=25)
    page = visit(address, script=NOTE_STREAMS)
    ready(page)
    page.evaluate("streams[0].close()")
    move_elsewhere(room, address, "roll")
    button(page, "Roll").click()
    expect(page.locator(".stake strong")).to_have_text("3")
    ready(page)
    expect(page.locator("#toast")).to_be_hidden()
    assert on_server(page)["steps"] == 1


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
