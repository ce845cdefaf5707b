import pytest

from tests.book import Device


@pytest.fixture
def device(room):
    return Device(room.store)


def news(device, id):
    return [each["sentence"] for each in device.new_records(id)]


def test_only_a_game_that_breaks_an_earlier_record_has_news(device):
    first = device.add(date="2024-03-01", Ana=150, Ben=200)
    assert news(device, first) == []
    equal = device.add(date="2024-03-02", Ana=200, Ben=100)
    other_rules = device.add("yahtzee", date="2024-03-03", Cy=300, Di=100)
    assert news(device, equal) == news(device, other_rules) == []
    higher = device.add(date="2024-03-04", Di=210, Ana=230, Ben=230)
    device.add(date="2024-03-05", Di=230, Ana=100)
    assert news(device, higher) == ["New record for Ana and Ben! Highest card in Yatzy: 230."]


def test_a_record_is_no_news_once_it_is_beaten_and_is_again_if_that_game_goes(device):
    _, second, third = (device.add(date=f"2024-03-0{at}", Ana=200 + at) for at in (1, 2, 3))
    assert news(device, second) == []
    device.delete_table(third)
    assert news(device, second) == ["New record for Ana! Highest card in Yatzy: 202."]


def test_a_longer_run_of_wins_is_news(device):
    found = [news(device, device.add("pig", f"2024-03-0{at}", Ana=100, Ben=9)) for at in (1, 2, 3)]
    assert found == [[], [], ["New record for Ana! Most wins in a row: 3."]]
    assert news(device, device.start("pig", "Ana", "Ben")) == []
