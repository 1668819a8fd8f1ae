"""The token of a shared dashboard: signing in with it, and signing out."""

import hashlib
import secrets
from urllib.parse import parse_qsl, quote

from starlette.datastructures import URL
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from locator.templating import environment

SESSION_SECONDS = 30 * 86400
MAX_FORM_BYTES = 4096
SIGN_OUT_PATH = "/sign-out"
_CHALLENGE = {"WWW-Authenticate": "Bearer"}
_SIGNED_IN = "locator.signed_in"


def is_signed_in(request: Request) -> bool:
    """Whether the visitor came in through the sign-in form, and so can sign out."""
    return _SIGNED_IN in request.scope


class SignIn:
    """Programs send the token in a header. Browsers post it once, and get a cookie. It is never in an address."""

    def __init__(self, token: str) -> None:
        self._token = token
        # Browsers send a cookie to every port of a host, so each token has a cookie of its own.
        self._cookie = f"locate-{_digest('name', token)[:8]}"
        self._session = _digest("session", token)
        self._ticket: str | None = None

    def new_ticket(self) -> str:
        """A secret for `?ticket=` that signs in one browser, once."""
        self._ticket = secrets.token_urlsafe()
        return self._ticket

    async def answer(self, request: Request) -> Response | None:
        """The answer to a visitor who signs in, signs out or lacks the token. None lets the request in."""
        if request.method == "POST" and request.scope["path"] == SIGN_OUT_PATH:
            answer = RedirectResponse("/", 303, {"Clear-Site-Data": '"cache"'})
            answer.delete_cookie(self._cookie)
            return answer
        if request.method == "POST" and request.headers.get("content-type") == "application/x-www-form-urlencoded":
            is_right = _same(await _posted_token(request), self._token)
            return self._welcome(request) if is_right else _form(wrong=True)
        if self._ticket and _same(request.query_params.get("ticket", ""), self._ticket):
            self._ticket = None
            return self._welcome(request)
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and _same(bearer, self._token):
            return None
        if _same(request.cookies.get(self._cookie, ""), self._session):
            request.scope[_SIGNED_IN] = True
            return None
        if "text/html" in request.headers.get("accept", ""):
            return _form(wrong=False)
        return JSONResponse({"detail": "send the token as: Authorization: Bearer TOKEN"}, 401, _CHALLENGE)

    def _welcome(self, request: Request) -> Response:
        """Set the cookie, and go on to the page that was asked for. The form posts to that page's own address."""
        here = URL(path="/" + quote(request.scope["path"].lstrip("/")), query=request.url.query)
        answer = RedirectResponse(here.remove_query_params("ticket"), 303)
        secure = request.url.scheme == "https"
        answer.set_cookie(self._cookie, self._session, SESSION_SECONDS, httponly=True, secure=secure)
        return answer


async def _posted_token(request: Request) -> str:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_FORM_BYTES:
            return ""
    return dict(parse_qsl(body.decode(errors="replace"))).get("token", "").strip()


def _form(*, wrong: bool) -> Response:
    return HTMLResponse(environment.get_template("web/sign_in.html").render(wrong=wrong), 401, _CHALLENGE)


def _digest(purpose: str, token: str) -> str:
    return hashlib.sha256(f"{purpose} {token}".encode()).hexdigest()


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
