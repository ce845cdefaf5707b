"""What a first visit downloads, compressed and with headers, as Chromium counts it."""

import sys
from pathlib import Path

from home import empty_home
from report import report

sys.path.insert(0, str(Path(__file__).parent.parent))

from rollwise.games import GAMES
from tests.browser.driving import button, chromium, device, ready
from tests.server.serving import Server

TRANSFERRED = """() => ["navigation", "resource"]
  .flatMap(kind => performance.getEntriesByType(kind))
  .reduce((sum, entry) => sum + entry.transferSize, 0) / 1000"""

with empty_home(), Server() as server, chromium() as browser:
    for number, name in enumerate(GAMES):
        page = device(browser, server.url).new_page()
        page.goto("/")
        card = page.locator(f"[href='/new/{name}']")
        card.wait_for()
        if number == 0:
            report("First load: the home page", page.evaluate(TRANSFERRED), "KB", at_most=100)
        card.click()
        button(page, "Play").click()
        ready(page)
        job = f"Home, set-up and the table of {name}, together"
        report(job, page.evaluate(TRANSFERRED), "KB")
