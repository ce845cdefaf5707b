"""A challenge's link: what it holds, and what it cannot claim."""

import base64
import json
import zlib
from random import Random

import pytest

from rollwise.challenges import links
from rollwise.games.errors import UnreadableError
from rollwise.offline.store import DeviceStore
from tests.book import Device
from tests.challenges.playing import last_legal, tried

#: Made by the first release that had links. Every later one must open it.
FIRST_LINK = (
    "rw_eNp1kLkOQiEQRX_FTD0kgomFnd9hLCY4PMhDMCyu8d-lsACX8p5zczOZnURQS7UWUomVBIQbaVsAH5Cq5wybBmy5"
    "M8MTYRsI0JDPjDAznzDrmHgRA2fscrnEMdvEY8PEmkbgzmMjuyt_j4hoBInZhcPn2h9TvRc21nZwv32khnNJ5CZbeuMp"
    "TfzTvL_QI20paIb9C5R4c4Iz"
)


def link_of(name="Ana", game="yahtzee", **how):
    device = Device()
    return device.challenge_outcome(tried(device, name, game, **how))["link"]


def packed(*fields):
    letters = base64.urlsafe_b64encode(zlib.compress(json.dumps(fields).encode())).decode()
    return f"rw_{letters.rstrip('=')}z"


def test_the_first_links_still_open():
    found = Device().open_link(FIRST_LINK)
    assert (found["title"], found["code"]) == ("Yahtzee", "2026-12-31")
    assert (found["sender"]["name"], found["sender"]["total"]) == ("Ana", 35)


@pytest.mark.parametrize(
    ("game", "rules"),
    [("pig", {"goal": 30}), ("race", {}), ("kniffel", {}), ("yacht", {"points": {"yacht": 60}})],
)
def test_a_link_holds_the_code_the_rules_and_the_game(game, rules):
    ana, ben = Device(), Device()
    sent = ana.challenge_outcome(tried(ana, "王 <b>", game, **rules))
    found = ben.open_link(f"Beat this!\nhttps://dice.example/#/challenge?link={sent['link']}.")
    for key in ("code", "game", "rules"):
        assert found[key] == sent[key]
    assert found["sender"] | {"key": ""} == sent["result"] | {"key": ""}
    assert ben.history() == []


def test_a_link_that_is_cut_or_changed_is_refused_or_means_the_same():
    link, chance = link_of(), Random(1)
    whole = links.parse_link(link)
    for length in range(3, len(link)):
        with pytest.raises(UnreadableError, match="cut short or damaged"):
            links.parse_link(link[:length])
    refused = 0
    for at in range(3, len(link)):
        try:
            assert links.parse_link(link[:at] + chance.choice("aB3-") + link[at + 1 :]) == whole
        except UnreadableError:
            refused += 1
    assert refused > 0.9 * len(link)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("https://dice.example/challenge", "not a challenge's link"),
        ("rw_" + "a" * 4000, "at most 4,000 characters"),
        (packed(2, "anything"), "newer Rollwise"),
        (packed(1, "a", "pig", {}, "Ana", False, "hold," * 100_000), "damaged"),
        (packed(1, "a", "pig", {}, "Ana", False, "hold"), "damaged"),
        (packed(1, "a", "race", {}, "Ana", False, "roll"), "damaged"),
        (packed(1, "a", "yacht", {}, "Ana", False, "keep 6 6 6 6,score yacht"), "damaged"),
        (packed(1, "a", "yacht", {"rules": "/etc/passwd"}, "Ana", False, ""), "damaged"),
        (packed(1, "a", "yacht", {"target": 5}, "Ana", False, ""), "damaged"),
        (packed(1, "a b", "race", {}, "Ana", False, ""), "damaged"),
        (packed(1, "a", "race", {}, "A\x1b[2J", False, ""), "damaged"),
        (packed(1, "a", "chess", {}, "Ana", False, ""), "damaged"),
        (packed(1, "a", "race", [], 7, 0), "damaged"),
    ],
    ids=range(13),
)
def test_a_bad_link_gets_a_clear_message_and_is_not_kept(text, said):
    device = Device()
    with pytest.raises(UnreadableError, match=said):
        device.open_link(text)
    assert device.store.items("link", "") == {}


def test_a_link_is_kept_for_the_ending_also_when_the_app_is_opened_again():
    ben = Device(DeviceStore())
    ben.open_link(link_of())
    texts, ben = ben.store.take_changes(), Device(DeviceStore())
    ben.store.load(texts)
    sender = ben.challenge_outcome(tried(ben, "Ben", "yahtzee", choose=last_legal))["sender"]
    assert sender["name"] == "Ana"


def test_ones_own_link_adds_nobody_to_the_scoreboard():
    ana = Device()
    id = tried(ana, "Ana")
    ana.open_link(ana.challenge_outcome(id)["link"])
    assert [each["key"] for each in ana.challenge("class-7", "pig")["results"]] == [id]
    assert ana.challenge_outcome(id)["sender"] is None


def test_only_the_latest_links_are_kept(monkeypatch):
    monkeypatch.setattr(links, "MOST_KEPT", 2)
    device = Device()
    for name in ("Ana", "Ben", "Cy"):
        device.open_link(packed(1, "a", "race", {}, name, False, ""))
    assert {each["name"] for each in device.challenge("a", "race")["results"]} == {"Ben", "Cy"}
