from django.dispatch import Signal

# Sent with `game`, `board` and `state`, inside the transaction that solves the game.
game_solved = Signal()
