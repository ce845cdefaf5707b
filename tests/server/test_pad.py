from tests.server.clients import Player, ok, refused


def test_a_pad_is_kept_by_its_keeper_and_followed_by_others(server):
    keeper = Player.opening(server, game="yacht", pad=True)
    table = ok(keeper.post("/moves", version=0, seat=1, move="9 threes"))
    assert (table["pad"], table["scores"], table["to_move"]) == (True, [0, 9], 0)
    refused(keeper.post("/moves", version=0, seat=1, move="9 threes"), 409)
    refused(keeper.post("/moves", version=1, seat=2, move="9 threes"), 422, "seat")
    stranger = Player(server, keeper.id, Player.opening(server).token)
    refused(stranger.post("/moves", version=1, seat=0, move="yacht"), 403)
    refused(stranger.post("/players", version=1, name="Eve"), 403)
    assert ok(keeper.post("/players", version=1, name="Cy"))["yours"] == [0, 1, 2]
    assert len(ok(keeper.watcher().get())["scene"]["cards"]) == 3
    assert "threes" not in ok(keeper.get("/pad/offers", seat=1, dice="33355"))["offers"]
    assert (
        ok(keeper.get("/pad/advice", seat=1, dice="33333", rolls_left=0))["moves"][0]["move"]
        == "score yacht"
    )
    assert [seat["assisted"] for seat in ok(keeper.get())["seats"]] == [False, True, False]
    for path in ("/chances", "/review", "/accounts", "/log", "/positions", "/record"):
        ok(keeper.get(path))


def test_other_tables_take_no_entries(server):
    player = Player.opening(server)
    refused(player.post("/moves", version=0, seat=1, move="roll"), 403, "score pad")
    refused(player.get("/pad/advice", seat=0), 403, "score pad")
