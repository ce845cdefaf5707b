"""How much of a game against the medium bot is spent waiting for it, at the usual pace.

The waits are by the clock. The person is taken to need a fixed time for each of their own moves.
"""

import sys
import time
from pathlib import Path

import pexpect
from home import empty_home
from playwright.sync_api import Browser
from report import report, sized

sys.path.insert(0, str(Path(__file__).parent.parent))

from rollwise.coach import coach_for
from rollwise.games import new_game
from tests.browser.driving import chromium, device, go, play_one_move, post, ready
from tests.server.serving import Server

#: A person's seconds for a turn: four moves in Yacht, and about as many quick ones in Pig.
THINKING = {"yacht": 8.0, "pig": 4.0}
TURNS = sized(12, 1)
TIME_THE_BOT = """() => {
  const isBots = () => document.querySelector(".throw[aria-keyshortcuts^=F]");
  Object.assign(window, { waited: 0, turns: 0 });
  let [was, then] = [false, performance.now()];
  setInterval(() => {
    const [is, now] = [Boolean(isBots()), performance.now()];
    if (was) window.waited += (now - then) / 1000;
    window.turns += was && !is;
    [was, then] = [is, now];
  }, 20);
}"""


def tell(where: str, game: str, seconds: float) -> None:
    report(f"{where}, {game}: a bot's turn", seconds, "s")
    report("  its share of the game", 100 * seconds / (seconds + THINKING[game]), "%", at_most=50)


def in_the_page(browser: Browser, url: str, game: str) -> float:
    page = device(browser, url).new_page()
    page.emulate_media(reduced_motion="no-preference")
    page.goto("/")
    rules = {"goal": 400} if game == "pig" else {}
    go(page, f"/t/{post(page, '/tables', {'game': game, 'rules': rules})['id']}")
    page.evaluate(TIME_THE_BOT)
    while not ready(page) and page.evaluate("turns") < TURNS:
        page.wait_for_timeout(450)
        play_one_move(page)
    waited, turns = page.evaluate("[waited, turns]")
    page.close()
    return waited / turns


def in_a_terminal(game: str) -> float:
    """Bots alone, so that nothing has to be typed."""
    command = ["-m", "rollwise", "play", game, "bot", "bot", "--seed", "1"]
    child = pexpect.spawn(sys.executable, command, encoding="utf-8", timeout=60)
    ends_a_turn = r" scored | held | lost "
    child.expect(ends_a_turn)
    began = time.monotonic()
    for _ in range(TURNS):
        child.expect(ends_a_turn)
    seconds = time.monotonic() - began
    child.close(force=True)
    return seconds / TURNS


with empty_home():
    for name in THINKING:
        coach_for(new_game(name, seats=2)).solver.prepare()
        tell("Terminal", name, in_a_terminal(name))
    with Server() as server, chromium() as browser:
        for name in THINKING:
            tell("Page", name, in_the_page(browser, server.url, name))
