"""A network between a browser and a site on loopback, which a test can break.

The browser's own offline switch cannot show a silent network or a proxy's error page.
"""

import contextlib
import socket
import threading

BAD_GATEWAY = (
    b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 11\r\nConnection: close\r\n\r\nBad Gateway"
)


class Network:
    """Its state is "up", "down", "silent" or "bad gateway"."""

    def __init__(self, site):
        self.site, self.state = site, "up"
        self.sockets = []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def become(self, state):
        self.state = state
        while state != "silent" and self.sockets:
            _hang_up(self.sockets.pop())

    def close(self):
        self.become("down")
        _hang_up(self.listener)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                browser, _address = self.listener.accept()
                with contextlib.suppress(OSError):
                    server = socket.create_connection(("127.0.0.1", self.site.port))
                    self.sockets += [browser, server]
                    for ends in ((browser, server), (server, browser)):
                        threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with contextlib.suppress(OSError):
            while (data := source.recv(65536)) and self.state != "down":
                if self.state == "up":
                    target.sendall(data)
                elif self.state == "bad gateway":
                    source.sendall(BAD_GATEWAY)
        _hang_up(source)
        _hang_up(target)


def _hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
