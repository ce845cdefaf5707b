"""Finished Yacht cards in a spreadsheet's CSV: reading them as people keep them, and writing them.

A file is read a row at a time, so memory does not grow with it.
"""
