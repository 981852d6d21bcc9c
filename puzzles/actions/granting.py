"""Rights: the curators' permissions, and tokens for the API."""

import secrets

from lexicon.actions import grant_curators
from puzzles.models import ApiToken


def prepare_puzzles() -> None:
    grant_curators(
        "puzzles.view_puzzle",
        "puzzles.change_puzzle",
        "puzzles.view_daily",
        "puzzles.change_daily",
    )


def issue_token(token: ApiToken) -> str:
    """Save a new token and return its secret, which cannot be had again."""
    secret = f"mxw_{secrets.token_urlsafe(32)}"
    token.digest = ApiToken.digest_of(secret)
    token.save()
    return secret
