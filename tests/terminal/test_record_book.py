import pytest


@pytest.fixture
def book(rollwise):
    rollwise("add", "yatzy", "Sara=231", "Ben=198", "--date", "2024-03-17", "--note", "Cabin")
    rollwise("add", "yatzy", "Sarah=150", "Ben=150", "--date", "2025-01-01", "--bonus", "25")
    rollwise("add", "pig", "Sarah=52", "Ben=31", "--goal", "50", "--date", "2025-06-01")
    return rollwise


def test_people_rename_and_standings(book):
    assert [(each["name"], each["games"]) for each in book("people", "--json").json] == [
        ("Ben", 3),
        ("Sarah", 2),
        ("Sara", 1),
    ]
    assert book("rename", "Sara", "Sarah").out == "Sara is now Sarah in 1 game.\n"
    assert "Sarah 3 was Sara" in book("people").words
    [sarah, _] = book("standings", "yatzy", "--json").json["players"]
    assert [sarah[key] for key in ("name", "games", "wins", "mean", "best")] == [
        "Sarah",
        2,
        1.5,
        190.5,
        231,
    ]
    [sarah, _] = book("standings", "--since", "2025-01-01", "--json").json["players"]
    assert (sarah["games"], sarah["mean"], sarah["best"]) == (2, None, None)
    shown = book("standings", "yatzy", "--rivals", "Ben").words
    for said in ("Sarah 2 1.5 190.5 231", "Sarah is top", "Yatzy: 231, Sarah", "Ben trails Sarah"):
        assert said in shown
    assert book("standings", "yatzy", "--apart").words.count("Rating") == 2
    assert book("standings", "yatzy", "--bonus", "25", "--json").json["games"] == 1
    assert book("standings", "yacht", "--rules", "yatzy", "--json").json["games"] == 2
    assert "Try yatzy or pig" in book("standings", "race").words
    assert book("rename", "Sarah", "--undo").out == "Sarah is now Sara in 1 game.\n"


def test_edit_and_search(book):
    edited = book("edit", "last", "--date", "2023-05-06", "--seat", "Ben=B=n", "--note", "[b]x")
    assert "2023-05-06" in edited.out
    assert book("edit", "last", "--total", "B=n=40", "--json").json["scores"] == [52, 40]
    [game] = book("history", "--until", "2023-12-31", "--json").json
    assert (game["note"], game["seats"]) == ("[b]x", ["Sarah", "B=n"])
    assert "[b]x" in book("history", "--player", "b=n").out
    assert len(book("history", "--game", "yatzy", "--note", "cab", "--json").json) == 1
    assert book("stats", "--since", "2025-01-01", "--json").json["games"] == 1
    assert book("history", "--note", "none").out == "No game matches.\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add yatzy Ana=375", "Nobody can end"),
        ("add yatzy Ana 200", "as in Ana=231"),
        ("add yatzy Ana=200 ana=100", "Two seats"),
        ("add yatzy Ana=200 --date 17.3.2024", "2024-03-17"),
        ("pad yatzy Ana --date soon", "not a date"),
        ("edit last", "Say what to change"),
        ("edit last --seat Ben", "as in Sara=Sarah"),
        ("resume last", "Only the totals"),
        ("review last", "Only the totals"),
        ("rename Ben", "new name"),
        ("rename Ben Sarah", "already has"),
        ("standings --goal 50", "which game"),
        ("standings chess", "chess"),
        ("history --player Sahra", "Did you mean"),
        ("restore last", "The bin is empty"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(book, line, cause):
    before, result = book("export", "--all").out, book(*line.split())
    assert (result.code, cause in result.err) == (2, True), result.err
    assert book("export", "--all").out == before


def test_the_bin_and_what_an_import_does_about_it(book, tmp_path):
    (backup := tmp_path / "history.json").write_text(book("export", "--all").out)
    id = book("history", "--json").json[0]["id"]
    assert f"rollwise restore {id}" in book("delete", id).words
    assert [game["id"] for game in book("history", "--deleted", "--json").json] == [id]
    assert "restored from the bin" in book("export", id).err
    assert "add --restore" in book("import", backup).words
    assert book("import", backup, "--json").json["deleted"] == 1
    assert "1 game will be added" in book("import", backup, "--restore", "--dry-run").words
    assert len(book("history", "--json").json) == 2
    assert book("import", backup, "--restore", "--json").json["added"] == 1
    book("delete", id)
    assert book("restore", "last").out == f"Restored game {id}.\n"


def test_pads_keep_a_tally_and_take_a_date(rollwise):
    arguments = "pad", "pig", "Ana", "Ben", "--best-of", "3", "--date", "2024-03-17"
    shown = rollwise(*arguments, lines=["100", "again", "30", "104"]).words
    assert "Game 1 of 3. Ana leads 1 to 0." in shown
    assert "Ana wins the best of 3, 2 to 0! Points in all: Ana 204, Ben 30." in shown
    assert len(rollwise("history", "--until", "2024-03-17", "--json").json) == 2
    shown = rollwise("pad", "yatzy", "Ana", lines=["fours 16"]).words
    assert "Round 2 of 15. Above or below the bonus's pace: Ana +4" in shown


def test_a_person_at_a_terminal_is_asked_about_a_near_miss_and_an_import(book, terminal, tmp_path):
    child = terminal("add", "yatzy", "Benn=200")
    child.expect("Is Benn the same person as Ben")
    child.sendline("y")
    child.expect("Ben 200")
    child.wait()
    backup = book("export", "--all").out.replace('"coaching"', '"changed": {"note": 9}, "coaching"')
    (path := tmp_path / "history.json").write_text(backup.replace("Cabin", "Lake"))
    for answer, note in (("n", "Cabin"), ("y", "Lake")):
        child = terminal("import", path)
        child.expect("Corrected +2024-03-17 +Yatzy +Sara 231")
        child.expect("Import it")
        child.sendline(answer)
        child.wait()
        assert book("history", "--json").json[-1]["note"] == note


def test_a_pads_ending_tells_of_a_new_record_and_not_of_perfect_play(rollwise):
    rollwise("add", "yahtzee", "Ana=200", "Ben=180", "--date", "2024-03-17")
    points = 3, 6, 9, 12, 15, 18, 20, 20, 25, 30, 40, 20, 50
    boxes = "ones twos threes fours fives sixes 3k 4k fh small large chance yahtzee"
    lines = [f"{box} {each}" for box, each in zip(boxes.split(), points, strict=True)]
    shown = rollwise("pad", "yahtzee", "Ben", lines=lines).words
    assert "New record for Ben! Highest card in Yahtzee: 303." in shown
    assert "perfect" not in shown.lower()


def test_an_ending_has_one_sentence_on_luck_and_play_for_the_winner(rollwise):
    arguments = "play", "pig", "Ana", "Ben", "Cy", "--goal", 10, "--dice", "1,6,6"
    shown = rollwise(*arguments, lines=["roll", "roll", "roll", "hold"]).words
    assert shown.count("chance went") == 1
    assert "Ben's chance went" in shown
