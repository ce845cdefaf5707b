"""Yacht's coaches, with their solvers, graders, positions and training."""
