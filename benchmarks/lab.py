"""The simulator's games a second and memory, and our environments beside OpenSpiel's.

Rates are in CPU seconds of one core. OpenSpiel comes with the extra `bench`.
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median

import gymnasium
import lab_bulk
from report import TINY, report, sized
from yacht_solitaire import PEER_RULES

from rollwise import Pig, Race, Yacht
from rollwise.games import Game
from rollwise.lab.envs import ZooEnv
from rollwise.lab.simulation import simulate

ROUNDS, SECONDS_A_ROUND = sized((5, 0.5), (1, 0.01))

#: Plays one game with legal actions at random, reading every observation, and counts its steps.
Episode = Callable[[], int]

pick = random.Random(1).choice


def open_spiel(name: str) -> Episode:
    from open_spiel.python import rl_environment

    env = rl_environment.Environment(name)

    def episode() -> int:
        seen, steps = env.reset(), 0
        while not seen.last():
            legal = seen.observations["legal_actions"][seen.observations["current_player"]]
            seen = env.step([pick(legal)])
            steps += 1
        return steps

    return episode


def petting_zoo(name: str) -> Episode:
    env = ZooEnv(name)

    def episode() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(pick(seen["action_mask"].nonzero()[0].tolist()))
                steps += 1
        return steps

    return episode


def gym(name: str) -> Episode:
    """Only the agent's steps count, though in Pig the bot makes twice as many moves."""
    env = gymnasium.make(f"rollwise/{name.title()}-v0")

    def episode() -> int:
        (_, info), steps, over = env.reset(), 0, False
        while not over:
            _, _, over, _, info = env.step(pick(info["action_mask"].nonzero()[0].tolist()))
            steps += 1
        return steps

    return episode


def steps_a_second(episode: Episode) -> float:
    began, steps = time.process_time(), 0
    while (seconds := time.process_time() - began) < SECONDS_A_ROUND:
        steps += episode()
    return steps / seconds


def environments(name: str, times: int) -> None:
    """The three take turns, so that a busy moment falls on all alike."""
    episodes = sized(open_spiel, petting_zoo)(name), petting_zoo(name), gym(name)
    rounds = [list(map(steps_a_second, episodes)) for _ in range(ROUNDS)]
    theirs, *ours = map(median, zip(*rounds, strict=True))
    report(f"{name}: OpenSpiel rl_environment", theirs, "steps/s")
    for kind, rate in zip(("PettingZoo", "Gymnasium"), ours, strict=True):
        report(f"{name}: {kind}", rate, "steps/s")
        report(f"{name}: {kind} over OpenSpiel", rate / theirs, "times", at_least=times)


def games_a_second(game: Game, bots: list, games: int, target: int | None = None) -> None:
    simulate(game, bots, games=1)
    games = sized(games, 2)
    rates = []
    for seed in range(ROUNDS):
        began = time.process_time()
        simulate(game, bots, games // ROUNDS, seed, cores=1)
        rates.append(games / ROUNDS / (time.process_time() - began))
    names = ", ".join(getattr(bot, "__name__", bot) for bot in bots)
    job = f"{game.name}, {game.variant}: {names}"
    report(job, median(rates), "games/s", at_least=target)


def beside_the_peer(games: int = 1_000_000) -> None:
    import yatzy_solver as peer

    for rules, peer_rules in PEER_RULES.items():
        solver = peer.Solver.build(peer.Variant(peer_rules))
        began = time.process_time()
        solver.simulate(5000, 1)
        theirs = 5000 / (time.process_time() - began)
        report(f"{rules}: yatzy-solver", theirs, "games/s")
        simulate(Yacht(rules), ["best"], 10_000)
        for seats in (1, 2):
            began = time.process_time()
            simulate(Yacht(rules), ["best"] * seats, games // seats, 1, cores=1)
            rate = games / (time.process_time() - began)
            report(f"{rules}: best, {seats} a game", rate, "cards/s")
            report(f"{rules}: that over yatzy-solver's", rate / theirs, "times", at_least=25)
    seconds = []
    for cores in (1, 2):
        began = time.perf_counter()
        simulate(Yacht("yahtzee"), ["best"], games, 1, cores=cores)
        seconds.append(time.perf_counter() - began)
    report("yahtzee: two cores over one", seconds[0] / seconds[1], "times")


def own_bot(state: tuple) -> str:
    return "hold" if state.turn_score >= 20 else "roll"


def peak_megabytes(games: int) -> float:
    """Of a new process, rows of CSV included. Linux counts a parent's memory in ru_maxrss."""
    code = (
        "import os; from rollwise.lab.simulation import simulate;"
        f"simulate('pig', ['best', 'best'], {games}, 1, cores=1, csv=open(os.devnull, 'w'));"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(subprocess.check_output([sys.executable, "-c", code])) / 1000


def wall_seconds(**options: object) -> float:
    began = time.perf_counter()
    simulate("pig", ["best", "hold-at-20"], **options)
    return time.perf_counter() - began


def main() -> None:
    environments("pig", 3)
    environments("yacht", 30)
    games_a_second(Pig(), ["best", "best"], 50_000, 10_000)
    if not TINY:  # The peer must first solve each game, and lab_bulk.py runs by itself too.
        beside_the_peer()
        lab_bulk.main()
    games_a_second(Pig(), [own_bot, "best"], 2000)
    games_a_second(Race(), ["best", "best"], 50_000)
    games_a_second(Yacht(), ["best", "medium"], 2000)
    games_a_second(Yacht(), ["best", "best-to-win"], 100)
    report("pig: an exact match-up, both ways round", wall_seconds(exact=True), "s")
    games = sized(300_000, 10)
    speed_up = wall_seconds(games=games, cores=1) / wall_seconds(games=games)
    report("pig: 300,000 games on every core, over one", speed_up, "times")
    if sys.platform == "linux":
        few, many = map(peak_megabytes, sized((20_000, 500_000), (2, 50)))
        report("pig: peak memory for 20,000 games", few, "MB")
        report("pig: peak memory for 500,000 games, over that", many / few, "times", at_most=1.05)


if __name__ == "__main__":
    main()
