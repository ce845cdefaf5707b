"""Nobody is blamed for following the hint, or for a stand-in's moves."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollwise import Pig, Race, Yacht, advise
from rollwise.coach.account import Account
from rollwise.coach.review import accounts, judge, review
from tests.coach.playing import played, position


@pytest.mark.parametrize(
    "game", [Yacht(seats=2), Yacht("yahtzee", seats=2), Pig(), Pig(goal=50, seats=3)], ids=repr
)
def test_following_every_hint_costs_nothing(game):
    for_the_win = 0
    for seed in range(4):
        match = played(game, ["best"] * 3, seed)
        found = review(match)
        assert found.costliest() == []
        for quick, graded in zip(accounts(match), found.seats, strict=True):
            assert (quick.own_loss, quick.for_the_win) == (0, quick.loss)
            assert quick.sentence() == graded.sentence()
            assert re.search("your choices cost nothing|all the dice", quick.sentence_you)
            for_the_win += quick.for_the_win
    assert (for_the_win > 1) == (game.name == "yacht")


def test_only_choices_graded_best_are_for_the_win():
    found = review(played(Yacht(seats=2), ["easy", "best"], 3))
    verdicts = [move.verdict for move in found.own_moves(0)]
    own_loss = sum(verdict.loss for verdict in verdicts if verdict.grade != "best")
    assert found.seats[0].own_loss == pytest.approx(own_loss)
    assert own_loss > 10


@pytest.mark.parametrize("game", [Yacht(seats=2), Pig()], ids=repr)
def test_a_stand_ins_moves_are_the_bots(game):
    match = played(game, ["easy", "hard"], 1, away_from=12)
    found = review(match)
    ana, bo = found.seats
    by_bot = [move for move in found.moves if move.stand_in]
    assert [move.index for move in by_bot] == sorted(match.stand_in_steps)
    assert all(move.told.startswith("Ana's stand-in ") for move in by_bot)
    assert ana.stand_in_loss == pytest.approx(sum(move.verdict.loss for move in by_bot))
    assert ana.stand_in_decisions == sum(move.verdict.choice for move in by_bot)
    assert 0 < ana.stand_in_loss <= ana.loss
    own_choices = sum(move.verdict.choice for move in found.moves[:12] if move.seat == 0)
    assert ana.decisions == sum(ana.grades.values()) == own_choices
    assert ana.expected + ana.luck + ana.gifts - ana.loss == pytest.approx(ana.result, abs=1e-3)
    assert re.match(r"You and a stand-in bot .* the bot's cost \d", ana.sentence_you)
    assert "bot" not in bo.sentence()
    seat = found.as_json()["seats"][0]
    assert max(seat["costliest"] + seat["luckiest"] + seat["unluckiest"]) < 12


def test_a_stand_in_with_nothing_to_choose_is_still_named():
    ana, _ = accounts(played(Race(length=10), ["easy", "easy"], 1, away_from=0))
    assert re.fullmatch("Ana and a stand-in bot .* all the dice.", ana.sentence())


def test_each_seat_has_its_own_luckiest_and_unluckiest_throws():
    found = review(played(Pig(seats=4), ["easy"] * 4, 2)).as_json()
    for at, seat in enumerate(found["seats"]):
        for picks in (seat["luckiest"], seat["unluckiest"]):
            assert {found["moves"][index]["seat"] for index in picks} == {at}


@given(st.floats(100, 300), st.floats(-90, 90), *[st.floats(0, 9)] * 3)
def test_the_parts_of_a_sentence_add_up(expected, luck, own, by_bot, for_the_win):
    loss = own + by_bot + for_the_win
    whole = "Ana", "points", True, expected, luck, 0, loss, expected + luck - loss, 9, {}, True
    sentence = Account(*whole, by_bot, 9, 9, for_the_win).sentence()
    assert not re.search(r"-\d", sentence)
    numbers = re.findall(r"\d+", re.sub("nothing|were even", "0", sentence))
    result, start, dice, *losses = map(int, numbers)
    assert start + (-dice if "dice cost" in sentence else dice) - sum(losses) == result


def test_a_warning_gives_the_cost_and_hides_the_best_move():
    game, state = position(Yacht(), dice="55512")
    verdicts = [judge(game, state, move) for move in game.legal_moves(state)]
    assert {each.grade for each in verdicts if each.warning} == {"mistake", "blunder"}
    assert all(each.warning for each in verdicts if each.loss >= 2)
    blunder = judge(game, state, "keep 1 2")
    assert blunder.as_json()["warning"] == f"That would be a blunder: it costs {blunder.cost}."


def test_the_coach_speaks_in_a_players_words():
    game, state = position(Yacht(), dice="11223", open="sixes")
    hint = advise(game, state).as_json()
    assert hint["sentence"].startswith("Best is reroll all five:")
    assert (hint["moves"][0]["move"], hint["moves"][0]["words"]) == ("keep", "reroll all five")
    assert "reroll all five" in judge(game, state, "keep 1 1").comment
