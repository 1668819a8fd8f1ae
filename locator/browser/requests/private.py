"""Which hosts are private: this machine, its network, and all else that the public internet cannot reach."""

import ipaddress
import socket


def is_private(host: str) -> bool:
    """Whether an IP address, or any that a name has now, is not public. A name without an address is not private.

    >>> is_private("::ffff:127.0.0.1"), is_private("desk.localhost")
    (True, True)
    """
    if f".{host.lower().rstrip('.')}".endswith(".localhost"):  # a browser asks no name server about these
        return True
    try:
        found = socket.getaddrinfo(host, None)
    except OSError, UnicodeError:
        return False
    return not all(ipaddress.ip_address(address[0]).is_global for *_, address in found)
