import pytest

from rollwise import IllegalMoveError, Pig, UnreadableError, Yacht
from rollwise.match import Event, Match, Seat, export, log
from rollwise.match.dice import ListedDice, RealDice
from rollwise.match.seats import parse_name, seated
from tests.playing import people, played


def undo(match):
    match.apply(match.undo_event())


def test_undo_restores_all_that_a_score_changed_and_the_version_still_rises():
    match = played(
        Yacht("yahtzee"), ("roll", "11111"), "score yahtzee", ("roll", "66661"), ("keep 6666", "6")
    )
    before = match.state
    match.play("score sixes")
    assert match.scores == (180,)
    undo(match)
    assert (match.state, match.version, len(match.steps)) == (before, 6, 4)
    assert match.tell(6) == "Ana took back the choice to score sixes."


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([], "nothing to take back"),
        ([("roll", "5")], "thrown"),
        ([("roll", "5"), "hold", ("roll", "2")], "thrown"),
        ([("roll", "5"), ("roll", "5"), "hold"], "over"),
    ],
)
def test_undo_is_refused_after_a_throw_or_the_end(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        undo(played(Pig(goal=10), *moves))


def test_real_dice_take_back_anything_and_a_bots_replies_with_it():
    match = Match(Pig(), [Seat("Ana"), Seat("Computer", "best")], RealDice())
    for die in "5131":
        match.play("roll", die)
    undo(match)
    assert (match.state, match.thrown) == (((0, 0), 5, 0), 1)
    undo(match)
    assert (match.state, match.thrown) == (match.game.start(), 0)


def test_a_refused_event_changes_nothing(monkeypatch):
    match = played(Pig(), ("roll", "5"))
    with pytest.raises(IllegalMoveError, match="seat 0's"):
        match.apply(Event("move", 1, "hold"))
    monkeypatch.setattr(log, "MOST_EVENTS", 1)
    with pytest.raises(IllegalMoveError, match="at most 1 events"):
        match.play("hold")
    assert (match.version, match.state.turn_score) == (1, 5)


@pytest.mark.parametrize(
    "name", ["A", "陳" * 30, "👨‍👩‍👧", "<b>Ben", "O'Neil; --", "مريم", "[red]x"]
)
def test_names_of_any_script_stay_as_typed(name):
    assert parse_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["", "  ", "\u200b", "x" * 31, "a\nb", "Ana\n", "\x1b[2J", "\x9b1m", "a\u202eb", "\udcff", 7],
)
def test_other_names_are_refused(name):
    with pytest.raises(UnreadableError) as refusal:
        parse_name(name)
    assert str(refusal.value).isprintable()


FILLERS = "\u3164\u2800\u115f\u1160\uffa0\u2065\ufff0\ufffc\U0001d159\U000e0080"


@pytest.mark.parametrize("name", [*FILLERS, "\u3164 \u200b\u2800\u0301"], ids=ascii)
def test_an_invisible_name_cannot_be_chosen_but_a_game_that_has_one_opens(name):
    with pytest.raises(UnreadableError, match="blank"):
        parse_name(name)
    match = Match(Pig(), seated([Seat(name), Seat("Ana")]))
    assert export.loads(export.dumps(match)).names == [name, "Ana"]


def test_a_filler_may_stand_in_a_name_that_shows():
    assert parse_name("⠁\u2800⠃") == "⠁\u2800⠃"


def test_names_are_distinct_and_bots_find_their_own():
    with pytest.raises(UnreadableError, match="Two seats"):
        seated([Seat("Zoë"), Seat("ZOE\u0308")])
    with pytest.raises(UnreadableError, match="Two seats"):
        seated([Seat("Ana"), Seat("Ana\u200b")])
    seats = seated([Seat(bot="best"), Seat("computer 2"), Seat(bot="easy")])
    assert [seat.name for seat in seats] == ["Computer", "computer 2", "Computer 3"]


def against_a_bot(*moves):
    match = Match(
        Pig(goal=10), [Seat("Ana"), Seat("Computer", "best")], ListedDice((4, 6, 5, 2, 3))
    )
    for move in moves:
        match.play(move)
    return match


def test_a_lone_player_takes_back_a_hold_with_the_bots_replies_and_gets_new_dice():
    match = against_a_bot("roll", "hold", "roll", "roll", "hold")
    assert match.winners == (1,)
    undo(match)
    assert match.state == ((0, 0), 4, 0)
    assert match.play("roll").dice == (2,)
    with pytest.raises(IllegalMoveError, match="thrown"):
        undo(match)
    assert export.loads(export.dumps(match)).steps == match.steps


def test_real_dice_take_back_the_last_throw_by_name():
    match = Match(Pig(goal=10), people(2), RealDice())
    for move in [("roll", "6"), ("roll", "6"), ("hold",)]:
        match.play(*move)
    undo(match)
    undo(match)
    assert (match.over, match.tell(5)) == (False, "Ana took back the throw of 6.")


def test_a_stand_ins_moves_are_its_own_in_the_log_and_through_an_export():
    match = played(Pig(), ("roll", "5"))
    match.apply(Event("away", 0))
    match.play("roll", "2")
    match.play("hold")
    match.apply(Event("back", 0))
    match.play("roll", "1")
    match.play("roll", "3")
    assert match.tell(4) == "Ana's stand-in held 7, total 7."
    for each in (match, export.loads(export.dumps(match))):
        assert (each.stand_in_steps, each.moments[-1].stand_in_moves) == ({1, 2}, (2, 0))
