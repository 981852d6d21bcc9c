"""The game in a terminal: lines typed become moves, and events from the bus become a screen."""
