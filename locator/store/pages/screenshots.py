"""Screenshots as WebP tiles, each kept once under the hash of its pixels, in a folder or any fsspec location."""

import hashlib
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import fsspec
from fsspec.implementations.local import LocalFileSystem
from PIL import Image

from locator.errors import InputError, LocatorError
from locator.extras import missing_extra
from locator.files import replacing
from locator.model.geometry import Box
from locator.privacy import without_passwords
from locator.store.base import tile_path
from locator.store.database import StoreError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

TILE_HEIGHT = 2048
WEBP_MAX_SIDE = 16383
QUALITY = 20  # WebP smooths photos at this quality, but keeps even 12 px Chinese type sharp
EFFORT = 2  # of WebP's 0 to 6: more takes over twice the time, and saves little


class Tile:
    def __init__(self, pixels: NDArray[np.uint8]) -> None:
        self._size = pixels.shape[1], pixels.shape[0]
        self._bgr = pixels.tobytes()
        digest = hashlib.sha256(repr(self._size).encode())
        digest.update(self._bgr)
        self.digest = digest.hexdigest()[:32]

    @cached_property
    def webp(self) -> bytes:
        buffer = io.BytesIO()
        Image.frombytes("RGB", self._size, self._bgr, "raw", "BGR").save(buffer, "WEBP", quality=QUALITY, method=EFFORT)
        return buffer.getvalue()


class EncodedTile(NamedTuple):
    """A tile as another store keeps it."""

    digest: str
    webp: bytes


class Screenshots:
    def __init__(self, location: str) -> None:
        self.name = without_passwords(location)
        try:
            self._files, self._root = fsspec.url_to_fs(location, use_listings_cache=False)
        except (ImportError, ValueError) as error:
            if location.startswith("s3:"):
                raise missing_extra("s3", "keeping screenshots on S3") from error
            raise InputError(f"cannot keep screenshots in {self.name}: {error}") from error

    def prepare(self, screenshot: NDArray[np.uint8]) -> list[Tile]:
        """Cut a BGR image into tiles, and compress the new ones now, while no transaction waits for it."""
        tops = range(0, len(screenshot), TILE_HEIGHT)
        tiles = [Tile(screenshot[top : top + TILE_HEIGHT, :WEBP_MAX_SIDE]) for top in tops]
        for tile in tiles:
            if not self.has(tile.digest):
                _ = tile.webp
        return tiles

    def check_writable(self) -> None:
        probe = f"{self._root}/{os.urandom(4).hex()}.part"
        with self._failures():
            if isinstance(self._files, LocalFileSystem):
                self._files.makedirs(self._root, exist_ok=True)
            self._files.pipe_file(probe, b"")
        self.delete([probe])

    def has(self, digest: str) -> bool:
        with self._failures():
            return bool(self._files.exists(self.path(digest)))

    def put(self, tile: Tile | EncodedTile) -> None:
        """Store a tile, whole or not at all."""
        if self.has(tile.digest):
            return
        path = self.path(tile.digest)
        with self._failures():
            if not isinstance(self._files, LocalFileSystem):
                self._files.pipe_file(path, tile.webp)  # an object store shows an upload only once it is complete
                return
            self._files.makedirs(path.rpartition("/")[0], exist_ok=True)
            with replacing(Path(path)) as file:
                file.write(tile.webp)

    def read(self, digest: str) -> bytes:
        """One tile as WebP. Raises FileNotFoundError when it is not there."""
        return bytes(self._files.cat_file(self.path(digest)))

    def sizes(self, digests: Sequence[str]) -> list[int]:
        """The bytes of each tile."""
        with self._failures():
            return list(self._files.sizes([self.path(digest) for digest in digests]))

    def crop(self, digests: Sequence[str], box: Box) -> Image.Image:
        """The part inside `box` of the screenshot that consists of these tiles."""
        left, top, right, bottom = (round(edge) for edge in box.edges)
        image = Image.new("RGB", (max(right - left, 1), max(bottom - top, 1)), "white")
        for number, digest in enumerate(digests):
            if top < (number + 1) * TILE_HEIGHT and number * TILE_HEIGHT < bottom:
                image.paste(Image.open(io.BytesIO(self.read(digest))), (-left, number * TILE_HEIGHT - top))
        return image

    def folders(self) -> Iterator[list[str]]:
        """The paths of all files, a folder at a time. Those of interrupted writes are among them."""
        with self._failures():
            for folder, _, names in self._files.walk(self._root):
                yield [f"{folder}/{name}" for name in names if name.endswith((".webp", ".part"))]

    def delete(self, paths: Iterable[str]) -> None:
        with self._failures():
            for path in paths:
                if self._files.exists(path):
                    self._files.rm_file(path)

    def path(self, digest: str) -> str:
        return tile_path(self._root, digest)

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except LocatorError:
            raise
        except Exception as error:  # each fsspec back end raises its own kinds
            raise StoreError(f"the screenshots in {self.name} failed: {without_passwords(str(error))}") from error
