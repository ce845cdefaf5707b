"""A class plays one challenge, each on a device of their own."""

from tests.challenges.playing import play_on, tried
from tests.club.phones import Phone, settle, sqlite_only


@sqlite_only
def test_a_class_of_25_sees_one_scoreboard(clubs, ana):
    pupils = [Phone(clubs).follow(ana.link(), f"Pupil {number}") for number in range(25)]
    for number, phone in enumerate(pupils):

        def choose(_, state, hold_at=number + 2):
            return "hold" if state.turn_score >= hold_at else "roll"

        tried(phone, None, choose=choose, goal=30)
        phone.sync()
    settle(ana, pupils[0])
    teachers, pupil = (
        each.challenge("class-7", "pig", '{"goal": 30}') for each in (ana, pupils[0])
    )
    assert teachers["results"] == pupil["results"]
    assert {each["name"] for each in pupil["results"]} == {f"Pupil {at}" for at in range(25)}
    assert (teachers["first_try"], pupil["first_try"]["over"]) == (None, True)
    by_cost = sorted(pupil["results"], key=lambda each: each["place_by_cost"])
    assert [each["cost"] for each in by_cost] == sorted(each["cost"] for each in by_cost)
    wins = [each["won"] for each in pupil["results"]]
    assert wins == sorted(wins, reverse=True)


@sqlite_only
def test_nobody_else_can_move_in_a_try(ana, ben):
    id = play_on(ana, ana.open_challenge("yahtzee", None, "a")["id"], moves=2)
    settle(ana, ben)
    assert ben.history() == []
    play_on(ana, id)
    settle(ana, ben)
    assert [game["over"] for game in ben.history()] == [True]
