import pytest

from rollwise import IllegalMoveError, Pig, UnreadableError, Yacht
from rollwise.match import Event, Match, Seat, log
from rollwise.match.dice import RealDice
from rollwise.match.seats import parse_name, seated
from tests.playing import played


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
    assert match.tell(6) == "Ana took back score sixes."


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


def test_names_are_distinct_and_bots_find_their_own():
    with pytest.raises(UnreadableError, match="Two seats"):
        seated([Seat("Zoë"), Seat("ZOE\u0308")])
    with pytest.raises(UnreadableError, match="Two seats"):
        seated([Seat("Ana"), Seat("Ana\u200b")])
    seats = seated([Seat(bot="best"), Seat("computer 2"), Seat(bot="easy")])
    assert [seat.name for seat in seats] == ["Computer", "computer 2", "Computer 3"]
