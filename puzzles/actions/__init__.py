"""Every change to puzzles and the daily calendar."""
