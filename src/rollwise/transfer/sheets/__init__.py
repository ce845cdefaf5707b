"""Finished Yacht cards in a spreadsheet's CSV file, which is called a sheet here.

`rows` splits the file into cells, `layouts` works out which cells belong to whose card, `reading`
groups the cards into games, and `checking` holds each game to its rules. A file is read a row at
a time, so memory does not grow with it.
"""
