"""The dashboard, put together. Serve it through `server.Server`, which guards it."""

from datetime import UTC, tzinfo
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from locator.errors import InputError, LocatorError
from locator.history.outlets.story_cache import StoryCache
from locator.store.base import BaseStore
from locator.web.api import collect, outlet_routes, picture_routes, routes
from locator.web.guard import PUBLIC_PREFIX
from locator.web.pages import front_page, outlet_pages, site_pages
from locator.web.pages.rendering import render


def create_app(store: BaseStore, zone: tzinfo = UTC, *, is_default_store: bool = False) -> FastAPI:
    """The pages and the API on `store`. The commands that pages show name the store, unless it is the default one."""
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(title="locate", version=version("news-locate"), docs_url=None, redoc_url=None)
    app.state.store, app.state.zone, app.state.collector = store, zone, collect.Collector()
    app.state.db = None if is_default_store else str(store.path.resolve() if store.path else store.name)
    app.state.story_cache = StoryCache()
    for module in (site_pages, front_page, outlet_pages, routes, outlet_routes, picture_routes, collect):
        app.include_router(module.router)
    app.mount("/assets", StaticFiles(packages=[("locator.templates", "web/assets")]))
    for kind in (HTTPException, RequestValidationError, LocatorError):
        app.add_exception_handler(kind, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    """One line that names the cause: JSON for programs, a page for people."""
    headers = None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, detail = 422, f"{first['loc'][-1]}: {first['msg']}"
    elif isinstance(error, InputError):
        status, detail = 400, str(error)
    else:  # a reader's browser is not told where the store is
        status, detail = 503, "the store failed" if request.url.path.startswith(PUBLIC_PREFIX) else str(error)
    if request.url.path.startswith(("/api/", PUBLIC_PREFIX)):
        return JSONResponse({"detail": detail}, status, headers)
    return render(request, "error", status, detail=detail, code=status)
