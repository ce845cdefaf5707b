"""A tour of every screen, for the checks that all of them must pass."""

from rollwise.games.yacht import Yacht
from tests.browser.driving import button, from_menu, go, on_server, open_pad, post, send

SIX = ["Ana", "<b>Ben", "W" * 30, "王小明" * 10, "مريم", "Zoë"]


def screens(page, table):
    """Bring up every screen and dialog in turn, giving its name."""

    def show(address, sign):
        go(page, address)
        page.locator(sign).first.wait_for()
        return address

    mistakes = ["roll", "hold", "roll", "hold", "roll", "roll", "hold"]
    table("pig", SIX[1:3], "2266", mistakes, goal=10)
    ended = table("pig", SIX[1:3], "3266", mistakes, goal=10)
    yield show(table("race", SIX, moves=["roll"]), ".chance")
    from_menu(page, "Settings")
    yield "settings"
    show(table("pig", dice="real", coaching=True, goal=25), ".pig")
    on_server(page, "/accounts")  # The coach gives no warning until the rules are solved.
    button(page, "2").click()
    button(page, "Hold").click()
    button(page, "Play it anyway").press("Enter")
    page.locator(".note .grade").wait_for()
    yield "pig, with real dice and the coach"
    button(page, "Menu").click()
    yield "menu"
    show(table("yacht", SIX, "33355", ["roll"], rules="yahtzee"), ".box[aria-disabled=false]")
    page.locator(".slot").first.click()
    button(page, "Ones: would score 0").click()
    yield "yacht"
    page.locator(".enter").click()
    page.get_by_role("dialog").wait_for()
    yield "a warning"
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    page.locator(".keys").wait_for()
    yield "how to play"
    show("/new/pig", ".even-choice")
    page.locator(".even-choice input").first.check()
    page.locator(".even-seats select").select_option("child")
    page.locator(".even-seats b:not(:empty)").first.wait_for()
    yield "an even game"
    page.locator(".even-choice input").first.uncheck()
    yield show(ended, ".account-words p:not(.working)")
    button(page, "Share").click()
    page.locator(".share-picture").wait_for()
    yield "sharing"
    show(f"{ended}/review", ".account-sum")
    page.get_by_text("The chart as a table").click()
    yield "review"
    yield show(f"{ended}/retry", ".pig")
    button(page, "Answer").click()
    yield "a puzzle's answer"
    pad = open_pad(page, "yacht", SIX[:2], ["0 yahtzee 50", "1 12346 ones"], rules="yahtzee")
    yield "a score pad"
    page.locator(".pad-sheet tbody button").first.click()
    yield "a cell's values"
    yield show(f"{pad}/review", ".account-sum")
    open_pad(page, "pig", SIX, ["0 12", "1 bust"], goal=25)
    yield "Pig's pad"
    for opener, name in (".tools [aria-keyshortcuts=U]", "Undo"), ("thead button", "players"):
        page.locator(opener).first.click()
        yield f"a pad's {name}"
        page.keyboard.press("Escape")
    yield show("/", ".entry")
    totals = [{"name": name, "total": 200 + at} for at, name in enumerate(SIX)]
    added = post(page, "/results", {"game": "yatzy", "totals": totals, "note": SIX[1]})["id"]
    yield show(f"/t/{added}", ".standings")
    show("/history?player=Ana", ".entry")
    yield "history"
    button(page, "Correct this game").first.click()
    page.locator(".game-players").wait_for()
    yield "a game's details"
    page.locator(".mendable").first.click()
    page.locator(".known-people").wait_for()
    yield "a name"
    yield show("/standings", ".duel b")
    yield show("/people", ".people-list")
    yield show("/club", ".club form")
    yield show("/add/yacht", ".known-people button")
    send(page, "DELETE", f"/tables/{added}")
    yield show("/bin", ".entry")
    yield show("/stats", ".trends circle")
    show("/train", ".error-kinds")
    page.locator(".level-card summary").first.click()
    yield "/train"
    button(page, "My worst example").first.click()
    page.locator(".error-example").wait_for()
    yield "an error's example"
    show("/practice/pig", ".pig")
    button(page, "Answer").click()
    page.get_by_role("dialog").wait_for()
    yield "practice"
    yield show("/strategy/pig", ".hold-grid")
    yield show("/strategy/yacht", ".first-throws")
    card = [move for box in Yacht().ruleset.boxes for move in ("roll", f"score {box.name}")]
    show(table("yacht", "Ana", moves=card, target=100) + "/review", ".standing")
    page.get_by_text("The curve as a table").click()
    yield "a card's standing"
    day = post(page, "/challenges", {"game": "yacht", "code": "2024-03-17", "name": SIX[2]})
    while not day["over"]:
        move = {"version": day["version"], "move": day["legal"][-1]}
        day = post(page, f"/tables/{day['id']}/moves", move)
    show(f"/t/{day['id']}", ".account-words p:not(.working)")
    yield "a challenge's ending"
    yield show(f"/t/{day['id']}/compare", ".parted")
    show("/challenge/yacht?rules=classic&code=2024-03-17", ".scoreboard")
    page.locator(".other-codes summary").click()
    yield "a challenge"
    yield show("/rules/race", ".prose")
    show("/advice/yacht", ".dice-input")
    page.keyboard.type("33355")
    button(page, "Advise me").click()
    page.locator(".ranking").first.wait_for()
    yield "advice"
    show("/new/yacht", ".seating")
    page.get_by_text("House rules").click()
    page.get_by_text("The card", exact=True).click()
    page.locator(".average b").wait_for()
    page.locator(".box-list .bare").first.click()
    yield "a box"
    page.keyboard.press("Escape")
    button(page, "Remove player 2").click()
    page.get_by_label("Play for a target").check()
    page.get_by_text("Your record").or_(page.get_by_text("no record")).wait_for()
    yield "a target"
    button(page, "Add a player").click()
    yield "set-up"
    if "#/" in page.url:
        return  # The static app has no lobby.
    page.get_by_label("Player 2 is").select_option("friend")
    button(page, "Play").click()
    page.locator(".qr").wait_for()
    yield "lobby"
