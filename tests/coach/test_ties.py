"""Where moves have the same chance, points decide, and points thrown away are the player's own."""

import pytest

from rollwise import Yacht, advise
from rollwise.coach import coach_for
from rollwise.coach.review import accounts, judge, review
from rollwise.coach.training.assessment import assess
from rollwise.games.yacht.rulesets import Card
from rollwise.match import Match, Seat
from tests.coach.playing import played, position

MADE_HOUSE = {"dice": "55566", "rolls_left": 0, "open": "fh,ones"}


def wasteful(game, *seats):
    """Each seat throws the same dice all game, and scores them from the top of its card down."""
    match = Match(game, [Seat(name) for name in ("Ana", "Bo")[: game.seats]])
    while not match.over:
        match.play("roll", seats[match.state.to_move])
        match.play(f"score {next(iter(game.offers(match.state)))}")
    return match


@pytest.mark.parametrize(
    ("aim", "why"),
    [
        ({"need": 0}, "is reached. Only points count now."),
        ({"need": 99}, "is out of reach. Only points count now."),
        ({"against": "ones", "lead": 90}, "so points decide."),
        ({"against": "ones", "lead": -90}, "so points decide."),
    ],
)
def test_a_deliberate_zero_is_graded_as_it_is_alone(aim, why):
    alone = judge(*position(Yacht(), **MADE_HOUSE), "score ones")
    game, state = position(Yacht(), **MADE_HOUSE, **aim)
    verdict = judge(game, state, "score ones")
    assert (verdict.grade, verdict.cost, verdict.win_loss) == ("blunder", alone.cost, 0)
    assert verdict.reason.endswith(f"{why} {alone.reason}")
    assert coach_for(game).bots.at_level("best")(state) == verdict.best == "score full-house"
    hint = advise(game, state).as_json()
    assert hint["moves"][1]["shown_loss"] == alone.cost
    assert why.split(".")[0] in hint["sentence"]


def test_a_game_that_is_all_but_decided_excuses_no_more():
    game, state = position(Yacht(), **MADE_HOUSE, against="yacht,ones", lead=54)
    verdict = judge(game, state, "score ones")
    assert 0 < verdict.win_loss < 0.005
    assert (verdict.grade, verdict.cost.split()[-1]) == ("blunder", "points")


def test_points_thrown_away_after_the_target_are_the_players_own():
    found = review(wasteful(Yacht(target=20), "66666"))
    [account], last = found.seats, found.moves[-11:]
    after_the_target = sum(move.verdict.loss for move in last)
    assert {move.chances for move in last} == {(1,)}
    assert account.own_loss >= after_the_target > 50
    assert account.for_the_win < 1
    assert {move.index for move in found.costliest()} & {move.index for move in last}


def test_training_and_the_review_agree_on_a_decided_game():
    match = wasteful(Yacht(seats=2), "12346", "66666")
    found = review(match)
    for seat, (account, study) in enumerate(assess(match)):
        assert study["loss"] == pytest.approx(account.own_loss) == found.seats[seat].own_loss
        assert account == accounts(match)[seat]
        errors = [move for move in found.costliest(seat) if move.verdict.loss >= 0.5]
        assert sum(each["count"] for each in study["errors"].values()) == len(errors)


@pytest.mark.parametrize("target", [60, 170, 900])
def test_following_every_hint_to_a_target_costs_nothing(target):
    found = review(played(Yacht(target=target), ["best"], 1))
    assert (found.costliest(), found.seats[0].own_loss) == ([], 0)


@pytest.mark.parametrize("rules", ["classic", "yatzy", "yahtzee", "kniffel"])
@pytest.mark.parametrize("five_alike", [0, 50])
def test_a_target_is_gone_just_when_no_dice_can_reach_it(rules, five_alike):
    ruleset = Yacht(rules).ruleset
    boxes = [3 * (box.face or 0) for box in ruleset.boxes]
    boxes[ruleset.five_alike_place] = five_alike
    boxes[ruleset.places["sixes"]] = boxes[ruleset.places["full-house"]] = None
    card = Card(tuple(boxes))

    def highest(card):
        throws = [(6,) * 5, (6, 6, 6, 5, 5)]
        later = [ruleset.scored(card, t, at) for t in throws for at in ruleset.offers(card, t)]
        return max(map(highest, later), default=ruleset.total(card))

    def chances(target):
        game = Yacht(rules, target=target)
        return coach_for(game).chances(game.start()._replace(cards=(card,)))

    most = highest(card)
    assert chances(most).seats[0] > 0
    assert not chances(most).settled
    assert chances(most + 1) == ((0,), True, f"The target of {most + 1} is out of reach.")
