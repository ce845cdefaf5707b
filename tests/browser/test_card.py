"""Yacht's card on a small phone, and the boards' keys and reasons."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import DESKTOP, LANDSCAPE, PHONE, button, go, on_server, ready

RULE_SETS = ["classic", "yatzy", "yahtzee"]
ALIKE = ["Alexandra", "Alexander", "Christopher", "Christophe", "Ana", "Ben"]

OUT_OF_VIEW = """card => {
  const frame = card.getBoundingClientRect();
  return [...card.querySelectorAll(".box, .card-owner")].filter(box => {
    const { top, bottom, height } = box.getBoundingClientRect();
    const cut = top < frame.top - 1 || bottom > Math.min(frame.bottom, innerHeight) + 1;
    return height && (cut || box.scrollWidth > box.clientWidth);
  }).map(box => box.textContent);
}"""
SMALLEST_TEXT = """board => Math.min(...[...board.querySelectorAll("*")]
  .filter(node => node.offsetWidth && [...node.childNodes].some(child => child.data?.trim()))
  .map(node => parseFloat(getComputedStyle(node).fontSize)))"""


def out_of_view(page):
    return page.locator(".score-card").evaluate(OUT_OF_VIEW)


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE, DESKTOP], ids=["phone", "landscape", "desktop"])
@pytest.mark.slow
def test_the_whole_card_is_in_view_under_a_hint_and_in_the_review(visit, table, size):
    page = visit("/history", size)
    for rules in RULE_SETS:
        address = table("yacht", "Ana", "66666", ["roll"], coaching=True, rules=rules)
        go(page, address)
        ready(page)
        before = page.locator(".box").first.bounding_box()
        button(page, "Hint").click()
        expect(page.locator(".box[aria-pressed=true]")).to_be_in_viewport(ratio=0.99)
        assert out_of_view(page) == []
        assert page.locator(".board").evaluate(SMALLEST_TEXT) >= 12
        expect(
            page.locator(".score-card").get_by_text("Total").filter(visible=True)
        ).to_be_visible()
        if size is PHONE:
            assert page.locator(".box").first.bounding_box() == pytest.approx(before, abs=2)
        go(page, f"{address}/review")
        page.locator(".replay .board-area").evaluate("area => area.scrollIntoView()")
        assert out_of_view(page) == []


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE, DESKTOP], ids=["phone", "landscape", "desktop"])
def test_twenty_boxes_six_dice_and_eight_players_fit(visit, table, size):
    eight = [*ALIKE, "Cy", "Di"]
    page = visit(table("yacht", eight, "666666", ["roll"], rules="maxi-swedish", extra=50), size)
    ready(page)
    for selector, count in [("button.box", 20), (".slot", 6), (".player-panel", 8)]:
        expect(page.locator(selector)).to_have_count(count)
        for control in page.locator(selector).all():
            expect(control).to_be_in_viewport(ratio=0.99)
            sides = control.bounding_box()
            assert min(sides["width"], sides["height"]) >= 43
    assert out_of_view(page) == []


def test_six_real_dice_saved_rolls_and_boxes_in_order(visit, table):
    page = visit(table("yacht", "Ana", "real", rules="maxi-swedish", in_order=True))
    page.locator(".throw").tap()
    expect(button(page, "Erase a die")).to_be_in_viewport(ratio=1)
    page.keyboard.type("111234")
    expect(page.locator(".enter")).to_have_text("Score 3Ones")
    assert "Ones is next" in button(page, "Twos: open").get_attribute("data-why")
    page.keyboard.press("6")
    expect(page.locator(".slot").last).to_have_attribute("aria-pressed", "true")
    page.locator(".enter").tap()
    expect(page.locator(".card-owner")).to_contain_text("2 rolls saved")
    expect(page.locator(".throw")).to_have_text(re.compile("5 left"))


def test_a_card_may_lack_either_half(visit, table):
    page = visit("/history")
    for half in ("upper", "lower"):
        go(page, table("yacht", dice="12346", moves=["roll"], rules="clubhouse", drop=[half]))
        expect(page.locator(".card-section")).to_have_count(1)
        expect(page.locator("button.box [dir]").filter(visible=True)).to_have_count(6)
        assert out_of_view(page) == []


def test_a_card_that_must_scroll_says_so_and_shows_the_hinted_box(visit, table):
    tiny = PHONE | {"viewport": {"width": 320, "height": 380}}
    page = visit(table("yacht", "Ana", "66666", ["roll"], rules="yatzy"), tiny)
    expect(page.get_by_text("More ↓")).to_be_visible()
    button(page, "Hint").click()
    expect(page.locator("[data-box=yatzy][aria-pressed=true]")).to_be_in_viewport(ratio=0.95)
    expect(page.get_by_text("More ↓")).to_be_hidden()


def test_upper_boxes_stand_apart_and_like_names_differ(visit, table):
    page = visit(table("yacht", ALIKE, rules="yatzy"))
    expect(page.locator(".upper .box")).to_have_count(7)
    expect(page.locator(".upper .box").last).to_contain_text("Bonus 50")
    expect(page.locator(".lower .box").first).to_contain_text("One pair")
    for seat, ending in enumerate(["ra", "er", "r"]):
        name = page.locator(".player-panel .name").nth(seat)
        expect(name).to_have_attribute("data-short", re.compile(f"…{ending}$"))
        expect(page.locator(".player-panel").nth(seat)).to_have_accessible_name(f"{ALIKE[seat]} 0")
    page.locator(".player-panel").nth(1).tap()
    expect(page.locator(".card-owner .name")).to_have_text("Alexander")


def test_the_game_ends_on_the_winners_card(visit, table):
    boxes = "ones twos threes fours fives sixes four-of-a-kind full-house little-straight"
    boxes = [*boxes.split(), "big-straight", "choice", "yacht"]
    moves = [move for box in boxes for move in ["roll", f"score {box}"] * 2]
    address = table("yacht", dice="66666 11223" * 12, moves=moves)
    page = visit("/history")
    for screen in (address, f"{address}/review"):
        go(page, screen)
        expect(page.locator(".card-owner")).to_contain_text("AnaWinnerTotal")


@pytest.mark.server
def test_space_rolls_however_the_last_move_was_made(visit, table):
    page = visit(table("yacht", dice="12346" * 9, moves=["roll"]), DESKTOP)

    def press(*keys):
        ready(page)
        steps = on_server(page)["steps"]
        with page.expect_response("**/moves"):
            for key in keys:
                page.keyboard.press(key)
        ready(page)
        assert on_server(page)["steps"] == steps + 1
        return on_server(page)["event"]["text"]

    assert "in ones" in press("ArrowDown", "Enter")
    assert "Ben rolled" in press("Space")
    assert "rolled" in press("Space")
    assert "rolled" in press("ArrowDown", "Space")
    button(page, "Twos: would score 2").click()
    assert "in twos" in press("Enter")
    press("Space")
    page.locator(".slot").first.click()
    assert "kept 1 and" in press("Space")

    go(page, table("pig", dice="2345", moves=["roll"]))
    button(page, "Hold").focus()
    assert "held" in press("Enter")
    assert "rolled 3" in press("Space")
    assert "rolled 4" in press("Space")


def test_a_control_that_is_off_has_its_reason(visit, table):
    def says(control, reason):
        expect(control).to_be_disabled()
        assert reason in control.get_attribute("data-why")

    page = visit(table("yacht", "Ana", "12346" * 4, ["roll", "score ones"]))
    ready(page)
    for control in (".enter", ".slot", "[data-box=twos]"):
        says(page.locator(control).first, "Roll first")
    says(button(page, "Ones: 1"), "already filled")
    page.locator(".throw").tap()
    expect(page.locator(".slot").first).to_be_enabled()
    says(page.locator(".enter"), "Choose a box")
    for slot in page.locator(".slot").all():
        slot.tap()
    says(page.locator(".throw"), "Every die is kept")

    go(page, table("yacht", dice="12346" * 3, moves=["roll", "keep", "keep"]))
    ready(page)
    for control in (".throw", ".slot"):
        says(page.locator(control).first, "No rolls left")
    page.locator(".player-panel").last.tap()
    says(button(page, "Ones: open"), "This is Ben’s card")

    go(page, table("pig"))
    ready(page)
    says(button(page, "Hold"), "Nothing to hold")
