"""Pig's bots. Each is a plan for a turn, made from the totals alone."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from rollwise.coach.base import pseudo_random
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import parse_number, parse_word, tidy
from rollwise.games.pig import Pig

#: Totals in the order of play, the mover's first.
Totals = tuple[int, ...]
#: For some totals, whether to hold at each turn score. Past the end, holding wins.
Plan = Callable[[Totals], bytes]


def parse_level(text: object, levels: Sequence[str]) -> str:
    """A level, `keep-pace` or `hold-at-N`. Raises UnreadableError."""
    word = re.sub(r"[ _]", "-", tidy(text)) if isinstance(text, str) else ""
    if word.startswith("hold-at"):
        if not (number := word.removeprefix("hold-at").removeprefix("-")):
            raise UnreadableError("Say where the bot holds, such as hold-at-20.")
        return f"hold-at-{parse_number(number, 1, 1000, 'The N of hold-at-N')}"
    return parse_word(word or text, (*levels, "keep-pace", "hold-at-20"), "pig bot")


def plan(game: Pig, level: str, perfect: Callable[[Totals], list[bool]]) -> Plan:
    """The plan of a level that `parse_level` has read. Only `best` needs the solver."""

    @lru_cache(2_000_000 // game.goal)
    def holds(totals: Totals) -> bytes:
        if level == "best":
            return bytes(perfect(totals)[:-1])
        need = game.goal - totals[0]
        if level in _HABITS:
            target = _HABITS[level](game, totals[0], max(totals[1:]))
        else:
            target = int(level.removeprefix("hold-at-"))
        return bytes(min(max(target, 1), need)).ljust(need, b"\1")

    return holds


def _easy(game: Pig, me: int, leader: int) -> int:
    """Timid, now and then greedy, and blind to the other totals."""
    mood = pseudo_random("easy", me, leader)
    return 7 + int(mood * 8) if mood < 0.85 else 32 + int((mood - 0.85) * 60)


def _medium(game: Pig, me: int, leader: int) -> int:
    """Holds at about 18 by feel, and wakes up when somebody is about to win."""
    pressed = 8 if game.goal - leader <= 15 else 0
    return 13 + int(pseudo_random("medium", me, leader) * 11) + pressed


def _hard(game: Pig, me: int, leader: int) -> int:
    """Keeps pace, give or take a few points, and knows that wipeout is all or nothing."""
    if game.wipeout:
        return game.goal
    target = _keep_pace(game, me, leader)
    if target == game.goal:
        return target
    # In a long game the gap can grow so wide that keeping pace would bank 2, or chase 100.
    return min(max(target, 14), 35) + int(pseudo_random("hard", me, leader) * 7) - 3


def _keep_pace(game: Pig, me: int, leader: int) -> int:
    """Neller and Presser's "keep pace and end race"."""
    if game.goal - max(me, leader) <= 29:
        return game.goal
    return 21 + (leader - me + 4) // 8


_HABITS = {"easy": _easy, "medium": _medium, "hard": _hard, "keep-pace": _keep_pace}
