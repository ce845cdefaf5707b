"""`rollwise` with no command: resume, pick a game, or open the browser."""

import shlex
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rollwise.games import GAMES, local_rules, new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import parse_word, quote, tidy
from rollwise.games.yacht.named import familiar_set
from rollwise.match.dice import DiceSource, PadDice
from rollwise.match.kinds import new_match
from rollwise.store import opened_room, opened_store
from rollwise.tables.room import Room
from rollwise.terminal.commands.play import game_and_seats, resume
from rollwise.terminal.commands.serve import serve
from rollwise.terminal.console import FAINT, columns, heading, line, say, show
from rollwise.terminal.game_loop import Quit
from rollwise.terminal.keyboard import read_line
from rollwise.terminal.local_loop import play
from rollwise.terminal.own_words import in_english
from rollwise.terminal.setup_warnings import confirm_start
from rollwise.terminal.streams import print_error
from rollwise.text.messages import in_words, joined, listed, msg

T = TypeVar("T")


def menu() -> None:
    items: dict[str, tuple[str, Callable[[], None]]] = {}
    for name, game in GAMES.items():
        items[name] = game.pitch, partial(_set_up, name)
    items["browser"] = msg("Play in your browser, alone or with friends."), serve
    with opened_room() as room:
        if table := room.latest_unfinished():
            match = table.match
            scores = listed(map(joined, zip(match.names, match.scores, strict=True)))
            about = msg("{game}: {scores}.", game=match.game.heading, scores=scores)
            items["resume"] = about, partial(resume, table.id)
    items["pad"] = msg("Keep score for a game with real dice."), _set_up_pad
    items["daily"] = msg("Play the day's dice, the same for everybody."), _daily
    rows = [
        ((str(number), "bold"), (word, "bold cyan"), about)
        for number, (word, (about, _)) in enumerate(items.items(), start=1)
    ]
    show(heading("Rollwise"), *columns(rows, "><<", header=False))
    say(msg("Choose a number or a word, or quit. For more, see rollwise --help."), style=FAINT)

    def choice(typed: str) -> str:
        numbered = {str(number): word for number, word in enumerate(items, start=1)}
        begun = [word for word in items if word.startswith(tidy(typed))]
        if not typed:
            raise UnreadableError(msg("Type a number from 1 to {last}, or quit.", last=len(items)))
        word = numbered.get(tidy(typed), begun[0] if len(begun) == 1 else typed)
        return parse_word(_by_title(word), items, msg("option"))

    try:
        items[_ask("", choice, list(items))][1]()
    except Quit:
        return


def _ask(prompt: str, read: Callable[[str], T], completions: list[str]) -> T:
    while (
        typed := read_line(line(joined([prompt, "> "]), style="bold"), lambda: completions)
    ) is not None:
        word = tidy(in_english(typed, ("quit", "help")))
        if word in ("q", "quit", "exit"):
            break
        try:
            if word not in ("help", "?", "rules", "undo"):
                return read(typed)
            words = listed([*completions, "quit"], "or")
            say(msg("Type {words}. In a game, help and rules say more.", words=words))
        except UnreadableError as error:
            print_error(error.message)
    raise Quit


def _by_title(typed: str) -> str:
    """A game's name for its title in the reader's language, such as "pig" for "Cochon"."""
    names = {tidy(in_words(game.title)): name for name, game in GAMES.items()}
    return names.get(tidy(typed), typed)


def _read_rules(name: str, typed: str) -> Json:
    # A file that is dragged into a terminal arrives in quotes.
    return new_game(name, local_rules(name, {"rules": typed.strip().strip("'\"")})).rules


def _daily() -> None:
    from rollwise.terminal.commands.challenges import daily

    daily(familiar_set())


def _set_up_pad() -> None:
    say(msg("Which game: {games}?", games=listed(GAMES, "or")), style=FAINT)
    _set_up(
        _ask(
            msg("Game"), lambda typed: parse_word(_by_title(typed), GAMES, msg("game")), list(GAMES)
        ),
        PadDice(),
    )


def _set_up(name: str, dice: DiceSource | None = None) -> None:
    def seats(typed: str) -> list[str]:
        try:
            words = typed.split(",") if "," in typed else shlex.split(typed.replace("'", r"\'"))
        except ValueError:
            raise UnreadableError(
                msg("{typed} opens a quotation and never ends it.", typed=quote(typed))
            ) from None
        words = [word.strip() for word in words if word.strip()]
        game, chosen = game_and_seats(name, {}, words)
        new_match(game, chosen, dice)  # A pad takes no bots.
        if not confirm_start(game, chosen):
            raise UnreadableError(msg("Say again who plays."))
        return words

    anybody = msg("Who plays? Give names, bot or bot:best. Enter: you against the computer.")
    say(msg("Who plays? Give their names.") if dice else anybody, style=FAINT)
    chosen, rules = _ask(msg("Players"), seats, ["bot", "bot:best"]), {}
    if rule_sets := list(GAMES[name].rule_sets):
        usual = GAMES[name].familiar_rules()["rules"]
        choices = listed([*rule_sets, msg("a rule file")], "or")
        say(
            msg("Which rules: {choices}? Enter: {usual}.", choices=choices, usual=usual),
            style=FAINT,
        )
        rules = _ask(msg("Rules"), lambda typed: _read_rules(name, typed or usual), rule_sets)
    show()
    with opened_store() as store:
        play(store, Room(store).open(*game_and_seats(name, rules, chosen), dice))
