"""The day's game, a friend's link, the scoreboard, and Home for somebody who is back."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.book import Device
from tests.browser.driving import button, go, play_one_move, play_to_the_end, post, ready
from tests.challenges.playing import tried

SHORT_PIG = {"goal": 20}


def link(page, name):
    return page.get_by_role("link", name=name)


@pytest.mark.slow
def test_a_friends_link_is_played_unseen_and_then_compared(visit):
    ana = Device()
    sent = ana.challenge_outcome(tried(ana, "<b>Ana", "yahtzee", "cabin"))
    page = visit("/")
    go(page, f"/challenge?link={sent['link']}")
    expect(page.get_by_text(f"<b>Ana scored {sent['result']['total']} with")).to_be_visible()
    assert "rw_" not in page.url
    expect(page.locator(".scoreboard a")).to_have_count(0)
    page.get_by_label("Who plays?").fill("Ben")
    button(page, "Play").dblclick()
    play_one_move(page)
    ready(page)
    for closed in ("Hint", "Undo"):
        expect(button(page, closed)).to_have_count(0)
    page.reload()
    play_to_the_end(page)
    expect(page.locator("dialog.ending")).to_contain_text("Perfect play scored")
    link(page, "Compare").click()
    expect(page.locator(".side-by-side thead")).to_contain_text("Ben<b>Ana")
    expect(page.get_by_text("The games parted in turn 1")).to_be_visible()
    expect(page.locator("td.parted")).to_have_count(2)
    link(page, "Scoreboard").last.click()
    expect(page.locator(".scoreboard tbody tr")).to_have_count(3)
    expect(button(page, "Play again (it does not count)")).to_be_visible()


def test_a_damaged_link_says_so(visit, console):
    console.expect("422")
    page = visit("/")
    go(page, "/challenge?link=rw_eNp1kLkOQiEQ")
    expect(page.get_by_text("cut short or damaged")).to_be_visible()


def test_home_leads_a_returning_player_to_their_usual_game_and_the_days(visit, table):
    page = visit("/")
    expect(page.locator(".motto")).to_be_visible()
    expect(page.locator(".daily")).to_have_count(0)
    seats = [{"name": "Ana"}, {"bot": "easy"}]
    for game, rules, order in (("pig", SHORT_PIG, -1), ("pig", SHORT_PIG, 1), ("race", {}, 1)):
        post(page, "/tables", {"game": game, "rules": rules, "seats": seats[::order]})
    page.reload()
    usual = button(page, re.compile("^Play Pig"))
    expect(usual).to_contain_text("Ana, Easy bot · to 20")
    expect(page.locator(".motto")).to_have_count(0)
    for row in (page.locator(".latest"), usual, page.locator(".daily")):
        expect(row).to_be_in_viewport(ratio=1)
    usual.dblclick()
    ready(page)
    assert "to 20" in page.locator("#bar").inner_text()
    link(page, "Home").click()
    link(page, "Today’s dice: Pig").click()
    button(page, "Play").click()
    while not ready(page):  # Holding at once needs no confirmation, whatever the day's dice.
        hold = button(page, "Hold")
        (hold if hold.is_enabled() else page.locator(".throw")).click()
    button(page, "Share").click()
    text = page.get_by_label("Text to share").input_value()
    assert re.search(r"Ana (beat|lost to) the computer .*/challenge\?link=rw_", text, re.DOTALL)
    go(page, "/")
    expect(page.locator(".daily")).to_contain_text("1 day in a row.")
    page.locator(".daily a").click()
    expect(page.locator(".calendar .played")).to_contain_text(str(date.today().day))


@pytest.mark.slow
def test_a_code_is_typed_and_each_person_on_a_device_has_a_try(visit, console):
    console.expect("422")
    page = visit("/challenge/race")
    page.get_by_text("Other dice").click()
    page.get_by_label("A code, or a friend’s link").fill("class 7")
    button(page, "Open").click()
    expect(page.get_by_text("A code is 1 to 64")).to_be_visible()
    page.get_by_label("A code, or a friend’s link").fill("class-7")
    button(page, "Open").click()
    expect(page.locator("h1")).to_have_text("Challenge class-7")
    for count, name in enumerate(["Ana", "Ben"], start=1):
        page.get_by_label("Who plays?").fill(name)
        expect(button(page, "Play")).to_be_visible()
        page.get_by_label("Who plays?").press("Enter")
        play_to_the_end(page)
        link(page, "Scoreboard").click()
        expect(page.locator(".scoreboard tbody tr")).to_have_count(count)
    expect(page.locator(".scoreboard .place")).to_have_text(["1", "1"])
