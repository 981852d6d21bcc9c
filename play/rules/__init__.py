"""Pure game rules: a state, a move and the time give events. No Django here."""
