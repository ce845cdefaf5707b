"""Sharing an ending, the standings and a record, as text and as a picture."""

import re

from playwright.sync_api import expect

from tests.browser.driving import button, close_ending, from_menu, go
from tests.browser.share_sheet import SHARE_SHEET, refuse_next, shared
from tests.browser.test_ending import EIGHT, evening_of_eight
from tests.browser.test_record_book import add

#: Notes each piece of text on a picture, and whether all of it lies within the canvas.
WATCH_DRAWING = """{
  window.drawn = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const size = this.measureText(text), scale = this.getTransform().a;
    const box = [x - size.actualBoundingBoxLeft, y - size.actualBoundingBoxAscent,
                 x + size.actualBoundingBoxRight, y + size.actualBoundingBoxDescent];
    drawn.push({ text, box: box.map(each => each * scale) });
    fillText.call(this, text, x, y);
  };
}"""
#: As Safari does, it refuses a call that is made after the tap's handler has returned.
ONLY_IN_A_TAP = """{
  const { share } = navigator;
  navigator.share = data =>
    window.event?.type === "click" ? share(data) : Promise.reject(Error("NotAllowedError"));
}"""
CLIPBOARD = """{
  window.copied = [];
  const note = what => window.event?.type === "click" ? copied.push(what) : Promise.reject();
  window.ClipboardItem = class { constructor(data) { this.types = Object.keys(data); } };
  navigator.clipboard = {
    writeText: async text => note(text),
    write: async ([item]) => note(item.types[0]),
  };
}"""


def text_of(page):
    return page.get_by_label("Text to share").input_value()


def drawn(page):
    """The picture's words in order, having checked that none is cut off or lies on another."""
    size = "async each => (await each.decode(), [each.naturalWidth, each.naturalHeight])"
    width, height = page.locator(".share-picture").evaluate(size)
    pieces = page.evaluate("drawn.splice(0)")
    for at, piece in enumerate(pieces):
        left, top, right, bottom = piece["box"]
        assert 0 < left <= right < width, piece
        assert 0 < top <= bottom < height, piece
        for other in pieces[:at]:
            x0, y0, x1, y1 = other["box"]
            assert left >= x1 or right <= x0 or top >= y1 or bottom <= y0, (piece, other)
    return [piece["text"] for piece in pieces]


def won_pig(table):
    return table("pig", dice="66", moves=["roll", "roll", "hold"], goal=10)


def test_an_ending_goes_to_the_share_sheet_within_the_tap(visit, table):
    page = visit(won_pig(table), script=SHARE_SHEET + ONLY_IN_A_TAP + WATCH_DRAWING)
    button(page, "Share").dblclick()
    expect(page.locator(".share")).to_have_count(1)
    assert drawn(page) == ["Ana wins!", "Pig · to 10", "Ana", "12", "Ben", "0", "Rollwise"]
    refuse_next(page, "NotAllowedError")
    button(page, "Send text").click()
    expect(page.locator("#toast")).to_have_text("That could not be sent. Copy or save it.")
    button(page, "Send picture").click()
    (picture,) = shared(page)
    assert (picture["name"], picture["text"][1:4]) == ("rollwise.png", "PNG")
    button(page, "Send text").click()
    assert shared(page)[1] == {"text": "Ana wins!\nPig · to 10\nAna: 12\nBen: 0"}


def test_with_no_share_sheet_both_go_to_the_clipboard(visit, table):
    page = visit(won_pig(table), script=CLIPBOARD)
    button(page, "Share").click()
    button(page, "Copy picture").click()
    expect(page.locator("#toast")).to_have_text("Picture copied.")
    button(page, "Copy text").click()
    expect(page.locator("#toast")).to_have_text("Text copied.")
    assert page.evaluate("copied") == ["image/png", text_of(page)]


def test_on_plain_http_the_text_is_selected_and_the_picture_saved(visit, table):
    page = visit(won_pig(table), script="document.execCommand = () => false;")
    button(page, "Share").click()
    expect(page.locator(".share .row button")).to_have_text(["Save picture", "Copy text"])
    button(page, "Copy text").click()
    expect(page.locator("#toast")).to_have_text("The text is selected: copy it from there.")
    assert page.locator("textarea").evaluate("box => box.selectionEnd") == len(text_of(page))
    with page.expect_download() as download:
        button(page, "Save picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_card_of_eight_has_every_name_whole_and_nothing_private(visit):
    page = visit("/history", script=WATCH_DRAWING)
    evening_of_eight(page)
    id = page.url.split("/t/")[1]
    expect(page.locator(".new-records li")).to_have_count(3)
    expect(page.locator(".ending .evening")).to_be_visible()
    button(page, "Share").click()
    text, words = text_of(page), drawn(page)
    assert f"{EIGHT[0]} leads 3 to 0.\nNew record for" in text
    assert not re.search(f"{id}|http|/t/", text + " ".join(words))
    for name in EIGHT:
        assert name.replace(" ", "") in "".join(words).replace(" ", "")
    assert words[words.index("Bonus") :][:9] == ["Bonus", *["35"] * 8]
    assert words[words.index("Total") :][:9] == ["Total", "513", *map(str, range(312, 305, -1))]
    assert "Head start" not in words


def test_the_standings_a_record_and_a_game_of_totals(visit):
    page = visit("/history", script=WATCH_DRAWING)
    add(page, date="2024-03-01", Ana=231, Ben=198)
    id = add(page, date="2024-03-02", note="A secret", Ana=201, Ben=100)
    go(page, "/standings?period=between&from=2024-03-01&to=2024-03-31")
    button(page, "Share").click()
    assert text_of(page).split("\n") == [
        "Standings",
        "Yatzy · Mar 1, 2024 – Mar 31, 2024",
        "1. Ana: won 2 of 2 games",
        "2. Ben: won 0 of 2 games",
    ]
    assert "Name Games Wins Mean Top Rating Ana 2 2 216 231" in " ".join(drawn(page))
    page.keyboard.press("Escape")
    button(page, "Share: Highest card in Yatzy").click()
    assert re.fullmatch("Highest card in Yatzy\n.*\nAna: 231", text_of(page))
    assert drawn(page)[-3:-1] == ["Ana", "231"]
    go(page, f"/t/{id}")
    button(page, "Share").click()
    assert text_of(page) == "Ana wins!\nYatzy\nAna: 201\nBen: 100"


def test_the_races_text_record(visit, table):
    page = visit(table("race", dice="6141416", moves=["roll"] * 7, length=5, holes=[3]))
    with page.expect_download() as download:
        button(page, "Record").click()
    close_ending(page)
    from_menu(page, "Share the record")
    assert text_of(page).endswith(download.value.path().read_text().strip())
