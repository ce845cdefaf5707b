"""Training: a player's level, the kinds of error that they make, puzzles and a strategy chart."""
