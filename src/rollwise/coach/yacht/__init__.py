"""Yacht's coach."""

from rollwise.coach.yacht.points import PointsCoach

COACH = PointsCoach
