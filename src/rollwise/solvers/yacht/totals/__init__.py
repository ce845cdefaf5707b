"""The chance of each final total, and of reaching a target."""
