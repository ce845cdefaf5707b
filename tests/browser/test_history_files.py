from pathlib import Path

from playwright.sync_api import expect

from tests.transfer.samples import by_card


def test_a_sheet_comes_in_and_the_cards_go_out(visit, console):
    console.expect("422")
    sheet = by_card().replace("2024-03-17", "02/03/2024").replace(",300\n", ",310\n", 1)
    page = visit("/history")
    page.get_by_role("button", name="Import").click()
    file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Day first").click()
    expect(page.get_by_text("Imported 2 games.")).to_be_visible()
    expect(page.get_by_text("Row 2, game 1, Åsa: The total is written as 310")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".entry")).to_have_count(2)
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the cards as CSV").click()
    assert Path(saved.value.path()).read_text("utf-8-sig").count(",Åsa,yatzy,") == 2
    page.goto("/stats")
    expect(page.get_by_text("Åsa and Ben are level, 1 to 1.")).to_be_visible()
    expect(page.get_by_role("row", name="Full house")).to_contain_text("23.5")
