"""Being asked before a bad move, and taking back the end of a game."""

from tests.terminal.running import answer, finish
from tests.terminal.test_playing import games, moves

COACHED = ("play", "yacht", "Ana", "--coach", "--dice", "55512" + "34" * 5)


def test_the_coach_catches_a_blunder_before_the_dice_fly(terminal, rollwise):
    child = terminal(*COACHED)
    answer(child, "Ana > ", "", "keep 1 2")
    answer(child, "anyway?", "")
    assert "blunder" in child.before.lower()
    answer(child, "Ana > ", "keep 5 5 5", "yacht")  # a needless zero, and a blunder too
    answer(child, "anyway?", "y")
    answer(child, "Ana > ", "quit")
    assert finish(child).out.count("anyway?") == 2
    assert moves(rollwise)[1:] == [("keep 5 5 5", 3, 4), ("score yacht",)]


def test_a_pipe_is_not_asked(rollwise):
    assert "anyway" not in rollwise(*COACHED, lines=["", "keep 1 2"]).out
    assert moves(rollwise)[1:] == [("keep 1 2", 3, 4, 3)]


def test_rolling_with_the_win_in_hand_is_asked_about_once(terminal, rollwise):
    child = terminal("play", "pig", "Ana", "Ben", "--goal", 10, "--coach", "--dice", "6,6,1")
    answer(child, "Ana > ", "", "", "")
    answer(child, "anyway?", "")
    answer(child, "Ana > ", "hold")
    answer(child, "Another game?", "n")
    assert finish(child).out.count("anyway?") == 1
    assert games(rollwise)[0]["winners"] == [0]


def test_a_mistyped_last_throw_is_mended_and_the_record_follows(terminal, rollwise, home):
    child = terminal("play", "pig", "Ana", "Ben", "--goal", 10, "--real-dice")
    answer(child, "Ana > ", "6", "4", "hold")
    child.expect_exact("Type undo")
    answer(child, "Another game?", "undo")
    answer(child, "Ana > ", "undo", "quit")
    assert "rollwise resume" in finish(child).out
    assert list((home / "records").iterdir()) == []
    assert "Ben wins!" in rollwise("resume", lines=["1", "6", "6", "hold"]).out
    assert len(list((home / "records").iterdir())) == 1


def test_a_finished_game_is_resumed_to_undo_its_ending_but_not_by_a_pipe(terminal, rollwise):
    rollwise("play", "pig", "--goal", 10, "--dice", "6,5,5,4", lines=["", "hold"])
    assert "Another game" not in rollwise("resume", "last", lines=["undo"]).out
    assert games(rollwise)[0]["winners"] == [1]
    child = terminal("resume", "last")
    answer(child, "Another game?", "undo")
    answer(child, "Player > ", "quit")
    assert finish(child).code == 0
    assert [(game["over"], game["scores"]) for game in games(rollwise)] == [(False, [0, 0])]


def test_the_coach_being_on_does_not_stop_a_game_that_has_no_solver(rollwise, monkeypatch):
    monkeypatch.setattr("rollwise.coach.pig.solver.PigSolver.available", False)
    played = rollwise(
        "play", "pig", "Ana", "Ben", "--coach", "--dice", "5,4", lines=["", "hold", ""]
    )
    assert (played.code, "Ben rolled 4" in played.words) == (0, True)
