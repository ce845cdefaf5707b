"""The day's game, and other challenges: games on dice that are the same for everybody."""

from contextlib import suppress
from datetime import date
from functools import partial
from typing import Annotated

from msgspec import Meta

from rollwise.api.caller import Caller, WorkerCaller
from rollwise.api.operation import Operation
from rollwise.api.operations.playing import TableWithToken
from rollwise.api.parameters import Rules
from rollwise.challenges import days, links, results, scoreboard, tries
from rollwise.challenges.challenge import (
    USUAL,
    Challenge,
    ChallengeView,
    challenge_of,
    new_challenge,
)
from rollwise.challenges.comparison import ComparisonView, compared
from rollwise.challenges.days import DaysView
from rollwise.challenges.links import Link
from rollwise.challenges.outcome import OutcomeView, outcome
from rollwise.challenges.results import Result, ResultView
from rollwise.challenges.scoreboard import ScoreboardView
from rollwise.coach import coach_for
from rollwise.games.errors import UnreadableError, about
from rollwise.match.challenge import challenge_seats
from rollwise.match.dice import ChallengeDice
from rollwise.match.seats import PERSON, parse_name
from rollwise.people import you
from rollwise.people.owners import owner_of
from rollwise.people.persons import Persons
from rollwise.tables.errors import DamagedGameError, NotAllowedError
from rollwise.tables.store import TableRow
from rollwise.tables.table import Table
from rollwise.text.messages import in_words, msg
from rollwise.transfer.sheets.answers import rules_in

Name = Annotated[str | None, Meta(description="Default: the person that you said you are")]
Today = Annotated[str | None, Meta(description="Your date, if the server's may be another")]


class ReceivedChallenge(ChallengeView):
    """The challenge that a link holds, and what its sender made of it."""

    sender: ResultView


async def player_meant(caller: Caller, given: str | None) -> str:
    if given is not None:
        with about("name"):
            return parse_name(given)
    own = partial(you.your_name, caller.store, owner_of(caller.player.games))
    return await caller.work(own) or str(in_words(PERSON))


async def _replayed(caller: WorkerCaller, challenge: Challenge, entrant: TableRow | Link) -> Result:
    """A finished game, with the values at hand that say what its choices cost."""
    await caller.wait_for_values(coach_for(challenge.game), trial=True)
    return scoreboard.result_of(caller.store, entrant)


async def _finished(caller: WorkerCaller, id: str) -> Result:
    row = caller.player.room.row(id)
    if not row.challenge:
        raise NotAllowedError(msg("That game is not a challenge."))
    if not row.over:
        raise NotAllowedError(msg("Finish the game first."))
    counts = tries.counts(caller.store, caller.player.games, row)
    return (await _replayed(caller, challenge_of(row), row))._replace(counts=counts)


def _entrants(caller: WorkerCaller, challenge: Challenge) -> scoreboard.Entrants:
    return scoreboard.entrants(caller.store, caller.player.games, challenge)


@Operation("POST /challenges", status=201)
async def open_challenge(
    caller: Caller,
    game: str = USUAL,
    rules: Rules = None,
    code: Annotated[str | None, Meta(description="Default: today's date")] = None,
    name: Name = None,
) -> TableWithToken:
    """Begin a try at a challenge, or go on with that person's unfinished one."""
    challenge = new_challenge(game, rules, str(date.today()) if code is None else code)
    store = caller.store
    await caller.require_welcome()
    caller.remember()
    games, name = caller.player.games, await player_meant(caller, name)
    own = await caller.work(partial(tries.own_tries, store, games, challenge, name))
    if begun := tries.unfinished(own):
        return {**await caller.table_after(begun.id), "token": None}
    caller.spend("tables")
    token, hashes = caller.some_token()
    seats, dice = challenge_seats(type(challenge.game), name), ChallengeDice(challenge.code)

    def opening() -> Table:
        opened = caller.player.room.open(challenge.game, seats, dice, tokens=hashes)
        you.guess_who(store, owner_of(games), seats)
        return opened

    return {**await caller.open(opening), "token": token}


@Operation("POST /challenge-links", cancellable=True, queue="study")
async def open_link(caller: WorkerCaller, link: str) -> ReceivedChallenge:
    """Replay a friend's link, and keep it for your scoreboard. The answer shows no move."""
    sent = links.parse_link(link)
    await caller.require_welcome()
    result = await _replayed(caller, sent.challenge, sent)
    caller.remember()
    if (owner := owner_of(caller.player.games)) is not None:
        caller.spend("imported")
        links.keep(caller.store, owner, sent)
    return {**sent.challenge.as_json(), "sender": result.as_json()}


@Operation("GET /challenges/{code}", cancellable=True, queue="study")
async def challenge(
    caller: WorkerCaller,
    code: str,
    game: str = USUAL,
    rules: Annotated[str, Meta(description="As JSON")] = "",
    name: Name = None,
) -> ScoreboardView:
    """The scoreboard: each person's first try in your history, and the links that you opened."""
    chosen = new_challenge(game, rules_in(rules), code)
    name = await player_meant(caller, name)
    entrants, played = _entrants(caller, chosen), list[Result]()
    persons = Persons.of(caller.store, owner_of(caller.player.games))
    for entrant in entrants.finished:
        with suppress(DamagedGameError, UnreadableError):
            new = await _replayed(caller, chosen, entrant)
            if not (isinstance(entrant, Link) and scoreboard.is_repeat(new, played, persons)):
                played.append(new)
    best = results.perfect(chosen) if played and results.is_coached(chosen) else None
    own = tries.own_tries(caller.store, caller.player.games, chosen, name)
    first = next((each.row for each in entrants.first_tries if each.is_by(name)), None)
    begun, keys = tries.unfinished(own), {each.key for each in played}
    return {
        **chosen.as_json(),
        "results": scoreboard.ranked([each.as_json() for each in played], entrants.links),
        "perfect": best.as_json() if best else None,
        "sender": next((e.key for e in entrants.links if e.key in keys), None),
        "name": name,
        "first_try": {"id": first.id, "over": first.over} if first else None,
        "unfinished": begun.id if begun else None,
        "has_tried": bool(own),
        "note": scoreboard.FOR_FRIENDS,
    }


@Operation("GET /tables/{id}/outcome", cancellable=True, queue="study")
async def challenge_outcome(caller: WorkerCaller, id: str, today: Today = None) -> OutcomeView:
    """A finished challenge: what its choices cost, what perfect play made, and its link."""
    result = await _finished(caller, id)
    sent = _entrants(caller, result.challenge).links
    day = result.challenge.day
    first = tries.first_tries(caller.store, caller.player.games) if day else []
    streak = days.streak((e for e in first if e.is_by(result.name)), days.parse_day(today))
    return outcome(result, len(streak) if day in streak else 0, sent)


@Operation("GET /tables/{id}/comparison", cancellable=True, queue="study")
async def comparison(
    caller: WorkerCaller,
    id: str,
    other: Annotated[str, Meta(description="The key of a result on its scoreboard")] = "perfect",
) -> ComparisonView:
    """A finished challenge beside another game on the same dice."""
    own = await _finished(caller, id)
    finished = _entrants(caller, own.challenge).finished
    if entrant := next((each for each in finished if scoreboard.key_of(each) == other), None):
        rival = await _replayed(caller, own.challenge, entrant)
    elif other == results.PERFECT and results.is_coached(own.challenge):
        rival = results.perfect(own.challenge)
    else:
        raise UnreadableError(msg("That game is not on this scoreboard."), field="other")
    return compared(own, rival)


@Operation("GET /days", queue="study")
async def calendar(
    caller: WorkerCaller,
    name: Name = None,
    today: Today = None,
    month: Annotated[str, Meta(description="Such as 2024-03. Default: today's")] = "",
) -> DaysView:
    """A person's streak, and their days' games in one month."""
    day, name = days.parse_day(today), await player_meant(caller, name)
    return days.days_of(caller.store, caller.player.games, name, day, month or f"{day:%Y-%m}")
