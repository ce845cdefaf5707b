"""Everything that a player reads is a message, which a catalogue can translate."""

import ast
import copy
import pickle
import re
from functools import cache
from string import Formatter

import pytest

from rollwise import Pig, Race, RollwiseError, UnreadableError, Yacht
from rollwise.coach import coach_for
from rollwise.coach.review import review
from rollwise.match import Event, Match, Seat
from rollwise.match.export import dumps, loads
from rollwise.text.messages import Message, in_words, joined, listed, msg, plural
from tests.coach.playing import played
from tests.templates import calls_in_scope, is_literal, name_of, templates_of, trees

#: Where each parser takes the phrase that names its input.
WHAT_AT = {"parse_number": 3, "parse_word": 2, "me_and_them": 1} | dict.fromkeys(
    ["short", "few", "as_word", "parse_list", "parse_flag", "parse_hash", "options_given"], 1
)


@cache
def error_classes():
    nodes = (node for tree in trees().values() for node in ast.walk(tree))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    found = {"RollwiseError"}
    while more := {each.name for each in classes if found & set(map(name_of, each.bases))} - found:
        found |= more
    return found


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def names_given(keyword, assigned):
    """A keyword's name, or for `**values`, the keys of the dictionary assigned to that name."""
    match assigned[name_of(keyword.value)]:
        case [ast.Dict(keys)] if keyword.arg is None:
            return [getattr(key, "value", None) for key in keys]
    return [keyword.arg]


def bad_templates(tree):
    """The lines where a template is no literal, or does not match the values that it is given."""
    for call, assigned in calls_in_scope(tree, {"msg", "plural"}):
        forms = templates_of(call)
        given = {name for keyword in call.keywords for name in names_given(keyword, assigned)}
        implied = {"count"} if len(forms) == 2 else set()
        if not all(
            is_literal(form) and placeholders(form.value) | implied == given | implied
            for form in forms
        ):
            yield call.lineno


def is_plain_text(node, assigned, seen=()):
    """Whether an expression may give words that are not a message. A flag is not a word."""
    match node:
        case ast.Constant(str(text)):
            return bool(re.search("[A-Za-z]", text)) and not text.startswith("--")
        case ast.JoinedStr() | ast.BinOp(op=ast.Add() | ast.Mod()):
            return True
        case ast.Call(ast.Name("str") | ast.Attribute(attr="format" | "join" | "capitalize")):
            return True
        case ast.IfExp(_, one, other) | ast.BoolOp(_, [one, other]):
            return is_plain_text(one, assigned, seen) or is_plain_text(other, assigned, seen)
        case ast.Name(name) if name not in seen:
            return any(is_plain_text(value, assigned, (*seen, name)) for value in assigned[name])
    return False


def plain_errors(tree):
    """The lines where an error, or the `what` of a parser, is given plain text."""
    for call, assigned in calls_in_scope(tree, {*error_classes(), *WHAT_AT}):
        at = WHAT_AT.get(name_of(call.func), 0)
        if any(is_plain_text(text, assigned) for text in call.args[at : at + 1]):
            yield call.lineno


def faults(check, skip=()):
    files = {path: tree for path, tree in trees().items() if not path.startswith(skip)}
    return [f"{path}:{line}" for path, tree in files.items() for line in sorted(set(check(tree)))]


def test_every_template_is_a_literal_that_matches_its_values():
    assert faults(bad_templates) == []


def test_no_error_for_a_player_is_plain_text():
    assert faults(plain_errors, skip="lab/") == []


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (bad_templates, "msg(text)"),
        (bad_templates, "msg(f'{name} won.')"),
        (bad_templates, "msg('{name} won.')"),
        (bad_templates, "msg('You won.', name=name)"),
        (bad_templates, "msg('{name} won.', **values)"),
        (bad_templates, "def f():\n values = {'who': 1}\n msg('{name} won.', **values)"),
        (bad_templates, "plural('One {a}', '{count} {b}', 2, a=1)"),
        (plain_errors, "raise UnreadableError('No.')"),
        (plain_errors, "raise OutOfDiceError(msg('No.') + why)"),
        (plain_errors, "def f():\n text = f'No {x}.'\n raise IllegalMoveError(text)"),
        (plain_errors, "NO = 'No.'\ndef f(): raise RollwiseError(NO if x else msg('Yes.'))"),
        (plain_errors, "parse_number(typed, 1, 6, 'The die')"),
    ],
)
def test_those_checks_can_fail(check, source):
    assert list(check(ast.parse(source)))


#: JSON keys whose values are for programs.
IDS = {"game", "variant", "unit", "move", "best", "grade", "name", "box", "joker", "kind"}


def untranslated(said):
    """The texts, in any nesting of lists and dictionaries, that keep some English."""
    match said := in_words(said):
        case dict():
            return untranslated([value for key, value in said.items() if key not in IDS])
        case list():
            return [text for each in said for text in untranslated(each)]
        case str() if re.search("[A-Za-z]", re.sub(r"\b(Ana|Bo|Cy)\b", "", said)):
            return [said]
    return []


GAMES = [
    Pig(goal=40),
    Pig(goal=30, seats=3),
    Pig(goal=30, wipeout=True),
    Race(length=12),
    Yacht(),
    Yacht("yatzy"),
    Yacht("yahtzee", joker="free", points={"full-house": 30}, five_alike_house=True),
    Yacht(seats=2),
    Yacht(seats=3),
]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_all_that_a_game_and_its_coach_say_is_translated(game, dotted):
    coach = coach_for(game)
    match = played(game, ["easy", None, "best"], 1, away_from=20)
    said = [game.title, game.pitch, game.heading, game.rule_notes, game.move_help, match.result]
    said += [game.how_to_play(), review(match).as_json()]
    said += [match.tell(version) for version in range(match.version + 1)]
    for step in match.steps:
        said += [game.scene(step.after, step), coach.advise(step.before).as_json()]
        said += [game.caution(step.before, move) for move in game.legal_moves(step.before)]
    said.append(review(played(game, [None] * 3, 2, most=25)).as_json())
    assert untranslated(said) == []


def test_a_refusal_is_translated_with_the_file_that_holds_it(dotted):
    match = Match(Yacht(), [Seat("Ana")])
    for move, dice in [("roll", "33355"), ("score fh", ""), ("roll", "11111"), ("score 1s", "")]:
        match.play(move, dice)
    with pytest.raises(UnreadableError, match="event 4: Full house is already") as caught:
        loads(dumps(match).replace("score ones", "score full-house"))
    assert untranslated(caught.value.message) == []
    match.apply(match.undo_event())
    for kind in ("join", "leave", "away", "back", "rematch"):
        match.apply(Event(kind, 0))
    assert untranslated([match.tell(version) for version in range(match.version + 1)]) == []


def test_glued_text_is_found_untranslated(dotted):
    won = msg("{player} wins!", player="Ana")
    assert untranslated([won, f"{won}"]) == ["Ana wins!"]


def test_a_players_text_is_never_a_template(dotted):
    said = joined([msg("{player} wins!", player="{count} {0}"), listed(["{", "}"])])
    assert in_words(said) == "{count} {0} ····! { ··· }"


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
)
def test_messages_and_errors_survive_copying(clone, dotted):
    said = joined([msg("Best move."), plural("{count} point", "{count} points", 1)])
    assert (type(clone(said)), clone(said)) == (Message, "Best move. 1 point")
    assert in_words(clone(said)) == "···· ····. 1 ·····"

    with pytest.raises(RollwiseError) as caught:
        Yacht(points={"yacht": 999})
    error = clone(caught.value)
    assert (type(error), error.field) == (UnreadableError, "points.yacht")
    assert (str(error), untranslated(error.message)) == (str(caught.value), [])

    found = review(played(Yacht(), [None], 3, most=12))
    assert in_words(clone(found).as_json()) == in_words(found.as_json()) != found.as_json()
