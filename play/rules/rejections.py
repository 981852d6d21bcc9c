"""Why a move is turned down: a reason for programs, and words for the player."""

from mobiusxw.lib.message import Message, gettext_noop

WORDING = {
    "malformed": gettext_noop("That message is not one that the game understands: %(field)s."),
    "unknown_type": gettext_noop("The game has no such move."),
    "not_in_these_rules": gettext_noop("This kind of puzzle does not have that move."),
    "out_of_bounds": gettext_noop("That cell is off the board."),
    "block": gettext_noop("That cell is a block."),
    "not_a_letter": gettext_noop("A cell takes one letter."),
    "not_a_character": gettext_noop("A cell takes one Chinese character."),
    "already_filled": gettext_noop("That cell is already filled."),
    "locked": gettext_noop("That cell is confirmed, so it stays as it is."),
    "superseded": gettext_noop("Someone else changed that cell first, so their letter stays."),
    "game_over": gettext_noop("This puzzle is already solved."),
    "reveals_off": gettext_noop("The maker of this puzzle switched checks and reveals off."),
    "checks_only": gettext_noop("This puzzle allows checks, but no reveals."),
    "no_hints_left": gettext_noop("The reveals are spent, so there are no more hints."),
    "incomplete": gettext_noop("Not finished yet. Empty cells: %(count)d."),
    "not_right": gettext_noop("The grid is full, but something is not right yet."),
    "too_large": gettext_noop("A message can be at most %(limit)d bytes."),
    "too_long": gettext_noop("A chat line can be at most %(limit)d characters."),
    "too_fast": gettext_noop("That is too many messages at once. Wait a moment."),
    "server_error": gettext_noop("The server could not apply that move."),
}

# What the game or its rules are at the moment. The same move might be allowed later.
FOR_NOW = {"superseded", "locked", "already_filled", "no_hints_left", "reveals_off", "checks_only"}


class Rejected(Exception):
    def __init__(self, reason: str, **params: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.message = Message(WORDING[reason], params)
