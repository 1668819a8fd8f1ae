"""Screenshots to import: each with its list of links, its site and its time."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from hashlib import file_digest
from pathlib import Path

from locator.archives.crawls.index import host_of
from locator.archives.saved_pages.dates import time_in_name
from locator.errors import InputError
from locator.importing.importer import Import
from locator.model.options import CaptureOptions
from locator.model.results import Result
from locator.ocr import file_names
from locator.ocr.links.link_lists import read_links, site_of
from locator.store import lookups
from locator.store.base import BaseStore

LISTS_TRIED = 3  # of one outlet, to learn its address
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Screenshots:
    """Turns image files into imports."""

    options: CaptureOptions
    site_url: str | None
    at: datetime | None
    site_of_handle: Callable[[str], str | None]  # where an outlet's screenshots were stored before

    def sites_of(self, images: Sequence[Path]) -> dict[Path, str | None]:
        """The images to import, each with its site if that is known.

        Of a run's first screen and its whole page, only the whole page is taken. Among several outlets' images,
        `site_url` chooses.
        """
        by_run = {
            file_names.run_of(image): image
            for image in sorted(images, key=lambda each: file_names.shows_whole_page(each.name))
        }
        by_handle: dict[str, list[Path]] = {}
        for image in by_run.values():
            by_handle.setdefault(file_names.handle_of(image.name), []).append(image)
        sites: dict[Path, str | None] = {}
        for handle, own in by_handle.items():
            if not handle:
                sites |= {image: self.site_url or _site_in_links([image]) for image in own}
            elif not self.site_url:
                sites |= dict.fromkeys(own, self._site_of_outlet(handle, own))
            elif len(by_handle.keys() - {""}) == 1 or self._is_chosen(handle, own, self.site_url):
                sites |= dict.fromkeys(own, self.site_url)
            else:
                log.info("left out %d screenshots of %s, which is not %s", len(own), handle, self.site_url)
        if not sites:
            raise InputError(f"they show several outlets, and none is known to be {self.site_url}")
        return sites

    def as_import(self, image: Path, site_url: str | None) -> Import:
        """Raises InputError if the site or the time is not known."""
        if not site_url:
            raise InputError(
                "neither its name nor a list of links says where it is from; name its site with --site URL"
            )
        at = self.at or time_in_name(image.name, self.options.timezone or "UTC")
        if not at:
            raise InputError("its name does not say when it was taken; give its time with --at TIME")
        with image.open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
        return Import(str(image), partial(self._read, image, site_url, at), self.options, site_url, at, digest)

    def _site_of_outlet(self, handle: str, images: list[Path]) -> str:
        """An outlet keeps the site that it was first imported under. If its address is unknown, we make one up."""
        known = self.site_of_handle(handle) or _site_in_links(images, handle)
        if known:
            return known
        is_host = re.fullmatch(r"[\w.-]+\.[a-z]{2,}", handle)
        return f"https://{handle}/" if is_host else f"https://{re.sub('[_.]+', '-', handle).strip('-')}.invalid/"

    def _is_chosen(self, handle: str, images: list[Path], site_url: str) -> bool:
        host = host_of(site_url)
        return handle in host.split(".") or host_of(self._site_of_outlet(handle, images)) == host

    def _read(self, image: Path, site_url: str, at: datetime) -> Result:
        from locator.pipeline.screenshot import Screenshot

        screenshot = Screenshot(image, file_names.links_beside(image), site=site_url, at=at, options=self.options)
        return screenshot.locate(with_unseen=True)


def stored_site(store: BaseStore, handle: str) -> str | None:
    """The site that has captures from the archive's files of this outlet, if any has."""
    sources = lookups.screenshot_sources(store, f"{handle}-")
    return next((site for site, source in sources if file_names.handle_of(Path(source).name) == handle), None)


def screenshots_among(paths: Iterable[Path], *, beside_pages: bool) -> list[Path]:
    """The images among a folder's files. Beside saved pages, most images are their photos, so the name must tell."""
    images = (path for path in paths if file_names.IMAGE_NAME.search(path.name) and path.is_file())
    return [image for image in images if not beside_pages or file_names.handle_of(image.name)]


def _site_in_links(images: Sequence[Path], handle: str = "") -> str | None:
    lists = [links for image in images if (links := file_names.links_beside(image))]
    for links in lists[:LISTS_TRIED]:
        with suppress(InputError):  # it is reported when its screenshot is read
            if site := site_of(read_links(links), handle):
                return site
    return None
