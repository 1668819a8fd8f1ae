"""Keeps a public page from private addresses.

The gate is the page's proxy, so every connection passes it: redirects, frames, workers and sockets too. It connects
to the very address that it has checked. Where the user has a proxy, it speaks that one's protocol and passes on to it.
"""

import asyncio
import socket
from asyncio import StreamReader, StreamWriter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from locator.browser.requests import hosts
from locator.model.options import CaptureOptions

type Connection = tuple[StreamReader, StreamWriter]

_CONNECT_SECONDS = 10  # for each of a host's addresses
_CHUNK = 1 << 16
_PROXY_PORTS = {"http": 80, "https": 443, "socks4": 1080, "socks5": 1080}
# SOCKS5, as in RFC 1928.
_GREETING, _NO_LOGIN = b"\5\1\0", b"\5\0"
_CONNECTED, _FAILED = b"\5\0\0\1" + bytes(6), b"\5\1\0\1" + bytes(6)
_name_lookups = ThreadPoolExecutor(32, "names")  # they mostly wait, and must not hold up the loop's few threads


class PrivateAddressError(OSError):
    """The gate has refused a connection."""


class Gate:
    """One page's. `url` is its address as a proxy, with the login of the user's, once it is open."""

    def __init__(self, proxy: str | None) -> None:
        self._proxy = urlsplit(proxy) if proxy else None
        self._protocol = self._proxy.scheme.replace("https", "http") if self._proxy else "socks5"
        self._clients: set[asyncio.Task[None]] = set()
        self.proxy = proxy
        self.failures: dict[str, OSError] = {}  # by host: the browser learns only that its proxy has failed

    @classmethod
    async def before(cls, home: str, options: CaptureOptions) -> Gate | None:
        """An open gate for a page, or None if the user has named one at a private address."""
        proxy = options.proxy or _system_proxy(home)
        is_private = partial(hosts.is_only_private, hosts.host_of(home), look_up=not proxy)
        if not options.public_only and await asyncio.get_running_loop().run_in_executor(_name_lookups, is_private):
            return None
        gate = cls(proxy)
        await gate._open()
        return gate

    def close(self) -> None:
        self._server.close()
        for client in self._clients:
            client.cancel()

    async def _open(self) -> None:
        def accept(reader: StreamReader, writer: StreamWriter) -> None:
            client = asyncio.create_task(self._serve(reader, writer))
            self._clients.add(client)
            client.add_done_callback(self._clients.discard)

        self._server = await asyncio.start_server(accept, "127.0.0.1", 0, limit=1 << 22)  # the longest URL fits
        login = "".join(self._proxy.netloc.rpartition("@")[:2]) if self._proxy else ""
        self.url = f"{self._protocol}://{login}127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def _serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, ValueError):
            read_request = {"http": _http_request, "socks4": _socks4_request, "socks5": _socks5_request}[self._protocol]
            request, host, port = await read_request(reader, writer)
            try:
                far_reader, far_writer = await (self._pass_on(host, request) if self._proxy else _connect(host, port))
            except OSError as error:
                self.failures[host] = error
                writer.write(_FAILED if self._protocol == "socks5" else b"")
                return
            if not self._proxy:
                writer.write(_CONNECTED)
            await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))

    async def _pass_on(self, host: str, request: bytes) -> Connection:
        """The proxy looks names up itself, so only an address or `localhost` can be refused here."""
        assert self._proxy
        if hosts.is_private(host, look_up=False):
            raise PrivateAddressError(host)
        scheme = self._proxy.scheme
        port = self._proxy.port or _PROXY_PORTS[scheme]
        reader, writer = await asyncio.open_connection(self._proxy.hostname, port, ssl=scheme == "https" or None)
        if scheme == "socks5":
            writer.write(_GREETING)
            await reader.readexactly(len(_NO_LOGIN))
        writer.write(request)
        return reader, writer


def _system_proxy(url: str) -> str | None:
    """The one that the browser would take from the environment or the system's settings."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.hostname or ""):
        return None
    return (proxy if "://" in proxy else f"http://{proxy}").replace("socks5h:", "socks5:").replace("socks:", "socks5:")


async def _connect(host: str, port: int) -> Connection:
    addresses = await asyncio.get_running_loop().run_in_executor(_name_lookups, hosts.addresses_of, host)
    failure: OSError = PrivateAddressError(host)
    for address in addresses:
        if not hosts.is_private_address(address):
            try:
                return await asyncio.wait_for(asyncio.open_connection(address, port), _CONNECT_SECONDS)
            except OSError as error:
                failure = error
    raise failure


async def _copy(source: StreamReader, target: StreamWriter) -> None:
    with closing(target), suppress(OSError):
        while data := await source.read(_CHUNK):
            target.write(data)
            await target.drain()


# Each of these gives a client's request as it came, and the host and port that it asks for.


async def _http_request(reader: StreamReader, _: StreamWriter) -> tuple[bytes, str, int]:
    """The browser keeps a connection to its proxy for one host, so the first line speaks for all that follow."""
    line = await reader.readline()
    method, target, _version = line.decode("latin-1").split()
    parts = urlsplit(f"//{target}" if method == "CONNECT" else target)
    return line, parts.hostname or "", parts.port or 80


async def _socks4_request(reader: StreamReader, _: StreamWriter) -> tuple[bytes, str, int]:
    head = await reader.readexactly(8)
    return head, socket.inet_ntoa(head[4:]), int.from_bytes(head[2:4])


async def _socks5_request(reader: StreamReader, writer: StreamWriter) -> tuple[bytes, str, int]:
    _version, method_count = await reader.readexactly(2)
    await reader.readexactly(method_count)
    writer.write(_NO_LOGIN)
    head = await reader.readexactly(4)
    if family := {1: socket.AF_INET, 4: socket.AF_INET6}.get(head[3]):
        name = await reader.readexactly(4 if family == socket.AF_INET else 16)
        host = socket.inet_ntop(family, name)
    else:
        head += await reader.readexactly(1)
        name = await reader.readexactly(head[-1])
        host = name.decode()
    port = await reader.readexactly(2)
    return head + name + port, host, int.from_bytes(port)
