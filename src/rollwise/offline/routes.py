"""The routes that one device can answer. Each only calls the core, as the server's do."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from rollwise.api import catalogue
from rollwise.games import new_game
from rollwise.games.errors import about
from rollwise.games.game import Json
from rollwise.games.parsing import parse_number
from rollwise.match import Seat
from rollwise.match.dice import DiceSource, PadDice, RealDice
from rollwise.match.seats import parse_name
from rollwise.offline.device import Device
from rollwise.offline.values import loaded
from rollwise.people import named_rules, practice
from rollwise.people.attempts import OWNER
from rollwise.tables import coaching, pads, replay
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.room import EVERY_TABLE, USUAL_SEATS
from rollwise.text.messages import msg
from rollwise.transfer import records
from rollwise.transfer.export_file import CARDS, HISTORY, Download
from rollwise.transfer.import_file import import_file, rules_in
from rollwise.transfer.importer import Importer
from rollwise.transfer.records import export_game


class Request(NamedTuple):
    #: The query's values and the body's.
    fields: Json
    upload: bytes = b""

    def __call__(self, name: str, default: object = None) -> Any:
        return self.fields.get(name, default)


class File(NamedTuple):
    name: str
    type: str
    text: str
    #: How many damaged games it lacks.
    left_out: int = 0


class Route(NamedTuple):
    method: str
    path: str
    status: int
    #: It takes the Device, the Request and the path's parts.
    answer: Callable[..., object]


ROUTES: list[Route] = []


def route(method: str, path: str, status: int = 200) -> Callable[[Callable[..., object]], None]:
    return lambda answer: ROUTES.append(Route(method, path, status, answer))


def _number(request: Request, name: str, default: int | None = None) -> int:
    return parse_number(request(name, default), -1, 10**9, name)


# The games


route("GET", "/games")(lambda device, request: catalogue.list_games())


@route("POST", "/games/{name}/rules")
def _rules(device: Device, request: Request, name: str) -> Json:
    return catalogue.describe_rules(name, request("rules"), request("seats"), request("rule_file"))


@route("POST", "/games/{name}/advice")
def _position(device: Device, request: Request, name: str) -> Json:
    coach, advise = catalogue.prepare_advice(name, request("rules"), request("position", {}))
    if coach:
        loaded(coach)
    return advise()


@route("POST", "/games/{name}/value")
def _value(device: Device, request: Request, name: str) -> Json:
    coaches = catalogue.coaches_to_compare(name, request("rules"))
    own, usual = (catalogue.perfect_play(loaded(coach)) for coach in coaches)
    return {**own, "usual": usual["value"], "usual_exact": usual["exact"], "solve": None}


# Tables


def _seat(at: int, given: Json) -> Seat:
    with about(f"seats.{at}"):
        return Seat(parse_name(given["name"]) if "name" in given else "", given.get("bot"))


@route("POST", "/tables", 201)
def _open(device: Device, request: Request) -> Json:
    if any(seat.get("open") for seat in request("seats") or ()):
        raise NotAllowedError(msg("Playing with friends by a link needs a server."))
    seats = [_seat(at, seat) for at, seat in enumerate(request("seats") or ())] or USUAL_SEATS
    dice = PadDice() if request("pad") else RealDice() if request("real_dice") else DiceSource()
    game = new_game(request("game"), request("rules"), len(seats))
    return device.view(device.room.open(game, seats, dice, coaching=bool(request("coaching"))))


@route("GET", "/tables")
def _history(device: Device, request: Request) -> object:
    limit = _number(request, "limit", 200)
    return device.player.history(limit, request("first"), request("before"))


route("GET", "/tables/{id}")(lambda device, request, id: device.view(device.table(id)))
route("DELETE", "/tables/{id}", 204)(lambda device, request, id: device.room.delete(id))


@route("GET", "/tables/{id}/versions")
def _versions(device: Device, request: Request, id: str) -> list[Json]:
    """What the server's event stream would send."""
    return device.views_since(device.table(id), _number(request, "after"))


@route("POST", "/tables/{id}/moves")
def _move(device: Device, request: Request, id: str) -> Json:
    table, version = device.table(id), _number(request, "version")
    if request("seat") is None:
        device.player.move(table, version, request("move"), request("dice"))
    else:
        device.player.enter(table, version, request("seat"), request("move"))
    return device.view(table)


@route("POST", "/tables/{id}/bot-move")
def _bot_move(device: Device, request: Request, id: str) -> Json:
    device.move_bot(table := device.table(id))
    return device.view(table)


@route("POST", "/tables/{id}/undo")
def _undo(device: Device, request: Request, id: str) -> Json:
    device.player.undo(table := device.table(id), request("version"))
    return device.view(table)


@route("POST", "/tables/{id}/redo")
def _redo(device: Device, request: Request, id: str) -> Json:
    device.player.redo(table := device.table(id), request("version"))
    return device.view(table)


@route("POST", "/tables/{id}/rematch")
def _rematch(device: Device, request: Request, id: str) -> Json:
    return device.view(device.player.rematch(device.table(id)))


@route("POST", "/tables/{id}/players")
def _add_player(device: Device, request: Request, id: str) -> Json:
    device.player.add_player(
        table := device.table(id), _number(request, "version"), request("name")
    )
    return device.view(table)


route("GET", "/tables/{id}/log")(lambda device, request, id: replay.log(device.table(id)))
route("GET", "/tables/{id}/positions")(
    lambda device, request, id: replay.positions(device.table(id))
)


@route("GET", "/tables/{id}/record")
def _export(device: Device, request: Request, id: str) -> File:
    return File(f"rollwise-{id}.json", "application/json", export_game(device.table(id)))


@route("GET", "/tables/{id}/record.txt")
def _text_record(device: Device, request: Request, id: str) -> File:
    name, text = records.text_record(device.table(id))
    return File(name, "text/plain", text)


@route("GET", "/tables/{id}/pad/offers")
def _pad_offers(device: Device, request: Request, id: str) -> object:
    return pads.offers(device.table(id), request("seat"), request("dice"))


# The whole history


def _download(download: Download, device: Device, request: Request) -> File:
    pieces: list[str] = []
    left_out = [*device.store.damaged, *download.write(device.room, EVERY_TABLE, pieces.append)]
    return File(download.name, download.type, "".join(pieces), len(left_out))


route("GET", "/history.json")(partial(_download, HISTORY))
route("GET", "/history.csv")(partial(_download, CARDS))


@route("POST", "/history")
def _import(device: Device, request: Request) -> Json:
    day_first = request("dates") == "day-first" if request("dates") else None
    file, rules = io.BytesIO(request.upload), rules_in(request("rules", ""))
    return import_file(Importer(device.room), file, rules, day_first)


route("GET", "/kept-rules")(lambda device, request: named_rules.listed(device.store, OWNER))


@route("POST", "/kept-rules")
def _keep_rules(device: Device, request: Request) -> Json:
    return named_rules.keep(device.store, OWNER, request("game"), request("rules"))


@route("DELETE", "/kept-rules", 204)
def _forget_rules(device: Device, request: Request) -> None:
    named_rules.forget(device.store, OWNER, request("game"), request("name"))


# The coach


@route("GET", "/tables/{id}/advice")
def _hint(device: Device, request: Request, id: str) -> Json:
    table = device.coached(id)
    return coaching.hint(table).as_json() | {"version": table.row.version}


@route("GET", "/tables/{id}/pad/advice")
def _pad_hint(device: Device, request: Request, id: str) -> Json:
    table, turn = device.coached(id), {key: request(key) for key in ("dice", "rolls_left", "turn")}
    advice = pads.advice(table, request("seat"), turn)
    coaching.note_hint(table, _number(request, "seat"), advice)
    return dict(advice.as_json())


@route("GET", "/tables/{id}/warning")
def _warning(device: Device, request: Request, id: str) -> Json:
    return dict(device.warning(id, request("move")))


@route("GET", "/tables/{id}/verdict")
def _verdict(device: Device, request: Request, id: str) -> Json:
    return dict(coaching.verdict(device.coached(id), request("step"), request("move")))


route("GET", "/tables/{id}/chances")(
    lambda device, request, id: coaching.chances(device.coached(id))
)
route("GET", "/tables/{id}/accounts")(
    lambda device, request, id: coaching.accounts(device.coached(id))
)
route("GET", "/tables/{id}/review")(
    lambda device, request, id: coaching.review(device.reviewable(id)).as_json()
)


@route("GET", "/stats")
def _stats(device: Device, request: Request) -> Json:
    return device.statistics(request("name"))


@route("GET", "/tables/{id}/standing")
def _standing(device: Device, request: Request, id: str) -> object:
    return coaching.standing(device.reviewable(id))


@route("POST", "/games/{name}/target")
def _target(device: Device, request: Request, name: str) -> Json:
    coach = catalogue.coaches_to_compare(name, request("rules"))[0]
    return device.target(coach, request("player"), request("wait") != "false")


# Training


@route("POST", "/games/{name}/practice")
def _puzzles(device: Device, request: Request, name: str) -> Json:
    game = loaded(practice.training_coach(name, request("rules"))).game
    device.summarise_new_games()
    session = practice.Practice(device.player, game, request("name"))
    return session.puzzles(request("count", practice.USUAL_COUNT), request("seed"))


@route("POST", "/games/{name}/practice/answer")
def _puzzle_answer(device: Device, request: Request, name: str) -> Json:
    game = practice.training_coach(name, request("rules")).game
    session = practice.Practice(device.player, game, request("name"))
    coach, answer = session.prepare_answer(request("puzzle"), request("move"))
    loaded(coach)
    return answer()


@route("POST", "/games/{name}/chart")
def _chart(device: Device, request: Request, name: str) -> Json:
    return practice.chart(loaded(practice.training_coach(name, request("rules"))), request("step"))
