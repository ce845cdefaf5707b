"""A match is the list of what happened: seats, dice sources, events, and the export format."""

from rollwise.match.log import Event, Match, Moment
from rollwise.match.seats import Seat

__all__ = ["Event", "Match", "Moment", "Seat"]
