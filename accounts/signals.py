from django.dispatch import Signal

# Sent with `player` after their name has changed.
player_renamed = Signal()
