from tests.terminal.running import answer, finish

SHORT = ["yacht", "Ana Lind", "Chance", "--rules"]


def test_a_game_with_slips_is_kept_resumed_and_mended_after_its_end(rollwise, tmp_path):
    (rules := tmp_path / "short.toml").write_text(
        'based-on = "yatzy"\ndrop = ["upper", "1p", "2p", "3k", "4k", "fh", "small", "large"]'
    )
    first = rollwise("pad", *SHORT, rules, lines=["chance 4", "chance 14", "undo", "chance: yatzy"])
    assert "Chance cannot hold 4" in first.err
    assert "Taken back: Ana Lind scored 14" in first.words
    lines = ["chance 24", "strike yatzy", "chance 9", "chance 5", "mend chance yatzy 0", "review"]
    rest = rollwise("resume", lines=lines)
    assert rest.words.index("Chance wins!") < rest.words.index("Ana Lind wins!")
    assert "The game is over" in rest.err
    (game,) = rollwise("history", "--json").json
    assert (game["scores"], game["pad"], game["over"]) == ([24, 9], True, True)
    assert rollwise("review", "last", "--json").json["moves"] == []


def test_a_name_is_added_taken_back_and_removed_and_a_late_extra_is_offered(rollwise):
    lines = ["fives 25", "Ana: yahtzee", "mend Ana: fives 25 extra", "join Cy", "undo", "redo"]
    done = rollwise("pad", "yahtzee", "Ana", "Ben", lines=[*lines, "remove Ben", "help"])
    assert "thrown after that, type: mend Ana: fives 25 extra" in done.words
    assert "Taken back: Cy joined." in done.words
    assert "take back: Ana: 25 in fives is mended to 25 in fives as a further" in done.words
    assert "Back in place: Cy joined." in done.words
    assert "Take back: Ben's column is removed." in done.words
    card = rollwise("resume").words
    assert ("Ana" in card, "Ben" in card, "Cy" in card, "175" in card) == (True, False, True, True)


def test_a_latecomer_to_a_finished_pad_is_prompted_and_then_counted(rollwise, tmp_path):
    (rules := tmp_path / "short.toml").write_text('drop = ["upper", "4k", "fh", "little", "big"]')
    rollwise(
        "pad", "yacht", "Ana", "--rules", rules, lines=["choice 20", "yacht 0", "join Ben", "yacht"]
    )
    assert [player["name"] for player in rollwise("stats", "--json").json["players"]] == ["Ana"]
    assert "Ben wins!" in rollwise("resume", "last", lines=["choice 5"]).words


def test_the_race_is_drawn_without_a_removed_pawn(rollwise):
    rollwise("pad", "race", "Ana", "Ben", "Cy", lines=["6", "6", "remove Ana", "6"])
    assert "Ana" not in rollwise("resume").words


def test_pig_at_a_real_terminal(terminal):
    child = terminal("pad", "pig", "Ana", "Ben", "--goal", "30")
    answer(
        child, "> ", "hold 23", "bust", "join Cy", "hint ana 8", "mend Ana 1 32", "again", "quit"
    )
    code, shown, _ = finish(child)
    assert code == 0
    assert "Best is hold" in shown
    assert "Ana wins!" in shown
