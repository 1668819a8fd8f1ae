"""What the arguments of `track import` hold: each page and visit with its site and time, found without rendering."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from hashlib import file_digest
from itertools import chain, filterfalse
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from locator.api import Locator
from locator.archives import resolve, wayback
from locator.archives.crawls.index import CrawlIndex, host_of
from locator.archives.crawls.record import CrawlRecord
from locator.archives.crawls.replay import RecordedVisit, source_of
from locator.archives.given import GivenFile, parse
from locator.archives.kinds import is_archive_file, is_page_file, kind_of
from locator.archives.saved_pages.dates import time_in_name
from locator.archives.saved_pages.folder import MANIFEST
from locator.archives.source import UNKNOWN_SITE, Source
from locator.archives.walk import files_in, is_capture
from locator.errors import CaptureError, InputError
from locator.importing.backoff import patiently
from locator.importing.crawls import find_visits
from locator.importing.importer import Import
from locator.importing.screenshots import ScreenshotFiles, StoredSources, screenshots_among
from locator.model.options import CaptureOptions
from locator.model.results import Result
from locator.ocr.file_names import IMAGE_NAME, handle_of, is_thumbnail, run_of
from locator.urls import original

if TYPE_CHECKING:
    from locator.pipeline.homepage import Homepage
    from locator.records import Wrapper

log = logging.getLogger(__name__)


@dataclass
class Inventory:
    """Turns files, folders and URLs into imports. Whatever cannot be imported goes to `report`."""

    locator: Locator
    options: CaptureOptions
    report: Callable[[str, InputError | CaptureError], None]
    wrapper: Wrapper | None = None
    site_url: str | None = None  # None: each page's own address
    at: datetime | None = None  # None: each page's own time
    stored_sources: StoredSources = lambda _: []
    read_news: Callable[[Homepage], Result] = lambda page: page.locate()
    _items: list[Import] = field(default_factory=list, init=False)
    _archives: list[GivenFile] = field(default_factory=list, init=False)
    _images: list[Path] = field(default_factory=list, init=False)
    _pages_of_runs: dict[Path, Path] = field(default_factory=dict, init=False)  # see `_add_screenshots`
    _listings: dict[Path, list[str]] = field(default_factory=dict, init=False)
    _one_online_page: Lock = field(default_factory=Lock, init=False)  # at a time, out of politeness

    def take(self, arguments: Sequence[str]) -> list[Import]:
        """The imports that these arguments hold, in no order."""
        for argument in arguments:
            with self._reporting(argument):
                self._add_argument(argument)
        if self._archives:
            index, pages = find_visits(self._archives, self.site_url, self._reporting)
            self._items += [self._visit(index, page) for page in pages]
        if self._images:
            self._add_screenshots()
        for page in self._pages_of_runs.values():  # no image of its run was given after all
            with self._reporting(str(page)):
                self._items.append(self._saved_page(page, _resolved(page)))
        if self.at and len(self._items) > 1:
            raise InputError(f"there are {len(self._items)} pages or visits, each with its own time; leave out --at")
        return self._items

    def _add_argument(self, argument: str) -> None:
        given = parse(argument)
        if isinstance(given, str):
            self._items.append(self._online_page(given))
        elif given.path.is_dir() and not is_capture(given.path):
            self._add_folder(given)
        elif IMAGE_NAME.search(given.path.name):
            self._images.append(given.path)
        elif kind_of(given.path) == "archive":
            self._archives.append(given)
        elif not self._waits_for_its_run(given.path):
            self._items.append(self._saved_page(given.path, _resolved(given.path)))

    def _add_folder(self, folder: GivenFile) -> None:
        """A folder may hold several outlets, so here `--site` chooses among the pages, where it would join them."""
        files = list(files_in(folder.path))
        archives = [folder._replace(path=each) for each in files if is_archive_file(each)]
        pages = [each for each in files if each.is_dir() or is_page_file(each)]
        images = screenshots_among(files, beside_pages=bool(archives or pages))
        self._archives += archives
        self._images += images
        of_other_sites = 0
        for path in filterfalse(self._waits_for_its_run, pages):
            with self._reporting(str(path)):
                source = _resolved(path)
                own_url = _own_address(source)
                if self.site_url and own_url and host_of(own_url) != host_of(self.site_url):
                    of_other_sites += 1
                else:
                    self._items.append(self._saved_page(path, source))
        if not archives and not images and len(pages) == of_other_sites:
            raise InputError(
                f"holds no page of {self.site_url}" if pages else "holds no saved page, archive or screenshot"
            )
        if of_other_sites:
            log.info("%s: pages of other sites left out: %d", folder.path, of_other_sites)

    def _waits_for_its_run(self, page: Path) -> bool:
        """Set a page aside if the news-homepages archive saved it along with a screenshot."""
        run = page.with_suffix("")
        if handle_of(page.name) and any(Path(f"{run}{ending}").is_file() for ending in (".jpg", ".fullpage.jpg")):
            self._pages_of_runs[run] = page
        return run in self._pages_of_runs

    def _saved_page(self, path: Path, source: Source, site_url: str | None = None) -> Import:
        site_url = site_url or self.site_url or _own_address(source)
        if not site_url:
            raise InputError("the page does not say where it is from; name its site with --site URL")
        own_time = source.captured_at if source.is_dated else time_in_name(path.name, self.options.timezone or "UTC")
        at = self.at or own_time
        if not at:
            raise InputError("neither the page nor its name says when it was saved; give its time with --at TIME")
        with (path / MANIFEST if path.is_dir() else path).open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
        read = partial(self._render, partial(resolve, path), at)
        uses_other_files = path.is_file() and not source.mhtml

        def made_from() -> object:
            return self.wrapper, self._files_near(path.parent) if uses_other_files else []

        return Import(str(path), read, source.adapt(self.options), site_url, at, digest, made_from=made_from)

    def _files_near(self, folder: Path) -> list[str]:
        """The names in a folder and its subfolders, which is where a saved HTML page has its scripts and styles."""
        if folder not in self._listings:
            paths = chain(folder.glob("*"), folder.glob("*/*"))
            self._listings[folder] = sorted(str(path.relative_to(folder)) for path in paths)
        return self._listings[folder]

    def _add_screenshots(self) -> None:
        """One run of the archive is one capture: of its page if a tool saved that whole, and else of its image."""
        screenshots = ScreenshotFiles(self.options, self.site_url, self.at, self.stored_sources)
        images = [image for image in self._images if not is_thumbnail(image.name)] or self._images
        pages = {image: self._pages_of_runs.get(run_of(image)) for image in images}
        for image in images:
            self._pages_of_runs.pop(run_of(image), None)
        with self._reporting("the screenshots"):
            for image, site_url in screenshots.sites_of(images).items():
                with self._reporting(str(image)):
                    if (page := pages[image]) and (source := _resolved(page)).is_dated:
                        self._items.append(self._saved_page(page, source, site_url))
                    else:
                        self._items.append(screenshots.as_import(image, site_url))

    def _visit(self, index: CrawlIndex, page: CrawlRecord) -> Import:
        def read() -> Result:
            if not (page.seconds or self.at):
                raise InputError("the archive does not say when it was recorded; give its time with --at TIME")
            return self._render(partial(source_of, index, page), self.at)

        name = f"{page.member.path}#{page.moment.strftime(wayback.STAMP)}/{page.url}"
        return Import(
            name,
            read,
            self.options,
            self.site_url or original(page.url),
            self.at or page.moment,
            digest=page.content_id,
            count_bodies=lambda: RecordedVisit(index, page).count_bodies(),
            made_from=lambda: (self.wrapper, index.size),
        )

    def _online_page(self, url: str) -> Import:
        def read() -> Result:
            with self._one_online_page:
                render = partial(self._render, partial(resolve, url), self.at)
                return patiently(render) if wayback.is_replay(url) else render()

        if not self.at and (archived_at := wayback.moment(url)):
            return Import(url, read, self.options, self.site_url or original(url), archived_at)
        return Import(url, read, self.options, self.site_url)

    def _render(self, open_source: Callable[[], Source], at: datetime | None) -> Result:
        try:
            with self.locator.open(open_source(), self.options, self.wrapper) as page:
                result = self.read_news(page)
        except OSError as error:  # the file was moved meanwhile
            raise InputError(str(error)) from error
        return replace(result, captured_at=at or result.captured_at)

    @contextmanager
    def _reporting(self, name: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.report(name, error)
        except OSError as error:
            self.report(name, InputError(os.strerror(error.errno) if error.errno else str(error)))


def _resolved(path: Path) -> Source:
    """Only to learn the page's address and time."""
    source = resolve(path)
    source.files.close()
    return source


def _own_address(source: Source) -> str | None:
    url = source.url or ""
    is_known = url.startswith(("http://", "https://")) and not url.startswith(UNKNOWN_SITE)
    return original(url) if is_known else None
