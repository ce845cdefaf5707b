"""A player's level and their costliest kinds of error."""

from rollwise.games import new_game
from rollwise.people.puzzles import read_puzzle
from rollwise.people.recent_play import ErrorCostView, ErrorExample
from rollwise.people.stats import GroupStats
from rollwise.terminal.console import FAINT, Lines, Piece, line, wrapped
from rollwise.terminal.screens import View, screen_for
from rollwise.text.messages import COLON, joined, msg, plural

#: This many kinds of error are shown with advice and an example.
_IN_DETAIL = 3


def level_lines(group: GroupStats, details: bool) -> Lines:
    """With `details`, the level has its decimals and its interval."""
    lines = []
    if level := group["level"]:
        trend = level["trend"] and level["trend"]["sentence"]
        said = level["sentence"] if details else joined([level["headline"], trend])
        title = plural("Level, from {count} game", "Level, from {count} games", level["games"])
        lines += wrapped(line((title, "bold"), COLON, said), lead="  ")
    for number, error in enumerate(group["leaks"][:_IN_DETAIL], start=1):
        example = error["example"]
        worst = msg(
            "The worst, in game {id}: {situation}.",
            id=example["table"],
            situation=_situation(group, example),
        )
        told = joined([error["sentence"], error["advice"]])
        lines += wrapped(line(*_title(error), told), lead=f"  {number}. ")
        lines += wrapped((joined([worst, example["sentence"]]), FAINT), lead="     ")
    for number, error in enumerate(group["leaks"][_IN_DETAIL:], start=_IN_DETAIL + 1):
        lines += wrapped(line(*_title(error), error["sentence"]), lead=f"  {number}. ")
    for note in filter(
        None, (group["leaks_note"] if details else "", _how_to_practise(group), group["level_note"])
    ):
        lines += wrapped((note, FAINT), lead="  ")
    return lines


def _title(error: ErrorCostView) -> list[Piece]:
    return [(error["title"], "bold"), (f" ({error['kind']})", FAINT), COLON]


def _how_to_practise(group: GroupStats) -> str:
    if not group["leaks"]:
        return ""
    flag = f"--leak {group['leaks'][0]['kind']}"
    return msg(
        "To practise only one of these, add {flag} to rollwise practice.",
        flag=flag,
    )


def _situation(group: GroupStats, example: ErrorExample) -> str:
    game, state = read_puzzle(new_game(group["game"], group["rules"]), example["puzzle"])
    return screen_for(game).situation(View.of(game, example["names"], state, None))
