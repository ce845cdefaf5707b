"""What can go wrong with things that are kept."""

from rollwise.games.errors import RollwiseError


class NoSuchTableError(RollwiseError, LookupError):
    """An id that names no game."""


class StorageError(RollwiseError):
    """The database or a folder cannot be used. What was already kept is untouched."""
