"""The tokens of a shared dashboard: signing in with one, and signing out."""

import hmac
import secrets
from typing import NamedTuple
from urllib.parse import parse_qsl, quote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import URL
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from locator import times
from locator.errors import InputError, LocatorError
from locator.store.base import BaseStore
from locator.store.tracking import sessions
from locator.templating import environment
from locator.web.access import Role, admit

MIN_TOKEN = 16
SESSION_SECONDS = 30 * 86400
MAX_FORM_BYTES = 4096
SIGN_OUT_PATH = "/sign-out"
_CHALLENGE = {"WWW-Authenticate": "Bearer"}
_SIGNED_IN = "locator.signed_in"


class _Session(NamedTuple):
    name: str
    expires: int  # seconds since 1970
    role: Role


def is_signed_in(request: Request) -> bool:
    """Whether the visitor came in through the sign-in form, and so can sign out."""
    return _SIGNED_IN in request.scope


class SignIn:
    """Programs send a token in a header. Browsers post it once, and get a cookie. It is never in an address.

    A cookie is signed with its token, so that it outlives a restart but not the token. The store lists those that
    were signed out.
    """

    def __init__(self, store: BaseStore, token: str, edit_token: str | None = None) -> None:
        self._store = store
        self._tokens = {Role.READER: token} | ({Role.EDITOR: edit_token} if edit_token else {})
        for each in self._tokens.values():
            if len(each) < MIN_TOKEN or not each.isascii() or not each.isprintable() or " " in each:
                raise InputError(f"a token needs at least {MIN_TOKEN} ASCII characters, and no spaces")
        if token == edit_token:
            raise InputError("the edit token must differ from the token, which only lets visitors read")
        # Browsers send a cookie to every port of a host, so each dashboard has a cookie of its own.
        self._cookie = f"locate-{_signature(token, 'name')[:8]}"
        self._ticket: str | None = None

    def new_ticket(self) -> str:
        """A secret for `?ticket=` that signs in the operator's own browser, once."""
        self._ticket = secrets.token_urlsafe()
        return self._ticket

    async def answer(self, request: Request) -> Response | None:
        """The answer to a visitor who signs in, signs out or lacks a token. None lets the request in."""
        try:
            return await self._answer(request)
        except LocatorError:  # a stranger is not told where the store is
            return JSONResponse({"detail": "the store failed"}, 503)

    async def _answer(self, request: Request) -> Response | None:
        session = self._session(request.cookies.get(self._cookie, ""))
        if request.method == "POST" and request.scope["path"] == SIGN_OUT_PATH:
            return await self._sign_out(session)
        if request.method == "POST" and _is_sign_in_form(request):
            role = self._role(await _posted_token(request))
            return self._welcome(request, role) if role else _form(wrong=True)
        if self._ticket and _same(request.query_params.get("ticket", ""), self._ticket):
            self._ticket = None
            return self._welcome(request, Role.EDITOR if Role.EDITOR in self._tokens else Role.READER)
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and (role := self._role(bearer)):
            admit(request, role)
            return None
        if session and not await run_in_threadpool(sessions.has_ended, self._store, session.name):
            admit(request, session.role)
            request.scope[_SIGNED_IN] = True
            return None
        if "text/html" in request.headers.get("accept", ""):
            return _form(wrong=False)
        return JSONResponse({"detail": "send the token as: Authorization: Bearer TOKEN"}, 401, _CHALLENGE)

    def _role(self, given: str) -> Role | None:
        return next((role for role, token in self._tokens.items() if _same(given, token)), None)

    def _session(self, cookie: str) -> _Session | None:
        """What a cookie says, if one of the tokens signed it and it has not expired."""
        signed, _, signature = cookie.rpartition(".")
        for role, token in self._tokens.items():
            if _same(signature, _signature(token, f"session {signed}")):
                name, expires = signed.split(".")
                return _Session(name, int(expires), role) if int(expires) > times.now().timestamp() else None
        return None

    def _welcome(self, request: Request, role: Role) -> Response:
        """Set the cookie, and go on to the page that was asked for. The form posts to that page's own address."""
        here = URL(path="/" + quote(request.scope["path"].lstrip("/")), query=request.url.query)
        answer = RedirectResponse(here.remove_query_params("ticket"), 303)
        signed = f"{secrets.token_hex(16)}.{int(times.now().timestamp()) + SESSION_SECONDS}"
        cookie = f"{signed}.{_signature(self._tokens[role], f'session {signed}')}"
        answer.set_cookie(self._cookie, cookie, SESSION_SECONDS, httponly=True, secure=request.url.scheme == "https")
        return answer

    async def _sign_out(self, session: _Session | None) -> Response:
        if session:
            await run_in_threadpool(sessions.end, self._store, session.name, session.expires)
        answer = RedirectResponse("/", 303, {"Clear-Site-Data": '"cache"'})
        answer.delete_cookie(self._cookie)
        return answer


def _is_sign_in_form(request: Request) -> bool:
    """curl labels any body as a form, so a post to the API is never taken for one."""
    is_form = request.headers.get("content-type") == "application/x-www-form-urlencoded"
    return is_form and not request.scope["path"].startswith("/api/")


async def _posted_token(request: Request) -> str:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_FORM_BYTES:
            return ""
    return dict(parse_qsl(body.decode(errors="replace"))).get("token", "").strip()


def _form(*, wrong: bool) -> Response:
    return HTMLResponse(environment.get_template("web/sign_in.html").render(wrong=wrong), 401, _CHALLENGE)


def _signature(token: str, text: str) -> str:
    return hmac.new(token.encode(), text.encode(), "sha256").hexdigest()


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
