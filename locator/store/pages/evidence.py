"""What each capture saw, and what the rules last read from it, as compressed JSON.

A homepage changes little from one capture to the next. So one survey serves those near it as their Zstandard
dictionary, here called their base, and each of them takes only the room of what differs.
"""

import json
from compression import zstd
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.model.reading import Reading
from locator.store.schema import captures, evidence, evidence_bases

LEVEL = 9
WINDOW_LOG = 25  # matches are sought 32 MB back, which covers the base of the largest page
WORTH_A_NEW_BASE = 0.6  # of a base's size; a survey that differs from it by more becomes a base itself
_OPTIONS: dict[int, int] = {
    zstd.CompressionParameter.compression_level: LEVEL,
    zstd.CompressionParameter.window_log: WINDOW_LOG,
}


class Packed(NamedTuple):
    """A capture's survey and reading, as they lie in the store. They can be sent to another process."""

    base: bytes | None
    survey: bytes | None  # None: an earlier release stored the capture, so its reading is all that is known of it
    reading: bytes

    def unpack_survey(self) -> dict[str, Any] | None:
        return _unpack(self.survey, self.base) if self.survey else None

    def unpack_reading(self) -> Reading:
        return Reading.from_dict(_unpack(self.reading, self.base))


def pack(
    connection: sa.Connection, site_id: int, at: datetime, survey: dict[str, Any] | None, reading: Reading
) -> Packed:
    """Compress a new capture. This is slow, so it comes before the transaction that stores it."""
    read = _as_json(reading.to_dict())
    if survey is None:
        return Packed(None, None, _compress(read, None))
    seen = _as_json(survey)
    if base := _nearest_base(connection, site_id, at):
        packed = Packed(base, _compress(seen, base), _compress(read, base))
        if len(packed.survey or b"") + len(packed.reading) <= WORTH_A_NEW_BASE * len(base):
            return packed
    base = _compress(seen + read, None)
    return Packed(base, _compress(seen, base), _compress(read, base))


def insert(connection: sa.Connection, capture_id: int, packed: Packed) -> None:
    base_id = None
    if packed.base:
        digest = _digest(packed.base)
        site_id = sa.select(captures.c.site_id).filter_by(id=capture_id).scalar_subquery()
        known = sa.select(evidence_bases.c.id).filter_by(site_id=site_id, digest=digest)
        new = sa.insert(evidence_bases).values(site_id=site_id, digest=digest, content=packed.base)
        base_id = connection.scalar(known) or connection.scalar(new.returning(evidence_bases.c.id))
    row = {"capture_id": capture_id, "base_id": base_id, "survey": packed.survey, "reading": packed.reading}
    connection.execute(sa.insert(evidence), row)


def load(connection: sa.Connection, capture_id: int) -> Packed | None:
    """None for a capture of an earlier release that nothing has touched since: its rows are its reading."""
    query = sa.select(evidence_bases.c.content, evidence.c.survey, evidence.c.reading)
    query = query.select_from(evidence.outerjoin(evidence_bases)).where(evidence.c.capture_id == capture_id)
    row = connection.execute(query).first()
    return Packed(*row) if row else None


def replace_reading(connection: sa.Connection, capture_id: int, packed: Packed, reading: Reading) -> None:
    """`packed` is what the store has of this capture. Its survey stays as it is."""
    content = _compress(_as_json(reading.to_dict()), packed.base)
    connection.execute(sa.update(evidence).filter_by(capture_id=capture_id).values(reading=content))


def delete(connection: sa.Connection, capture_id: int) -> None:
    """Delete a capture's evidence, and its base unless another capture needs that."""
    base_id = connection.scalar(sa.delete(evidence).filter_by(capture_id=capture_id).returning(evidence.c.base_id))
    is_needed = sa.exists().where(evidence.c.base_id == base_id)
    connection.execute(sa.delete(evidence_bases).where(evidence_bases.c.id == base_id, ~is_needed))


def _nearest_base(connection: sa.Connection, site_id: int, at: datetime) -> bytes | None:
    """That of the capture before, or else of the one after."""
    time = captures.c.captured_at
    query = sa.select(captures.c.id).filter_by(site_id=site_id).limit(1)
    for side in (query.where(time < at).order_by(time.desc()), query.where(time > at).order_by(time)):
        own = sa.select(evidence_bases.c.content).join(evidence).where(evidence.c.capture_id.in_(side))
        if base := connection.scalar(own):
            return bytes(base)
    return None


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


def _as_json(values: dict[str, Any]) -> bytes:
    return json.dumps(values, separators=(",", ":"), ensure_ascii=False).encode(errors="surrogatepass")


@lru_cache(maxsize=4)
def _dictionary(base: bytes) -> zstd.ZstdDict:
    return zstd.ZstdDict(zstd.decompress(base), is_raw=True)


def _compress(content: bytes, base: bytes | None) -> bytes:
    return zstd.compress(content, options=_OPTIONS, zstd_dict=_dictionary(base).as_prefix if base else None)


def _unpack(content: bytes, base: bytes | None) -> dict[str, Any]:
    return dict(json.loads(zstd.decompress(content, zstd_dict=_dictionary(base).as_prefix if base else None)))
