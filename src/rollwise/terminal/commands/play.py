"""`rollwise play`, `rollwise pad` and `rollwise resume`."""

import os
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from rollwise.coach import DEFAULT_LEVEL
from rollwise.coach.bots import LEVELS
from rollwise.games import GAMES, Game, new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.pad.totals import ONLY_TOTALS
from rollwise.games.parsing import parse_dice, parse_number, tidy
from rollwise.match import Seat
from rollwise.match.details import read_details
from rollwise.match.dice import (
    LARGEST_SEED,
    DiceSource,
    ListedDice,
    PadDice,
    RealDice,
    SeededDice,
    TotalsDice,
)
from rollwise.match.seats import PERSON, spare_names
from rollwise.people import you
from rollwise.people.owners import OWNER
from rollwise.store import opened_store
from rollwise.tables.room import USUAL_SEATS, Room, checked_seats, parse_seat
from rollwise.terminal.flags import (
    ID_HELP,
    BestOf,
    Date,
    Even,
    GameName,
    HeadStart,
    Plays,
    game_ids,
    with_rules,
)
from rollwise.terminal.streams import input_is_terminal
from rollwise.text.messages import joined, listed, msg

_SEAT_HELP = (
    f"A name, bot, or bot:LEVEL, in the order of play. A level is {listed(LEVELS, 'or')} "
    f"(default: {DEFAULT_LEVEL}); Pig also has hold-at-N and keep-pace. "
    "With no seats, you play the computer."
)
Coaching = Annotated[bool, typer.Option("--coach", help="Comment on each of your choices.")]
Records = Annotated[
    str | None, typer.Option(metavar="DIR", help="Write the game's text record in this folder.")
]


def _bots() -> list[str]:
    return ["bot", *(f"bot:{level}" for level in LEVELS)]


@with_rules()
def play(
    game: GameName,
    seats: Annotated[
        list[str] | None, typer.Argument(metavar="SEAT", help=_SEAT_HELP, autocompletion=_bots)
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="The same seed gives the same dice.")
    ] = None,
    dice: Annotated[
        str | None,
        typer.Option(
            metavar="6,3,1,...", help="The faces that will come up, in order. For demos and tests."
        ),
    ] = None,
    real_dice: Annotated[
        bool,
        typer.Option(
            "--real-dice", help="Type in every throw of your own dice. For scores alone, use pad."
        ),
    ] = False,
    challenge: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="Play the dice of a code, or of a friend's link."),
    ] = None,
    coach: Coaching = False,
    best_of: BestOf = None,
    head_start: HeadStart = None,
    even: Even = False,
    plays: Plays = None,
    records: Records = None,
    *,
    rules: Json,
) -> None:
    """Type one move a line; Enter alone rolls. Every move is saved as it is made.

    Examples:
      rollwise play race
      rollwise play pig Ana bot:best --goal 50
      rollwise play yacht Ana --rules yatzy --coach
      rollwise play yacht Ana Ben Cy --real-dice
      rollwise play pig Ana --challenge class-7
    """
    from rollwise.terminal import head_starts, local_loop, setup_warnings

    if challenge is not None:
        others = [seed, dice, real_dice, coach, best_of, head_start, even, plays]
        _play_challenge(game, rules, challenge, seats or [], any(others), _folder(records))
        return
    details = read_details(time.time(), best_of=best_of)
    if not seats and (name := _your_name()):
        seats = [name] if "target" in rules else [name, "bot"]
    if "target" in rules:
        seats = seats or [next(spare_names(PERSON, ()))]
        rules = _with_usual_target(game, rules, seats[0])
    chosen, seated = game_and_seats(game, rules, seats or [])
    source = _dice_source(seed, dice, real_dice)
    if not setup_warnings.confirm_start(chosen, seated, source):
        return
    with opened_store() as store:
        seated, folder = setup_warnings.as_meant(store, seated), _folder(records)
        chosen = head_starts.with_head_starts(chosen, seated, head_start, even, plays)
        table = Room(store).open(
            chosen, seated, source, coaching=coach, records=folder, details=details
        )
        you.guess_who(store, OWNER, seated)
        local_loop.play(store, table)


@with_rules()
def pad(
    game: GameName,
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME", help="The players, in the order of play. Default: last time's."
        ),
    ] = None,
    date: Date = None,
    best_of: BestOf = None,
    head_start: HeadStart = None,
    even: Even = False,
    plays: Plays = None,
    records: Records = None,
    *,
    rules: Json,
) -> None:
    """Type what each turn came to, one entry a line. Any entry can be corrected later.

    Examples:
      rollwise pad yatzy Ana Ben Cy
      rollwise pad pig Ana Ben --goal 50
    """
    from rollwise.tables.pads import last_players
    from rollwise.terminal import head_starts, local_loop, setup_warnings

    fewest, details = GAMES[game].seat_counts[0], read_details(time.time(), date, best_of=best_of)
    with opened_store() as store:
        room = Room(store)
        # Last time's players are the default only at a terminal, so a script never varies.
        names = names or (last_players(room, fewest) if input_is_terminal() else None)
        names = names or list(islice(spare_names(PERSON, ()), fewest))
        chosen, seated = game_and_seats(game, rules, names)
        seated, folder = setup_warnings.as_meant(store, seated), _folder(records)
        chosen = head_starts.with_head_starts(chosen, seated, head_start, even, plays)
        table = room.open(chosen, seated, PadDice(), records=folder, details=details)
        local_loop.play(store, table, is_past=date is not None)


def resume(
    id: Annotated[
        str | None,
        typer.Argument(
            metavar="ID", help=f"{ID_HELP} Default: the latest unfinished.", autocompletion=game_ids
        ),
    ] = None,
    coach: Coaching = False,
    records: Records = None,
) -> None:
    """For a finished game, it shows the result and writes the text record if that is missing. At a
    terminal you may then undo the ending, where the table allows that.

    Examples:
      rollwise resume
      rollwise resume k7m2 --coach
    """
    from rollwise.terminal import local_loop

    with opened_store() as store:
        room = Room(store)
        table = room.latest_unfinished() if id is None else room.find(id)
        if table is None:
            raise UnreadableError(
                msg(
                    "There is no unfinished game here. Start one with rollwise play, "
                    "or return to an online table with rollwise join."
                )
            )
        if isinstance(table.match.dice, TotalsDice):
            raise UnreadableError(joined([ONLY_TOTALS, msg("To change them, use rollwise edit.")]))
        if table.row.online and not table.row.over:
            raise UnreadableError(
                msg(
                    "Game {id} is an online table, whose seats belong to its players. "
                    "Use rollwise join with the table's link.",
                    id=table.id,
                )
            )
        if coach and not table.row.over:
            from rollwise.tables import coaching

            coaching.start(table)
        local_loop.play(store, table, _folder(records))


def _play_challenge(
    game: str, rules: Json, code: str, seats: list[str], has_options: bool, folder: Path | None
) -> None:
    from rollwise.terminal import challenging

    if has_options or len(seats) > 1 or any(parse_seat(each).bot for each in seats):
        raise UnreadableError(
            msg(
                "A challenge has its own dice and rival, and no coach or head start. "
                "Give one name at most."
            )
        )
    with opened_store() as store:
        challenging.play_typed(store, game, rules, code, next(iter(seats), None), folder)


def game_and_seats(
    name: str, rules: Json, typed: Sequence[str]
) -> tuple[Game[Any], tuple[Seat, ...]]:
    """The game and its seats, checked before anything is kept. Raises UnreadableError."""
    seats = tuple(map(parse_seat, typed)) or USUAL_SEATS
    if len(seats) < (fewest := GAMES[name].seat_counts[0]):
        raise UnreadableError(
            msg(
                "{game} takes at least {fewest} seats. Add another name, or bot.",
                game=GAMES[name].title,
                fewest=fewest,
            )
        )
    game = new_game(name, rules, len(seats))
    return game, checked_seats(game, seats)


def _your_name() -> str | None:
    """Only at a terminal, so that a script never varies."""
    if not input_is_terminal():
        return None
    with opened_store() as store:
        return you.your_name(store, OWNER)


def _with_usual_target(game: str, rules: Json, name: str) -> Json:
    """`--target best` means one point more than the player's record."""
    if tidy(rules["target"]) not in ("best", "record"):
        return rules
    from rollwise.api.local import run
    from rollwise.api.operations import games
    from rollwise.terminal.callers import opened_caller

    with opened_caller() as caller:
        usual = run(games.target(caller, game, name, rules | {"target": None}))
    return rules | {"target": usual["target"]}


def _dice_source(seed: str | None, dice: str | None, real_dice: bool) -> DiceSource:
    if (seed is not None) + (dice is not None) + real_dice > 1:
        raise UnreadableError(
            msg("Dice have one source: choose one of --seed, --dice and --real-dice.")
        )
    if seed is not None:
        return SeededDice(parse_number(seed, -LARGEST_SEED, LARGEST_SEED, msg("The seed")))
    if dice is not None:
        return _listed_dice(dice)
    return RealDice() if real_dice else DiceSource()


def _listed_dice(dice: str) -> ListedDice:
    from rollwise.terminal.setup_warnings import DICE_MEANING

    try:
        faces = parse_dice(dice)
    except UnreadableError as error:
        raise UnreadableError(joined([error.message, DICE_MEANING], "\n")) from error
    if not faces:
        raise UnreadableError(msg("--dice needs at least one die, such as 6,3,1."))
    return ListedDice(faces)


def _folder(records: str | None) -> Path | None:
    if records is not None and records != records.encode(errors="replace").decode():
        raise UnreadableError(
            msg("The name of the --records folder is not valid text. Choose another.")
        )
    # Path.expanduser would raise for an unknown user, such as ~nobody.
    return None if records is None else Path(os.path.expanduser(records))  # noqa: PTH111
