import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from rollwise import RollwiseError, UnreadableError
from rollwise.games.pig import PigState
from rollwise.lab.envs import BatchedEnv

SIZE = 6


def make(name, size=SIZE, **options):
    return gymnasium.make_vec(f"rollwise/{name}-v0", size, **options)


def assert_same(ours, theirs):
    *arrays, info = ours
    for mine, other in zip(arrays, theirs[:-1], strict=True):
        assert mine.dtype == other.dtype
        np.testing.assert_array_equal(mine, other)
    assert info.keys() == theirs[-1].keys()
    for key, other in theirs[-1].items():
        if key == "regret":
            np.testing.assert_allclose(info[key], other, atol=1e-3)
        elif key == "illegal":  # A batch names the dice in ascending order.
            assert [sorted(each or "") for each in info[key]] == [sorted(e or "") for e in other]
        else:
            np.testing.assert_array_equal(info[key], other)


def play_both(name, steps, start=None, attributes=None, **options):
    """Beside Gymnasium's generic wrapper, with now and then an action that may be illegal."""
    ours, theirs = make(name, **options), make(name, vectorization_mode="sync", **options)
    assert type(ours) is BatchedEnv
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    for attribute, values in (attributes or {}).items():
        ours.set_attr(attribute, values)
        theirs.set_attr(attribute, values)
        assert ours.get_attr(attribute) == theirs.get_attr(attribute)
    random, ended = np.random.default_rng(1), 0
    assert_same(result := ours.reset(seed=5, options=start), theirs.reset(seed=5, options=start))
    for _ in range(steps):
        masks = result[-1]["action_mask"] | (random.random((SIZE, 1)) < 0.01)
        actions = (masks * random.random(masks.shape)).argmax(axis=1)
        assert_same(result := ours.step(actions), theirs.step(actions))
        ended += (result[2] | result[3]).sum()
    assert ended
    return ours, theirs


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Pig", {}),
        ("Pig", {"goal": 10, "opponent": "Best", "seat": 1, "regret": True, "skip_forced": True}),
        ("Pig", {"goal": 30, "two_dice": True, "seats": 3, "seat": 1, "opponent": "random"}),
        ("Pig", {"goal": 20, "equal_turns": True, "seats": 3, "skip_forced": True}),
        ("Pig", {"goal": 60, "wipeout": True, "opponent": "hold-at-90", "max_episode_steps": 9}),
        ("Yacht", {"regret": True}),
        ("Yacht", {"rules": "yahtzee", "skip_forced": True}),
        ("Yacht", {"rules": "maxi-swedish", "in_order": True}),
    ],
    ids=str,
)
def test_a_seed_gives_the_games_of_the_generic_wrapper(name, options):
    play_both(name, 120, **options)


def test_they_agree_past_the_first_block_of_dice():
    play_both("Pig", 700, opponent="hold-at-30", two_dice=True)


@pytest.mark.parametrize(
    ("name", "attributes"),
    [
        ("Pig", {"opponent": "hold-at-5", "note": "mine", "tags": [[n] for n in range(SIZE)]}),
        ("Pig", {"opponent": ("easy", "best", "random") * 2, "seat": [0, 1] * 3}),
        ("Pig", {"skip_forced": [True, False] * 3, "tells_regret": [True, True, False] * 2}),
        ("Yacht", {"skip_forced": True, "tells_regret": [True, False] * 3}),
    ],
    ids=str,
)
def test_set_attr_changes_the_games_as_in_the_generic_wrapper(name, attributes):
    play_both(name, 120, attributes=attributes)


def test_a_new_opponent_plays_from_then_on():
    ours, theirs = play_both("Pig", 60, goal=30, opponent="hold-at-1000")
    for envs in (ours, theirs):
        envs.set_attr("opponent", "hold-at-2")
        seen, _ = envs.reset(seed=1, options={"position": PigState((0, 0), 0, 1)})
        assert 0 < seen[:, 1].max() <= 6


def test_call_gives_what_the_generic_wrapper_gives():
    ours, theirs = play_both("Pig", 60, goal=30)
    for name, *args in [
        ("position",),
        ("moves",),
        ("action_masks",),
        ("regrets",),
        ("render",),
        ("np_random_seed",),
        ("move_for", 1),
        ("encode", PigState((3, 9), 4, 1)),
    ]:
        found = ours.call(name, *args)
        assert type(found) is tuple
        np.testing.assert_equal(found, theirs.call(name, *args))
    seen = (envs.call("encode", PigState((3, 9)), seat=1) for envs in (ours, theirs))
    np.testing.assert_equal(*seen)
    for envs in (ours, theirs):
        with pytest.raises(AttributeError):
            envs.call("nothing")
        with pytest.raises(AttributeError):
            envs.set_attr("position", None)
        with pytest.raises(ValueError, match="6"):
            envs.set_attr("note", [1, 2])


def test_what_a_batch_cannot_do_is_refused_and_changes_nothing():
    envs = make("Pig")
    for ask in (
        lambda: envs.call("step", 0),
        lambda: envs.set_attr("opponent", lambda state: "roll"),
        lambda: envs.set_attr("np_random", np.random.default_rng()),
    ):
        with pytest.raises(RollwiseError, match="sync"):
            ask()
    assert envs.get_attr("opponent") == ("medium",) * SIZE


def test_they_start_from_a_given_position():
    play_both("Pig", 30, {"position": PigState((90, 60), 14, 1)})
    play_both("Pig", 30, {"position": PigState((90, 60), 30, 1)})
    play_both("Yacht", 30, {"position": {"dice": "33355", "open": ["threes", "yacht"]}})


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Race", {}),
        ("Yacht", {"seats": 2, "opponent": "random"}),
        ("Pig", {"opponent": lambda state: "roll"}),
        ("Pig", {"render_mode": "ansi"}),
        ("Pig", {"autoreset_mode": AutoresetMode.SAME_STEP}),
    ],
)
def test_anything_else_gets_the_generic_wrapper(name, options):
    envs = make(name, 2, **options)
    envs.reset(seed=1)
    assert type(envs) is SyncVectorEnv
    assert envs.step([0, 0])[4]["action_mask"].any(axis=1).all()


def test_gymnasiums_wrappers_add_up_the_score():
    envs = RecordEpisodeStatistics(make("Yacht", skip_forced=True))
    _, info = envs.reset(seed=1)
    for _ in range(12):
        *_, info = envs.step(222 - info["action_mask"][:, ::-1].argmax(axis=1))
    scores = [envs.unwrapped.game.scores(state)[0] for state in envs.unwrapped.call("position")]
    assert info["episode"]["r"].tolist() == scores


def test_a_copy_goes_on_alike_and_some_games_can_be_reset():
    envs = make("Pig", opponent="best")
    envs.reset(seed=1)
    other, rolls = pickle.loads(pickle.dumps(envs)), np.zeros(SIZE, int)
    for _ in range(9):
        assert_same(last := envs.step(rolls), other.step(rolls))
    seen, _ = envs.reset(options={"reset_mask": np.arange(SIZE) < 2})
    assert seen.tolist() == [[0, 0, 0, 1]] * 2 + last[0][2:].tolist()


def test_bad_actions_are_refused():
    envs = make("Pig", 2)
    with pytest.raises(RollwiseError, match="call reset"):
        envs.step([0, 0])
    envs.reset()
    for actions, words in [([0], "2 actions"), ([0, -1], "0 to 1"), ([0.5, 0], "whole numbers")]:
        with pytest.raises(UnreadableError, match=words):
            envs.step(actions)
