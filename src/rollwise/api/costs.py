"""What a server's work on a game's log is expected to take, in CPU seconds for each event.

A coach states its own costs. `benchmarks/costs.py` sets all of them beside what they really take.
"""

LOAD = 3e-5
#: A line of the log or of a record.
LINE = 2e-5
#: A position, with its scene.
POSITION = 4e-5
#: Sending the table to one watcher.
EVENT = 4e-4
#: A bot's move, apart from the thinking.
BOT_MOVE = 1e-3
