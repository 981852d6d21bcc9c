"""Fills a scratch database with the named groups of rooms, and prints their keys as JSON."""

import json
import sys
from typing import Any

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402

from accounts.models import Player  # noqa: E402
from accounts.visitors import GUEST_SESSION_KEY  # noqa: E402
from play import clock  # noqa: E402
from play.actions.moves import MoveLog, Submission  # noqa: E402
from play.models import Game, Member  # noqa: E402
from play.rules.moves import Move  # noqa: E402
from puzzles.models import Puzzle  # noqa: E402

# Name: rooms, players in each, moves already made in each.
GROUPS = {
    "warmUp": (5, 4, 0),
    "idle": (500, 4, 0),
    "young": (9, 4, 100),
    "old": (9, 4, 10_000),
    "delay": (50, 4, 0),
    "rooms": (50, 4, 0),
    "crowd": (1, 200, 0),
}
# An open grid as large as the largest dailies, with a cell for each of 200 players.
WIDTH, HEIGHT = 15, 15
CELLS = [(row, col) for row in range(HEIGHT) for col in range(WIDTH)]


def make_puzzle() -> Puzzle:
    """Its answers are all Z, which nobody types, so that no game ends."""
    runs = [("across", [cell for cell in CELLS if cell[0] == row]) for row in range(HEIGHT)]
    runs += [("down", [cell for cell in CELLS if cell[1] == col]) for col in range(WIDTH)]
    slots = [
        {"number": number, "direction": way, "cells": cells, "answer": "Z" * len(cells), "clue": ""}
        for number, (way, cells) in enumerate(runs, 1)
    ]
    return Puzzle.objects.create(
        id="benchmark",
        recipe={},
        params={"topology": "flat", "width": WIDTH, "height": HEIGHT},
        content={"grid": ["Z" * WIDTH] * HEIGHT, "slots": slots},
        lexicon="english",
        kind="words",
    )


def make_room(puzzle: Puzzle, players: int, moves: int) -> dict[str, Any]:
    game = Game.objects.create(puzzle=puzzle, mode=Game.Mode.COOP, attended=clock.now_ms())
    cookies = []
    for seat in range(1, players + 1):
        player = Player.objects.create(name=f"Player {seat}")
        Member.objects.create(game=game, player=player, seat=seat, is_host=seat == 1)
        session = SessionStore()
        session[GUEST_SESSION_KEY] = player.pk
        session.create()
        cookies.append(f"{settings.SESSION_COOKIE_NAME}={session.session_key}")
    history = []
    for number in range(moves):
        lap, place = divmod(number, len(CELLS))
        move = Move("fill", f"seed{number}", CELLS[place], "XY"[lap % 2])
        history.append(Submission(game.pk, f"p{place % players + 1}", move))
    move_log = MoveLog()
    for start in range(0, moves, 50):
        move_log.commit(history[start : start + 50])
    return {"code": game.code, "cookies": cookies}


call_command("migrate", verbosity=0)
with transaction.atomic():
    grid = make_puzzle()
    plan = {
        name: [make_room(grid, players, moves) for _room in range(rooms)]
        for name, (rooms, players, moves) in GROUPS.items()
        if name in sys.argv[1:]
    }
print(json.dumps({"cells": CELLS, **plan}))
