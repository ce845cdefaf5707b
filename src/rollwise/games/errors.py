"""What can go wrong. Every message is fit to show to a player as it stands."""

from collections.abc import Iterator
from contextlib import contextmanager


class RollwiseError(Exception):
    """Any failure that Rollwise can explain."""

    @property
    def message(self) -> str:
        """The same text as `str(error)`, but still a Message, so that it can be translated."""
        match self.args:
            case [str(message)]:
                return message
        return str(self)

    def __reduce__(self) -> tuple[object, ...]:
        """For `pickle`, which would otherwise pass the message to a subclass's own `__init__`."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class UnreadableError(RollwiseError, ValueError):
    """Input that means nothing: a typo, a value out of range, a damaged file."""

    def __init__(self, *args: object, field: str | None = None) -> None:
        super().__init__(*args)
        #: The input at fault, if one is known: an option's name, or a path such as "points.yacht".
        #: The message never names it, so that each front end can point to it in its own way.
        self.field = field


class IllegalMoveError(RollwiseError, ValueError):
    """A move that the rules do not allow in this position."""


class StaleVersionError(RollwiseError):
    """A move that came too late: somebody else changed the game first."""


@contextmanager
def about(field: str) -> Iterator[None]:
    """Set `field` on any UnreadableError raised within, unless it has one already."""
    try:
        yield
    except UnreadableError as error:
        error.field = error.field or field
        raise
