"""The local page of `locate label`. `locator.web.server.Server` puts the guard round it."""

from importlib.resources import files
from typing import Annotated, Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, Field

from locator.errors import InputError
from locator.evaluation.formats.entries import Coordinate, Length
from locator.evaluation.labelling import Workspace
from locator.evaluation.labels import Label, State, is_article_url
from locator.evaluation.pages import image_size
from locator.model.geometry import Box
from locator.templating import environment

_ASSETS = {"labelling.css": "text/css"} | dict.fromkeys(["labelling.js", "boxes.js", "saving.js"], "text/javascript")
_FRESH = {"Cache-Control": "no-store"}  # the next page to be labelled has the same addresses


class _Box(BaseModel):
    x: Coordinate
    y: Coordinate
    width: Length
    height: Length


class _Edited(BaseModel):
    url: str
    headline: str
    state: State
    box: _Box

    def label(self, number: int) -> Label:
        """A half-typed address is kept, as a draft."""
        state = self.state if is_article_url(self.url) else "draft"
        return Label(self.url, Box(**self.box.model_dump()), state, self.headline, id=number)


class _Edits(BaseModel):
    page: str
    changes: Annotated[dict[int, _Edited | None], Field(max_length=100_000)]


def create_app(workspace: Workspace) -> FastAPI:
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
        shown: list[dict[str, Any]] = [
            {"id": each.id, "url": each.url, "headline": each.headline, "state": each.state, "box": each.box._asdict()}
            for each in workspace.read().labels
            if each.box
        ]
        content = {"id": workspace.identity, "width": width, "height": height, "labels": shown}
        return JSONResponse({**content, "links": workspace.links()}, headers=_FRESH)

    @app.patch("/labels", status_code=204)
    def change(edits: _Edits) -> None:
        if edits.page != workspace.identity:
            raise HTTPException(409, "locate label now serves another page; start it on this one again")
        workspace.change({number: edited.label(number) if edited else None for number, edited in edits.changes.items()})

    @app.get("/{name}")
    def asset(name: str) -> Response:
        if name not in _ASSETS:
            raise HTTPException(404)
        return Response((files("locator.templates") / "evaluation" / name).read_bytes(), 200, _FRESH, _ASSETS[name])

    return app
