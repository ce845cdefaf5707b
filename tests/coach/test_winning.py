import pytest

from rollwise import Yacht
from rollwise.coach import advise, coach_for
from rollwise.coach.grades import ERRORS
from rollwise.coach.review import judge, review
from rollwise.coach.yacht.coaches import WinningCoach
from rollwise.solvers.yacht import winning
from rollwise.solvers.yacht.duel import endgame
from rollwise.solvers.yacht.duel.layers import code_of
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from tests.coach.playing import played, position

LAST_TURN = {"dice": "45556", "rolls_left": 1, "open": "choice", "against": "none"}


def test_a_right_gamble_is_praised_though_it_costs_points():
    game, state = position(Yacht(), **LAST_TURN, lead=-27)
    assert coach_for(game).bots.at_level("best")(state) == "keep 5 5 5 6"
    gamble, safe = (judge(game, state, move) for move in ("keep 5556", "score choice"))
    assert (gamble.grade, gamble.win_loss, gamble.loss) == ("best", 0, pytest.approx(0.5))
    assert gamble.reason.startswith("A right gamble")
    assert (safe.grade, safe.win_loss, safe.loss) == ("blunder", pytest.approx(1 / 12, 1e-3), 0)
    assert "it takes 28 more points to win" in safe.reason


@pytest.mark.parametrize(("lead", "chance"), [(-100, 0), (100, 1)])
def test_a_decided_game_is_played_for_points(lead, chance):
    advice = advise("yacht", **LAST_TURN, lead=lead)
    assert {each.value for each in advice.moves} == {chance}
    alone = advise("yacht", dice="45556", rolls_left=1, open="choice")
    assert [(m.move, m.points) for m in advice.moves] == [(m.move, m.value) for m in alone.moves]
    assert "in order of points" in advice.note


def test_a_lead_means_the_same_whatever_the_upper_subtotals():
    def chance(**uppers):
        return advise(Yacht("yahtzee"), **LAST_TURN, lead=-24, **uppers).moves[0].value

    assert chance() == chance(upper=70, against_upper=30) == chance(against_upper=63) == 1


@pytest.mark.parametrize("seats", [2, 3])
def test_the_review_has_win_chances_for_its_chart(seats):
    match = played(Yacht(seats=seats), ["best", "easy", "hard"], 4)
    found = review(match).as_json()
    for chances in (found["start_chances"], *(move["chances"] for move in found["moves"])):
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)
    assert found["moves"][-1]["chances"] == [seat in match.winners for seat in range(seats)]
    assert not found["moves"][1]["exact"]
    assert found["moves"][-1]["exact"] == (seats == 2)
    assert all(move["win_loss"] >= 0 for move in found["moves"])


def test_a_quick_look_never_solves_an_endgame():
    boxes = "ones,twos,yacht"
    game, state = position(Yacht(points={"yacht": 200}), dice="12346", open=boxes, against=boxes)
    coach = coach_for(game)
    coach.solver.prepare()
    assert coach.chances(game.start(), quick=True).exact is False
    assert coach.chances(state, quick=True) is None
    assert coach.chances(state) == coach.chances(state, quick=True)


def test_following_the_hint_is_no_error_whether_the_whole_table_comes_or_goes(monkeypatch):
    boxes = "ones,threes,sixes,4k,fh,big-straight,yacht"
    game = Yacht(seats=2)
    states = [
        position(game, dice=dice, rolls_left=rolls_left, open=boxes, against=boxes, lead=lead)[1]
        for dice in ("11336", "23466", "33356", "12456", "22255")
        for rolls_left in range(3)
        for lead in range(-45, 46, 15)
    ]
    without, with_table = WinningCoach(game), WinningCoach(game)
    estimates = [without.advise(state) for state in states]

    endgames = endgame.Endgames(memory=2**26)

    def as_if_stored(rules, mine, theirs, lead):
        outcomes = outcomes_of(rules)
        codes = code_of(outcomes, mine), code_of(outcomes, theirs)
        return endgames.solved(outcomes, *codes).worth(lead)

    with monkeypatch.context() as patch:
        patch.setattr(winning, "_exact", as_if_stored)
        patch.setattr("rollwise.coach.verdict.coach_for", lambda _: with_table)
        exact = [with_table.advise(state) for state in states]
        assert {judge(game, s, a.best).grade for s, a in zip(states, estimates, strict=True)} == {
            "best"
        }
    assert all(
        right.exact and not guess.exact for right, guess in zip(exact, estimates, strict=True)
    )
    assert any(right.of(guess.best).loss for right, guess in zip(exact, estimates, strict=True))
    assert all(
        judge(game, s, a.best).grade not in ERRORS for s, a in zip(states, exact, strict=True)
    )
