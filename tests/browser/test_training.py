"""Practice on the first day, and a game for a target with its standing."""

import re

from playwright.sync_api import expect

from tests.browser.driving import button, go, on_server, play_to_the_end, post

TWO_BOXES = {"drop": ["twos", "threes", "fours", "fives", "sixes", "four-of-a-kind", "full-house",
                      "little-straight", "big-straight", "yacht"]}  # fmt: skip


def test_practice_needs_no_history_and_outlives_a_reload(visit):
    page = visit("/")
    page.get_by_role("link", name="Training").click()
    expect(page.locator(".level-card")).to_contain_text("Finish a game")
    page.get_by_role("link", name="Practise").click()
    dialog, found = page.get_by_role("dialog"), 0
    for number in range(1, 6):
        expect(page.locator("#bar")).to_contain_text(f"Position {number} of 5")
        if number == 3:
            position = page.locator(".board").inner_text()
            page.reload()
            expect(page.locator(".board")).to_have_text(position, use_inner_text=True)
        button(page, re.compile("^Hold")).click()
        if dialog.get_by_role("heading").inner_text() == "Not quite":
            button(page, "Try again").click()
            button(page, "Roll").click()
        else:
            found += 1
        expect(dialog).to_contain_text("That’s it!")
        if number < 5:
            button(dialog, "Next position").click()
    expect(dialog).to_contain_text(f"You found {found} of 5")
    kept = post(page, "/games/pig/practice", {"count": 1})["progress"]
    assert (kept["tries"], kept["right"]) == (5, found)


def test_a_lone_player_aims_past_their_record_and_sees_where_they_stand(visit, table, console):
    console.expect("422")
    record = table(
        "yacht", "Ana", "11123 66654", ["roll", "score ones", "roll", "score choice"], **TWO_BOXES
    )
    page = visit(record)
    expect(page.locator(".standing p")).to_have_text(
        on_server(page, "/standing")["standing"]["seats"][0]["sentence_you"]
    )
    expect(page.locator(".total-mark")).to_have_text("30")

    house = page.evaluate("rules => btoa(JSON.stringify(rules))", TWO_BOXES)
    go(page, f"/new/yacht?house={house}")
    expect(page.get_by_label("Play for a target")).to_be_hidden()
    button(page, "Remove player 2").click()
    page.get_by_label("Name of player 1").fill("Ana")
    page.get_by_label("Play for a target").check()
    target = page.get_by_label("Your record is 30.")
    expect(target).to_have_value("31")
    target.fill("lots")
    button(page, "Play").click()
    expect(target).to_have_attribute("aria-invalid", "true")
    target.fill("28")
    page.reload()
    expect(target).to_have_value("28")
    button(page, "Play").click()
    expect(page.locator(".chance")).to_contain_text("% to reach 28")
    play_to_the_end(page)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".charts")).to_contain_text("Chance of 28 or more")
    expect(page.locator(".standing")).to_contain_text("perfect")


def test_only_the_review_says_that_a_card_is_far_below_perfect_play(visit, table):
    moves = ["roll", "score ones", "roll", "score choice"]
    page = visit(table("yacht", "Ana", "66666 11112", moves, **TWO_BOXES))
    expect(page.locator(".total-mark")).to_have_text("6")
    expect(page.locator(".standing p")).to_have_count(0)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".standing p")).to_have_text("A perfect player almost always scores more.")
