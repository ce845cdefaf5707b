"""The static app in Chromium, beside the last release: its size, its speed and its memory (Linux).

Give it the folders of today's site and of the release's, or it builds them. With `--tiny`, today's
site stands in for the release's, and small rules are solved.
"""

import argparse
import gzip
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from home import empty_home
from released import released_python
from report import ARGUMENTS, TINY, report

sys.path.insert(0, str(Path(__file__).parent.parent))

from playwright.sync_api import Browser, BrowserContext, Page, Route

from rollwise.games import new_game
from rollwise.offline.site.build import build
from rollwise.solvers.yacht.points.backwards import solve, warm_up
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from tests.browser.driving import MODULE, button, chromium, device, go, ready
from tests.browser.hosting import SUB_PATH, Host

GAMES = {
    "Pig": ("pig", {}, 2),
    "Yatzy alone": ("yacht", {"rules": "yatzy"}, 1),
    "Yatzy for two": ("yacht", {"rules": "yatzy"}, 2),
}
#: Milliseconds from the start of a navigation until a table takes a move, or a pad an entry.
OPENED = """new MutationObserver(() => {
  const ready = ".throw[aria-disabled=false], .pad-sheet td button";
  if (document.querySelector(ready)) window.opened ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true })"""
#: `ask` gives an answer's body, and adds the milliseconds that it took to `times[kind]`.
ASKING = f"""
  const {{ send }} = await {MODULE}("app/bridge.js"), times = {{}};
  async function ask(kind, method, path, body) {{
    const started = performance.now(), answer = await send(method, path, {{ body }});
    if (answer.status >= 300) throw Error(JSON.stringify(answer));
    (times[kind] ??= []).push(performance.now() - started);
    return answer.body;
  }}"""
POST = f"async ([path, body]) => {{ {ASKING} return ask('', 'POST', path, body); }}"
#: Follows the hints through a game.
PLAY = f"""async path => {{ {ASKING}
  await ask("first", "GET", `${{path}}/advice`);
  for (let table = await ask("table", "GET", path); !table.over; ) {{
    const {{ moves: [{{ move }}] }} = await ask("hint", "GET", `${{path}}/advice`);
    table = await ask("move", "POST", `${{path}}/moves`, {{ version: table.version, move }});
  }}
  return times;
}}"""
#: Fills a pad for two with zeros. If `chances` are wanted, it does not wait for them, as the page
#: does not, and a turn with real dice takes longer than this pause.
FILL = f"""async ([path, chances]) => {{ {ASKING}
  let table = await ask("table", "GET", path), asked;
  if (chances) await ask("first", "GET", `${{path}}/chances`);
  for (const box of Object.keys(table.scene.cards[0].boxes)) for (const seat of [0, 1]) {{
    const move = `${{box}} ${{box === "chance" ? 20 : 0}}`;
    const body = {{ version: table.version, seat, move }};
    table = await ask("entry", "POST", `${{path}}/moves`, body);
    if (chances && !table.over) asked = ask("chances", "GET", `${{path}}/chances`);
    await new Promise(done => setTimeout(done, 150));
  }}
  await asked;
  return times;
}}"""
#: Notes the time and the fraction done at each news of a solve, in the engine's worker.
TIME_SOLVES = """() => {
  const usual = self.postMessage;
  self.solving = [];
  self.postMessage = news => {
    if (news.status?.solving > 0) solving.push([performance.now(), news.status.solving]);
    usual(news);
  };
}"""


def compressed(files: set[Path]) -> int:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files if path.is_file())


def downloaded(host: Host) -> int:
    names = {path.removeprefix(SUB_PATH) or "index.html" for path in host.asked}
    return compressed({host.folder / name for name in names})


def downloads(browser: Browser, host: Host) -> None:
    with device(browser, host.url) as context:
        context.add_init_script("delete Navigator.prototype.serviceWorker")
        held: list[Route] = []  # The engine's own files never arrive.
        context.route(
            lambda url: url.endswith(".bin") or "/pyodide" in url, lambda r: held.append(r)
        )
        page = context.new_page()
        page.goto("./")
        page.locator("[href='/new/yacht']").click()
        button(page, "Play").wait_for()
        report("Home and set-up, without the engine", downloaded(host) / 1e3, "KB", at_most=150)
        for route in held:
            route.abort()
        context.unroute_all()
        page.reload()
        button(page, "Remove player 2").click()
        button(page, "Play").click()
        ready(page)
        report("Before the first roll", downloaded(host) / 1e6, "MB", at_most=8)
    report("The whole site", compressed(set(host.folder.rglob("*"))) / 1e6, "MB", at_most=25)


def page_processes(browser: Browser) -> list[dict[str, Any]]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [process for process in processes if process["type"] == "renderer"]


def memory(browser: Browser) -> float:
    """Megabytes of the largest page's process, its workers included, by its proportional set."""
    pages = [Path(f"/proc/{process['id']}/smaps_rollup") for process in page_processes(browser)]
    return max(int(page.read_text().split("Pss:")[1].split()[0]) for page in pages) * 1024 / 1e6


def new_table(
    page: Page, game: str, rules: dict[str, object], seats: int, pad: bool = False
) -> str:
    people = [{"name": name} for name in ("Ana", "Ben")[:seats]]
    asked = {"game": game, "rules": rules, "seats": people, "pad": pad}
    return str(page.evaluate(POST, ["/tables", asked])["id"])


def seconds_to_open(page: Page, id: str, times: int) -> float:
    """With the app closed in between, as on a phone that has been put away."""
    go(page, f"/t/{id}")
    context, address, opened = page.context, page.url, []
    for _ in range(times):
        page.wait_for_timeout(1000)
        page.close()
        page = context.new_page()
        page.goto(address)
        opened.append(page.wait_for_function("() => window.opened").json_value() / 1000)
    return float(statistics.median(opened))


def exact_from(page: Page) -> int:
    """How many boxes each of two players has open when `classic` is first exact."""
    boxes = [box.name for box in new_game("yacht").ruleset.boxes]
    for count in range(7, 0, -1):
        position = {"dice": "33356", "open": boxes[:count], "against": boxes[:count]}
        if page.evaluate(POST, ["/games/yacht/advice", {"position": position}])["exact"]:
            return count
    return 0


def solves(page: Page, rules: dict[str, Any]) -> tuple[float, float]:
    """The seconds of a solve itself; and of the whole wait for a hint, which also stores it."""
    # After a reload the solver's Python has to start too, as it does for a player.
    page.reload()
    new_table(page, "pig", {}, 2)
    engine = next(each for each in page.workers if each.url.endswith("/worker.js"))
    engine.evaluate(TIME_SOLVES)
    started = time.perf_counter()
    page.evaluate(POST, ["/games/yacht/advice", {"rules": rules, "position": {"dice": "33356"}}])
    waited = time.perf_counter() - started
    (began, first), *_, (ended, last) = engine.evaluate("solving")
    return (ended - began) / (last - first) / 1000, waited


def native_seconds(rules: dict[str, Any]) -> float:
    """CPU time, so on one core."""
    outcomes = outcomes_of(new_game("yacht", rules, 1).ruleset)
    warm_up(layout := Layout(outcomes, outcomes.all_open))
    started = time.process_time()
    solve(layout)
    return time.process_time() - started


def saved_app(browser: Browser, host: Host) -> BrowserContext:
    context = device(browser, host.url)
    context.set_default_timeout(120_000)
    context.add_init_script(OPENED)
    page = context.new_page()
    page.goto("./")
    page.locator(".device").get_by_text("Ready to play with no network").wait_for()
    host.stop()
    return context


def measure(browser: Browser, host: Host, house_rules: list[dict[str, Any]]) -> dict[str, float]:
    found, yatzy, times = {}, {"rules": "yatzy"}, 1 if TINY else 3
    with saved_app(browser, host) as context:
        for kind in ("table", "pad"):
            id = new_table(context.pages[0], "yacht", yatzy, 2, pad=kind == "pad")
            found[f"open {kind}"] = seconds_to_open(context.pages[0], id, times)
        [page] = context.pages
        for chances in (False, True):
            path = f"/tables/{new_table(page, 'yacht', yatzy, 2, pad=True)}"
            found[f"entry {chances}"] = max(page.evaluate(FILL, [path, chances])["entry"])
        for title, game in GAMES.items():
            for kind, each in page.evaluate(PLAY, f"/tables/{new_table(page, *game)}").items():
                found[f"{title} {kind}"], found[f"{title} slowest {kind}"] = (
                    statistics.median(each),
                    max(each),
                )
        found["memory"] = memory(browser) if sys.platform == "linux" else 0
        found["exact"] = exact_from(page)
        for rules in house_rules:
            found[f"solve {rules['rules']}"], found[f"wait {rules['rules']}"] = solves(page, rules)
    return found


def speeds(
    now: dict[str, float], then: dict[str, float], house_rules: list[dict[str, Any]]
) -> None:
    def beside(job: str, key: str, unit: str, **target: float) -> None:
        report(job, now[key], unit, **target)
        report("    the release", then[key], unit)

    beside(
        "From opening to a pad that takes an entry", "open pad", "s", at_most=then["open pad"] / 2
    )
    beside("From opening to a table that takes a move", "open table", "s", at_most=3)
    beside("A pad's slowest entry, stored and answered", "entry False", "ms", at_most=50)
    beside("The same while its win chances are shown", "entry True", "ms", at_most=50)
    for title in GAMES:
        for kind, most in (("move", 50), ("hint", 200)):
            report(f"{title}: a {kind}, median", now[f"{title} {kind}"], "ms", at_most=most)
            report(f"{title}: a {kind}, slowest", now[f"{title} slowest {kind}"], "ms")
    beside("Memory after those games", "memory", "MB", at_most=round(then["memory"]))
    beside("Open boxes each from which `classic` is exact", "exact", "", at_least=6)
    for rules in house_rules:
        name = rules["rules"]
        own, waited = now[f"solve {name}"], now[f"wait {name}"]
        beside(f"{name} with another bonus: the solve", f"solve {name}", "s")
        report("    times faster", then[f"solve {name}"] / own, at_least=10)
        report("    times the native kernel", own / native_seconds(rules), at_most=5)
        beside(f"{name}: the whole wait for the first hint", f"wait {name}", "s")
        report("    times faster", then[f"wait {name}"] / waited, at_least=10)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sites", nargs="*", type=Path)
options = parser.parse_args(ARGUMENTS)
with empty_home() as home, chromium() as browser:
    site, released_site, *_ = *options.sites, Path(home, "site"), Path(home, "released")
    if not options.sites:
        build(site)
    if len(options.sites) < 2 and not TINY:
        subprocess.run([*released_python(), "-m", "rollwise", "site", released_site], check=True)
    names = ["classic"] if TINY else ["yahtzee", "yatzy"]
    house_rules = [{"rules": name, "bonus": 40} for name in names]
    with Host(site) as host:
        downloads(browser, host)
        now = then = measure(browser, host, house_rules)
    if not TINY:
        with Host(released_site) as host:
            then = measure(browser, host, house_rules)
    speeds(now, then, house_rules)
