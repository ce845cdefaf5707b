"""Every coach and every fast path, held to `play`.

The rules are written once, in `games`. Whatever has them in another shape must agree with them:
a move's value is the weighted value of where it leads, and a fast path ends where `play` does.
"""

import random
from copy import copy
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from rollwise import Pig, Race, Yacht
from rollwise.coach import Coach, coach_for
from rollwise.games.registry import REGISTRY
from rollwise.lab.games import adapter_for
from rollwise.lab.games.adapter import Adapter
from rollwise.lab.games.batch import DiceRows, PlainBatch
from rollwise.match import Match
from rollwise.match.dice import ListedDice, SeededDice
from tests.games.variants import HoldFromTen, SixBusts, SixCountsDouble, TwoDice
from tests.playing import EVERY_GAME, people, random_match


def yacht_with(name, seats=1, **changes):
    """Rules that no option gives yet."""

    class Changed(Yacht):
        def __init__(self, **options):
            super().__init__(**options)
            self.ruleset = replace(self.ruleset, **changes)

    return Changed(rules=name, seats=seats)


GAMES = [
    *EVERY_GAME,
    Pig(goal=25, wipeout=True),
    *(variant(goal=20) for variant in (SixBusts, SixCountsDouble, TwoDice, HoldFromTen)),
    yacht_with("classic", rolls=4),
    yacht_with("classic", rolls=2, seats=2),
    yacht_with("clubhouse", bonus_at=84),
]
#: How far a value may be from that of its outcomes: for rounding, and where it is an estimate.
ROUNDING = {"win": 1e-4, "points": 2e-3}
ESTIMATE = 0.2


def cases(game, coach):
    """Positions, each with the moves to check there.

    One game is played well, which reaches the bonus. The other is played at random with mostly
    sixes, which reaches five alike and the joker. Moves that throw several dice have many
    outcomes, so only a few positions check those.
    """
    sixes = ListedDice(tuple(random.Random(1).choices([6] * 12 + [1, 2, 3, 4, 5], k=2000)), False)
    good, bot = Match(game, people(game.seats), SeededDice(1)), coach.bots.at_level("best")
    while not good.over:
        good.play(bot(good.state))
    steps = [*good.steps[-25:], *random_match(game, 1, dice=sixes).steps[-40:]]
    in_depth = random.Random(1).sample(range(len(steps)), 4)
    for at, step in enumerate(steps):
        most_dice = 2 if at in in_depth else 1
        legal = game.legal_moves(step.before)
        yield step.before, [m for m in legal if game.dice_needed(step.before, m) <= most_dice]
    yield game.start(), game.legal_moves(game.start())


def value_of(game, coach, state):
    """At the end it is the rules, not the coach, that say what each seat has got."""
    if state.to_move is not None:
        return coach.values(state)
    if coach.unit == "points":
        return game.scores(state)
    winners = game.winners(state)
    return [(seat in winners) / len(winners) for seat in range(game.seats)]


def judged(coach, state, move, advice):
    """All that a verdict reads from some advice."""
    grade = coach.grader.grade(state, move, advice)
    praise = grade == "best" and coach.grader.praise(state, move, advice)
    return grade, praise, advice.moves[0], advice.of(move), advice.of(move).move.words


def hold_coach_to_the_rules(game, coach):
    for state, moves in cases(game, coach):
        seat, values, advice = state.to_move, coach.move_values(state), coach.advise(state)
        assert set(values) == {each.move for each in advice.moves} == set(game.legal_moves(state))
        best = max(each[seat] for each in values.values())
        assert coach.values(state)[seat] == pytest.approx(best, abs=ROUNDING[coach.unit])
        for move in values:
            assert coach.choice(state, move) == Coach.choice(coach, state, move)
            assert judged(coach, state, move, coach.advice_on(state, move)) == judged(
                coach, state, move, advice
            )
        for move in moves:
            outcomes = game.outcomes(state, move)
            weighted = [
                (chance, value_of(game, coach, after)) for after, chance in outcomes.items()
            ]
            expected = [sum(p * each[at] for p, each in weighted) for at in range(game.seats)]
            allowed = ROUNDING[coach.unit] if coach.exact else ESTIMATE
            assert values[move] == pytest.approx(expected, abs=allowed), (state, move)
            if advice.unit != coach.unit and move == advice.best and len(outcomes) < 100:
                wins = sum(p * coach.chances(after).seats[seat] for after, p in outcomes.items())
                allowed = ROUNDING["win"] if advice.exact else ESTIMATE
                assert advice.of(move).value == pytest.approx(wins, abs=allowed), (state, move)


def dice_from(seed):
    pick = random.Random(seed)
    return iter(lambda: pick.randint(1, 6), None)


def by_the_rules(game, bots, state, dice, one_turn=False):
    first = state.to_move
    while state.to_move is not None and not (one_turn and state.to_move != first):
        move = bots[state.to_move](state)
        state = game.play(state, move, [next(dice) for _ in range(game.dice_needed(state, move))])
    return state


def hold_fast_paths_to_the_rules(game, adapter):
    for level in ("best", "medium", "random"):
        bots = [adapter.bot(level)] * game.seats
        whole_game, one_turn = adapter.fast_path([level] * game.seats), adapter.fast_turn(level)
        for seed in range(3):
            if whole_game:
                expected = by_the_rules(game, bots, game.start(), dice_from(seed))
                assert whole_game(dice_from(seed)) == expected
            if one_turn and game.seats > 1:
                expected = by_the_rules(game, bots, game.start(), dice_from(seed), one_turn=True)
                assert one_turn(game.start(), dice_from(seed)) == expected


def loaded_dice(size):
    """Every other row throws mostly sixes, which reaches five alike and the joker."""

    def source(row):
        faces = np.array([1, 2, 3, 4, 5, *[6] * (1 + row % 2 * 20)], np.uint8)
        return partial(np.random.default_rng(row).choice, faces, 2048)

    return DiceRows(list(map(source, range(size))))


def hold_batch_to_the_rules(game, adapter, size=8):
    if not (fast := adapter.batch(size)):
        return
    plain, pick = PlainBatch(game, size, adapter.actions(), adapter.observe), random.Random(1)
    fast_dice, plain_dice, rows = loaded_dice(size), loaded_dice(size), np.arange(size)
    fast.put(rows, game.start())
    for _ in range(60):
        masks = plain.masks()
        assert (fast.masks() == masks).all()
        assert (fast.scores() == plain.scores()).all()
        assert all(
            (fast.observe(rows, at) == plain.observe(rows, at)).all() for at in range(game.seats)
        )
        going = np.flatnonzero(masks.any(axis=1))
        actions = np.array([pick.choice(np.flatnonzero(masks[row])) for row in going], int)
        fast.play(going, actions, fast_dice)
        plain.play(going, actions, plain_dice)


def hold_bulk_values_to_the_coach(game, adapter):
    if type(adapter) is Adapter or not (coach := adapter.coach).has_solver:
        return
    sixes = ListedDice(tuple(random.Random(2).choices([6] * 12 + [1, 2, 3, 4, 5], k=2000)), False)
    states = [step.before for step in random_match(game, 2, 200, sixes).steps[-30:]]
    values = adapter.move_values([adapter.observe(state, state.to_move) for state in states])
    for state, row in zip(states, values, strict=True):
        alone = state if coach.game == game else state._replace(cards=(state.card,), to_move=0)
        expected = {each.move: each.value for each in coach.advise(alone).moves}
        found = {move: v for move, v in zip(adapter.actions(), row, strict=True) if v == v}
        assert found == pytest.approx(expected, abs=ROUNDING[coach.unit]), state


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_coaches_and_fast_paths_agree_with_play(game):
    """A coach may decline a game's rules. It must not give values for other ones."""
    if (coach := coach_for(game)).has_solver:
        hold_coach_to_the_rules(game, coach)
    hold_fast_paths_to_the_rules(game, adapter_for(game))
    hold_batch_to_the_rules(game, adapter_for(game))
    hold_bulk_values_to_the_coach(game, adapter_for(game))


def test_the_usual_rules_and_those_that_a_solver_can_derive_are_not_declined():
    usual = [parts.game() for parts in REGISTRY if parts.coach]
    derived = [SixBusts(goal=20), yacht_with("classic", rolls=4), yacht_with("yatzy", bonus_at=84)]
    assert [game for game in (*usual, *derived) if not coach_for(game).has_solver] == []


def test_every_game_and_every_option_is_among_them():
    for parts in REGISTRY:
        games = [game for game in EVERY_GAME if type(game) is parts.game]
        for option in parts.game.options:
            assert len({repr(game.rules.get(option.name)) for game in games}) > 1, option.name
        assert games, parts.game


def changed(game, **attributes):
    """The game with a rule changed behind the back of its coach and its fast paths."""
    other = copy(game)
    vars(other).update(attributes)
    return other


CHANGED_IN_ONE_PLACE = [
    (Pig(goal=30), SixBusts(goal=30)),
    (Pig(goal=30), changed(Pig(goal=30), goal=22)),
    (Race(), changed(Race(), holes=(7, 15))),
    (Yacht(), changed(Yacht(), ruleset=Yacht(points={"yacht": 40}).ruleset)),
    (Yacht(), yacht_with("classic", rolls=2)),
    (Yacht("yatzy"), yacht_with("yatzy", bonus_at=84)),
]


@pytest.mark.parametrize(("solved", "played"), CHANGED_IN_ONE_PLACE)
def test_it_fails_when_a_rule_is_changed_in_only_one_place(solved, played):
    with pytest.raises(AssertionError):
        hold_coach_to_the_rules(played, coach_for(solved))


@pytest.mark.parametrize(("fast", "played"), [CHANGED_IN_ONE_PLACE[at] for at in (0, 1, 3, 4)])
def test_a_batch_with_other_rules_is_caught_too(fast, played):
    with pytest.raises(AssertionError):
        hold_batch_to_the_rules(played, adapter_for(fast), size=16)


def test_a_fast_path_with_other_rules_is_caught_too():
    with pytest.raises(AssertionError):
        hold_fast_paths_to_the_rules(SixBusts(goal=30), adapter_for(Pig(goal=30)))
