"""Experiments: bots played against each other, and environments for agents that learn."""
