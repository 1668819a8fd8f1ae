"""An article's titles and picture, from its own page. No browser is needed."""

import email
import io
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

import numpy as np
import PIL.Image
from selectolax.lexbor import LexborHTMLParser
from w3lib.url import parse_data_uri

from locator.archives import resolve
from locator.archives.document import download, read_document
from locator.errors import InputError, LocatorError
from locator.limits import MAX_RESOURCE_BYTES
from locator.model.options import CaptureOptions
from locator.vision.arrays import Gray

MAX_PICTURES = 2  # the one that the page offers for sharing, and the first that it shows
MAX_TRIED = 5
MIN_SIDE = 100  # pixels; a smaller image is a logo or a portrait of the author
MAX_PIXELS = 50_000_000
_TITLES = "meta[property='og:title'], meta[name='og:title'], meta[name='twitter:title'], h1, head > title"
_SHARED_PICTURE = "meta[property^='og:image'], meta[name='og:image'], meta[name^='twitter:image']"
_SITE_NAME = re.compile(r"\s+[|–—·»-]\s+[^|–—·»]{2,40}$")


class ArticlePage(NamedTuple):
    url: str | None  # the address that the page gives for itself
    titles: list[str]
    pictures: list[Gray]


def read_article(source: str, options: CaptureOptions) -> ArticlePage:
    """`source` is a URL, or the path of a saved HTML or MHTML file. A picture that cannot be had is left out."""
    document = read_document(source, timeout=options.timeout, proxy=options.proxy)
    page = LexborHTMLParser(document.html)
    said = (" ".join((node.attributes.get("content") or node.text()).split()) for node in page.css(_TITLES))
    titles = list(dict.fromkeys(title for each in said for title in (_SITE_NAME.sub("", each), each) if title))
    pictures: list[Gray] = []
    for address in _picture_addresses(page)[:MAX_TRIED]:
        if len(pictures) < MAX_PICTURES:
            with suppress(LocatorError, OSError, ValueError, PIL.Image.DecompressionBombError):
                pictures.append(_decoded(_picture_data(address, source, document.url, options)))
    if not titles and not pictures:
        raise InputError(f"{document.url or source} has neither a title nor a picture to look for")
    return ArticlePage(document.url or None, titles, pictures)


def _picture_addresses(page: LexborHTMLParser) -> list[str]:
    tags = (node.attributes for node in page.css(_SHARED_PICTURE))
    shared = [
        tag.get("content")
        for tag in tags
        if (tag.get("property") or tag.get("name") or "").endswith(("image", "url", "src"))
    ]
    images = page.css("article img, main img") or page.css("img")
    shown = [image.attributes.get("data-src") or image.attributes.get("src") for image in images]
    return list(dict.fromkeys(address.strip() for address in shared[:1] + shown if address))


def _picture_data(address: str, source: str, page_url: str, options: CaptureOptions) -> bytes:
    """From the page itself, from what was saved with it, or else from the web."""
    if address.startswith("data:"):
        return parse_data_uri(address).data
    url = urljoin(page_url, address)
    if Path(source).is_file() and (saved := _saved_picture(Path(source), address, url)):
        return saved
    if not url.startswith(("http://", "https://")):
        raise InputError(f"{address} was not saved with the page")
    return download(resolve(url), options.timeout, options.proxy).content


def _saved_picture(page: Path, address: str, url: str) -> bytes | None:
    if page.suffix.lower() in (".mhtml", ".mht"):
        for part in email.message_from_bytes(page.read_bytes()).walk():
            body = part.get_payload(decode=True) if "".join(part.get("Content-Location", "").split()) == url else None
            if isinstance(body, bytes):
                return body
    folder = page.resolve().parent
    file = (folder / unquote(urlsplit(address).path).lstrip("/")).resolve()
    is_beside_page = file.is_relative_to(folder) and file.is_file()
    return file.read_bytes() if is_beside_page and file.stat().st_size <= MAX_RESOURCE_BYTES else None


def _decoded(data: bytes) -> Gray:
    with PIL.Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP", "AVIF", "GIF"]) as image:
        if min(image.size) < MIN_SIDE or image.width * image.height > MAX_PIXELS:
            raise ValueError("not the size of an article's picture")
        return np.asarray(image.convert("L"), np.uint8)
