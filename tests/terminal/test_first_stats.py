"""The first statistics of a restored history, at a terminal."""

import sys

import pexpect

from rollwise import Pig
from rollwise.match import export
from rollwise.people import summaries
from rollwise.transfer import backup
from tests.playing import random_match


def restore(rollwise, folder, count):
    games = (export.as_json(random_match(Pig(goal=20), seed)) for seed in range(count))
    (file := folder / "history.json").write_text("".join(backup.write(games, {})))
    rollwise("import", file)


def test_the_results_come_first_and_then_the_coachs_figures(rollwise, terminal, tmp_path):
    restore(rollwise, tmp_path, 8)
    child = terminal("stats")
    child.expect("looked at 0 of 8 games")
    assert ("Mean score" in child.before, "Luck per game" in child.before) == (True, False)
    child.expect(pexpect.EOF)
    assert ("Mean score" in child.before, "Level, from 8 games" in child.before) == (False, True)


def test_a_pipe_gets_the_whole_figures_once(rollwise, tmp_path):
    restore(rollwise, tmp_path, 8)
    words = rollwise("stats", "Ana").words
    assert [words.count(each) for each in ("Mean score", "Level, from 8", "So far")] == [1, 1, 0]


def test_ctrl_c_shows_the_figures_so_far(rollwise, tmp_path, monkeypatch):
    restore(rollwise, tmp_path, 8)
    left = iter([summaries.assess] * 3)

    def assess(match):
        if review := next(left, None):
            return review(match)
        raise KeyboardInterrupt

    monkeypatch.setattr(summaries, "assess", assess)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    words = rollwise("stats").words
    assert ("Level, from 3 games" in words, "looked at 3 of 8 games" in words) == (True, True)
