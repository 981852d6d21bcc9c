"""Puzzles that players ask for: making one, free play, exports and reports."""
