"""What can go wrong with things that are kept."""

from rollwise.games.errors import RollwiseError


class NoSuchTableError(RollwiseError, LookupError):
    """An id that names no game."""


class StorageError(RollwiseError):
    """The database or a folder cannot be used. What was already kept is untouched."""


class DamagedGameError(StorageError):
    """One game that cannot be read, in a database that is otherwise sound."""

    def __init__(self, id: str, cause: object) -> None:
        self.id = id
        super().__init__(
            f"The history is damaged (game {id}: {str(cause).rstrip('.')}). The other games are "
            f"not affected. Restore a backup, or drop this one with rollwise delete {id}."
        )
