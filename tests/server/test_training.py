from tests.server.clients import Player, http, ok, refused

RULES = {"goal": 30}


def post(server, path, headers=None, game="pig", **body):
    url = f"{server.url}/api/games/{game}/{path}"
    return http.post(url, json=({"rules": RULES} if game == "pig" else {}) | body, headers=headers)


def test_a_puzzle_is_given_answered_and_kept(server):
    headers, who = Player.opening(server).headers, {"name": "Learner"}
    session = ok(post(server, "practice", headers, count=2, seed=1, **who))
    first = session["puzzles"][0]
    assert first["position"]["legal"] == ["roll", "hold"]
    assert first["names"][first["position"]["to_move"]] == "Learner"
    asked = {"puzzle": first["puzzle"], **who}
    refused(post(server, "practice/answer", headers, move="fly", **asked), 422, "not a move")
    answers = [ok(post(server, "practice/answer", headers, move=None, **asked)) for _ in range(2)]
    assert [answer["counted"] for answer in answers] == [True, False]
    assert ok(post(server, "practice", headers, **who))["progress"]["seen"] == 1


def test_what_cannot_be_practised_is_refused(server):
    assert not post(server, "practice", game="race").is_success
    refused(post(server, "practice", count=0), 422, "number of puzzles")
    refused(post(server, "practice/answer", game="yacht", puzzle={}, move="roll"), 422, "card")


def test_the_chart(server):
    chart = ok(post(server, "chart", step=10))
    assert chart["totals"] == [0, 10, 20]
    assert len(chart["grids"][0]["hold_at"]) == 3
