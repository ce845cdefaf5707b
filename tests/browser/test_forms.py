"""Home, set-up, the rules page and the advice screen."""

import re

import pytest
from playwright.sync_api import expect

from rollwise.api.catalogue import describe_rules
from rollwise.games.options import Option
from tests.browser.driving import DESKTOP, button, go, on_server, post
from tests.server.clients import FRIENDS, Player


def radio(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def under(page, field):
    return page.locator(f"[data-field='{field}'] + .problem")


def hold_answers(page):
    """Keep back the server's checks of the rules, and give a function that lets them go."""
    held = []
    page.route("**/api/games/*/rules", lambda route: held.append(route))

    def let_go():
        page.evaluate("fetch('/healthz').then(() => {})")
        assert held
        for route in held:
            route.continue_()

    return let_go


def test_yatzy_is_two_taps_from_home_and_then_yachts_card_leads_to_it(visit):
    page = visit("/")
    expect(link(page, "Yahtzee")).to_be_in_viewport(ratio=1)
    link(page, "Yatzy").tap()
    expect(page.locator("h1")).to_have_text("Yatzy")
    expect(radio(page, "Yatzy")).to_be_in_viewport(ratio=1)
    real_dice, play = (
        page.get_by_label("Real dice").bounding_box(),
        button(page, "Play").bounding_box(),
    )
    assert real_dice["y"] + real_dice["height"] <= play["y"]
    button(page, "Play").tap()
    page.wait_for_url("**/t/*")
    assert on_server(page)["variant"] == "yatzy"
    go(page, "/")
    page.locator(".game-card").get_by_role("heading", name="Yacht").tap()
    expect(radio(page, "Yatzy")).to_be_checked()
    radio(page, "Yahtzee").check()
    expect(page.locator("h1")).to_have_text("Yahtzee")
    page.reload()
    expect(radio(page, "Yahtzee")).to_be_checked()


def test_the_rules_page_covers_every_rule_set(visit):
    page = visit("/rules/yacht")
    for name, words in [
        ("Yacht · clubhouse", "Bonus: 35"),
        ("Yahtzee", "Extra five"),
        ("Yatzy", "Two pairs"),
    ]:
        link(page, name).tap()
        expect(page.locator(".prose")).to_contain_text(words)
    link(page, "Set up a game").tap()
    expect(radio(page, "Yatzy")).to_be_checked()


@pytest.mark.parametrize(("press", "variant"), [("Yatzy", "yatzy"), ("usual", "yahtzee")])
@pytest.mark.server
def test_play_takes_what_was_chosen_however_slow_the_answer(visit, press, variant):
    page = visit("/new/yacht?rules=yahtzee")
    page.get_by_text("House rules").click()
    radio(page, "Free").check()
    expect(page.locator("summary").first).to_contain_text("free joker")
    let_go = hold_answers(page)
    button(page, "More").click()
    (button(page, "Use the usual rules") if press == "usual" else radio(page, press)).click()
    button(page, "Play").click()
    page.wait_for_url("**/t/*")
    let_go()
    assert on_server(page)["variant"] == variant


def test_a_message_sits_by_its_field_until_that_is_mended(visit, console):
    console.expect("422")
    page = visit("/new/yacht?rules=yahtzee")
    page.get_by_text("House rules").click()
    points = page.get_by_role("textbox", name="Full house")
    points.fill("")
    points.blur()
    expect(under(page, "full-house")).to_have_text(re.compile("Full house must .* not empty"))
    page.get_by_text("House rules").click()
    button(page, "Play").click()
    expect(points).to_be_focused()
    expect(page.locator(".problem")).to_be_in_viewport()
    page.get_by_label("Name of player 1").fill("Ana")
    expect(points).to_have_attribute("aria-invalid", "true")
    points.fill("30")
    expect(page.locator(".problem, [aria-invalid]")).to_have_count(0)
    points.blur()
    expect(page.locator("summary").first).to_contain_text("Yahtzee, full house 30")


def test_a_bad_name_or_goal_is_blamed_where_it_was_typed(visit, console):
    console.expect("422")
    page = visit("/new/pig")
    page.get_by_label("Name of player 1").fill("Ana")
    second = page.get_by_label("Name of player 2")
    for name, words in [("ana", "Two seats"), ("B" * 31, "at most 30")]:
        second.fill(name)
        expect(page.locator(".problem")).to_have_count(0)
        button(page, "Play").click()
        expect(under(page, "1")).to_contain_text(words)
        expect(second).to_be_focused()
    second.fill("Ben")
    page.get_by_text("House rules").click()
    page.get_by_label("Goal").fill("")
    button(page, "Play").click()
    expect(under(page, "goal")).to_contain_text("not empty")
    expect(page.locator(".problem")).to_have_count(1)


def test_no_black_holes_means_none(visit):
    page = visit("/new/race")
    page.get_by_text("House rules").click()
    page.get_by_label("Black holes").fill("")
    button(page, "Play").click()
    page.wait_for_url("**/t/*")
    assert on_server(page)["rules"]["holes"] == []


@pytest.mark.server
def test_advice_keeps_its_place_and_enter_asks(visit, console):
    console.expect("422")
    page = visit("/advice/yacht", DESKTOP)
    best, dice = page.locator(".ranking li").first, page.locator(".dice-input-dice")
    page.keyboard.press("Enter")
    expect(under(page, "dice")).to_have_text("Give the five dice on the table.")
    for face in "66662":
        button(page, face).click()
    expect(page.locator(".problem")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(best).to_contain_text("keep 6 6 6 6")

    # Asked before the new rules are answered, it waits for their boxes.
    page.get_by_role("checkbox", name="Ones").uncheck()
    let_go = hold_answers(page)
    button(page, "More").click()
    radio(page, "Yacht · clubhouse").check()
    page.keyboard.press("Enter")
    let_go()
    expect(best).to_contain_text("keep 6 6 6 6")
    page.unroute_all()
    page.get_by_label("Your upper subtotal").fill("3")
    page.keyboard.press("Enter")
    answer = best.text_content()

    def back():
        link(page, "Pig").click()
        page.get_by_label("Turn score").wait_for()
        page.go_back()

    for come_again in (page.reload, back):
        come_again()
        expect(best).to_have_text(answer)
        expect(dice).to_have_accessible_name("Dice: 6 6 6 6 2")
        expect(radio(page, "Yacht · clubhouse")).to_be_checked()
        expect(page.get_by_role("checkbox", name="Ones")).not_to_be_checked()
        expect(page.get_by_label("Your upper subtotal")).to_have_value("3")
    button(page, "Clear the position").click()
    page.keyboard.press("y")
    expect(dice).to_have_accessible_name("No dice yet")
    expect(page.get_by_role("checkbox", name="Ones")).to_be_checked()


@pytest.mark.server
def test_the_pad_starts_from_dice_already_typed(visit):
    page = visit("/")
    ask = """async faces => {
      window.thrown = (await import("/static/ui/dice-input.js")).askForDice(3, faces);
    }"""
    again = button(page, "Send these dice again")
    page.evaluate(ask, [1, 2, 3])
    again.click()
    assert page.evaluate("thrown") == [1, 2, 3]
    page.evaluate(ask, [1, 2, 3])
    button(page, "Erase a die").click()
    expect(again).to_be_disabled()
    button(page, "6").click()
    assert page.evaluate("thrown") == [1, 2, 6]


def test_every_game_that_waits_for_you_is_at_the_top_of_home(visit, table, server):
    page = visit("/history")
    for _ in range(5):
        Player(server, post(page, "/tables", {"game": "pig", "seats": FRIENDS})["id"]).friend()
    table("race")
    go(page, "/")
    expect(page.locator(".latest .entry")).to_have_count(5)
    expect(page.locator(".home-lists .entry")).to_contain_text(["race"])


@pytest.mark.server
def test_an_option_that_the_page_has_never_heard_of_gets_its_field(visit, console):
    console.expect("422")
    page = visit("/history")
    option = Option("bust_on", "number", "The face that ends a turn.", default=1)

    def add_the_option(route):
        checked = describe_rules("pig", {})
        checked["rule_fields"].append(option.field(None)._asdict())
        route.fulfill(json=checked)

    page.route("**/api/games/pig/rules", add_the_option)
    go(page, "/new/pig")
    page.get_by_text("House rules").click()
    expect(page.get_by_label("Bust on")).to_have_value("1")
    page.get_by_label("Bust on").fill("6")
    with page.expect_request("**/api/tables") as started:
        button(page, "Play").click()
    assert started.value.post_data_json["rules"]["bust_on"] == "6"
