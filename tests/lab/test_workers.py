import subprocess
import sys

import pytest

from rollwise import Pig, Yacht
from rollwise.lab import workers
from rollwise.lab.run import Simulation
from rollwise.lab.simulation import simulate


@pytest.fixture
def started(monkeypatch):
    """Share out any run, however short, and list the workers."""
    processes, start = [], subprocess.Popen

    def noted(*arguments, **options):
        processes.append(start(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(workers, "TRIAL_SECONDS", 0)
    monkeypatch.setattr(workers, "WORTH_SHARING", 0)
    monkeypatch.setattr(workers, "_LARGEST_BATCH", 7)
    monkeypatch.setattr(subprocess, "Popen", noted)
    return processes


@pytest.mark.parametrize("game", [Pig(goal=30), Yacht(points={"yacht": 80}, seats=2)], ids=str)
def test_workers_play_the_same_games(game):
    run = Simulation(game, ["easy", "best"], 5, False)
    here = list(map(run.play, range(3, 20)))
    assert list(workers.shared_out(run, range(3, 20), cores=2, size=4)) == here


def test_a_seed_gives_the_same_report_on_any_number_of_cores(started):
    alone, shared = (simulate("pig", ["easy", "hard"], 200, 1, cores=cores) for cores in (1, 3))
    assert alone == shared
    assert len(started) == 3


def test_the_games_of_a_lost_worker_are_still_played(started):
    def lose_one(fraction):
        if started:
            started[0].kill()

    found = simulate("race", ["best"] * 2, 8000, 1, cores=2, progress=lose_one)
    assert started
    assert found == simulate("race", ["best"] * 2, 8000, 1, cores=1)


def test_an_interruption_leaves_no_worker_behind(started):
    def interrupt(fraction):
        if started:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate("race", ["best"] * 2, 10**8, cores=2, progress=interrupt)
    assert [process.returncode is not None for process in started] == [True, True]


def test_a_users_function_stays_in_this_process(started):
    asked = []
    simulate("race", [lambda state: asked.append(state) or "roll", "best"], 20, 1, cores=2)
    assert asked
    assert not started


def test_a_script_needs_no_main_guard_and_no_extra(tmp_path):
    script = tmp_path / "lesson.py"
    script.write_text(
        "import sys\n"
        "sys.modules['gymnasium'] = sys.modules['pettingzoo'] = None\n"
        "from rollwise.lab import simulation, workers\n"
        "workers.TRIAL_SECONDS = workers.WORTH_SHARING = 0\n"
        "print(simulation.simulate('race', ['best', 'best'], 5000, cores=2).games)\n"
        "import rollwise.lab.envs\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.stdout == "5000\n"
    assert 'pip install ".[rl]"' in done.stderr.splitlines()[-1]
