"""What a device had before it joined stays out of the club."""

import pytest

from rollwise.club.host import members
from rollwise.tables.errors import NotAllowedError
from tests.club.phones import Phone, settle, sqlite_only
from tests.transfer.merging import contents
from tests.transfer.samples import CARDS, by_card


@sqlite_only
def test_games_from_before_stay_on_the_device_until_they_are_shared(clubs, ana):
    ben = Phone(clubs)
    old = ben.add(Benny=150, Secret=100)
    ben.rename("Benny", "Ben"), ben.rename("Secret", "Hidden")
    ben.keep_rules("yacht", {"name": "Mine", "rolls": 2})
    ben.follow(ana.link())
    ben.edit(old, note="Changed since"), ben.add(Ben=160)
    settle(ana, ben)
    assert (ana.names(), ana.kept_rules()) == ([["Ben"]], [])
    assert "Hidden" not in ana.backup().decode()
    assert ben.own_club()["club"]["private"] == 1
    ben.follow(ana.link())
    settle(ana, ben)
    assert ana.names() == [["Ben"]]
    ben.share_history()
    settle(ana, ben)
    assert contents(ana) == contents(ben)


@sqlite_only
def test_a_private_rename_changes_nobody_in_the_club(clubs, ana):
    pad = ana.start("pig", "Anna", "Ana")
    ana.sync()
    ben = Phone(clubs)
    ben.add(Anna=150), ben.rename("Anna", "My ex"), ben.add(Secret=100)
    ben.follow(ana.link()).sync()
    ben.play(pad, (0, "12")), ben.rename("Secret", "Hidden")
    ana.add(Secret=200)
    settle(ana, ben)
    assert ana.names() == [["Anna", "Ana"], ["Secret"]]
    assert ben.names() == [["Anna", "Ana"], ["My ex"], ["Hidden"], ["Secret"]]
    assert members.preview(clubs, ana.link())["people"] == ["Ana", "Anna", "Ben", "Secret"]
    ben.take_back_rename("My ex")
    assert ben.names()[1] == ["Anna"]


@sqlite_only
def test_nothing_of_a_private_copy_reaches_a_club_that_has_the_game_too(clubs, ana):
    ana.take(by_card(CARDS).encode(), rules="yatzy")
    ben = Phone(clubs)
    ben.take(ana.backup())
    first, second = (game["id"] for game in ben.history()[:2])
    ben.edit(first, note="Private")
    ben.follow(ana.link()).delete_table(second, for_good=True)
    before = contents(ana)
    settle(ana, ben)
    assert contents(ana) == before


@sqlite_only
def test_a_device_that_comes_back_goes_on_with_the_clubs_games(ana, ben):
    pad = ana.start("pig", "Ana", "Ben")
    settle(ana, ben)
    ben.leave_club(), ben.add(Meanwhile=100), ben.play(pad, (0, "12"))
    ben.follow(ana.link())
    settle(ana, ben)
    assert [game["scores"] for game in ana.history()] == [[12, 0]]


@sqlite_only
def test_another_server_cannot_pass_for_the_club(ana):
    with pytest.raises(NotAllowedError, match="Leave that one first"):
        ana.club_token("https://other.example", ana.own_club()["club"]["id"])


@sqlite_only
def test_leaving_keeps_the_games_and_the_next_club_does_not_get_them_unasked(clubs, ana, ben):
    ana.add(Ana=200)
    settle(ana, ben)
    other = Phone(clubs).found("Work", "Cy")
    with pytest.raises(NotAllowedError, match="is in the club Family"):
        ben.follow(other.link())
    late = ben.send()
    ana.add(Ana=210), ana.sync()
    answer = late.answered()
    ben.leave_club(), ben.follow(other.link())
    ben.hear(late, answer)
    settle(ben, other)
    assert (ben.names(), other.names()) == ([["Ana"]], [])
