"""The static app in Chromium: what it downloads, how soon it answers, and its memory (on Linux).

Give it the folder of a built site, or it builds one.
"""

import gzip
import os
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from report import report

sys.path.insert(0, str(Path(__file__).parent.parent))

from playwright.sync_api import Browser, Page

from rollwise.offline.site.build import build
from tests.browser.driving import MODULE, button, chromium, device, go, post, ready
from tests.browser.hosting import SUB_PATH, Host

#: Milliseconds from the start of a navigation until the table takes a move.
OPENED = """new MutationObserver(() => {
  if (document.querySelector(".throw[aria-disabled=false]")) window.opened ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true })"""
#: Follows the hints through a game, and times each from the page's request to its answer.
PLAY = f"""async id => {{
  const api = await {MODULE}("lib/api.js");
  const times = {{ move: [], hint: [] }};
  async function timed(kind, ask) {{
    const started = performance.now(), answer = await ask();
    times[kind].push(performance.now() - started);
    return answer;
  }}
  const hint = () => api.call("hint", {{ id }});
  await hint();
  for (let table = await api.call("table", {{ id }}); !table.over; ) {{
    const [{{ move }}] = (await timed("hint", hint)).moves;
    const request = {{ id, version: table.version, move }};
    table = await timed("move", () => api.call("move", request));
  }}
  return times;
}}"""


def compressed(files: set[Path]) -> int:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files if path.is_file())


def downloaded(host: Host) -> int:
    names = {path.removeprefix(SUB_PATH) or "index.html" for path in host.asked}
    return compressed({host.folder / name for name in names})


def downloads(browser: Browser, host: Host) -> None:
    with device(browser, host.url) as context:
        context.add_init_script("delete Navigator.prototype.serviceWorker")
        # The engine's own files never arrive.
        context.route(lambda url: url.endswith(".bin") or "/pyodide" in url, lambda route: None)
        page = context.new_page()
        page.goto("./")
        page.locator("[href='/new/yacht']").click()
        button(page, "Play").wait_for()
        report("Home and set-up, without the engine", downloaded(host) / 1e3, "KB", at_most=150)
        context.unroute_all(behavior="ignoreErrors")
        page.reload()
        button(page, "Remove player 2").click()
        button(page, "Play").click()
        ready(page)
        report("Before the first roll", downloaded(host) / 1e6, "MB", at_most=8)
    report("The whole site", compressed(set(host.folder.rglob("*"))) / 1e6, "MB", at_most=25)


def page_processes(browser: Browser) -> list[dict[str, Any]]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [process for process in processes if process["type"] == "renderer"]


def cpu_seconds(browser: Browser) -> dict[int, float]:
    return {process["id"]: process["cpuTime"] for process in page_processes(browser)}


def memory(browser: Browser) -> float:
    """Megabytes of the largest page's process, its workers included, by its proportional set."""
    pages = [Path(f"/proc/{process['id']}/smaps_rollup") for process in page_processes(browser)]
    return max(int(page.read_text().split("Pss:")[1].split()[0]) for page in pages) * 1024 / 1e6


def new_table(page: Page, game: str, rules: dict[str, object], seats: int) -> str:
    people = [{"name": name} for name in ("Ana", "Ben")[:seats]]
    return post(page, "/tables", {"game": game, "rules": rules, "seats": people})["id"]


def speeds(browser: Browser, host: Host) -> None:
    context = device(browser, host.url)
    context.set_default_timeout(120_000)
    context.add_init_script(OPENED)
    page = context.new_page()
    page.goto("./")
    page.locator(".device").get_by_text("Ready to play with no network").wait_for()
    go(page, f"/t/{new_table(page, 'yacht', {}, 2)}")
    address, opened, spent = page.url, [], []
    host.stop()
    for _ in range(3):
        page.close()
        page = context.new_page()
        before = cpu_seconds(browser)
        page.goto(address)
        ready(page)
        spent.append(sum(now - before.get(id, 0) for id, now in cpu_seconds(browser).items()))
        opened.append(page.evaluate("opened") / 1000)
    report("From opening to a table that takes a move", statistics.median(opened), "s", at_most=3)
    report("The same in CPU time, over all the page's threads", statistics.median(spent), "s")
    for title, *game in [
        ("Pig", "pig", {}, 2),
        ("Yatzy alone", "yacht", {"rules": "yatzy"}, 1),
        ("Yatzy for two", "yacht", {"rules": "yatzy"}, 2),
    ]:
        times = page.evaluate(PLAY, new_table(page, *game))
        for kind, most in (("move", 50), ("hint", 200)):
            report(f"{title}: a {kind}, median", statistics.median(times[kind]), "ms", at_most=most)
            report(f"{title}: a {kind}, slowest", max(times[kind]), "ms")
        if sys.platform == "linux":
            report(f"{title}: memory afterwards", memory(browser), "MB", at_most=300)


with tempfile.TemporaryDirectory() as home:
    os.environ["ROLLWISE_HOME"] = home
    site = Path(sys.argv[1]) if sys.argv[1:] else Path(home, "site")
    if not sys.argv[1:]:
        build(site)
    with Host(site) as host, chromium() as browser:
        downloads(browser, host)
        speeds(browser, host)
