"""Screenshots to import: each with its list of links, its site and its time."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from hashlib import file_digest
from itertools import islice
from pathlib import Path

from locator.archives.saved_pages.dates import time_in_name
from locator.errors import InputError
from locator.importing.importer import Import
from locator.model.options import CaptureOptions
from locator.model.results import Result
from locator.ocr import file_names
from locator.ocr.links.link_lists import ListedLink, main_folder, read_links, site_of
from locator.store.tracking.sites import site_key
from locator.urls import address, site_name

type StoredSources = Callable[[str], list[tuple[str, str]]]  # `lookups.screenshot_sources` of a store

LISTS_TRIED = 3  # of one outlet, to learn its address
_LANGUAGE = re.compile(r"[a-z]{2}([-_][a-z]{2})?")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ScreenshotFiles:
    """Turns image files into imports."""

    options: CaptureOptions
    site_url: str | None
    at: datetime | None
    stored_sources: StoredSources

    def sites_of(self, images: Sequence[Path]) -> dict[Path, str | None]:
        """The images to import, each with its site if that is known.

        Of a run's first screen and its whole page, only the whole page is taken. Among several outlets' images,
        `site_url` chooses.
        """
        in_order = sorted(images, key=lambda each: file_names.shows_whole_page(each.name))
        by_handle: dict[str, list[Path]] = {}
        for image in {file_names.run_of(image): image for image in in_order}.values():
            by_handle.setdefault(file_names.handle_of(image.name), []).append(image)
        sites = {image: self.site_url or site_of(_links_of([image])) for image in by_handle.pop("", [])}
        outlets = self._outlets(by_handle)
        if self.site_url:
            outlets = dict.fromkeys(_chosen(outlets, self.site_url), self.site_url)
        for handle, own in by_handle.items():
            if handle in outlets:
                sites |= dict.fromkeys(own, outlets[handle])
            else:
                log.info("left out %d screenshots of %s, which is not %s", len(own), handle, self.site_url)
        if not sites:
            raise InputError(f"they show several outlets, and none is known to be {self.site_url}")
        return sites

    def as_import(self, image: Path, site_url: str | None) -> Import:
        """Raises InputError if the site or the time is not known, or if the file's name says another site."""
        if not site_url:
            raise InputError(
                "neither its name nor a list of links says where it is from; name its site with --site URL"
            )
        named = file_names.address_in(image.name)
        if self.site_url and named and _name_of(site_url).replace("-", "") not in re.sub(r"\W", "", named):
            raise InputError(f"its name says that it shows {named}, not {site_url}; if that is wrong, rename it")
        at = self.at or time_in_name(image.name, self.options.timezone or "UTC")
        if not at:
            raise InputError("its name holds no time that can be read for sure; give its time with --at TIME")
        with image.open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
        return Import(str(image), partial(self._read, image, site_url, at), self.options, site_url, at, digest)

    def _outlets(self, by_handle: dict[str, list[Path]]) -> dict[str, str]:
        """Each handle's site. It keeps the one that it was first imported under, and shares none with another."""
        sites = {handle: site for handle in by_handle if (site := self._stored_site(handle))}
        new = {handle: _addresses(handle, _links_of(own)) for handle, own in by_handle.items() if handle not in sites}
        stored = [site for site, source in self.stored_sources("") if _handle(source)] if new else []
        taken = set(map(site_key, [*stored, *sites.values()]))
        for handle in sorted(new, key=lambda handle: (len(new[handle]), handle)):  # those with least choice first
            sites[handle] = next((url for url in new[handle] if site_key(url) not in taken), new[handle][-1])
            taken.add(site_key(sites[handle]))
        return sites

    def _stored_site(self, handle: str) -> str | None:
        return next((site for site, source in self.stored_sources(f"{handle}-") if _handle(source) == handle), None)

    def _read(self, image: Path, site_url: str, at: datetime) -> Result:
        from locator.pipeline.screenshot import Screenshot

        screenshot = Screenshot(image, file_names.links_beside(image), site=site_url, at=at, options=self.options)
        return screenshot.locate(with_unseen=True)


def screenshots_among(paths: Iterable[Path], *, beside_pages: bool) -> list[Path]:
    """The images among a folder's files. Beside saved pages, most images are their photos, so the name must tell."""
    images = (path for path in paths if file_names.IMAGE_NAME.search(path.name) and path.is_file())
    return [image for image in images if not beside_pages or file_names.handle_of(image.name)]


def _addresses(handle: str, links: Sequence[ListedLink]) -> list[str]:
    """Where an outlet's homepage may be, the likeliest first. If nothing tells, we make one up."""
    root = site_of(links, handle)
    if not root:
        is_host = re.fullmatch(r"[\w.-]+\.[a-z]{2,}", handle)
        return [f"https://{handle}/" if is_host else f"https://{re.sub('[_.]+', '-', handle).strip('-')}.invalid/"]
    last_resort = f"{root}?edition={handle}"
    if not (folder := main_folder(links, root)):
        return [root, last_resort]
    return [f"{root}{folder}/", last_resort] if _LANGUAGE.fullmatch(folder) else [root, f"{root}{folder}/", last_resort]


def _chosen(outlets: dict[str, str], site_url: str) -> list[str]:
    """The handles that the user means by this site: by their address, their host or their name; or the only one."""
    host = address(site_url).host
    exact = [handle for handle, site in outlets.items() if site_key(site) == site_key(site_url)]
    named = [handle for handle in outlets if handle in host.split(".")]
    on_host = [handle for handle, site in outlets.items() if address(site).host == host]
    if len(on_host) > 1 and not (exact or named):
        raise InputError(
            f"they show several editions; give --site one of {', '.join(map(outlets.__getitem__, on_host))}"
        )
    if exact or named or on_host or len(outlets) != 1:
        return exact or named or on_host
    ((handle, site),) = outlets.items()
    if _name_of(site) != _name_of(site_url) and not address(site).host.endswith(".invalid"):
        log.warning("the screenshots of %s seem to show %s; they are filed under %s as asked", handle, site, site_url)
    return [handle]


def _handle(source: str) -> str:
    return file_names.handle_of(Path(source).name)


def _name_of(url: str) -> str:
    return site_name(address(url).host.partition(":")[0])


def _links_of(images: Sequence[Path]) -> list[ListedLink]:
    """Those of the first few lists that were saved with these images."""
    links = []
    for path in islice(filter(None, map(file_names.links_beside, sorted(images))), LISTS_TRIED):
        with suppress(InputError):  # it is reported when its screenshot is read
            links += read_links(path)
    return links
