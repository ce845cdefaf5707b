"""How an operation is declared: as one `async` function, whose signature is its whole contract.

The first parameter is the `Caller`. Each of the others comes from the path if the path names it.
If not, it comes from the body of a POST, or from the query of any other method.
"""

import pkgutil
import re
from collections.abc import Callable, Coroutine, Sequence
from functools import cache, cached_property
from importlib import import_module
from inspect import Parameter, signature
from typing import (
    IO,
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    NotRequired,
    TypedDict,
    TypeVar,
    get_args,
)

from rollwise.api.caller import OnlineCaller, Queue, WorkerCaller
from rollwise.tables.requests import SeatRequestView

T = TypeVar("T")
Function = Callable[..., Coroutine[Any, Any, Any]]
F = TypeVar("F", bound=Function)

#: A parameter of a POST that is in the query, and not in the body.
InQuery = Annotated[T, "in the query"]
#: A parameter whose type the game checks later, so that a more basic refusal comes first.
Unchecked = Annotated[T, "unchecked"]
#: A parameter that takes the whole body, as a file.
Upload = Annotated[IO[bytes], "upload"]

Place = Literal["path", "query", "body", "upload"]


class File(NamedTuple, Generic[T]):
    """A result that is a file to save. `T` is the type of its JSON, or else `str`."""

    name: str
    content: IO[bytes]
    #: A sentence for each damaged game that the file lacks.
    left_out: Sequence[str] = ()


class Events(NamedTuple, Generic[T]):
    """A result that goes on: a table at each version `after` one, as the versions come."""

    id: str
    after: int | None
    pulse: bool


class Presence(TypedDict):
    """Comes between the `Events` of an online table: who is there, and what has been asked."""

    connected: list[int]
    requests: NotRequired[list[SeatRequestView]]


class Operation:
    """Used as a decorator, it declares the function that answers a route."""

    def __init__(
        self,
        route: str,
        *,
        who: Literal["anybody", "token"] = "anybody",
        status: int = 200,
        media_type: str = "application/json",
        cancellable: bool = False,
        largest: int | None = None,
        queue: Queue | None = None,
    ) -> None:
        self.method, self.path = route.split()
        #: Who may call it. What a token allows at a table is for `Player` to say.
        self.who = who
        self.status, self.media_type = status, media_type
        #: Whether the page withdraws it on leaving its screen, as it may be waiting for a solve.
        self.cancellable = cancellable
        #: The most bytes of its body, if that is more than usual.
        self.largest = largest
        #: Where it waits for a server's worker, if it takes a `WorkerCaller`.
        self.queue = queue

    def __call__(self, function: F) -> F:
        self.function: Function = function
        self.name = function.__name__
        declared = signature(function)
        caller, *self.parameters = declared.parameters.values()
        self.needs_server: bool = caller.annotation is OnlineCaller
        if (caller.annotation is WorkerCaller) != bool(self.queue):
            raise TypeError(f"{self.name} needs both a WorkerCaller and a queue, or neither.")
        self.result: Any = declared.return_annotation
        _declared.append(self)
        return function

    def parameters_in(self, place: Place) -> list[Parameter]:
        return self._by_place[place]

    @cached_property
    def _by_place(self) -> dict[Place, list[Parameter]]:
        return {
            place: [each for each in self.parameters if self._place_of(each) == place]
            for place in get_args(Place)
        }

    def _place_of(self, parameter: Parameter) -> Place:
        if f"{{{parameter.name}}}" in self.path:
            return "path"
        if is_marked(parameter, Upload):
            return "upload"
        return "query" if self.method != "POST" or is_marked(parameter, InQuery) else "body"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches the operation's paths, with a named group for each parameter."""
        return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path))


def is_marked(parameter: Parameter, mark: object) -> bool:
    return get_args(mark)[-1] in get_args(parameter.annotation)


_declared: list[Operation] = []


@cache
def every_operation() -> list[Operation]:
    """The operations of every module in `operations/`, by path."""
    package = import_module("rollwise.api.operations")
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    return sorted(_declared, key=lambda each: (each.path, each.method))
