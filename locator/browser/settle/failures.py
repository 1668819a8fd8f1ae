"""Name the cause when the browser or the server gives no page."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.client import responses

from locator.errors import CaptureError, InputError, LocatorError, NotHomepageError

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
        raise NotHomepageError(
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
