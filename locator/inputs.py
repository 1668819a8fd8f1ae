"""Article URLs and screenshots, as people give them."""

import os
import re
from collections import Counter
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from locator.errors import InputError
from locator.spreadsheet import decode, read_rows
from locator.urls import address, with_scheme

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Location = str | os.PathLike[str]
Row = tuple[int, list[str]]  # a line's number and its cells
MAX_ARTICLES = 100_000
MAX_URL_LENGTH = 8192
MAX_IMAGE_PIXELS = 170_000_000
IMAGE_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF")
LIGHT_INK = 180  # of 255
_TITLE_ROWS = 20  # how far down a table's header may stand
_NOTE_AFTER_URL = re.compile(r"\s([-–—#(\[]|https?://)")
_CELL_BORDER = re.compile(
    r"""
      [\t"]                                # no URL holds these
    | ^ [^/]* [,;|]                        # a separator before any slash
    | [,;|] ( [^/.=]* $ | https?:// | \s ) # one before a last plain cell, another URL, or a blank
    """,
    re.VERBOSE,
)
# What follows a comma inside a URL: more folders, a file's ending, or a long id.
_URL_TAIL = re.compile(r"(?!/)[^\s:]*(/|\.s?html?\b)|[\w,]*\d{6}\w*$")
_QUOTES = "\"'`<>“”‘’„«» \t\r\n\u200b\u200e\u200f\ufeff"
_HOST_FIRST = re.compile(r"([\w-]+\.)+[^\W\d_]{2,}(:\d+)?/|(localhost|\d+(\.\d+){3})(:\d+)?/", re.IGNORECASE)
_LOOKS_LIKE_URL = re.compile(rf"https?://\S.*|(\.{{0,2}}/\S+|({_HOST_FIRST.pattern})\S*)", re.IGNORECASE)
_URL_HEADER = re.compile(r"((article|story|page)[ _-]?)?(urls?|links?|address|href|path)", re.IGNORECASE)


def article_url(typed: str, home: str) -> str:
    """The absolute URL that a user means: quotes dropped, and a missing scheme or host taken from `home`."""
    url = typed.strip(_QUOTES).replace("&amp;", "&")
    if not url:
        raise InputError("an article's URL is empty")
    if len(url) > MAX_URL_LENGTH:
        raise InputError(f"an article's URL is over {MAX_URL_LENGTH} characters long")
    try:
        is_relative = not _HOST_FIRST.match(url)
        absolute = urljoin(home, url) if is_relative else with_scheme(url)
        if urlsplit(absolute).scheme not in ("http", "https") or not address(absolute).host:
            raise ValueError("it is not a web address")
        if is_relative and " " in url and "/" not in url:
            raise ValueError("it reads as text")
    except ValueError as error:
        raise InputError(f"{typed!r} is not an article's URL: {error}") from error
    return absolute


def read_articles(data: bytes, name: str) -> list[str]:
    r"""The URLs of a plain list, or of a table's URL column. No row that holds a URL is passed over.

    >>> read_articles(b"title,url\nStorm, floods and more,/news/storm\nBudget,/news/budget", "today.csv")
    ['/news/storm', '/news/budget']
    """
    lines = [line.strip(_QUOTES) for line in decode(data, name).splitlines()]
    urls = [line for line in lines if ("/" in line or _may_be_url(line)) and not line.startswith("#")]  # not a title
    is_plain = all(_may_be_url(line) and not _has_cells(line) for line in urls)
    if not is_plain:
        urls = _urls_of_table(read_rows(data, name), name)
    if not urls:
        raise InputError(f"{name} holds no article URLs")
    if len(urls) > MAX_ARTICLES:
        raise InputError(f"{name} holds {len(urls):,} URLs, and the limit is {MAX_ARTICLES:,}")
    return urls


def _may_be_url(text: str) -> bool:
    """A whole URL, or a relative one such as `story-123.html`."""
    is_one_word = len(text.split()) == 1 and not _URL_HEADER.fullmatch(text)
    return bool(_LOOKS_LIKE_URL.fullmatch(text) or (is_one_word and re.search(r"[/?.-][^\W\d]|[^\W\d][/-]\d", text)))


def _has_cells(line: str) -> bool:
    """Whether a line holds other cells than a URL, which may itself hold commas."""
    return bool(_CELL_BORDER.search(line) or _NOTE_AFTER_URL.search(line))


def _urls_of_table(rows: list[Row], name: str) -> list[str]:
    rows = [(line, [cell.strip(_QUOTES) for cell in cells]) for line, cells in rows if not cells[0].startswith("#")]
    column = _url_column(rows, name)
    headers = [(line, cells) for line, cells in rows[:_TITLE_ROWS] if _URL_HEADER.fullmatch(_cell(cells, column))]
    header_line, header = headers[0] if headers else (0, [])
    width = len(header) or min((len(cells) for _, cells in rows if _urls_in(cells)), default=1)
    urls: list[str] = []
    for line, cells in rows:
        if line <= header_line:
            continue
        found = _urls_in(_cells_of_column(cells, column, width))
        if not found and (not header or len(cells) <= column):  # the row does not keep to the columns
            found = _urls_in(cells)
        if len(found) > 1:
            raise InputError(f"{name}, line {line}: it holds {len(found)} URLs; give each article a row of its own")
        urls += found or filter(_may_be_url, [_cell(cells, column)])
    return urls


def _url_column(rows: list[Row], name: str) -> int:
    """The column that has a header such as `url`, or else the one that holds most URLs."""
    counts = Counter(at for _, cells in rows for at, cell in enumerate(cells) if _LOOKS_LIKE_URL.fullmatch(cell))
    named = [at for _, cells in rows[:_TITLE_ROWS] for at, cell in enumerate(cells) if _URL_HEADER.fullmatch(cell)]
    if named:
        return next((at for at in named if at in counts), named[0])
    usual = [at for at, count in counts.items() if 2 * count > max(counts.values())]
    if any(sum(bool(_LOOKS_LIKE_URL.fullmatch(_cell(cells, at))) for at in usual) > 1 for _, cells in rows):
        raise InputError(f"{name} has {len(usual)} columns of URLs: give the articles' one the header 'url'")
    return max(counts, key=counts.__getitem__, default=0)


def _cells_of_column(cells: list[str], column: int, width: int) -> list[str]:
    """A row has too many cells where a comma was not quoted: in a title before the URL, or in the URL itself."""
    reach = cells[column : column + 1 + max(0, len(cells) - width)]
    is_split_url = _urls_in(reach[:1]) and _URL_TAIL.match(",".join(reach[1:]))
    return [",".join(reach)] if is_split_url else reach


def _urls_in(cells: list[str]) -> list[str]:
    """The words that are plainly URLs. A note may stand before or after each."""
    words = [word for cell in cells for word in _words_of(cell)]
    return [word for word in words if _LOOKS_LIKE_URL.fullmatch(word)]


def _words_of(cell: str) -> list[str]:
    """A URL whose path holds blanks stays whole. Brackets and punctuation round a URL in a sentence go."""
    if _LOOKS_LIKE_URL.fullmatch(cell) and not _NOTE_AFTER_URL.search(cell):
        return [cell]
    return [word.strip(_QUOTES + "()[],;").rstrip(".") for word in re.sub(r"(?<=[(:])(?=https?://)", " ", cell).split()]


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def read_image(path: Location) -> NDArray[np.uint8]:
    """A PNG, JPEG, WebP or AVIF file as BGR. Its size is checked before any of it is decoded."""
    import warnings

    import cv2
    import numpy as np
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = InputError(f"{path} is over the limit of {MAX_IMAGE_PIXELS // 10**6} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=IMAGE_FORMATS) as image:
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            shades = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if image.mode == "I;16" else image
            if shades.has_transparency_data:
                return on_paper(np.asarray(shades.convert("RGBA"))[..., [2, 1, 0, 3]])
            return np.asarray(cv2.cvtColor(np.asarray(shades.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError as error:
        raise InputError(f"{path}: not a PNG, JPEG, WebP or AVIF image") from error
    except (OSError, SyntaxError, ValueError, RuntimeError) as error:  # each of Pillow's decoders has its own
        cause = getattr(error, "strerror", None) or "the image is damaged or cut short"
        raise InputError(f"{path}: {cause}") from error


def on_paper(image: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A BGRA image as BGR. Its transparent ground becomes white, or black if what is written on it is light."""
    import cv2
    import numpy as np

    colours, opacity = np.ascontiguousarray(image[..., :3]), np.ascontiguousarray(image[..., 3])
    # Edges that let the ground through are mostly those of letters.
    edges = colours[(opacity > 127) & (opacity < 255)]
    ground = np.full_like(colours, 0 if edges.size and np.median(edges) > LIGHT_INK else 255)
    weights = opacity.astype(np.float32) / 255
    return np.asarray(cv2.blendLinear(colours, ground, weights, 1 - weights), np.uint8)
