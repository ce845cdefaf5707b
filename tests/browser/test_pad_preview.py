"""What the page shows of waiting entries is what the server makes of them."""

import json
import random
from contextlib import suppress

import pytest

from rollwise import IllegalMoveError, Pig, Race, UnreadableError, Yacht
from rollwise.match.dice import PadDice
from rollwise.offline.store import DeviceStore
from rollwise.tables import pads, views
from rollwise.tables.room import Room
from tests.browser.driving import MODULE
from tests.playing import EVERY_GAME, people

SOON_OVER = [
    Pig(goal=40, seats=3),
    Pig(goal=40, equal_turns=True, two_dice=True, seats=3),
    Race(length=6, holes=[3], seats=3),
    Yacht("kniffel", drop=["3k", "4k", "small", "large"], bonus_at=30, seats=2),
]
FIGURES = "boxes upper bonus extra total to_bonus bonus_in_reach open left turns"
AFTER_EACH = f"""async ([table, cells]) => {{
  const names = ["pad/preview.js", "pad/cards.js", "pad/turns.js", "outbox/entries.js"];
  const [{{ preview }}, {{ boxEntry }}, {{ turnEntry }}, {{ heldIn }}] =
    await Promise.all(names.map({MODULE}));
  const entries = [];
  return cells.map(([seat, row, value, starred], at) => {{
    const now = preview(table, entries);
    const box = now.scene.boxes?.find(({{ name }}) => name === row);
    const entry = row === null ? {{ seat, row, value, move: value ? "leave" : "return" }}
      : box ? boxEntry(now, seat, box, value, {{ starred }}) : turnEntry(now, seat, row, value);
    entries.push({{ ...entry, was: heldIn(now.scene, entry), order: 1e6 + at }});
    return [entry.move, preview(table, entries)];
  }});
}}"""


def a_tap(scene, chance):
    """A seat, a row, a value and its star, as the page offers them; and the move for that."""
    columns = scene.get("cards") or scene["columns"]
    seat, clears = chance.randrange(len(columns)), chance.random() < 0.1
    column = columns[seat]
    if chance.random() < 0.06:
        return (seat, None, not column["left"], False), "return" if column["left"] else "leave"
    if "turns" in column:
        count = len(column["turns"])
        row = chance.choice([count, count, chance.randint(0, count)])
        banked = ["9", "23"] if scene["points"] else ["6"]
        value = chance.choice([each["entry"] for each in scene["choices"]] + banked)
        if clears:
            return (seat, row, None, False), f"clear {row + 1}"
        return (seat, row, value, False), value if row == count else f"mend {row + 1} {value}"
    box = chance.choice(list(column["boxes"]))
    if clears:
        return (seat, box, None, False), f"clear {box}"
    alike = column["five_alike"].get(box, [])
    sure = [each["points"] for each in alike if each["sure"]]
    plain = [(points, False) for points in scene["values"][box] if points not in sure]
    points, starred = chance.choice(plain + [(each["points"], True) for each in alike] * 3)
    verb = "score" if column["boxes"][box] is None else "mend"
    return (seat, box, points, starred), f"{verb} {box} {points}" + " extra" * starred


def seen(table):
    """All that a waiting entry changes on the screen."""
    scene = table["scene"]
    columns = [
        {key: column.get(key) for key in FIGURES.split()}
        for column in scene.get("cards") or scene["columns"]
    ]
    for column in columns:
        column["turns"] = [{**turn, "order": None} for turn in column["turns"] or ()]
        column["open"] = set(column["open"] or ())
    return columns, table["to_move"], table["over"], scene.get("board", {}).get("pawns")


def random_pad(game, chance):
    """Each tap that a pad took, with the table after it."""
    table = Room(DeviceStore()).open(game, people(game.seats), PadDice())
    now = json.loads(json.dumps(views.table_at(table, 0)))
    for _ in range(60):
        tap, move = a_tap(now["scene"], chance)
        with suppress(IllegalMoveError, UnreadableError):
            pads.enter(table, tap[0], move)
            now = json.loads(json.dumps(views.table_at(table, table.row.version)))
            yield tap, now


@pytest.mark.server
def test_the_preview_and_its_moves_are_the_servers(visit):
    page, chance = visit("/history"), random.Random(1)
    for game in [
        *EVERY_GAME,
        *SOON_OVER * 3,
        *(each.with_head_starts([0, 1]) for each in SOON_OVER if each.seats > 1),
    ]:
        taps, tables = zip(*random_pad(game, chance), strict=True)
        cut = chance.randrange(len(taps) // 2)
        # As text, which Playwright passes far more quickly.
        run = f"async given => JSON.stringify(await ({AFTER_EACH})(JSON.parse(given)))"
        previews = json.loads(page.evaluate(run, json.dumps([tables[cut], taps[cut + 1 :]])))
        for (move, preview), table in zip(previews, tables[cut + 1 :], strict=True):
            assert (move, seen(preview)) == (table["event"]["move"], seen(table)), game
