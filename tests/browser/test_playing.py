"""Each game from the home page to its end, and what is special to each."""

import json
import re

import pytest
from playwright.sync_api import expect

from rollwise.games.yacht.named import named_rules
from tests.browser.driving import (
    DESKTOP,
    PHONE,
    button,
    close_ending,
    from_menu,
    log_of,
    on_server,
    play_to_the_end,
    ready,
    stop_the_clock,
    told,
)
from tests.server.clients import eventually


def dice_of(page):
    return "".join(page.locator(".slot .die").evaluate_all("dice => dice.map(d => d.dataset.face)"))


def kept_of(page):
    pressed = page.locator(".slot").evaluate_all("slots => slots.map(slot => slot.ariaPressed)")
    return [place for place, state in enumerate(pressed) if state == "true"]


GAMES = {
    "pig": {"seats": "Ana bot:easy", "dice": "65 1 66", "goal": 20},
    "race": {"seats": "Ana bot:easy", "dice": "66 45 6", "length": 5},
    "yacht": {"seats": "Ana"},
}


@pytest.mark.parametrize(
    "size", [PHONE, pytest.param(DESKTOP, marks=pytest.mark.slow)], ids=["phone", "desktop"]
)
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_ends_with_result_record_and_rematch(visit, table, size, game):
    given = GAMES[game] | {"seats": "Ana bot:easy"} if size is PHONE else GAMES[game]
    if game == "yacht" and size is DESKTOP:  # The phone taps through every turn.
        boxes = list(named_rules("classic").places)[:-2]
        given = given | {"moves": [move for box in boxes for move in ("roll", f"score {box}")]}
    page = visit(table(game, **given), size)
    play_to_the_end(page)
    ended = on_server(page)
    expect(page.get_by_role("heading", name=ended["result"])).to_be_visible()
    expect(page.locator(".account-words")).to_contain_text(re.compile("^Your .* the dice"))
    assert page.locator(".standings b").all_inner_texts() == [
        str(score) for score in sorted(ended["scores"], reverse=True) if len(ended["seats"]) > 1
    ]
    assert log_of(page) == told(page)

    with page.expect_download() as download:
        if game == "race":
            button(page, "Record").click()
        else:
            close_ending(page)
            from_menu(page, re.compile("^Record$"))
            button(page, "Result").click()
    assert re.fullmatch(r"\d{4}(_\d\d){4}(_\d+)?\.txt", download.value.suggested_filename)
    assert download.value.path().read_text().startswith("Ana\n")

    button(page, "Rematch" if len(ended["seats"]) > 1 else "Play again").click()
    expect(page).not_to_have_url(re.compile(ended["id"]))
    expect(button(page, "Result")).to_have_count(0)
    assert not ready(page)


def test_two_taps_from_home_to_rolling_and_back_to_resume(visit):
    page = visit("/")
    page.get_by_role("link", name="The 20x2 race").tap()
    button(page, "Play").tap()
    expect(page.locator(".player-panel .name")).to_have_text(["Player", "Computer"])
    expect(page.locator(".chance")).to_have_text([re.compile(r"^\d+% to win")] * 2)
    button(page, "Roll").tap()
    expect(page.locator(".side .log li")).to_have_count(2)
    address = page.url
    page.get_by_role("link", name="Home").tap()
    page.get_by_role("link", name="Resume").tap()
    expect(page).to_have_url(address)


def test_set_up_explains_mistakes_remembers_choices_and_keeps_names_as_text(visit, console):
    console.expect("422")
    page = visit("/new/pig")
    page.get_by_label("Name of player 1").fill("<b>Ben")
    page.get_by_label("Name of player 2").fill("<b>ben")
    button(page, "Play").click()
    expect(page.get_by_role("alert")).to_contain_text("Two seats are called")
    page.get_by_label("Name of player 2").fill("Ana")
    page.get_by_text("House rules").click()
    page.get_by_label("Goal").fill("5")
    page.get_by_label("Goal").blur()
    expect(page.locator(".fold .problem")).to_contain_text("from 10 to 1,000")
    page.get_by_label("Goal").fill("30")
    page.get_by_label("Coach").check()
    button(page, "Play").click()

    expect(page.locator("#bar")).to_contain_text("Coach on")
    expect(page.locator(".player-panel .name")).to_have_text(["<b>Ben", "Ana"])
    expect(page.get_by_text("Total score")).to_have_count(2)
    expect(page.get_by_text("Turn score")).to_be_visible()
    button(page, "How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("bank 30 points")

    page.goto("/new/pig")
    expect(page.get_by_label("Name of player 1")).to_have_value("<b>Ben")
    expect(page.get_by_label("Player 2 is")).to_have_value("person")
    expect(page.locator("summary")).to_contain_text("to 30")


def test_yacht_house_rules_follow_the_rule_set(visit):
    page = visit("/new/yacht?rules=classic")
    page.get_by_text("House rules").click()
    page.get_by_label("Little straight").fill("15")
    page.get_by_role("radio", name="Yahtzee").check()
    page.get_by_role("radio", name="Free").check()
    page.get_by_role("textbox", name="Full house").fill("30")
    button(page, "Remove player 2").click()
    button(page, "Play").click()
    expect(page.locator(".player-panel")).to_have_count(1)
    assert on_server(page)["variant"] == "yahtzee, free joker, full-house=30"


def test_pig_shows_what_a_one_lost_and_whose_turn_it_is(visit, table):
    page = visit(table("pig", dice="651 64", moves=["roll", "roll"], goal=10))
    expect(page.locator(".turn-score strong")).to_have_text("11")
    expect(button(page, "Hold to win")).to_be_enabled()
    button(page, "Roll").click()
    button(page, "Yes, do it").press("Enter")
    expect(page.locator(".lost")).to_have_text("11 lost")
    expect(page.locator(".turn")).to_have_text("Ben’s turn")
    expect(page.locator(".player-panel[aria-current=true] .name")).to_have_text("Ben")
    expect(button(page, "Hold")).to_be_disabled()


def test_hint_and_undo(visit, table):
    page = visit(table("pig", dice="222", moves=["roll"], goal=25))
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Hint").click()
    expect(page.locator(".note:visible")).to_contain_text("Best is roll")
    expect(page.locator(".suggested")).to_have_text("Roll")
    button(page, "Hold").click()
    expect(page.locator(".player-panel .score")).to_have_text(["2", "0"])
    expect(page.locator(".note:visible")).to_have_count(0)
    button(page, "Undo").click()
    expect(page.locator(".player-panel .score")).to_have_text(["0", "0"])
    from_menu(page, "Log of turns")
    expect(page.locator("dialog li").first).to_have_text("Ana took back the choice to hold.")


def test_a_pawn_walks_block_by_block_into_a_hole(visit, table):
    watch = """
    window.frames_ = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
      if (this.matches(".pawn")) frames_.push(Object.keys(frames).join("+"));
      return animate.call(this, frames, timing);
    };"""
    address = table("race", dice="66 61 21 6", moves=["roll"] * 6)
    page = visit(address, motion=True, pace="quick", script=watch)
    button(page, "Roll").click()
    expect(page.locator(".told")).to_contain_text("black hole on 7")
    assert page.evaluate("frames_") == ["translate"] * 3 + ["scale+rotate", "scale"]
    expect(page.locator(".taken text")).to_have_text(["Start", "1"])


def test_the_dice_that_were_tapped_stay_where_they_are(visit, table):
    page = visit(table("yacht", "Ana", "35313 462 55", moves=["roll"]))
    for place in (2, 4):
        page.locator(".slot").nth(place).tap()
    page.reload()
    ready(page)
    assert kept_of(page) == [2, 4]

    page.locator(".throw").tap()
    expect(page.locator(".told")).to_contain_text("kept 3 3")
    assert on_server(page)["scene"]["dice"] == [3, 4, 3, 6, 2]
    assert (dice_of(page), kept_of(page)) == ("46323", [2, 4])

    second = page.context.new_page()
    second.goto(page.url)
    ready(second)
    assert (dice_of(second), kept_of(second)) == ("46323", [2, 4])
    second.locator(".slot").nth(1).tap()
    second.locator(".throw").tap()
    for tab in (page, second):
        expect(tab.locator(".told")).to_contain_text("kept 3 3 6")
        assert dice_of(tab) == "56353"


def test_the_card_previews_and_guards_against_slips(visit, table):
    page = visit(table("yacht", "Ana", "33355", moves=["roll"], rules="yatzy"))
    expect(page.locator(".enter")).to_be_disabled()
    button(page, "Full house: would score 19").dblclick()
    button(page, "Ones: would score 0").tap()
    page.locator(".enter").tap()
    expect(page.get_by_role("dialog")).to_contain_text("That scores 0 in ones")
    button(page, "Go back").click()
    assert on_server(page)["steps"] == 1
    button(page, "Threes: would score 9").tap()
    page.locator(".enter").tap()
    expect(button(page, "Threes: 9")).to_be_disabled()
    expect(page.locator(".bonus")).to_contain_text("9 of 63")


def test_any_of_six_cards_is_one_tap_away_on_a_phone(visit, table):
    page = visit(table("yacht", "A B C D E F", "66661 12345", ["roll", "score sixes", "roll"]))
    expect(button(page, "Sixes: would score 0")).to_be_enabled()
    page.locator(".player-panel").first.tap()
    expect(page.get_by_role("group", name="Score card of A")).to_be_visible()
    expect(button(page, "Sixes: 24")).to_be_disabled()


def test_real_dice_are_tapped_in(visit, table):
    page = visit(table("pig", dice="real"))
    button(page, "4").tap()
    button(page, "6").tap()
    expect(page.locator(".turn-score strong")).to_have_text("10")
    button(page, "Undo").tap()
    expect(page.locator(".turn-score strong")).to_have_text("4")

    page.goto(table("yacht", "Ana", "real"))
    page.locator(".throw").tap()
    for name in ["2", "2", "6", "Erase a die", "2", "5", "5"]:
        button(page, name).click()
    expect(button(page, "Full house: would score 16")).to_be_enabled()


def test_a_bot_plays_at_a_human_pace_until_it_is_sped_up(visit, table):
    address = table("pig", "Ana bot:hold-at-20", "1 2222222222 3", goal=25)
    page = visit(address, pace="steady")
    pass_time = stop_the_clock(page)
    button(page, "Roll").click()
    expect(button(page, "Speed up")).to_be_enabled()
    eventually(lambda: on_server(page)["status"] != "bot")
    pass_time(2000)
    assert 1 <= len(log_of(page)) <= 3
    button(page, "Speed up").click()
    waited = 0
    while len(log_of(page)) < 12:
        pass_time(100)
        waited += 100
    # At the usual pace, the rest of this turn takes seven seconds.
    assert waited < 4000
    expect(page.locator(".turn")).to_have_text("Your turn")


@pytest.mark.server
def test_history_lists_and_deletes(visit, table, room):
    table("pig", dice="66", moves=["roll", "roll", "hold"], goal=10)
    page = visit("/history")
    expect(page.locator(".entry")).to_contain_text(re.compile(r"Winner:Ana12Ben0Pig · to 10"))
    button(page, "Delete").click()
    expect(page.get_by_text("No games yet.")).to_be_visible()
    assert room.history() == []


@pytest.mark.server
def test_the_menu_exports_the_game_or_says_why_not(visit, table, console):
    console.expect("429")
    page = visit(table("pig", moves=["roll"]))
    busy = {"status": 429, "json": {"detail": "Too many requests."}}
    page.route("**/record", lambda route: route.fulfill(**busy), times=1)
    from_menu(page, "Export the game")
    expect(page.locator("#toast")).to_have_text("Too many requests.")
    with page.expect_download() as download:
        from_menu(page, "Export the game")
    assert download.value.suggested_filename == f"rollwise-{on_server(page)['id']}.json"
    assert json.loads(download.value.path().read_text()) == on_server(page, "/record")
