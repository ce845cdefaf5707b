"""Each language's catalogue, and choosing one."""

import re
from datetime import datetime
from string import Formatter

import polib
import pytest
from babel.messages.pofile import read_po

from rollwise import Pig, UnreadableError, Yacht, score
from rollwise.coach.review import review
from rollwise.coach.wording import percent
from rollwise.games import new_game
from rollwise.games.pad.yacht import YachtPad
from rollwise.games.pad.yacht_entry import parse_entry
from rollwise.games.yacht.box_names import is_box_name, parse_box
from rollwise.games.yacht.moves import Keep, Score, Strike
from rollwise.games.yacht.titles import box_to_type
from rollwise.match.dice import SeededDice
from rollwise.match.log import Match
from rollwise.match.seats import Seat, seated
from rollwise.tables.room import USUAL_SEATS
from rollwise.terminal.console import wrapped
from rollwise.terminal.language import chosen_language, without_flag
from rollwise.terminal.own_words import ENTRY_WORDS, MOVE_WORDS, in_english
from rollwise.text.languages import catalogues, first_known
from rollwise.text.messages import COLON, figure, in_words, joined, language, msg, plural
from rollwise.transfer.sheets.rule_sets import rule_set_called, rule_set_of
from scripts.translations import FOLDER, template


@pytest.fixture
def speak():
    token = language.set(None)
    yield lambda tag: language.set(catalogues()[tag])
    language.reset(token)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    """With their formats, except a date's, which a language sets in its own order."""
    found = Formatter().parse(text)
    return {(name, "" if "%Y" in spec else spec) for _, name, spec, _ in found if name}


@pytest.mark.parametrize("tag", catalogues())
def test_every_message_is_translated_with_its_own_placeholders(tag):
    """`python scripts/translations.py` adds what is missing, and compiles the .mo file."""
    file_name = tag.replace("-", "_")
    with (FOLDER / f"{file_name}.po").open("rb") as file:
        by_babel = {each.id: each for each in read_po(file, file_name) if each.id}
    ours, wrong = catalogues()[tag], []
    assert by_babel.keys() == {each.id for each in template() if each.id}
    for english, message in by_babel.items():
        texts = forms(message.string)
        wanted = placeholders(forms(english)[-1]) | placeholders(forms(english)[0])
        # A form for one may spell its number out.
        optional = {each for each in wanted if each[0] == "count" and message.pluralizable}
        fits = all(text and placeholders(text) | optional == wanted for text in texts)
        if message.pluralizable:
            compiled = {ours.ngettext(*english, count) for count in range(200)}
        else:
            compiled = {ours.gettext(english)}
        if not fits or not compiled <= set(texts) or message.fuzzy:
            wrong.append(english)
    assert wrong == []


def test_numbers_dates_and_plurals_follow_the_language(speak):
    speak("de")
    assert in_words(percent(0.6023)) == "60,2\xa0%"
    assert in_words(msg("{when:%Y-%m-%d}", when=datetime(2026, 1, 31))) == "31.01.2026"
    assert [in_words(plural("{count} point", "{count} points", n)) for n in (1, 2)] == [
        "1 Punkt",
        "2 Punkte",
    ]
    assert in_words(msg("{player} wins!", player="1.5")).startswith("1.5")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("민준이(가) 서아을(를)", "민준이 서아를"),
        ("Ana은(는) Ben과(와)", "Ana는 Ben과"),
        ("'서울'(으)로 3(으)로 2(으)로", "'서울'로 3으로 2로"),
    ],
)
def test_a_korean_particle_suits_the_word_before_it(written, said):
    assert catalogues()["ko"].finish(written) == said


def test_every_korean_particle_after_a_name_is_one_that_gets_chosen():
    with (FOLDER / "ko.po").open("rb") as file:
        texts = [text for each in read_po(file) if each.id for text in forms(each.string)]
    # Once a name is filled in, no second form may be left in brackets.
    finished = (catalogues()["ko"].finish(re.sub(r"{.*?}", "민준", text)) for text in texts)
    assert [text for text in finished if re.search(r"\([이가은는을를과와으]\)", text)] == []
    one_form = r"{(name|players?|by|old|new|known|rival)}[이가은는을를과와으로](?!\()"
    assert [text for text in texts if re.search(one_form, text)] == []


def test_a_korean_move_is_a_noun_that_any_particle_can_follow(speak):
    speak("ko")
    moves = [Score("ones"), Strike("ones"), Keep((3, 3)), Keep(())]
    took_back = "{player} took back the choice to {move}."
    assert [in_words(msg(took_back, player="Åsa", move=move.words)) for move in moves] == [
        "Åsa가 에이스 기록을 물렀어요.",
        "Åsa가 에이스 0점 기록을 물렀어요.",
        "Åsa가 3 3 킵을 물렀어요.",
        "Åsa가 다섯 개 다시 굴리기를 물렀어요.",
    ]


@pytest.mark.parametrize(
    ("name", "said"),
    [("Ana", "d’Ana"), ("Émile", "d’Émile"), ("Åsa", "d’Åsa"), ("Ben", "de Ben"), ("7", "de 7")],
)
def test_french_drops_an_e_before_a_vowel(name, said, speak):
    speak("fr")
    assert in_words(msg("It is {name}'s turn.", name=name)) == f"C’est au tour {said}."


def test_french_counts_zero_as_one_and_groups_digits(speak):
    speak("fr")
    games = [in_words(plural("{count:,} game", "{count:,} games", n)) for n in (0, 1, 2, 1200)]
    assert games == ["0 partie", "1 partie", "2 parties", "1\xa0200 parties"]
    assert in_words(percent(0.6023)) == "60,2\xa0%"


def test_french_never_starts_a_line_with_a_sign_nor_puts_de_before_a_vowel():
    for entry in polib.pofile(str(FOLDER / "fr.po")):
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert not re.search(
                r" [:;!»]|« |\b(de|que) \{(name|player|owner|best|played|move)\}", text, re.I
            )


@pytest.mark.parametrize(
    ("cost", "said"),
    [(0.43, "0,43 point"), (1.99, "1,99 point"), (2, "2,00 points"), (10.5, "10,50 points")],
)
def test_french_keeps_the_singular_below_two(cost, said, speak):
    speak("fr")
    assert in_words(msg("{points} points", points=figure(cost, ".2f"))) == said


@pytest.mark.parametrize("tag", catalogues())
def test_a_languages_own_word_means_one_thing_at_each_prompt(tag, speak):
    speak(tag)
    commands = "hint", "undo", "review", "rules", "help", "quit"
    for wanted in [*commands, *MOVE_WORDS], [*commands, *ENTRY_WORDS, "mend", "again"]:
        for english in wanted:
            for word in in_words(msg(f"words for {english}")).split(", "):
                assert in_english(f"{word.capitalize()} 3 3", wanted) == f"{english} 3 3"
                assert not is_box_name(Yacht("maxi").ruleset, word)


def test_only_python_makes_the_french_point_agree():
    assert "point(s)" not in catalogues()["fr"].for_the_page()


def test_french_does_not_take_the_holes_for_a_decimal(speak):
    race = new_game("race")
    speak("fr")
    assert in_words(race.rule_notes) == ["20 cases", "trous 7 et 14"]
    assert race.variant == "20 blocks, holes 7,14"


def test_french_has_a_space_before_a_colon_that_joins_two_messages(speak):
    said = joined([msg("Total"), None, 5], COLON)
    speak("fr")
    assert (said, in_words(said)) == ("Total: 5", "Total\xa0: 5")


def test_a_review_calls_a_bot_by_its_name_in_the_readers_language(speak):
    match = Match(Pig(goal=10), seated([Seat("Ana"), Seat(bot="easy")]), SeededDice(1))
    speak("fr")
    assert "Ordi" in in_words(review(match).seats[1].sentence())


def test_yams_is_a_name_for_the_yahtzee_rules():
    assert new_game("Yams").rules == Yacht("yams").rules == {"rules": "yahtzee"}
    assert rule_set_called("Yam's 2024") == "yahtzee"
    sheet = "As,Deux,Trois,Quatre,Cinq,Six,Brelan,Carré,Full,Petite suite,Grande suite,Yams,Chance"
    assert rule_set_of(frozenset(sheet.split(",")), "") == "yahtzee"


@pytest.mark.parametrize(
    ("typed", "rules", "box"),
    [
        ("Dreierpasch", "kniffel", "three-of-a-kind"),
        ("große Straße", "kniffel", "large-straight"),
        ("GROSSE STRASSE", "classic", "big-straight"),
        ("Fuenfer", "kniffel", "fives"),
        ("Kåk", "yatzy", "full-house"),
        ("kak", "kniffel", "full-house"),
        ("tva par", "yatzy", "two-pairs"),
        ("carre", "yahtzee", "four-of-a-kind"),
        ("les 3", "yahtzee", "threes"),
        ("Yams", "yahtzee", "yahtzee"),
        ("Yams", "classic", "yacht"),
        ("Yams", "maxi", "maxi-yatzy"),
        ("풀하우스", "clubhouse", "full-house"),
    ],
)
def test_a_box_is_known_by_its_name_in_any_language(typed, rules, box):
    game = Yacht(rules)
    assert parse_box(game.ruleset, typed) == box
    assert game.parse_move(typed) == game.parse_move(f"score {typed}") == f"score {box}"


@pytest.mark.parametrize("typed", ["stryk ettor", "streichen Einser"])
def test_after_a_verb_that_is_unknown_the_box_is_still_understood(typed):
    game = Yacht("yatzy")
    for read in game.parse_move, lambda text: parse_box(game.ruleset, text):
        with pytest.raises(UnreadableError, match=r"Did you mean (score )?ones\?"):
            read(typed)


def test_a_word_that_fits_two_boxes_lists_them():
    with pytest.raises(UnreadableError, match="could be small-straight or large-straight"):
        score("12345", "Straße", "kniffel")


@pytest.mark.parametrize("tag", catalogues())
@pytest.mark.parametrize("rules", Yacht.rule_sets)
def test_what_a_card_shows_can_be_typed(tag, rules, speak):
    speak(tag)
    ruleset = Yacht(rules).ruleset
    for box in ruleset.boxes:
        assert parse_box(ruleset, re.sub("\xad", "", in_words(box.title))) == box.name
        assert parse_box(ruleset, box_to_type(box.name)) == box.name


def test_the_flag_comes_before_the_variable_and_that_before_the_locale(monkeypatch):
    assert without_flag(["play", "--lang", "de", "pig"]) == (["play", "pig"], "de")
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", "sv_SE.UTF-8")
    monkeypatch.setenv("ROLLWISE_LANG", "")
    assert chosen_language(None).tag == "sv"
    monkeypatch.setenv("ROLLWISE_LANG", "ko")
    assert (chosen_language(None).tag, chosen_language("de").tag, chosen_language("en")) == (
        "ko",
        "de",
        None,
    )
    assert first_known(["it-CH", "de-AT", "en"]).tag == "de"
    with pytest.raises(UnreadableError, match="Choose en, de"):
        chosen_language("it")


def test_a_terminal_keeps_a_number_and_its_percent_sign_on_one_line():
    rows = wrapped("Nur zu 15\xa0% besser", 10)
    assert [row.plain.split() for row in rows] == [["Nur", "zu"], ["15", "%"], ["besser"]]


def test_a_persons_default_name_stays_and_a_bots_follows_the_reader(speak):
    speak("sv")
    names = [seat.label for seat in seated([*USUAL_SEATS, Seat(bot="easy")])]
    speak("ko")
    assert in_words(names) == ["Spelare", "컴퓨터", "컴퓨터 2"]


@pytest.mark.parametrize(
    ("tag", "typed", "said"),
    [
        ("de", "Straße", "kann Kleine Straße oder Große Straße heißen"),
        ("de", "Dreierpash", "Meinst du Dreierpasch?"),
        ("sv", "fyra", "kan betyda fyror eller fyrtal"),
        ("fr", "suite", "peut désigner Petite suite ou Grande suite"),
        ("ko", "xyz", "에이스, 듀스"),
    ],
)
def test_a_refusal_names_boxes_in_the_readers_words(tag, typed, said, speak):
    speak(tag)
    with pytest.raises(UnreadableError) as caught:
        parse_box(Yacht("kniffel").ruleset, typed)
    assert said in in_words(caught.value.message)


@pytest.mark.parametrize("tag", catalogues())
def test_the_examples_in_the_help_mean_the_same_in_every_language(tag, speak):
    speak(tag)
    game = Yacht("yahtzee")
    for example in YachtPad.move_help:
        typed = in_words(example).lower()
        assert parse_entry(game.ruleset, typed) == parse_entry(game.ruleset, example)
    for example in game.move_help:
        assert game.parse_move(in_words(example)) == game.parse_move(example)
