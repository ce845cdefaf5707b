"""What only the static app has: no network, the device's store, updates and its own solves."""

import json
import re

import pytest
from playwright.sync_api import expect

from rollwise.offline.site.build import FOLDER, write
from tests.browser.driving import (
    MODULE,
    button,
    device,
    go,
    log_of,
    on_server,
    open_pad,
    play_one_move,
    play_to_the_end,
    post,
    ready,
)
from tests.browser.hosting import SUB_PATH
from tests.terminal.running import run

pytestmark = pytest.mark.app

INSTANT = "if (location.host) localStorage['rollwise:settings'] = '{\"pace\": \"instant\"}'"
TWO_PEOPLE = [{"name": "Ana"}, {"name": "Ben"}]
#: Starting Python takes seconds, and many more on a busy machine.
PATIENCE = 90_000


@pytest.fixture
def phone(browser, host, console):
    with device(browser, host.url) as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(INSTANT)
        context.on("console", console.logged)
        context.on("weberror", console.thrown)
        yield context
    assert console.surprises() == []


def open_app(phone, address="/"):
    page = phone.new_page()
    page.goto(f"./#{address}")
    return page


def start(page, game, **more):
    page.locator("h1").wait_for()
    go(page, address := f"/t/{post(page, '/tables', {'game': game, **more})['id']}")
    ready(page)
    return address


def wait_until_kept(page):
    page.locator(".device").get_by_text("Ready to play with no network").wait_for()


def engine_of(page):
    return next(worker for worker in page.workers if worker.url.endswith("/worker.js"))


def test_after_one_visit_a_whole_game_needs_no_host_and_reaches_a_terminal(phone, host, console):
    wait_until_kept(first := open_app(phone))
    installable = phone.new_cdp_session(first).send("Page.getAppManifest")
    assert (installable["errors"], json.loads(installable["data"])["display"]) == ([], "standalone")
    first.close()
    assert all(path.startswith(SUB_PATH) for path in host.asked)
    host.stop()
    console.expect("when fetching the script")  # The look for an update.

    page = open_app(phone)
    page.get_by_role("link", name="Yahtzee").tap()
    expect(page.get_by_label("Player 2 is")).not_to_contain_text("Friend")
    button(page, "Remove player 2").tap()
    button(page, "Play").tap()
    page.locator(".throw").wait_for()
    play_to_the_end(page)
    total = on_server(page)["scores"][0]
    page.locator("dialog.ending").get_by_role("link", name="Review").tap()
    page.locator(".review .chart").first.wait_for()
    assert on_server(page, "/review")["seats"][0]["expected"] == pytest.approx(254.59, abs=0.01)
    assert [worker.url for worker in page.workers] == [engine_of(page).url], "nothing was solved"
    page.reload()
    page.locator(".review").wait_for()
    page.go_back()
    expect(page.locator(".card-total b")).to_have_text(str(total))

    go(page, "/")
    with page.expect_download() as backup:
        button(page, "Back up").tap()
    assert run("import", str(backup.value.path())).code == 0
    assert [game["scores"] for game in json.loads(run("history", "--json").out)] == [[total]]


def test_an_update_in_mid_game_mixes_no_files_and_loses_nothing(
    phone, host, parts, console, tmp_path
):
    wait_until_kept(page := open_app(phone))
    address = start(page, "race", seats=TWO_PEOPLE)
    play_one_move(page)
    expect(page.locator(".side .log li")).to_have_count(1)
    history = parts.page["screens/history.js"].replace(b'msg("History")', b'msg("Chronicle")')
    write(tmp_path, parts._replace(page=parts.page | {"screens/history.js": history}))
    host.folder, host.withheld = tmp_path, ("/history.js",)
    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing;
      const isSettled = () => ["redundant", "activated"].includes(worker.state);
      await new Promise(done => worker.onstatechange = () => isSettled() && done());
      return worker.state;
    }"""
    assert page.evaluate(update) == "redundant", "a build that is not whole is not used"
    host.asked, host.withheld = [], ()
    assert page.evaluate(update) == "activated"
    assert not [path for path in host.asked if path.endswith(".bin")]

    go(page, "/")
    expect(button(page, "Use the new version")).to_be_visible()
    go(page, "/history")
    expect(page.locator("h1")).to_have_text("History")
    go(page, address)
    play_one_move(page)
    expect(page.locator(".side .log li")).to_have_count(2)
    log = log_of(page)
    go(page, "/")
    with page.expect_navigation():
        button(page, "Use the new version").tap()
    wait_until_kept(page)
    go(page, "/history")
    expect(page.locator("h1")).to_have_text("Chronicle")
    go(page, address)
    expect(page.locator(".side .log li")).to_have_text(log[::-1])
    cached = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
    assert page.evaluate(cached) == sum(path.is_file() for path in (tmp_path / FOLDER).rglob("*"))


def test_two_tabs_share_a_game_and_a_full_store_takes_no_move(phone):
    phone.add_init_script("delete Navigator.prototype.serviceWorker")
    address = start(one := open_app(phone), "race", seats=TWO_PEOPLE)
    (two := open_app(phone, address)).locator(".throw").wait_for()
    play_one_move(two)
    expect(one.locator(".side .log li")).to_have_count(1)

    move = f"""async path => {{
      const api = await {MODULE}("lib/api.js");
      const go = new BroadcastChannel("go");
      const body = {{ version: 1, move: "roll" }};
      window.made = new Promise(done => go.onmessage = done)
        .then(() => api.post(path, body)).then(() => 200, error => error.status);
    }}"""
    for page in (one, two):
        page.evaluate(move, f"/tables/{address[3:]}/moves")
    one.evaluate("new BroadcastChannel('go').postMessage('')")
    assert sorted(page.evaluate("made") for page in (one, two)) == [200, 409]
    two.close()
    expect(one.locator(".side .log li")).to_have_count(2)

    engine_of(one).evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = () => {
        IDBObjectStore.prototype.put = put;
        throw new DOMException("", "QuotaExceededError");
      };
    }""")
    play_one_move(one)
    expect(one.locator("#toast")).to_contain_text("no room to save it")
    assert on_server(one)["version"] == 2
    play_one_move(one)
    expect(one.locator(".side .log li")).to_have_count(3)


def test_with_no_storage_it_plays_and_says_that_nothing_is_kept(phone):
    phone.add_init_script("delete Navigator.prototype.serviceWorker")

    def without_storage(route):
        refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };\n"
        route.fulfill(response=(found := route.fetch()), body=refusal + found.text())

    phone.route("**/app/database.js", without_storage)
    page = open_app(phone)
    expect(page.locator(".device")).to_contain_text("lets nothing be saved")
    start(page, "race", seats=TWO_PEOPLE)
    play_one_move(page)
    expect(page.locator(".side .log li")).to_have_count(1)


def test_set_up_works_before_the_engine_and_a_cut_download_goes_on(phone, host, console):
    console.expect("503")
    host.withheld = (".bin",)
    page = open_app(phone)
    page.get_by_role("link", name="Yatzy", exact=True).tap()
    page.get_by_role("radio", name="Kniffel").check()
    expect(page.locator("h1")).to_have_text("Kniffel")
    host.withheld = ()
    button(page, "Play").tap()
    page.locator(".throw").wait_for()
    assert on_server(page)["title"] == "Kniffel"


def test_house_rules_are_solved_beside_the_game_and_kept(phone):
    phone.add_init_script("delete Navigator.prototype.serviceWorker")
    page = open_app(phone)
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


def test_a_browser_that_cannot_run_the_engine_is_told_so(phone, console):
    console.expect("CompileError")

    def too_old(route):
        found = route.fetch()
        route.fulfill(response=found, body="WebAssembly.validate = () => false;" + found.text())

    phone.route("**/app/python.js", too_old)
    expect(open_app(phone, "/stats").get_by_text("It needs Safari 16.4")).to_be_visible()


# Solves


@pytest.fixture
def plain_phone(phone):
    """Keeping the whole site would only take time."""
    phone.add_init_script("delete Navigator.prototype.serviceWorker")
    return phone


def run_first(phone, module, code):
    """Have some code run before one of the app's modules, in whichever worker imports that."""

    def with_code(route):
        route.fulfill(response=(found := route.fetch()), body=code + found.text())

    phone.route(f"**/app/{module}.js", with_code)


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
    expect(page.locator(".pending")).to_contain_text("1 game is still being reviewed")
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


# Storage that fails


def with_a_move_made(phone):
    address = start(page := open_app(phone), "race", seats=TWO_PEOPLE)
    play_one_move(page)
    expect(page.locator(".side .log li")).to_have_count(1)
    return page, address


def failure_of(page, call, *given):
    """The status of one of api.js's calls, or None if it succeeds."""
    ask = f"""async given => (await {MODULE}("lib/api.js")).{call}(...given)
      .then(() => null, (error) => error.status)"""
    return page.evaluate(ask, given)


def test_with_no_storage_another_language_keeps_the_game_and_no_rules_are_kept(plain_phone):
    refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };\n"
    run_first(plain_phone, "database", refusal)
    plain_phone.add_init_script("Storage.prototype.setItem = () => { throw Error(); }")
    page, _ = with_a_move_made(plain_phone)
    named = {"game": "yacht", "rules": {"name": "Ours", "bonus": 25}}
    assert failure_of(page, "post", "/kept-rules", named) == 507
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


def test_a_full_store_lets_games_be_deleted_and_counted(plain_phone):
    page, address = with_a_move_made(plain_phone)
    engine, named = engine_of(page), {"game": "yacht", "rules": {"name": "Ours", "bonus": 25}}
    post(page, "/kept-rules", named)
    done = open_pad(page, "pig", ["Ana", "Ben"], ["0 100"])
    engine.evaluate(ROWS, {"id": "abcdefg", "text": "{", "change": 1})
    (other := open_app(plain_phone, address)).locator(".throw").wait_for()
    engine.evaluate(FULL)

    assert failure_of(page, "remove", "/tables/abcdefg") is None
    assert failure_of(page, "remove", "/kept-rules?game=yacht&name=Ours") is None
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
    play_one_move(page)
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
