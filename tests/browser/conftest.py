import re

import pytest

from rollwise.games import new_game
from rollwise.match.dice import ListedDice, RealDice, SeededDice
from rollwise.tables.room import Room, parse_seat
from tests.browser.driving import PHONE, chromium, device
from tests.web.serving import Server

#: What a page on a plain-http network address goes without.
AS_ON_A_HOME_NETWORK = """
delete Crypto.prototype.subtle;
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.clipboard;
"""


@pytest.fixture(scope="session")
def served_home(tmp_path_factory, shared_cache):
    home = tmp_path_factory.mktemp("served")
    (home / "cache").symlink_to(shared_cache, target_is_directory=True)
    return home


@pytest.fixture(scope="session")
def server(served_home):
    with Server(home=served_home, limits={"patience": 1}) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright keeps an event loop running, which other tests need."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def room(home, served_home, monkeypatch):
    """The server's own tables, with no game in them."""
    monkeypatch.setenv("ROLLWISE_HOME", str(served_home))
    room = Room()
    for row in room.history():
        room.delete(row.id)
    return room


@pytest.fixture
def table(room):
    """Start a game as the terminal would, with known dice, and give its address."""

    def start(game, seats="Ana Ben", dice=1, moves=(), coaching=False, **rules):
        seats = list(map(parse_seat, seats.split() if isinstance(seats, str) else seats))
        if isinstance(dice, int):
            source = SeededDice(dice)
        elif dice == "real":
            source = RealDice()
        else:
            source = ListedDice(tuple(map(int, dice.replace(" ", ""))))
        opened = room.open(new_game(game, rules, len(seats)), seats, source, coaching=coaching)
        for move in moves:
            opened.move(move)
        return f"/t/{opened.id}"

    return start


class Console:
    """Any error or warning on any page fails the test, unless the test expects it."""

    def __init__(self):
        self.lines, self.expected = [], []

    def expect(self, *patterns):
        self.expected += patterns

    def watch(self, context, origin):
        def logged(message):
            if message.type in ("error", "warning"):
                self.lines.append(f"{message.text} at {message.location['url']}")

        def asked(request):
            if not request.url.startswith((f"{origin}/", "data:")):
                self.lines.append(f"A request to another host: {request.url}")

        context.on("console", logged)
        context.on("request", asked)
        context.on("weberror", lambda thrown: self.lines.append(thrown.error.stack))

    def surprises(self):
        return [line for line in self.lines if not any(re.search(p, line) for p in self.expected)]


@pytest.fixture
def console():
    return Console()


@pytest.fixture
def visit(browser, server, room, console):
    """Open an address on a new device."""
    contexts = []

    def open_page(address, size=PHONE, script=None, **options):
        context = device(browser, server.url, size, **options)
        contexts.append(context)
        console.watch(context, server.url)
        context.add_init_script(AS_ON_A_HOME_NETWORK + (script or ""))
        page = context.new_page()
        page.goto(address)
        page.locator("h1").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert console.surprises() == []
