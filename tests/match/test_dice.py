import hashlib
import hmac
import json
from collections import Counter

import pytest

from rollwise import Pig, UnreadableError, Yacht
from rollwise.match import export
from rollwise.match.dice import (
    CheckableDice,
    DiceSource,
    ListedDice,
    OutOfDiceError,
    RealDice,
    SeededDice,
    commitment_to,
    parse_source,
)
from rollwise.match.verify import verify
from rollwise.people.fairness import chance_of_spread
from tests.playing import random_match

SEED_ONE = (5, 4, 5, 2, 1, 2, 1, 1, 3, 3, 4, 3)
SEED = "ab" * 32
CHECKABLE = CheckableDice(commitment_to(SEED), ("ana", "ben"), SEED)


@pytest.mark.parametrize("source", [DiceSource(), SeededDice(1), CHECKABLE])
def test_dice_are_fair(source):
    faces = Counter(source.throw(30_000, 0))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert chance_of_spread(list(faces.values())) > 1e-9


def test_a_seed_gives_the_same_dice_from_any_position_in_every_release():
    assert SeededDice(1).throw(12, 0) == SEED_ONE
    assert SeededDice(1).throw(4, 8) == SEED_ONE[8:]
    assert SeededDice(2).throw(12, 0) != SEED_ONE


def test_checkable_dice_follow_the_documented_construction():
    skipped = 0
    for position in range(300):
        digest = hmac.new(bytes.fromhex(SEED), b"ana,ben:%d" % position, hashlib.sha256).digest()
        skipped += digest[0] >= 252
        assert CHECKABLE.die(position) == next(byte for byte in digest if byte <= 251) % 6 + 1
    assert skipped


def test_a_list_stops_at_its_end_and_goes_on_at_random_once_resumed():
    source = ListedDice((6, 3, 1))
    with pytest.raises(OutOfDiceError):
        source.throw(2, 2)
    resumed = parse_source(source.as_json()).throw(5, 1)
    assert (resumed[:2], len(resumed)) == ((3, 1), 5)
    assert source.for_rematch(2).throw(1, 0) == (1,)


@pytest.mark.parametrize(
    "source", [DiceSource(), RealDice(), SeededDice(-3), ListedDice((1,)), CHECKABLE]
)
def test_a_source_survives_json(source):
    assert parse_source(json.loads(json.dumps(source.as_json()))) == source


def exported(game, moves=20_000):
    return json.loads(export.dumps(random_match(game, moves=moves, dice=CHECKABLE)))


def check(document, *seen):
    return verify(export.parse(json.dumps(document)), *seen)


def test_an_honest_game_verifies():
    assert check(exported(Pig(goal=10)), CHECKABLE.commitment, ["ben"]).fair


def test_one_altered_die_is_named_even_if_it_breaks_the_game():
    document = exported(Yacht(seats=2))
    dice = document["events"][0]["dice"]
    was, dice[3] = dice[3], dice[3] % 6 + 1
    assert check(document) == (
        False,
        f"Die 4 (event 1, Ana) is a {dice[3]}, but the seed gives a {was}.",
    )


def test_another_commitment_or_dropped_entropy_fails():
    document = exported(Pig(goal=10))
    assert "does not match" in check(document, "0" * 64).sentence
    assert "left out" in check(document, None, ["carol"]).sentence
    assert "changed after" in check(document, None, [], ["ana", "eve"]).sentence
    document["seats"][1]["bot"] = "best"
    assert "for a bot" in check(document).sentence
    document["dice"]["seed"] = "cd" * 32
    assert "does not match" in check(document).sentence


def test_the_seed_is_kept_back_until_the_end():
    document = exported(Pig(), moves=3)
    assert SEED not in json.dumps(document) + repr(CHECKABLE)
    with pytest.raises(UnreadableError, match="when the game ends"):
        check(document)
