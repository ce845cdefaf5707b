"""A club on a real server: who gets in, what stays secret, and members' seats."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rollwise.club.host import members
from rollwise.club.protocol import FORMAT
from rollwise.store.sql import SqlStore
from rollwise.store.sql_clubs import SqlClubStore
from rollwise.tables.tokens import new_token
from tests.api.transports import Served
from tests.server.clients import http
from tests.server.serving import SHARED, Server

PERSON = {"kind": "person", "value": {"id": "abcdef", "name": "Cy", "changed": 1, "earlier": []}}


class Browser:
    """The plain page: a cookie for its own history, and a token for the club."""

    def __init__(self, server):
        self.server, self.page = server, Served(server, cookie := new_token())
        self.cookie, self.at_club = cookie, Served(server, cookie)

    def _enter(self, id, you, operation, **request):
        self.token = self.page.ok("club_token", server=self.server.url, id=id)["token"]
        self.at_club.headers["Authorization"] = f"Bearer {self.token}"
        view = self.at_club.ok(operation, you=you, **request)
        self.page.ok("enter_club", server=self.server.url, id=view["id"], name="Family", you=you)
        return self

    def found(self, you="Ana"):
        return self._enter("", you, "start_club", name="Family", key=host_key(self.server))

    def secret(self, new=False):
        return self.at_club.ok("club_link", new=new)["url"].partition("#")[2]

    def follow(self, secret, you="Ben"):
        return self._enter(secret[:12], you, "join_club", secret=secret)

    def sync(self):
        while True:
            _, _, request, receipt = self.page.ok("club_outbox").values()
            answer = self.at_club.ok("sync_club", request=request)
            if not self.page.ok("club_inbox", answer=answer, receipt=receipt)["more"]:
                return


def host_key(server):
    with closing(SqlStore(server.options["database"])) as store:
        SqlClubStore(store.database).add_key(members.key_hash(key := members.new_key()))
    return key


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('club')}/rollwise.db"
    with Server(database, SHARED, {"club_wait": 3600}, is_private=True) as server:
        yield server


@pytest.fixture
def ana(server):
    return Browser(server).found()


@pytest.fixture
def ben(server, ana):
    return Browser(server).follow(ana.secret())


def stranger(server):
    visitor = Served(server, new_token())
    visitor.headers["Authorization"] = f"Bearer {new_token()}"
    return visitor


def test_beyond_loopback_a_club_takes_a_key_that_works_once(server):
    first, key = stranger(server), host_key(server)
    for wrong in ("", "abcd-efgh-jkmn"):
        assert first.call("start_club", name="Family", key=wrong).body["field"] == "key"
    id = first.ok("start_club", name="Family", key=f" {key.upper().replace('-', ' ')}")["id"]
    assert first.ok("start_club", name="Family", key=key)["id"] == id
    assert stranger(server).call("start_club", name="Work", key=key).status == 422


def test_the_server_stores_and_logs_no_secret(server, ana, ben):
    ana.page.ok("add_game", game="yatzy", totals=[{"name": "Ana", "total": 200}])
    ana.sync(), ben.sync()
    with closing(SqlStore(server.options["database"])) as store, store.database.reading() as db:
        everything = "".join(db.connection.driver_connection.iterdump()) + server.log
    assert "Family" in everything
    for secret in (ana.secret()[12:], ana.token, ben.token, ana.cookie):
        assert secret not in everything


def test_two_plain_pages_keep_one_pad(ana, ben):
    seats = [{"name": "Ana"}, {"name": "Ben"}]
    own = ana.page.ok("open_table", game="yatzy", seats=seats, pad=True)["id"]
    ana.sync(), ben.sync()
    [copy] = ben.page.ok("history")
    ana.page.ok("move", id=own, version=0, seat=0, move="sixes 18")
    ben.page.ok("move", id=copy["id"], version=0, seat=1, move="ones 3")
    ana.sync(), ben.sync(), ana.sync()
    for browser in (ana, ben):
        assert [game["scores"] for game in browser.page.ok("history")] == [[18, 3]]


def test_another_device_can_take_over_a_game_on_the_servers_dice(ana, ben):
    own = ana.page.ok("open_table", game="pig", seats=[{"name": "Ana"}, {"name": "Ben"}])["id"]
    ana.sync(), ben.sync()
    ben.page.ok("move", id=ben.page.ok("history")[0]["id"], version=0, move="roll")
    ben.sync(), ana.sync()
    table = ana.page.ok("table", id=own)
    assert (len(ana.page.ok("history")), table["steps"]) == (1, 1)
    assert "commitment" not in table["dice"]


def test_a_new_link_shuts_the_old_ones_out_and_no_device(server, ana, ben):
    old = [ana.secret(), ben.secret()]
    new = ben.secret(new=True)
    for secret in (*old, new[:-1], "\0" * 40):
        assert stranger(server).call("join_club", secret=secret).status == 404
    assert len(stranger(server).ok("join_club", secret=new)["devices"]) == 3
    ana.sync()


def test_a_link_outlasts_the_device_that_left(server, ana):
    secret = ana.secret()
    ana.at_club.ok("remove_device", device="this")
    assert ana.at_club.call("club").status == 401
    assert stranger(server).ok("join_club", secret=secret)["name"] == "Family"


def test_a_member_has_their_seat_on_each_device_until_it_is_removed(server, ana, ben):
    seats = [{"name": "Ben", "member": True}, {"name": "Ana"}]
    table = ana.page.ok("open_table", game="pig", seats=seats)
    assert (table["status"], table["yours"], table["online"]) == ("person", [1], True)
    assert [game["your_turn"] for game in ben.page.ok("history")] == [True]
    bens, anas = (Browser(server).follow(link := ben.secret(), name) for name in ("ben", "Ana"))
    assert [each.page.ok("table", id=table["id"])["yours"] for each in (bens, anas)] == [[0], [1]]
    [listed] = (view := ben.at_club.ok("club"))["tables"]
    by_link = Served(server, listed["link"].partition("#seat=")[2])
    assert by_link.ok("table", id=table["id"])["yours"] == [0]

    lost = next(each["id"] for each in view["devices"] if each["this"])
    assert Browser(server).found().at_club.call("remove_device", device=lost).status == 404
    ana.at_club.ok("remove_device", device=lost)
    for shut_out in (ben.page, by_link):
        assert shut_out.call("move", id=table["id"], version=0, move="roll").status == 403
    assert ben.at_club.call("sync_club", request={"format": FORMAT}).status == 401
    assert stranger(server).call("join_club", secret=link).status == 404
    bens.page.ok("move", id=table["id"], version=0, move="roll")


def test_a_removed_device_loses_the_token_that_a_table_gave_it(server, ana, ben):
    table = ben.page.ok(
        "open_table", game="pig", seats=[{"name": "Ben"}, {"name": "Ana", "member": True}]
    )
    [lost] = [each["id"] for each in ana.at_club.ok("club")["devices"] if not each["this"]]
    ana.at_club.ok("remove_device", device=lost)
    assert Served(server, table["token"]).ok("table", id=table["id"])["yours"] == []
    assert ana.page.ok("table", id=table["id"])["yours"] == [1]


def finish_a_game_of_ana_and_ben(ana):
    seats = [{"name": "Ana"}, {"name": "Ben", "member": True}]
    id = ana.page.ok("open_table", game="pig", rules={"goal": 10}, seats=seats, real_dice=True)[
        "id"
    ]
    for version, move in enumerate([{"move": "roll", "dice": [6]}] * 2 + [{"move": "hold"}]):
        ana.page.ok("move", id=id, version=version, **move)
    return id


def test_a_rename_reaches_both_seats_of_a_game_between_two_members(ana, ben):
    finish_a_game_of_ana_and_ben(ana)
    ana.sync(), ben.sync()
    ben.page.ok("rename", old="Ben", new="Benny")
    for each in (ben, ana, ben):
        each.sync()
        assert [game["seats"] for game in each.page.ok("history")] == [["Ana", "Benny"]]


def test_a_game_between_two_members_is_one_game_that_anybody_can_mend(server, ana, ben):
    id = finish_a_game_of_ana_and_ben(ana)
    everybody = ana, ben, (cy := Browser(server).follow(ana.secret(), "Cy"))
    for each in everybody:
        each.sync()
    assert ben.page.ok("table", id=id)["yours"] == [1]
    cy.page.ok("edit", id=cy.page.ok("history")[0]["id"], note="Close")
    for each in everybody[::-1]:
        each.sync()
        assert [game["note"] for game in each.page.ok("history")] == ["Close"]


def test_a_private_server_seats_a_guest_but_lets_none_open_or_import(server, ana):
    guest = Served(server, new_token())
    refused = [
        guest.call("open_table", game="pig"),
        guest.call("import_history", file=b"{}"),
        guest.call("add_game", game="yatzy", totals=[{"name": "Cy", "total": 200}]),
        guest.call("take_handover", entries=[]),
    ]
    assert all(status == 403 and "private" in body["detail"] for status, body in refused)
    id = ana.page.ok("open_table", game="pig", seats=[{"name": "Ana"}, {"open": True}])["id"]
    assert guest.ok("join", id=id, name="Cy")["yours"] == [1]
    nobody = [{"name": "Ana"}, {"name": "Cy", "member": True}]
    assert "no device" in ana.page.call("open_table", game="pig", seats=nobody).body["detail"]


def test_another_site_reaches_only_clubs_and_never_as_the_owner():
    with Server() as server:
        site = {"Origin": "https://pages.example", "Sec-Fetch-Site": "cross-site"}
        asks = {"Access-Control-Request-Method": "POST"}
        asks["Access-Control-Request-Headers"] = "authorization,content-type"
        allowed = http.options(f"{server.url}/api/clubs/sync", headers=site | asks)
        assert allowed.headers["access-control-allow-origin"] == "*"
        assert "access-control-allow-credentials" not in allowed.headers
        site["Authorization"] = f"Bearer {new_token()}"

        def post(path, **body):
            return http.post(f"{server.url}/api{path}", json=body, headers=site)

        assert post("/clubs", name="Family").json()["field"] == "key"
        started = post("/clubs", name="Family", key=host_key(server))
        assert (started.status_code, "set-cookie" in started.headers) == (201, False)
        assert [post(path).status_code for path in ("/club/outbox", "/tables")] == [403, 403]


def test_a_waiting_device_hears_of_a_change_on_any_server(postgres):
    database = postgres.new_database()
    with Server(database, SHARED, {"club_wait": 3600}) as one, Server(database, SHARED) as other:
        ana = Browser(one).found()
        ben = Browser(other).follow(ana.secret())
        first = ana.at_club.ok("sync_club", request={"format": FORMAT})
        idle = {"format": FORMAT, "head": first["head"], "after": first["after"]}
        with ThreadPoolExecutor(1) as waiting:
            heard = waiting.submit(ana.at_club.ok, "sync_club", request=idle, wait=True)
            for _ in range(3):  # A later request that does not wait is answered meanwhile.
                ana.at_club.ok("sync_club", request=idle)
            assert not heard.done()
            ben.at_club.ok("sync_club", request={"format": FORMAT, "entries": [PERSON]})
            assert heard.result(30)["entries"] == [PERSON]


def test_a_server_that_is_killed_loses_nothing(database_url):
    with Server(database_url, SHARED) as server:
        ana = Browser(server).found()
        ben = Browser(server).follow(ana.secret())
        ana.page.ok("add_game", game="yatzy", totals=[{"name": "Ana", "total": 200}])
        ana.at_club.ok("sync_club", request=ana.page.ok("club_outbox")["request"])
        server.kill(), server.start()
        ana.sync(), ben.sync()
        assert [game["scores"] for game in ben.page.ok("history")] == [[200]]


def test_a_request_past_the_limits_is_refused(ana):
    many = {"format": FORMAT, "entries": [PERSON] * 101}
    assert ana.at_club.call("sync_club", request=many).status == 422
    long = {"format": FORMAT, "you": secrets.token_hex(2**21 + 1)}
    assert "4096 KB" in ana.at_club.call("sync_club", request=long).body["detail"]
    newer = {"format": FORMAT + 1, "novelty": True}
    assert ana.at_club.call("sync_club", request=newer).status == 409


def test_a_server_hands_a_browsers_games_to_its_app_once(ana):
    ana.page.ok("add_game", game="yatzy", totals=[{"name": "Ana", "total": 200}])
    ana.page.ok("open_table", game="pig", seats=[{"name": "Ana"}, {"open": True}])
    first = ana.page.ok("hand_over", device="one")
    assert [each["final"]["scores"] for each in first["entries"]] == [[200]]
    assert ana.page.ok("hand_over", device="one") == first
    assert ana.page.ok("hand_over", device="one", received=first["sent"])["entries"] == []
    assert ana.page.ok("hand_over", device="cleared") == first
