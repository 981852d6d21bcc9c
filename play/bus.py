"""Carries what happens in a game to every adapter in its room."""
