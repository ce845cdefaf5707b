"""The day's game and other challenges: tries, links, scoreboards, comparisons and the calendar."""
