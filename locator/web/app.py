"""The dashboard, put together. Serve it through `server.Server`, which guards it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from datetime import UTC, tzinfo
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from locator.errors import InputError, LocatorError
from locator.store.base import BaseStore
from locator.web.api import alert_routes, collect, correction_routes, outlet_routes, picture_routes, routes, site_routes
from locator.web.catching_up import CatchingUp
from locator.web.guard import PUBLIC_PREFIX
from locator.web.pages import audit_pages, correction_pages, front_page, outlet_pages, settings_pages, site_pages
from locator.web.pages.rendering import render


def create_app(
    store: BaseStore,
    zone: tzinfo = UTC,
    *,
    is_default_store: bool = False,
    is_tracking: bool = False,
    allow_private: bool = False,
) -> FastAPI:
    """The pages and the API on `store`. The commands that pages show name the store, unless it is the default one.

    `is_tracking` says that this process captures too. `allow_private` lifts the limits of `reach`.
    """
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(title="locate", version=version("news-locate"), docs_url=None, redoc_url=None, lifespan=_lifespan)
    app.state.store, app.state.zone, app.state.collector = store, zone, collect.Collector()
    app.state.db = None if is_default_store else str(store.path.resolve() if store.path else store.name)
    app.state.is_tracking, app.state.allow_private = is_tracking, allow_private
    pages = site_pages, front_page, settings_pages, correction_pages, outlet_pages, audit_pages
    api = routes, site_routes, correction_routes, alert_routes, outlet_routes, picture_routes, collect
    for module in (*pages, *api):
        app.include_router(module.router)
    app.mount("/assets", StaticFiles(packages=[("locator.templates", "web/assets")]))
    for kind in (HTTPException, RequestValidationError, LocatorError):
        app.add_exception_handler(kind, _explain)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with closing(CatchingUp(app.state.store)) as app.state.catching_up:
        app.state.catching_up.start()
        yield


def _explain(request: Request, error: Exception) -> Response:
    """One line that names the cause: JSON for programs, a page for people."""
    headers = None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, detail = 422, f"{_field(first['loc'])}: {first['msg']}"
    elif isinstance(error, InputError):
        status, detail = 400, str(error)
    else:  # a reader's browser is not told where the store is
        status, detail = 503, "the store failed" if request.url.path.startswith(PUBLIC_PREFIX) else str(error)
    if request.url.path.startswith(("/api/", PUBLIC_PREFIX)):
        return JSONResponse({"detail": detail}, status, headers)
    return render(request, "error", status, detail=detail, code=status)


def _field(location: Sequence[str | int]) -> str:
    """The name of the parameter or field at this place in a request.

    >>> _field(["body", "devices", 0]), _field(["body", 12])
    ('devices', 'body')
    """
    names = [part for part in location if isinstance(part, str)]
    return ".".join(names[1:]) or names[0]
