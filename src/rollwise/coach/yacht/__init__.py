"""Yacht's coach: for points alone, and for the win against opponents."""
