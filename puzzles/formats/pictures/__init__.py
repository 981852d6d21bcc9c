"""A photo, scan, screenshot or PDF page to a grid and its clues. `reading` is the way in.

The grid is found by `cells`, `lattice`, `extent`, `blocks` and `upright`, in that order. Its clues
are then read by `lines`, `columns` and `clues`.
"""
