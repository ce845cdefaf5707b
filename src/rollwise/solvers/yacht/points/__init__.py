"""How many points are still to come, for a player who plays for points."""
