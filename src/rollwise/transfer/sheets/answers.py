"""What a person says about a sheet, and the questions that they may be asked."""

import codecs
import json
from collections.abc import Mapping
from typing import Literal, TypedDict

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import quote
from rollwise.text.messages import msg

DateOrder = Literal["day-first", "month-first", "year-first"]
Assumption = Literal[
    "one-game",
    "separate-games",
    "mended",
    "new",
    "empty-is-zero",
    "impossible-is-right",
    "sheet-is-right",
]
AnswerField = Literal["rules", "dates", "columns", "people", "assume"]
#: The answer for a cell that is to stand although the rules do not allow it.
ACCEPT = "accept"

_CHOICES: dict[Assumption, str] = {
    "one-game": msg("One game"),
    "separate-games": msg("Separate games"),
    "mended": msg("The same game, corrected"),
    "new": msg("Another game"),
}


class Answers(Struct, forbid_unknown_fields=True, frozen=True):
    rules: Json = {}
    dates: DateOrder | None = None
    encoding: str | None = None
    #: What a heading, a row's label or a tab means.
    columns: dict[str, str] = {}
    #: By a cell's address, such as "C5" or "March!C5": the text that it should have, or `ACCEPT`.
    cells: dict[str, str] = {}
    #: By a name in the sheet, who is meant.
    people: dict[str, str] = {}
    assume: list[Assumption] = []

    def as_text(self) -> str:
        """The JSON that `read_answers` takes."""
        return json.dumps(
            {key: getattr(self, key) for key in ("columns", "cells", "people", "assume")}
        )

    def either(self, yes: Assumption, no: Assumption, question: str) -> bool:
        """Which of two assumptions was made. Raises DoubtError if neither was."""
        if (yes in self.assume) == (no in self.assume):
            raise DoubtError(question, "assume", {each: _CHOICES[each] for each in (yes, no)})
        return yes in self.assume


def read_answers(text: str, rules: str, dates: DateOrder | None, encoding: str | None) -> Answers:
    """`text` is JSON, and `rules` a rule set's name or JSON. Raises UnreadableError."""
    try:
        answers = msgspec.json.decode(text or "{}", type=Answers)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        problem = msg("The request cannot be read: {cause}.", cause=str(error)[:100])
        raise UnreadableError(problem, field="answers") from error
    return replace(
        answers, rules=rules_in(rules), dates=dates, encoding=encoding and parse_encoding(encoding)
    )


def rules_in(text: str) -> Json:
    """From a rule set's name, or from JSON. Raises UnreadableError."""
    if not text.startswith("{"):
        return {"rules": text} if text else {}
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(msg("The rules are not a JSON object."), field="rules") from error


def parse_encoding(name: str) -> str:
    """Raises UnreadableError."""
    try:
        b"text".decode(name, "replace")
    except (LookupError, ValueError) as error:
        problem = msg("There is no encoding called {name}. Try utf-8 or cp1252.", name=quote(name))
        raise UnreadableError(problem, field="encoding") from error
    return {"utf-8": "utf-8-sig"}.get(codecs.lookup(name).name, name)


class Choice(TypedDict):
    value: str
    title: str


class Question(TypedDict):
    text: str
    #: The field of `Answers` that settles it.
    field: AnswerField
    #: For `columns` and `people`, the heading or the name that the answer is about.
    about: str
    choices: list[Choice]


class DoubtError(UnreadableError):
    """The sheet can be read in more than one way, or in none, unless a person says more."""

    def __init__(
        self,
        text: str,
        field: AnswerField,
        choices: Mapping[str, str] | None = None,
        about: str = "",
    ) -> None:
        super().__init__(text, field=field)
        offered = [Choice(value=value, title=title) for value, title in (choices or {}).items()]
        self.question = Question(text=text, field=field, about=about, choices=offered)
