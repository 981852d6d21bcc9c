"""Sockets of a real server end with the session that opened them."""

import uuid

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.accounts.signing import PASSWORD
from tests.support.players import Visitor


def submit(visitor, path, **fields):
    form = {**fields, "csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}
    assert visitor.http.post(path, data=form, timeout=60).status_code == 302


@pytest.mark.parametrize("ending", ["sign out", "delete", "disable"])
def test_an_open_socket_ends_with_its_session(site, todays_puzzle, ending):
    visitor, username = Visitor(site), f"u{uuid.uuid4().int % 10**9}"
    submit(visitor, "/sign-up/", username=username, password1=PASSWORD, password2=PASSWORD)
    room = visitor.start(todays_puzzle["id"], "coop")
    socket, old_cookies = visitor.connect(room), dict(visitor.http.cookies)
    if ending == "disable":
        site.shell(f"User.objects.filter(username='{username}').update(is_active=False)")
    else:
        submit(
            visitor,
            "/sign-out/" if ending == "sign out" else "/settings/delete/",
            password=PASSWORD,
        )
    with pytest.raises(ConnectionClosed):
        socket.next("nothing")
    visitor.http.cookies = old_cookies
    with pytest.raises(InvalidStatus):
        visitor.connect(room)
