"""Reading a request into an operation's arguments, in the same way for the server and the app."""

import json
import re
from collections.abc import Mapping
from functools import cache
from inspect import Parameter
from typing import Any

import msgspec

from rollwise.api.errors import BadBodyError
from rollwise.api.operation import Operation, Place, Unchecked, is_marked
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote
from rollwise.text.messages import msg

NOT_AN_OBJECT = msg("The body must be a JSON object, sent with Content-Type: application/json.")


def arguments(
    operation: Operation, path: Mapping[str, str], query: Mapping[str, str], body: bytes | str
) -> dict[str, Any]:
    """All but the caller and any upload. Raises UnreadableError or BadBodyError."""
    given: dict[Place, object] = {"path": path, "query": query}
    if operation.parameters_in("body"):
        given["body"] = _parsed(body)
    found: dict[str, Any] = {}
    for place, values in given.items():
        try:
            # A path and a query are text, so there "3" is a number. In a body it is not.
            read = msgspec.convert(values, _struct(operation, place), strict=place == "body")
        except (msgspec.ValidationError, UnicodeError) as error:
            raise _unreadable(str(error)) from error
        found |= msgspec.structs.asdict(read)
    return found


def struct_of(name: str, parameters: list[Parameter], is_body: bool) -> type[msgspec.Struct]:
    """Parameters as the fields of a type. A body may hold no other keys, though a query may."""
    fields: list[Any] = [
        (each.name, each.annotation, *([] if each.default is each.empty else [each.default]))
        for each in parameters
    ]
    return msgspec.defstruct(name, fields, kw_only=True, forbid_unknown_fields=is_body)


@cache
def _struct(operation: Operation, place: Place) -> type[msgspec.Struct]:
    checked = [
        each.replace(annotation=Any) if is_marked(each, Unchecked) else each
        for each in operation.parameters_in(place)
    ]
    return struct_of(operation.name, checked, place == "body")


def _parsed(body: bytes | str) -> object:
    try:
        parsed = json.loads(body) if body else None
    except json.JSONDecodeError as error:
        raise UnreadableError(msg("The body is not JSON: {cause}.", cause=error.msg)) from error
    except RecursionError as error:
        raise BadBodyError(msg("The body is nested too deep to be read.")) from error
    except UnicodeDecodeError as error:
        raise BadBodyError(msg("The body is not UTF-8 text.")) from error
    except ValueError as error:
        raise BadBodyError(msg("The body has a number with too many digits to be read.")) from error
    if not isinstance(parsed, dict | None):
        raise UnreadableError(NOT_AN_OBJECT)
    return parsed or {}


def _unreadable(problem: str) -> UnreadableError:
    """The refusal for one of msgspec's sentences, such as "Expected `str` - at `$.seats[1]`"."""
    if stray := re.fullmatch(r"Object contains unknown field `(.*?)`( - at .*)?", problem, re.S):
        return UnreadableError(msg("This request has no key {key}.", key=quote(stray[1])))
    cause, _, at = problem.rpartition(" - at `$")
    if not cause:
        return UnreadableError(msg("The request cannot be read: {cause}.", cause=problem))
    field = ".".join(re.findall(r"\w+", at))
    # The sentence repeats a word that is not one of the choices, however long that is.
    cause = cause if len(cause) < 100 else "Invalid value"
    return UnreadableError(msg("{where}: {cause}.", where=quote(field), cause=cause), field=field)
