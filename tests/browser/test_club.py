"""A family's phones in one club: on the plain page, the server's app, and a static host's."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from rollwise.offline.site.build import write as write_site
from tests.browser.conftest import AT_A_PERSONS_PACE, INSTANT
from tests.browser.driving import (
    button,
    device,
    go,
    join,
    on_server,
    open_pad,
    play_one_move,
    post,
    ready,
    write,
)
from tests.browser.static_app import PATIENCE, wait_until_kept
from tests.club.test_over_http import host_key
from tests.server.clients import eventually
from tests.server.serving import SHARED, Server

NO_NETWORK = "net::ERR_", "when fetching the script"
TWO = ["Ana", "Ben"]


@pytest.fixture(scope="session")
def served_app(tmp_path_factory, parts):
    write_site(folder := tmp_path_factory.mktemp("served-app"), parts, served=True)
    return str(folder)


@pytest.fixture
def family_server(home):
    with Server(f"sqlite:///{home}/family.db", SHARED) as server:
        yield server


@pytest.fixture
def app_server(family_server, served_app):
    return with_app(family_server, served_app)


def with_app(server, folder):
    server.options["app_folder"] = folder
    server.kill()
    return server.start()


@pytest.fixture
def phones(browser, console, family_server):
    """Opens an address on a new phone, which is closed before the server is."""
    with ExitStack() as opened:

        def new(url, address="/", keeps_the_app=False):
            context = opened.enter_context(device(browser, url))
            context.set_default_timeout(PATIENCE)
            context.add_init_script(INSTANT)
            context.add_init_script(AT_A_PERSONS_PACE)
            if not keeps_the_app:
                context.add_init_script("delete Navigator.prototype.serviceWorker")
            context.on("console", console.logged)
            context.on("weberror", console.thrown)
            (page := context.new_page()).goto(address)
            return page

        yield new
    assert console.surprises() == []


def synced(page):
    page.get_by_text(re.compile("^Synced: ")).first.wait_for()


def start_club(page, server, you="Ana"):
    """Gives the address of the club's link."""
    page.get_by_role("link", name="Club").tap()
    page.get_by_label("The club’s name").fill("The <b>Bergs")
    page.get_by_label("Who are you?").fill(you)
    button(page, "Start the club").tap()
    page.get_by_text("takes a key").wait_for()
    page.get_by_label("The host’s key").fill(host_key(server))
    button(page, "Start the club").dblclick()
    return club_link(page)


def club_link(page):
    button(page, "Add a device").tap()
    link = page.get_by_role("dialog").get_by_label("The club’s link").input_value()
    page.keyboard.press("Escape")
    return link.removeprefix(SHARED)


def join_club(page, you):
    button(page, "Join the club").wait_for()  # The form to start a club asks who you are too.
    page.get_by_label("Who are you?").fill(you)
    button(page, "Join the club").tap()
    synced(page)
    return page


def totals(page):
    return page.locator("tfoot b")


def keep_one_pad_with_no_signal(ana, ben):
    open_pad(ana, "yacht", TWO, rules="yatzy")
    go(ben, "/")
    ben.locator(".latest .entry > a").tap()
    write(ana, "Ana, Ones", "3")
    expect(totals(ben)).to_have_text(["3", "0"])
    for page in (ana, ben):
        page.context.set_offline(True)
    write(ana, "Ana, Threes", "9")
    write(ana, "Ana, Twos", "4")
    write(ben, "Ben, Ones", "2")


def test_two_plain_pages_share_a_history_and_a_live_pad(phones, family_server, console):
    console.expect(*NO_NETWORK, "422", "409", "401", "404")
    ana = phones(family_server.url)
    link = start_club(ana, family_server)
    ben = phones(family_server.url)
    ben.locator("h1").wait_for()
    post(ben, "/results", {"game": "yatzy", "totals": [{"name": "Secret", "total": 200}]})
    ben.goto(link)
    ben.reload()
    expect(ben.get_by_role("heading", name="Join The <b>Bergs")).to_be_visible()
    ben.get_by_label("Who are you?").fill("Ben")
    button(ben, "Join the club").tap()
    button(ben, "Keep on this device only").tap()
    synced(ben)
    assert "#" not in ben.url
    go(ben, "/history")
    button(ben, "Delete").wait_for()

    open_pad(ana, "yacht", TWO, rules="yatzy")
    go(ben, "/")
    ben.locator(".latest .entry > a").tap()
    write(ana, "Ana, Ones", "3")
    expect(totals(ben)).to_have_text(["3", "0"])
    write(ben, "Ben, Ones", "2")
    expect(totals(ana)).to_have_text(["3", "2"])
    go(ana, "/standings")
    expect(ana.locator("main")).not_to_contain_text("Secret")
    go(ben, "/club")
    button(ben, "Share with the club").tap()
    button(ben.get_by_role("dialog"), "Share with the club").tap()
    expect(ana.locator("main")).to_contain_text("Secret")

    go(ana, "/club")
    button(ana, "Remove Ben’s device").tap()
    button(ana, "Remove").tap()
    expect(ben.locator("main")).to_contain_text("not in the club any more")
    button(ben, "Leave the club").tap()
    button(ben, "Leave").tap()
    ben.get_by_text("Start a club").wait_for()
    go(ben, "/history")
    expect(ben.locator(".entry")).to_have_count(2)


@pytest.mark.slow
def test_an_open_result_follows_another_phones_mend_and_both_go_to_one_rematch(
    phones, family_server, console
):
    console.expect("422")
    ana = phones(family_server.url)
    ben = join_club(phones(family_server.url, start_club(ana, family_server)), "Ben")
    open_pad(ana, "pig", TWO, ["0 8", "1 4"], goal=10)
    go(ben, "/")
    ben.locator(".latest .entry > a").tap()
    write(ana, "Ana, turn 2", "5")
    for page in (ana, ben):
        expect(page.locator(".ending .standings")).to_contain_text("13")
    ana.keyboard.press("Escape")
    write(ana, "Ana, turn 2", "7")
    expect(ben.locator(".ending .standings")).to_contain_text("15")
    button(ben, "Rematch").tap()
    eventually(lambda: len(ana.request.get("/api/tables").json()) > 1, 60)
    button(ana, "Result").tap()
    button(ana, "Rematch").tap()
    expect(totals(ana)).to_have_text(["0", "0"])
    write(ana, "Ben, turn 1", "6")
    expect(totals(ben)).to_have_text(["6", "0"])


@pytest.mark.slow
def test_a_member_needs_no_invitation_to_a_slow_game(phones, family_server, console):
    console.expect("422")
    ana = phones(family_server.url)
    ben = join_club(phones(family_server.url, start_club(ana, family_server)), "Ben")
    ben.add_init_script("navigator.setAppBadge = async count => { window.badge = count }")
    ben.goto("/")
    ana.goto("/new/pig")
    ana.get_by_label("Player 2 is").select_option(label="Ben’s device")
    button(ana, "Move player 2 up").tap()
    button(ana, "Play").tap()
    ana.locator(".pig").wait_for()
    assert on_server(ana)["slow"]
    expect(ben.locator(".entry-turn")).to_have_text("Your turn")
    ben.wait_for_function("() => window.badge === 1")
    ben.locator(".entry > a").tap()
    assert not ready(ben)


@pytest.mark.app
def test_two_phones_keep_one_pad_with_no_signal_and_agree_afterwards(phones, app_server, console):
    console.expect(*NO_NETWORK, "422")
    ana = phones(app_server.url)
    ben = join_club(phones(app_server.url, start_club(ana, app_server)), "Ben")
    keep_one_pad_with_no_signal(ana, ben)
    write(ben, "Ana, Threes", "12")
    expect(totals(ana)).to_have_text(["16", "0"])
    expect(totals(ben)).to_have_text(["15", "2"])
    expect(ana.locator(".club-sign")).to_contain_text("Last synced")
    expect(ana.locator("#outage")).to_be_hidden()
    for page in (ana, ben):
        page.context.set_offline(False)
    for page in (ana, ben):
        told = "Ana, Threes: 12 stands, and 9 was entered on another device."
        expect(page.get_by_role("dialog")).to_contain_text(told)
        button(page, "OK").tap()
        expect(totals(page)).to_have_text(["19", "2"])
    write(ana, "Ben, Twos", "6")
    expect(totals(ben)).to_have_text(["19", "8"])


@pytest.mark.app
def test_one_address_has_old_games_friends_and_play_with_no_signal(
    phones, family_server, served_app, console
):
    console.expect(*NO_NETWORK)
    ana = phones(family_server.url, keeps_the_app=True)
    ana.locator("h1").wait_for()
    post(ana, "/results", {"game": "yatzy", "totals": [{"name": "Earlier", "total": 200}]})
    with_app(family_server, served_app)
    ana.reload()
    wait_until_kept(ana)
    expect(ana.locator(".entry")).to_contain_text("Earlier")

    seats = [{"name": "Ana"}, {"open": True}]
    id = post(ana, "/tables", {"game": "pig", "rules": {"goal": 10}, "seats": seats})["id"]
    go(ana, f"/t/{id}")
    guest = phones(family_server.url, "about:blank")
    guest.context.route("**/*.bin", lambda _: None)  # The engine never arrives.
    guest.goto(f"/t/{id}")
    join(guest, "Cy")
    ana.locator(".pig").wait_for()
    while not (table := on_server(ana))["over"]:
        play_one_move(mover := [ana, guest][table["to_move"]])
        eventually(lambda page=mover: on_server(page)["version"] > table["version"])
    waiting = post(ana, "/tables", {"game": "race", "seats": seats})["id"]
    go(ana, "/history")
    expect(ana.locator(".entry")).to_have_count(3)

    go(ana, f"/t/{waiting}")
    family_server.kill()
    expect(ana.locator("#outage")).to_be_visible()
    ana.go_back()
    expect(ana.locator("#outage")).to_be_hidden()
    ana.goto("/standings")
    expect(ana.locator("main")).to_contain_text("Cy")
    ana.goto(f"/t/{id}/review")
    ana.locator(".review").wait_for()
    ana.goto("/")
    ana.locator(f".entry > a[href$='{waiting}']").tap()
    expect(ana.locator("main")).to_contain_text("Cannot reach the server")
    ana.locator("main").get_by_role("link").tap()
    open_pad(ana, "yacht", TWO, rules="yatzy")
    write(ana, "Ana, Ones", "3")
    expect(totals(ana)).to_have_text(["3", "0"])


@pytest.mark.app
def test_the_app_on_a_static_host_joins_a_club_on_any_server(phones, host, family_server, console):
    console.expect("422")
    ana = phones(family_server.url)
    link = start_club(ana, family_server)
    post(ana, "/results", {"game": "yatzy", "totals": [{"name": "Ana", "total": 200}]})
    ana.reload()
    ben = phones(host.url, "./#/club")
    ben.get_by_label("The club’s link").fill(f"Join us! {family_server.url}{link} ")
    button(ben, "Open the link").tap()
    join_club(ben, "Ben")
    post(
        ana, "/tables", {"game": "pig", "seats": [{"name": "Ben", "member": True}, {"name": "Ana"}]}
    )
    button(ben, "Sync now").tap()
    expect(ben.get_by_role("link", name="Your turn")).to_have_attribute(
        "href", re.compile("#seat=")
    )
    go(ben, "/standings")
    expect(ben.locator("main")).to_contain_text("200")
