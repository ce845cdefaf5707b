"""A family's record book, on a phone."""

import json
import re

from playwright.sync_api import expect

from tests.book import Device
from tests.browser.driving import button, close_ending, from_menu, go, open_pad, post, send, write

FIVE = ["Grandma", "Åsa", "Ben", "Sarah", "Maximilian"]


def add(page, game="yatzy", date=None, note=None, rules=None, **totals):
    given = [{"name": name, "total": total} for name, total in totals.items()]
    body = {"game": game, "totals": given, "date": date, "note": note, "rules": rules}
    return post(page, "/results", body)["id"]


def dialog(page):
    return page.get_by_role("dialog").last


def league(page):
    return page.locator(".league tbody th")


def win_pig(page, winner, second):
    for name, points in ((second, "40"), (winner, "100")):
        page.get_by_role("button", name=re.compile(f"^{name}, turn 1")).click()
        dialog(page).get_by_role("textbox").fill(points)
        page.keyboard.press("Enter")
    expect(page.locator("dialog.ending")).to_be_visible()


def test_an_evening_of_five_a_mended_name_and_date_an_old_game_and_the_years_winner(visit, console):
    console.expect("422")
    page = visit("/new/pig?pad")
    for _ in range(3):
        button(page, "Add a player").click()
    for number, name in enumerate(["Grandma", "Åsa", "Ben", "Sara", "Maximilian"], start=1):
        page.get_by_label(f"Name of player {number}").fill(name)
    button(page, "Move player 3 up").click()
    button(page, "Play").click()
    expect(page.locator("thead th")).to_have_text(["Grandma", "Ben", "Åsa", "Sara", "Maximilian"])
    win_pig(page, "Grandma", "Ben")
    close_ending(page)
    from_menu(page, "This evening")
    dialog(page).get_by_label("Series").select_option(label="Best of 3")
    expect(page.locator(".evening")).to_contain_text("Game 1 of 3")
    page.keyboard.press("Escape")
    button(page, "Result").click()
    expect(page.locator(".ending .evening")).to_contain_text("Game 1 of 3")
    button(page, "Rematch").click()
    expect(page.locator(".pad-tally")).to_have_text("Game 2 of 3. Grandma leads 1 to 0.")
    win_pig(page, "Sara", "Ben")
    go(page, "/")
    page.get_by_role("button", name="New score pad").click()
    expect(page.locator(".pad-tally")).to_contain_text("level, 1 to 1")
    win_pig(page, "Grandma", "Åsa")
    expect(page.locator(".evening")).to_contain_text("Grandma wins the best of 3, 2 to 1!")
    expect(page.locator(".standings small").first).to_have_text("2 wins · 200 points")
    page.locator(".evening button").click()
    expect(page.locator(".tally li").first).to_have_text("2Grandma200")
    page.keyboard.press("Escape")

    button(dialog(page), "Sara").click()
    dialog(page).get_by_label("Name", exact=True).fill("Sarah")
    expect(dialog(page).get_by_label("Every game")).to_be_checked()
    button(page, "Save").dblclick()
    expect(page.locator("#toast")).to_contain_text("Sara is now Sarah in 3 games.")
    expect(page.locator(".ending li", has_text="Sarah")).to_contain_text("1 win ·")

    go(page, "/history")
    button(page, "Correct this game").last.click()
    dialog(page).get_by_label("Date").fill("2021-07-14")
    dialog(page).get_by_label("Note").fill("<b>At the cabin")
    button(page, "Save").click()
    expect(page.locator(".entry").last).to_contain_text(re.compile("<b>At the cabin.*2021"))

    page.get_by_role("link", name="Add a game").click()
    page.get_by_label("Yatzy", exact=True).check()
    button(page, "Sarah").click()
    page.get_by_label("Name of player 2").fill("Granma")
    page.get_by_label("Total of Player 1").fill("2310")
    page.get_by_label("Total of Player 2").fill("198")
    button(page, "Add the game").click()
    button(page, "Yes, it is Grandma").click()
    expect(page.locator(".problem")).to_have_text("Nobody can end a game of Yatzy with 2310.")
    page.get_by_label("Total of Player 1").fill("231")
    button(page, "Add the game").dblclick()
    expect(page.get_by_role("heading", name="Sarah wins!")).to_be_visible()

    page.get_by_role("link", name="Standings").click()
    expect(page.locator(".leader")).to_have_text(re.compile("(Sarah|Grandma) is top of the table"))
    expect(page.locator(".standings-cards")).to_contain_text("3 games.")
    page.get_by_label("Period").select_option(label="All time")
    page.get_by_label("Game").first.select_option(label="Pig")
    expect(page.locator(".league tbody tr").first).to_contain_text(re.compile("Grandma3267100"))
    page.reload()
    expect(page.locator(".leader")).to_have_text("Grandma is top of the table.")
    page.get_by_label("Against").select_option("Sarah")
    expect(page.locator(".duel")).to_contain_text("Grandma leads Sarah 2 to 1.")


def test_two_people_are_merged_and_parted_and_set_up_follows(visit):
    page = visit("/")
    add(page, Sara=200, Ben=100), add(page, Sarah=150, Ben=180)
    page.evaluate("""localStorage["rollwise:setup:pig"] = '{"seats": [{"name": "Sara"}, {}]}'""")
    go(page, "/standings")
    button(page, "Sara").click()
    button(dialog(page), "Sarah").click()
    button(page, "Save").click()
    button(page, "Merge").click()
    expect(league(page)).to_have_count(2)
    button(page, "Undo").click()
    expect(league(page)).to_have_count(3)
    post(page, "/people/rename", {"old": "Sara", "new": "Sarah"})
    go(page, "/new/pig")
    expect(page.get_by_label("Name of player 1")).to_have_value("Sarah")
    button(page, "Ben").click()
    expect(page.get_by_label("Name of player 2")).to_have_value("Ben")
    go(page, "/people")
    page.get_by_role("button", name="was Sara").click()
    button(page, "Take back: Sara is not Sarah").click()
    expect(page.locator(".people-list li")).to_have_count(3)
    page.get_by_role("button", name=re.compile("^Ben")).click()
    button(page, "This is me").click()
    expect(page.locator(".people-list li").first).to_contain_text("you · 2 games")


def test_a_name_is_mended_for_one_game_and_a_blank_pad_is_put_in_another_order(visit):
    page = visit("/")
    add(page, Ana=200, Cy=100)
    open_pad(page, "yatzy", ["Ana", "Ben"])
    page.locator("thead button").first.click()
    button(page, "Move Ben up").click()
    expect(page.locator("thead th")).to_have_text(["Ben", "Ana"])
    button(dialog(page), "Ana").click()
    button(dialog(page), "Cy").click()
    button(page, "Save").click()
    expect(page.locator("thead th")).to_have_text(["Ben", "Cy"])
    write(page, "Ben, Fours", "16"), write(page, "Cy, Sixes", "6")
    expect(page.locator("thead td")).to_have_text("Round 2 of 15")
    expect(page.locator(".par").first).to_have_attribute("data-par", "+4")
    expect(page.locator(".par").last).to_have_attribute("data-par", "−12")
    from_menu(page, "Date, note and names")
    dialog(page).get_by_label("Date").fill("2999-01-01")
    button(page, "Save").click()
    expect(dialog(page)).to_contain_text("between 1971 and today")
    assert [game["seats"] for game in send(page, "GET", "/tables")["body"]][1] == ["Ana", "Cy"]


def test_the_history_is_searched_and_a_deletion_is_undone(visit):
    page = visit("/")
    add(page, date="2020-05-05", note="At the cabin", **dict.fromkeys(FIVE, 200))
    add(page, "pig", Ben=100, Cy=20), add(page, Cy=150)
    go(page, "/history")
    rows = page.locator(".entry")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_text("Search", exact=True).click()
    page.get_by_label("Player").select_option("Ben")
    expect(rows).to_have_count(2)
    page.get_by_label("In the note").fill("CABIN")
    expect(rows).to_have_count(1)
    page.reload()
    expect(rows).to_have_text([re.compile("At the cabin")])
    go(page, "/history")
    button(page, "Delete").first.dblclick()
    expect(rows).to_have_count(2)
    button(page, "Undo").click()
    expect(rows).to_have_count(3)
    button(page, "Delete").last.click()
    expect(rows).to_have_count(2)
    page.get_by_role("link", name="Bin").click()
    button(page, "Restore").click()
    expect(page.get_by_text("The bin is empty.")).to_be_visible()


def test_a_backup_first_shows_what_it_will_add_change_and_delete(visit):
    page, other = visit("/history"), Device()

    def choose_backup():
        file = {"name": "history.json", "mimeType": "application/json", "buffer": other.backup()}
        page.locator("input[type=file]").set_input_files(file)

    gone, changed = other.add(Sara=100), other.add(Sara=200)
    button(page, "Import").click()
    choose_backup()
    button(page, "Import it").click()
    expect(dialog(page)).to_contain_text("Imported 2 games.")
    other.delete_table(gone), other.edit(changed, note="Hers"), other.add(Ben=300)
    other.rename("Sara", "Sarah")
    choose_backup()
    lines = ["Sara becomes Sarah.", "To the bin", "Corrected", "New"]
    expect(dialog(page).locator("li")).to_contain_text(lines)
    assert "Hers" not in json.dumps(send(page, "GET", "/tables"))
    button(page, "Import it").click()
    expect(page.locator(".entry-seats")).to_have_text(["Ben300", "Sarah200"])


def test_saving_a_date_leaves_another_devices_note_alone(visit):
    page = visit("/")
    id = add(page, Ana=200)
    go(page, "/history")
    button(page, "Correct this game").click()
    dialog(page).get_by_label("Date").fill("2020-12-31")
    post(page, f"/tables/{id}/details", {"note": "From the other phone", "totals": {"Ana": 201}})
    button(page, "Save").click()
    expect(page.locator(".entry")).to_contain_text(re.compile("201From the other phone.*2020"))


def test_once_player_has_a_name_the_next_game_is_theirs(visit):
    page = visit("/new/pig")
    button(page, "Play").click()
    page.locator(".player-panel .who").first.click()
    dialog(page).get_by_label("Name", exact=True).fill("Ana")
    button(page, "Save").click()
    expect(page.locator(".player-panel").first).to_contain_text("Ana")
    go(page, "/new/pig")
    expect(page.get_by_label("Name of player 1")).to_have_value("Ana")
