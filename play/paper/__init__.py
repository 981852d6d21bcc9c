"""Puzzles on paper: a flat sheet, and a strip to cut out and glue."""
