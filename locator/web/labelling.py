"""The local page of `locate label`. `locator.web.server.Server` puts the guard round it."""

from importlib.resources import files
from typing import Annotated, Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, Field

from locator.errors import InputError
from locator.evaluation.formats.entries import Coordinate, Length
from locator.evaluation.labelling import Workspace
from locator.evaluation.labels import State
from locator.evaluation.pages import image_size
from locator.model.geometry import Box
from locator.templating import environment

_SCRIPTS = ["labelling.js", "labels.js", "showing.js", "boxes.js", "saving.js"]
_ASSETS = {"labelling.css": "text/css"} | dict.fromkeys(_SCRIPTS, "text/javascript")
_FRESH = {"Cache-Control": "no-store"}  # the next page to be labelled has the same addresses


class _Box(BaseModel):
    x: Coordinate
    y: Coordinate
    width: Length
    height: Length


class _Change(BaseModel):
    """The fields of a label that were edited."""

    url: str | None = None
    headline: str | None = None
    state: State | None = None
    box: _Box | None = None
    lead: bool | None = None

    def edited(self) -> dict[str, Any]:
        box = {"box": Box(**self.box.model_dump())} if self.box else {}
        return self.model_dump(exclude_none=True) | box


class _Edits(BaseModel):
    page: str
    changes: Annotated[dict[int, _Change | None], Field(max_length=100_000)]


def create_app(workspace: Workspace) -> FastAPI:
    """The page that edits the labels of `workspace`."""
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    width, height = image_size(workspace.screenshot)

    @app.exception_handler(InputError)
    @app.exception_handler(OSError)
    def explain(_request: Request, error: Exception) -> Response:
        return JSONResponse({"detail": str(error)}, 400 if isinstance(error, InputError) else 500)

    @app.get("/")
    def page() -> Response:
        template = environment.get_template("evaluation/labelling.html")
        workspace.read()  # a damaged file is an error here, not an empty page
        return HTMLResponse(
            template.render(name=workspace.folder.resolve().name, width=width, height=height), 200, _FRESH
        )

    @app.get("/screenshot")
    def screenshot() -> Response:
        return FileResponse(workspace.screenshot, headers=_FRESH)

    @app.get("/labels")
    def labels() -> Response:
        content = {"id": workspace.identity, "width": width, "height": height, "labels": _shown(workspace)}
        return JSONResponse({**content, "links": workspace.links()}, headers=_FRESH)

    @app.patch("/labels")
    def change(edits: _Edits) -> Response:
        if edits.page != workspace.identity:
            raise HTTPException(409, "locate label now serves another page; start it on this one again")
        if edits.changes:
            workspace.change({number: each.edited() if each else None for number, each in edits.changes.items()})
        return JSONResponse({"labels": _shown(workspace)})

    @app.get("/{name}")
    def asset(name: str) -> Response:
        if name not in _ASSETS:
            raise HTTPException(404)
        return Response((files("locator.templates") / "evaluation" / name).read_bytes(), 200, _FRESH, _ASSETS[name])

    return app


def _shown(workspace: Workspace) -> list[dict[str, Any]]:
    return [
        {name: getattr(each, name) for name in ("id", *_Change.model_fields)} | {"box": each.box._asdict()}
        for each in workspace.read().labels
        if each.box
    ]
