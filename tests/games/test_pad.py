import random

import pytest

from rollwise import IllegalMoveError, Pig, Race, UnreadableError, Yacht
from rollwise.games.pad import pad_for
from rollwise.games.pad.yacht import card_entry
from rollwise.games.pig import HOLD
from rollwise.games.yacht.moves import Score
from rollwise.match import export
from rollwise.match.dice import ListedDice
from tests.playing import EVERY_GAME, padded, random_match


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("threes 9", "score threes 9"),
        ("9 Threes", "score threes 9"),
        ("3s=9", "score threes 9"),
        ("full house", "score full-house 25"),
        ("strike large straight", "score large-straight 0"),
        ("fh 0", "score full-house 0"),
        ("ones -", "score ones 0"),
        ("17 3 of a kind", "score three-of-a-kind 17"),
        ("4 of a kind 17", "score four-of-a-kind 17"),
        ("35353 full house", "score full-house 33355"),
        ("3 3 3 3 5 4 of a kind", "score four-of-a-kind 33335"),
        ("chance 1-2-3-4-6", "score chance 12346"),
    ],
)
def test_entries_as_people_type_them(typed, move):
    assert padded(Yacht("yahtzee"), typed).steps[0].move == move


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("fives 12", "Fives cannot hold 12: it takes 0, 5, 10, 15, 20 or 25"),
        ("chance 0", "it takes 5 to 30"),
        ("chance", "Give its points"),
        ("9", "Name the box too"),
        ("thres 9", "Did you mean threes"),
        ("3335 threes", "5 dice, not 4"),
        ("mend threes 9", "still open"),
        ("fours 20 extra", "only once their own box is filled"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(typed, cause):
    with pytest.raises((UnreadableError, IllegalMoveError), match=cause):
        padded(Yacht("yahtzee"), typed)


def test_values_in_a_row_are_listed_as_a_span():
    with pytest.raises(UnreadableError, match="it takes 0, 7, 8, 9, 11 to 24, 26, 27 or 28"):
        padded(Yacht("yatzy"), "full-house 3")


@pytest.mark.parametrize("game", EVERY_GAME, ids=repr)
def test_a_pad_comes_to_the_same_end_as_the_game_it_copies(game):
    sixes = ListedDice(tuple(random.Random(1).choices([6] * 9 + [1, 2, 3, 4, 5], k=9000)), False)
    match, entries = random_match(game, dice=sixes), []
    for at, step in enumerate(match.steps):
        if isinstance(step.move, Score):
            rules, dice = game.ruleset, step.before.dice
            points = game.offers(step.before)[step.move.box]
            told = f"{points}" + " extra" * rules.is_extra(step.before.card, dice)
            entries.append(f"{step.move.box} {told if at % 2 else ''.join(map(str, dice))}")
        elif step.move == HOLD:
            entries.append(f"hold {step.before.turn_score}")
        elif game.name == "race":
            entries.append(str(step.dice[0]))
        elif game.name == "pig" and 1 in step.dice:
            entries.append("wipeout" if step.dice == (1, 1) else "bust")
    pad = padded(game, *entries)
    assert (pad.over, pad.scores, pad.winners) == (True, match.scores, match.winners)
    for seat in range(game.seats):
        assert pad.game.figures(pad.steps, seat) == game.figures(match.steps, seat)


def test_a_further_five_alike():
    game, start = Yacht("yahtzee"), ["yahtzee", "fours 20"]
    assert padded(game, *start).scores == (170,)
    assert padded(game, *start, "large straight").scores == (210,)
    assert padded(game, *start, "large straight joker").scores == (310,)
    assert padded(game, *reversed(start)).scores == (70,)
    assert padded(game, *start, "mend yahtzee 0").scores == (20,)
    assert padded(game, *start, "mend yahtzee 0", "mend yahtzee 50").scores == (170,)
    with pytest.raises(IllegalMoveError, match="do not let five alike go in full house"):
        padded(game, "yahtzee", "full house extra")
    match = padded(game, *start)
    choices = match.game.scene(match.state)["cards"][0]["five_alike"]
    assert choices["fives"] == [{"points": 25, "extra": 100, "sure": True}]
    assert choices["chance"] == [{"points": 20, "extra": 100, "sure": False}]


@pytest.mark.parametrize("fifty", [["yahtzee"], ["yahtzee 0", "mend yahtzee 50"]])
def test_the_extra_can_be_chosen_when_the_fifty_is_written_down_later(fifty):
    game, entries = Yacht("yahtzee"), ["fives 25", "threes 9", *fifty]
    match = padded(game, *entries)
    scene = match.game.scene(match.state, match.steps[-1])
    assert scene["doubtful_extras"] == [{"box": "fives", "points": 25}]
    assert scene["cards"][0]["five_alike"]["fives"] == [{"points": 25, "extra": 100, "sure": False}]
    assert match.scores == (84,)
    for mend in "mend fives 25 extra", "mend 55555 fives extra":
        assert export.loads(export.dumps(padded(game, *entries, mend))).scores == (184,)
    assert padded(game, *entries, "mend fives 25 extra", "mend fives 25").scores == (84,)
    with pytest.raises(IllegalMoveError, match="gives 15 in threes"):
        padded(game, *entries, "mend threes 9 extra")


def test_a_copied_card_can_be_given_a_forgotten_extra():
    card = card_entry([3, 6, 9, 12, 25, 18, 20, 0, 25, 30, 40, 22, 0])
    before, after = (
        padded(Yacht("yahtzee"), card, "mend yahtzee 50", mend).scores[0]
        for mend in ("mend fives 25", "mend fives 25 extra")
    )
    assert after - before == 100


def test_a_further_kniffel_takes_any_box_at_its_highest():
    game = Yacht("kniffel")
    assert padded(game, "kniffel", "large straight extra", "fours 20").scores == (210,)
    assert padded(game, "kniffel 0", "chance 20 extra").scores == (20,)
    with pytest.raises(IllegalMoveError, match="gives 30 in chance"):
        padded(game, "kniffel", "chance 20 extra")


def test_whoever_is_furthest_behind_is_next_and_a_leaver_cannot_win():
    game = Yacht(drop=["upper", "4k", "fh", "little", "big"], seats=3)
    match = padded(game, (2, "yacht"), "choice 5")
    assert match.state.to_move == 1
    match = padded(game, (2, "yacht"), (2, "leave"), "choice 5", "choice 6", "yacht 0", "yacht 0")
    assert (match.scores, match.winners) == ((5, 6, 50), (1,))
    with pytest.raises(IllegalMoveError, match="has left"):
        padded(game, (2, "leave"), (2, "yacht"))


def test_a_mend_can_end_a_game_of_pig_earlier_or_open_it_again():
    entries = ["20", "25", "bust", "10"]
    assert padded(Pig(goal=30), *entries).winners == (1,)
    assert not padded(Pig(goal=30), *entries, (1, "mend 1 15")).over
    early = padded(Pig(goal=30), *entries, (0, "mend 1 30"))
    assert (early.scores, early.winners) == ((30, 0), (0,))
    turns = early.game.scene(early.state)["columns"][1]["turns"]
    assert [(turn["entry"], turn["counts"]) for turn in turns] == [("25", False), ("10", False)]


def test_the_last_round_ends_without_a_player_who_left():
    assert padded(Pig(goal=10, equal_turns=True, seats=3), (2, "leave"), "10", "12").winners == (1,)
    assert padded(Race(seats=3), (1, "leave"), "6").state.to_move == 2


def test_boxes_in_order_are_offered_one_at_a_time():
    match = padded(Yacht(in_order=True), "ones 2", "twos 4", "clear ones", "mend twos 6")
    assert match.game.scene(match.state)["cards"][0]["open"] == ["ones"]
    with pytest.raises(IllegalMoveError, match="ones is next"):
        match.game.check(match.state, "sixes 6")


def test_a_copied_card_has_no_turns_and_can_be_mended():
    game, boxes = Yacht("yahtzee"), [3, 6, 9, 12, 15, 18, 20, 0, 25, 30, 40, 22, 50]
    match = padded(game, card_entry(boxes, 100), "mend ones 2")
    assert (match.over, match.scores) == (True, (349,))
    assert not list(pad_for(game).turns(match.state))
    for wrong in card_entry(boxes, 50), card_entry([*boxes[:-1], 0], 100), card_entry(boxes[1:]):
        with pytest.raises(UnreadableError):
            padded(game, wrong)
