"""Friends at one table from several devices, and dice that they can check."""

import hashlib
import hmac
import json
import random
import re

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.driving import (
    DESKTOP,
    button,
    check_dice,
    from_menu,
    go,
    join,
    log_of,
    on_server,
    play_one_move,
    post,
    told,
)
from tests.server.clients import eventually, http

pytestmark = pytest.mark.server

YOUR_TURN = re.compile("^● Your turn")


@pytest.fixture
def host(visit):
    """Ana, in the lobby of a short game of Pig."""

    def open_lobby(coaching=False):
        page = visit("/history")
        seats = [{"name": "Ana"}, {"open": True}]
        body = {"game": "pig", "rules": {"goal": 10}, "seats": seats, "coaching": coaching}
        go(page, f"/t/{post(page, '/tables', body)['id']}")
        expect(page.get_by_role("heading", name="Waiting for 1 player")).to_be_visible()
        return page

    return open_lobby


def finish(*pages):
    while not (table := on_server(pages[0]))["over"]:
        page = pages[table["to_move"]]
        expect(page.locator(".side .log li")).to_have_count(len(told(page)))
        expect(page.locator(".throw")).to_be_enabled()
        with page.expect_response("**/moves"):
            play_one_move(page)


@pytest.mark.slow
def test_friends_finish_a_game_and_go_on_to_a_rematch(host, visit, console):
    console.expect("422")
    ana = host()
    link = ana.get_by_label("The table's link").input_value()
    expect(ana.locator(".caveat")).to_contain_text("rollwise serve --host 0.0.0.0")
    button(ana, "Copy").click()
    expect(ana.locator("#toast")).to_have_text("Link copied.")

    ben = join(visit(link, DESKTOP), "ana")
    expect(ben.get_by_role("alert")).to_contain_text("Two seats are called")
    join(ben, "<b>Ben")
    expect(ana).to_have_title(YOUR_TURN)
    expect(ben).to_have_title("Pig · Rollwise")
    expect(ana.locator(".presence[data-here]")).to_have_count(2)
    watcher = visit(link)
    expect(watcher.locator("#bar")).to_contain_text("Watching")
    for page in (ben, watcher):
        expect(button(page, "Roll")).to_be_disabled()
        expect(button(page, "Hint")).to_have_count(0)
        expect(page.locator(".chance")).to_have_count(0)

    button(ana, "Roll").click()
    expect(watcher.locator(".told")).to_contain_text("Ana rolled")
    finish(ana, ben)
    for page in (ana, ben, watcher):
        assert check_dice(page).startswith("The dice check out")
        assert log_of(page) == told(page)
    assert all(on_server(ana)["dice"]["entropy"])

    button(ben, "Rematch").click()
    expect(ana.locator(".ending")).to_contain_text("Ben asked for a rematch")
    assert ana.url == link
    for page in (ana, watcher):
        page.get_by_text("Go to the rematch").click()
    for page in (ana, ben, watcher):
        expect(page).not_to_have_url(link)
        expect(page.locator(".player-panel .name")).to_have_text(["<b>Ben", "Ana"])
    expect(ben).to_have_title(YOUR_TURN)
    eventually(lambda: all(on_server(ana)["dice"]["entropy"]))


@pytest.mark.slow
def test_the_check_names_whatever_was_altered(host, visit):
    ana = host()
    ben = join(visit(ana.url), "Ben")
    expect(ana).to_have_title(YOUR_TURN)
    finish(ana, ben)

    def checked_after(change):
        record = on_server(ana, "/record")
        change(record)
        ana.route("**/record", lambda route: route.fulfill(body=json.dumps(record)), times=1)
        return check_dice(ana)

    def alter_a_die(record):
        record["events"][0]["dice"][0] = record["events"][0]["dice"][0] % 6 + 1

    other = {"seed": "00" * 32, "commitment": hashlib.sha256(bytes(32)).hexdigest()}
    assert re.search(r"Die 1 \(event 1, Ana\) is a \d, but", checked_after(alter_a_die))
    assert "does not match" in checked_after(lambda record: record["dice"].update(other))
    assert "left out" in checked_after(lambda record: record["dice"].update(entropy=["", ""]))
    assert "was changed" in checked_after(lambda record: record["dice"]["entropy"].reverse())
    assert "for a bot" in checked_after(lambda record: record["seats"][1].update(bot="best"))
    assert "showed" in checked_after(lambda record: record["events"].clear())


def test_seats_change_hands(host, visit):
    ana = host(coaching=True)
    ben = visit(ana.url)
    expect(ben.locator(".lobby")).to_contain_text("Coaching is on")
    join(ben, "Ben")
    expect(button(ben, "Hint")).to_be_visible()

    from_menu(ben, "Leave my seat")
    button(ben, "Leave").click()
    expect(ana.locator(".player-panel").last).to_contain_text("bot stands in")
    button(ben, "Take my seat back").click()
    expect(ana.locator(".told")).to_contain_text("Ben")
    expect(ana.locator(".presence[data-here]")).to_have_count(2)

    from_menu(ana, "Move to another device")
    link = ana.get_by_label("Your seat's private link").input_value()
    address = ana.url
    ana.close()
    expect(ben.locator(".player-panel").first).to_contain_text("not connected")
    tablet = visit(link, DESKTOP)
    expect(tablet).to_have_title(YOUR_TURN)
    assert tablet.url == address

    button(ben, "Let a bot play").click()
    button(ben.get_by_role("dialog"), "Let a bot play").click()
    expect(tablet.locator("#spoken")).to_contain_text("The others are waiting")
    expect(ben.locator(".side .log")).to_contain_text("Ana's stand-in rolled")
    assert on_server(ben)["seats"][0]["away"]


def test_a_dropped_connection_misses_nothing_and_repeats_nothing(host, visit, console):
    console.expect("net::ERR_")
    ana = host()
    ben = join(visit(ana.url), "Ben")
    expect(ben.locator(".pig")).to_be_visible()
    ben.context.set_offline(True)
    expect(ben.locator("#outage")).to_be_visible()
    button(ana, "Roll").click()
    expect(ana.locator(".told")).to_contain_text("Ana rolled")
    ben.context.set_offline(False)
    expect(ben.locator(".told")).to_contain_text("Ana rolled")
    expect(ben.locator("#outage")).to_be_hidden()
    assert log_of(ben) == told(ben)


def test_the_lobby_draws_the_links_code_and_can_seat_a_bot(host):
    ana = host()
    code = segno.make_qr(ana.url, error="m").matrix
    drawn = ana.locator(".qr path").evaluate(
        """(path, size) => Array.from({ length: size }, (_, y) => Array.from({ length: size },
           (_, x) => +path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))))""",
        len(code),
    )
    assert drawn == [list(row) for row in code]
    button(ana, "Seat a bot").click()
    button(ana.get_by_role("dialog"), "Seat a bot").click()
    expect(ana.locator(".player-panel .name")).to_have_text(["Ana", "Computer"])


def test_a_lost_answer_to_join_loses_no_seat(host, visit, console):
    console.expect("net::ERR_")
    ben = visit(host().url)

    def lose_the_answer(route):
        http.post(route.request.url, json=route.request.post_data_json)
        route.abort()

    ben.route("**/join", lose_the_answer, times=1)
    join(ben, "Ben")
    expect(button(ben, "Undo")).to_be_visible()
    assert on_server(ben)["yours"] == [1]


def test_a_watcher_asks_for_their_seat_and_gets_it_with_a_tap(host, visit):
    ana = host()
    in_chat_app = join(visit(ana.url), "Ben")
    expect(ana).to_have_title(YOUR_TURN)
    in_chat_app.close()
    ben = visit(ana.url)
    button(ben, "That’s me").click()
    button(ana, "Allow").click()
    expect(ben.locator("#toast")).to_have_text("The seat is yours.")
    assert on_server(ben)["yours"] == [1]


def test_a_seat_link_asks_before_doubling_up_and_is_retried(host, visit, console):
    console.expect("net::ERR_")
    ana = host()
    ben = join(visit(ana.url), "Ben")
    expect(ana).to_have_title(YOUR_TURN)
    from_menu(ana, "Move to another device")
    link = ana.get_by_label("Your seat's private link").input_value()
    ben.goto(link)
    button(ben, "Keep only mine").click()
    expect(ben.locator(".pig")).to_be_visible()
    assert on_server(ben)["yours"] == [1]
    ben.route("**/claim", lambda route: route.abort(), times=1)
    ben.goto(link)
    button(ben, "Play both here").click()
    expect(ben).to_have_title(YOUR_TURN)
    from_menu(ben, "Leave Ben’s seat")
    button(ben, "Leave").click()
    expect(button(ben, "Take my seat back")).to_be_visible()
    assert [seat["away"] for seat in on_server(ben)["seats"]] == [False, True]


def test_a_seat_left_elsewhere_is_not_taken_for_ones_own(host, visit):
    ana = host()
    expect(ana.locator(".lobby")).to_contain_text("this link lapses on")
    from_menu(ana, "Move to another device")
    tablet = visit(ana.get_by_label("Your seat's private link").input_value())
    ana.keyboard.press("Escape")
    from_menu(tablet, "Leave my seat")
    button(tablet, "Leave").click()
    join(tablet, "Cy")
    expect(ana.locator(".lobby-seats li").first).to_contain_text(re.compile("Cy.*onnected"))
    assert ana.evaluate("JSON.parse(localStorage['rollwise:witnessed'])[0].own") == {}


def test_a_waiting_game_is_marked_and_can_be_put_away(host, visit):
    ana = host()
    ben = join(visit(ana.url), "Ben")
    expect(ana).to_have_title(YOUR_TURN)
    for page, turn in ((ana, "Your turn"), (ben, "Ana’s turn")):
        go(page, "/history")
        expect(page.locator(".entry-turn")).to_have_text(turn)
    button(ben, "Put away").click()
    ben.get_by_role("dialog").get_by_role("button", name="Put away").click()
    expect(ben.get_by_role("link", name="Choose a game")).to_be_focused()


def test_our_sha256_and_hmac_agree_with_pythons(visit):
    noise = random.Random(6).randbytes
    cases = [(noise(length * 7 % 150), noise(length)) for length in range(200)]
    digests = visit("/history").evaluate(
        """async cases => {
          const { sha256, hmac, toHex, fromHex } = await import("/static/table/sha256.js");
          return cases.map(pair => pair.map(fromHex))
            .map(([key, message]) => [sha256(message), hmac(key, message)].map(toHex));
        }""",
        [[key.hex(), message.hex()] for key, message in cases],
    )
    assert digests == [
        [hashlib.sha256(message).hexdigest(), hmac.digest(key, message, "sha256").hex()]
        for key, message in cases
    ]
