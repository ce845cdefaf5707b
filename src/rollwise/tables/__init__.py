"""Matches that are kept. Every front end makes its moves through a Table, found in a Room."""
