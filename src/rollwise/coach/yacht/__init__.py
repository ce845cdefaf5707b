"""Yacht's coach: for points alone, and for the win against opponents."""

from rollwise.coach.yacht.winning import WinningCoach

COACH = WinningCoach
