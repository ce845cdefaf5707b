"""What a server's host does for its clubs. It works on the database, so no server need run."""

from rollwise.api.local import LocalCaller
from rollwise.club.host import members
from rollwise.club.host.store import Club, Member
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import quote
from rollwise.match.details import day_played
from rollwise.match.export import ID
from rollwise.store.sql import SqlStore
from rollwise.store.sql_clubs import SqlClubStore
from rollwise.terminal.console import Piece, columns, show
from rollwise.terminal.keyboard import confirm
from rollwise.terminal.streams import is_interactive, print_json
from rollwise.text.messages import msg


def _clubs(caller: LocalCaller) -> SqlClubStore:
    assert isinstance(caller.store, SqlStore)
    return SqlClubStore(caller.store.database)


def new_key(caller: LocalCaller) -> tuple[object, str]:
    """As JSON, and as a sentence."""
    _clubs(caller).add_key(members.key_hash(key := members.new_key()))
    return {"key": key}, msg("This key starts one club on this server: {key}", key=key)


def list_clubs(caller: LocalCaller, as_json: bool) -> None:
    store = _clubs(caller)
    facts = [_facts(club, store.members(club.id)) for club in store.every_club()]
    if as_json:
        return print_json(facts)
    rows: list[list[Piece]] = [["ID", msg("Club"), msg("Games"), msg("Devices"), msg("Synced")]]
    for each in facts:
        counts = str(each["games"]), str(each["devices"])
        rows.append([each["id"], each["name"], *counts, day_played(each["synced"])])
    return show(*columns(rows, "<<>><") if facts else [msg("This server holds no club.")])


def _facts(club: Club, devices: list[Member]) -> Json:
    return {
        "id": club.id,
        "name": club.name,
        "games": club.counts.get("game", 0),
        "devices": len(devices),
        "synced": max((each.synced for each in devices), default=club.started),
    }


def erase(caller: LocalCaller, id: str) -> tuple[object, str]:
    store = _clubs(caller)
    if not (club := ID.fullmatch(id) and store.club(id)):
        raise UnreadableError(
            msg("This server holds no club {id}. See rollwise club hosted.", id=quote(id))
        )
    question = msg("Delete {name} from this server for good?", name=club.name)
    if is_interactive() and not confirm(question):
        return {"erased": None}, msg("Nothing was deleted.")
    store.erase(id)
    return {"erased": id}, msg("{name} is deleted. Its devices keep their games.", name=club.name)
