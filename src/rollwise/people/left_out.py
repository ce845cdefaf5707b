"""The games that a player's level leaves out, and why.

docs/reference/training.md gives the reasons.
"""

from collections import Counter, defaultdict, deque
from typing import Literal, TypedDict

from rollwise.people.store import SeatSummary
from rollwise.text.messages import plural

Reason = Literal["help", "stand-in", "pad", "target", "crowded", "head-start", "unsolved"]
#: So many of the latest games are named for each reason.
_NAMED = 5


class LeftOutGameView(TypedDict):
    table: str
    started: float


class LeftOutView(TypedDict):
    """The games that are left out for one reason."""

    reason: Reason
    count: int
    sentence: str
    #: The latest few, the newest first.
    latest: list[LeftOutGameView]


def why_left_out(seat: SeatSummary) -> Reason | None:
    """None for a game that counts, or that still waits for its review."""
    summary = seat.summary
    if summary["pad"]:
        return "pad"
    if "pending" in summary:
        return None
    if not (assessment := summary["study"]):
        return "unsolved" if summary["luck"] is None else "target"
    if summary["stand_in"]:
        return "stand-in"
    # Nothing records which choices had help, so the whole game is left out.
    if seat.assisted:
        return "help"
    # A level in wins is measured against one opponent, from an equal start. One in points holds at
    # any table.
    if summary["unit"] != "win":
        return None
    if "head_start" in summary:
        return "head-start"
    return "crowded" if assessment["seats"] > 2 else None


class LeftOut:
    """Games must be added oldest first."""

    def __init__(self) -> None:
        self._counts = Counter[Reason]()
        self._latest = defaultdict[Reason, deque[LeftOutGameView]](lambda: deque(maxlen=_NAMED))

    def add(self, reason: Reason, seat: SeatSummary) -> None:
        self._counts[reason] += 1
        self._latest[reason].appendleft({"table": seat.id, "started": seat.started})

    def as_json(self) -> list[LeftOutView]:
        return [
            {
                "reason": reason,
                "count": count,
                "sentence": _sentence(reason, count),
                "latest": list(self._latest[reason]),
            }
            for reason, count in self._counts.most_common()
        ]


def _sentence(reason: Reason, count: int) -> str:
    match reason:
        case "help":
            return plural(
                "The level leaves out {count} game with a hint, the coach or an undo.",
                "The level leaves out {count} games with a hint, the coach or an undo.",
                count,
            )
        case "stand-in":
            return plural(
                "The level leaves out {count} game that a bot helped finish.",
                "The level leaves out {count} games that a bot helped finish.",
                count,
            )
        case "pad":
            return plural(
                "The level leaves out {count} game on a score pad, which sees only scores.",
                "The level leaves out {count} games on a score pad, which sees only scores.",
                count,
            )
        case "target":
            return plural(
                "The level leaves out {count} game for a target, which calls for other moves.",
                "The level leaves out {count} games for a target, which calls for other moves.",
                count,
            )
        case "head-start":
            return plural(
                "The level leaves out {count} game with a head start.",
                "The level leaves out {count} games with a head start.",
                count,
            )
        case "crowded":
            return plural(
                "The level is for two players, so it leaves out {count} game with more.",
                "The level is for two players, so it leaves out {count} games with more.",
                count,
            )
    return plural(
        "The level leaves out {count} game under rules that the coach cannot solve.",
        "The level leaves out {count} games under rules that the coach cannot solve.",
        count,
    )
