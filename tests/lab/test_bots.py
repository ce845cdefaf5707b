import sys
from functools import partial, wraps

import pytest

from rollwise import IllegalMoveError, Pig, RollwiseError, UnreadableError, Yacht
from rollwise.coach import advise, coach_for
from rollwise.lab.simulation import simulate


def timid(state):
    return "Hold " if state.turn_score >= 8 else "r"


def test_a_function_plays_as_the_level_that_it_copies():
    def holder(state):
        wins = state.totals[state.to_move] + state.turn_score >= 100
        return "hold" if wins or state.turn_score >= 20 else "roll"

    mine, ours = (simulate("pig", [bot, "hard"], 100, 1).seats[0] for bot in (holder, "hold-at-20"))
    assert (mine.bot, mine.histogram, mine.win_rate) == ("holder", ours.histogram, ours.win_rate)
    assert ours.regret is None


@pytest.mark.parametrize("game", [Pig(goal=40), Yacht()], ids=str)
def test_loss_is_what_the_hints_say_it_is(game):
    easy, losses = coach_for(game).bots.at_level("easy"), []

    def bot(state):
        if len((advice := advise(game, state)).moves) > 1:
            losses.append(advice.of(easy(state)).loss)
        return easy(state)

    regret = simulate(game, [bot, "best"][: game.seats], 10, 1).seats[0].regret
    assert regret.loss_per_decision == pytest.approx(sum(losses) / len(losses))
    assert regret.loss_per_game == pytest.approx(sum(losses) / 10)
    assert [each.loss for each in regret.worst] == pytest.approx(sorted(set(losses))[:-6:-1])
    assert all(each.move != each.best and each.reason for each in regret.worst)


@pytest.mark.parametrize("game", [Pig(), Yacht()], ids=str)
def test_perfect_play_loses_nothing(game):
    regret = (
        simulate(game, [coach_for(game).bots.at_level("best")] * game.seats, 5, 1).seats[0].regret
    )
    assert (regret.loss_per_decision, regret.worst, regret.exact) == (0, (), True)


def test_the_unit_and_whether_it_is_exact_are_told():
    regret = simulate(Pig(goal=40), [timid, "easy", "easy"], 5, 1).seats[0].regret
    assert (regret.unit, regret.exact) == ("win", False)
    game = Yacht(seats=2)
    regret = simulate(game, [lambda s: game.legal_moves(s)[-1], "easy"], 2, 1).seats[0].regret
    assert (regret.unit, regret.exact) == ("points", True)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("answer", "kind", "words"),
    [
        (lambda: "hold", IllegalMoveError, "nothing to hold"),
        (lambda: "rol", UnreadableError, "Did you mean roll"),
        (lambda: None, UnreadableError, "returned None.\nIs a return missing"),
        (lambda: ["roll"], UnreadableError, "A move is text"),
        (lambda: 1 / 0, RollwiseError, r"ZeroDivisionError: .* \(test_bots.py, line \d+\)"),
        (sys.exit, RollwiseError, "SystemExit"),
    ],
)
def test_a_fault_names_the_bot_and_the_position(answer, kind, words, exact):
    def faulty(state):
        return answer()

    with pytest.raises(kind, match=words) as raised:
        simulate("pig", [faulty, "easy"], exact=exact)
    assert "faulty, at [total 0 against 0, turn score 0]" in str(raised.value)


def test_what_a_bot_raised_is_kept_for_its_author():
    with pytest.raises(RollwiseError, match="no dice yet; 3 rolls left; every box open") as raised:
        simulate("yacht", [lambda state: state.dice[0]])
    assert isinstance(raised.value.__cause__, IndexError)


def test_bots_that_never_hold_are_refused():
    def greedy(state):
        return "roll"

    assert simulate("pig", [greedy, "easy"], 3).seats[0].win_rate == 0
    with pytest.raises(RollwiseError, match=r"greedy and greedy .* at \[total 0 against 0"):
        simulate("pig", [greedy, greedy])


def holds_at(state, limit):
    return "hold" if state.turn_score >= limit else "roll"


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        (holds_at, "Write def holds_at(state): in place of holds_at(state, limit)."),
        (lambda: "roll", "Write def play(state): in place of <lambda>()."),
        (lambda *, state: "roll", "Write def play(state): in place of <lambda>(*, state)."),
    ],
)
def test_a_wrong_signature_is_told_the_right_one(bot, said):
    with pytest.raises(UnreadableError) as refusal:
        simulate("pig", [bot, "easy"], 1, goal=20)
    assert str(refusal.value).endswith(said)


@pytest.mark.parametrize(
    "bot",
    [
        partial(holds_at, limit=8),
        lambda position, limit=8: holds_at(position, limit),
        wraps(holds_at)(lambda state: holds_at(state, 8)),
    ],
)
def test_any_function_that_can_be_called_with_a_state_is_a_bot(bot):
    mine, same = (simulate("pig", [each, "easy"], 5, 1, goal=20).seats[0] for each in (bot, timid))
    assert mine.histogram == same.histogram
