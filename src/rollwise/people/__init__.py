"""What a history says about its players: statistics, level, practice and their own rules."""
