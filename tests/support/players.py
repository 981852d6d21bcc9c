"""A player of a real server, with their own cookies and sockets."""

import contextlib
import json
import uuid
import weakref

import httpx
from websockets.sync.client import connect


class Visitor:
    def __init__(self, site, **headers):
        self.site = site
        self.sockets = weakref.WeakSet()
        self.http = httpx.Client(
            base_url=site.url, trust_env=False, verify=False, headers=headers, timeout=60
        )
        self.http.get("/")

    def request(self, method, path, **body):
        token = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.request(method, path, json=body, headers=token, timeout=60)

    def post(self, path, **body):
        return self.request("POST", path, **body)

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def events(self, code):
        """A game's whole log, from the database."""
        log = []
        while page := self.get(f"/api/games/{code}/events?since={len(log)}")["events"]:
            log += page
        return log

    def start(self, puzzle, mode="solo"):
        return self.post("/api/games", puzzle=puzzle, mode=mode).raise_for_status().json()["code"]

    def join(self, code):
        return self.post(f"/api/games/{code}/join").raise_for_status().json()["code"]

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())

    def connect(self, code, since=None, origin=None, site=None):
        url = (site or self.site).url
        query = "" if since is None else f"?since={since}"
        connection = connect(
            f"ws{url.removeprefix('http')}/ws/games/{code}/{query}",
            origin=origin or url,
            additional_headers={"Cookie": self.cookie_header},
            proxy=None,
            max_queue=None,
            max_size=None,
            open_timeout=30,
            ping_interval=None,  # as in a browser
        ).__enter__()
        self.sockets.add(connection)
        return Socket(self, code, connection)

    def close(self):
        for connection in list(self.sockets):
            connection.close()
        self.http.close()


class Socket:
    def __init__(self, visitor, code, connection):
        self.visitor, self.code, self.connection = visitor, code, connection
        self.first = self.receive()

    def receive(self, timeout=30):
        return json.loads(self.connection.recv(timeout))

    def received_so_far(self):
        messages = []
        with contextlib.suppress(TimeoutError):
            while True:
                messages.append(self.receive(timeout=0.05))
        return messages

    def send(self, type, **fields):
        message = {"type": type, "id": uuid.uuid4().hex, **fields}
        self.connection.send(json.dumps(message))
        return message["id"]

    def next(self, *types, where=lambda message: True):
        """The next message of one of these types. Heartbeats never stop, so they are counted."""
        heartbeats = 0
        while (message := self.receive())["type"] not in types or not where(message):
            heartbeats += message["type"] == "heartbeat"
            assert heartbeats < 10, f"no {types} message came"
        return message

    def answer_to(self, move_id):
        """The move's first event, or its `accepted` or `rejected` message."""
        while True:
            message = self.next("events", "accepted", "rejected")
            for answer in message.get("events", [message]):
                if answer.get("move") == move_id:
                    return answer

    def move(self, type, **fields):
        return self.answer_to(self.send(type, **fields))

    def close(self):
        self.connection.close()


def daily_solutions(site, day):
    """Each series' whole puzzle JSON, which only the operator's command line can give."""
    lines = site.manage("generate_daily", "--date", day, "--json").stdout.splitlines()
    return {puzzle["series"]: puzzle for puzzle in map(json.loads, lines)}
