"""Reads environment variables. A wrong one stops start-up with a line that says what it takes."""

import ipaddress
import math
import os
import re
import zoneinfo
from collections.abc import Sequence
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
_HOST = re.compile(r"\*|[a-z0-9_.-]+|\[[a-f0-9:.]+\]", re.IGNORECASE)


def _wrong(name: str, value: str, wanted: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is {value!r}, but it must be {wanted}.")


def text(name: str, default: str = "") -> str:
    """An empty variable counts as one that is not set."""
    return os.environ.get(name, "").strip() or default


def items(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name, "0")
    if value.lower() not in _YES + _NO:
        raise _wrong(name, value, "1 or 0")
    return value.lower() in _YES


def whole(name: str, default: int, least: int = 1, most: int = 10**9) -> int:
    value = text(name, str(default))
    if not (re.fullmatch("[0-9]{1,10}", value) and least <= int(value) <= most):
        raise _wrong(name, value, f"a whole number from {least} to {most}")
    return int(value)


def seconds(name: str, default: float) -> float:
    value = text(name, str(default))
    try:
        if 0 < float(value) < math.inf:
            return float(value)
    except ValueError:
        pass
    raise _wrong(name, value, "a number of seconds above 0")


def choice(name: str, default: str, options: Sequence[str]) -> str:
    value = text(name, default)
    if value.upper() not in options:
        raise _wrong(name, value, f"one of {', '.join(options)}")
    return value.upper()


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        return zoneinfo.ZoneInfo(value).key
    except (KeyError, ValueError, OSError):
        raise _wrong(name, value, "a time zone such as Europe/Paris") from None


def hosts(name: str) -> list[str]:
    for host in items(name):
        if not _HOST.fullmatch(host):
            raise _wrong(name, host, "host names with no scheme or port, such as example.org")
    return items(name)


def networks(name: str, default: str = "") -> list[Network]:
    try:
        found = [ipaddress.ip_network(item, strict=False) for item in items(name, default)]
        # To trust every address would let anyone choose their own.
        if all(network.prefixlen for network in found):
            return found
    except ValueError:
        pass
    raise _wrong(name, text(name), "your proxies' own addresses, such as 127.0.0.1,10.0.0.0/24")


def url(name: str, schemes: Sequence[str], example: str) -> str:
    """The hint leaves out the value, which may hold a password."""
    value = text(name)
    parts = _split(value)
    if value and not (parts and parts.scheme in schemes and "://" in value):
        raise ImproperlyConfigured(
            f"{name} must look like {example}, with any / ? # or @ in a password percent-encoded."
        )
    return value


def origin(name: str) -> str:
    value = text(name).rstrip("/")
    parts = _split(value)
    if value and not (parts and parts.hostname and re.fullmatch(r"https?://[^/?#@\s]+", value)):
        raise _wrong(name, value, "an address with no path, such as https://example.org")
    return value


def _split(value: str) -> SplitResult | None:
    try:
        parts = urlsplit(value)
        _ = parts.port  # it is checked only when read
    except ValueError:
        return None
    return parts
