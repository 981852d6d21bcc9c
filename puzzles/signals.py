"""How this app tells the apps above it."""

from django.dispatch import Signal

# Sent with `puzzle` after commit, when a curator has taken it down.
puzzle_taken_down = Signal()

# Sent with `puzzle`, inside the transaction that puts it back.
puzzle_put_back = Signal()

# Sent with `puzzle`, inside the transaction that then deletes it for its maker.
puzzle_deleting = Signal()

# Questions, each sent with `player_id` and `puzzle`. Receivers answer by what they return.
is_lent = Signal()  # may they play it, though it is someone else's?
is_withheld = Signal()  # must they stay away from it for now?
clues_hidden = Signal()  # which directions' clues may they not read?
