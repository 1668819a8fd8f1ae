"""What tags and attributes mean for records."""

import re
from functools import lru_cache

Attributes = dict[str, str | None]

UNSEEN = frozenset({"script", "style", "template", "link", "meta", "title", "source", "wbr", "noframes", "datalist"})
OPAQUE = frozenset({"svg", "iframe", "object", "canvas", "audio", "map"})  # what is inside them is not read
EMPHASIS = {"b": "b", "strong": "b", "i": "i", "em": "i", "mark": "mark", "u": "u", "sup": "sup", "sub": "sub"}
STRUCK = frozenset({"s", "strike", "del"})
IMAGE_SOURCES = ("data-src", "data-original", "data-lazy-src", "src", "srcset", "data-srcset")
CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")  # control characters read as blanks

_FONTS = STRUCK | {"font", "small", "big", "nobr", "tt", "ins", "noscript"}
_HIGHLIGHT = re.compile(r"highl|hilit|(search|query)[-_]?(term|word|match|hit)|^(hl|hit|match|keyword)$", re.IGNORECASE)
_STATE = re.compile(
    r"(?i:odd|even|alternat(?:e|ing)|alt)(?=row|line|item|cell|[^a-z]|$)|(?i:first|last|active|selected|current)$"
    r"|^clearfix$|\d+"
)
_SPACER = re.compile(r"(^|[/_-])(spacer|pixel|clear|shim|line|rule|dot|bullet|divider|1x1)\.gif$", re.IGNORECASE)
_BACKGROUND = re.compile(r"""background(?:-image)?\s*:[^;(]{0,60}url\(\s*['"]?([^'")]+)""", re.IGNORECASE)


def formatting(tag: str, attributes: Attributes) -> str:
    """The style that an element gives its text. Empty if it does more than that, or has a class that may name a field.

    >>> formatting("strong", {}), formatting("span", {"class": "highlight"}), formatting("b", {"class": "price"})
    ('b', 'mark', '')
    """
    if names := attributes.get("class"):
        is_highlight = (tag == "span" or tag in EMPHASIS) and _HIGHLIGHT.search(names)
        return "mark" if is_highlight else ""
    if tag == "font":
        return f"font{attributes.get('size') or ''}{attributes.get('color') or ''}"
    return tag if tag in _FONTS else EMPHASIS.get(tag, "")


@lru_cache(maxsize=8192)
def kinds(class_attribute: str) -> tuple[str, ...]:
    """Class names without their numbers, stripes and states.

    >>> kinds("row2 odd"), kinds("row1 even active")
    (('row',), ('row',))
    """
    names = (_STATE.sub("", name).strip("-_").lower() for name in class_attribute.split())
    return tuple(dict.fromkeys(name for name in names if name))


def image_address(tag: str, attributes: Attributes) -> str:
    """Of an image or a background; empty for a spacer. A lazy loader's address goes before its placeholder."""
    if tag != "img":
        style = attributes.get("style")
        found = _BACKGROUND.search(style) if style else None
        return found[1] if found else ""
    if attributes.get("width") in ("0", "1", "2") or attributes.get("height") in ("0", "1", "2"):
        return ""
    for name in IMAGE_SOURCES:
        address = (attributes.get(name) or "").strip()
        if address and not address.startswith("data:"):
            if name.endswith("srcset"):
                address = address.split()[0].rstrip(",")
            return "" if _SPACER.search(address) else address
    return (attributes.get("src") or "").strip()
