"""Back off while an online archive is busy, or has begun to block us."""

import logging
import time
from collections.abc import Callable

from locator.archives.wayback import BUSY_STATUSES, CONNECTION_DROPPED
from locator.errors import CaptureError

FIRST_WAIT = 5  # seconds; it doubles, so the waits together outlast a limit that is counted by the minute
RETRIES = 4
LONGEST_WAIT = 900  # that the archive may ask for
DROPPED = "dropped the connection"
log = logging.getLogger(__name__)


def patiently[T](request: Callable[[], T]) -> T:
    """Try again, after a doubling wait or the one that the archive names, while it is busy."""
    for attempt in range(RETRIES):
        try:
            return request()
        except CaptureError as error:
            wait = FIRST_WAIT * 2**attempt if error.retry_after is None else max(error.retry_after, 0)
            if not is_busy(error) or wait > LONGEST_WAIT:
                raise
            log.info("%s; trying again in %.0f s", error, wait)
            time.sleep(wait)
    return request()


def is_busy(error: CaptureError) -> bool:
    """Whether the archive says that it is busy, or drops connections, as it does to a client that it blocks.

    >>> is_busy(CaptureError("slow down", status=429)), is_busy(CaptureError("not there", status=404))
    (True, False)
    """
    return error.status in BUSY_STATUSES or DROPPED in str(error) or bool(CONNECTION_DROPPED.search(str(error)))
