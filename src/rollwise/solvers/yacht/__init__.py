"""Yacht solved: for the best average (solitaire) and for the win (winning)."""
