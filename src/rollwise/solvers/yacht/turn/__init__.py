"""The value of one turn, given what each way of ending it is worth. Every Yacht solver uses it.

roll       all the dice, in any order
keep       the dice that a player sets aside. Rolls and keeps are both multisets of faces
outcome    one way to end a turn: so many points in one box
miss       an outcome of no points
open set   a card's open boxes as the bits of a number, with one more bit if extra five alike pay
lanes      the sixteen numbers of a vector, which a compiled kernel works on at once

values.py answers for one position, in float64. kernels.py and in_numpy.py do many at once.
"""
