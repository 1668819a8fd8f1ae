"""Tell a failed capture from a homepage, and name the cause. A wrong "absent" is the worst answer."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.client import responses
from typing import Any
from urllib.parse import urlsplit

from locator.errors import CaptureError, InputError, LocatorError

_ENOUGH_HEADLINES = 5  # where `summary` in scripts/questions.js stops counting
_NETWORK_CAUSES = {
    "NAME_NOT_RESOLVED": "its host name is unknown",
    "CONNECTION_REFUSED": "the connection was refused",
    "TIMED_OUT": "the server did not answer",
    "INTERNET_DISCONNECTED": "there is no network",
    "TOO_MANY_REDIRECTS": "it redirects in a loop",
    "EMPTY_RESPONSE": "the server sent nothing",
    "CERT": "its certificate is not valid",
    "SSL": "no secure connection could be made",
    "PROXY": "the proxy failed",
    "TUNNEL": "the proxy failed",
    "AUTH": "it asks for a login",
    "ABORTED": "the server sent no page",
}
_GATES = {
    "a consent page": r"consent|collectconsent|cookies?|cookiewall|gdpr|guce|privacy|myprivacy|zustimmung",
    "a bot check": r"captcha|challenge|sorry|blocked|perfdrive",
    "a login page": r"login|signin|sso|auth",
}
_STAND_INS = {
    "a bot check": (
        r"captcha|just a moment|checking (if|your)|verif\w+ (that )?you are|are you (a )?(human|robot)|not a (ro)?bot"
        r"|unusual (traffic|activity)|attention required|pardon our interruption|press (&|and) hold|security check"
        r"|access (to this page has been |is )?denied|you have been blocked"
        r"|request (was )?(blocked|rejected|unsuccessful)|challenge-platform|challenges\.cloudflare|_incapsula_"
        r"|kein roboter|pas un robot|eres un robot|не робот|验证"
    ),
    "a consent page": r"cookies|consent|before you continue|your privacy|zustimm|einwillig|toestemming",
    "an error page": (
        r"(service|temporarily|currently) unavailable|maintenance|not available in your|page not found|went wrong"
        r"|server error|bad gateway|too many requests|application error|(enable|turn on) javascript|has not archived"
    ),
}


def from_browser(message: str, name: str) -> LocatorError:
    """Our error for one of Playwright's, met while opening `name`."""
    if "Download is starting" in message:
        return CaptureError(f"{name} is a download, not a page")
    if code := re.search(r"net::(ERR_\w+)", message):
        cause = next((text for key, text in _NETWORK_CAUSES.items() if key in code[1]), "the connection failed")
        return CaptureError(f"{name} could not be loaded: {cause} ({code[1]})")
    if zone := re.search(r"Invalid timezone ID: (.*)", message):
        return InputError(f"{zone[1]!r} is not a time zone: write it like Europe/Berlin")
    if re.search(r"storage_?state|cookie", message.splitlines()[0], re.IGNORECASE):
        return InputError(f"the storage state is not valid: {message.splitlines()[0]}")
    if re.search(r"crash|closed", message, re.IGNORECASE):
        return CaptureError(f"the browser crashed on {name}")
    return CaptureError(f"the browser failed on {name}: {message.splitlines()[0][:200]}")


def check_response(name: str, status: int, headers: Mapping[str, str]) -> None:
    is_challenge = headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in headers
    if status >= 400 or is_challenge:
        answer = f"HTTP {status} {responses.get(status, '')}".strip()
        raise CaptureError(
            f"{name} answered with {f'a bot check ({answer})' if is_challenge else answer}",
            status=status if status >= 400 else None,
            retry_after=retry_after(headers.get("retry-after", "")),
        )


def retry_after(header: str) -> float | None:
    """The seconds in a Retry-After header, which holds a number or a date."""
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", header):
        return float(header)
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(header)
        return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    return None


def check_content(
    name: str, asked: str, landed: str, summaries: Sequence[Mapping[str, Any]], missing: Sequence[str]
) -> None:
    """`summaries` are those of the frames that a reader sees; `missing` the scripts and data that did not load.

    A page that shows headlines is never judged by its words, since news may be about bot checks or cookies.
    """
    headlines = sum(each["headlines"] for each in summaries)
    if headlines >= _ENOUGH_HEADLINES:
        return
    new_words = _words(landed) - _words(asked)
    for gate, pattern in _GATES.items():
        if any(re.fullmatch(pattern, word) for word in new_words):
            raise CaptureError(f"{name} redirected to {gate} ({_without_query(landed)})")
    if headlines:
        return
    if "html" not in summaries[0]["type"] and summaries[0]["type"] != "multipart/related":
        raise CaptureError(f"{name} is {summaries[0]['type']}, not a web page")
    text = " ".join(" ".join([each["text"], *each["embeds"]]) for each in summaries)
    for stand_in, pattern in _STAND_INS.items():
        if re.search(pattern, text, re.IGNORECASE):
            raise CaptureError(f"{name} shows {stand_in} in place of the news")
    if missing:
        raise CaptureError(f"{name} shows no headlines, and {_without_query(missing[0])} did not load")
    if not any(each["links"] for each in summaries):
        raise CaptureError(f"{name} is an empty page: it shows no links")


def _without_query(url: str) -> str:
    return url.partition("?")[0][:120]


def _words(url: str) -> set[str]:
    parts = urlsplit(url.lower())
    address = f"{parts.hostname}{parts.path}"
    return {*re.split(r"[^a-z]+", address), *re.split(r"[^a-z]+", address.replace("-", ""))}
