"""Solve, advise, hints, the review and statistics."""

from types import SimpleNamespace

import pytest

from rollwise.solvers import Needs
from rollwise.terminal import progress_bar
from tests.terminal.running import QUICK_PIG, QUICK_WIN

OPENING = ("play", "yacht", "Ana", "--dice", "33355")


def test_solve(rollwise):
    assert rollwise("solve", "pig", "--json").json["value"] == pytest.approx(0.5306, abs=1e-4)
    assert "166.955" in rollwise("solve", "yacht").out
    race = rollwise("solve", "race", "--players", 3, "--fresh", "--json").json
    assert (len(race["chances"]), sum(race["chances"])) == (3, pytest.approx(1))


def test_the_whole_solve_states_its_needs_before_it_starts(rollwise, monkeypatch, capsys):
    said_first = []

    def solve(fresh, tell):
        said_first.append(capsys.readouterr().err)
        raise KeyboardInterrupt

    needs = Needs(seconds=200, cores=2, memory=15 * 10**8, disk=3 * 10**9, done=0.25)
    whole = SimpleNamespace(is_finished=False, needs=lambda fresh: needs, solve=solve)
    monkeypatch.setattr("rollwise.solvers.yacht.duel.whole_game.whole_game", lambda rules: whole)
    assert rollwise("solve", "yacht", "--players", 2, "--json") == (130, "", "")
    assert "3 minutes on 2 cores, 1.5 GB of memory and 3.0 GB of disk. 25%" in said_first[0]


def test_progress_gives_the_time_left_at_the_present_pace(monkeypatch):
    clock = SimpleNamespace(now=100)
    monkeypatch.setattr(progress_bar, "time", SimpleNamespace(monotonic=lambda: clock.now))
    work = progress_bar.ProgressBar("Solving")
    work(0.5)
    clock.now += 10
    work(0.6)
    assert work.status == "60%, 40 seconds left"


def test_advice_is_a_short_table_or_every_move(rollwise):
    position = ("advise", "yacht", 3, 3, 3, 5, 5)
    moves = rollwise(*position, "--json").json["moves"]
    assert f"and {len(moves) - 8} more moves" in rollwise(*position).out
    every = rollwise(*position, "--all").words
    assert all(f"{m['words']} {m['shown']}" in every for m in moves[-2:])
    pig = rollwise("advise", "pig", "--me", 41, "--them", 49, "--turn", 22)
    assert "hold 60.2% - roll 60.1% 0.1%" in pig.words
    assert "~" in rollwise("advise", "pig", "--me", 41, "--them", "49,3").out


def test_advice_against_an_opponent_is_in_win_chance(rollwise):
    line = "advise yacht 66661 --rolls-left 1 --open yacht --against none --lead -20 --json"
    advice = rollwise(*line.split()).json
    assert (advice["unit"], advice["exact"]) == ("win", True)
    assert advice["moves"][0]["move"] == "keep 6 6 6 6"
    assert advice["moves"][0]["value"] == pytest.approx(1 / 6, abs=1e-4)


def test_a_hint_marks_only_the_seat_that_asked(rollwise):
    assert "Best is roll" in rollwise(*QUICK_PIG, lines=["roll", "hint"]).out
    assert [seat["assisted"] for seat in rollwise("export", "last").json["seats"]] == [True, False]


def test_the_coach_comments_on_choices_and_can_join_later(rollwise):
    assert "Coach:" not in rollwise(*OPENING, lines=[""]).out
    result = rollwise("resume", "--coach", lines=["full house"])
    assert result.out.count("Coach:") == 1
    assert "by 1.85 points" in result.words


def test_the_review_gives_the_account_the_chart_and_the_reasons(rollwise, tmp_path):
    rollwise(*OPENING, lines=["", "full house"])
    (path := tmp_path / "game.json").write_text(rollwise("export", "last").out)
    review = rollwise("review", path, "--json").json
    assert review == rollwise("review", "last", "--json").json
    assert review["moves"][1]["loss"] == pytest.approx(1.847, abs=1e-3)
    shown = rollwise("review", "--moves")
    assert "Own choices -1.8" in shown.words
    assert "3 3 3 5 5 with 2 rolls left: score full house (inaccuracy)" in shown.words
    assert review["moves"][1]["reason"] in shown.words
    assert "Every move" in shown.out
    dice, choices = (
        line[9:] for line in shown.out.splitlines() if "│" in line[8:9] and line[0] != " "
    )
    assert (dice.strip(), choices.strip()) in (("▴", "▾"), ("▲", "▾"))
    assert len(dice) < len(choices)


@pytest.mark.parametrize(
    ("tries", "score"),
    [
        (["keep 333"], 1),
        (["nonsense", "help", "keep 333"], 1),
        (["yacht", "333"], 0),
        (["show"], 0),
    ],
)
def test_retry_hides_the_answer_and_leaves_the_game_alone(rollwise, tries, score):
    rollwise(*OPENING, lines=["", "full house"])
    before = rollwise("export", "last").out
    result = rollwise("review", "last", "--retry", lines=tries)
    question, _, answer = result.out.rpartition("Your move > ")
    assert "keep 3 3 3" not in question
    assert "The answer is keep 3 3 3" in answer
    assert f"solved {score} of 1 puzzle" in answer
    assert rollwise("export", "last").out == before


def test_the_review_is_one_step_from_the_end_of_a_game(rollwise):
    result = rollwise(*QUICK_PIG, lines=[*QUICK_WIN, "review", "retry", "no"])
    assert "Luckiest throws" in result.out
    assert "no mistake to play again" in result.out


def test_stats(rollwise):
    assert "Nobody has finished" in rollwise("stats").out
    rollwise(*QUICK_PIG, lines=[*QUICK_WIN, "yes", "", "hint", "", "hold"])
    (group,) = rollwise("stats", "ben", "--json").json["players"][0]["groups"]
    assert (group["games"], group["wins"], group["assisted"]) == (2, 1, 1)
    shown = rollwise("stats", "Ben").words
    assert "2 games, 1 won, 1 lost, 1 assisted, best 10 (unassisted 0)" in shown
    assert "Mean score 5.0 ▁▁▁▆▆▆" in shown
