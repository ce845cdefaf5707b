"""A player's level and their costliest kinds of error."""

from rollwise.games import new_game
from rollwise.games.game import Json
from rollwise.people.puzzles import read_puzzle
from rollwise.terminal.console import FAINT, Lines, line, wrapped
from rollwise.terminal.screens import View, screen_for
from rollwise.text.messages import joined, msg

#: So many leaks get their advice and an example.
_LEAKS_SHOWN = 3


def skill_lines(group: Json) -> Lines:
    lines = []
    if level := group["level"]:
        title = msg("Level {level}.", level=level["shown"]), "bold"
        lines += wrapped(line(title, " ", level["sentence"]), lead="  ")
    for number, leak in enumerate(group["leaks"][:_LEAKS_SHOWN], start=1):
        example = leak["example"]
        worst = msg(
            "The worst, in game {id}: {situation}.",
            id=example["table"],
            situation=_situation(group, example),
        )
        said = line((leak["title"], "bold"), ": ", joined([leak["sentence"], leak["advice"]]))
        lines += wrapped(said, lead=f"  {number}. ")
        lines += wrapped((joined([worst, example["sentence"]]), FAINT), lead="     ")
    for number, leak in enumerate(group["leaks"][_LEAKS_SHOWN:], start=_LEAKS_SHOWN + 1):
        lines += wrapped(
            line((leak["title"], "bold"), ": ", leak["sentence"]), lead=f"  {number}. "
        )
    for note in filter(None, (group["leaks_note"], group["level_note"])):
        lines += wrapped((note, FAINT), lead="  ")
    return lines


def _situation(group: Json, example: Json) -> str:
    game, state = read_puzzle(new_game(group["game"], group["rules"]), example["puzzle"])
    return screen_for(game).situation(View.of(game, example["names"], state, None))
