"""Name the cause when the browser or the server gives no page."""

import re
import socket
import ssl
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.client import responses

from locator.browser.driver.gate import Gate, PrivateAddressError
from locator.errors import CaptureError, FailureKind, NotHomepageError

_NETWORK_CAUSES: dict[str, tuple[str, FailureKind]] = {
    "NAME_NOT_RESOLVED": ("its host name is unknown", "unreachable"),
    "CONNECTION_REFUSED": ("the connection was refused", "unreachable"),
    "TIMED_OUT": ("the server did not answer", "slow"),
    "INTERNET_DISCONNECTED": ("there is no network", "unreachable"),
    "TOO_MANY_REDIRECTS": ("it redirects in a loop", "other"),
    "EMPTY_RESPONSE": ("the server sent nothing", "unreachable"),
    "CERT": ("its certificate is not valid", "certificate"),
    "SSL": ("no secure connection could be made", "certificate"),
    "PROXY": ("the proxy failed", "proxy"),
    "TUNNEL": ("the proxy failed", "proxy"),
    "AUTH": ("it asks for a login", "login"),
    "ABORTED": ("the server sent no page", "other"),
    "": ("the connection failed", "unreachable"),
}
_SYSTEM_CAUSES = {
    socket.gaierror: "NAME_NOT_RESOLVED",
    ConnectionRefusedError: "CONNECTION_REFUSED",
    TimeoutError: "TIMED_OUT",
    ssl.SSLCertVerificationError: "CERT",
    ssl.SSLError: "SSL",
}


def network_cause(error: BaseException | None) -> tuple[str, FailureKind]:
    """Plain words for why a connection failed, by the system's error behind `error`."""
    while error:
        for kind, code in _SYSTEM_CAUSES.items():
            if isinstance(error, kind):
                return _NETWORK_CAUSES[code]
        error = error.__cause__ or error.__context__
    return _NETWORK_CAUSES[""]


def from_gate(gate: Gate, host: str, name: str) -> CaptureError:
    """Our error for the connection to `host` that the gate did not make."""
    if isinstance(gate.failures[host], PrivateAddressError):
        return CaptureError(f"{name} leads to {host}, a private address, which a public page may not reach")
    cause, kind = _NETWORK_CAUSES["PROXY"] if gate.proxy else network_cause(gate.failures[host])
    return CaptureError(f"{name} could not be loaded: {cause}", kind=kind)


def from_browser(message: str, name: str) -> CaptureError:
    """Our error for one of the browser's, met while opening `name`."""
    if message == "a download":
        return CaptureError(f"{name} is a download, not a page")
    if code := re.search(r"net::(ERR_\w+)", message):
        cause, kind = next(found for key, found in _NETWORK_CAUSES.items() if key in code[1])
        return CaptureError(f"{name} could not be loaded: {cause} ({code[1]})", kind=kind)
    if re.search(r"crash|closed", message, re.IGNORECASE):
        return CaptureError(f"the browser crashed on {name}", kind="browser")
    return CaptureError(f"the browser failed on {name}: {message[:200]}")


def check_response(name: str, status: int, headers: Mapping[str, str]) -> None:
    is_challenge = headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in headers
    if status >= 400 or is_challenge:
        answer = f"HTTP {status} {responses.get(status, '')}".strip()
        raise NotHomepageError(
            f"{name} answered with {f'a bot check ({answer})' if is_challenge else answer}",
            kind="blocked" if is_challenge else "other",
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
