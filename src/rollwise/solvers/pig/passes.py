"""What the compiled and the NumPy solve of two-player Pig share.

Each supplies one pass over the table of win chances. This sets the table up, and where there are
wipeouts it repeats the pass until the chances settle.
"""

from collections.abc import Callable
from itertools import count

import numpy as np

from rollwise.solvers import Progress, part_of
from rollwise.solvers.arrays import Floats
from rollwise.solvers.pig.last_round import LastRound
from rollwise.solvers.pig.model import TurnModel

#: one_pass(wins, wiped, again, progress) fills `wins`: the mover's chance by seat, their total and
#: the other's. `wiped` has each seat's chance, by its total, just after the other was wiped out.
#: `again` says that an earlier pass has filled `wins`.
OnePass = Callable[[Floats, Floats, bool, Progress], None]

#: Under equal turns, the first of two never rolls this far past the goal. Rolling pays only while
#: the reply is over half as likely as it is at the goal, which lasts for about 14 points.
OVERSHOOT = 24
#: Chances after a wipeout that a pass changes by less than this have settled.
SETTLED = 1e-12
#: How many earlier passes a guess is mixed from, and how many guesses are made. After that, plain
#: repetition is slower but sure to finish.
REMEMBERED, MOST_GUESSES = 30, 300


def furthest(model: TurnModel) -> int:
    """The total, counting the turn score, from which either of two players always holds."""
    return model.goal + OVERSHOOT * model.equal_turns


def solved(model: TurnModel, one_pass: OnePass, past_goal: int, progress: Progress) -> Floats:
    """Make the table of `values.two_player_wins`, working with so many columns past the goal."""
    goal = model.goal
    # Past the goal the other has won, unless the mover still has a turn.
    wins = np.zeros((2 if model.equal_turns else 1, goal, goal + past_goal))
    if model.equal_turns:
        gaps = np.arange(goal, goal + past_goal) - np.arange(goal)[:, None]
        wins[1, :, goal:] = LastRound(model).chance_to_gather(gaps + 1)
    if model.wipeouts:
        _settle(wins, one_pass, progress)
    else:
        one_pass(wins, np.zeros((len(wins), goal)), False, progress)
    return np.ascontiguousarray(wins[..., :goal]).reshape(-1, goal)


def _settle(wins: Floats, one_pass: OnePass, progress: Progress) -> None:
    """Repeat the pass until the chances after a wipeout stop changing.

    A wipeout leads back to a total of 0, so a pass needs those chances before it has found them.
    They are guessed, each time from the mix of earlier passes with the least error (Anderson's
    method), until a pass gives back what it was given.
    """
    seats, goal, _ = wins.shape
    guess, done = np.tile(np.linspace(0.5, 1, goal), seats), 0.0
    found: list[Floats] = []
    errors: list[Floats] = []
    for step in count():
        one_pass(wins, guess.reshape(seats, goal), step > 0, part_of(progress, done, done))
        found = [*found[-REMEMBERED:], wins[..., 0].flatten()]
        errors = [*errors[-REMEMBERED:], found[-1] - guess]
        if (error := abs(errors[-1]).max()) < SETTLED:
            break
        done, guess = max(done, float(np.log(error) / np.log(SETTLED))), found[-1]
        if 0 < step < MOST_GUESSES:
            changes = np.diff(errors, axis=0)
            sizes = np.linalg.norm(changes, axis=1) + SETTLED**2
            mix = np.linalg.lstsq(changes.T / sizes, errors[-1], rcond=1e-10)[0] / sizes
            guess = (guess - mix @ np.diff(found, axis=0)).clip(0, 1)
    progress(1.0)
