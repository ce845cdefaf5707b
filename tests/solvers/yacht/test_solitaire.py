import random
from dataclasses import replace
from statistics import fmean, stdev
from unittest.mock import Mock

import pytest
import yatzy_solver as peer

from rollwise import UnreadableError, Yacht
from rollwise.games.game import ROLL
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.moves import Keep, Score
from rollwise.solvers.yacht import solitaire as solving
from rollwise.solvers.yacht.sizes import is_solved
from rollwise.solvers.yacht.solitaire import Solitaire, solitaire
from rollwise.solvers.yacht.turn.multisets import multisets_of
from tests.solvers.yacht import plain
from tests.solvers.yacht.plain import RULES, card, random_card, random_dice


def points(value):
    return pytest.approx(value, abs=2e-4)


@pytest.mark.parametrize(
    ("options", "average"),
    [
        ({}, 166.955068),
        ({"five_alike_house": True}, 166.988118),
        ({"rules": "clubhouse"}, 191.774369),
        ({"rules": "yatzy"}, 248.439989),
        ({"rules": "yahtzee"}, 254.587729),
        ({"rules": "yahtzee", "joker": "free"}, 254.589609),
    ],
)
def test_the_best_average(options, average):
    assert solitaire(Yacht(**options).ruleset).value == points(average)


@pytest.mark.parametrize(
    ("change", "average"),
    [
        ({"rolls": 1}, 80.279980),
        ({"rolls": 2}, 125.899515),
        ({"rolls": 4}, 202.250936),
        ({"rolls": 5}, 229.865395),
        ({"bonus": 35}, 180.416117),
    ],
)
def test_the_best_average_of_classic_with_a_rule_changed(change, average):
    assert solitaire(replace(RULES["classic"], **change)).value == points(average)


def test_a_first_roll():
    rules = RULES["classic"]
    turn = solitaire(rules).turn(rules.blank_card())
    moves = turn.moves((5, 3, 3, 5, 3), 2)
    assert moves["keep 3 3 3"] == points(167.681023)
    assert moves["score full-house"] == points(165.833837)
    assert turn.exact


def test_seeking_and_avoiding_risk_give_the_standard_deviation():
    def variance(risk):
        bold, careful = (Solitaire(RULES["free"], each).value for each in (risk, -risk))
        return (bold - careful) / risk

    # The error goes with the square of the risk, so two of them cancel it. Rounding remains.
    assert ((4 * variance(5e-4) - variance(1e-3)) / 3) ** 0.5 == pytest.approx(59.6117, abs=0.01)


@pytest.mark.parametrize(
    ("name", "boxes", "upper", "five_alike"),
    [
        ("classic", "twos four-of-a-kind full-house big-straight", 0, 0),
        ("house", "full-house little-straight yacht", 0, 0),
        ("clubhouse", "fours sixes small-straight", 41, 0),
        ("clubhouse", "ones full-house", 70, 0),
        ("yatzy", "threes two-pairs one-pair", 54, 0),
        ("yatzy", "ones chance", 57, 0),
        ("forced", "fives large-straight yahtzee", 50, 0),
        ("forced", "ones sixes", 45, 50),
        ("forced", "twos full-house", 62, 0),
        ("free", "threes full-house yahtzee", 60, 0),
        ("free", "ones sixes small-straight", 63, 50),
        ("worthless", "twos full-house yahtzee", 55, 0),
        ("one roll", "ones chance yahtzee", 61, 0),
        ("four rolls", "twos sixes yahtzee", 60, 0),
        ("four rolls", "threes large-straight", 75, 50),
        ("low bonus", "ones sixes", 3, 0),
        ("low bonus", "ones sixes", 20, 0),
        ("low bonus", "fives choice", 30, 0),
        ("sure bonus", "ones yacht", 0, 0),
        ("hopeless bonus", "sixes yacht", 70, 0),
    ],
)
def test_small_cards_agree_with_a_plain_recursion(name, boxes, upper, five_alike):
    rules = RULES[name]
    sheet = card(rules, boxes, upper, five_alike)
    right = plain.solitaire_turn(rules, sheet)
    assert plain.largest_difference(solitaire(rules).turn(sheet), right) < 1e-4
    assert solitaire(rules).to_come(sheet) == points(right.value)


@pytest.mark.parametrize("name", RULES)
def test_any_turn_follows_the_rules_and_the_solved_values(name):
    rules, chance = RULES[name], random.Random(name)
    solved = solitaire(rules)
    for _ in range(300):
        sheet = random_card(rules, chance, chance.randrange(len(rules.boxes)))
        dice, rolls_left, turn = (
            random_dice(chance),
            chance.randrange(rules.rolls),
            solved.turn(sheet),
        )
        moves = turn.moves(dice, rolls_left)
        scores = [Score(rules.boxes[place].name) for place in rules.offers(sheet, dice)]
        assert [move for move in moves if isinstance(move, Score)] == scores
        for place in rules.offers(sheet, dice):
            after = rules.scored(sheet, dice, place)
            gain = rules.total(after) - rules.total(sheet)
            assert moves[Score(rules.boxes[place].name)] == points(gain + solved.to_come(after))
        assert turn.value == points(solved.to_come(sheet))
        assert turn.rolled(dice, rolls_left) == max(moves.values())
        assert moves[turn.best(dice, rolls_left)] == pytest.approx(max(moves.values()), abs=1e-8)


@pytest.mark.parametrize("name", ["classic", "forced", "four rolls", "low bonus"])
def test_a_keeps_endings_make_up_its_value(name):
    rules, chance = RULES[name], random.Random(name)
    for _ in range(30):
        sheet = random_card(rules, chance, chance.randrange(len(rules.boxes)))
        faces, rolls_left = (
            random_dice(chance)[: chance.randrange(5)],
            chance.randrange(1, rules.rolls),
        )
        turn = solitaire(rules).turn(sheet)
        *columns, rolls = turn.endings(faces, rolls_left)
        endings = list(zip(*columns, (multisets_of(5).rolls[roll] for roll in rolls), strict=True))
        scores = [Score(box.name) for box in rules.boxes]
        value = sum(share * turn.moves(dice, 0)[scores[at]] for share, at, _, dice in endings)
        assert value == pytest.approx(turn.moves((*faces, *[1] * 5)[:5], rolls_left)[Keep(faces)])
        for _, place, gain, dice in endings[:9]:
            after = rules.scored(sheet, dice, place)
            assert gain == after.boxes[place] + after.extra - sheet.extra
            assert turn.best(dice, 0).box == rules.boxes[place].name


@pytest.mark.parametrize("rolls_left", range(3))
def test_the_moves_are_the_legal_ones_in_order(rolls_left):
    game = Yacht("yahtzee")
    sheet = card(game.ruleset, "ones full-house chance", five_alike=50)
    for dice in ((4, 4, 4, 4, 4), (6, 1, 2, 6, 3)):
        moves = solitaire(game.ruleset).turn(sheet).moves(dice, rolls_left)
        assert tuple(moves) == game.legal_moves(YachtState((sheet,), dice, rolls_left))


def test_the_end_of_a_game_is_solved_once_for_all_who_ask(monkeypatch):
    rules = Yacht("maxi", bonus=77).ruleset
    monkeypatch.setattr(solving, "solve", solve := Mock(wraps=solving.solve))
    values = {Solitaire(rules).to_come(card(rules, "ones chance")) for _ in range(2)}
    assert (len(values), solve.call_count) == (1, 1)


def test_the_best_move_does_not_roll_for_nothing():
    rules = RULES["house"]
    turn = solitaire(rules).turn(card(rules, "little-straight"))
    assert turn.best((1, 2, 3, 4, 6), 2) == "score little-straight"


def test_a_subtotal_that_the_filled_boxes_cannot_hold_is_refused():
    rules = RULES["yatzy"]
    with pytest.raises(UnreadableError, match="0 to 15 points, not 16"):
        solitaire(rules).turn(card(rules, "threes fours fives sixes", upper=16))


@pytest.mark.parametrize("name", ["classic", "yahtzee"])
def test_played_games_average_the_solved_value(name):
    game, chance, totals = Yacht(name), random.Random(5), []
    solved = solitaire(game.ruleset)
    for _ in range(500):
        state = game.start()
        while state.to_move is not None:
            if not state.dice:
                turn = solved.turn(state.card)
            move = turn.best(state.dice, state.rolls_left) if state.dice else ROLL
            state = game.play(
                state, move, chance.choices(range(1, 7), k=game.dice_needed(state, move))
            )
        totals += game.scores(state)
    assert abs(fmean(totals) - solved.value) < 3 * stdev(totals) / len(totals) ** 0.5


def test_a_solve_reports_progress_and_can_be_stopped():
    rules, told = Yacht(points={"yacht": 51}).ruleset, []

    def stop(fraction):
        if fraction > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solitaire(rules, progress=stop)
    assert not is_solved(rules)
    assert solitaire(rules, progress=told.append).value > solitaire(RULES["classic"]).value
    assert is_solved(rules)
    assert told == sorted(told)
    assert (told[0], told[-1]) == (0, 1)


@pytest.mark.peer
@pytest.mark.parametrize(
    ("name", "variant"),
    [("free", "american"), ("forced", "american+forced-joker"), ("yatzy", "yatzy-scandinavian")],
)
def test_random_positions_agree_with_yatzy_solver(name, variant):
    rules, chance = RULES[name], random.Random(name)
    theirs, order = peer.Solver.build(peer.Variant(variant)), peer.Variant(variant).categories
    words = [box.name.replace("-", "_").replace("yahtzee", "five_of_a_kind") for box in rules.boxes]
    for _ in range(300):
        sheet = random_card(rules, chance, chance.randrange(len(rules.boxes)))
        dice, rolls_left = sorted(random_dice(chance)), chance.randrange(3)
        filled = [word for word, held in zip(words, sheet.boxes, strict=True) if held is not None]
        filled.sort(key=order.index)
        situation = (
            f"dice {' '.join(map(str, dice))} | rolls {rolls_left}"
            f" | upper {min(rules.upper(sheet), 63)} | filled {','.join(filled) or '-'}"
        )
        if rules.joker and (held := sheet.boxes[rules.five_alike_place]) is not None:
            situation += f" | five_of_a_kind {held}"
        right = {}
        for action, value in theirs.option_values(situation):
            verb, *rest = action.split()
            if verb == "score":
                right[Score(rules.boxes[words.index(rest[0])].name)] = value
            elif len(rest) < len(dice):
                right[Keep(int(face) for face in rest if face.isdigit())] = value
        assert solitaire(rules).turn(sheet).moves(dice, rolls_left) == points(right), situation
