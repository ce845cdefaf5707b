"""The score pad for real dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, from_menu, go, on_server, open_pad, write

FOUR = ["Ana", "Ben", "Cleo", "Dev"]
SCROLL = "node => [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight]"
COUNT_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => { locks++; return { release: () => locks-- }; };"""


ONLY_AFTER_A_TAP = """window.locks = [];
navigator.wakeLock.request = async () => {
  if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
  locks.push({ released: false, release() {} });
  return locks.at(-1);
};"""
EIGHT = ["Grandma", "Grandpa", "Christopher", "Christina", "Mum", "Dad", "Maximilian", "Bo"]
CLIPPED = """cells => cells.filter(cell =>
  cell.scrollWidth > cell.clientWidth + 1 || cell.scrollHeight > cell.clientHeight + 1
).map(cell => cell.textContent)"""


def totals(page):
    return page.locator("tfoot b")


def saved(page):
    expect(page.locator("[data-kind=waiting]")).to_have_count(0)


def undo(page, offer):
    button(page, "Undo").click()
    button(page, offer).click()


def test_real_dice_lead_to_a_pad_with_two_taps_a_turn_and_a_mend(visit):
    page = visit("/new/yacht?rules=yatzy", script=COUNT_LOCKS)
    page.get_by_label("Real dice").check()
    for _ in FOUR[2:]:
        button(page, "Add a player").click()
    for number, name in enumerate(FOUR, 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    assert not page.evaluate("performance.getEntries().some(({ name }) => name.includes('/pad/'))")
    button(page, "Play").click()

    button(page, "Ana, Fives: open").click()
    expect(page.locator(".pad-values button")).to_have_text(["0", "5", "10", "15", "20", "25"])
    button(page, "15").dblclick()
    write(page, "Dev, Chance", "22")
    expect(totals(page)).to_have_text(["15", "0", "0", "22"])
    button(page, "Ana, Fours: open").press("ArrowDown")
    page.keyboard.press("Enter")
    button(page, "20").press("Enter")
    expect(button(page, "Ana, Fives: 20")).to_be_focused()
    expect(page.locator(".pad-sum td").first).to_have_text("43 to go")
    saved(page)
    assert on_server(page)["version"] == 3
    assert page.locator(".pad-sheet").evaluate(SCROLL) == [0, 0]
    assert page.evaluate("locks") == 1

    first = page.url
    page.get_by_role("link", name="Home").click()
    page.locator(".new-pad").wait_for()
    assert page.evaluate("locks") == 0
    page.get_by_role("button", name="New score pad: Yatzy").click()
    expect(page.locator("thead .name")).to_have_text(FOUR)
    assert page.url != first


@pytest.mark.server
@pytest.mark.slow
def test_entries_wait_out_a_lost_connection_and_reach_a_watcher(visit, console):
    console.expect("ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "409")
    page = visit("/history")
    address = open_pad(page, "yacht", FOUR[:2], ["0 yahtzee 50"], rules="yahtzee")
    watcher = visit("/history")
    # Any browser on the server's own machine would get the seats.
    watcher.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
    go(watcher, address)
    page.context.set_offline(True)
    write(page, "Ben, Ones", "3")
    write(page, "Ana, Fours", "20 ★ +100")
    expect(page.locator("[data-kind=waiting]")).to_have_text(["3", "20★"])
    page.context.set_offline(False)
    expect(totals(watcher)).to_have_text(["170", "3"])

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/moves", lose_the_answer, times=1)
    write(page, "Ben, Twos", "6")
    write(page, "Ben, Threes", "9")
    expect(totals(watcher)).to_have_text(["170", "18"])
    assert page.locator("#toast").text_content() == ""
    assert on_server(page)["version"] == 5
    button(watcher, "Ben, Chance: open").click(force=True)
    expect(watcher.locator("#toast")).to_have_text("You are watching this game.")


def test_the_coach_knows_the_card_and_the_review_grades_only_what_it_saw(visit):
    page = visit("/history")
    address = open_pad(page, "yacht", ["Ana"], ["0 threes 9"])
    button(page, "Ask the coach").click()
    page.get_by_role("radio", name="0").check()
    page.keyboard.type("33355")
    expect(page.locator(".pad-advice")).to_contain_text("full house", ignore_case=True)
    expect(page.get_by_role("dialog").get_by_role("button", name="Threes")).to_have_count(0)
    button(page, "Ones 0").click()
    write(page, "Ana, Fives", "Give the dice instead")
    page.keyboard.type("55512")
    expect(totals(page)).to_have_text(["24"])
    saved(page)
    go(page, f"{address}/review")
    expect(page.locator(".highlights li")).to_have_count(3)
    expect(page.locator(".highlights .grade")).to_have_count(2)
    expect(page.locator(".account-sum .luck dt")).to_have_text("Luck and play")


def test_pig_with_a_late_player_and_a_mend_after_the_end(visit):
    page = visit("/history")
    open_pad(page, "pig", FOUR[:2], goal=50)
    write(page, "Ana, turn 1", "23")
    button(page, "bust").click()
    from_menu(page, "Somebody joins or leaves")
    page.get_by_label("A new player’s name").fill("Cleo")
    button(page, "Add").click()
    page.get_by_role("button", name="Cleo, turn 1").click()
    page.get_by_label("Or type the points").fill("51")
    page.keyboard.press("Enter")
    expect(page.locator(".ending h2")).to_contain_text("Cleo")
    button(page, "Close").click()
    write(page, "Cleo, turn 1", "15")
    expect(totals(page)).to_have_text(["23", "0", "15"])
    expect(page.locator(".pad-next")).to_contain_text("Ana’s turn")


def test_a_name_added_after_the_end_is_taken_back_put_back_and_removed(visit):
    page = visit("/history")
    entries = ["0 choice 20", "1 choice 12", "0 mend choice 21"]
    open_pad(page, "yacht", FOUR[:2], entries, drop=["upper", "4k", "fh", "little", "big", "yacht"])
    from_menu(page, "Somebody joins or leaves")
    page.get_by_label("A new player’s name").fill("Cleo")
    button(page, "Add").click()
    expect(totals(page)).to_have_text(["21", "12", "0"])
    assert on_server(page)["over"]
    joined = "Cleo joined, and counts once their card is full."
    undo(page, f"Take back: {joined}")
    expect(totals(page)).to_have_text(["21", "12"])
    undo(page, f"Put back: {joined}")
    write(page, "Cleo, Choice", "30")
    expect(page.locator(".ending h2")).to_have_text("Cleo wins!")
    button(page, "Close").click()
    from_menu(page, "Somebody joins or leaves")
    button(page, "Remove Ben’s column").click()
    button(page, "Remove").click()
    expect(totals(page)).to_have_text(["21", "30"])
    button(page, "Result").click()
    expect(page.locator(".standings .name")).to_have_text(["Cleo", "Ana"])


def test_a_fifty_that_is_mended_in_late_asks_about_the_extra(visit):
    page = visit("/history")
    open_pad(page, "yacht", ["Ana"], ["0 fives 25", "0 yahtzee 0"], rules="yahtzee")
    write(page, "Ana, Yahtzee", "50")
    button(page, "Yes, add 100").click()
    expect(totals(page)).to_have_text(["175"])
    saved(page)
    write(page, "Ana, Fives", "25")
    saved(page)
    assert on_server(page)["scores"] == [75]


@pytest.mark.server
def test_the_screen_is_kept_awake_where_that_takes_a_tap(visit):
    page = visit("/history", script=ONLY_AFTER_A_TAP)
    open_pad(page, "pig", FOUR[:2])
    write(page, "Ana, turn 1", "10")
    assert page.evaluate("locks.length") == 1
    page.evaluate("locks[0].released = true")
    button(page, "bust").click()
    assert page.evaluate("locks.length") == 2


@pytest.mark.server
@pytest.mark.parametrize("seats", [5, 8])
def test_every_column_is_whole_on_a_phone_and_tells_its_player(visit, seats):
    page = visit("/history")
    for game, entry, rules in ("yacht", "yahtzee", {"rules": "yahtzee"}), ("pig", "99", {}):
        open_pad(page, game, EIGHT[:seats], [f"{seat} {entry}" for seat in range(seats)], **rules)
        expect(page.locator("thead .name").first).to_have_attribute("data-short", re.compile("G"))
        assert page.locator(".pad-sheet").evaluate(SCROLL)[0] == 0
        assert page.locator(".pad-sheet :is(th, td, button)").evaluate_all(CLIPPED) == []
        shown = "names => names.map(name => name.dataset.short ?? name.textContent)"
        assert len(set(page.locator("thead .name").evaluate_all(shown))) == seats


def test_a_pad_shows_win_chances_only_once_they_are_asked_for(visit):
    page = visit("/history")
    open_pad(page, "pig", ["Ana", "Ben"], ["0 12"], goal=25)
    on_server(page, "/chances")  # They are known, so nothing but the choice can keep them away.
    page.reload()
    expect(totals(page)).to_have_text(["12", "0"])
    expect(page.locator("tfoot")).not_to_contain_text("%")
    from_menu(page, "Show the win chances")
    expect(page.locator("tfoot td small")).to_have_text([re.compile(r"\d+%")] * 2)
    page.reload()
    expect(page.locator("tfoot")).to_contain_text("%")
    from_menu(page, "Hide the win chances")
    expect(page.locator("tfoot")).not_to_contain_text("%")
