"""What a history says about its players: statistics, level, practice, targets and named rules.

The statistics never replay a game. `summaries` stores a few figures for each seat of each finished
game, and `stats` adds them up. Each part of its answer has a module, whose class takes one game at
a time in `add` and gives its result in `as_json`.
"""
