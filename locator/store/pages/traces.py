"""The traces that stories leave on a capture which has no teaser of them."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import batched
from zlib import crc32

import sqlalchemy as sa

from locator import urls
from locator.model.geometry import Box
from locator.model.reading import Traces
from locator.model.results import TextPlace
from locator.store.schema import traces

_NUMBER_BYTES = 4


@lru_cache(maxsize=20_000)
def link_numbers(url: str) -> frozenset[int]:
    """Hashes of a link's address, key and sure id. Two links that share one are probably the same article."""
    names = urls.names(url)[: 3 if urls.story_id(url) else 2]
    return frozenset(crc32(name.partition(" ")[2].encode(errors="replace")) for name in names)


def write_traces(connection: sa.Connection, capture_id: int, found: Traces) -> None:
    connection.execute(sa.delete(traces).filter_by(capture_id=capture_id))
    if found != Traces():
        row = {
            "capture_id": capture_id,
            "links": None if found.links is None else _as_bytes(found.links),
            "text": found.text,
            "unread_lines": [[*line.box, line.font_size] for line in found.unread_lines],
            "loose_pictures": list(found.loose_pictures),
        }
        connection.execute(sa.insert(traces), row)


def traces_of(connection: sa.Connection, capture_ids: Collection[int]) -> dict[int, Traces]:
    """Of each of these captures. Those of earlier releases have few or none."""
    found = dict.fromkeys(capture_ids, Traces())
    for row in connection.execute(sa.select(traces).where(traces.c.capture_id.in_(capture_ids))):
        found[row.capture_id] = Traces(
            links=None if row.links is None else as_numbers(row.links),
            text=row.text,
            unread_lines=tuple(TextPlace(Box(*box), font_size) for *box, font_size in row.unread_lines or ()),
            loose_pictures=tuple(filter(None, row.loose_pictures or ())),
        )
    return found


def _as_bytes(numbers: Iterable[int]) -> bytes:
    return b"".join(number.to_bytes(_NUMBER_BYTES) for number in sorted(numbers))


def as_numbers(content: bytes) -> frozenset[int]:
    return frozenset(map(int.from_bytes, batched(content, _NUMBER_BYTES, strict=True)))
