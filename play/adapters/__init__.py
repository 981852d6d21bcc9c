"""Ways in to a game, each a listener on the MessageBus."""
