"""What the hint's table, the review and the statistics show."""

import re

from rollwise import Yacht, advise
from rollwise.coach.review import review
from rollwise.lab.simulation import simulate
from rollwise.terminal.reports import puzzles
from rollwise.terminal.reports.advice import advice_lines
from rollwise.terminal.reports.review import show_moves, show_review
from rollwise.terminal.reports.review_charts import value_chart
from rollwise.terminal.reports.simulation import report_lines
from tests.coach.playing import played


def words(lines):
    return [" ".join(line.plain.split()) for line in lines]


def test_tied_moves_show_alike_and_in_words():
    for dice in ("11226", "12346", "22334", "13355"):
        advice = advise(Yacht(), dice=dice, open="yacht,full house").as_json()
        for move, row in zip(advice["moves"], words(advice_lines(advice))[2:], strict=False):
            assert row.startswith(move["words"])
            assert row.endswith(" -") == (move["loss"] < 5e-4)
            assert not row.endswith(" 0.00")


def test_the_review_finds_no_fault_with_following_the_hint(capsys):
    match = played(Yacht(seats=2), ["best", "best"], 1)
    found = review(match)
    seat = max((0, 1), key=lambda seat: found.seats[seat].for_the_win)
    show_review(match, found, [seat])
    shown = " ".join(capsys.readouterr().out.split())
    assert re.search(r"Own choices 0\.0 .* Right for winning -\d", shown)
    assert "Costliest" not in shown
    [choices] = [row for row in words(value_chart(found, seat)) if row.startswith("Choices")]
    assert choices.rstrip(" │|") == "Choices"


def test_the_review_sets_nobody_a_stand_ins_errors(capsys):
    match = played(Yacht(seats=2), ["easy", "best"], 1, away_from=0)
    found = review(match)
    show_review(match, found, [0])
    show_moves(match, found)
    puzzles.retry(match, found, [0], read=None)
    shown = " ".join(capsys.readouterr().out.split())
    assert re.search(r"Own choices 0\.0 Stand-in bot -\d", shown)
    assert not re.search("Costliest|Blunder|Mistake|--retry", shown)
    assert shown.endswith("There is no mistake to play again.")


def test_reports_call_a_game_what_its_players_do(capsys):
    game = Yacht(seats=1, rules="yatzy")
    match = played(game, ["easy"], 1)
    show_review(match, review(match), [])
    assert "Review, Yatzy " in capsys.readouterr().out
    assert report_lines(simulate(game, ["easy"], games=2, seed=1))[0].plain[3:].startswith("Yatzy ")


def test_a_very_low_total_is_ranked_in_the_review_and_not_at_the_ending(rollwise):
    lines = [line for box in Yacht().ruleset.places for line in ("roll", f"score {box}")]
    ending = rollwise("play", "yacht", "Ana", "--seed", 2, lines=lines).words
    assert "Totals from" not in ending
    assert "almost always" not in ending
    assert "A perfect player almost always scores more" in rollwise("review").words
