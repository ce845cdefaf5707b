"""Every operation, with good requests and bad ones, through the server and through the app."""

import json
from random import Random

import pytest

from rollwise.club.protocol import FORMAT
from tests.api.transports import OPERATIONS, InApp, Served
from tests.challenges.test_links import FIRST_LINK
from tests.server.serving import Server
from tests.transfer.samples import CARDS, by_card

TWO = [{"name": "Ana"}, {"name": "Ben"}]
PIG = {"game": "pig", "rules": {"goal": 10}}
HOUSE = {"game": "yacht", "rules": {"name": "Cabin", "points": {"yacht": 60}}}
CLUB = {"server": "https://dice.example", "id": "family", "name": "Family"}
ROLL = {"move": "roll", "dice": [6]}
WON = [ROLL, ROLL, {"move": "hold"}]

#: The tables that an example can ask for by its `id`, each with its moves.
TABLES = {
    "in play": (PIG | {"real_dice": True, "coaching": True}, [ROLL]),
    "over": (PIG | {"real_dice": True}, WON),
    "pad": ({"game": "yacht", "pad": True}, [{"seat": 0, "move": "yacht"}]),
}
#: A good request for each operation that the app has too.
EXAMPLES = {
    "games": {},
    "describe_rules": HOUSE | {"seats": 3},
    "advise": PIG | {"position": {"me": 2, "them": 5, "turn": 4}},
    "perfect_play": PIG,
    "target": {"game": "yacht", "player": "Ana"},
    "handicap": PIG | {"seats": [{"name": "Cy", "plays": "child"}, {"bot": "best"}]},
    "chart": PIG | {"step": 5},
    "puzzles": {"game": "pig", "count": 2, "seed": 1},
    "answer_puzzle": {"game": "pig", "puzzle": "fresh", "move": None, "name": "Cy"},
    "practice_progress": {"game": "pig", "name": "Nobody"},
    "open_table": PIG | {"seats": TWO, "real_dice": True},
    "table": {"id": "in play"},
    "events": {"id": "over", "after": 1},
    "move": {"id": "in play", "version": 1, **ROLL},
    "undo": {"id": "in play", "version": 1},
    "redo": {"id": "in play"},
    "rematch": {"id": "over"},
    "delete_table": {"id": "over"},
    "log": {"id": "over"},
    "positions": {"id": "over"},
    "export_game": {"id": "over"},
    "text_record": {"id": "over"},
    "hint": {"id": "in play"},
    "warning": {"id": "in play", "move": "hold"},
    "chances": {"id": "in play"},
    "review": {"id": "over"},
    "accounts": {"id": "over"},
    "standing": {"id": "over"},
    "verdict": {"id": "over", "step": 1, "move": "hold"},
    "open_challenge": PIG | {"code": "a", "name": "Ana"},
    "open_link": {"link": FIRST_LINK},
    "challenge": {"code": "2026-12-31", "name": "Ana"},
    "challenge_outcome": {"id": "challenge"},
    "comparison": {"id": "challenge"},
    "calendar": {"name": "Ana", "today": "2024-03-17"},
    "due_puzzles": {},
    "runner_up": {"id": "over", "step": 1},
    "add_player": {"id": "pad", "version": 1, "name": "Cy"},
    "pad_hint": {"id": "pad", "seat": 1, "dice": "33355", "rolls_left": 1},
    "pad_offers": {"id": "pad", "seat": 1, "dice": "33355"},
    "pad_rolls": {"id": "pad"},
    "history": {"limit": 5, "first": "unfinished"},
    "details": {"id": "over"},
    "edit": {"id": "over", "date": "2020-02-03", "note": "=1+1", "names": {"Ben": "Di"}},
    "restore": {"id": "over"},
    "add_game": {"game": "yatzy", "totals": [{"name": "Ana", "total": 200}], "date": "2020-01-01"},
    "tally": {"id": "over"},
    "new_records": {"id": "over"},
    "standings": {"game": "pig", "since": "2019-01-01", "rivals_of": "Ana"},
    "people": {},
    "near_misses": {"names": ["Anna", "Ben"]},
    "rename": {"old": "Zed", "new": "Zoë"},
    "take_back_rename": {"name": "Zoë"},
    "say_who": {"name": "Ana"},
    "stats": {},
    "export_history": {},
    "export_cards": {},
    "export_workbook": {},
    "last_import": {},
    "undo_import": {},
    "import_history": {"file": by_card(CARDS).encode(), "rules": "yatzy"},
    "kept_rules": {},
    "keep_rules": HOUSE,
    "forget_rules": {"game": "yacht", "name": "Cabin"},
    "own_club": {},
    "club_token": {"server": CLUB["server"]},
    "enter_club": CLUB,
    "leave_club": {},
    "share_history": {},
    "club_outbox": {},
    "club_inbox": {
        "answer": {
            "head": "h",
            "after": 0,
            "more": False,
            "entries": [],
            "refused": [],
            "lost": False,
        },
        "receipt": {"place": "https://dice.example family  0", "sent": []},
    },
    "take_handover": {"entries": []},
}
IN_THE_APP = [name for name, operation in OPERATIONS.items() if not operation.needs_server]


def laid_out(api, table):
    opening, moves = TABLES[table]
    id = api.ok("open_table", seats=TWO, **opening)["id"]
    for version, move in enumerate(moves):
        api.ok("move", id=id, version=version, **move)
    return id


def finished_challenge(api):
    table = api.ok("open_challenge", game="yacht", code="a", name="Ana")
    while not table["over"]:
        table = api.ok("move", id=table["id"], version=table["version"], move=table["legal"][-1])
    return table["id"]


def example(api, name):
    """The operation's example, with the table or the puzzle that it stands for."""
    request = dict(EXAMPLES[name])
    if request.get("id") in TABLES:
        request["id"] = laid_out(api, request["id"])
    if request.get("id") == "challenge":
        request["id"] = finished_challenge(api)
    api.ok("leave_club")
    if name in ("club_outbox", "club_inbox"):
        api.ok("enter_club", **CLUB)
    if name == "restore":
        api.ok("delete_table", **request)
    if name in ("rename", "take_back_rename"):
        api.ok("add_game", game="yacht", totals=[{"name": "Zed", "total": 100}])
    if name == "take_back_rename":
        api.ok("rename", **EXAMPLES["rename"])
    if name == "undo_import":
        api.ok("import_history", **EXAMPLES["import_history"])
    if name == "redo":
        api.ok("undo", id=request["id"])
    if name == "answer_puzzle":
        request["puzzle"] = api.ok("puzzles", **EXAMPLES["puzzles"])["puzzles"][0]["puzzle"]
    return request


@pytest.mark.parametrize("name", IN_THE_APP)
def test_the_server_and_the_app_give_the_same_answer(both, name):
    assert name in EXAMPLES, "Give the new operation an example, above."
    assert both.call(name, **example(both, name)).status == OPERATIONS[name].status


@pytest.mark.parametrize("name", IN_THE_APP)
def test_a_value_of_the_wrong_type_is_refused_alike(both, name):
    operation, request = OPERATIONS[name], example(both, name)
    for parameter in operation.parameters_in("body"):
        for wrong in ([[]], 1.5):
            status, refusal = both.call(name, **request | {parameter.name: wrong})
            assert status == 422, (parameter.name, refusal)
    for parameter in operation.parameters_in("query"):
        if "str" not in str(parameter.annotation):
            status, refusal = both.call(name, **request | {parameter.name: "x"})
            assert (status, refusal["field"]) == (422, parameter.name)


@pytest.mark.parametrize("name", IN_THE_APP)
def test_a_request_with_too_little_or_too_much_is_refused_alike(both, name):
    operation, request = OPERATIONS[name], example(both, name)
    for parameter in operation.parameters_in("body") + operation.parameters_in("query"):
        if parameter.default is parameter.empty:
            rest = {key: value for key, value in request.items() if key != parameter.name}
            status, refusal = both.call(name, **rest)
            assert (status, parameter.name in refusal["detail"]) == (422, True)
    if operation.parameters_in("body"):
        refusal = {"detail": "This request has no key 'colour'."}
        assert both.call(name, **request, colour="red") == (422, refusal)
        for body, status in (("{", 422), ("[]", 422), ("[" * 9000, 400)):
            assert both.call(name, **request, body=body).status == status
    if "{id}" in operation.path:
        assert both.call(name, **request | {"id": "abcdefg"}).status == 404
    if "game" in request and name != "forget_rules":
        assert both.call(name, **request | {"game": "chess"}).status == 422


@pytest.mark.parametrize(
    ("odd", "field"),
    [
        ({"seats": ["Ana"]}, "seats.0"),
        ({"seats": []}, None),
        ({"seats": [{}, {}]}, None),
        ({"seats": [{"name": "Ana"}, {"name": ""}]}, "seats.1"),
        ({"seats": [{"name": "Ana"}, {"bot": ""}]}, "seats.1.bot"),
        ({"seats": [{"name": "Ana"}, {"name": "Ben", "open": True}]}, None),
        ({"seats": [{"name": "Ana"}, {"name": "\ud800"}]}, "seats.1"),
        ({"seats": [{"name": "Ana"}, {"\ud800": 1}]}, None),
        ({"seats": TWO * 400}, None),
        ({"pad": "false"}, "pad"),
        ({"rules": {"goal": "far"}}, "goal"),
        ({"rules": {"\ud800": 1}}, None),
    ],
)
def test_an_odd_table_is_refused_alike(both, odd, field):
    status, refusal = both.call("open_table", **{"game": "pig"} | odd)
    assert (status, refusal.get("field")) == (422, field)


def test_half_of_a_character_in_a_files_key_costs_no_game(both):
    game = both.ok("export_game", id=laid_out(both, "over")) | {"id": "abcdefgh", "\ud800": 1}
    report = both.ok("import_history", file=json.dumps(game).encode())
    assert (report["added"], report["passed_over"]) == (1, ["?"])
    both.ok("undo_import")  # Its id differs between the two, which later statistics would show.


def test_the_coach_marks_no_seat_on_a_pad(both):
    table = both.ok("open_table", game="yacht", seats=TWO, pad=True, coaching=True)
    assert [seat["assisted"] for seat in table["seats"]] == [False, False]


def test_a_stale_move_is_refused_before_it_is_read(both):
    assert both.call("move", id=laid_out(both, "in play"), version=0, move=7).status == 409


@pytest.mark.parametrize(
    "opening",
    [
        {"game": "pig", "rules": {"goal": 30}},
        {"game": "race", "rules": {"length": 12}},
        {"game": "yacht"},
        {"game": "yacht", "seats": TWO[:1], "rules": {"rules": "yahtzee", "target": 200}},
    ],
    ids=["pig", "race", "yacht", "yahtzee alone"],
)
def test_a_whole_game_goes_the_same_way(both, opening):
    chance, table = Random(1), both.ok("open_table", **{"seats": TWO} | opening, real_dice=True)
    id = table["id"]
    while not table["over"]:
        move = chance.choice(table["legal"][-3:])
        dice = [chance.randint(1, 6) for _ in range(table["throws"][move])]
        table = both.ok("move", id=id, version=table["version"], move=move, dice=dice)
    for name in ("review", "accounts", "standing", "export_game"):
        both.ok(name, id=id)
    assert both.ok("stats", name="Ana")["games"] > 0


@pytest.mark.parametrize("game", ["pig", "race", "yacht"])
def test_a_pad_goes_the_same_way(both, game):
    entry = {"pig": "12", "race": "4", "yacht": "sixes 18"}[game]
    id = both.ok("open_table", game=game, seats=TWO, pad=True)["id"]
    assert both.ok("move", id=id, version=0, seat=0, move=entry)["steps"] == 1
    both.ok("review", id=id)


def test_the_operations_that_need_a_server():
    with Server() as server:
        ana, ben, cy, phone = (Served(server, letter * 43) for letter in "abcd")
        seats = [{"name": "Ana"}, {"open": True}, {"open": True}]
        id = ana.ok("open_table", game="pig", seats=seats)["id"]
        assert ana.ok("invitation", id=id)["url"].endswith(id)
        assert ana.ok("add_entropy", id=id, entropy="x")["dice"]["entropy"][0] == "x"
        assert ana.ok("hand_to_bot", id=id, seat=2)["reopenable"] == [2]
        assert ana.ok("reopen_seat", id=id, seat=2)["seats"][2]["open"]
        assert ben.ok("join", id=id, name="Ben")["yours"] == [1]
        assert cy.ok("join", id=id, name="Cy")["status"] == "person"
        assert cy.ok("leave", id=id)["seats"][2]["away"]
        assert not cy.ok("come_back", id=id)["seats"][2]["away"]
        for answer in ("refuse_seat", "grant_seat"):
            [request] = phone.ok("ask_for_seat", id=id, seat=1)["requests"]
            assert ana.ok(answer, id=id, request=request["id"])["requests"] == []
        [guest] = ben.ok("table", id=id)["guests"]
        assert not ben.ok("let_stay", id=id, guest=guest["id"])["guests"][0]["new"]
        assert ben.ok("put_out", id=id, guest=guest["id"])["guests"] == []
        phone.headers["Authorization"] = f"Bearer {cy.ok('seat_link', id=id)['token']}"
        assert phone.ok("claim", id=id)["yours"] == [2]
        cy.ok("put_away", id=id)
        assert ana.ok("start_solve", game="pig") == {"solve": None}

        ana.headers["Authorization"] = phone.headers["Authorization"] = f"Bearer {'k' * 43}"
        ana.ok("start_club", name="Family")
        secret = ana.ok("club_link")["url"].partition("#")[2]
        assert ben.ok("preview_club", secret=secret)["name"] == "Family"
        assert phone.ok("join_club", secret=secret)["devices"][0]["this"]
        assert not phone.ok("sync_club", request={"format": FORMAT})["entries"]
        assert ana.ok("club")["games"] == 0
        ana.ok("remove_device", device="this")
        assert ben.ok("hand_over", device="phone")["entries"] == []

        online = {name for name, operation in OPERATIONS.items() if operation.needs_server}
        assert online <= ana.called | ben.called | cy.called | phone.called
        app, stranger = InApp(), Served(server, token=None)
        anywhere = {"id": id, "game": "pig", "seat": 0, "request": "r", "guest": "g"}
        anywhere["device"] = "d"
        for name, operation in OPERATIONS.items():
            if name in online:
                assert "needs a server" in app.call(name, **anywhere).body["detail"]
            if operation.who == "token":
                assert stranger.call(name, **anywhere).status == 401
        assert app.call("open_table", game="pig", seats=seats).status == 403
