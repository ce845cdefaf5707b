import json
import re
from statistics import mean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollwise import IllegalMoveError, Pig, Race, Yacht
from rollwise.coach.account import Account
from rollwise.coach.review import accounts, judge, review
from rollwise.match import Match, Seat
from tests.coach.playing import played

GAMES = [
    Pig(),
    Pig(goal=20, wipeout=True),
    Pig(goal=50, seats=4),
    Pig(goal=15, wipeout=True, seats=3),
    Race(),
    Race(length=12, holes=[5], seats=3),
    Yacht(),
    Yacht(seats=2),
    Yacht(points={"yacht": 200}),
    Yacht(five_alike_house=True),
    Yacht("clubhouse", seats=3),
    Yacht("yatzy"),
    Yacht("yahtzee"),
    Yacht("yahtzee", joker="free"),
]
LEVELS = st.lists(st.sampled_from([None, "easy", "medium", "hard", "best"]), min_size=4, max_size=4)


def imbalance(account):
    return account.expected + account.luck + account.gifts - account.loss - account.result


@pytest.mark.parametrize("game", GAMES, ids=repr)
@settings(max_examples=8)
@given(levels=LEVELS, seed=st.integers(0, 10**6), most=st.sampled_from([3000, 3000, 17, 0]))
def test_the_account_balances(game, levels, seed, most):
    match = played(game, levels, seed, most)
    found = review(match)
    assert [move.verdict.move for move in found.moves] == [step.move for step in match.steps]
    assert json.loads(json.dumps(found.as_json(), allow_nan=False)) == found.as_json()
    for seat, account in enumerate(found.seats):
        assert abs(imbalance(account)) < (1e-9 if account.unit == "win" else 1e-3)
        assert account._replace(percentile=None) == accounts(match)[seat]._replace(
            grades=account.grades
        )
        own = [move.verdict for move in found.moves if move.seat == seat]
        assert account.loss == pytest.approx(sum(verdict.loss for verdict in own))
        assert account.decisions == sum(account.grades.values()) == sum(v.choice for v in own)
        assert all(v.loss >= 0 and (v.grade == "best" or v.reason.endswith(".")) for v in own)
        if levels[seat] == "best":
            assert all(verdict.move == verdict.best for verdict in own)
            assert account.grades["best"] == account.decisions
        if account.unit == "points":
            assert account.gifts == 0
        if match.over:
            result = match.scores[seat] if account.unit == "points" else seat in match.winners
            assert account.result == result


@pytest.mark.parametrize("joker", ["forced", "free"])
def test_a_game_of_nothing_but_five_alike_balances(joker):
    game = Yacht("yahtzee", joker=joker)
    match = Match(game, [Seat("Ana")])
    for turn in range(13):
        match.play("roll", [turn % 3 + 4] * 5)
        match.play(game.legal_moves(match.state)[-1])
    (account,) = review(match).seats
    assert account.result > 1200
    assert abs(imbalance(account)) < 1e-3


@pytest.mark.parametrize("game", [Pig(goal=50), Race(length=10), Yacht()], ids=repr)
def test_luck_is_nothing_on_average(game):
    lucks = [accounts(played(game, ["easy", "hard"], seed))[0].luck for seed in range(200)]
    assert abs(mean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


@pytest.mark.parametrize("game", [Pig(), Yacht("yahtzee")], ids=repr)
def test_best_loses_nothing(game):
    assert {accounts(played(game, ["best", "easy"], seed))[0].loss for seed in range(10)} == {0}


def test_one_players_loss_in_pig_is_the_others_gift():
    one, other = accounts(played(Pig(), ["easy", "medium"], 1))
    assert one.loss > 0.01
    assert (one.loss, one.gifts, one.luck) == pytest.approx((other.gifts, other.loss, -other.luck))


def test_the_opening_full_house():
    match = Match(Yacht(), [Seat("Ana")])
    match.play("roll", "33355")
    match.play("score full house")
    found = review(match).as_json()
    roll, score = found["moves"]
    assert roll["luck"] == pytest.approx(167.681023 - 166.955068, abs=2e-3)
    assert (roll["choice"], roll["loss"], score["luck"]) == (False, 0, 0)
    assert (score["best"], score["grade"]) == ("keep 3 3 3", "inaccuracy")
    assert score["loss"] == pytest.approx(1.847, abs=2e-3)
    assert found["seats"][0]["result"] == pytest.approx(165.833837, abs=2e-3)
    assert (found["costliest"], found["luckiest"], found["unluckiest"]) == ([1], [0], [])


def test_an_undone_move_does_not_count():
    match = Match(Pig(), [Seat("Ana"), Seat("Bo")])
    match.play("roll", [2])
    match.play("hold")
    assert accounts(match)[0].loss > 0
    match.apply(match.undo_event())
    assert accounts(match)[0].loss == 0


def test_the_costliest_and_the_luckiest_come_first():
    found = review(played(Pig(), ["easy", "easy"], 2))
    losses = [move.verdict.loss for move in found.costliest(1)]
    assert losses == sorted(losses, reverse=True)
    assert {move.seat for move in found.costliest(1)} == {1}
    assert found.luckiest()[0].luck == max(move.luck for move in found.moves)
    assert found.unluckiest()[0].luck == min(move.luck for move in found.moves)


def test_only_a_legal_move_is_judged():
    with pytest.raises(IllegalMoveError):
        judge(Pig(), Pig().start(), "hold")


def test_an_account_in_words():
    points = Account("Ana", "points", True, 166.96, -8.6, 0, 16.36, 142, 30, {}, True)
    assert points.sentence_you == (
        "You scored 142. Perfect play averages 167: the dice cost you 9 and your choices cost 16."
    )
    win = Account("Ana", "win", True, 0.5306, 0.5, 0.0294, 0.06, 1, 30, {}, True)
    assert "cost them" in points._replace(name="You").sentence()
    assert win.sentence() == (
        "Ana won. Their chance went from 53% to 100%: the dice added 50%, "
        "their choices cost 6% and others' mistakes added 3%."
    )


def test_an_account_in_brief_has_no_perfect_play_and_claims_only_what_is_known():
    points = Account("Ana", "points", True, 166.96, -8.6, 0, 16.36, 142, 30, {}, True)
    assert points.brief(to_player=True) == (
        "Your luck and play, in points: the dice cost you 9 and your choices cost 16."
    )
    assert points._replace(exact=False).brief().startswith("Ana's luck and play, in estimated")
    race = Account("Ana", "win", True, 0.53, 0.47, 0, 0, 1, 0, {}, True)
    assert race.brief() == "Ana's chance went from 53% to 100%: it was all the dice."
    assert (
        points._replace(luck_includes_play=True).brief() == race._replace(left=True).brief() == ""
    )


@given(st.floats(100, 300), st.floats(-90, 90), st.floats(0, 9))
def test_the_sentences_numbers_add_up(expected, luck, loss):
    account = Account(
        "Ana", "points", True, expected, luck, 0, loss, expected + luck - loss, 9, {}, False
    )
    sentence = account.sentence().replace("nothing", "0").replace("were even", "0")
    result, start, dice, choices = map(int, re.findall(r"\d+", sentence))
    assert start + (-dice if "dice cost" in sentence else dice) - choices == result
    assert abs(dice - abs(luck)) <= 1
    assert abs(choices - loss) <= 1
