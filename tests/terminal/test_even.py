"""`handicap`, `--even` and `--head-start`, and what a head start counts in."""

import json

import pytest

from tests.terminal.running import answer, finish

PAD = "pad", "yacht", "Mia", "Opa", "--rules"


@pytest.fixture
def short_rules(tmp_path):
    """A card of one box."""
    file = tmp_path / "short.toml"
    dropped = ["upper", "full-house", "4k", "little-straight", "big-straight", "yacht"]
    file.write_text(f"drop = {json.dumps(dropped)}\n")
    return file


def printed(rollwise, *arguments):
    result = rollwise(*arguments, "--json")
    assert result.code == 0, result.err
    return json.loads(result.out)


def test_handicap_gives_the_head_starts_or_the_chances_under_others(rollwise):
    seats = "handicap", "pig", "bot:best", "bot:hold-at-20"
    found = printed(rollwise, *seats)
    assert (found["head_starts"], found["exact"]) == ([0, 11], True)
    assert found["chances"][0] == pytest.approx(0.499603, abs=1e-6)
    assert printed(rollwise, *seats, "--head-start", "bot:best=40")["chances"][0] > 0.7
    assert printed(rollwise, "handicap", "race", "Ana", "Ben")["exact"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--even"], "--plays Mia=child"),
        (["--even", "--plays", "Mia=wizard"], "beginner"),
        (["--even", "--plays", "bot=child"], "is for a person"),
        (["--even", "--head-start", "Mia=3"], "Choose one"),
        (["--plays", "Mia=child"], "goes with --even"),
        (["--head-start", "20"], "Ana=20"),
        (["--head-start", "Zoe=20"], "Mia or Computer"),
        (["--head-start", "Mia=2", "--head-start", "mia=3"], "twice"),
        (["--head-start", "Mia=100"], "0 to 99"),
    ],
)
def test_a_slip_starts_no_game(rollwise, flags, said):
    result = rollwise("play", "pig", "Mia", "bot", *flags)
    assert (result.code, said in result.err) == (2, True), result.err
    assert printed(rollwise, "history") == []


def test_somebody_new_is_asked_about_at_a_terminal(terminal, rollwise):
    child = terminal("play", "pig", "Mia", "bot", "--even")
    child.expect_exact("How well does Mia play?")
    answer(child, "> ", "young child")
    answer(child, "Mia > ", "quit")
    assert "The chances are estimates." in finish(child).out
    told = printed(rollwise, "handicap", "pig", "Mia", "bot", "--plays", "Mia=child")
    assert printed(rollwise, "history")[0]["scores"] == told["head_starts"] > [20]


def test_people_are_judged_by_their_totals_and_by_what_they_bank(rollwise):
    for _ in range(3):
        rollwise("add", "yatzy", "Mia=110", "Opa=230")
    found = printed(rollwise, "handicap", "yatzy", "Mia", "Opa")
    assert (found["head_starts"], found["exact"]) == (pytest.approx([105, 0], abs=10), False)
    assert printed(rollwise, "handicap", "kniffel", "Mia", "Opa")["head_starts"][0] > 90
    rollwise("pad", "pig", "Mia", "Opa", lines=["7", "22"] * 5)
    assert printed(rollwise, "handicap", "pig", "Mia", "Opa")["head_starts"][0] > 20


def test_a_level_counts_where_there_is_one(rollwise):
    for _ in range(3):
        rollwise("play", "pig", "Mia", "Opa", "--goal", 10, "--dice", "2,6,6", lines="rhrrh")
    found = printed(rollwise, "handicap", "pig", "Mia", "Opa", "--goal", 10)
    assert [seat["basis"] for seat in found["seats"]] == ["level", "level"]
    assert found["head_starts"][0] > 0


def test_a_head_start_decides_the_game_and_counts_in_nothing_else(rollwise, short_rules):
    out = rollwise(
        *PAD, short_rules, "--head-start", "Mia=20", lines=["choice 10", "choice 25"]
    ).out
    assert all(said in out for said in ("head start: Mia 20", "Head start", "total 30", "Mia wins"))
    table = printed(rollwise, "standings", "yacht")
    figures = [
        [each[key] for key in ("wins", "mean", "best", "rating")] for each in table["players"]
    ]
    assert figures == [[1, 10, 10, None], [0, 25, 25, None]]
    assert table["records"][0]["names"] == ["Opa"]
    [group] = printed(rollwise, "stats", "Mia")["players"][0]["groups"]
    assert (group["best"], group["mean_score"], group["rivals"][0]["ahead"]) == (10, 10, 1)
    assert "With the head start of 20" in rollwise("review", "last").out


def test_a_winner_with_no_rating_stands_above_a_rated_loser(rollwise):
    rollwise("play", "pig", "bot:easy", "Carla", "--goal", 10, "--dice", "6,6")
    rollwise("pad", "pig", "Mia", "Opa", "--goal", 10, "--head-start", "Mia=5", lines=["6"])
    names = [each["name"] for each in printed(rollwise, "standings")["players"]]
    assert names == ["Mia", "Carla", "Opa"]


def test_pigs_level_leaves_out_a_game_in_which_anybody_had_a_head_start(rollwise):
    game = "play", "pig", "Mia", "Opa", "--goal", 10, "--dice", "2,6,6"
    rollwise(*game, "--head-start", "Mia=3", lines="rhrrh")
    for player in printed(rollwise, "stats")["players"]:
        [group] = player["groups"]
        assert (group["level"], group["level_left_out"][0]["reason"]) == (None, "head-start")


def test_a_head_start_stays_with_its_player_in_a_sheet(
    rollwise, short_rules, tmp_path, monkeypatch
):
    rollwise(*PAD, short_rules, "--head-start", "Mia=20", lines=["choice 10", "choice 25"])
    header, mia, opa = rollwise("export", "--all", "--csv").out.splitlines()
    monkeypatch.setenv("ROLLWISE_HOME", str(tmp_path / "other"))
    (file := tmp_path / "games.csv").write_text(f"{header}\n{opa}\n{mia.replace(',Mia,', ',Bo,')}")
    refused = rollwise("import", file)
    assert "head start to 'Mia', who has no row" in refused.out + refused.err
    file.write_text(f"{header}\n{opa}\n{mia}")
    rollwise("import", file)
    [game] = printed(rollwise, "history")
    assert (game["seats"], game["scores"]) == (["Opa", "Mia"], [25, 30])


@pytest.mark.parametrize("flags", [[], ["--csv"]], ids=["backup", "sheet"])
def test_head_starts_travel(rollwise, short_rules, tmp_path, monkeypatch, flags):
    rollwise(*PAD, short_rules, "--head-start", "Mia=20", lines=["choice 10", "choice 25"])
    file = tmp_path / ("games.csv" if flags else "games.json")
    file.write_text(rollwise("export", "--all", *flags).out, "utf-8")
    assert printed(rollwise, "import", file)["added"] == 0
    monkeypatch.setenv("ROLLWISE_HOME", str(tmp_path / "other"))
    assert [printed(rollwise, "import", file)["added"] for _ in range(2)] == [1, 0]
    [game] = printed(rollwise, "history")
    assert (game["scores"], game["winners"], game["head_starts"]) == ([30, 25], [0], [20, 0])
