"""Take the pictures in docs/images/. Run it with the Python in .venv.

It takes the pictures that you name, or else all of them. The guides' pictures are taken by tapping
the buttons that the guides name, so a failure here may mean that a guide is out of date.
"""

import argparse
import io
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from rollwise import Pig, Yacht  # noqa: E402
from rollwise.coach import coach_for  # noqa: E402
from rollwise.games.game import Game  # noqa: E402
from rollwise.games.yacht.moves import Score  # noqa: E402
from rollwise.match import Match, Seat  # noqa: E402
from rollwise.match.dice import PadDice, SeededDice  # noqa: E402
from rollwise.offline.site.build import build  # noqa: E402
from rollwise.store.sql import SqlStore  # noqa: E402
from rollwise.tables import bots, pads  # noqa: E402
from rollwise.tables.room import USUAL_SEATS, Room  # noqa: E402
from tests.book import Device  # noqa: E402
from tests.browser.conftest import AT_A_PERSONS_PACE, INSTANT  # noqa: E402
from tests.browser.driving import DESKTOP, PHONE, button, chromium, device, ready  # noqa: E402
from tests.browser.hosting import Host  # noqa: E402
from tests.browser.static_app import PATIENCE, wait_until_kept  # noqa: E402
from tests.challenges.playing import tried  # noqa: E402
from tests.club.test_over_http import host_key  # noqa: E402
from tests.server.serving import SHARED, Server  # noqa: E402

IMAGES = ROOT / "docs" / "images"
GAP = 36
FAMILY = "Ana", "Ben", "Cy", "Di"
ANA_AND_A_BOT = Seat("Ana"), USUAL_SEATS[1]

Shots = Iterator[Image.Image]


def played(game: Game[Any], seed: int, stop: Callable[[Any], bool] = lambda _: False) -> str:
    """The address of Ana's game against the computer, at its end or where `stop` says so."""
    table = Room(SqlStore()).open(game, ANA_AND_A_BOT, SeededDice(seed))
    while not table.row.over and (table.bot_due or not stop(table.match.state)):
        if not bots.move(table):
            table.move(table.coach.bots.at_level("easy")(table.match.state))
    return f"/t/{table.id}"


def padded(turns: int, seed: int = 4) -> str:
    """The address of a score pad that has copied so many turns of Yatzy between bots."""
    game, seats = Yacht("yatzy", seats=4), [Seat(name) for name in FAMILY]
    match = Match(game, seats, SeededDice(seed))
    table = Room(SqlStore()).open(game, seats, PadDice())
    while table.row.version < turns:
        step = match.play(coach_for(game).bots.at_level("medium")(match.state))
        if isinstance(step.move, Score):
            pads.enter(
                table, step.seat, f"{step.move.box} {game.offers(step.before)[step.move.box]}"
            )
    return f"/t/{table.id}"


def new_page(browser: Browser, url: str, size: dict[str, Any] = PHONE) -> Page:
    context = device(browser, url, size | {"device_scale_factor": 1.5 if size is PHONE else 1})
    context.set_default_timeout(PATIENCE)
    context.add_init_script(f"{AT_A_PERSONS_PACE} {INSTANT}")
    return context.new_page()


def follow(page: Page, words: str) -> None:
    page.get_by_role("link", name=re.compile(f"^{words}")).first.tap()


def shot(page: Page, once_it_says: str) -> Image.Image:
    page.get_by_text(once_it_says).filter(visible=True).first.wait_for()
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGBA")
    corners = Image.new("L", picture.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *picture.size), GAP, fill=255)
    picture.putalpha(corners)
    return picture


def mid_pig(page: Page) -> Image.Image:
    page.goto(played(Pig(), 5, lambda state: state.totals[0] > 50 and state.turn_score > 10))
    page.locator(".chance").first.wait_for()
    return shot(page, "Your turn")


def mid_yacht(page: Page) -> Image.Image:
    def has_fours_to_keep(state: Any) -> bool:
        return state.rolls_left and state.dice.count(4) >= 2 and state.card.boxes.count(None) <= 8

    page.goto(played(Yacht("yahtzee", seats=2), 3, has_fours_to_keep))
    page.locator(".chance").first.wait_for()
    for die in page.locator(".slot").all():
        is_four = die.locator("[data-face='4']").count() > 0
        if is_four != (die.get_attribute("aria-pressed") == "true"):
            die.tap()
    return shot(page, "Your turn")


def phones(browser: Browser, server: Server) -> Shots:
    page = new_page(browser, server.url)
    page.goto("/")
    yield shot(page, "Score pad")
    yield mid_yacht(page)
    page.goto(padded(34))
    yield shot(page, "Full house")
    yield mid_pig(page)


def review(browser: Browser, server: Server) -> Shots:
    page = new_page(browser, server.url, DESKTOP)
    page.goto(f"{played(Yacht(seats=2), 3)}/review")
    page.locator(".highlight").first.dispatch_event("click")
    page.evaluate("scrollTo(0, 0)")
    yield shot(page, "Ana")


def first_game(browser: Browser, server: Server) -> Shots:
    page = new_page(browser, server.url)
    page.goto("/")
    follow(page, "Pig")
    page.get_by_label("Name of player 1").fill("Ana")
    page.get_by_label("Name of player 1").blur()
    yield shot(page, "Add a player")
    button(page, "Play").tap()
    ready(page)
    yield mid_pig(page)
    page.goto(played(Pig(), 5))
    yield shot(page, "your choices cost")


def keep_score(browser: Browser, server: Server) -> Shots:
    for seed in range(5):
        padded(60, seed)
    page = new_page(browser, server.url)
    page.goto(padded(34))
    yield shot(page, "Full house")
    page.get_by_role("button", name=re.compile("^Cy, .*: open")).first.tap()
    yield shot(page, "Give the dice instead")
    page.goto("/")
    follow(page, "Standings")
    yield shot(page, "Rating")


def app(browser: Browser, _: Server) -> Shots:
    site = options.site
    if not site:
        build(site := Path(os.environ["ROLLWISE_HOME"], "site"))
    with Host(site) as host:
        page = new_page(browser, host.url)
        page.goto("./")
        wait_until_kept(page)
        page.reload()  # The notice that it is ready would cover the picture.
        wait_until_kept(page)
        yield shot(page, "Score pad")
        button(page, "Back up").scroll_into_view_if_needed()
        yield shot(page, "On this device")
        page.context.close()


def club(browser: Browser, _: Server) -> Shots:
    with Server(f"sqlite:///{os.environ['ROLLWISE_HOME']}/club.db", SHARED) as server:
        ana, ben = (new_page(browser, server.url) for _ in range(2))
        ana.goto("/")
        follow(ana, "Club")
        ana.get_by_label("The club’s name").fill("Our family")
        ana.get_by_label("Who are you?").fill("Ana")
        button(ana, "Start the club").tap()
        ana.get_by_label("The host’s key").fill(host_key(server))
        button(ana, "Start the club").scroll_into_view_if_needed()
        yield shot(ana, "Start a club")
        button(ana, "Start the club").tap()
        button(ana, "Add a device").tap()
        link = ana.get_by_role("dialog").get_by_label("The club’s link").input_value()
        yield shot(ana, "Whoever opens this link")
        ben.goto(link.removeprefix(SHARED))
        ben.get_by_label("Who are you?").fill("Ben")
        button(ben, "Join the club").tap()
        yield shot(ben, "Synced: ")
        for page in (ana, ben):
            page.context.close()


def training(browser: Browser, server: Server) -> Shots:
    games = [played(Yacht(seats=2), seed) for seed in range(4)]
    page = new_page(browser, server.url)
    page.goto(f"{games[-1]}/review")
    page.locator(".highlight").first.wait_for()
    yield shot(page, "Ana")
    page.goto("/")
    follow(page, "Training")
    yield shot(page, "What do I keep getting wrong?")
    follow(page, "Practise")
    yield shot(page, "Position 1 of")


def lesson(browser: Browser, server: Server) -> Shots:
    for name, enough in zip(FAMILY, (12, 15, 21, 32), strict=True):
        tried(
            Device(SqlStore()),
            name,
            choose=lambda _, state, enough=enough: "hold" if state.turn_score >= enough else "roll",
        )
    page = new_page(browser, server.url)
    page.goto("/challenge/pig")
    page.get_by_text("Other dice").tap()
    page.get_by_label("A code, or a friend’s link").fill("class-7")
    button(page, "Open").tap()
    page.locator(".scoreboard tbody tr").nth(len(FAMILY) - 1).scroll_into_view_if_needed()
    yield shot(page, "Choices cost")
    page.goto("/strategy/pig")
    page.locator("table").first.wait_for()
    yield shot(page, "hold")


def save(name: str, pictures: list[Image.Image]) -> None:
    width, height = pictures[0].size
    sheet = Image.new("RGBA", (len(pictures) * (width + GAP) - GAP, height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * (width + GAP), 0))
    sheet.save(IMAGES / f"{name}.webp", quality=70, method=6)


PICTURES = {
    take.__name__.replace("_", "-"): take
    for take in (phones, review, first_game, keep_score, app, club, training, lesson)
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", help=", ".join(PICTURES))
parser.add_argument("--site", type=Path, help="a folder from `rollwise site`, to save building one")
options = parser.parse_args()

with tempfile.TemporaryDirectory() as folder, chromium() as chrome:
    (cache := Path(folder, "cache")).mkdir()
    for picture in options.names or PICTURES:
        # Each picture starts from an empty history, and all share the solved games.
        (home := Path(folder, picture)).mkdir()
        (home / "cache").symlink_to(cache, target_is_directory=True)
        os.environ["ROLLWISE_HOME"] = str(home)
        with Server() as served:
            save(picture, list(PICTURES[picture](chrome, served)))
            for opened in chrome.contexts:
                opened.close()
