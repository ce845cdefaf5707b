import httpx
import pytest

from rollwise import RollwiseError
from rollwise.server.address import Addresses, parse_public_url
from rollwise.server.limits import client_of
from rollwise.server.server import serve
from tests.server.clients import FRIENDS, TWO, Player, eventually, http, ok, refused
from tests.server.serving import SHARED, Server

NEW = {"game": "pig", "seats": TWO}
ROLL = {"version": 0, "move": "roll"}


def browser(server, **headers):
    return httpx.Client(base_url=server.url, timeout=60, headers={"Origin": server.url, **headers})


def test_a_browser_plays_by_a_cookie_that_no_other_site_can_use(server):
    with browser(server) as page:
        response = page.post("/api/tables", json=NEW)
        assert {"HttpOnly", "SameSite=strict"} <= set(response.headers["set-cookie"].split("; "))
        moves = f"/api/tables/{ok(response)['id']}/moves"
        for origin in ("http://other.invalid", "null", "http://127.0.0.1:1"):
            refused(page.post(moves, json=ROLL, headers={"Origin": origin}), 403, "another site")
        for site in ("cross-site", "same-site"):
            refused(page.get("/api/tables", headers={"Sec-Fetch-Site": site}), 403)
        as_form = {"Content-Type": "text/plain"}
        refused(page.post(moves, content='{"version":0,"move":"roll"}', headers=as_form), 422)
        assert ok(page.post(moves, json=ROLL))["version"] == 1


def test_a_script_gets_no_cookie(server):
    assert "set-cookie" not in http.post(f"{server.url}/api/tables", json=NEW).headers


@pytest.mark.parametrize(
    "host", ["other.invalid", "localhost.other.invalid", "x@localhost", "[", ""]
)
def test_a_forged_host_is_refused(server, host):
    refused(http.get(f"{server.url}/api/tables", headers={"Host": host}), 400, "does not answer")


def test_every_answer_carries_the_policy(server):
    for path in ("/", "/t/abcdef", "/healthz", "/nowhere"):
        response = http.get(server.url + path)
        assert response.status_code == (404 if path == "/nowhere" else 200)
        assert response.headers["content-security-policy"].startswith("default-src 'self';")


@pytest.mark.parametrize(
    "content", [b"x" * 16_385, iter([b"x" * 9000] * 2)], ids=["sized", "chunked"]
)
def test_a_large_body_is_refused_before_it_is_parsed(server, content):
    refused(http.post(f"{server.url}/api/tables", content=content), 413, "16 KB")


def test_beyond_loopback_a_visitor_sees_only_their_own_games():
    with Server(public_url="https://dice.invalid") as server, browser(server) as page:
        theirs, mine = Player.opening(server), ok(page.post("/api/tables", json=NEW))
        assert [row["id"] for row in ok(page.get("/api/tables"))] == [mine["id"]]
        assert ok(http.get(f"{server.url}/api/tables")) == []
        refused(page.post(f"/api/tables/{theirs.id}/claim"), 403)
        refused(page.delete(f"/api/tables/{theirs.id}"), 403)
        refused(
            page.post("/api/tables", json=NEW | {"seats": [{"bot": "best"}] * 2}), 403, "person"
        )
        assert ok(theirs.get("/invitation"))["url"] == f"https://dice.invalid/t/{theirs.id}"
        assert ok(page.post(f"/api/tables/{theirs.id}/claim", headers=theirs.headers))["yours"]
        assert len(ok(page.get("/api/tables"))) == 2
        assert page.delete(f"/api/tables/{mine['id']}").status_code == 204
        assert page.get("/healthz", headers={"Host": "dice.invalid"}).status_code == 200


def test_a_proxy_never_makes_a_visitor_the_owner(server):
    Player.opening(server)
    assert ok(http.get(f"{server.url}/api/tables", headers={"X-Forwarded-For": "127.0.0.2"})) == []


def test_each_limit_gives_429_to_that_client_alone():
    slow = 1e-3
    limits = {"requests": [40, slow], "tables": [4, slow], "solves": [0, slow], "streams": 1}
    with Server(public_url=SHARED, limits=limits) as server:
        tables = f"{server.url}/api/tables"

        def too_many(response, what):
            assert int(refused(response, 429, what).headers["retry-after"]) >= 1

        ana = Player.opening(server, game="yacht", rules={"points": {"yacht": 181}})
        other_rules = {"rules": {"points": {"yacht": 182}}}
        too_many(http.post(f"{server.url}/api/games/yacht/value", json=other_rules), "to solve")
        for _ in range(3):
            Player.opening(server, game="race")
        too_many(http.post(tables, json={"game": "race"}), "new tables")
        with ana.events():
            too_many(ana.get("/events"), "streams")
        too_many(eventually(lambda: (r := ana.get()).is_error and r), "requests")
        ok(http.post(tables, json={"game": "race"}, headers={"X-Forwarded-For": "127.0.0.2"}))


def test_an_ipv6_network_counts_as_one_client():
    addresses = "fd00::1", "fd00::2", "fd01::1", "::ffff:127.0.0.9"
    one, same, other, mapped = (client_of({"client": (ip, 1)}, Addresses("::")) for ip in addresses)
    assert one == same != other
    assert mapped == "127.0.0.9"


def test_a_lobby_that_never_starts_expires():
    with Server(limits={"lobby": 0}) as server:
        lobby, game = Player.opening(server, FRIENDS), Player.opening(server)
        server.kill()
        server.start()  # a server tidies as it starts, and then once a minute
        eventually(lambda: lobby.get().status_code == 404)
        assert game.table["status"] == "person"


def test_a_server_for_the_network_knows_its_addresses():
    addresses = Addresses("0.0.0.0", 8000)
    assert (addresses.local, addresses.url) == (False, "http://127.0.0.1:8000")
    assert addresses.answers_to(addresses.shared.removeprefix("http://"))
    assert not addresses.answers_to("other.invalid")
    assert (Addresses("::1", 80).url, Addresses("::1", 80).shared) == ("http://[::1]:80", None)
    assert parse_public_url("HTTPS://Dice.invalid/") == "https://dice.invalid"


def test_a_server_that_cannot_start_says_why(server):
    with pytest.raises(RollwiseError, match="in use"):
        serve(port=server.port)
    with pytest.raises(RollwiseError, match="public URL"):
        serve(public_url="dice.invalid/below")
