"""Who may talk to a local web app: the Host check, the token, and the refusal of cross-site writes."""

from __future__ import annotations

import hashlib
import ipaddress
import secrets
from collections.abc import Collection
from urllib.parse import quote, urlsplit

from starlette.datastructures import URL, MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from locator.templating import environment

PUBLIC_PREFIX = "/collect/"  # readers' browsers post here; these routes check the origin themselves
SESSION_SECONDS = 30 * 86400
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    address = _ip_address(host)
    return address.is_loopback if address else host.lower() == "localhost"


class Guard:
    """ASGI middleware. `names` are the host names that the app answers to, besides those of loopback."""

    def __init__(self, app: ASGIApp, *, token: str | None = None, names: Collection[str] = ()) -> None:
        self._app, self._token = app, token
        self._names = {name.lower() for name in names}
        # Browsers send a cookie to every port of a host, so each token has a cookie of its own.
        self._cookie = f"locate-{_digest('name', token)[:8]}"
        self._session = _digest("session", token)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        if not self._answers_to(request.headers.get("host", "")):
            return JSONResponse({"detail": "this host name is not allowed; see --allow-host"}, 400)
        if request.scope["path"].startswith(PUBLIC_PREFIX):
            return None
        if request.method not in ("GET", "HEAD") and _is_cross_site(request):
            return JSONResponse({"detail": "another site may not write here"}, 403)
        return self._ask_for_token(request, self._token) if self._token else None

    def _answers_to(self, header: str) -> bool:
        """A name that we don't know may be another site's, pointed at this machine. An address cannot be."""
        try:
            parts = urlsplit(f"//{header}")
            host, _ = parts.hostname or "", parts.port
        except ValueError:
            return False
        is_plain = parts.netloc == header and "@" not in header
        return is_plain and (is_loopback(host) or host in self._names or bool(self._token and _ip_address(host)))

    def _ask_for_token(self, request: Request, token: str) -> Response | None:
        typed = request.query_params.get("token")
        if request.method == "GET" and _same((typed or "").strip(), token):
            # The token leaves the address bar, and so stays out of bookmarks and shared links.
            here = URL(path="/" + quote(request.scope["path"].lstrip("/")), query=request.url.query)
            answer = RedirectResponse(here.remove_query_params("token"), 303)
            secure = request.url.scheme == "https"
            answer.set_cookie(self._cookie, self._session, SESSION_SECONDS, httponly=True, secure=secure)
            return answer
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and _same(bearer, token):
            return None
        if _same(request.cookies.get(self._cookie, ""), self._session):
            return None
        challenge = {"WWW-Authenticate": "Bearer"}
        if "text/html" in request.headers.get("accept", ""):
            page = environment.get_template("web/sign_in.html").render(wrong=typed is not None)
            return HTMLResponse(page, 401, challenge)
        return JSONResponse({"detail": "send the token as: Authorization: Bearer TOKEN"}, 401, challenge)


def _is_cross_site(request: Request) -> bool:
    """Browsers say where a write comes from. A request that says nothing is a program's."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != request.headers["host"].lower()


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _digest(purpose: str, token: str | None) -> str:
    return hashlib.sha256(f"{purpose} {token}".encode()).hexdigest()


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
