"""`locate label`: label a page of your own."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from locator.cli.options import EXISTING_FILE, FILE, FOLDER, PORT, capture_options
from locator.cli.show import warn
from locator.errors import InputError
from locator.model.options import CaptureOptions
from locator.ocr.file_names import IMAGE_NAME, links_beside

if TYPE_CHECKING:
    from locator.evaluation.labelling import Workspace

USUAL_PORT = 8766  # always the same, so that an open tab finds a restarted server, and delivers the edits that it holds


@click.command()
@click.argument("source")
@click.option("-o", "--out", metavar="DIR", type=FOLDER, help="The folder for a new capture.")
@click.option(
    "--import",
    "imported",
    metavar="FILE",
    type=EXISTING_FILE,
    help="Take the labels from a Label Studio, COCO or element file, and stop.",
)
@click.option(
    "--export", "exported", metavar="FILE", type=FILE, help="Write the labels as Label Studio JSON, and stop."
)
@click.option(
    "--links",
    metavar="FILE",
    type=EXISTING_FILE,
    help="If SOURCE is a screenshot: its page's links. Default: the list that was saved beside it.",
)
@click.option("--propose-only", is_flag=True, help="Save the page and the proposals, and stop.")
@click.option("--port", type=PORT, help=f"Of the local page. [default: {USUAL_PORT}, if free]")
@click.option("--no-open", is_flag=True, help="Print the page's address, but start no browser.")
@capture_options
def command(
    source: str,
    out: Path | None,
    imported: Path | None,
    exported: Path | None,
    links: Path | None,
    propose_only: bool,
    port: int | None,
    no_open: bool,
    options: CaptureOptions,
) -> int:
    """Capture SOURCE into -o DIR, propose a box for each teaser, and open a page to correct and confirm them.

    SOURCE may also be a screenshot.
    To go on later, or to label a `locate capture` folder, give DIR as the SOURCE and no -o.
    Every edit is saved at once, in DIR/labels.json.
    """
    from locator.api import Locator
    from locator.evaluation.labelling import Workspace

    folder = out or Path(source)
    in_place = folder.resolve() == Path(source).resolve()
    is_screenshot = IMAGE_NAME.search(source) and Path(source).is_file()
    if links and not is_screenshot:
        raise InputError("--links is for a screenshot; a page has its links in it")
    if is_screenshot and not in_place:
        workspace = Workspace.from_screenshot(folder, Path(source), links or links_beside(Path(source)), imported)
    elif not in_place or Workspace.is_bare_capture(folder):
        Workspace.check_unused(folder)
        with Locator() as locator, locator.open(source, options) as page:
            workspace = Workspace.create(folder, page, imported, is_saved=in_place)
    elif folder.is_dir():
        workspace = Workspace.open(folder)
        if imported:
            warn(f"The earlier labels are kept in {workspace.import_from(imported)}")
    else:
        raise InputError(f"name a folder for the labels: locate label {source} -o DIR")
    if exported:
        workspace.export_to(exported)
    if not (imported or exported or propose_only):
        _serve(workspace, port, open_browser=not no_open)
    states = Counter(label.state for label in workspace.read().labels)
    counts = ", ".join(f"{states[state]} {state}" for state in ("confirmed", "proposed", "draft"))
    click.echo(f"{exported or workspace.file}: {counts}. Score them with: locate eval {workspace.folder}")
    return 0


def _serve(workspace: Workspace, port: int | None, *, open_browser: bool) -> None:
    from locator.web.labelling import create_app
    from locator.web.server import Server

    app = create_app(workspace)
    try:
        server = Server(app, port=USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        server = Server(app, port=0)
    warn(f"Label at {server.url}/ and press Ctrl+C here when you are done.")
    server.run(open_browser=open_browser)
