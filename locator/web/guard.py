"""Who may talk to a local web app: the Host check, the token, and the refusal of cross-site writes."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from locator.web.access import Role, admit
from locator.web.signing_in import SignIn

PUBLIC_PREFIX = "/collect/"  # readers' browsers post here; these routes check the origin themselves
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    """Whether a host name or address means this machine alone.

    >>> is_loopback("::1"), is_loopback("0.0.0.0")
    (True, False)
    """
    address = _ip_address(host)
    return address.is_loopback if address else host.lower() == "localhost"


class Guard:
    """ASGI middleware. `names` are the host names that the app answers to, besides those of loopback."""

    def __init__(self, app: ASGIApp, *, sign_in: SignIn | None = None, names: Collection[str] = ()) -> None:
        self._app, self._sign_in = app, sign_in
        self._names = {name.lower() for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = await self._refusal(Request(scope, receive)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    async def _refusal(self, request: Request) -> Response | None:
        if not self._answers_to(request.headers.get("host", "")):
            return JSONResponse({"detail": "this host name is not allowed; see --allow-host"}, 400)
        if request.scope["path"].startswith(PUBLIC_PREFIX):
            return None
        if request.method not in ("GET", "HEAD") and _is_cross_site(request):
            return JSONResponse({"detail": "another site may not write here"}, 403)
        if self._sign_in:
            return await self._sign_in.answer(request)
        admit(request, Role.READER if _came_through_proxy(request) else Role.OWNER)
        return None

    def _answers_to(self, header: str) -> bool:
        """A name that we don't know may be another site's, pointed at this machine. An address cannot be."""
        try:
            parts = urlsplit(f"//{header}")
            host, _ = parts.hostname or "", parts.port
        except ValueError:
            return False
        is_plain = parts.netloc == header and "@" not in header
        return is_plain and (is_loopback(host) or host in self._names or bool(self._sign_in and _ip_address(host)))


def _is_cross_site(request: Request) -> bool:
    """Browsers say where a write comes from. A request that says nothing is a program's."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return "origin" in request.headers and not _is_own_origin(request)


def _is_own_origin(request: Request) -> bool:
    return request.headers["origin"].partition("://")[2].lower() == request.headers["host"].lower()


def _came_through_proxy(request: Request) -> bool:
    """A proxy on this machine makes any visitor look local, but it or her browser usually tells on it."""
    if any(name in request.headers for name in ("forwarded", "via", "x-forwarded-for", "x-real-ip")):
        return True
    return "origin" in request.headers and not _is_own_origin(request)


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
