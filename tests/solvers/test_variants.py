"""A game whose rules differ gets its own values or none, never those of the usual game."""

import pytest

from rollwise import Pig, Race, RollwiseError, advise
from rollwise.coach import coach_for
from rollwise.games.pig import PigState
from rollwise.games.race import RaceState
from tests.games import variants


def assert_values_follow_the_rules(game, worth_following):
    coach, states = coach_for(game), [game.start()]
    assert coach.exact
    seen = set(states)
    for state in states:
        for move, values in coach.move_values(state).items():
            outcomes = game.outcomes(state, move)
            for seat, value in enumerate(values):
                onward = sum(chance * coach.values(at)[seat] for at, chance in outcomes.items())
                assert value == pytest.approx(onward, abs=1e-10)
            new = {at for at in outcomes if at.to_move is not None and worth_following(at)} - seen
            seen |= new
            states += new
    assert len(states) > 50


@pytest.mark.parametrize(
    "game",
    [
        variants.SixBusts(goal=10),
        variants.SixBusts(goal=10, wipeout=True),
        variants.SixCountsDouble(goal=11),
        variants.TwoDice(goal=11),
    ],
    ids=repr,
)
def test_a_pig_whose_throws_differ_gets_its_own_values(game):
    usual = coach_for(Pig.from_rules(game.rules)).values(game.start())
    assert coach_for(game).values(game.start()) != pytest.approx(usual)
    assert_values_follow_the_rules(game, lambda state: state.turn_score < 12)


def test_so_does_a_race_whose_pawns_move_otherwise():
    assert_values_follow_the_rules(variants.HolesSendOut(length=9, holes=[4]), bool)


def test_a_described_position_is_advised_under_the_variants_rules():
    game = variants.SixBusts(goal=70)
    assert advise(game, me=0, them=0, turn=12) == advise(game, PigState((0, 0), 12))
    assert advise(game, me=0, them=0, turn=12).best == "hold"
    assert advise(game, me=0, them=[0, 0], turn=12).best == "hold"
    assert advise(Pig(goal=70), me=0, them=0, turn=12).best == "roll"


def test_its_reasons_and_bots_do_not_suppose_that_only_a_one_busts():
    coach, state = coach_for(variants.SixBusts(goal=70)), PigState((0, 0), 14)
    assert "a bust drops" in coach.grader.explain(state, "roll", coach.advise(state))
    assert coach.bots.at_level("hard")(state) == "hold"
    state = PigState((0, 0), 2)
    assert "gains 1.7 points" in coach.grader.explain(state, "hold", coach.advise(state))


@pytest.mark.parametrize(
    "kind",
    [
        variants.HoldFromTen,
        variants.UnluckyThirteen,
        variants.ExactGoal,
        variants.KnockBack,
        variants.HeadStart,
        variants.LowestWins,
        variants.NewOption,
        variants.Bumping,
        variants.SixRollsAgain,
        variants.NeverIn,
    ],
)
def test_rules_that_the_solvers_cannot_model_are_declined(kind):
    game = kind(goal=30) if issubclass(kind, Pig) else kind()
    for position in ({"me": 4, "them": 2}, {}):
        with pytest.raises(RollwiseError, match="no solver"):
            advise(game, None if position else game.start(), **position)
    assert coach_for(game).bots.at_level("best")(game.start()) == "roll"


@pytest.mark.parametrize(
    ("game", "usual"),
    [
        (variants.Counted(goal=30), Pig(goal=30)),
        (variants.NewOptionOff(goal=30), Pig(goal=30)),
        (variants.Renamed(), Race()),
    ],
    ids=repr,
)
def test_a_subclass_that_changes_no_rule_keeps_its_coach(game, usual):
    assert advise(game, me=4, them=2) == advise(usual, me=4, them=2)


def with_rare_rule(usual, rare, then):
    """A subclass in which a roll of 3 does something else in one position."""

    class Rare(usual):
        def advance(self, state, move, dice):
            return then if (state, dice) == (rare, (3,)) else super().advance(state, move, dice)

    return Rare


RARE_PIG = PigState((17, 23), 7), PigState((17, 23), 0, 1)
RARE_RACE = RaceState((3, 9, 4)), RaceState((None, 9, 4), 1)


@pytest.mark.parametrize(
    "game",
    [
        with_rare_rule(Pig, *RARE_PIG)(goal=30),
        with_rare_rule(Race, *RARE_RACE)(length=10, holes=[], seats=3),
    ],
)
def test_a_rule_in_one_position_is_found_where_all_can_be_checked(game):
    assert not coach_for(game).has_solver


@pytest.mark.parametrize(
    ("kind", "rules", "rare"),
    [
        (Pig, {}, RARE_PIG),
        (Race, {"seats": 4}, (RaceState((3, 9, 4, 4)), RaceState((None, 9, 4, 4), 1))),
    ],
)
def test_values_are_estimates_where_some_positions_were_not_checked(kind, rules, rare):
    game = with_rare_rule(kind, *rare)(**rules)
    advice = advise(game, game.start())
    assert not advice.exact
    assert "too many positions to check" in advice.note
    with pytest.raises(RollwiseError, match="no solver"):
        advise(game, rare[0])


def test_a_rule_far_past_the_goal_is_found_when_it_is_asked_about():
    rare = PigState((0, 0), 60)
    game = with_rare_rule(Pig, rare, PigState((0, 0), 0, 1))(goal=10)
    assert advise(game, game.start()).exact
    with pytest.raises(RollwiseError, match="no solver"):
        advise(game, rare)


def test_a_subclass_with_no_play_of_its_own_needs_no_check():
    assert coach_for(variants.NewOptionOff()).exact
    assert coach_for(variants.Renamed(seats=8)).exact
