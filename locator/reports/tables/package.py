"""All tables as a Frictionless Data Package (https://specs.frictionlessdata.io/data-package/), to hand on and cite."""

import hashlib
import json
import logging
from collections.abc import Sequence
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import compute

from locator import times
from locator.derive.upgrading import IDENTITY_VERSION
from locator.errors import InputError
from locator.files import replacing
from locator.history.outlets.scope import whole_record
from locator.model.geometry import Box
from locator.model.results import RULES_VERSION, timestamp
from locator.privacy import without_paths, without_secrets
from locator.reports.tables import TABLES, batches_of, in_batches, schema_of
from locator.reports.tables.codebook import CODEBOOK
from locator.reports.tables.formats import Batches, write_csv
from locator.reports.tables.listings import Rows
from locator.store.base import BaseStore
from locator.store.pages.captures import tile_digests
from locator.store.research.exports import first_placements
from locator.store.tracking.sites import Site
from locator.stories.model_files import NoModelError

DESCRIPTOR = "datapackage.json"
PICTURES = "pictures"  # the folder, and the table that lists its files
_TYPES = {"text": "string", "time": "datetime", "id": "integer", "seconds": "integer"}  # the others keep their names
_KEYS = {"captures": ["capture_id"], "sites": ["site", "device"]}
# The columns that may quote what the user typed, or a file's path.
_PRIVATE = ("site", "url", "picture", "source", "cause", "page_partial")
log = logging.getLogger(__name__)


def write_package(
    store: BaseStore,
    folder: Path,
    sites: Sequence[Site],
    since: datetime | None = None,
    until: datetime | None = None,
    *,
    pictures: bool = False,
) -> Path:
    """Write a CSV file for each table, and last their description, whose path is returned."""
    _prepare(folder)
    until = until or max(times.now(), whole_record(store, sites, since).until)  # tracking may go on meanwhile
    resources = []
    for table in TABLES:  # placements come before captures, so that each finds its capture
        try:
            resources.append(_write_table(folder, table, batches_of(table, store, sites, since, until)))
        except NoModelError as error:
            log.warning("The table %s is left out: %s", table, error)
    if pictures:
        (folder / PICTURES).mkdir(exist_ok=True)
        rows = (row for site in sites for row in _write_pictures(store, folder, site, since, until))
        resources.append(_write_table(folder, PICTURES, in_batches(PICTURES, rows)))
    descriptor = {
        "profile": "tabular-data-package",
        "name": "front-pages",
        "title": "Where news articles stood on their outlets' homepages",
        "created": timestamp(times.now()),
        "locate": {
            "version": version("news-locate"),
            "rules": RULES_VERSION,
            "identity_rules": IDENTITY_VERSION,
            "since": since and timestamp(since),
            "until": timestamp(until),
        },
        "resources": resources,
    }
    with replacing(folder / DESCRIPTOR) as stream:
        stream.write(f"{json.dumps(descriptor, indent=2, ensure_ascii=False)}\n".encode())
    return folder / DESCRIPTOR


def _prepare(folder: Path) -> None:
    """An earlier package is deleted, so that nothing is handed on that the new one does not describe."""
    folder.mkdir(parents=True, exist_ok=True)
    own = {DESCRIPTOR, PICTURES, *(f"{table}.csv" for table in CODEBOOK)}
    names = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
    if names and not (own.issuperset(names) and _is_package(folder)):
        raise InputError(f"{folder} holds other files than a package of ours; name a new or empty folder")
    for path in [*folder.glob(f"{PICTURES}/*-*.jpg"), *folder.glob("*.csv")]:
        path.unlink()
    (folder / DESCRIPTOR).write_text(json.dumps({"locate": "unfinished"}))


def _is_package(folder: Path) -> bool:
    return (folder / DESCRIPTOR).is_file() and b'"locate":' in (folder / DESCRIPTOR).read_bytes()


def _write_table(folder: Path, table: str, batches: Batches) -> dict[str, Any]:
    """Returns its entry in the descriptor."""
    path, entry = folder / f"{table}.csv", CODEBOOK[table]
    with replacing(path) as stream:
        write_csv(stream, schema_of(table), map(_made_public, batches))
    fields = [
        {"name": name, "type": _TYPES.get(kind, kind), "description": meaning}
        for name, (kind, meaning) in entry.columns.items()
    ]
    schema: dict[str, Any] = {"fields": fields}
    for other, key in _KEYS.items():
        if other == table:
            schema["primaryKey"] = key
        elif entry.columns.keys() >= set(key):
            schema.setdefault("foreignKeys", []).append(
                {"fields": key, "reference": {"resource": other, "fields": key}}
            )
    return {
        "profile": "tabular-data-resource",
        "name": table,
        "path": path.name,
        "description": " ".join([f"One row is {entry.row}.", *entry.notes.split()]),
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"delimiter": ",", "lineTerminator": "\n"},
        "bytes": path.stat().st_size,
        "hash": f"sha256:{_sha256(path)}",
        "schema": schema,
    }


def _made_public(batch: pa.RecordBatch) -> pa.RecordBatch:
    for at, name in enumerate(batch.schema.names):
        if name in _PRIVATE:
            column = compute.dictionary_encode(batch[name], null_encoding="encode")
            texts = [text and without_paths(without_secrets(text)) for text in column.dictionary.to_pylist()]
            batch = batch.set_column(
                at, name, pa.DictionaryArray.from_arrays(column.indices, pa.array(texts, "string"))
            )
    return batch


def _write_pictures(store: BaseStore, folder: Path, site: Site, since: datetime | None, until: datetime) -> Rows:
    """Cut each teaser out of the first screenshot that shows it. Gives the rows of their table."""
    screenshots = store.screenshots
    for capture_id, teasers in first_placements(store, site.id, since, until).items():
        area = Box.around([each.box for each in teasers])
        try:
            page = screenshots.crop(tile_digests(store, capture_id), area)
        except FileNotFoundError:
            log.warning("The screenshot of capture %d is missing from %s.", capture_id, screenshots.name)
            continue
        for article_id, rank, box in teasers:
            name = f"{PICTURES}/{capture_id}-{rank}.jpg"
            page.crop(box.moved(-area.x, -area.y).edges).save(folder / name, quality=85)
            yield name, capture_id, rank, article_id, _sha256(folder / name)


def _sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
