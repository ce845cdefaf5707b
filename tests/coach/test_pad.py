import pytest

from rollwise import Pig, Race, Yacht, advise
from rollwise.coach import coach_for
from rollwise.coach.review import review
from rollwise.games.pad.yacht import card_entry
from rollwise.match.dice import PadDice
from rollwise.tables import pads
from rollwise.tables.pads import add_player
from tests.playing import padded, people


def test_with_points_alone_nothing_is_graded():
    match = padded(Yacht(seats=2), "threes 9", "yacht", "choice 8", (0, "mend threes 12"))
    found = review(match).as_json()
    ana = found["seats"][0]
    assert (found["moves"], ana["loss"], ana["decisions"]) == ([], 0, 0)
    assert "luck and play together" in ana["sentence"]
    assert [turn["words"] for turn in found["turns"]] == [
        "12 in threes",
        "50 in yacht",
        "8 in choice",
    ]
    own = [turn["change"] for turn in found["turns"] if turn["seat"] == 0]
    assert sum(own) == pytest.approx(ana["result"] - ana["expected"])
    assert found["turns"][1]["chances"][1] > 0.7
    assert not ana["luckiest"] + ana["unluckiest"]


def test_with_final_dice_only_the_box_is_graded():
    found = review(padded(Yacht(), "33355 fives", "12346 ones"))
    last_roll = advise(Yacht(), dice="33355", rolls_left=0)
    assert found.moves[0].verdict.best == last_roll.best == "score full-house"
    assert found.moves[0].verdict.loss == pytest.approx(last_roll.of("score fives").loss)
    (seat,) = found.seats
    assert seat.expected + seat.luck - seat.loss == pytest.approx(seat.result)
    assert all(move.verdict.best.startswith("score") for move in found.moves)


def test_no_order_is_invented_for_a_copied_card():
    found = review(padded(Yacht(), card_entry([3, 6, 9, 12, 15, 18, 0, 0, 0, 30, 22, 0])))
    assert (found.turns, found.seats[0].result) == ([], 115)
    assert "Only the finished cards" in found.note


def test_pig_and_the_race():
    match = padded(Pig(), "41", "49")
    hint = coach_for(match.game).advise_seat(match.state, 0, {"turn": 22})
    assert hint == advise(Pig(), me=41, them=49, turn=22)
    assert "luck and play together" in review(match).seats[0].sentence()
    assert "all the dice" in review(padded(Race(), "6", "1")).seats[0].sentence()


def test_chances_leave_out_whoever_left_and_guess_no_saved_rolls():
    match = padded(Pig(seats=3), "20", (1, "leave"))
    chances = coach_for(match.game).chances(match.state)
    assert (chances.exact, chances.seats[1]) == (True, 0)
    saved = review(padded(Yacht(saved_rolls=True), "33355 fives"))
    assert (saved.exact, saved.moves) == (False, [])


def test_a_latecomer_begins_with_the_chance_that_they_had_on_joining(room):
    table = room.open(Pig(), people(2), PadDice())
    for entry in ("40", "45", "35", "30"):
        table.move(entry)
    add_player(table, "Zoe")
    on_joining = table.coach.chances(table.match.state).seats[2]
    for seat, entry in enumerate(("bust", "bust", "12")):
        pads.enter(table, seat, entry)
    pads.enter(table, 0, "25")
    found = review(table.match)
    first, _, zoe = found.seats
    assert (zoe.expected, zoe.joined_after) == (on_joining, 4)
    assert on_joining < 0.03
    assert f"{on_joining:.0%} to 0%" in zoe.sentence()
    # The others began a game for two.
    assert first.expected == pytest.approx(0.5306, abs=1e-4)
    assert found.turns[0].values[2] == 0


def test_a_hopeless_start_is_not_called_nothing(room):
    table = room.open(Pig(), people(2), PadDice())
    for entry in ("99", "99", "bust", "bust"):
        table.move(entry)
    add_player(table, "Zoe")
    pads.enter(table, 0, "2")
    assert "from an estimated 1% to 0%" in review(table.match).seats[2].sentence()


def test_a_player_who_left_counts_until_they_did():
    found = review(padded(Pig(seats=3), "20", "20", (1, "leave"), "20"))
    assert [turn.values[1] > 0 for turn in found.turns] == [True, True, False]


def test_a_box_thrown_away_in_a_decided_game_is_the_players_own():
    entries = [(1, card_entry([5, 10, 15, 20, 25, 30, 24, 28, 30, 30, 30, 50]))]
    entries += [(0, f"{box} 0") for box in ("yacht", "sixes", "fives", "fours", "4k")]
    match = padded(Yacht(seats=2), *entries, (0, "55566 ones"))
    ana = review(match).seats[0]
    assert (ana.grades["blunder"], ana.for_the_win) == (1, 0)
    assert ana.own_loss > 5
