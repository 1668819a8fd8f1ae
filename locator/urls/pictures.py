"""When two addresses are one picture, at another size or crop, in another format, or signed anew."""

import re
from urllib.parse import unquote

from locator.urls import words
from locator.urls.ids import is_token
from locator.urls.spelling import Address, address

_FORMAT = re.compile(r"(\.(jpe?g|png|webp|avif|gif|svg|jxl))+$", re.IGNORECASE)
_SOURCE_IN_PATH = re.compile(r"/(https?):/+(?=\w)", re.IGNORECASE)
# A folder that tells an image server what to do: 640x0, fit-in, w_640,c_fill, filters:quality(80), width=640.
_ORDER = re.compile(
    r"-?\d*x-?\d+\w?|\d+x|(?!id=)[a-z_-]{1,12}[=:].+|.*,.*|([a-z]{1,3}|width|height)_\d+(\.\d+)?|[wh]\d{2,4}|\d{2,4}(w|px)|s--.{8,}--"
    r"|fit-in|smart|unsafe|resize|crop|thumb(nail)?s?|small|medium|large|original",
    re.IGNORECASE,
)
_SIZE_IN_NAME = re.compile(
    r"[-_.@](\d{2,4}x\d{1,4}|[123]x|[wh]\d{2,4}|\d{2,4}(w|px)|scaled|thumb(nail)?|small|medium|large)(?![a-z0-9])",
    re.IGNORECASE,
)
_WIDTH = re.compile(r"(?!(19|20)\d\d)\d{2,3}0|256|512|768|976|1024|1536")
_PLAIN_NAME = re.compile(r"\d{0,4}|image|img|photo|picture|default|master|file|lead|main|cover|hero", re.IGNORECASE)
_SIGNATURE_LENGTH = 16
_UNIQUE_NAME_LENGTH = 8  # a shorter name, such as 1.jpg or image.jpg, needs its folders to tell it from others


def picture_key(url: str) -> str:
    """Equal for the addresses of one picture.

    >>> picture_key("https://img.example/kD3v9QxLm2Tz7Rb1YhWc0aPuE5s=/640x0/photos/ferry.jpg?q=80")
    'img.example/photos/ferry'
    >>> picture_key("https://post.example/_next/image?url=%2Fphotos%2Fferry-300x200.webp&w=640")
    'post.example/photos/ferry'
    """
    try:
        found = _source(address(url))
    except ValueError:
        return url
    *folders, file = found.path.split("/")
    name = _SIZE_IN_NAME.sub("", _FORMAT.sub("", file))
    is_unique = len(name) >= _UNIQUE_NAME_LENGTH and is_token(name)
    kept = []
    for at, folder in enumerate(folders):
        is_order = _ORDER.fullmatch(folder) or (is_unique and _WIDTH.fullmatch(folder))
        if not is_order and not _is_signature(folder, folders[at + 1 :], name):
            kept.append(folder)
    query = [pair for pair in found.query if not words.RENDITION.fullmatch(pair[0])]
    if _FORMAT.search(file):  # the path names the file, so a token beside it can only be a signature
        query = [pair for pair in query if words.ID.fullmatch(pair[0]) or not is_token(pair[1])]
    host = re.sub(r"^([a-z-]+)\d{1,2}\.(?=.*\.)", r"\1.", found.host)  # img1. and img2. hold the same files
    return str(Address(host, "/".join([*kept, name]), tuple(query), ""))


def _source(found: Address) -> Address:
    """The picture that a resizing service was asked for."""
    if inner := _SOURCE_IN_PATH.search(found.path):
        return address(f"{inner[1]}://{found.path[inner.end() :]}")
    for _, value in found.query:
        value = unquote(value)
        if value.startswith(("http://", "https://")):
            return address(value)
        if value.startswith("/") and _FORMAT.search(value):
            return address(f"https://{found.host}{value}")
    return found


def _is_signature(folder: str, later: list[str], name: str) -> bool:
    """A random folder either signs the request or is the picture's id.

    It is a signature where the rest of the path names the picture without it.
    """
    if len(folder) < _SIGNATURE_LENGTH or not is_token(folder):
        return False
    own_folders = [each for each in later if not _ORDER.fullmatch(each)]
    has_orders = len(own_folders) < len(later)
    has_own_name = not _PLAIN_NAME.fullmatch(name) and not _ORDER.fullmatch(name)
    if re.fullmatch(r"[\da-f-]+", folder):  # ids are mostly hexadecimal, and signatures mostly Base64
        return has_own_name and (has_orders or len(own_folders) > 1)
    return bool(own_folders) or (has_own_name and (has_orders or folder.endswith("=")))
