"""A challenge's dice, and what is closed while it is played."""

import hashlib
import hmac
import json

import pytest

from rollwise.games import new_game
from rollwise.games.errors import UnreadableError
from rollwise.match import Seat, export
from rollwise.match.dice import ChallengeDice
from rollwise.match.kinds import new_match
from rollwise.tables.errors import NotAllowedError
from tests.book import Device
from tests.challenges.playing import first_legal, last_legal, play_on, tried


def die(code, *place):
    digest = hmac.new(code.encode(), ":".join(map(str, place)).encode(), hashlib.sha256).digest()
    return next(byte for byte in digest if byte < 252) % 6 + 1


@pytest.mark.parametrize("choose", [first_legal, last_legal])
@pytest.mark.parametrize(
    ("game", "rules"),
    [("yahtzee", {}), ("maxi", {}), ("pig", {}), ("pig", {"two_dice": True}), ("race", {})],
)
def test_every_throw_has_the_dice_of_its_seat_turn_and_place(game, rules, choose):
    device = Device()
    match = device.caller.table(tried(device, "Ana", game, "Xy-1", choose, **rules)).match
    assert [seat.bot for seat in match.seats] == [None, "best"][: match.game.seats]
    turns, throw = [0, 0], 0
    for step in match.steps:
        place = step.seat, turns[step.seat], throw
        assert step.dice == tuple(die("Xy-1", *place, at) for at in range(len(step.dice)))
        throw += 1
        if step.move.startswith("score") or step.after.to_move != step.seat:
            turns[step.seat], throw = turns[step.seat] + 1, 0
    assert turns[0] > 3


def test_a_resumed_try_goes_on_with_the_same_dice(room):
    whole, device = Device(), Device(room.store)
    id = play_on(device, device.open_challenge("yatzy", None, "a", "Ana")["id"], moves=7)
    again = Device(room.store)
    assert again.open_challenge("yatzy", None, "a", "ANA")["id"] == id
    steps = again.caller.table(play_on(again, id)).match.steps
    assert steps == whole.caller.table(tried(whole, "Ana", "yatzy", "a")).match.steps


@pytest.mark.parametrize("game", ["yahtzee", "pig", "race"])
def test_help_is_closed_until_the_end_and_no_move_is_ever_taken_back(game):
    device = Device()
    id = play_on(device, device.open_challenge(game, None, "a", "Ana")["id"], last_legal, 2)
    for closed in (device.hint, device.chances, device.review, device.undo):
        with pytest.raises(NotAllowedError):
            closed(id)
    view = device.table(id)
    assert (view["chances"], view["undo"], view["coach_open"]) == (None, None, False)
    assert device.review(play_on(device, id))["over"]
    with pytest.raises(NotAllowedError, match="every move stands"):
        device.undo(id)


def test_a_rematch_is_an_ordinary_game():
    device = Device()
    assert device.rematch(tried(device, "Ana"))["dice"] == {"source": "secure"}


@pytest.mark.parametrize("code", ["", "a b", "a_b", "å", "x" * 65, "a\nb", "٣"])
def test_a_bad_code_is_refused(code):
    with pytest.raises(UnreadableError, match="A code is 1 to 64"):
        Device().open_challenge("pig", None, code, "Ana")


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        (new_game("yacht", {}, 2), [Seat("Ana"), Seat("Ben")]),
        (new_game("pig"), [Seat("Ana"), Seat("Computer", "easy")]),
        (new_game("pig", {"head_starts": [5]}), [Seat("Ana"), Seat("Computer", "best")]),
        (new_game("yacht", {"target": 200}), [Seat("Ana")]),
    ],
)
def test_a_challenge_is_the_same_game_for_everybody(game, seats):
    with pytest.raises(UnreadableError, match="A challenge"):
        new_match(game, seats, ChallengeDice("a"))


def test_an_export_goes_round_and_cannot_claim_other_dice():
    device = Device()
    document = device.exported(tried(device, "Ana", "yahtzee"))
    assert document["dice"] == {"source": "challenge", "code": "class-7"}
    assert export.loads(json.dumps(document)).over
    document["events"][0]["dice"] = [6] * 5
    with pytest.raises(UnreadableError, match=r"event 1: Those are not the dice"):
        export.loads(json.dumps(document))
