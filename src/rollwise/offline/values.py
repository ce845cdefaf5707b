"""A coach's values on a device. They come with the site, or another worker solves them."""

import json
import lzma
from typing import Any

from rollwise.coach import Coach, coach_for
from rollwise.coach.lookup import coach_type
from rollwise.games import Game, new_game
from rollwise.games.game import Json
from rollwise.games.head_starts import as_stored
from rollwise.solvers import Progress, cache


class ValuesNeeded(Exception):
    """A request cannot be answered until a coach's values have been looked for."""

    def __init__(self, coach: Coach[Any, Any], waits: bool = True) -> None:
        self.needs = needs_of(coach)
        #: Whether it also waits for a solve, if they are not found.
        self.waits = waits


def needs_of(coach: Coach[Any, Any]) -> Json:
    game = coach.game
    return {
        "game": game.name,
        "rules": game.rules | as_stored(game.head_starts),
        "seats": game.seats,
    }


def prepare(needs: str) -> bool:
    """Load the values that an answer `needs` from the cache folder. False if they are not there."""
    solver = coach_for(game_of(needs)).solver
    if stored := solver.stored:
        solver.prepare()
    return stored


def solve(needs: str, progress: Progress | None = None) -> list[str]:
    """Put the values that an answer `needs` in the cache folder, and give their names."""
    coach_for(game_of(needs)).solver.prepare(progress)
    return list(filter(cache.is_stored, _names(needs)))


def missing(needs: str) -> str | None:
    """The name of the next values that the cache folder lacks for what an answer `needs`."""
    return next((name for name in _names(needs) if not cache.is_stored(name)), None)


def pack(name: str) -> bytes:
    """Values from the cache folder, compressed. Raises FileNotFoundError."""
    import numpy as np

    if (content := cache.load(name)) is None:
        raise FileNotFoundError(name)
    # Neighbours are close, so the high bytes of their differences are mostly zero.
    steps = np.diff(np.frombuffer(content, "<u4"), prepend=np.uint32(0))
    return lzma.compress(steps.view(np.uint8).reshape(-1, 4).T.tobytes(), preset=1)


def unpack(name: str, packed: bytes) -> None:
    """Put what `pack` gave in the cache folder. Damaged values are left out, to be solved again."""
    import numpy as np

    try:
        planes = np.frombuffer(lzma.decompress(packed), np.uint8).reshape(4, -1)
    except lzma.LZMAError:
        return
    words = np.stack(list(planes), axis=1).view("<u4").ravel()
    cache.save(name, np.cumsum(words, out=words).view(np.uint8).data)


def _names(needs: str) -> list[str]:
    """Those that a new coach looks for, up to the first missing; then any that it can spare."""
    game = game_of(needs)
    coach = coach_type(game).for_game(game)
    with cache.names_asked() as names:
        _ = coach.solver.stored and coach.solver.distribution_seconds
    return names


def game_of(needs: str) -> Game[Any]:
    wanted = json.loads(needs)
    return new_game(wanted["game"], wanted["rules"], wanted["seats"])
