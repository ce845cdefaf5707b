"""A game for a target, from the hint to the next game; a hinted zero; and saved rolls."""

import re

from playwright.sync_api import expect

from rollwise import Yacht
from tests.browser.driving import MODULE, button, on_server

KEPT = ("ones", "yacht", "choice")
SHORT = {"drop": [box.name for box in Yacht().ruleset.boxes if box.name not in KEPT]}
#: Counts confetti as it is thrown, because it does not stay.
WATCH_CONFETTI = """new MutationObserver(() => {
  window.confetti ||= Boolean(document.querySelector('.confetti'));
}).observe(document, { childList: true, subtree: true });"""


def last_move(visit, table, target):
    moves = ["roll", "score ones", "roll", "score yacht", "roll"]
    address = table("yacht", "Ana", "11123 12346 66654" * 2, moves, target=target, **SHORT)
    return visit(address, motion=True, script=WATCH_CONFETTI)


def score(page, box):
    button(page, re.compile(f"^{box}:")).click()
    page.locator(".enter").click()


def test_a_target_that_is_gone_is_said_to_be_and_gets_no_confetti(visit, table):
    page = last_move(visit, table, 60)
    expect(page.locator(".chance")).to_have_text("The target of 60 is out of reach.")
    button(page, "Hint").click()
    expect(page.locator(".note:visible")).to_contain_text(
        re.compile("out of reach. Best is .* points less")
    )
    score(page, "Choice")
    expect(page.locator(".ending")).to_contain_text("30, and missed the target of 60.")
    expect(page.locator(".account-words")).to_contain_text("the dice")
    assert not page.evaluate("window.confetti")
    button(page, "Play again").click()
    expect(page.locator(".chance")).to_contain_text("to reach 60")


def test_a_beaten_target_gets_confetti_and_moves_up(visit, table):
    page = last_move(visit, table, 25)
    score(page, "Choice")
    expect(page.locator(".ending")).to_contain_text("30, and reached the target of 25!")
    assert page.evaluate("window.confetti")
    button(page, "Play again").click()
    expect(page.locator(".chance")).to_contain_text("to reach 31")


def test_a_zero_is_questioned_unless_it_was_the_hint(visit, table):
    page = visit(table("yacht", "Ana", "22346" * 3, ["roll"], rolls=1, **SHORT))
    assert "score yacht" in on_server(page)["cautions"]
    score(page, "Yacht")
    button(page, "Go back").click()
    button(page, "Hint").click()
    expect(page.locator(".note:visible")).to_contain_text("Best is score 0 in yacht")
    page.locator(".enter").click()
    expect(button(page, "Yacht: 0")).to_be_visible()


def test_saved_rolls_are_counted_down_as_they_are_used(visit, table):
    moves = ["roll", "score ones", "roll", "keep", "keep"]
    page = visit(table("yacht", "Ana", 1, moves, saved_rolls=True, **SHORT))
    for left in ("2 rolls saved", "1 roll saved"):
        expect(page.locator(".card-saved")).to_have_text(left)
        page.locator(".throw").click()
    expect(page.locator(".card-saved")).to_have_text("0 rolls saved")


def test_an_estimate_is_never_about_a_bound(visit):
    said = visit("/").evaluate(f"""async () => {{
      const {{ marked, percent, roughly }} = await {MODULE}('lib/format.js');
      return [0.0001, 0.6, 0.9999].map((at) => [marked(false, percent(at)), roughly(at)].join());
    }}""")
    assert [each.replace("\u00a0", " ") for each in said] == [
        "≈ 1%,probably under 1%",
        "≈ 60%,about 60%",
        "≈ 99%,probably over 99%",
    ]
