"""Keeping secrets out of what is shown."""

import re

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")


def without_passwords(text: str) -> str:
    """`text` without the `user:password@` of any URL in it."""
    return _CREDENTIALS.sub("", text)
