"""Browsers other than today's Chromium: Firefox, WebKit, and one that is too old."""

import pytest
from playwright.sync_api import expect
from selenium.common import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driving import COLOURS, MODULE, WHEN_READY, device
from tests.browser.engines import firefox, webkit

WATCH = """
localStorage["rollwise:settings"] = JSON.stringify({ pace: "instant" });
window.errors = [];
addEventListener("error", event => errors.push(event.message));
addEventListener("unhandledrejection", event => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", event => errors.push(event.violatedDirective));
"""
BACKGROUND_IN = """
document.documentElement.dataset.theme = arguments[0];
return getComputedStyle(document.body).backgroundColor;
"""


@pytest.mark.parametrize("engine", [firefox, webkit])
@pytest.mark.slow
def test_a_whole_game_of_yacht_and_its_review(engine, server, room, table):
    address = table("yacht", "Ana")
    with engine() as driver:

        def find(selector):
            wait = WebDriverWait(driver, 30, poll_frequency=0.02)
            return wait.until(lambda _: driver.find_elements(By.CSS_SELECTOR, selector))

        def look():
            return driver.execute_script(f"return ({WHEN_READY})()")

        driver.set_window_size(500, 800)
        driver.get(server.url)
        resume = find(f"a[href='{address}']")[0]
        driver.execute_script(WATCH)
        for theme, (colour, _) in COLOURS.items():
            assert driver.execute_script(BACKGROUND_IN, theme) == colour
        resume.click()
        chosen = []
        while not (seen := look())["over"]:
            if offers := seen["offers"]:
                chosen.append(max(offers))
                find(".box[aria-disabled=false]")[offers.index(max(offers))].click()
                find(".enter[aria-disabled=false]")[0].click()
                find(".tray:not(:has([data-thrown])), dialog.ending")
            else:
                find(".throw")[0].click()
                find(".box[aria-disabled=false]")

        assert len(chosen) == 12
        assert find(".card-total b")[0].get_property("textContent") == str(sum(chosen))
        find("dialog.ending a[href$='/review']")[0].click()
        assert find(".review .chart path")
        assert driver.execute_script("return errors") == []


@pytest.mark.app
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_the_app_plays_hints_and_solves_with_its_host_stopped(engine, host):
    with engine() as driver:

        def find(selector, text=""):
            shown = "return [...document.querySelectorAll(arguments[0])].map(n => n.textContent)"
            try:
                WebDriverWait(driver, 120, poll_frequency=0.1).until(
                    lambda _: any(text in each for each in driver.execute_script(shown, selector))
                )
            except TimeoutException:
                pytest.fail(f"No {selector} in: {driver.find_element(By.TAG_NAME, 'body').text}")
            return driver.find_element(By.CSS_SELECTOR, selector)

        def reload():
            """WebDriver's own refresh may be a forced one, which skips the service worker."""
            address = driver.current_url
            driver.get("about:blank")
            driver.get(address)

        driver.set_window_size(500, 800)
        driver.get(host.url)
        find(".device", "Ready to play with no network")
        host.stop()
        reload()
        find("a[href='/new/yacht']").click()
        find(".setup-go button").click()
        find(".throw[aria-disabled=false]").click()
        find(".box[aria-disabled=false]")
        reload()
        find(".box[aria-disabled=false]")
        find("[aria-keyshortcuts=A]").click()
        find(".note", "Best is")
        driver.set_script_timeout(120)
        ask = f"return {MODULE}('lib/api.js').then(api => api.call(...arguments))"
        solved = driver.execute_script(
            ask, "perfect_play", {"game": "yacht", "rules": {"bonus": 35}}
        )
        assert solved["value"] == pytest.approx(180.416117, abs=2e-3)


@pytest.mark.parametrize("lack", ["container-type", "dvh", ":has"])
@pytest.mark.slow
def test_a_browser_that_is_too_old_is_told_so(browser, server, lack):
    with device(browser, server.url) as context:
        page = context.new_page()
        page.add_init_script(f"CSS.supports = (...asked) => !asked.join().includes('{lack}')")
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto("/", wait_until="networkidle")
        expect(page.get_by_text("This browser is too old for Rollwise")).to_be_visible()
        expect(page.get_by_text("needs iOS 16 or later")).to_be_visible()
        assert [url for url in asked if "/api/" in url or "/screens/" in url] == []
