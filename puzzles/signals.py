"""How this app tells the apps above it."""

from django.dispatch import Signal

# Sent with `puzzle` after commit, when a curator has taken it down.
puzzle_taken_down = Signal()
