"""Driving the page in a real Chromium, for tests, benchmarks and screenshots."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LANDSCAPE = {"viewport": {"width": 667, "height": 360}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}

#: The page's background and Pig's cloth, in each theme.
COLOURS = {
    "light": ("rgb(244, 236, 220)", "rgb(133, 43, 57)"),
    "dark": ("rgb(20, 23, 21)", "rgb(72, 22, 31)"),
}

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    """The browser in ROLLWISE_CHROMIUM, or else one on the PATH, or else Playwright's own."""
    # The headless shell has no window to draw, so the tests take less time in it.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    on_path = map(shutil.which, names)
    path = os.environ.get("ROLLWISE_CHROMIUM") or next(filter(None, on_path), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


def device(browser, url, size=PHONE):
    """A browser with cookies and storage of its own, in which nothing is animated."""
    context = browser.new_context(base_url=url, reduced_motion="reduce", **size)
    context.set_default_timeout(20_000)
    return context


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


# Playwright's own waiting polls ever more slowly, which adds up over a whole game.
WHEN_READY = """() => new Promise((done, fail) => {
  const all = selector => [...document.querySelectorAll(selector)];
  const look = () => {
    const offers = all(".box[aria-disabled=false]").map(box => +box.ariaLabel.match(/\\d+$/));
    const [main] = all(".throw[aria-disabled=false]:not([aria-keyshortcuts^=F])");
    const [turnScore] = all(".turn-score strong").map(node => +node.textContent);
    if (main || offers.length) done({ over: main?.textContent == "Result", offers, turnScore });
    else setTimeout(look, 15);
  };
  look();
  setTimeout(() => fail(Error("It never became this page's move.")), 30000);
})"""


def ready(page):
    """Wait until it is this page's move or the game is over, and say whether it is over."""
    return page.evaluate(WHEN_READY)["over"]


def play_one_move(page):
    """A simple player: hold at 10, and score the first roll where it counts most."""
    seen = page.evaluate(WHEN_READY)
    if offers := seen["offers"]:
        page.locator(".box[aria-disabled=false]").nth(offers.index(max(offers))).click()
        page.locator(".enter").click()
    elif (seen["turnScore"] or 0) >= 10:
        page.get_by_role("button", name="Hold").click()
    else:
        page.locator(".throw").click()


def play_to_the_end(page):
    while not ready(page):
        play_one_move(page)
    expect(page.locator("dialog.ending")).to_be_visible()


#: A JavaScript function that imports one of the page's modules, wherever they are served.
MODULE = "(name => import(new URL(name, document.querySelector('script[type=module]').src)))"


def go(page, address):
    """Follow a link to an address, which is quicker than loading the page afresh."""
    follow = f"async to => (await {MODULE}('lib/router.js')).navigate(to)"
    page.evaluate(follow, address)


def send(page, method, path, body=None):
    """The `status` and `body` that the server, or the app's engine, gives to the page."""
    ask = f"""async ([method, path, body]) => {{
      const {{ inLanguage }} = await {MODULE}("lib/messages.js");
      const {{ send }} = await {MODULE}("lib/transport.js");
      return send(method, inLanguage(path), {{ body: body ?? undefined }});
    }}"""
    return page.evaluate(ask, [method, path, body])


def post(page, path, body):
    """Make a request from the page, which is quicker than filling in a form."""
    answer = send(page, "POST", path, body)
    assert answer["status"] < 300, answer
    return answer["body"]


def from_menu(page, label):
    button(page, "Menu").click()
    page.locator(".menu").get_by_text(label).click()


def log_of(page):
    """The log of turns, oldest first."""
    return page.locator(".side .log li").all_text_contents()[::-1]


def on_server(page, route=""):
    """What the server, or the app's engine, says of the table that a page shows."""
    id = page.url.split("/t/")[1].split("/")[0]
    if "#/" in page.url:
        return send(page, "GET", f"/tables/{id}{route}")["body"]
    return page.request.get(f"/api/tables/{id}{route}").json()


def close_ending(page):
    expect(page.locator("dialog.ending")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog.ending")).to_have_count(0)


def check_dice(page):
    """What the check says, from an ending and back to it."""
    close_ending(page)
    from_menu(page, "Check the dice")
    expect(page.locator(".hashes")).to_be_visible()
    words = page.locator("dialog").last.inner_text()
    page.keyboard.press("Escape")
    expect(page.locator(".hashes")).to_have_count(0)
    button(page, "Result").click()
    return words


def join(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    return page


def told(page):
    """The log of turns as the server has it."""
    return [entry["text"] for entry in on_server(page, "/log") if entry["text"]]


# Playwright's own clock would stay with the device after the test.
_STOP_THE_CLOCK = """() => {
  const soon = setTimeout, timers = [];
  let now = 0;
  window.setTimeout = (run, ms) => { timers.push({ due: now + ms, run }); };
  window.passTime = async ms => {
    const end = now + ms;
    while (timers.sort((a, b) => a.due - b.due)[0]?.due <= end) {
      now = timers[0].due;
      timers.shift().run();
      await new Promise(done => soon(done));
    }
    now = end;
  };
}"""


def stop_the_clock(page):
    """Hold the page's timers, and give a function that lets so many milliseconds pass."""
    ready(page)
    page.evaluate(_STOP_THE_CLOCK)
    return lambda ms: page.evaluate("ms => passTime(ms)", ms)


def open_pad(page, game, names, entries=(), **rules):
    """Show a new score pad with some entries, such as "0 threes 9", and give its address."""
    seats = [{"name": name} for name in names]
    pad = post(page, "/tables", {"game": game, "rules": rules, "seats": seats, "pad": True})
    for entry in entries:
        seat, move = entry.split(" ", 1)
        body = {"version": pad["version"], "seat": int(seat), "move": move}
        pad = post(page, f"/tables/{pad['id']}/moves", body)
    go(page, f"/t/{pad['id']}")
    return f"/t/{pad['id']}"


def write(page, cell, value):
    """Tap a pad's cell, and then a value."""
    page.get_by_role("button", name=f"{cell}:").click()
    button(page.get_by_role("dialog"), value).click()
