import pytest

from rollwise import IllegalMoveError, UnreadableError, Yacht
from tests.playing import played


def turns(*scored):
    """Moves for turns given as "33355 full-house"."""
    for turn in scored:
        dice, box = turn.split()
        yield from (("roll", dice), f"score {box}")


UPPER = ["11111 ones", "22222 twos", "33333 threes", "44444 fours", "55555 fives", "66666 sixes"]
STRAIGHTS = ["12345 small-straight", "23456 large-straight"]
SIXES = ["66666 four-of-a-kind", "66666 chance"]
BEST = {
    "classic": (297, [*UPPER, *STRAIGHTS, *SIXES, "66655 fh", "66666 yacht"]),
    "clubhouse": (325, [*UPPER, *STRAIGHTS, *SIXES, "66666 fh", "66666 yacht"]),
    "yatzy": (
        374,
        [*UPPER, *STRAIGHTS, *SIXES, "66655 fh", "66666 yatzy", "66666 1p", "66655 2p", "66666 3k"],
    ),
    "yahtzee": (
        1575,
        ["66666 yahtzee", *UPPER, *SIXES, "66666 3k", "66666 fh", "66666 small", "66666 large"],
    ),
}


@pytest.mark.parametrize(
    ("rules", "joker"), [*((name, None) for name in BEST), ("yahtzee", "free")]
)
def test_the_best_possible_total(rules, joker):
    total, script = BEST[rules]
    match = played(Yacht(rules, joker=joker), *turns(*script))
    assert (match.over, match.scores) == (True, (total,))
    *lines, last = match.game.figures(match.steps, 0)
    assert last == ("Total score", sum(points for _, points in lines))


def test_kept_dice_stay_in_place_and_may_be_thrown_later():
    match = played(Yacht(), ("roll", "35316"), ("keep 3 3", "222"))
    assert match.state.dice == (3, 2, 3, 2, 2)
    assert match.game.scene(match.state, match.steps[-1])["kept"] == (0, 2)
    match.play("keep 2 2 2", "65")
    assert match.state.dice == (6, 2, 5, 2, 2)


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "score ones", "roll first"),
        ([], "keep 1", "roll first"),
        ([("roll", "12345")], "roll", "already thrown"),
        ([("roll", "12345")], "keep 1 1", "the dice are 1 2 3 4 5"),
        ([("roll", "12345")], "keep 12345", "all five"),
        ([("roll", "12345"), ("keep", "12345"), ("keep", "12345")], "keep 1", "No rolls"),
        ([*turns("12345 twos"), ("roll", "12345")], "score twos", "already filled, with 2"),
    ],
)
def test_an_illegal_move_says_why(before, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        played(Yacht(), *before, move)


def test_the_bonus_comes_with_the_63rd_point():
    threes = ["22211 twos", "33311 threes", "44411 fours", "55511 fives", "66611 sixes"]
    assert played(Yacht("yatzy"), *turns(*threes, "11222 ones")).scores == (62,)
    match = played(Yacht("yatzy"), *turns(*threes, "11122 ones"))
    assert match.scores == (113,)
    assert "the bonus of 50" in match.tell(match.version)
    assert played(Yacht(), *turns(*threes, "11122 ones")).scores == (63,)


def offers(joker, *scored):
    match = played(Yacht("yahtzee", joker=joker), *turns(*scored), ("roll", "44444"))
    return match.game.offers(match.state)


def test_the_forced_joker_goes_to_its_own_box_then_below_then_above():
    assert offers("forced", "11111 yahtzee") == {"fours": 20}
    assert offers("forced", "11111 yahtzee", "12345 fours") == {
        "three-of-a-kind": 20,
        "four-of-a-kind": 20,
        "full-house": 25,
        "small-straight": 30,
        "large-straight": 40,
        "chance": 20,
    }
    lower = [f"12346 {box}" for box in ("yahtzee", "3k", "4k", "fh", "small", "large", "chance")]
    upper = dict.fromkeys(["ones", "twos", "threes", "fives", "sixes"], 0)
    assert offers("forced", *lower, "12345 fours") == upper


def test_the_free_joker_goes_anywhere_and_counts_once_its_box_is_filled():
    before, after = offers("free", "11111 yahtzee"), offers("free", "11111 yahtzee", "12345 fours")
    assert (len(before), before["large-straight"], before["chance"]) == (12, 0, 20)
    assert (len(after), after["large-straight"], after["ones"]) == (11, 40, 0)


def test_five_alike_are_no_joker_while_their_box_is_open():
    assert offers("forced", "12345 fours")["large-straight"] == 0


@pytest.mark.parametrize(("first", "total"), [("11111", 50 + 20 + 100), ("11112", 20)])
def test_extra_five_alike_pay_only_after_a_scored_one(first, total):
    assert played(Yacht("yahtzee"), *turns(f"{first} yahtzee", "44444 fours")).scores == (total,)


def test_equal_totals_tie():
    game = Yacht(seats=2)
    match = played(game, *turns(*(f"12345 {box}" for box in game.ruleset.places for _ in "ab")))
    assert match.winners == (0, 1)
    assert match.result == "A tie: Ana and Ben finished with 60."


def test_a_needless_zero_earns_a_caution():
    match = played(Yacht(), ("roll", "33355"))
    caution = {
        move: match.game.caution(match.state, move) for move in match.game.legal_moves(match.state)
    }
    assert "full house would score 19" in caution["score yacht"]
    assert caution["score fives"] is caution["keep 3"] is None


def test_a_real_throw_may_be_told_as_all_five_dice():
    match = played(Yacht(), ("roll", "33312"))
    with pytest.raises(UnreadableError, match="lack the 3 3 3"):
        match.play("keep 333", "33456")
    assert match.play("keep 333", "63333").dice == (6, 3)


@pytest.mark.parametrize("typed", ["reroll", "Re-roll", "reroll all five", "roll all 5", "keep"])
def test_all_five_are_thrown_again_in_a_players_words(typed):
    match = played(Yacht(), ("roll", "33312"))
    assert match.game.check(match.state, typed) == "keep"
    assert match.game.move_words(typed) == "reroll all five"


@pytest.mark.parametrize(
    "typed", ["roll 1 2", "reroll 1 2", "r12", "throw 1,2", "discard 1", "roll again", "reroll 5"]
)
def test_naming_the_dice_to_throw_explains_keep(typed):
    with pytest.raises(UnreadableError, match="name the dice to keep: keep 3 3 5 keeps those"):
        played(Yacht(), ("roll", "33312"), typed)


def test_boxes_are_named_by_their_titles():
    match = played(Yacht("yahtzee"), *turns("11111 yahtzee", "44412 fours", "33312 3k"))
    match.play("roll", "44444")
    assert match.game.refusal(match.state, "3k").startswith("Three of a kind is already filled")
    assert "in four of a kind, full house, small" in match.game.refusal(match.state, "ones")
    with pytest.raises(UnreadableError, match="Did you mean score full house"):
        match.play("ful hose")
