from accounts.models import Player

PASSWORD = "a twisted strip"


def sign_up(client, username="ada", **fields):
    form = {"username": username, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post("/sign-up/", form)


def sign_in(client, username="ada", password=PASSWORD, **request):
    return client.post("/sign-in/", {"username": username, "password": password}, **request)


def become(solver, username="ada"):
    """Sign a guest in to an account that exists."""
    assert sign_in(solver.client, username).status_code == 302
    solver.player = Player.objects.get(user__username=username)
