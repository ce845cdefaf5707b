import io
import json
import re
import time

import pytest

from rollwise import Pig, UnreadableError, Yacht
from rollwise.coach import coach_for
from rollwise.games.yacht.moves import Keep
from rollwise.match import Seat
from rollwise.match.dice import SeededDice
from rollwise.people.due_puzzles import due_puzzles
from rollwise.people.practice import Practice
from rollwise.people.summaries import summaries_of
from rollwise.store.memory import MemoryStore
from rollwise.tables import bots, coaching
from rollwise.tables.player import Player
from rollwise.tables.room import EVERY_TABLE, Room
from rollwise.tables.store import Selection
from rollwise.transfer.export_file import history_json
from rollwise.transfer.import_file import import_file
from rollwise.transfer.importer import Importer
from tests.book import Device
from tests.people.adding_up import stats
from tests.playing import finish, people

PIG = Pig(goal=50)
DAY = 86_400


def play(room, game, habit, games, usual="best", opponent="best"):
    """Ana's games, in which she plays as a bot does unless the habit has a move."""
    bot, tables = coach_for(game).bots.at_level(usual), []
    seats = [Seat("Ana"), Seat("Computer", opponent)][: game.seats]
    for seed in range(games):
        tables.append(table := room.open(game, seats, SeededDice(seed)))
        while not table.match.over:
            state = table.match.state
            bots.move(table) or table.move(habit(game, state) or bot(state))
    return tables


def group(room):
    return stats(room.store, "Ana")["players"][0]["groups"][0]


def no_habit(game, state):
    return None


def banks_when_behind(game, state):
    return state.totals[0] < state.totals[1] and state.turn_score >= 10 and "hold"


def pushes_when_ahead(game, state):
    pushing = state.totals[0] >= state.totals[1] and state.turn_score < 40
    return pushing and not game.hold_wins(state) and "roll"


def spends_chance(game, state):
    return not state.rolls_left and "chance" in game.offers(state) and "score chance"


def chases_straights(game, state):
    faces = set(state.dice) & {2, 3, 4, 5}
    draw = state.rolls_left and len(faces) >= 3
    return draw and "large-straight" in game.offers(state) and Keep(faces)


def strikes_from_the_top(game, state):
    """When a box must be struck, it is the most valuable one that the dice miss."""
    if state.rolls_left or (offers := game.offers(state))[coach_for(game).advise(state).best.box]:
        return None
    order = ["sixes", "fives", "small-straight", "three-of-a-kind", "large-straight", "fours"]
    return next((f"score {box}" for box in order if offers.get(box) == 0), None)


def ignores_the_bonus(game, state):
    return coach_for(Yacht("yahtzee", bonus=0)).bots.at_level("best")(state)


@pytest.mark.parametrize(
    ("game", "habit", "kind"),
    [
        (Pig(), banks_when_behind, "banking-behind"),
        (Pig(), pushes_when_ahead, "pushing-ahead"),
        (Yacht("yahtzee"), spends_chance, "chance-early"),
        (Yacht("yahtzee"), chases_straights, "chasing-straight"),
        (Yacht("yahtzee"), strikes_from_the_top, "wrong-strike"),
        (Yacht("yahtzee"), ignores_the_bonus, "neglecting-bonus"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
@pytest.mark.slow
def test_a_planted_habit_comes_first(game, habit, kind):
    room = Room(MemoryStore())
    play(room, game, habit, 10, usual="hard")
    leaks = group(room)["leaks"]
    assert leaks[0]["kind"] == kind, [(leak["kind"], leak["cost"]) for leak in leaks]
    example = leaks[0]["example"]
    reviewed = coaching.review(room.table(example["table"])).moves[example["step"]].verdict
    assert (reviewed.kind, reviewed.loss) == (kind, example["loss"])


@pytest.mark.parametrize(
    ("game", "bot", "known"),
    [(Pig(), "easy", 0.332), (Pig(), "medium", 0.44), (Pig(), "best", 0.5), (Yacht(), "hard", 161)],
)
def test_twenty_games_of_a_bot_show_its_known_strength(game, bot, known):
    room = Room(MemoryStore())
    play(room, game, no_habit, 20, usual=bot)
    level = group(room)["level"]
    assert level["interval"][0] <= known <= level["interval"][1]
    assert level["like"] == bot


def test_a_game_with_a_hint_does_not_count():
    room = Room(MemoryStore())
    table = room.open(PIG, [Seat("Ana"), Seat("Ben")], SeededDice(1))
    while not table.match.over:
        if table.match.state.to_move == 0:
            coaching.hint(table)
        table.move(table.match.game.legal_moves(table.match.state)[-1])
    assert (group(room)["level"], group(room)["leaks"]) == (None, [])
    assert "leaves out 1 game with a hint" in group(room)["level_note"]
    assert stats(room.store, "Ben")["players"][0]["groups"][0]["leaks"]


def test_a_game_with_a_target_does_not_count():
    room = Room(MemoryStore())
    game = Yacht.from_rules({"target": 60, "in_order": True})
    table = room.open(game, people(1))
    while not table.match.over:
        table.move(game.legal_moves(table.match.state)[-1])
    [found] = stats(room.store)["players"][0]["groups"]
    assert (found["level"], found["leaks"]) == (None, [])
    assert [(each["reason"], each["latest"][0]["table"]) for each in found["level_left_out"]] == [
        ("target", table.id)
    ]


def test_each_game_that_the_level_leaves_out_is_named_with_its_reason(room):
    play(room, PIG, no_habit, 1)
    crowded = [room.open(Pig(goal=50, seats=3), people(3), SeededDice(n)) for n in range(2)]
    for table in crowded:
        finish(table)
    pad = Device(room.store).add("pig", rules=PIG.rules, Ana=50, Ben=7)
    found = group(room)
    assert found["level"]["games"] == 1
    assert {
        each["reason"]: (each["count"], {game["table"] for game in each["latest"]})
        for each in found["level_left_out"]
    } == {"crowded": (2, {table.id for table in crowded}), "pad": (1, {pad})}


def test_games_that_were_summarised_before_the_habits_were_split_are_classed_again(room):
    [table] = play(room, Yacht(), no_habit, 1, usual="easy")
    kinds = {leak["kind"] for leak in group(room)["leaks"]}
    [old] = summaries_of(table.match)
    old["study"]["errors"] = {"wrong-box": next(iter(old["study"]["errors"].values()))}
    room.store.keep_summaries(7, {table.id: [old]})
    assert {leak["kind"] for leak in group(room)["leaks"]} == kinds


def practice(room, name=None, token=None):
    return Practice(room.store, Selection(held_by=token), PIG, name)


def answer(room, puzzle, right, **who):
    def given(move):
        return practice(room, **who).prepare_answer(puzzle, move)[1]()

    best = coach_for(PIG).advise(PIG.start()._replace(**_state(puzzle))).best
    return given(best if right else {"roll": "hold", "hold": "roll"}[best])


def _state(puzzle):
    return {"totals": (puzzle["me"], *puzzle["them"]), "turn_score": puzzle["turn"]}


def test_an_own_error_comes_back_until_it_is_learnt(room, monkeypatch):
    play(room, PIG, banks_when_behind, 4)
    stats(room.store)
    session = practice(room).puzzles(5, seed=1)
    assert (session["name"], session["weakest"]) == ("Ana", ["banking-behind"])
    assert {each["source"] for each in session["puzzles"]} == {"own", "fresh"}
    puzzle = next(each["puzzle"] for each in session["puzzles"] if each["source"] == "own")

    def is_back():
        return (puzzle, "again") in [
            (each["puzzle"], each["source"]) for each in practice(room).puzzles(1)["puzzles"]
        ]

    due, waits = answer(room, puzzle, right=False)["due"], []
    assert not answer(room, puzzle, right=True)["counted"]
    while due:
        assert not is_back()
        monkeypatch.setattr(time, "time", lambda now=due: now)
        assert is_back()
        found = answer(room, puzzle, right=True)
        waits.append((found["due"] or due + 21 * DAY) - due)
        due = found["due"]
    assert 2 < len(waits) < 8
    assert waits == sorted(set(waits))
    assert found["progress"]["learnt"] == 1


def test_practising_one_leak_leaves_the_others_out(room):
    play(room, PIG, lambda *at: banks_when_behind(*at) or pushes_when_ahead(*at), 4)
    assert {"banking-behind", "pushing-ahead"} <= {leak["kind"] for leak in group(room)["leaks"]}
    for leak, wrong in (("banking-behind", "hold"), ("pushing-ahead", "roll")):
        session = Practice(room.store, EVERY_TABLE, PIG, leak=leak)
        puzzles = session.puzzles(5, seed=1)["puzzles"]
        assert {each["source"] for each in puzzles} == {"own", "fresh"}
        answers = [session.prepare_answer(each["puzzle"], wrong)[1]() for each in puzzles]
        assert [each["verdict"]["kind"] for each in answers] == [leak] * 5


def test_in_practising_slips_only_the_best_move_is_right(room):
    session = Practice(room.store, EVERY_TABLE, PIG, leak="small-slips-holding")
    puzzle = session.puzzles(1, seed=1)["puzzles"][0]["puzzle"]
    assert session.prepare_answer(puzzle, "roll")[1]()["right"]
    assert not session.prepare_answer(puzzle, "hold")[1]()["right"]
    assert practice(room).prepare_answer(puzzle, "hold")[1]()["right"]


def test_a_leak_that_the_game_or_its_rules_lack_is_refused(room):
    with pytest.raises(UnreadableError, match="no leak called"):
        Practice(room.store, EVERY_TABLE, PIG, leak="lower-pair")
    with pytest.raises(UnreadableError, match="No puzzle of that kind"):
        Practice(room.store, EVERY_TABLE, Yacht(), leak="neglecting-bonus").puzzles(seed=1)


@pytest.mark.parametrize("move", ["score yacht", None])
def test_a_right_answer_and_giving_up_both_give_the_runner_up(room, move):
    boxes = [0] * 10 + [None] * 2
    puzzle = {"boxes": boxes, "extra": 0, "saved": 0, "dice": [1, 1, 2, 2, 3], "rolls_left": 0}
    found = Practice(room.store, EVERY_TABLE, Yacht()).prepare_answer(puzzle, move)[1]()
    assert found["advice"]["moves"][0]["words"] == "score 0 in yacht"
    # Choice averages 23.33 alone, and yacht 2.30. Choice takes 9 now.
    assert (
        found["runner_up"]["sentence"] == "Next best is score choice, which gives up 12.03 points."
    )
    assert "keeping it open is worth 21.0 more" in found["runner_up"]["reason"]


def test_the_puzzles_that_are_due_are_counted_for_each_person(room, monkeypatch):
    puzzles = [each["puzzle"] for each in practice(room).puzzles(3, seed=1)["puzzles"]]
    for name, puzzle in zip(["Ben", "Ana", "Ana"], puzzles, strict=True):
        due = answer(room, puzzle, right=False, name=name)["due"]
    answer(room, puzzles[1], right=True, name="Ben")
    assert due_puzzles(room.store, EVERY_TABLE) == []
    monkeypatch.setattr(time, "time", lambda: due)
    found = due_puzzles(room.store, EVERY_TABLE)
    assert [(each["name"], each["game"], each["rules"], each["due"]) for each in found] == [
        ("Ana", "pig", PIG.rules, 2),
        ("Ben", "pig", PIG.rules, 1),
    ]
    assert practice(room, "Ana").puzzles(1)["progress"]["waiting"] == 2
    assert due_puzzles(room.store, Selection(held_by="a stranger")) == []


def test_progress_is_exported_restored_and_renamed(room):
    play(room, PIG, no_habit, 1)
    puzzles = [each["puzzle"] for each in practice(room).puzzles(2, seed=1)["puzzles"]]
    answer(room, puzzles[0], right=False, name="Ana")
    assert answer(room, puzzles[1], right=True, name="Ana")["due"] is None
    document = json.loads("".join(history_json(room.store, EVERY_TABLE, pytest.fail)))
    document["practice"].append(document["practice"][0] | {"stability": "high"})
    other = Room(MemoryStore())
    for news in (2, None):
        report = import_file(
            Importer(other.store), io.BytesIO(json.dumps(document, indent=2).encode())
        )
        assert (report.get("practice"), report["practice_left_out"]) == (news, 1)
    assert other.store.items("practice", "") == room.store.items("practice", "")
    Device(room.store).rename("Ana", "Anna")
    seen = [practice(room, name).puzzles(1)["progress"]["seen"] for name in ("Ana", "Anna")]
    assert seen == [0, 2]


def test_on_a_shared_server_progress_is_each_visitors_own(room):
    puzzle = practice(room).puzzles(1, seed=1)["puzzles"][0]["puzzle"]
    answer(room, puzzle, right=False, token="ana")
    seen = [practice(room, token=who).puzzles(1)["progress"]["seen"] for who in ("ana", "ben")]
    assert seen == [1, 0]
    stranger = Player(room, None)
    assert "practice" not in "".join(history_json(room.store, stranger.games, pytest.fail))


@pytest.mark.parametrize(
    "change", [{"boxes": [1]}, {"boxes": [7] + [None] * 11}, {"dice": [7] * 5}, {"rolls_left": 3}]
)
def test_a_puzzle_that_cannot_be_is_refused(change):
    puzzle = {"boxes": [None] * 12, "extra": 0, "saved": 0, "dice": [1] * 5, "rolls_left": 2}
    session = Practice(MemoryStore(), Selection(held_by=""), Yacht())
    assert session.prepare_answer(puzzle, "score yacht")[1]()["right"]
    with pytest.raises(UnreadableError):
        session.prepare_answer(puzzle | change, "score yacht")


@pytest.mark.parametrize("opponent", ["easy", "best"])
def test_pigs_leaks_add_up_to_its_level_as_they_are_shown(opponent):
    room = Room(MemoryStore())
    play(room, PIG, no_habit, 6, usual="medium", opponent=opponent)
    crowded = room.open(Pig(goal=50, seats=3), people(3), SeededDice(1))
    finish(crowded)
    found = group(room)
    leaks, level = found["leaks"], found["level"]
    assert leaks[-1]["kind"].startswith("small-slips")
    assert sum(leak["cost"] for leak in leaks) == pytest.approx(0.5 - level["value"])
    shown = [
        float(re.search(r"([<\d.]+)%", each["sentence"])[1].replace("<0.1", "0")) for each in leaks
    ]
    assert sum(shown) == pytest.approx(50 - float(level["shown"].rstrip("%")))
