"""Sentences for players. Each is a message and its values, so that it can be translated.

Write a whole sentence as one literal, and name its values: a translator must be able to reorder
them. A message reads as English wherever text is wanted, but `+`, `join` and f-strings make plain
text of it, which can no longer be translated. Nest messages instead.

>>> told = plural("{name} moved {count} block.", "{name} moved {count} blocks.", 2, name="Ana")
>>> told, told.values
('Ana moved 2 blocks.', {'name': 'Ana', 'count': 2})
"""

from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from functools import lru_cache
from numbers import Real
from string import Formatter
from typing import Any, Protocol, Self, TypeVar

T = TypeVar("T")


class Language(Protocol):
    """A catalogue of translations, such as gettext's."""

    #: As browsers and HTTP write it, such as de or pt-BR.
    tag: str

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, one: str, many: str, count: int, /) -> str: ...

    def number(self, english: str, /) -> str:
        """A number such as 1,234.5%, with the language's own signs."""

    def finish(self, sentence: str, /) -> str:
        """A finished sentence, in the forms that its values call for, as in Korean and French."""


#: The language of the person who is being answered. None is English.
language: ContextVar[Language | None] = ContextVar("language", default=None)


class Message(str):
    """English text that remembers what it was made from."""

    __slots__ = ("forms", "values")

    #: The template; or the templates for one and for many, between which `count` chooses.
    forms: tuple[str, ...]
    values: Mapping[str, Any]

    def __new__(cls, forms: tuple[str, ...], values: Mapping[str, Any]) -> Self:
        template = forms[0] if values.get("count") == 1 else forms[-1]
        message = super().__new__(cls, template.format_map(values))
        message.forms, message.values = forms, values
        return message

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.forms, self.values)


def msg(template: str, /, **values: object) -> Message:
    """A sentence or a phrase. The template is a literal, as for `str.format`."""
    return Message((template,), values)


#: What stands between a label and its text, and between clauses. French has a space before each.
COLON, SEMICOLON = msg(": "), msg("; ")


def plural(one: str, many: str, count: int, /, **values: object) -> Message:
    """A message whose form depends on a number, which its templates call `count`."""
    return Message((one, many), {**values, "count": count})


def figure(value: float, spec: str) -> Message:
    """A number by itself, formatted as for `format`, which a language may write in its own way."""
    return Message((f"{{_0:{spec}}}",), {"_0": value})


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them: "a, b and c", or with "or" for `last`."""
    *others, final = list(items) or [""]
    if not others:
        return final if isinstance(final, str) else str(final)
    if last == "or":
        return msg("{others} or {last}", others=joined(others, ", "), last=final)
    return msg("{others} and {last}", others=joined(others, ", "), last=final)


def joined(parts: Iterable[object], separator: str = " ") -> Message:
    """Sentences or items one after another. Empty ones and None are left out."""
    values = {f"_{at}": part for at, part in enumerate(parts) if part not in ("", None)}
    places = [f"{{{name}}}" for name in values]
    if isinstance(separator, Message):
        return Message(("{_between}".join(places),), {**values, "_between": separator})
    return Message((separator.join(places),), values)


def in_words(value: T) -> T:
    """A message, or JSON that holds some, in the reader's language. Only a front end calls this."""
    reader = language.get()
    return value if reader is None else _translated(value, reader)


def _translated(value: Any, reader: Language) -> Any:
    match value:
        case Message(forms=(one, many)):
            template = reader.ngettext(one, many, value.values["count"])
        case Message(forms=(template,)):
            template = reader.gettext(template) if _has_words(template) else template
        case dict():
            return {key: _translated(item, reader) for key, item in value.items()}
        case list() | tuple():
            return [_translated(item, reader) for item in value]
        case _:
            return value
    filled = ""
    for text, name, spec, _ in _parsed(template):
        filled += text
        if name is not None:
            given = value.values[name]
            shown = format(_translated(given, reader), spec or "")
            filled += reader.number(shown) if isinstance(given, Real) else shown
    return reader.finish(filled)


@lru_cache(4096)
def _parsed(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))


def _has_words(template: str) -> bool:
    """False for the templates of `joined` and `figure`, which have nothing to translate."""
    return bool(template) and not template.startswith("{_")
