"""Whole games from a pipe."""

import pytest

from rollwise.games import Pig
from rollwise.match import Seat
from rollwise.store.sql import SqlStore
from rollwise.tables.room import Room
from tests.terminal.running import QUICK_PIG, QUICK_WIN

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
CLASSIC = [*UPPER, "four of a kind", "fh", "little straight", "big straight", "choice", "yacht"]


def games(rollwise):
    return rollwise("history", "--json").json


def moves(rollwise):
    return [
        (event["move"], *event.get("dice", ()))
        for event in rollwise("export", "last").json["events"]
    ]


def test_a_bust_says_what_happened(rollwise):
    result = rollwise(
        *("play", "pig", "Ana", "Ben", "--dice", "5,5,1,4,5,1"),
        lines=["", "r", "hold", "", "roll", "", ""],
    )
    assert "Ana rolled 1: lost 9, still 10." in result.out
    assert "Total Turn" in result.words
    assert "Ana 10 +9" in result.words
    assert (result.code, result.err) == (0, "")


def test_a_finished_game_is_announced_recorded_and_summed_up(rollwise, home):
    result = rollwise(*QUICK_PIG, lines=QUICK_WIN)
    (record,) = (home / "records").iterdir()
    assert "hold to win" in result.out
    assert "Ana wins!" in result.out
    assert f"Record: {record}" in result.out
    assert "Ana's chance went from" in result.out
    assert "Another game?" in result.out
    assert record.read_text().startswith("Ana\nTotal score 12\n")


def test_the_race_draws_its_board_before_the_first_roll_and_after_each(rollwise):
    result = rollwise(
        "play", "race", "--length", 5, "--holes", 3, "--dice", "6,1,6,2,4", lines=[""] * 3
    )
    assert result.words.count("1 2 3 4 5") == 6
    assert "into the black hole on 3, back to block 1" in result.out
    assert "Player │ X · O · · ║" in result.words
    assert result.out.count("Win chance") == 5


def test_a_whole_game_of_yacht(rollwise):
    lines = [line for box in CLASSIC for line in ("", box)]
    result = rollwise("play", "yacht", "Ana", "--dice", "33355" * 12, lines=lines)
    assert "Full house +19" in result.words
    assert "2 rolls left" in result.out
    assert "anyway" not in result.out
    assert "Your luck and play, in points: the dice" in result.out
    assert "perfect" not in result.out.lower()
    assert "Ana scored 57. Perfect play averages 167" in rollwise("review").words
    assert games(rollwise)[0]["scores"] == [57]


def test_yacht_shows_the_way_to_the_bonus_and_the_win_chance(rollwise):
    bonus = rollwise(
        "play", "yacht", "Ana", "--rules", "clubhouse", "--dice", "66661", lines=["", "sixes"]
    )
    assert "24/63" in bonus.out
    duel = rollwise("play", "yacht", "Ana", "Ben", "--dice", "66666", lines=["", "yacht"])
    ana, ben = duel.words.partition("Win, about ")[2].split()[:2]
    assert int(ana[:-1]) > 70
    assert int(ana[:-1]) + int(ben[:-1]) == 100


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (b"rol", "Did you mean roll?"),
        (b"hlep", "did you mean help?"),
        (b"hold", "nothing to hold"),
        (b"undo", "nothing to take back"),
        (b"\xff\xfe\x00", "is not a move"),
        (b"\x1b[2J[bold]", "is not a move"),
        (b"roll" + b" " * 1021, "at most 1 KB"),
        (b"x" * 200_000, "at most 1 KB"),
    ],
    ids=range(8),
)
def test_a_slip_says_why_and_the_game_goes_on(rollwise, line, why):
    result = rollwise(*QUICK_PIG, lines=line + b"\nroll\n")
    assert why in result.err
    assert len(result.err.splitlines()) == 1
    assert "\x1b" not in result.out + result.err
    assert moves(rollwise) == [("roll", 6)]


def test_lines_are_read_as_editors_save_them(rollwise):
    result = rollwise(*QUICK_PIG, lines=b"\xef\xbb\xbfROLL\r\n\r\n  Hold")
    assert (result.err, games(rollwise)[0]["winners"]) == ("", [0])


@pytest.mark.parametrize(
    ("box", "encoding"), [("kåk", "utf-8"), ("kåk", "cp1252"), ("풀 하우스", "cp949")]
)
def test_piped_lines_may_be_in_a_windows_encoding(rollwise, box, encoding):
    lines = f"roll\r\n{box}\r\n".encode(encoding)
    assert rollwise("play", "yatzy", "Ana", "--dice", "33355", lines=lines).err == ""
    assert games(rollwise)[0]["scores"] == [19]


def test_undo_restores_a_hold_until_a_die_is_thrown(rollwise):
    result = rollwise(*QUICK_PIG, lines=["", "hold", "undo", "hold", "", "undo"])
    assert "Ana took back the choice to hold." in result.out
    assert result.words.count("Ana 0 +6") == 2
    assert "cannot be taken back" in result.err


def test_against_a_bot_a_hold_is_taken_back_with_the_reply_until_the_next_throw(rollwise):
    lines = ["", "hold", "undo", "hold", "", "undo"]
    result = rollwise("play", "pig", "--dice", "6,1,1,4,4", lines=lines)
    assert "to hold. The moves that followed it are taken back too." in result.words
    assert "Computer rolled 1" in result.out
    assert result.words.count("Player 0 +6") == 2
    assert len(result.err.splitlines()) == 1
    assert games(rollwise)[0]["scores"] == [6, 0]


@pytest.mark.parametrize("ending", [[], ["quit", "roll"], ["", "", "", "", ""]])
def test_every_way_of_stopping_saves_and_exits_0(rollwise, ending):
    result = rollwise("play", "pig", "Ana", "Ben", "--dice", "2,3", lines=["", *ending])
    (game,) = games(rollwise)
    assert result.code == 0
    assert f"rollwise resume {game['id']}" in result.out
    thrown = len(moves(rollwise))
    assert thrown == (2 if len(ending) > 2 else 1)
    assert rollwise("resume", lines=[""]).code == 0
    assert len(moves(rollwise)) == thrown + 1


@pytest.mark.parametrize(("reply", "count"), [("", 1), ("roll", 1), ("yacht", 1), ("Yes", 2)])
def test_only_a_plain_yes_starts_another_game(rollwise, reply, count):
    assert rollwise(*QUICK_PIG, lines=[*QUICK_WIN, "rules", reply]).code == 0
    assert [game["seats"] for game in games(rollwise)] == [["Ben", "Ana"], ["Ana", "Ben"]][-count:]


def test_a_seed_reproduces_the_whole_transcript(rollwise):
    first, second = (
        rollwise("play", "pig", "bot:easy", "bot:best", "--seed", 7).out.partition("Record")[0]
        for _ in range(2)
    )
    assert first == second
    assert "wins!" in first


def test_real_dice_are_typed_at_once_or_when_asked(rollwise):
    lines = ["33312", "keep 333", "undo", "333", "help", "555", "55", "fh", "roll", "1 2 3 4 5"]
    result = rollwise("play", "yacht", "Ana", "--real-dice", lines=lines)
    assert result.err == "That takes 2 dice, not 3. Or type undo, to make another move.\n"
    assert moves(rollwise) == [
        ("roll", 3, 3, 3, 1, 2),
        ("keep 3 3 3", 5, 5),
        ("score full-house",),
        ("roll", 1, 2, 3, 4, 5),
    ]


def test_with_real_dice_undo_reaches_back_past_a_bot(rollwise):
    lines = ["roll 4", "1", "undo", "6"]
    result = rollwise("play", "pig", "Ana", "bot:hold-at-20", "--real-dice", lines=lines)
    assert "Computer rolled" in result.out
    assert "Ana rolled 6: turn score 10." in result.out
    assert games(rollwise)[0]["scores"] == [0, 0]


def test_a_record_that_cannot_be_written_is_owed(rollwise, tmp_path):
    (tmp_path / "file").touch()
    result = rollwise(*QUICK_PIG, "--records", tmp_path / "file", lines=QUICK_WIN)
    assert "could not be written" in result.err
    assert games(rollwise)[0]["over"]
    for _ in range(2):
        again = rollwise("resume", "last", "--records", tmp_path / "elsewhere", lines=["yes"])
        (record,) = (tmp_path / "elsewhere").iterdir()
        assert "Ana wins!" in again.out
        assert str(record) in again.out
    assert len(games(rollwise)) == 1


def test_resume_leaves_online_seats_to_their_players(rollwise):
    table = Room(SqlStore()).open(Pig(), [Seat("Ana"), Seat()])
    assert "no unfinished game" in rollwise("resume").err
    assert "rollwise join" in rollwise("resume", table.id).err
    assert "when the game ends" in rollwise("review", table.id).err


def test_the_menu_starts_a_game_and_resumes_it(rollwise):
    lines = ["7", "yacht", "Ana ana", "Ana Lind, O'Neil", "", ""]
    result = rollwise(lines=lines)
    assert len(result.err.splitlines()) == 2
    assert [game["seats"] for game in games(rollwise)] == [["Ana Lind", "O'Neil"]]
    assert "Yahtzee: Ana Lind 0 and O'Neil 0." in rollwise(lines=["resume", "chance"]).words
    assert moves(rollwise)[-1] == ("score chance",)
    assert rollwise(lines=["quit"]).code == rollwise().code == 0


@pytest.mark.parametrize(
    ("tag", "familiar"),
    [("en", "yahtzee"), ("de", "kniffel"), ("fr", "yahtzee"), ("sv", "yatzy"), ("ko", "clubhouse")],
)
def test_the_menu_starts_from_the_rules_that_are_familiar_in_the_language(rollwise, tag, familiar):
    rollwise("--lang", tag, lines=["yacht", "Ana", "", ""])
    rollwise("--lang", tag, lines=["daily", ""])
    rollwise("--lang", tag, "play", "yacht", "Ana", lines=[""])
    played = sorted(game["rules"]["rules"] for game in games(rollwise))
    assert played == ["classic", familiar, familiar]


def test_the_race_explains_its_signs_at_first_and_when_the_board_is_asked_for(rollwise):
    played = rollwise(
        "play", "race", "Ana", "Ben", "--dice", "6,1,4", lines=["roll", "roll", "board"]
    )
    assert played.words.count("X is a pawn, (X) one that waits for its 6, and O a black hole.") == 2


def test_a_french_player_may_type_in_french(rollwise):
    lines = ["Lancer", "garder 3 3", "annuler", "relancer", "marquer Trois", "quitter", "roll"]
    dice = "3,3,1,2,4,3,5,6,3,3,3,1,2,6,6,6,6,6"
    played = rollwise("--lang", "fr", "play", "yams", "Léa", "--dice", dice, lines=lines)
    assert played.err.count("un lancer ne s’annule pas") == len(played.err.splitlines()) == 1
    assert [each[0] for each in moves(rollwise)] == ["roll", "keep 3 3", "keep", "score threes"]


def test_the_menu_calls_a_bot_by_its_name_in_the_readers_language(rollwise):
    rollwise("play", "pig", "Léa", "bot")
    assert "Léa 0 et Ordi 0." in rollwise("--lang", "fr").words


def test_a_french_family_may_keep_a_pad_in_french(rollwise):
    entries = ["trois 9", "barrer as", "Lance barrer yams", "corriger Léa trois 12", "quitter"]
    kept = rollwise("--lang", "fr", lines=["pad", "Yams", "Léa, Lance", "", *entries])
    assert kept.err == ""
    assert games(rollwise)[0]["scores"] == [12, 0]
