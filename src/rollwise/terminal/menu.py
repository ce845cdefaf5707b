"""`rollwise` with no command: resume, pick a game, or open the browser."""

import shlex
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rollwise.games import GAMES, new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import parse_word, quote, tidy
from rollwise.messages import listed
from rollwise.store import opened_room
from rollwise.terminal.commands.play import line_up, resume
from rollwise.terminal.commands.serve import serve
from rollwise.terminal.console import FAINT, columns, heading, line, say, show
from rollwise.terminal.doubts import meant
from rollwise.terminal.guide import title
from rollwise.terminal.keyboard import read_line
from rollwise.terminal.local import play
from rollwise.terminal.sitting import Quit
from rollwise.terminal.streams import complain

T = TypeVar("T")


def menu() -> None:
    items: dict[str, tuple[str, Callable[[], None]]] = {}
    for name, game in GAMES.items():
        items[name] = game.pitch, partial(_set_up, name)
    items["browser"] = "Play in your browser, alone or with friends.", serve
    with opened_room() as room:
        if table := room.latest_unfinished():
            match = table.match
            standing = listed(map("{} {}".format, match.names, match.scores))
            called = title(match.game.name, match.game.rules)
            items["resume"] = f"{called}: {standing}.", partial(resume, table.id)
    rows = [
        ((str(number), "bold"), (word, "bold cyan"), about)
        for number, (word, (about, _)) in enumerate(items.items(), start=1)
    ]
    show(heading("Rollwise"), *columns(rows, "><<", header=False))
    say("Choose a number or a word, or quit. For more, see rollwise --help.", style=FAINT)

    def choice(typed: str) -> str:
        numbered = {str(number): word for number, word in enumerate(items, start=1)}
        begun = [word for word in items if word.startswith(tidy(typed))]
        if not typed:
            raise UnreadableError(f"Type a number from 1 to {len(items)}, or quit.")
        word = numbered.get(tidy(typed), begun[0] if len(begun) == 1 else typed)
        return parse_word(word, items, "choice")

    try:
        items[_ask("> ", choice, list(items))][1]()
    except Quit:
        return


def _ask(prompt: str, read: Callable[[str], T], completions: list[str]) -> T:
    while (typed := read_line(line((prompt, "bold")), lambda: completions)) is not None:
        if tidy(typed) in ("q", "quit", "exit"):
            break
        try:
            if tidy(typed) not in ("help", "?", "rules", "undo"):
                return read(typed)
            say(f"Type {listed([*completions, 'quit'], 'or')}. In a game, help and rules say more.")
        except UnreadableError as error:
            complain(str(error))
    raise Quit


def _set_up(name: str) -> None:
    def seats(typed: str) -> list[str]:
        try:
            words = typed.split(",") if "," in typed else shlex.split(typed.replace("'", r"\'"))
        except ValueError:
            raise UnreadableError(f"{quote(typed)} opens a quotation and never ends it.") from None
        words = [word.strip() for word in words if word.strip()]
        if not meant(*line_up(name, {}, words)):
            raise UnreadableError("Say again who plays.")
        return words

    say("Who plays? Give names, bot or bot:best. Enter: you against the computer.", style=FAINT)
    chosen, rules = _ask("Players > ", seats, ["bot", "bot:best"]), {}
    # Of a game's options, the first is worth a question if it names whole sets of rules.
    for option in GAMES[name].options[:1]:
        if option.choices:
            usual = new_game(name).rules[option.name]
            say(f"Which rules: {listed(option.choices, 'or')}? Enter: {usual}.", style=FAINT)
            read = partial(_choice_or, usual, option.choices)
            rules[option.name] = _ask("Rules > ", read, list(option.choices))
    show()
    with opened_room() as room:
        play(room, room.open(*line_up(name, rules, chosen)))


def _choice_or(usual: str, choices: tuple[str, ...], typed: str) -> str:
    return parse_word(typed or usual, choices, "choice")
