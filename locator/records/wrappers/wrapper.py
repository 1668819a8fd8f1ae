"""A wrapper: one example record with its fields marked, and the file that it is kept in."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from locator.errors import InputError
from locator.records.dom.page import ParsedPage
from locator.records.dom.parsing import as_page
from locator.records.mining.regions import as_records
from locator.records.results import Record
from locator.records.wrappers.like_records import RecordFinder
from locator.records.wrappers.pattern import Pattern

FORMAT, VERSION = "locate-wrapper", 1
MAX_WRAPPER_BYTES = 5_000_000


@dataclass(frozen=True)
class Wrapper:
    """Made by `learn`, `learn_marked` or `Wrapper.load`."""

    pattern: Pattern

    @property
    def fields(self) -> list[str]:
        """The names of the fields, in the example's order."""
        return list(dict.fromkeys(part.name for part in self.pattern.parts))

    def extract(self, html: str | ParsedPage, url: str = "", *, anywhere: bool = False) -> list[Record]:
        """The records like the example, in the page's order. A field that a record lacks is an empty string.

        They come from where the example stood in its page; with `anywhere`, from every other list of the same make too.
        """
        page = as_page(html, url)
        runs, rows = RecordFinder(self.pattern, page).find(anywhere)
        return as_records(page, runs, rows)

    def to_json(self) -> str:
        """The text of the wrapper's file."""
        pattern = asdict(self.pattern)
        for slot in pattern["slots"]:
            slot["place"] = slot["place"]._asdict()
        document = {"format": FORMAT, "version": VERSION, "pattern": pattern}
        return json.dumps(document, ensure_ascii=False, indent=1) + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that `Wrapper.load` reads."""
        Path(path).write_text(self.to_json(), encoding="utf-8")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Wrapper:
        """Raises InputError for a file that is no wrapper, or is one of a later release."""
        with Path(path).open("rb") as file:
            data = file.read(MAX_WRAPPER_BYTES + 1)
        if len(data) > MAX_WRAPPER_BYTES:
            raise InputError(f"{path} is over the limit of {MAX_WRAPPER_BYTES // 10**6} MB for a wrapper")
        return cls.from_json(data, str(path))

    @classmethod
    def from_json(cls, text: str | bytes, name: str = "the wrapper") -> Wrapper:
        """The wrapper that `to_json` wrote. Raises InputError, which calls it `name`, for anything else."""
        from pydantic import TypeAdapter, ValidationError

        try:
            stored = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name} is not a wrapper, as it is not JSON: {error}") from error
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise InputError(f"{name} is not a wrapper: make one with `locate learn`")
        if stored.get("version") != VERSION:
            raise InputError(f"{name} has wrapper version {stored.get('version')!r}; this release reads {VERSION}")
        try:
            return cls(TypeAdapter(Pattern).validate_python(stored.get("pattern"), extra="forbid"))
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, ("pattern", *first["loc"])))
            raise InputError(f"{name} is a damaged wrapper: {where}: {first['msg']}") from error
