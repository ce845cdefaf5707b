"""A club of 3,000 games, on a server that serves the app, with two phones in Chromium.

Give it "postgres" to use PostgreSQL. Everything is on loopback.
"""

import re
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median

import httpx
import msgspec
import psutil
from home import empty_home
from report import report, sized

sys.path.insert(0, str(Path(__file__).parent.parent))

from playwright.sync_api import Browser, Page

from rollwise import Yacht
from rollwise.api.local import LocalCaller, run
from rollwise.api.operations import club as own
from rollwise.api.operations import clubs
from rollwise.club.host import members
from rollwise.club.host.store import Club, Record
from rollwise.match import Event, Seat
from rollwise.match.dice import PadDice
from rollwise.match.kinds import new_match
from rollwise.offline.site.served import served_app
from rollwise.store import schema
from rollwise.store.memory import MemoryStore
from rollwise.store.sql import SqlStore
from rollwise.tables.room import new_id, new_row
from rollwise.tables.store import NewTable
from rollwise.terminal.club.server import ClubServer
from rollwise.terminal.club.syncing import server_of, sync
from tests.browser.driving import button, chromium, device, go, open_pad, send
from tests.postgres import Postgres
from tests.server.serving import Server

GAMES, CLUBS, IDLE_SECONDS = sized((3000, 10_000, 20), (3, 3, 0.1))
FAMILY = ["Ana", "Ben", "Cy", "Di", "Eva", "Finn"]
#: Notes when the page was last tapped, and when its pad's cells last changed.
TIMES = """
addEventListener("click", () => (window.tapped = Date.now()), true);
new MutationObserver(() => {
  const cells = [...document.querySelectorAll("tbody button")].map(each => each.ariaLabel).join();
  if (cells !== window.cells) [window.cells, window.shown] = [cells, Date.now()];
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def fill(store: MemoryStore) -> None:
    """Pads of Yatzy for four, with all 60 entries. A hundred different cards are used in turn."""
    dice, game, played = Random(1), Yacht("yatzy", seats=4), []
    for _ in range(min(GAMES, 100)):
        match = new_match(game, list(map(Seat, dice.sample(FAMILY, 4))), PadDice())
        for box in game.ruleset.boxes:
            for seat in range(4):
                roll = "".join(str(dice.randint(1, 6)) for _ in range(5))
                match.apply(match.stamped(Event("move", seat, f"{roll} {box.name}")))
        played.append(match)
    for at in range(GAMES):
        match, started = played[at % len(played)], time.time() - 86400 * (1 + at / 3)
        store.save(NewTable(new_row(match, started=started, record=""), match.events))


def start_club(url: str, caller: LocalCaller) -> str:
    with closing(ClubServer(url, run(own.club_token(caller, url))["token"])) as server:
        id = server.ask(clubs.start_club, name="Family")["id"]
        run(own.enter_club(caller, url, id, "Family", "Eva", share=True))
        return server.ask(clubs.club_link)["url"]


def quiet_sync(url: str, caller: LocalCaller, what: str) -> None:
    """The bytes of a request and its answer together, with their headers."""
    body = msgspec.json.encode({"request": run(own.club_outbox(caller))["request"]})
    token = run(own.own_club(caller))["club"]["token"]
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with httpx.Client(headers=headers, trust_env=False) as client:
        answers = [client.post(f"{url}/api/clubs/sync", content=body) for _ in range(50)]
    last = answers[-1]
    assert (last.json()["entries"], last.json()["more"]) == ([], False)
    lines = [*last.request.headers.raw, *last.headers.raw]
    size = len(body) + len(last.content) + sum(len(name) + len(value) + 4 for name, value in lines)
    report(f"A sync with nothing new, {what}", size, "bytes", at_most=1000)
    report("  its time", 1000 * median(each.elapsed.total_seconds() for each in answers), "ms")


def new_phone(browser: Browser, opened: ExitStack, url: str, link: str, name: str) -> Page:
    context = opened.enter_context(device(browser, url))
    context.set_default_timeout(60_000)
    context.add_init_script(TIMES)
    page = context.new_page()

    def join() -> None:
        page.goto(link)
        button(page, name).click()
        button(page, "Join the club").click()
        page.get_by_text("Synced: ").wait_for()
        page.get_by_role("link", name="Standings").click()
        page.locator("table.league").first.wait_for()

    report("A new phone, from the link to the standings", timed(join), "s", at_most=15)
    assert send(page, "GET", "/standings")["body"]["games"] == GAMES
    go(page, "/")
    page.get_by_text("Ready to play with no network").first.wait_for()
    return page


def live_pad(ana: Page, ben: Page) -> None:
    address, times = open_pad(ana, "yacht", FAMILY[:4], rules="yatzy"), []
    ben.locator(f".entry > a[href='{address}']").click()
    ben.locator("tfoot").wait_for()
    for cell in range(sized(59, 1)):  # The last would open the result.
        ana.wait_for_timeout(700)
        before = ben.evaluate("cells")
        ana.locator("tbody button").nth(cell).click()
        ana.wait_for_timeout(500)
        button(ana.get_by_role("dialog"), re.compile(r"^\d+$")).first.click()
        ben.wait_for_function("before => cells !== before", arg=before)
        times.append(ben.evaluate("shown") - ana.evaluate("tapped"))
    report("An entry, until the other phone shows it: median", median(times), "ms", at_most=1000)
    report(f"  the slowest of {len(times)}", max(times), "ms", at_most=1000)


def idle(server: Server, what: str) -> None:
    server.kill()
    process = psutil.Process(server.start().process.pid)
    time.sleep(sized(2, 0))
    before = sum(process.cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    used = sum(process.cpu_times()[:2]) - before
    report(f"An idle server with {what}: CPU", 1000 * used / IDLE_SECONDS, "ms/s")
    report("  memory", process.memory_info().rss / 1e6, "MB")


def add_clubs(database: str) -> None:
    """Each has three devices and ten records."""
    ids, now = [new_id() for _ in range(CLUBS - 1)], time.time()
    devices = [
        members.Member(new_id(), id, name, "", now, [], new_id())
        for id in ids
        for name in FAMILY[:3]
    ]
    records = [Record(f"game:{at}", [], 0, None, at + 1)._asdict() for at in range(10)]
    rows = {
        schema.clubs: [Club(id, id, now, 10, id, id, [], {}, {})._asdict() for id in ids],
        schema.club_devices: [each._asdict() for each in devices],
        schema.club_entries: [{"club": id, **each} for id in ids for each in records],
    }
    with closing(SqlStore(database)) as store, store.database.writing() as connection:
        for table, values in rows.items():
            connection.execute(table.insert(), values)


def main() -> None:
    app = str(served_app())
    with ExitStack() as opened:
        home = opened.enter_context(empty_home())
        database = f"sqlite:///{home}/server.db"
        if "postgres" in sys.argv:
            database = opened.enter_context(Postgres()).new_database()
        server = opened.enter_context(Server(database, app_folder=app))
        caller = LocalCaller(store := MemoryStore())
        link = start_club(server.url, caller)
        with closing(server_of(store)) as connection:
            sync(store, connection)
            quiet_sync(server.url, caller, "in an empty club")
            fill(store)
            report(f"Sending {GAMES:,} games", timed(lambda: sync(store, connection)), "s")
        quiet_sync(server.url, caller, f"with {GAMES:,} games")
        with chromium() as browser, ExitStack() as phones:
            live_pad(*(new_phone(browser, phones, server.url, link, name) for name in FAMILY[:2]))
        idle(server, "1 club")
        add_clubs(database)
        idle(server, f"{CLUBS:,} clubs")
        with closing(server_of(store)) as connection:
            sync(store, connection)
        quiet_sync(server.url, caller, f"among {CLUBS:,} clubs")


if __name__ == "__main__":
    main()
