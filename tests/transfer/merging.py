"""For tests that join histories: a clock, random changes, and what a history holds."""

import json

DAY = 24 * 3600
WIN = [("roll", "6"), ("roll", "6"), "hold"]
NAMES = ["Ana", "Ben", "Cy", "Di", "Sara", "Sarah", "Player"]
BOXES = {"ones": 1, "twos": 2, "sixes": 6}


class Clock:
    """It goes on a second at each reading, and `wrong_by` is added."""

    def __init__(self):
        self.now, self.wrong_by = 1_750_000_000.0, 0

    def __call__(self):
        self.now += 1
        return self.now + self.wrong_by


def contents(device):
    """All that a backup holds, in a fixed order. A last move is never dated ahead of the clock."""
    sections = json.loads(device.backup())
    for game in sections["games"] + sections.get("bin", []):
        del game["updated"]
    return {
        name: sorted(json.dumps(each, sort_keys=True) for each in entries)
        for name, entries in sections.items()
        if isinstance(entries, list)
    }


def change_something(device, dice, written):
    """One thing that a player might do. What the rules refuse is simply not done."""
    games, name = device.history(), lambda: dice.choice(NAMES)
    game = dice.choice(games) if games else None
    kind = dice.choice(["new", *["play"] * 8, "edit", "edit", "people", "bin", "rules"])
    if kind == "new" or not game:
        names = dice.sample(NAMES, 2)
        match dice.randrange(4):
            case 0:
                device.add(**{each: dice.randint(100, 300) for each in names})
            case 1:
                device.start("pig", *names, pad=False, goal=15)
            case choice:
                device.start(["pig", "yahtzee"][choice - 2], *names)
    elif kind == "play":
        for _ in range(dice.randint(1, 3)):
            play_something(device, game, dice, written)
    elif kind == "edit":
        edits = [
            {"note": f"Note {dice.random()}"},
            {"date": f"2020-01-{dice.randint(10, 28)}"},
            {"best_of": dice.randint(0, 5)},
            {"names": {dice.choice(game["seats"]): name()}},
        ]
        device.edit(game["id"], **dice.choice(edits))
    elif kind == "people":
        device.rename(name(), name()) if dice.random() < 0.7 else device.take_back_rename(name())
    elif kind == "rules":
        keep = {"name": "Cabin", "rolls": dice.randint(1, 4)}
        device.keep_rules("yacht", keep) if dice.random() < 0.7 else device.forget_rules(
            "yacht", "Cabin"
        )
    elif (binned := device.history(deleted=True)) and dice.random() < 0.5:
        device.restore(dice.choice(binned)["id"])
    else:
        device.delete_table(game["id"])


def play_something(device, game, dice, written):
    id = game["id"]
    row = device.store.row(id)
    seat, box = dice.randrange(len(row.seats)), dice.choice(list(BOXES))
    if game["totals_only"]:
        device.edit(id, totals={game["seats"][0]: dice.randint(100, 300)})
    elif not game["pad"]:
        device.play(id, dice.choice([("roll", str(dice.randint(1, 6)))] * 2 + ["hold"]))
        written.append((row.shared_id or id, device.exported(id)["events"]))
    elif (luck := dice.random()) < 0.25:
        device.undo(id) if luck < 0.15 else device.redo(id)
    elif luck < 0.3 and len(row.seats) < 4:
        device.add_player(id, row.version, f"Late {dice.randrange(10**6)}")
    elif luck < 0.4:
        device.play(id, (seat, dice.choice(["leave", "return", "remove"])))
    else:
        points = dice.randint(2, 30) if game["game"] == "pig" else BOXES[box] * dice.randint(0, 4)
        cell = dice.randint(1, 2) if game["game"] == "pig" else box
        new = f"{points}" if game["game"] == "pig" else f"{box} {points}"
        entry = dice.choice([new, new, f"mend {cell} {points}", f"clear {cell}"])
        before = device.table(id)["scores"]
        if device.table(device.play(id, (seat, entry)))["scores"] != before:
            written.append((id, device.exported(id)["events"][-1]["at"]))


def games_with_every_entry(merged, written):
    """The games of some `contents`, once they are seen to have all that was `written`."""
    games = [json.loads(each) for each in merged["games"] + merged.get("bin", [])]
    assert written
    for id, entry in written:
        logs = [game["events"] for game in games if game["id"] == id]
        if isinstance(entry, list):
            assert any(log[: len(entry)] == entry for log in logs)
        else:
            assert entry in [event.get("at") for event in logs[0]]
    return games
