"""One module for each kind of page, which turns a lesson into marks.

A *place* is on the paper, as a complex number of millimetres across and down, and a *point* is on
a board's grid. A *size* is that of type, in points. Other lengths are in millimetres at the usual
text size, and grow with `PageSetup.scale`. On a grid they are in squares, each a `unit` wide, or
in `pen`s, which are a millimetre where the squares are 5 mm.
"""
