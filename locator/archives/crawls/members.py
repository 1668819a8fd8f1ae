"""Read any part of an archive file, however it is packed: bare, in a ZIP, in a ZIP within a ZIP, or compressed."""

import gzip
import io
import threading
import weakref
import zlib
from compression import zstd
from functools import lru_cache
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import ZIP_STORED, ZipFile

from locator.archives.kinds import GZIP, ZSTD_DICTIONARY_FRAME, ZSTD_FRAME
from locator.errors import InputError
from locator.limits import MAX_PACKING_RATIO, MEGABYTE

UNPACK = ""  # the step into a file under gzip or Zstandard; no file in a ZIP has this name
_ALWAYS_UNPACKED = 100 * MEGABYTE  # whatever the ratio: a small file of repeated pages packs very well
_OPEN_MEMBERS = 32
_MAX_DICTIONARY_BYTES = 8 * MEGABYTE  # as the format of WARC under Zstandard allows
_ZIP_HEADER_BYTES = 30  # it ends with the lengths of the name and the extra field, which stand before the data


class CrawlFile(NamedTuple):
    """A file, or a file within it. Each step is a name in a ZIP, or `UNPACK`."""

    path: str
    version: str  # so that nothing remembered is used for a file that has changed
    steps: tuple[str, ...] = ()

    @classmethod
    def of(cls, path: Path) -> CrawlFile:
        """The file itself."""
        status = path.stat()
        return cls(str(path), f"{status.st_mtime_ns} {status.st_size}")

    @property
    def name(self) -> str:
        """The name of the file on disk."""
        return Path(self.path).name

    @property
    def outer(self) -> CrawlFile:
        """The member that holds this one."""
        return self._replace(steps=self.steps[:-1])

    @property
    def is_cut(self) -> bool:
        """Whether it was unpacked from a stream that breaks off."""
        return _span(self).is_cut

    def inner(self, step: str) -> CrawlFile:
        """The member one step further in."""
        return self._replace(steps=(*self.steps, step))

    def open(self) -> IO[bytes]:
        """A seekable stream of the caller's own.

        WARC and WACZ are made to be read in place. Only what was compressed as a whole, or with Zstandard, is first
        unpacked to a temporary file.
        """
        return io.BufferedReader(_Reader(_span(self)))

    def as_zip(self) -> ZipFile:
        """This member opened as a ZIP file, which callers share."""
        return _zip(self)


class SharedFile:
    """An open file that several threads read at any offset. It closes when nobody refers to it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._lock = file, threading.Lock()
        self.size = file.seek(0, io.SEEK_END)
        weakref.finalize(self, file.close)

    def read(self, offset: int, length: int) -> bytes:
        """Up to `length` bytes from `offset` on."""
        with self._lock:
            self._file.seek(offset)
            return self._file.read(length)


def scratch_file() -> IO[bytes]:
    """A temporary file, which stays in memory while it is small."""
    return SpooledTemporaryFile(MEGABYTE)


class _Span(NamedTuple):
    file: SharedFile
    start: int
    size: int
    is_cut: bool = False


class _Reader(io.RawIOBase):
    def __init__(self, span: _Span) -> None:
        self._span, self._position = span, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origin = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._span.size}[whence]
        self._position = max(origin + offset, 0)
        return self._position

    def readinto(self, buffer: Any) -> int:
        length = max(min(len(buffer), self._span.size - self._position), 0)
        data = self._span.file.read(self._span.start + self._position, length)
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


@lru_cache(maxsize=_OPEN_MEMBERS)
def _zip(member: CrawlFile) -> ZipFile:
    return ZipFile(member.open())


@lru_cache(maxsize=_OPEN_MEMBERS)
def _span(member: CrawlFile) -> _Span:
    if not member.steps:
        file = SharedFile(Path(member.path).open("rb"))  # noqa: SIM115 - SharedFile closes it
        return _Span(file, 0, file.size)
    if member.steps[-1] == UNPACK:
        return _unpacked(member, _decompressing(member.outer.open()))
    package = member.outer.as_zip()
    entry = package.getinfo(member.steps[-1])
    with package.open(entry) as stream:  # this also refuses an entry that is locked or damaged
        if entry.compress_type != ZIP_STORED:
            return _unpacked(member, stream)
    outer = _span(member.outer)
    header = outer.file.read(outer.start + entry.header_offset, _ZIP_HEADER_BYTES)
    name_and_extra = int.from_bytes(header[-4:-2], "little") + int.from_bytes(header[-2:], "little")
    return _Span(outer.file, outer.start + entry.header_offset + _ZIP_HEADER_BYTES + name_and_extra, entry.file_size)


def _decompressing(file: IO[bytes]) -> gzip.GzipFile | zstd.ZstdFile:
    """A WARC under Zstandard may begin with a frame that holds its dictionary, itself compressed or not."""
    magic, length = file.read(4), int.from_bytes(file.read(4), "little")
    if magic != ZSTD_DICTIONARY_FRAME:
        file.seek(0)
        return gzip.GzipFile(fileobj=file) if magic.startswith(GZIP) else zstd.ZstdFile(file)
    dictionary = file.read(min(length, _MAX_DICTIONARY_BYTES))
    if dictionary.startswith(ZSTD_FRAME):
        dictionary = zstd.ZstdDecompressor().decompress(dictionary, _MAX_DICTIONARY_BYTES)
    try:
        return zstd.ZstdFile(file, zstd_dict=zstd.ZstdDict(dictionary))
    except ValueError as error:
        raise zstd.ZstdError("its dictionary is damaged") from error


def _unpacked(member: CrawlFile, stream: Any) -> _Span:
    limit = max(MAX_PACKING_RATIO * Path(member.path).stat().st_size, _ALWAYS_UNPACKED)
    copy, is_cut = scratch_file(), False
    try:
        while copy.tell() <= limit and (chunk := stream.read1(MEGABYTE)):
            copy.write(chunk)
    except EOFError, zlib.error:  # the part before the cut is kept
        is_cut = True
    file = SharedFile(copy)
    if file.size > limit:
        raise InputError(f"{member.name} unpacks to more than {MAX_PACKING_RATIO} times its size, the limit")
    return _Span(file, 0, file.size, is_cut)
