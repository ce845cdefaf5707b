"""Results, their ranking, two games side by side, and the days."""

import re
from datetime import date, datetime, time, timedelta

import pytest

from rollwise.games import new_game
from rollwise.games.errors import UnreadableError
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.store import Change
from tests.book import Device
from tests.challenges.playing import best, last_legal, play_on, tried


def places(board):
    return [(e["name"], e["place_by_total"], e["place_by_cost"]) for e in board["results"]]


@pytest.mark.parametrize("game", ["yahtzee", "pig"])
def test_the_cost_is_the_reviews_and_perfect_play_is_the_best_bots_game(game):
    device = Device()
    ana = device.challenge_outcome(id := tried(device, "Ana", game))
    assert ana["result"]["cost"] == pytest.approx(device.review(id)["seats"][0]["loss"], abs=0.01)
    ben = device.challenge_outcome(tried(device, "Ben", game, choose=best(new_game(game))))
    assert (ben["result"]["cost"], ben["sentences"][0]) == (0, "Every choice was the best.")
    assert ben["result"]["shown_total"] == ana["perfect"]["shown_total"]


def test_a_result_to_send_gives_no_die_and_no_move_away():
    device = Device()
    found = device.challenge_outcome(tried(device, "Ana", "yahtzee"))
    total, squares, cost, perfect = found["lines"]
    assert total == f"Ana scored {found['result']['total']}."
    assert re.fullmatch("[🟩🟨🟧🟥]{13}", squares)
    assert re.fullmatch(r"In all, the choices cost \d+\.\d points\.", cost)
    assert perfect == f"Perfect play scored {found['perfect']['total']} with these dice."


def test_an_estimate_says_so_and_is_not_called_perfect():
    device = Device()
    found = device.challenge_outcome(tried(device, "Ana", "maxi"))
    assert found["perfect"]["name"] == "Best known play"
    assert "≈" in found["sentences"][0]
    assert found["result"]["shown_cost"].startswith("≈")


def test_everybodys_first_try_is_ranked_both_ways(room):
    device = Device(room.store)
    tried(device, "Ana", "yahtzee", "a", last_legal)
    tried(device, "Ben", "yahtzee", "a", best(new_game("yahtzee")))
    tried(device, "Cy", "yahtzee", "a", last_legal)
    tried(device, "Di", "yahtzee", "A")  # Another code, and then other rules.
    tried(device, "Di", "yatzy", "a")
    play_on(device, device.open_challenge("yahtzee", None, "a", "Eva")["id"], moves=1)
    board = device.challenge("a", name="cy")
    assert places(board) == [("Ben", 1, 1), ("Ana", 2, 2), ("Cy", 2, 2)]
    assert board["first_try"]["over"]
    assert "for friends" in board["note"]


def test_a_second_try_counts_nowhere(room):
    device = Device(room.store)
    first = tried(device, "Ana", "yahtzee", "a", last_legal)
    second = tried(device, "ana", "yahtzee", "a", best(new_game("yahtzee")))
    [total] = device.details(first)["scores"]
    assert [each["total"] for each in device.challenge("a")["results"]] == [total]
    assert [(e["games"], e["best"]) for e in device.standings("yahtzee")["players"]] == [(1, total)]
    assert device.stats("Ana")["games"] == 1
    ending = device.challenge_outcome(second)
    assert "does not count" in ending["lines"][-1]
    ben = Device()
    ben.open_link(ending["link"])
    assert places(ben.challenge("a")) == [("ana", None, None)]


def test_deleting_a_try_gives_no_new_first_one_unless_no_die_was_seen():
    device = Device()
    device.delete_table(device.open_challenge("pig", None, "a", "Ana")["id"])
    device.delete_table(
        play_on(device, device.open_challenge("pig", None, "a", "Ana")["id"], moves=1)
    )
    assert [game["over"] for game in device.history(deleted=True)] == [False, False]
    assert not device.challenge_outcome(tried(device, "Ana", code="a"))["result"]["counts"]
    device.delete_table(device.open_challenge("pig", None, "a", "Ben")["id"])
    assert device.challenge_outcome(tried(device, "Ben", code="a"))["result"]["counts"]


def test_a_try_under_the_wrong_name_counts_once_the_name_is_mended():
    device = Device()
    tried(device, "Ana")
    id = tried(device, "ana", choose=last_legal)
    assert device.tally(id)["sentence"] == ""
    device.edit(id, names={"ana": "Mia"})
    assert {each["name"] for each in device.challenge("class-7", "pig")["results"]} == {
        "Ana",
        "Mia",
    }
    assert device.standings()["games"] == 2


def test_one_game_in_several_links_is_listed_once_as_the_named_first_try():
    ana, ben = Device(), Device()
    ben.open_link(ana.challenge_outcome(id := tried(ana, None))["link"])
    ana.rename("Player", "Ana")
    for each in (id, tried(ana, "Ana")):
        ben.open_link(ana.challenge_outcome(each)["link"])
    assert places(ben.challenge("class-7", "pig")) == [("Ana", 1, 1)]


def test_of_two_devices_first_tries_the_earlier_counts():
    phone, laptop = Device(), Device()
    first = tried(phone, "Ana", choose=last_legal)
    later = tried(laptop, "Ana")
    laptop.take(phone.backup())
    assert laptop.standings()["games"] == 1
    assert not laptop.challenge_outcome(later)["result"]["counts"]
    assert [each["key"] for each in laptop.challenge("class-7", "pig")["results"]] == [first]


def test_a_try_that_went_two_ways_counts_as_it_first_finished():
    phone, laptop = Device(), Device()
    id = play_on(phone, phone.open_challenge("yahtzee", None, "a", "Ana")["id"], moves=1)
    laptop.take(phone.backup())
    [total] = phone.details(play_on(phone, id, last_legal))["scores"]
    play_on(laptop, id, best(new_game("yahtzee")))
    laptop.take(phone.backup())
    assert [each["total"] for each in laptop.challenge("a")["results"]] == [total]
    assert [each["best"] for each in laptop.standings("yahtzee")["players"]] == [total]


def test_a_try_and_its_link_follow_the_person_through_a_new_name():
    device = Device()
    id = tried(device, None, "race", date.today().isoformat())
    device.say_who("Ana")
    assert device.calendar()["streak"] == 1
    assert device.challenge(date.today().isoformat(), "race")["first_try"]["id"] == id
    device.open_link(device.challenge_outcome(tried(device, "Ana"))["link"])
    device.rename("Ana", "Anna")
    assert places(device.challenge("class-7", "pig")) == [("Anna", 1, 1)]


def test_two_cards_side_by_side_show_where_they_parted_and_who_chose_better():
    device, perfect = Device(), best(new_game("yahtzee"))

    def slips_in_turn_3(legal, state):
        is_slip = state.card.boxes.count(None) == 11 and state.dice
        return legal[-1] if is_slip else perfect(legal, state)

    ana = tried(device, "Ana", "yahtzee", choose=slips_in_turn_3)
    ben = tried(device, "Ben", "yahtzee", choose=perfect)
    found = device.comparison(ana, ben)
    slip = max(device.review(ana)["moves"], key=lambda move: move["loss"])
    assert found["turn"] == 3
    assert f"Ana: {slip['words']}. Ben: {slip['best_words']}." in found["parting"]
    assert f"Ben chose better there, by {slip['loss']:.1f} points." in found["parting"]
    assert found["verdict"].startswith("Ben chose better")
    for side in (0, 1):
        assert sum(row["cells"][side] for row in found["rows"]) == found["results"][side]["total"]
        assert sum(row["parted"][side] for row in found["rows"]) == 1
    same = device.comparison(ben)
    assert (same["turn"], same["parting"]) == (None, "Every move was the same.")


def test_games_of_pig_are_compared_turn_by_turn():
    device = Device()
    found = device.comparison(tried(device, "Ana"), tried(device, "Ben", choose=last_legal))
    assert [row["title"] for row in found["rows"] if any(row["parted"])] == [
        f"Turn {found['turn']}"
    ]
    assert "Ana: roll. Ben: hold. Ana chose better there" in found["parting"]


def test_nobody_sees_anothers_choices_before_finishing():
    device = Device()
    ana = tried(device, "Ana")
    ben = device.open_challenge("pig", None, "class-7", "Ben")["id"]
    with pytest.raises(NotAllowedError, match="Finish the game first"):
        device.comparison(ben, ana)
    with pytest.raises(UnreadableError, match="not on this scoreboard"):
        device.comparison(ana, tried(device, "Ben", code="other"))


def days_ago(count):
    return date.today() - timedelta(days=count)


def played_on(device, day, when=None, name="Ana"):
    id = tried(device, name, "race", day.isoformat())
    started = datetime.combine(when or day, time(12)).timestamp()
    device.store.save(Change(id, None, fields={"started": started}))
    return id


@pytest.mark.parametrize(
    ("played", "streak"),
    [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 2, 4], 3), ([2, 3], 0)],
)
def test_a_streak_is_the_days_in_a_row_up_to_today_or_yesterday(played, streak):
    device = Device()
    played_on(device, days_ago(3), name="Ben")
    for count in played:
        played_on(device, days_ago(count))
    assert device.calendar("Ana")["streak"] == streak


def test_only_yesterday_can_be_caught_up_and_the_calendar_has_every_day(room):
    device = Device(room.store)
    for day, when in ((29, 31), (30, 31), (31, 31)):
        last = played_on(device, date(2024, 3, day), date(2024, 3, when))
    played_on(device, date(2024, 2, 1))
    tried(device, "Ben", "race", "class-7")
    tried(device, "Ana", "race", "2999-01-01")
    found = device.calendar("Ana", "2024-04-01", "2024-03")
    assert (found["streak"], device.challenge_outcome(last, "2024-04-01")["streak"]) == (2, 2)
    assert device.challenge_outcome(last)["streak"] == 0
    assert sorted(day["code"] for day in found["days"]) == [
        "2024-03-29",
        "2024-03-30",
        "2024-03-31",
    ]
    assert found["latest"]["code"] == "2024-03-31"
    assert [each["code"] for each in found["recent"]] == ["class-7"]
