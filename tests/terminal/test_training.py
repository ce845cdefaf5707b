GAME = ("pig", "--goal", "30")


def test_practice_works_on_the_first_day_and_is_kept(rollwise):
    done = rollwise("practice", *GAME, "--count", "2", "--seed", "1", lines=["fly", "show", "show"])
    assert "Puzzle 2 of 2" in done.words
    assert "You solved 0 of 2 puzzles." in done.words
    assert rollwise("practice", *GAME, "--json").json["progress"]["tries"] == 2


def test_one_leak_is_practised_and_each_answer_has_its_runner_up(rollwise):
    asked = ("practice", "pig", "--count", "2", "--seed", "1", "--leak")
    words = rollwise(*asked, "pushing-ahead", lines=["hold", "show"]).words
    assert words.startswith("Rolling on when ahead: ")
    assert words.count("Next best is roll, which gives up") == 2
    assert "You solved 1 of 2 puzzles." in words
    assert "Did you mean" in rollwise(*asked, "pushing-ahed").err


def test_stats_tell_the_level_and_the_costliest_habit(rollwise):
    rollwise("play", *GAME, "Ana", "bot:best", "--seed", "1", lines=["roll", "hold"] * 60)
    words = rollwise("stats").words
    assert "Level, from 1 game: A player at this level " in words
    assert "--leak banking-" in words
    details = rollwise("stats", "--details").words
    assert "against perfect play. That is a rough guess, from 1 game." in details
    assert "1. Banking too early" in words


def test_the_charts_fit_a_narrow_screen(rollwise, screen):
    screen(columns=40)
    for game, part in (("pig", "When to hold"), ("yacht", "keep the pair")):
        done = rollwise("chart", game)
        assert part in done.words
        assert max(map(len, done.out.splitlines())) <= 40
