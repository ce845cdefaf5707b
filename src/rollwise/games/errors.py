"""What can go wrong. Every message is fit to show to a player as it stands."""


class RollwiseError(Exception):
    """Any failure that Rollwise can explain."""


class UnreadableError(RollwiseError, ValueError):
    """Input that means nothing: a typo, a value out of range, a damaged file."""


class IllegalMoveError(RollwiseError, ValueError):
    """A move that the rules do not allow in this position."""


class StaleVersionError(RollwiseError):
    """A move made on a position that somebody else has since moved on from."""
