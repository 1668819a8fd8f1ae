"""HAR files, as the developer tools of browsers save them."""

from __future__ import annotations

import base64
import json
from datetime import datetime
from pathlib import Path
from typing import Any

from locator.archives.replay import Recording
from locator.archives.source import in_utc
from locator.errors import InputError
from locator.limits import MAX_HAR_BYTES, check_size


def read(path: Path) -> Recording:
    check_size(path, MAX_HAR_BYTES)
    recording = Recording(path)
    try:
        for entry in json.loads(path.read_bytes())["log"]["entries"]:
            _add(recording, entry)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path.name} is cut off, damaged, or not a HAR file") from error
    return recording


def _add(recording: Recording, entry: dict[str, Any]) -> None:
    request, response = entry["request"], entry["response"]
    content = response.get("content", {})
    text = content.get("text") or ""
    headers = {each["name"].lower(): each["value"] for each in response.get("headers", ())}
    kind = headers.get("content-type") or content.get("mimeType", "")
    if content.get("encoding") == "base64":
        body = base64.b64decode(text)
    else:  # text is stored decoded, whatever its charset was
        body, kind = text.encode(errors="replace"), f"{kind.partition(';')[0]}; charset=utf-8"
    headers["content-type"] = kind
    if response.get("redirectURL"):
        headers["location"] = response["redirectURL"]
    started = entry.get("startedDateTime")
    moment = in_utc(datetime.fromisoformat(started)) if started else None
    recording.add(
        request.get("method", "GET"), request["url"], response["status"], headers.items(), moment, recording.store(body)
    )
