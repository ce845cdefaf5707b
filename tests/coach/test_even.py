"""Head starts in the rules and the coach, and the ones that make a game even."""

from statistics import fmean

import pytest

from rollwise import Pig, Race, Yacht
from rollwise.coach import coach_for
from rollwise.coach.bots import LEVELS
from rollwise.coach.even import odds_for
from rollwise.coach.even.pig import HOLDING_AT, SHARES
from rollwise.coach.even.search import closest
from rollwise.coach.even.yacht_totals import measure, measured_ahead
from rollwise.coach.pig.bot_losses import loss_against_best
from rollwise.coach.review import review
from rollwise.games import new_game, stored_game
from rollwise.games.errors import UnreadableError
from rollwise.games.pig import PigState
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.rulesets import Card
from rollwise.lab.games import adapter_for
from rollwise.match import Event
from tests.playing import padded, people, random_match


def even(game, seats):
    chances, exact = odds_for(game).odds(seats)
    found = closest(chances, game.possible_head_starts, game.seats)
    return found, list(chances(found)), exact


@pytest.mark.parametrize(
    ("second", "head_starts", "chance"),
    [("best", [0, 4], 0.501595), ("hold-at-20", [0, 11], 0.499603)],
)
def test_pig_between_two_bots_has_the_reference_values(second, head_starts, chance):
    expected = pytest.approx([chance, 1 - chance], abs=1e-6)
    assert even(Pig(), ["best", second]) == (head_starts, expected, True)


@pytest.mark.parametrize("rule", ["wipeout", "two_dice", "equal_turns"])
def test_pigs_options_agree_with_the_labs_match_up_and_the_solver(rule):
    game = new_game("pig", {"goal": 25, rule: True})
    endings = adapter_for(game).endings(["easy", "hard"], lambda _: None)
    won = sum(p * (0 in game.winners(end)) / len(game.winners(end)) for end, p in endings)
    assert odds_for(game).odds(["easy", "hard"]).chances([0, 0])[0] == pytest.approx(won, abs=1e-6)
    chances, exact = odds_for(game).odds(["best", "best"])
    assert exact
    assert chances([0, 9]) == pytest.approx(coach_for(game).values(PigState((0, 9))), abs=1e-6)


def test_the_scale_of_people_in_pig_is_that_of_the_bots():
    for level, share in [*SHARES.items(), *((f"hold-at-{n}", s) for n, s in HOLDING_AT.items())]:
        assert 0.5 - loss_against_best(Pig(), level) == pytest.approx(share, abs=0.006)


def test_the_race_is_exact_and_even_already():
    assert even(Race(), [0.0, 0.0]) == ([0, 0], pytest.approx([0.508, 0.492], abs=1e-3), True)
    assert Race().with_head_starts([0, 3]).start().pawns == (None, 3)


@pytest.mark.parametrize("game", [Pig(seats=8), Pig(seats=8, equal_turns=True), Yacht(seats=8)])
def test_eight_seats_come_out_even_and_the_weakest_gets_most(game):
    found, chances, exact = even(game, [*LEVELS, *LEVELS])
    assert (min(found), exact) == (0, False)
    assert found[0] > found[1] > found[3]
    assert chances == pytest.approx([1 / 8] * 8, abs=0.01)


def test_the_measured_totals_are_those_of_todays_rules_and_bots():
    assert all(measured_ahead(Yacht(name)) for name in Yacht.rule_sets), "Run scripts/bot_totals.py"
    assert measured_ahead(Yacht(rolls=2)) is None
    for level, totals in measured_ahead(Yacht()).items():
        assert fmean(measure(Yacht(), level)) == pytest.approx(fmean(totals), abs=4)


@pytest.mark.parametrize(
    ("name", "given", "said"),
    [
        ("pig", [0, 100], "0 to 99"),
        ("pig", [-1], "0 to 99"),
        ("pig", [True], "A head start"),
        ("pig", [0, 1, 2], "more head starts than seats"),
        ("pig", "5", "a list"),
        ("race", [7], "hole"),
        ("race", [20], "0 to 19"),
        ("yacht", [1000], "0 to 999"),
    ],
)
def test_an_impossible_head_start_is_refused(name, given, said):
    with pytest.raises(UnreadableError, match=said):
        new_game(name, {"head_starts": given}, 2)


@pytest.mark.parametrize("name", ["pig", "race", "yacht"])
def test_head_starts_are_stored_reviewed_and_kept_in_a_rematch(name):
    plain = new_game(name, seats=3)
    game = plain.with_head_starts([0, 12])
    assert (game.rules, game.scores(game.start())) == (plain.rules, (0, 12, 0))
    assert stored_game(game.name, game.stored_rules, 3) == game != plain
    assert plain.with_head_starts([0, 0, 0]).stored_rules == plain.stored_rules
    assert (
        coach_for(game).chances(game.start()).seats[1]
        > coach_for(plain).chances(plain.start()).seats[1]
    )
    match = random_match(game)
    assert (match.rematch_game().head_starts, match.rematch_order()) == ((0, 12, 0), (0, 1, 2))
    for account in review(match).seats:
        total = account.expected + account.luck + account.gifts - account.loss
        assert total == pytest.approx(account.result, abs=1e-3)


def test_yachts_hint_and_winner_follow_a_head_start():
    plain = Yacht(seats=2)
    mine = Card(tuple(None if name == "choice" else 0 for name in plain.ruleset.places))
    theirs = Card(tuple(18 if name == "choice" else 0 for name in plain.ruleset.places))
    state, game = YachtState((theirs, mine), (4, 4, 4, 4, 4), 1, 1), plain.with_head_starts([9])
    assert coach_for(plain).advise(state).best == "score choice"
    assert coach_for(game).advise(state).best == "keep"
    end = game.play(state, "score choice")
    assert (game.scores(end), game.winners(end)) == ((27, 20), (0,))


@pytest.mark.parametrize(("name", "entry"), [("pig", "8"), ("race", "4"), ("yacht", "fours 8")])
def test_a_pads_head_start_stays_with_its_column(name, entry):
    match = padded(new_game(name, {"head_starts": [0, 0, 10]}), (2, entry))
    scores = (0, 0, 12 if name == "race" else 18)
    match.reseat(people(4))
    match.apply(Event("move", 3, "join"))
    match.apply(Event("move", 0, "remove"))
    assert match.scores == (*scores, 0)
    assert match.game.stored_rules["head_starts"] == [0, 0, 10]
    chances = coach_for(match.game).chances(match.state).seats
    assert chances[2] == max(chances)
    assert match.rematch_game().head_starts == (0, 10, 0)
    assert match.rematch_order() == (1, 2, 3)
