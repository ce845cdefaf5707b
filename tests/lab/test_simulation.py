import csv
import io
import json
import tracemalloc
from collections import Counter
from functools import partial
from itertools import islice
from statistics import mean, stdev
from typing import ClassVar, NamedTuple

import pytest

from rollwise import Pig, Race, RollwiseError, UnreadableError, Yacht
from rollwise.coach import read_position
from rollwise.games import GAMES, Game
from rollwise.games.game import ROLL, replaced
from rollwise.lab import bulk
from rollwise.lab.dice import dice_for
from rollwise.lab.games import adapter_for
from rollwise.lab.rows import cell
from rollwise.lab.run import play_out
from rollwise.lab.simulation import simulate
from rollwise.lab.tally import wilson
from tests.games.variants import HoldFromTen, TwoDice
from tests.playing import random_match


def rows_of(*arguments, **options):
    file = io.StringIO()
    report = simulate(*arguments, csv=file, **options)
    return report, list(csv.DictReader(io.StringIO(file.getvalue())))


@pytest.mark.parametrize(
    ("game", "levels", "games"),
    [
        (Pig(), ["best", "keep-pace"], 200),
        (Pig(goal=10), ["hold-at-1", "hold-at-1000"], 200),
        (Pig(goal=30, wipeout=True, seats=3), ["hold-at-8", "best", "easy"], 100),
        (Pig(goal=40, seats=4), ["easy", "medium", "hard", "best"], 50),
        (Race(), ["best"] * 2, 100),
        (Race(length=9, holes=[2, 5], seats=5), ["easy"] * 5, 100),
        (Yacht(), ["best"], 40),
        (Yacht(seats=3), ["best"] * 3, 10),
        (Yacht("yahtzee", seats=2), ["best"] * 2, 40),
    ],
    ids=str,
)
def test_a_fast_path_plays_as_the_rules_do(game, levels, games):
    adapter = adapter_for(game)
    fast, bots = adapter.fast_path(levels), list(map(adapter.bot, levels))
    for number in range(games):
        dice, same_dice = dice_for(1, number), dice_for(1, number)
        assert fast(dice) == play_out(game, bots, same_dice)
        assert list(islice(dice, 8)) == list(islice(same_dice, 8))


@pytest.mark.parametrize(
    ("game", "thrown"),
    [(Yacht("yahtzee"), 0.82), (Yacht(seats=3, rolls=2), 0.82), (Yacht(dice=6, rolls=4), 0.55)],
    ids=repr,
)
def test_games_in_bulk_are_the_games_one_by_one(game, thrown, monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setattr(bulk, "_DICE_THROWN", thrown)  # With fewer dice, some games run out.
    monkeypatch.setattr(bulk, "_BYTES_A_BATCH", 10_000)
    runs = []
    for in_bulk in (True, False):
        monkeypatch.setattr(bulk, "worth_compiling", lambda *_, yes=in_bulk: yes)
        report = simulate(game, ["best"] * game.seats, 120, seed=3, csv=(rows := io.StringIO()))
        runs.append((rows.getvalue(), report.as_json()))
    assert runs[0] == runs[1]


def test_the_fast_path_plays_jokers_as_the_rules_do():
    game = Yacht("yahtzee")
    adapter, fours = adapter_for(game), [4] * 200
    end = adapter.fast_path(["best"])(iter(fours))
    assert end == play_out(game, [adapter.bot("best")], iter(fours))
    assert end.cards[0].extra == 1200


@pytest.mark.parametrize(
    "change",
    [{"rolls": 2}, {"rolls": 4, "bonus": 30, "bonus_at": 84}, {"dice": 6, "saved_rolls": True}],
)
def test_yachts_fast_path_and_encoding_follow_the_rule_set(change):
    game = Yacht(drop=["4k", "little", "big", "choice"], **change)
    adapter = adapter_for(game)
    for number in range(20):
        end = play_out(game, [adapter.bot("best")], dice_for(1, number))
        assert adapter.fast_path(["best"])(dice_for(1, number)) == end
    assert game.ruleset.bonus_at in adapter.highest()
    for step in random_match(game).steps:
        seen = zip(adapter.observe(step.after, 0), adapter.highest(), strict=True)
        assert all(0 <= value <= most for value, most in seen)
        assert step.move in adapter.actions()


def test_pigs_fast_path_follows_a_turn_that_it_has_learned(monkeypatch):
    monkeypatch.setattr("rollwise.lab.games.pig.is_built_in", lambda _: True)
    game, levels = TwoDice(goal=30), ["hold-at-12", "keep-pace"]
    adapter = adapter_for(game)
    for number in range(100):
        end = play_out(game, list(map(adapter.bot, levels)), dice_for(1, number))
        assert adapter.fast_path(levels)(dice_for(1, number)) == end


@pytest.mark.parametrize("kind", [Pig, Race, Yacht])
def test_fast_paths_step_aside_for_a_new_option(kind, monkeypatch):
    game = kind(seats=2)
    monkeypatch.setattr(
        kind,
        "rules",
        property(lambda self, usual=game.rules: {**usual, "new": self is game}),
    )
    monkeypatch.setattr(kind, "from_rules", classmethod(lambda *_: game))
    assert adapter_for(game).fast_path(["best", "best"]) is None


def test_rules_with_no_solver_still_have_plain_strategies():
    report = simulate(HoldFromTen(goal=30), ["hold-at-2", "best"], 50, 1)
    assert min(set(report.seats[0].histogram) - {0}) >= 10
    assert report.notes == ("These rules have no solver, so any legal move will do for best.",)


def test_dice_are_fair_and_fixed_by_seed_and_game():
    counts = Counter(islice(dice_for(1, 0), 600_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 100_000) ** 2 / 100_000 for count in counts.values()) < 20.5
    openings = {tuple(islice(dice_for(*key), 20)) for key in [(1, 11), (11, 1), (-1, 11), (1, 11)]}
    assert len(openings) == 3


def test_sampled_figures_agree_with_the_solved_ones():
    best, holder = simulate("pig", ["best", "hold-at-20"], 10_000, 1, cores=1).seats
    assert best.win_interval[0] < (0.571498 + 0.508342) / 2 < best.win_interval[1]
    assert best.win_rate + holder.win_rate == pytest.approx(1)
    first = simulate("race", ["best", "best"], 10_000, 1, fixed_seats=True, cores=1).seats[0]
    assert first.win_interval[0] < 0.507984 < first.win_interval[1]
    (alone,) = simulate("yacht", ["best"], 400, 1, cores=1).seats
    assert alone.score_interval[0] < 166.955 < alone.score_interval[1]
    assert alone.win_rate is None


def test_the_report_adds_up_the_rows():
    report, rows = rows_of(Pig(goal=30), ["easy", "hard", "hold-at-5"], 300, 2)
    assert [row["first"] for row in rows[:4]] == ["1", "2", "3", "1"]
    assert [row["game"] for row in rows] == [str(number) for number in range(1, 301)]
    for place, seat in enumerate(report.seats, 1):
        scores = [int(row[f"score_{place}"]) for row in rows]
        wins = [float(row[f"win_{place}"]) for row in rows]
        assert {row[f"bot_{place}"] for row in rows} == {seat.bot}
        assert wins == [score >= 30 for score in scores]
        assert (seat.win_rate, seat.mean_score) == pytest.approx((mean(wins), mean(scores)))
        assert seat.win_rate_by_seat[0] == pytest.approx(mean(wins[place - 1 :: 3]))
        assert seat.score_deviation == pytest.approx(stdev(scores))
        reach = 1.959964 * stdev(scores) / 300**0.5
        assert seat.score_interval == pytest.approx((mean(scores) - reach, mean(scores) + reach))
        assert seat.histogram == {score: times / 300 for score, times in Counter(scores).items()}


def test_wilsons_interval():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(1.0, 10) == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(("fixed", "seats"), [(False, {0, 1}), (True, {1})])
def test_seats_rotate_unless_fixed(fixed, seats):
    seen = set()
    simulate("race", ["best", lambda state: seen.add(state.to_move) or "roll"], 4, 1, fixed)
    assert seen == seats


def test_the_reported_seed_repeats_a_run():
    first, other = (simulate("pig", ["easy", "hard"], 50) for _ in range(2))
    assert simulate("pig", ["easy", "hard"], 50, first.seed) == first
    assert other.seats != first.seats


@pytest.mark.parametrize("name", GAMES)
def test_json_survives_a_round_trip(name):
    game = GAMES[name](seats=2)
    found = simulate(game, [lambda state: game.legal_moves(state)[-1], "easy"], 1, 1).as_json()
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    assert found["games"] == 1
    assert {"bot", "win_rate", "mean_score"} <= set(found["seats"][0])


def test_yacht_says_what_best_plays_for():
    assert "most points" in simulate("yacht", ["best", "easy"], 1).notes[0]
    assert not simulate("yacht", ["best"], 1).notes


def test_best_to_win_gambles_where_best_does_not():
    game = Yacht(seats=2)
    _, state = read_position(
        game, {"dice": "45556", "rolls_left": 1, "open": "choice", "against": "none", "lead": -27}
    )
    assert adapter_for(game).bot("best")(state) == "score choice"
    assert adapter_for(game).bot("best-to-win")(state) == "keep 5 5 5 6"


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        simulate(Pig(goal=10), ["hold-at-20"] * 2, games, 1, cores=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(500) + 20_000 > peak(8000)


def test_progress_rises_to_one():
    for options in ({"games": 3000}, {"exact": True}):
        told = []
        simulate(Pig(goal=30), ["easy", "hard"], progress=told.append, **options)
        assert told == sorted(told)
        assert (len(told) > 10, told[-1]) == (True, 1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("pig", ["best"]), "2 to 8 bots"),
        (("yacht", []), "1 to 8 bots"),
        (("yacht", "best"), "as a list"),
        (("pgi", ["best"] * 2), "Did you mean pig"),
        (("pig", ["best", "bset"]), "Did you mean best"),
        (("pig", ["best", "os:getcwd"]), "no pig bot"),
        (("pig", ["best", 3]), "name or a function"),
        (("yacht", ["keep-pace"]), "no yacht bot"),
        (("pig", ["best"] * 2, 0), "number of games"),
        (("pig", ["best"] * 2, 5, 1.5), "The seed"),
        (("pig", ["best"] * 2, 5, 1, "no"), "true or false"),
    ],
)
def test_bad_input_is_refused(arguments, words):
    with pytest.raises(UnreadableError, match=words):
        simulate(*arguments)


def test_levels_that_would_take_for_ever_are_refused():
    with pytest.raises(RollwiseError, match=r"hold-at-1000 .* not ended after 50,000 moves"):
        simulate(Pig(goal=1000), ["hold-at-1000"] * 2)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1"])
def test_a_name_is_never_a_formula(name):
    def bot(state):
        return "roll"

    bot.__name__ = name
    assert rows_of("race", [bot, "best"], 1)[1][0]["bot_1"].startswith("'")


def test_a_name_cannot_begin_another_cell():
    assert cell("a;=1\t=2\n=3") == "a =1 =2 =3"


class Throws(NamedTuple):
    faces: tuple[int, ...]
    to_move: int | None = 0


class HighDie(Game):
    """A game that the lab has never heard of: one throw each, and ties are common."""

    name, title, pitch, rules, variant = "high", "High die", "", {}, ""
    move_help: ClassVar = {"roll": ""}
    how_to_play = narrate = scene = figures = None

    def start(self):
        return Throws((0,) * self.seats)

    def legal_moves(self, state):
        return () if state.to_move is None else (ROLL,)

    def advance(self, state, move, dice):
        faces, seat = state
        return Throws(replaced(faces, seat, dice[0]), self.next_seat(seat) or None)

    def scores(self, state):
        return state.faces


def test_a_fourth_game_needs_only_its_rules():
    report, rows = rows_of(HighDie(2), ["best", partial(lambda move, _: move, "r"), "easy"], 600, 1)
    assert sum(seat.win_rate for seat in report.seats) == pytest.approx(1)
    assert {row["win_1"] for row in rows} == {"0", "0.333333", "0.5", "1"}
    assert report.seats[1].mean_score == pytest.approx(3.5, abs=0.2)
    assert report.seats[1].regret is None


def test_a_users_variant_is_played_by_its_own_rules():
    class Sixes(Pig):
        def advance(self, state, move, dice):
            return super().advance(state, move, (6,))

    report = simulate(Sixes(), ["hold-at-20"] * 2, 10, fixed_seats=True)
    assert report.seats[0].histogram == {102: 1}


@pytest.mark.parametrize("kind", [str, lambda path: path], ids=["text", "path"])
def test_rows_go_to_a_path_as_to_an_open_file(tmp_path, kind):
    path, file = tmp_path / "out.csv", io.StringIO()
    for where in (kind(path), file):
        simulate("pig", ["easy", "hard"], games=5, seed=1, csv=where)
    assert path.read_text() == file.getvalue() != ""


def test_a_run_that_fails_leaves_an_older_file_whole(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("older")
    with pytest.raises(RollwiseError):
        simulate("pig", [lambda state: "banana", "hard"], csv=path)
    assert (path.read_text(), list(tmp_path.glob("out*"))) == ("older", [path])
    for nowhere in (tmp_path, tmp_path / "missing" / "out.csv", True):
        with pytest.raises(RollwiseError, match=r"cannot be written|a path or an open file"):
            simulate("pig", ["easy", "hard"], csv=nowhere)
