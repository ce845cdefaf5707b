"""A served pad whose connection is lost: its entries are kept, shown, and sent once."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, from_menu, on_server, open_pad, write
from tests.browser.test_pad import totals, undo

pytestmark = pytest.mark.server

TWO = ["Ana", "Ben"]
FULL = (
    """Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };"""
)


@pytest.fixture
def page(visit, console):
    console.expect("ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "409", "422", "404")
    return visit("/history")


def moves(page, address):
    log = page.request.get(f"/api/tables/{address.removeprefix('/t/')}/log").json()
    return [f"{event['seat']} {event['move'] or event['kind']}" for event in log]


def all_sent(page):
    page.wait_for_function("() => !Object.keys(localStorage).some(key => key.includes('outbox'))")


def elsewhere(page, address, *entries):
    """Entries from another device that keeps the same pad, which has a connection."""
    path = f"/api/tables/{address.removeprefix('/t/')}"
    for entry in entries:
        seat, move = entry.split(" ", 1)
        body = {"version": page.request.get(path).json()["version"], "seat": int(seat)}
        assert page.request.post(f"{path}/moves", data=body | {"move": move}).ok


def lose_the_next_answer(page):
    """The next entry reaches the server, and then nothing more does."""

    def lose(route):
        route.fetch()
        page.route("**/api/**", lambda each: each.abort())
        route.abort()

    page.route("**/events*", lambda route: route.abort())
    page.reload()
    page.route("**/moves", lose, times=1)


def test_yacht_goes_on_and_another_page_sends_it_after_the_tab_is_closed(page):
    with page.expect_response("**/pad/rolls"):
        address = open_pad(page, "yacht", TWO, rules="yahtzee")
    page.context.set_offline(True)
    write(page, "Ana, Yahtzee", "50")
    write(page, "Ben, Threes", "9")
    write(page, "Ben, Threes", "12")
    write(page, "Ana, Fours", "20 ★ +100")
    write(page, "Ben, Chance", "Give the dice instead")
    page.keyboard.type("65432")
    expect(totals(page)).to_have_text(["170", "32"])
    expect(page.locator(".pad-note")).to_contain_text("5 entries wait, safe on this device.")
    context = page.context
    page.close()
    context.set_offline(False)
    (home := context.new_page()).goto("/")
    all_sent(home)
    assert moves(home, address) == [
        "0 score yahtzee 50",
        "1 score threes 9",
        "1 mend threes 12",
        "0 score fours 20 extra",
        "1 score chance 23456",
    ]


def test_pig_goes_on_and_undo_takes_back_only_what_it_names(page):
    address = open_pad(page, "pig", TWO, ["0 10", "1 12"], goal=40)
    expect(totals(page)).to_have_text(["10", "12"])
    page.context.set_offline(True)
    button(page, "bust").click()
    write(page, "Ben, turn 2", "30")
    expect(page.locator("#bar")).to_contain_text("The result follows")
    undo(page, "Take back: Ben, turn 2: 30")
    expect(page.locator(".pad-next")).to_contain_text("Ben’s turn")
    undo(page, "Take back: Ana, turn 2: bust")
    undo(page, "Take back: Ben banked 12, total 12.")
    expect(page.get_by_role("alert")).to_contain_text("needs the server")
    button(page, "Put back: Ana, turn 2: bust").click()
    write(page, "Ben, turn 2", "8")
    expect(totals(page)).to_have_text(["10", "20"])
    page.context.set_offline(False)
    all_sent(page)
    assert moves(page, address) == ["0 10", "1 12", "0 bust", "1 8"]


def test_undo_and_a_new_name_follow_an_entry_that_is_saved_while_they_are_open(page):
    address = open_pad(page, "pig", TWO, ["0 10"])
    expect(totals(page)).to_have_text(["10", "0"])
    page.context.set_offline(True)
    write(page, "Ben, turn 1", "9")
    write(page, "Ana, turn 2", "8")
    undo(page, "Take back: Ana, turn 2: 8")
    button(page, "Undo").click()
    page.context.set_offline(False)
    all_sent(page)
    button(page, "Take back: Ben, turn 1: 9").click()
    expect(totals(page)).to_have_text(["10", "0"])
    page.context.set_offline(True)
    button(page, "bust").click()
    from_menu(page, "Somebody joins or leaves")
    page.get_by_label("A new player’s name").fill("Cleo")
    button(page, "Add").dblclick()
    expect(page.get_by_text("The waiting entries have to be saved first.")).to_be_visible()
    page.context.set_offline(False)
    expect(totals(page)).to_have_count(3)
    assert moves(page, address) == ["0 10", "1 9", "1 undo", "1 bust", "2 join"]


def test_what_was_taken_back_is_put_back_in_order_whether_it_was_saved_or_not(page):
    address = open_pad(page, "pig", TWO, ["0 10"])
    expect(totals(page)).to_have_text(["10", "0"])
    page.context.set_offline(True)
    write(page, "Ben, turn 1", "9")
    undo(page, "Take back: Ben, turn 1: 9")
    page.context.set_offline(False)
    undo(page, "Take back: Ana banked 10, total 10.")
    undo(page, "Put back: Ana banked 10, total 10.")
    undo(page, "Put back: Ben, turn 1: 9")
    all_sent(page)
    assert moves(page, address) == ["0 10", "0 undo", "0 redo", "1 9"]


def test_two_tabs_send_the_same_throws_of_the_race_once(page):
    address = open_pad(page, "race", TWO)
    (other := page.context.new_page()).goto(address)
    expect(totals(other)).to_have_text(["0", "0"])
    page.context.set_offline(True)
    for throw in range(8):
        tab = (page, other)[throw // 2 % 2]
        expect(tab.locator("[data-kind=waiting]")).to_have_count(throw)
        tab.locator(".pad-next button").last.press("Enter")
    expect(totals(page)).to_have_text(["9", "9"])
    page.context.set_offline(False)
    all_sent(page)
    assert moves(page, address) == ["0 6", "1 6"] * 4


def test_an_entry_whose_answer_was_lost_is_not_made_again_after_a_reload(page):
    # Once the first is cleared, the pad looks as if it had not been.
    address = open_pad(page, "pig", TWO, ["0 bust", "1 5", "0 bust"])
    lose_the_next_answer(page)
    write(page, "Ana, turn 1", "Clear")
    expect(page.locator("#outage")).to_be_visible()
    elsewhere(page, address, "1 7")
    page.goto("about:blank")
    page.unroute_all()
    page.goto(address)
    all_sent(page)
    assert moves(page, address)[3:] == ["0 clear 1", "1 7"]


def test_an_entry_that_is_taken_back_unanswered_is_taken_back_on_the_server(page):
    address = open_pad(page, "pig", TWO, ["0 10"])
    lose_the_next_answer(page)
    write(page, "Ben, turn 1", "9")
    expect(page.locator("#outage")).to_be_visible()
    undo(page, "Take back: Ben, turn 1: 9")
    page.unroute_all()
    all_sent(page)
    assert moves(page, address) == ["0 10", "1 9", "1 undo"]


def test_what_others_entered_meanwhile_stands_and_a_refusal_is_shown_until_let_go(page):
    address = open_pad(page, "pig", TWO)
    expect(totals(page)).to_have_text(["0", "0"])
    page.context.set_offline(True)
    for cell, points in ("Ana, turn 1", "10"), ("Ben, turn 1", "12"), ("Ana, turn 2", "8"):
        write(page, cell, points)
    elsewhere(page, address, "0 10", "1 21")
    page.context.set_offline(False)
    for _ in "before a reload", "after":
        expect(page.locator(".refused p")).to_contain_text(["Ben, turn 1: 12"])
        page.reload()
    assert moves(page, address) == ["0 10", "1 21", "0 8"]
    expect(button(page, "Try again")).to_have_count(0)
    button(page, "Leave the pad as it is").click()
    all_sent(page)


@pytest.mark.parametrize("outage_is_known", [True, False])
def test_a_slip_of_the_back_arrow_leads_back_to_the_pad(page, outage_is_known):
    address = open_pad(page, "pig", TWO, ["0 5"])
    expect(totals(page)).to_have_text(["5", "0"])
    page.context.set_offline(True)
    if outage_is_known:
        write(page, "Ben, turn 1", "12")
        expect(page.locator("#outage")).to_contain_text("Cannot reach")
    for leave in page.locator("#bar a").first.click, page.go_back:
        leave()
        expect(page.locator("#toast")).to_contain_text("Cannot reach")
        page.wait_for_url(f"**{address}")
    if not outage_is_known:
        write(page, "Ben, turn 1", "12")
    expect(totals(page)).to_have_text(["5", "12"])
    page.context.set_offline(False)
    all_sent(page)
    assert moves(page, address) == ["0 5", "1 12"]
    expect(page.locator("#outage")).to_be_hidden()
    page.locator("#bar a").first.click()
    expect(page.locator(".game-cards")).to_be_visible()


def test_losing_the_connection_moves_no_cell_and_help_says_why_it_is_missing(page):
    open_pad(page, "yacht", TWO, rules="kniffel")
    cells = [page.get_by_role("button", name=f"Ben, {box}:") for box in ("Twos", "Chance")]
    places = [cell.bounding_box() for cell in cells]
    page.context.set_offline(True)
    write(page, "Ana, Threes", "9")
    expect(page.locator(".pad-note")).to_contain_text("1 entry waits")
    assert [cell.bounding_box() for cell in cells] == places
    button(page, "How to play").click()
    expect(page.locator("#toast")).to_contain_text("Cannot reach the server")


def test_the_same_points_without_my_extra_are_not_taken_for_my_entry(page):
    address = open_pad(page, "yacht", ["Ana"], ["0 yahtzee", "0 fours 8"], rules="yahtzee")
    expect(totals(page)).to_have_text(["58"])
    page.context.set_offline(True)
    write(page, "Ana, Chance", "20 ★ +100")
    elsewhere(page, address, "0 chance 20")
    page.context.set_offline(False)
    expect(page.locator(".refused")).to_contain_text("Ana, Chance: 20 ★")


def test_entries_for_a_deleted_pad_are_shown(page):
    address = open_pad(page, "pig", TWO)
    expect(totals(page)).to_have_text(["0", "0"])
    page.context.set_offline(True)
    write(page, "Ana, turn 1", "10")
    assert page.request.delete(f"/api/tables/{address.removeprefix('/t/')}").ok
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Not saved on the score pad")).to_be_visible()
    expect(page.locator(".new-pad")).to_be_visible()
    expect(page.locator(".refused")).to_contain_text("Ana, turn 1: 10")


def test_nothing_is_called_safe_that_the_browser_would_not_store(page):
    open_pad(page, "pig", TWO)
    expect(totals(page)).to_have_text(["0", "0"])
    page.evaluate(f"() => {{ {FULL} }}")
    page.context.set_offline(True)
    write(page, "Ana, turn 1", "10")
    expect(page.locator(".pad-note")).to_contain_text("keep the page open")
    assert "safe" not in page.locator("body").inner_text()
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    page.context.set_offline(False)
    expect(page.locator("[data-kind=waiting]")).to_have_count(0)
    assert on_server(page)["scores"] == [10, 0]
