"""A server in trouble may answer with the status 200 and an empty body, half a body or an error page."""

import json
import re
from typing import Any

from locator.model.faults import Cause, Part
from locator.saved_html import is_cut_off

_CSS_COMMENT_OR_STRING = re.compile(r"""/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\.""", re.DOTALL)
_MARKUP = re.compile(r"<(!doctype html|html|head|body|title|h\d|p|div|section|article|ul|li|a|center)\b", re.IGNORECASE)
_ERROR_FIELDS = ("error", "errors")
_JSON = re.compile(r'\{\s*("|\}|$)|\[\s*([\[\]{"\d]|$)')


def flaw_of(body: bytes, part: Part) -> Cause | None:
    """What is wrong with a style sheet, a frame or data, if anything.

    >>> flaw_of(b"h2 { color: red } main { disp", "style sheet"), flaw_of(b'{"stories": []}', "data")
    (<Cause.BREAKS_OFF: 'breaks_off'>, <Cause.NO_ITEMS: 'no_items'>)
    >>> flaw_of(b"h2::after { content: '{' }", "style sheet"), flaw_of(b'{"stories": [7]}', "data")
    (None, None)
    """
    text = body.decode("utf-8-sig", "replace").strip()
    if not text:
        return Cause.EMPTY
    if part == "style sheet":
        return _flaw_of_sheet(text)
    if _JSON.match(text):
        return _flaw_of_json(text)
    return _flaw_of_markup(text) if _MARKUP.match(text) else None


def _flaw_of_sheet(text: str) -> Cause | None:
    if _MARKUP.match(text):
        return Cause.GARBLED
    rules = _CSS_COMMENT_OR_STRING.sub("", text).rstrip()
    ends_well = not rules or rules.endswith(("}", ";", "-->"))
    ends_in_a_rule = rules.rfind("{") > rules.rfind("}")
    return Cause.BREAKS_OFF if ends_in_a_rule or not ends_well else None


def _flaw_of_json(text: str) -> Cause | None:
    try:
        value, _ = json.JSONDecoder().raw_decode(text)  # more values may follow, one a line
        if isinstance(value, dict) and any(value.get(name) for name in _ERROR_FIELDS):
            rest = [each for name, each in value.items() if name not in _ERROR_FIELDS and isinstance(each, list | dict)]
            return None if any(map(_has_items, rest)) else Cause.REPORTED_ERROR
        return None if _has_items(value) else Cause.NO_ITEMS
    except ValueError, RecursionError:
        return Cause.BREAKS_OFF


def _has_items(value: Any) -> bool:
    """False for `{}`, `[]`, and an object whose lists are all empty, such as `{"total": 0, "stories": []}`."""
    if isinstance(value, list):
        return bool(value)
    inner = [each for each in value.values() if isinstance(each, list | dict)]
    return any(map(_has_items, inner)) if inner else bool(value)


def _flaw_of_markup(text: str) -> Cause | None:
    if not re.search("href|<script|<i?frame", text, re.IGNORECASE):
        return Cause.NO_LINKS
    return Cause.BREAKS_OFF if is_cut_off(text) else None
