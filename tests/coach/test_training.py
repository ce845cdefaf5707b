from random import Random

import pytest

from rollwise import Pig, Yacht
from rollwise.coach import coach_for
from rollwise.coach.grades import ERRORS
from rollwise.coach.pig.bot_losses import loss_against_best
from rollwise.coach.review import judge
from rollwise.coach.training.assessment import assess
from rollwise.coach.training.level import Sample, level, sample_of
from rollwise.coach.training.new_puzzles import fresh_positions
from rollwise.coach.training.trainer import trainer_for
from rollwise.games.pig import PigState
from rollwise.people.training import chart
from tests.coach.playing import played

BOTS = {"easy": 40, "medium": 22, "hard": 6}


def level_of(losses):
    return level("points", 200, True, [Sample(0, loss, BOTS) for loss in losses])


def test_the_interval_covers_a_skewed_mean_about_95_times_in_100():
    dice = Random(1)
    found = [level_of([dice.expovariate(1 / 10) for _ in range(20)]) for _ in range(400)]
    covered = sum(low <= 190 <= high for low, high in (each["interval"] for each in found))
    assert 0.91 <= covered / 400 <= 0.98


def test_few_games_claim_little():
    assert (level_of([5, 9])["interval"], level_of([5, 9])["like"]) == (None, None)
    low, high = level_of([0, 0, 0])["interval"]
    assert low < high == 200


def test_the_headline_is_one_sentence_with_rounded_figures():
    said = "A player at this level averages about 193 points, and a perfect one about 200."
    assert level_of([5.2, 9.5, 7.1])["headline"] == said
    said = "A player at this level wins about 44 games in 100 against a perfect one."
    assert level("win", 0.5, True, [Sample(0, 0.0623, {})])["headline"] == said
    assert "seldom beats" in level("win", 0.5, True, [Sample(0, 0.7, {})])["headline"]


@pytest.mark.parametrize(
    ("older", "newer", "direction"), [(30, 10, "up"), (10, 30, "down"), (20, 19, "flat")]
)
def test_a_trend_is_claimed_only_beyond_doubt(older, newer, direction):
    losses = [mean + noise for mean in (older, newer) for noise in (-6, 3, 0, 6, -3)]
    assert level_of(losses)["trend"]["direction"] == direction


def test_only_an_error_has_a_kind():
    state = PigState((60, 95), 20)
    assert judge(Pig(), state, "hold").as_json()["kind"] == "banking-behind"
    assert "kind" not in judge(Pig(), state, "roll").as_json()


HOUSE_RULES = [
    Pig(goal=40, two_dice=True),
    Pig(goal=30, equal_turns=True),
    Pig(goal=30, wipeout=True),
    Yacht(),
    Yacht(saved_rolls=True, drop=["ones", "twos", "threes", "fours", "yacht"]),
    Yacht("yatzy", in_order=True),
    Yacht(rolls=1),
]


@pytest.mark.parametrize("game", HOUSE_RULES, ids=repr)
def test_a_fresh_puzzle_has_one_right_answer_and_survives_storing(game):
    coach, trainer = coach_for(game), trainer_for(game)
    found = fresh_positions(coach, 3, [], Random(1))
    assert len(found) == 3
    for state, _ in found:
        seated, read = trainer.read(trainer.write(state))
        right = [m for m in game.legal_moves(read) if judge(seated, read, m).grade not in ERRORS]
        assert right == [coach.advise(state).best]


@pytest.mark.parametrize("seed", [63, 95])
def test_a_position_that_both_seats_meet_is_one_fresh_puzzle(seed):
    found = fresh_positions(coach_for(Pig()), 5, [], Random(seed))
    assert len({str(trainer_for(Pig()).write(state)) for state, _ in found}) == 5


@pytest.mark.parametrize("game", HOUSE_RULES[:3], ids=repr)
def test_pigs_chart_gives_the_first_hold_that_the_hint_does(game):
    coach = coach_for(game)
    found = chart(coach, step=7)
    for seat, grid in enumerate(found["grids"]):
        for me, row in zip(found["totals"], grid["hold_at"], strict=True):
            for them, first in zip(found["totals"], row, strict=True):
                totals, first = (them, me) if seat else (me, them), first or game.goal - me
                hints = [coach.advise(PigState(totals, n, seat)).best for n in range(1, first + 1)]
                assert hints == ["roll"] * (first - 1) + ["hold"]


@pytest.mark.parametrize("game", HOUSE_RULES[3:], ids=repr)
def test_yachts_chart_has_every_first_throw_once(game):
    coach = coach_for(game)
    found, seen = chart(coach), []
    for kind in found["first_throws"]:
        example = kind["example"] | {"throws": [kind["example"]["dice"]]}
        for each in (example, *kind["exceptions"]):
            for dice in each["throws"]:
                assert coach.advise(game.play(game.start(), "roll", dice)).best == each["move"]
        seen += [tuple(dice) for each in (kind, *kind["exceptions"]) for dice in each["throws"]]
    assert len(seen) == len(set(seen)) == 252
    assert sum(kind["chance"] for kind in found["first_throws"]) == pytest.approx(1)
    assert all(0 < box["worth"] < found["value"] for box in found["boxes"])


def test_the_last_box_is_worth_its_known_average():
    last = {box["box"]: box["last"] for box in chart(coach_for(Yacht()))["boxes"]}
    assert last["choice"] == pytest.approx(70 / 3, abs=1e-3)
    assert last["sixes"] == pytest.approx(30 * (1 - (5 / 6) ** 3), abs=1e-3)


def test_a_bots_loss_against_perfect_play_is_its_known_one():
    assert loss_against_best(Pig(), "medium") == pytest.approx(0.5 - 0.4398, abs=1e-4)
    assert loss_against_best(Pig(goal=30, two_dice=True), "best") == 0


def test_a_weak_opponent_does_not_lower_a_level():
    def value(scale):
        games = [
            Sample(0, scale * loss, {"easy": scale * 0.1}, {"easy": 0.1}) for loss in (0.1, 0.2)
        ]
        return level("win", 0.5, True, games)["value"]

    assert value(1) == pytest.approx(0.35) == value(2)


@pytest.mark.parametrize("opponent", ["best", "medium"])
def test_the_interval_covers_a_player_who_errs_unlike_the_graded_bots(opponent):
    pool, dice = [], Random(1)
    for seed in range(200):
        seat, levels = seed % 2, ["hold-at-20", opponent]
        match = played(Pig(), levels[::-1] if seat else levels, seed)
        pool.append(sample_of(assess(match)[seat][1], 0))
    known = 0.5 - loss_against_best(Pig(), "hold-at-20")
    found = [level("win", 0.5, True, dice.choices(pool, k=20))["interval"] for _ in range(200)]
    assert sum(low <= known <= high for low, high in found) >= 0.92 * 200
