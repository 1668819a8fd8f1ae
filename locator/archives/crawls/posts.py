"""Tell apart the calls that a page makes to one address, as to a GraphQL endpoint, by what they send."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import parse_qsl
from zlib import crc32

from locator.limits import MEGABYTE

_MAX_FIELDS = 200
_BOUNDARY = re.compile(r"--\S+(?=\r\n)")  # of a multipart form; the browser makes a new one for each call
_CLOCK_OR_RANDOM = re.compile(r"1\d{9}(\d{3})?(\.\d+)?|0\.\d{6,}|\d{4}-\d\d-\d\dT[\d:.]+Z")

Signature = tuple[int, ...]


def signature(body: bytes) -> Signature:
    """A hash of the whole body, then one of each field. The index keeps no more, since a body may hold a password.

    The order of the fields does not matter. Clocks and random numbers matter only to the first hash.

    >>> first, second = signature(b'{"q": "top", "at": 1709280000}'), signature(b'{"at":1709366400,"q":"top"}')
    >>> first[0] == second[0], first[1:] == second[1:]
    (False, True)
    """
    if not body:
        return ()
    fields = sorted(_fields(body[:MEGABYTE].decode(errors="replace")))
    steady = {(name, "" if _CLOCK_OR_RANDOM.fullmatch(value) else value) for name, value in fields[:_MAX_FIELDS]}
    return _hash(fields), *sorted(map(_hash, steady))


def same_calls(asked: Signature, recorded: Sequence[Signature]) -> list[int]:
    """The positions of the recorded calls that `asked` repeats: those that sent the same, or else the most alike.

    Empty if none is alike, or if different calls are equally alike.

    >>> calls = [signature(b"list=sport&nonce=a1"), signature(b"list=top&nonce=b2")]
    >>> same_calls(signature(b"list=top&nonce=c3"), calls), same_calls(signature(b"list=arts&nonce=c3"), calls)
    ([1], [])
    """
    if not any(recorded):  # the recorder kept no bodies, so only the order is left
        return list(range(len(recorded)))
    if equal := [position for position, each in enumerate(recorded) if each[:1] == asked[:1]]:
        return equal
    shared = [len(set(asked[1:]) & set(each[1:])) for each in recorded]
    most = max(shared)
    best = [position for position, count in enumerate(shared) if count == most]
    is_one_call = len({recorded[position][1:] for position in best}) == 1
    return best if most and is_one_call else []


def _fields(text: str) -> list[tuple[str, str]]:
    if boundary := _BOUNDARY.match(text):
        return [("part", part) for part in text.split(boundary[0])[1:-1]]
    try:
        return list(_leaves(json.loads(text), ""))
    except ValueError, RecursionError:
        return parse_qsl(text, keep_blank_values=True)


def _leaves(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, f"{path}/{name}")
    else:
        yield path, str(value)


def _hash(value: object) -> int:
    return crc32(ascii(value).encode())
