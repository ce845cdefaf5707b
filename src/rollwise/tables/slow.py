"""How long a slow table waits, in seconds. docs/reference/friends.md states these times."""

DAY = 24 * 3600.0
#: For a move, before the others may hand the seat to a bot.
PATIENCE = 3 * DAY
#: For its seats to be filled.
LOBBY = 14 * DAY
#: For the answer to a watcher who asks for a seat.
TO_ANSWER = 7 * DAY
