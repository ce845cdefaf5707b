"""The static app's database: shared by tabs, full, forbidden, cleared or out of reach."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    MODULE,
    button,
    go,
    log_of,
    on_server,
    open_pad,
    play_one_move,
    post,
    send,
    write,
)
from tests.browser.static_app import PATIENCE, TWO_PEOPLE, engine_of, open_app, run_first, start

pytestmark = pytest.mark.app

FORBIDDEN = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"


def test_two_tabs_share_a_game_and_a_full_store_takes_no_move(plain_phone):
    address = start(one := open_app(plain_phone), "race", seats=TWO_PEOPLE)
    (two := open_app(plain_phone, address)).locator(".throw").wait_for()
    play_one_move(two)
    expect(one.locator(".side .log li")).to_have_count(1)

    move = f"""async id => {{
      const api = await {MODULE}("lib/api.js");
      const go = new BroadcastChannel("go");
      const request = {{ id, version: 1, move: "roll" }};
      window.made = new Promise(done => go.onmessage = done)
        .then(() => api.call("move", request)).then(() => 200, error => error.status);
    }}"""
    for page in (one, two):
        page.evaluate(move, address[3:])
    one.evaluate("new BroadcastChannel('go').postMessage('')")
    assert sorted(page.evaluate("made") for page in (one, two)) == [200, 409]
    two.close()
    expect(one.locator(".side .log li")).to_have_count(2)

    engine_of(one).evaluate("self.usualPut = IDBObjectStore.prototype.put, null")
    engine_of(one).evaluate(FULL)
    play_one_move(one)
    expect(one.locator("#toast")).to_contain_text("no room to save it")
    assert on_server(one)["version"] == 2
    engine_of(one).evaluate("IDBObjectStore.prototype.put = usualPut, null")
    play_one_move(one)
    expect(one.locator(".side .log li")).to_have_count(3)


def test_with_no_storage_it_plays_and_says_that_nothing_is_kept(plain_phone):
    run_first(plain_phone, "database", FORBIDDEN)
    page = open_app(plain_phone)
    expect(page.locator(".device")).to_contain_text("lets nothing be saved")
    start(page, "race", seats=TWO_PEOPLE)
    play_one_move(page)
    expect(page.locator(".side .log li")).to_have_count(1)


def with_a_move_made(phone):
    address = start(page := open_app(phone), "race", seats=TWO_PEOPLE)
    play_one_move(page)
    expect(page.locator(".side .log li")).to_have_count(1)
    return page, address


def test_with_no_storage_another_language_keeps_the_game_and_no_rules_are_kept(plain_phone):
    run_first(plain_phone, "database", FORBIDDEN)
    plain_phone.add_init_script("Storage.prototype.setItem = () => { throw Error(); }")
    page, _ = with_a_move_made(plain_phone)
    named = {"game": "yacht", "rules": {"name": "Ours", "bonus": 25}}
    assert send(page, "POST", "/kept-rules", named)["status"] == 507
    english = log_of(page)
    for language, tag in (("Deutsch", "de"), ("English", "en")):
        page.evaluate(f"async () => (await {MODULE}('ui/settings.js')).openSettings()")
        page.get_by_role("radio", name=language).click()
        expect(page.locator("html")).to_have_attribute("lang", tag)
        line = expect(page.locator(".side .log li"))
        (line.to_have_text if tag == "en" else line.not_to_have_text)(english)
        line.to_have_count(1)


FULL = """() => {
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
ROWS = """async (added) => {
  const { store, finalResult } = await import("./database.js");
  const games = await store("games", "readwrite");
  if (added) games.put(added);
  return finalResult(games.getAllKeys());
}"""


def test_a_pad_warns_of_an_entry_until_a_full_store_has_room_for_it(plain_phone):
    (page := open_app(plain_phone)).locator("h1").wait_for()
    open_pad(page, "yacht", ["Ana", "Ben"], rules="yatzy")
    engine_of(page).evaluate("self.usualPut = IDBObjectStore.prototype.put, null")
    engine_of(page).evaluate(FULL)
    write(page, "Ana, Fives", "15")
    expect(note := page.locator(".pad-note [role=status]")).to_contain_text("1 entry waits")
    engine_of(page).evaluate("IDBObjectStore.prototype.put = usualPut, null")
    expect(note).to_be_empty()
    assert on_server(page)["scores"] == [15, 0]


def test_a_full_store_lets_games_be_deleted_and_counted(plain_phone):
    page, address = with_a_move_made(plain_phone)
    engine, named = engine_of(page), {"game": "yacht", "rules": {"name": "Ours", "bonus": 25}}
    post(page, "/kept-rules", named)
    done = open_pad(page, "pig", ["Ana", "Ben"], ["0 100"])
    engine.evaluate(ROWS, {"id": "abcdefg", "text": "{", "change": 1})
    (other := open_app(plain_phone, address)).locator(".throw").wait_for()
    engine.evaluate(FULL)

    assert send(page, "DELETE", "/tables/abcdefg")["status"] == 204
    assert send(page, "DELETE", "/kept-rules?game=yacht&name=Ours")["status"] == 204
    go(page, "/stats")
    expect(page.locator(".tiles")).to_contain_text("Won1")
    go(page, "/history")
    button(page, "Delete").last.tap()
    button(page.get_by_role("dialog"), "Delete").tap()
    expect(page.locator(".entry")).to_have_count(1)
    assert engine.evaluate(ROWS) == [done[3:]]
    expect(other.locator("#toast")).to_have_text("That game was deleted.")
    expect(other.locator(".offer")).to_have_count(0)


def clear_the_database(page):
    origin = page.evaluate("location.origin")
    everything = {"origin": origin, "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", everything)


def test_a_database_cleared_under_an_open_tab_is_told_of_and_can_be_put_back(plain_phone):
    page, _ = with_a_move_made(plain_phone)
    post(page, "/tables", {"game": "pig"})
    clear_the_database(page)
    page.keyboard.press("r")  # The notice may lie over the button by now.
    expect(page.locator(".side .log li")).to_have_count(2)
    go(page, "/history")
    expect(page.locator(".entry")).to_have_count(1)
    button(page, "Put them back").tap()
    expect(page.locator(".entry")).to_have_count(2)
    page.reload()
    expect(page.locator(".entry")).to_have_count(2, timeout=PATIENCE)

    clear_the_database(page)
    expect(page.get_by_text("No games yet.")).to_be_visible()
    button(page, "Erase the copy").tap()
    expect(page.locator(".offer")).to_have_count(0)
    assert engine_of(page).evaluate(ROWS) == []


#: As WebKit leaves a worker once the process that has the database has ended.
OUT_OF_TOUCH = """
IDBDatabase.prototype.transaction = () => { throw new DOMException("", "InvalidStateError"); };
indexedDB.open = () => { throw new DOMException("", "UnknownError"); };
"""


def test_a_lost_connection_is_mended_by_one_reload_and_never_by_many(plain_phone):
    page, _ = with_a_move_made(plain_phone)
    wake = "document.dispatchEvent(new Event('visibilitychange'))"
    engine_of(page).evaluate(f"() => {{ {OUT_OF_TOUCH} }}")
    with page.expect_navigation():
        page.evaluate(wake)
    page.locator(".throw").wait_for()
    play_one_move(page)
    expect(page.locator(".side .log li")).to_have_count(2)

    run_first(plain_phone, "database", OUT_OF_TOUCH)
    engine_of(page).evaluate(f"() => {{ {OUT_OF_TOUCH} }}")
    with page.expect_navigation():
        page.evaluate(wake)
    expect(page.locator(".offer")).to_contain_text("lost touch with your saved games")
    plain_phone.unroute("**/app/database.js")
    button(page, "Reload").tap()
    expect(page.locator(".side .log li")).to_have_count(2, timeout=PATIENCE)
