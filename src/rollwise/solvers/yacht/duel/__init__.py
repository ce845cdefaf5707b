"""The chance of winning, for two players who both play to win."""
