"""What players do: games, rooms, the event log and the page they play on."""
