"""A player's level and their costliest kinds of error."""

from rollwise.games import new_game
from rollwise.people.puzzles import read_puzzle
from rollwise.people.recent_play import ErrorExample
from rollwise.people.stats import GroupStats
from rollwise.terminal.console import FAINT, Lines, line, wrapped
from rollwise.terminal.screens import View, screen_for
from rollwise.text.messages import joined, msg

#: This many kinds of error are shown with advice and an example.
_IN_DETAIL = 3


def level_lines(group: GroupStats) -> Lines:
    lines = []
    if level := group["level"]:
        title = msg("Level {level}.", level=level["shown"]), "bold"
        lines += wrapped(line(title, " ", level["sentence"]), lead="  ")
    for number, error in enumerate(group["leaks"][:_IN_DETAIL], start=1):
        example = error["example"]
        worst = msg(
            "The worst, in game {id}: {situation}.",
            id=example["table"],
            situation=_situation(group, example),
        )
        said = line((error["title"], "bold"), ": ", joined([error["sentence"], error["advice"]]))
        lines += wrapped(said, lead=f"  {number}. ")
        lines += wrapped((joined([worst, example["sentence"]]), FAINT), lead="     ")
    for number, error in enumerate(group["leaks"][_IN_DETAIL:], start=_IN_DETAIL + 1):
        lines += wrapped(
            line((error["title"], "bold"), ": ", error["sentence"]), lead=f"  {number}. "
        )
    for note in filter(None, (group["leaks_note"], group["level_note"])):
        lines += wrapped((note, FAINT), lead="  ")
    return lines


def _situation(group: GroupStats, example: ErrorExample) -> str:
    game, state = read_puzzle(new_game(group["game"], group["rules"]), example["puzzle"])
    return screen_for(game).situation(View.of(game, example["names"], state, None))
