"""Gives requests and sockets their client's address and scheme, believing only our own proxies."""

import ipaddress
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from mobiusxw.variables import Network

logger = logging.getLogger(__name__)

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Scope = dict[str, Any]

# One subscriber gets a whole /64, and could otherwise take a new address for each request.
IPV6_HOST_BITS = 64
SECURE_SCHEMES = {"http": "https", "websocket": "wss"}


class ClientMiddleware:
    """Wraps the ASGI application, so that REMOTE_ADDR is what every rate limit should count."""

    def __init__(self, application: Callable[..., Awaitable[None]], proxies: Sequence[Network]):
        self._application, self._proxies = application, proxies
        self._has_warned = False

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        # Daphne takes the root path from a header that anyone can send.
        scope = {**scope, "root_path": ""}
        if scope.get("client") and (peer := _address(scope["client"][0])):
            hops = _values(scope, b"x-forwarded-for")
            if self._is_proxy(peer):
                if _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
                    scope["scheme"] = SECURE_SCHEMES[scope["type"]]
            elif hops and peer.is_private:
                self._warn_of(peer)
            scope["client"] = (_subscriber(self._client(peer, hops)), scope["client"][1])
        await self._application(scope, receive, send)

    def _is_proxy(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)

    def _client(self, address: Address, hops: list[str]) -> Address:
        """Each proxy appends whom it heard from. Anything before the first stranger is hearsay."""
        for hop in reversed(hops):
            if not (self._is_proxy(address) and (earlier := _address(hop))):
                break
            address = earlier
        return address

    def _warn_of(self, peer: Address) -> None:
        if not self._has_warned:
            self._has_warned = True
            logger.warning(
                "X-Forwarded-For from %s was ignored. If that is your proxy, add it to "
                "MOBIUSXW_TRUSTED_PROXIES, or all its visitors will share one rate limit.",
                peer,
            )


def _values(scope: Scope, header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [item.strip().lower() for line in lines for item in line.split(",")]


def _address(text: str) -> Address | None:
    # Some proxies add the port: 192.0.2.1:443, [2001:db8::1]:443.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _subscriber(address: Address) -> str:
    if address.version == 4 or address.is_loopback:
        return str(address)
    return str(ipaddress.IPv6Address(int(address) >> IPV6_HOST_BITS << IPV6_HOST_BITS))
