"""Practice on the first day, and a game for a target with its standing."""

import re

from playwright.sync_api import expect

from rollwise import Yacht
from tests.browser.driving import button, go, on_server, play_to_the_end, post, send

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
    page.get_by_role("link", name="Review").click()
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
    expect(page.locator(".account-words")).to_contain_text("the dice")
    expect(page.locator(".ending")).not_to_contain_text(re.compile("perfect", re.IGNORECASE))
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".total-mark")).to_have_text("6")
    expect(page.locator(".standing p")).to_have_text("A perfect player almost always scores more.")


def a_card_filled_in_order(table, dice):
    moves = [move for box in Yacht().ruleset.boxes for move in ("roll", f"score {box.name}")]
    return table("yacht", "Ana", dice, moves)


def test_training_opens_on_the_game_that_is_played_and_practises_one_leak(visit, table):
    a_card_filled_in_order(table, 1)
    # Pig was chosen here once, but Ana does not play it.
    script = """localStorage["rollwise:train"] ??= '{"label": "Pig · to 100"}';"""
    page = visit("/train", script=script)
    card = page.locator(".level-card")
    expect(card.locator(".headline")).to_have_text(re.compile(r"about \d+ points, .* about 167\.$"))
    expect(card.get_by_text("rough guess")).to_be_hidden()
    card.get_by_text("Details").click()
    expect(card.get_by_text("rough guess")).to_be_visible()

    leak = page.locator(".error-kinds li").first
    title = leak.get_by_role("heading").inner_text()
    leak.get_by_role("link", name="Practise").click()
    expect(page.locator("#bar")).to_contain_text(title)
    button(page, "Answer").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Next best is .+ points. .+"))
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Back to training").click()
    expect(page.locator(".training-ways")).to_contain_text("0 of 1 puzzle learnt.")


def test_review_that_game_lands_on_the_move(visit, table):
    a_card_filled_in_order(table, 1)
    page = visit("/train")
    page.locator(".error-kinds").first.wait_for()
    [group] = send(page, "GET", "/stats")["body"]["players"][0]["groups"]
    step = group["leaks"][0]["example"]["step"]
    button(page, "My worst example").first.click()
    page.get_by_role("link", name="Review that game").click()
    expect(page.locator(".counter")).to_contain_text(f"Move {step + 1} of")
    expect(page.locator(".replay .board")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".counter")).to_be_in_viewport()


def test_pigs_grid_is_whole_and_readable_on_a_phone(visit):
    page = visit("/strategy/pig")
    cells = page.locator(".hold-grid td")
    expect(cells).to_have_count(400)
    assert cells.first.evaluate("cell => parseFloat(getComputedStyle(cell).fontSize)") >= 14
    assert page.locator(".hold-grid > div").evaluate("grid => grid.scrollWidth <= grid.clientWidth")
