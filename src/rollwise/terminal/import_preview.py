"""Showing what an import will do, and letting a person at a terminal say more about a sheet."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote, tidy
from rollwise.match.details import day_played
from rollwise.match.seats import name_key
from rollwise.terminal.console import FAINT, WARNING, heading, line, say, show, wrapped
from rollwise.terminal.keyboard import confirm, is_no, is_yes, read_line, yes_or_no
from rollwise.terminal.streams import print_error
from rollwise.text.messages import COLON, joined, listed, msg
from rollwise.transfer.import_report import ImportedGame, ImportProblem, ImportReport
from rollwise.transfer.sheets.answers import Answers, Assumption, Question
from rollwise.transfer.sheets.grid import is_address
from rollwise.transfer.sheets.headings import MEANINGS
from rollwise.transfer.sheets.names import SheetPerson

_MOST_SHOWN = 40
_FLAGS = {
    "rules": "--rules",
    "dates": "--dates",
    "columns": "--column",
    "people": "--person",
    "assume": "--assume",
}


def tell(report: ImportReport, is_asking: bool = False) -> None:
    """`is_asking` is for a prompt, where an answer is typed without its flag."""
    if report["dry_run"]:
        _list(msg("Games"), [_game(game) for game in report["games"]])
        _list(msg("People"), [_person(each) for each in report["people"]])
        for each in report["renames"]:
            say(msg("{was} becomes {name}.", was=each["was"], name=each["name"]))
    _list(msg("Passed over"), [each["text"] for each in report["unused"]])
    for problem in report["problems"][: _MOST_SHOWN if is_asking else None]:
        cell = problem["cell"] and f" [{problem['cell']}]"
        show(*wrapped(line((problem["text"], WARNING * problem["left_out"]), (cell or "", FAINT))))
    restore = msg("To bring deleted games back, add --restore.") if report["restorable"] else None
    say(joined([report["sentence"], restore]))
    for flag, answer, effect in _hints(report, is_asking):
        say(answer if is_asking else f"{flag} {answer}", COLON, effect, style=FAINT)


def _list(title: str, items: list[str]) -> None:
    if items:
        show(heading(title))
        for item in [*items[:_MOST_SHOWN], *["…"] * (len(items) > _MOST_SHOWN)]:
            show(*wrapped(item, lead="  "))


def _game(game: ImportedGame) -> str:
    scores = joined(map(joined, zip(game["seats"], game["scores"], strict=True)), ", ")
    return joined([game["change"], day_played(game["started"]), game["title"], scores], "  ")


def _person(person: SheetPerson) -> str:
    written, name = person["written"], person["name"]
    if name_key(written) != name_key(name):
        return msg("{was} becomes {name}.", was=written, name=name)
    if near := person["near"]:
        return msg("{name}: new, unless this is {other}", name=name, other=near)
    return (
        msg("{name}: known here", name=name) if person["known"] else msg("{name}: new", name=name)
    )


def _hints(report: ImportReport, is_asking: bool) -> list[tuple[str, str, str]]:
    """The answers that could help with this report: each one's flag, its text and its effect."""
    first: dict[str, ImportProblem] = {each["kind"]: each for each in reversed(report["problems"])}
    cell = next((p["cell"] for p in report["problems"] if p["cell"] and p["left_out"]), None)
    unknown = [each["name"] for each in report["unused"] if each["reason"] == "unknown"]
    hints: list[tuple[str, str, str]] = []
    if cell:
        hints.append(("--cell", f"{cell}=…", msg("correct a cell")))
    if (impossible := first.get("impossible")) and impossible["box"] and impossible["cell"]:
        cell = impossible["cell"]
        hints.append(("--cell", f"{cell}=accept", msg("let it stand, and keep the game's totals")))
    if "unfinished" in first:
        hints.append(("--assume", "empty-is-zero", msg("count every empty box as 0")))
    if "kept" in first:
        hints.append(("--assume", "sheet-is-right", msg("replace what was entered in Rollwise")))
    if unknown:
        hints.append(("--column", f'"{unknown[0]}=total"', msg("say what a heading means")))
    if is_asking and report["people"]:
        hints.append(("--person", f"{report['people'][0]['written']}=…", msg("say who is meant")))
    return hints


def refusal(report: ImportReport, question: Question) -> UnreadableError:
    """A doubt as an error, with the flags that settle it."""
    field, values = question["field"], [each["value"] for each in question["choices"]]
    if field == "rules" and len(values) > 3:
        values = ["SET", "FILE.toml"]
    elif question["about"]:
        values = [f'"{question["about"]}={each}"' for each in values or ["NAME"]]
    flags = [f"{_FLAGS[field]} {each}" for each in values]
    is_unknown = any(each["reason"] == "unknown" for each in report["unused"])
    flags += ["--column HEADING=MEANING"] * (is_unknown and field in ("rules", "columns"))
    fix = msg("Add {flags}.", flags=listed(flags, "or")) if flags else None
    return UnreadableError(joined([question["text"], fix], "\n"))


def agreed(look: Callable[[Answers], ImportReport], answers: Answers) -> Answers | None:
    """Show a preview until the person says yes or no. Their answers, or None for no."""
    report, asked = look(answers), set[str]()
    while True:
        near = [each for each in report["people"] if each["near"] and each["written"] not in asked]
        if question := report["question"]:
            typed = _ask(question)
        elif near:
            asked.add(written := near[0]["written"])
            prompt = msg(
                "Is {name} the same person as {other}?", name=written, other=near[0]["near"]
            )
            if not confirm(prompt):
                continue
            typed = f"{written}={near[0]['near']}"
        elif not _is_worth_a_look(report):
            return answers
        else:
            tell(report, is_asking=report["kind"] == "sheet")
            if is_yes(typed := read_line(yes_or_no(msg("Import it?"))) or ""):
                return answers
        if not typed or is_no(typed) or report["kind"] != "sheet":
            return None
        try:
            report = look(more := _with(answers, typed, report))
            answers = more
        except UnreadableError as error:
            print_error(error.message)


def _is_worth_a_look(report: ImportReport) -> bool:
    changes = [
        game for game in report["games"] if game["outcome"] not in ("stays deleted", "known")
    ]
    return bool(changes or report["renames"] or (report["kind"] == "sheet" and report["problems"]))


def _ask(question: Question) -> str:
    show(*wrapped((question["text"], "bold")))
    choices = dict(enumerate(question["choices"], start=1))
    for number, choice in choices.items():
        say(f"  {number}  ", choice["title"])
    if question["field"] in ("rules", "columns") and not question["about"]:
        say(
            msg("To say what a heading means, type HEADING=MEANING, such as 3er=threes."),
            style=FAINT,
        )
    return read_line(line("> ", style="bold")) or ""


def _with(answers: Answers, typed: str, report: ImportReport) -> Answers:
    """The answers with one more: a choice, an assumption, or KEY=VALUE. Raises UnreadableError."""
    key, _, value = (part.strip(' "') for part in typed.rpartition("="))
    people = [name_key(each["written"]) for each in report["people"]]
    is_person = name_key(key) in people and tidy(value) not in MEANINGS
    field: Any = "cells" if is_address(key) else "people" if is_person else "columns"
    if not key and (question := report["question"]):
        choices = {str(at): each["value"] for at, each in enumerate(question["choices"], start=1)}
        field, key, value = question["field"], question["about"], choices.get(value, value)
        if field != "people" and value not in choices.values():
            raise UnreadableError(msg("{given} is not one of the choices.", given=quote(typed)))
    elif not key:
        field, value = "assume", tidy(value)
        if value not in get_args(Assumption):
            raise UnreadableError(msg("Type y, n, or a correction such as C5=12."))
    if field == "dates":
        return replace(answers, dates=value)
    if field == "assume":
        return replace(answers, assume=[*answers.assume, value])
    key = "rules" if field == "rules" else key
    return replace(answers, **{field: getattr(answers, field) | {key: value}})
