"""Sentences for players, their translations, and the text that people type or save."""
