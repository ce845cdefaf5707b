"""Headings and dates as people write them."""

from datetime import datetime

import pytest

from rollwise import UnreadableError, Yacht
from rollwise.games.yacht.box_names import parse_box
from rollwise.transfer.sheets.dates import when_in
from tests.transfer.samples import AB, BOXES, HIGH, LOW, MARCH, ONE, paper, read, undated

LANGUAGES = [
    "Les 1,Les 2,Les 3,Les 4,Les 5,Les 6,Paire,Double paire,Brelan,Carré,Full,Petite suite,"
    "Grande suite,Chance,Yam's",
    "Enere,Toere,Treere,Firere,Femmere,Seksere,Ett par,To par,Tre like,Fire like,Hus,"
    "Liten straight,Stor straight,Sjanse,Yatzy",
    "1'ere,2'ere,3'ere,4'ere,5'ere,6'ere,1 par,2 par,3 ens,4 ens,Fuldt hus,Lille straight,"
    "Stor straight,Chancen,Yatzy",
    "Ykköset,Kakkoset,Kolmoset,Neloset,Viitoset,Kuutoset,Pari,Kaksi paria,Kolme samaa,Neljä samaa,"
    "Täyskäsi,Pieni suora,Iso suora,Sattuma,Yatzy",
    "Enen,Tweeën,Drieën,Vieren,Vijven,Zessen,Een paar,Twee paar,Drie gelijke,Carré,Full house,"
    "Kleine straat,Grote straat,Kans,Yahtzee",
    "1s,2s,3s,4s,5s,6s,1Pair,2Pairs,3ofKind,FourOfKind,Full H,S. Straight,L. Straight,Chance,Yatz",
    "One,Two,Three,Four,Five,Six,Pair,2 Pr,3 Kind,4K,FH,SmStr,LgStr,Chance (sum),Yatzy - 50 points",
]


@pytest.mark.parametrize("headings", LANGUAGES)
def test_headings_in_other_languages_and_in_short(headings):
    assert read(paper(AB, "", headings.split(","))) == undated(ONE)
    assert read([("Name", *headings.split(",")), ("Ana", *HIGH), ("Ben", *LOW)]) == undated(ONE)


def test_to_par_is_two_pairs_when_it_is_typed_too():
    assert parse_box(Yacht("yatzy").ruleset, "to par") == "two-pairs"
    with pytest.raises(UnreadableError) as refusal:
        parse_box(Yacht("yahtzee").ruleset, "to par")
    assert "one-pair" not in str(refusal.value)


@pytest.mark.parametrize(
    "cell",
    [
        *(MARCH, "17.03.24", "17 Mar 2024", "March 17th, 2024", "2024/3/17 9:05", "45368"),
        *("17. März 2024", "17 mars 2024", "2024년 3월 17일", "2024. 3. 17.", "24년 3월 17일"),
        *("söndag 17 mars 2024", "Sun, 17-Mar-24", "17 maart 2024", "17. maaliskuuta 2024"),
        *("45368,83", "20240317", "3/17/2024 8:05 PM", "17.3.2024 kl. 20.05", "2024 Mar 17"),
        *("2024-03-17T20:05:00", "2024. 3. 17. 오후 8:05", "2024년 3월 17일 일요일"),
    ],
)
def test_dates_as_people_write_them(cell):
    assert read([("date", "name", *BOXES), (f'"{cell}"', "Ana", *HIGH)]) == [(MARCH, {"Ana": 300})]


def test_a_time_of_day_is_kept_and_a_date_with_no_year_is_none():
    assert when_in("3 maj 2024 8:05 pm", "day-first").at == datetime(2024, 5, 3, 20, 5)
    assert when_in("17 March", "day-first") is when_in("31/02/2024", "day-first") is None
