"""The review, its puzzles, coach mode, statistics and advice."""

import re

import pytest
from playwright.sync_api import expect

from rollwise.match import Event
from rollwise.tables import bots, coaching
from tests.browser.driving import DESKTOP, button, from_menu, go, on_server, ready

#: Ana banks a timid 2, and so does Ben; then Ana goes out.
TIMID = {"dice": "2266", "moves": ["roll", "hold"] * 2 + ["roll", "roll", "hold"], "goal": 10}


def test_the_review_is_one_step_from_the_end_and_steps_through_the_game(visit, table):
    page = visit(table("pig", **TIMID), DESKTOP)
    page.get_by_role("link", name="Review").click()
    review = on_server(page, "/review")
    ana, ben = review["seats"]
    expect(page.locator(".sentence")).to_have_text(ana["sentence"])
    shown = [ana["expected"], ana["luck"], ana["gifts"], -ana["loss"], ana["result"]]
    amounts = page.locator(".account-sum b").all_inner_texts()
    assert [float(text.replace("−", "-").rstrip("%")) for text in amounts] == [
        round(100 * value, 1) for value in shown
    ]
    for mark in ("luck", "choice", "flag"):
        expect(page.locator(f".chart path.{mark}")).to_have_attribute("d", re.compile(r"^M\d"))
    page.get_by_text("The chart as a table").click()
    expect(page.locator("tbody tr")).to_have_count(7)

    expect(page.locator(".player-panel .score")).to_have_text(["14", "2"])
    page.locator(".highlight").first.click()
    expect(page.locator(".counter")).to_have_text("Move 2 of 7")
    expect(page.locator(".turn-score strong")).to_have_text("2")
    expect(page.locator(".verdict")).to_contain_text("Better: roll")
    expect(page.locator(".verdict")).to_contain_text(review["moves"][1]["reason"])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".player-panel .score")).to_have_text(["2", "0"])
    page.get_by_role("radio", name="Ben").check()
    expect(page.locator(".sentence")).to_have_text(ben["sentence"])


def test_a_mistake_is_retried_before_its_answer_is_seen(visit, table):
    address = table("yacht", "Ana", "33355", ["roll", "score full house"])
    page = visit(f"{address}/review")
    expect(page.locator(".verdict")).not_to_contain_text("Better")
    page.get_by_role("link", name="Retry 1 error").click()
    button(page, "Full house: would score 19").click()
    page.locator(".enter").click()
    expect(page.get_by_role("dialog")).to_contain_text("better by 1.85 points")
    expect(page.get_by_role("dialog")).not_to_contain_text("3 3 3")
    button(page, "Try again").click()
    for place in range(3):
        page.locator(".slot").nth(place).click()
    page.locator(".throw").click()
    expect(page.get_by_role("heading", name="That’s it!")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text("You found 0 of 1")
    assert on_server(page)["version"] == 2


def test_the_review_keeps_its_player_and_its_step(visit, table):
    page = visit(f"{table('pig', **TIMID)}/review?seat=0")
    page.get_by_role("radio", name="Ben").check()
    button(page, "First move").click()
    expect(button(page, "Previous move")).to_have_attribute("data-why", "This is the first move.")
    button(page, "Next move").click()

    def is_as_it_was():
        expect(page.get_by_role("radio", name="Ben")).to_be_checked()
        expect(page.locator(".counter")).to_have_text("Move 2 of 7")

    page.reload()
    is_as_it_was()
    page.get_by_role("link", name="Retry").click()
    button(page, "Answer").wait_for()
    page.go_back()
    is_as_it_was()


def test_puzzles_keep_their_place_and_a_solved_one_stays_solved(visit, table):
    address = table("pig", dice="2233", moves=["roll", "hold"] * 3, goal=25)
    page = visit(f"{address}/retry")
    button(page, "Roll").click()
    expect(page.get_by_role("heading", name="That’s it!")).to_be_visible()
    page.keyboard.press("Escape")
    page.reload()
    button(page, "Answer").click()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, "Next position").click()
    page.reload()
    expect(page.locator("#bar")).to_contain_text("Position 2 of 2")
    button(page, "Answer").click()
    expect(page.get_by_role("dialog")).to_contain_text("You found 1 of 2")
    page.reload()
    expect(page.locator(".note")).to_contain_text("You found 1 of 2")
    button(page, "Start again").click()
    expect(page.locator("#bar")).to_contain_text("Position 1 of 2")


@pytest.mark.server
def test_a_stand_ins_moves_are_the_bots(visit, table, room):
    address = table("pig", dice="2 3 44 1", moves=["roll", "hold"], goal=25)
    game = room.table(address.removeprefix("/t/"))
    game.commit(Event("away", 1), {"away": True})
    while game.bot_due:
        bots.move(game)
    page = visit(address)
    expect(page.locator(".player-panel").last.locator(".full")).to_have_text("bot stands in")

    go(page, f"{address}/review?seat=1")
    expect(page.locator(".account-sum")).to_contain_text("The stand-in bot")
    expect(page.locator(".account-sum")).not_to_contain_text("Own choices")
    expect(page.locator(".legend")).to_contain_text("Stand-in bot")
    expect(page.get_by_role("link", name="Retry")).to_have_count(0)
    moves = on_server(page, "/review")["seats"][1]["stand_in_moves"]
    expect(page.locator(".stand-in .full")).to_have_text(f"bot made {moves} moves")
    button(page, "Previous move").click()
    expect(page.locator(".verdict")).to_contain_text("The stand-in bot played")


@pytest.mark.server
def test_following_the_hint_is_no_fault(visit, table, room):
    address = table("yacht", dice=1)
    game = room.table(address.removeprefix("/t/"))
    while not game.row.over:
        game.move(game.coach.advise(game.match.state).best)
    seats = coaching.review(game).seats
    seat = max((0, 1), key=lambda at: seats[at].for_the_win)
    page = visit(f"{address}/review?seat={seat}")
    expect(page.locator(".account-sum .choice b")).to_have_text("0.0")
    expect(page.locator(".account-sum .for-the-win b")).to_contain_text(
        f"{seats[seat].for_the_win:.1f}"
    )
    expect(page.locator(".legend")).to_contain_text("Playing to win")
    expect(page.get_by_text("Not one error")).to_be_visible()


def test_the_coach_comments_and_a_hint_picks_the_dice(visit, table):
    page = visit(table("yacht", "Ana", "35353", ["roll"], coaching=True))
    expect(page.locator("#bar")).to_contain_text("Coach on")
    button(page, "Hint").click()
    expect(page.locator(".slot[aria-pressed=true]")).to_have_count(3)
    expect(page.locator(".note:visible")).to_contain_text("Best is keep 3 3 3")
    button(page, "Full house: would score 19").click()
    page.locator(".enter").click()
    expect(page.locator(".note:visible")).to_contain_text(re.compile("Inaccuracy.*1.85 points"))


def test_two_player_yacht_shows_the_win_chance_and_charts_it(visit, table):
    page = visit(table("yacht", dice="66666", moves=["roll", "score yacht"]))
    expect(page.locator(".chance")).to_have_text([re.compile(r"^≈(\d+%)about \1 to win")] * 2)
    from_menu(page, "Review so far")
    expect(page.get_by_role("heading", name="Win chance, in part estimated")).to_be_visible()
    expect(page.locator(".chart path.series")).to_have_count(1)


def test_statistics_leave_a_game_in_progress_as_it_was(visit, table):
    for _ in range(2):
        table("pig", **TIMID)
    page = visit(table("pig", dice="5", moves=["roll"], goal=25))
    from_menu(page, "Statistics")
    page.get_by_role("combobox").select_option(label="Ana · 2 games")
    expect(page.locator(".tiles div").nth(1)).to_have_text("Won20 lost")
    expect(page.locator(".trends .chart")).to_have_count(3)
    expect(page.get_by_role("img", name="2 of face 2, 0 of face 3")).to_be_visible()
    page.go_back()
    ready(page)
    expect(page.locator(".turn-score strong")).to_have_text("5")
    assert on_server(page)["version"] == 1


def test_advice_for_any_position(visit, console):
    console.expect("422")
    page = visit("/advice/yacht")
    advise, best = button(page, "Advise me"), page.locator(".ranking li").first
    advise.click()
    expect(page.locator("form .problem")).to_contain_text("dice")
    for face in "33355":
        button(page, face).tap()
    advise.click()
    expect(best).to_have_text("keep 3 3 3167.68best")
    assert best.locator("b").inner_text() == "Keep 3 3 3"

    # On the last turn, 19 in choice is a sure win by one point.
    page.get_by_label("Play to win").check()
    expect(best).to_have_count(0)
    for clear in button(page, "Select none").all():
        clear.click()
    page.get_by_role("group", name="Your open boxes").get_by_label("Choice").check()
    page.get_by_label("Your lead").fill("-18")
    advise.click()
    expect(best).to_contain_text("100%")

    go(page, "/advice/pig")
    page.get_by_label("Turn score").fill("30")
    advise.click()
    expect(best).to_contain_text("hold")
    go(page, "/advice/race")
    page.get_by_label("Your block").fill("7")
    advise.click()
    expect(page.locator("form .problem")).to_contain_text("No pawn rests on block 7")
