"""Whether a host is on the internet, or on this machine or its private network."""

import socket
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit


def is_private(host: str, *, look_up: bool = True) -> bool:
    """Whether any of a host's addresses is private. Without `look_up`, no name server is asked.

    >>> [is_private(host, look_up=False) for host in ("10.0.0.7", "::ffff:127.0.0.1", "a.localhost", "post.example")]
    [True, True, True, False]
    """
    return True in _privacy_of(host, look_up)


def is_only_private(host: str, *, look_up: bool = True) -> bool:
    """Whether all of them are, so that no page there can come from the internet."""
    return _privacy_of(host, look_up) == {True}


def host_of(url: str) -> str:
    return urlsplit(url).hostname or ""


def addresses_of(host: str, *, look_up: bool = True) -> list[str]:
    """IPv4 first. Raises OSError or UnicodeError for a name that is not known."""
    if f".{host.lower().rstrip('.')}".endswith(".localhost"):  # a browser does not look these up
        return ["127.0.0.1"]
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM, flags=0 if look_up else socket.AI_NUMERICHOST)
    return [str(address[0]) for *_, address in sorted(found, key=lambda each: each[0])]


def is_private_address(text: str) -> bool:
    """Loopback, link-local and every other address that the internet does not route."""
    address = ip_address(text)
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return not address.is_global


def _privacy_of(host: str, look_up: bool) -> set[bool]:
    with suppress(OSError, UnicodeError):
        return set(map(is_private_address, addresses_of(host, look_up=look_up)))
    return set()
