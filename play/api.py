from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema
from pydantic import StrictBool

from accounts.actions import ensure_player
from accounts.csrf import session_with_csrf
from accounts.visitors import current_player, visitor_of
from mobiusxw.lib.links import public_url
from play import log, roster
from play.actions import games, rooms, splitting
from play.groups.assignments import begin_if_set
from play.models import Game, Member
from play.next_puzzle import choose_next
from play.qr import qr_response
from puzzles.access import find_puzzle
from puzzles.grid.surface import Direction
from puzzles.schemas import Level

router = Router(tags=["games"], auth=session_with_csrf)


class NewGame(Schema):
    puzzle: str
    mode: Literal["solo", "coop"] = "solo"
    fresh: StrictBool = False
    waited: int = Field(0, ge=0, description="For how many ms it has been played offline")


class GameCode(Schema):
    code: str


class Invitation(GameCode):
    url: str


class Lock(Schema):
    locked: StrictBool


class Split(Schema):
    split: StrictBool
    sides: dict[str, Direction] = Field({}, description="By player ID. Others are dealt a side.")


class NextPuzzle(Schema):
    puzzle: str | None = None
    level: Level | None = None


def _member(request: HttpRequest, code: str) -> Member:
    return roster.find_member(code, current_player(request))


@router.post("", response=GameCode, summary="Begin a game, or go on with your solo one")
def start_game(request: HttpRequest, body: NewGame) -> Game:
    puzzle = find_puzzle(body.puzzle, visitor_of(request))
    player = ensure_player(request)
    if (
        body.mode == "solo"
        and not body.fresh
        and (game := begin_if_set(player, puzzle, body.waited))
    ):
        return game
    return games.start_game(player, puzzle, body.mode, body.fresh, body.waited)


@router.get("/{slug:code}", summary="A game's snapshot and room")
def game_state(request: HttpRequest, code: str) -> dict[str, Any]:
    return log.member_view(rooms.arrive(_member(request, code)))


@router.get("/{slug:code}/events", summary="A page of a game's event log")
def events(
    request: HttpRequest, code: str, since: Annotated[int, Field(ge=0, lt=2**31)] = 0
) -> dict[str, Any]:
    game = rooms.arrive(_member(request, code)).game
    return {"seq": game.seq, "events": log.page_of_events(game.pk, since)}


@router.post("/{slug:code}/join", response=GameCode, summary="Join a room, at its latest puzzle")
def join(request: HttpRequest, code: str) -> Game:
    game = roster.latest_round(roster.find_game(code))
    if current_player(request) is None:
        roster.check_open(game, None)  # before a guest is made in vain
    return rooms.join(game, ensure_player(request)).game


@router.post("/{slug:code}/invite", response=Invitation, summary="Open a game to friends")
def invite(request: HttpRequest, code: str) -> dict[str, str]:
    member = _member(request, code)
    rooms.open_to_friends(member)
    return {"code": code, "url": public_url(request, member.game.get_absolute_url())}


@router.get("/{slug:code}/qr.svg", include_in_schema=False)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_response(public_url(request, _member(request, code).game.get_absolute_url()))


@router.put("/{slug:code}/lock", response=Lock, summary="Lock or unlock a room (host only)")
def set_lock(request: HttpRequest, code: str, lock: Lock) -> Lock:
    rooms.set_locked(_member(request, code), lock.locked)
    return lock


@router.put("/{slug:code}/split", response=Split, summary="Split the clues, or not (host only)")
def set_split(request: HttpRequest, code: str, body: Split) -> Split:
    splitting.set_split(_member(request, code), body.split, body.sides)
    return body


@router.delete("/{slug:code}/players/{player}", summary="Remove a player (host only)")
def remove_player(request: HttpRequest, code: str, player: str) -> dict[str, str]:
    rooms.remove(_member(request, code), player)
    return {"removed": player}


@router.post("/{slug:code}/next", response=GameCode, summary="Move the room to another puzzle")
def move_on(request: HttpRequest, code: str, body: NextPuzzle) -> Game:
    member = _member(request, code)
    rooms.check_not_for_group(member.game)
    if member.game.next_game:
        if member.game.mode == Game.Mode.COOP:
            return member.game.next_game
        # Alone there is no group to follow, and the puzzles that came next may be solved too.
        latest = roster.latest_round(member.game)
        if latest.solved_at is None:
            return latest
        member = _member(request, latest.code)
    rooms.check_solved(member.game)
    if body.puzzle:
        puzzle = find_puzzle(body.puzzle, visitor_of(request))
    else:
        puzzle = choose_next(member.game, body.level)
    return rooms.move_on(member, ensure_player(request), puzzle)
