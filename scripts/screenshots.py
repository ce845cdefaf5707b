"""Take the pictures in docs/images/. Run it with the Python in .venv."""

import io
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import Page

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from rollwise import Pig, Yacht  # noqa: E402
from rollwise.coach import coach_for  # noqa: E402
from rollwise.games.game import Game  # noqa: E402
from rollwise.games.yacht.moves import Score  # noqa: E402
from rollwise.match import Match, Seat  # noqa: E402
from rollwise.match.dice import PadDice, SeededDice  # noqa: E402
from rollwise.store.sql import SqlStore  # noqa: E402
from rollwise.tables import bots, pads  # noqa: E402
from rollwise.tables.room import USUAL_SEATS, Room  # noqa: E402
from tests.browser.driving import DESKTOP, PHONE, chromium, device  # noqa: E402
from tests.server.serving import Server  # noqa: E402

IMAGES = ROOT / "docs" / "images"
GAP = 36


def played(game: Game[Any], seed: int, moves: int = 1000) -> str:
    """The address of a game against the computer, some moves in."""
    table = Room(SqlStore()).open(game, USUAL_SEATS, SeededDice(seed))
    while not table.row.over and (table.bot_due or len(table.match.steps) < moves):
        if not bots.move(table):
            table.move(table.coach.bots.at_level("easy")(table.match.state))
    return f"/t/{table.id}"


def padded(game: Yacht, turns: int) -> str:
    """The address of a score pad that has copied so many turns of a game between bots."""
    seats = [Seat(name) for name in ("Ana", "Ben", "Cy", "Di")]
    match, table = Match(game, seats, SeededDice(4)), Room(SqlStore()).open(game, seats, PadDice())
    while table.row.version < turns:
        step = match.play(coach_for(game).bots.at_level("medium")(match.state))
        if isinstance(step.move, Score):
            pads.enter(
                table, step.seat, f"{step.move.box} {game.offers(step.before)[step.move.box]}"
            )
    return f"/t/{table.id}"


def shot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGBA")
    corners = Image.new("L", picture.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *picture.size), GAP, fill=255)
    picture.putalpha(corners)
    return picture


def save(name: str, *pictures: Image.Image) -> None:
    width, height = pictures[0].size
    sheet = Image.new("RGBA", (len(pictures) * (width + GAP) - GAP, height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * (width + GAP), 0))
    sheet.save(IMAGES / f"{name}.webp", quality=80)


with tempfile.TemporaryDirectory() as home:
    os.environ["ROLLWISE_HOME"] = home
    IMAGES.mkdir(exist_ok=True)
    with Server() as server, chromium() as browser:
        phone = device(browser, server.url, PHONE | {"device_scale_factor": 1.5}).new_page()
        phone.goto("/")
        phone.locator(".game-card").first.wait_for()
        phones = [shot(phone)]
        for game, seed, moves in ((Yacht(seats=2), 1, 38), (Pig(), 5, 75)):
            phone.goto(played(game, seed, moves))
            phone.locator(".chance").first.wait_for()
            for die in phone.locator(".slot:has([data-face='4'])").all():
                die.tap()
            phones.append(shot(phone))
        phone.goto(padded(Yacht("yatzy", seats=4), 34))
        phone.get_by_text("Full house").first.wait_for()
        phones.insert(2, shot(phone))
        save("phones", *phones)

        desktop = device(browser, server.url, DESKTOP).new_page()
        desktop.goto(f"{played(Yacht(seats=2), 3)}/review")
        desktop.locator(".highlight").first.dispatch_event("click")
        desktop.evaluate("scrollTo(0, 0)")
        save("review", shot(desktop))
