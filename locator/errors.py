"""The failures that a user can act on. Each message is one line that names the cause."""

from typing import Literal

# Why a capture failed. `history.health` says what to try for each.
type FailureKind = Literal[
    "unreachable", "slow", "certificate", "proxy", "login", "blocked", "missing", "server", "robots",
    "not_homepage", "browser", "settings", "store", "other",
]  # fmt: skip


class LocatorError(Exception):
    """Base of every expected failure."""

    exit_code = 2


class InputError(LocatorError):
    """An argument or a file is wrong, or past a stated limit."""


class CaptureError(LocatorError):
    """The page could not be loaded, or is not the homepage. It says nothing about any article."""

    exit_code = 3

    def __init__(
        self, message: str, *, kind: FailureKind = "other", status: int | None = None, retry_after: float | None = None
    ) -> None:
        super().__init__(message)
        self.kind = kind  # where neither the class nor the status tells it
        self.status = status  # the HTTP status, where the server sent an error
        self.retry_after = retry_after  # seconds, where the server named a wait


class NotHomepageError(CaptureError):
    """The page has loaded, and is something else: an error page, a bot check, or a page without news."""


class UnansweredError(CaptureError):
    """The page was given up before its deadline, because its server was silent while other pages waited."""


class SetupError(LocatorError):
    """A model or a program that the work needs is not installed."""
