"""Head starts as the command line gives them: by name, or worked out for an even game."""

import shlex
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rollwise.games import Game
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import parse_word, quote, tidy
from rollwise.match import Seat
from rollwise.match.seats import name_key
from rollwise.terminal.console import FAINT, Piece, columns, line, say, show
from rollwise.terminal.keyboard import read_line
from rollwise.terminal.streams import input_is_terminal, print_error
from rollwise.text.messages import in_words, joined, listed, msg

if TYPE_CHECKING:
    from rollwise.people.handicap import HandicapView

_EXPERIENCE = {
    "child": msg("Young child"),
    "beginner": msg("Beginner"),
    "regular": msg("Regular"),
    "expert": msg("Expert"),
}


def with_head_starts(
    game: Game[Any],
    seats: Sequence[Seat],
    typed: Sequence[str] | None,
    even: bool,
    plays: Sequence[str] | None,
) -> Game[Any]:
    """The game for `--head-start`, or for `--even`, which shows what it found."""
    if typed and even:
        raise UnreadableError(msg("Choose one of --even and --head-start."))
    if plays and not even:
        raise UnreadableError(msg("--plays goes with --even."))
    if not even:
        return game.with_head_starts(typed_head_starts(seats, typed) or [])
    found = handicap(game, seats, plays)
    show_handicap(seats, found)
    show()
    return game.with_head_starts(found["head_starts"])


def typed_head_starts(seats: Sequence[Seat], typed: Sequence[str] | None) -> list[int | str] | None:
    given = _by_seat(seats, typed, "--head-start Ana=20")
    return [given.get(at, 0) for at in range(len(seats))] if given else None


def _by_seat(seats: Sequence[Seat], typed: Sequence[str] | None, example: str) -> dict[int, str]:
    """The values of NAME=VALUE flags. A bot goes by its name, or as it was typed."""
    found: dict[int, str] = {}
    for each in typed or ():
        name, equals, value = each.rpartition("=")
        if not equals:
            raise UnreadableError(msg("Give a name and a value, as in {example}.", example=example))
        meant = [at for at, seat in enumerate(seats) if name_key(name) in _names_of(seat)]
        if len(meant) != 1:
            raise UnreadableError(
                msg(
                    "{name} is not the name of one seat. Give {names}.",
                    name=quote(name),
                    names=listed((seat.label for seat in seats), "or"),
                )
            )
        if meant[0] in found:
            raise UnreadableError(msg("{name} is given twice.", name=quote(name)))
        found[meant[0]] = value
    return found


def _names_of(seat: Seat) -> Iterator[str]:
    yield from map(name_key, (seat.name, in_words(seat.label)))
    if seat.bot:
        yield from ("bot", f"bot:{seat.bot}")


def handicap(
    game: Game[Any],
    seats: Sequence[Seat],
    plays: Sequence[str] | None,
    head_starts: list[int | str] | None = None,
) -> "HandicapView":
    """A person at a terminal is asked about anybody who has no history."""
    from rollwise.api.local import run
    from rollwise.api.operations import handicap as operations
    from rollwise.terminal.callers import opened_caller
    from rollwise.terminal.progress_bar import ProgressBar

    wanted = [operations.EvenSeat(None if seat.bot else seat.name, seat.bot) for seat in seats]
    for at, word in _by_seat(seats, plays, "--plays Ana=child").items():
        if seats[at].bot:
            raise UnreadableError(msg("--plays is for a person. A bot plays as its level does."))
        wanted[at].plays = _experience(word)
    while True:
        with (
            ProgressBar(msg("Working out the chances")) as progress,
            opened_caller(progress) as caller,
        ):
            found = run(operations.handicap(caller, game.name, wanted, game.rules, head_starts))
        if found["chances"]:
            return found
        for at, seat in enumerate(found["seats"]):
            if seat["basis"] == "unknown":
                wanted[at].plays = _ask(seats[at].name)


def _experience(word: str) -> Any:
    said = {tidy(in_words(label)): name for name, label in _EXPERIENCE.items()}
    said |= {str(number): name for number, name in enumerate(_EXPERIENCE, 1)}
    return said.get(tidy(word)) or parse_word(word, _EXPERIENCE, msg("kind of player"))


def _ask(name: str) -> Any:
    if input_is_terminal():
        choices = (
            f"{number} {in_words(label)}" for number, label in enumerate(_EXPERIENCE.values(), 1)
        )
        say(joined([msg("How well does {name} play?", name=name), joined(choices, ", ")]))
        while (typed := read_line(line("> ", style="bold"), lambda: list(_EXPERIENCE))) is not None:
            try:
                return _experience(typed)
            except UnreadableError as error:
                print_error(error.message)
    flag = "--plays " + shlex.quote(f"{name}=child")
    raise UnreadableError(
        msg(
            "No games here show how well {name} plays. Say so with {flag}, or with {others}.",
            name=name,
            flag=flag,
            others=listed(list(_EXPERIENCE)[1:], "or"),
        )
    )


def show_handicap(seats: Sequence[Seat], found: "HandicapView") -> None:
    from rollwise.coach.wording import bare_percent

    rows: list[list[Piece]] = [
        [seat.label, str(head_start), bare_percent(chance, found["exact"]), (known["words"], FAINT)]
        for seat, head_start, chance, known in zip(
            seats, found["head_starts"], found["chances"], found["seats"], strict=True
        )
    ]
    show(*columns([[msg("Player"), msg("Head start"), msg("Win chance"), ""], *rows], "<>><"))
    if not found["exact"]:
        say(msg("The chances are estimates."), style=FAINT)
