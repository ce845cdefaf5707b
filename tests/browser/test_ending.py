"""An ending fits a small phone, whoever plays and whatever there is to tell."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, go, join, on_server, open_pad, post
from tests.browser.test_online import finish
from tests.browser.test_training import TWO_BOXES

FIRST = ["Marianne", "Christoph", "Christina", "Großmutter", "Großvater", "Wolfgang", "Mia", "민준"]
#: Each is as long as a name may be.
EIGHT = [f"{first} Müller-Lüdenscheidt-Hohenzollern"[:30] for first in FIRST]
GERMAN = """localStorage["rollwise:settings"] = '{"language": "de", "pace": "instant"}';"""
LANGUAGES = pytest.mark.parametrize(
    "script", ["", f"if (location.host) {GERMAN}"], ids=["en", "de"]
)

#: What is wrong with the ending's layout, in words.
FLAWS = """dialog => {
  const body = dialog.querySelector(".dialog-body"), flaws = [];
  if (body.scrollHeight > body.clientHeight) flaws.push(`${body.scrollHeight}px high`);
  if (body.scrollWidth > body.clientWidth) flaws.push("too wide");
  for (const node of dialog.querySelectorAll("h2, .dialog-body :is(li, p), button, a")) {
    const { top, bottom, left, right, height } = node.getBoundingClientRect();
    if (!height) continue;
    const seen = y => node.contains(document.elementFromPoint((left + right) / 2, y));
    if (left < 0 || right > innerWidth || !seen(top + 2) || !seen(bottom - 2))
      flaws.push(`hidden: ${node.textContent}`);
    if (node.matches("button, a") && height < 44) flaws.push(`small: ${node.textContent}`);
  }
  return flaws;
}"""


def fits(page, *parts):
    """Wait for these parts of the ending, and check that all of it is in view."""
    for part in parts:
        expect(page.locator(f".ending {part}").first).to_be_visible()
    assert page.locator(".ending").evaluate(FLAWS) == []


def card(extra, chance):
    return f"card 3 6 9 12 15 18 20 20 25 30 40 {chance} 50 {extra}"


def evening_of_eight(page, names=EIGHT):
    """Three pads, the last of which breaks every record."""
    for extra in (100, 100, 200):
        cards = [f"{at} {card(0 if at else extra, 30 - at)}" for at in range(len(names))]
        open_pad(page, "yacht", names, cards, rules="yahtzee")
    page.locator("#bar .tools button").first.click()


@LANGUAGES
def test_a_pad_of_eight_with_a_tally_and_three_records(visit, script):
    page = visit("/history", script=script)
    evening_of_eight(page)
    expect(page.locator(".new-records li")).to_have_count(3)
    fits(page, ".evening button", "li:nth-child(8) small", "a[href$='/review']")


def played_by_eight(table, last_die):
    moves = ["roll", "score ones"] * 8 + ["roll", "score choice"] * 8
    return table("yacht", EIGHT, "11123" * 8 + "22334" * 7 + f"2233{last_die}", moves, **TWO_BOXES)


@LANGUAGES
def test_a_played_game_of_eight_with_a_tally_records_and_the_sentence(visit, table, script):
    *_, last = [played_by_eight(table, die) for die in (5, 5, 6)]
    page = visit(last, script=script)
    expect(page.locator(".new-records li")).to_have_count(2)
    fits(page, ".evening button", ".account-words p:not(.working)")
    expect(page.locator(".account-words p")).to_have_count(1)
    expect(page.locator(".account-words p")).to_contain_text(EIGHT[-1])


@LANGUAGES
def test_a_tie_of_eight(visit, table, script):
    *_, last = [played_by_eight(table, 4) for _ in range(2)]
    fits(visit(last, script=script), ".evening button", ".account-words p:not(.working)")


@pytest.mark.server
def test_an_online_ending_with_an_offer_of_a_rematch(visit):
    ana = visit("/history")
    seats = [{"name": EIGHT[0]}, {"open": True}]
    go(
        ana,
        "/t/" + post(ana, "/tables", {"game": "pig", "rules": {"goal": 10}, "seats": seats})["id"],
    )
    ben = join(visit(ana.url), EIGHT[1])
    expect(ana.locator(".throw")).to_be_enabled()
    finish(ana, ben)
    button(ben, "Rematch").click()
    ana.evaluate(f"() => {{ {GERMAN} }}")
    ana.reload()
    fits(ana, ".caveat", ".account-words p:not(.working)")


def test_the_card_and_the_review_are_one_tap_away_and_the_rest_is_in_the_menu(visit):
    page = visit("/history")
    open_pad(page, "yacht", ["Ana"], [f"0 {card(0, 20)}"], rules="yahtzee")
    button(page, "Result").click()
    ending = page.locator(".ending")
    expect(ending.locator(".what-next :is(a, button)")).to_have_text(
        ["Review", "Score card", "Share", "Play again"]
    )
    assert on_server(page, "/accounts")["seats"][0]["luck_includes_play"]
    expect(ending.locator(".account-words")).to_be_hidden()
    button(page, "Score card").click()
    expect(ending).to_have_count(0)
    expect(page.locator("tfoot b")).to_be_in_viewport()
    button(page, "Menu").click()
    expect(button(page, "Record")).to_be_visible()
