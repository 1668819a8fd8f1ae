"""The files of the sentence model granite-embedding-107m-multilingual (IBM, Apache 2.0).

`python -m locator.stories.model_files` downloads them ahead of their first use.
"""

import logging
import os
import sys
import threading
import time
from pathlib import Path
from typing import Any

from locator.errors import LocatorError

HUB_NAME = "ibm-granite/granite-embedding-107m-multilingual"
HUB_REVISION = "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"
FOLDER_VARIABLE = "LOCATOR_STORY_MODEL"
TOKENIZER_FILE, WEIGHTS_FILE = FILES = "tokenizer.json", "model.safetensors"
MEGABYTES = 223
RETRY_SECONDS = 600  # after a download in the background has failed
log = logging.getLogger(__name__)


class NoModelError(LocatorError):
    """The sentence model is not on this machine: it cannot be downloaded, or is still on its way."""


def model_folder(*, wait: bool = True) -> Path:
    """The folder that LOCATOR_STORY_MODEL names, else the model's in the cache of the Hugging Face hub.

    A model that is not there yet is downloaded. Without `wait`, that goes on in the background, and the NoModelError
    says how far it has come.
    """
    if named := os.environ.get(FOLDER_VARIABLE):
        folder = Path(named).expanduser()
        if lacking := [name for name in FILES if not (folder / name).is_file()]:
            raise NoModelError(f"{FOLDER_VARIABLE} names {named}, which lacks {lacking[0]} of the model {HUB_NAME}")
        return folder
    if cached := _cached_folder():
        return cached
    if wait:
        return _download.run()
    raise NoModelError(_download.in_background())


def has_model() -> bool:
    """Whether using the model would need no download."""
    return bool(os.environ.get(FOLDER_VARIABLE) or _cached_folder())


def _cached_folder() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    tokenizer, weights = (try_to_load_from_cache(HUB_NAME, name, revision=HUB_REVISION) for name in FILES)
    return Path(weights).parent if isinstance(tokenizer, str) and isinstance(weights, str) else None


class _Download:
    """The process's one download, which several threads may ask for."""

    def __init__(self) -> None:
        self._bytes = 0
        self._failure: str | None = None
        self._next_try = 0.0
        self._lock = threading.Lock()

    def run(self) -> Path:
        """Download the files, with a progress bar if there is a terminal, and return their folder."""
        import huggingface_hub as hub
        from huggingface_hub.utils.tqdm import tqdm

        download = self

        class Bar(tqdm):
            def update(self, n: Any = 1) -> Any:
                download._bytes += n
                return super().update(n)

        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it warns of each retry
        try:
            # Offline, this fails at once, where the download would keep trying for half a minute.
            hub.get_hf_file_metadata(hub.hf_hub_url(HUB_NAME, WEIGHTS_FILE, revision=HUB_REVISION))
            log.warning("Downloading the model that groups stories, %d MB. This is done once.", MEGABYTES)
            paths = [hub.hf_hub_download(HUB_NAME, name, revision=HUB_REVISION, tqdm_class=Bar) for name in FILES]
        except Exception as error:  # the hub's client passes on those of its HTTP and transfer libraries
            raise NoModelError(
                f"grouping stories needs the model {HUB_NAME} ({MEGABYTES} MB), which could not be downloaded from "
                f"Hugging Face. Try again while online, or set {FOLDER_VARIABLE} to a folder with its "
                f"{TOKENIZER_FILE} and {WEIGHTS_FILE}"
            ) from error
        return Path(paths[0]).parent

    def in_background(self) -> str:
        """Start it, unless it is running or has just failed. Returns how it stands."""
        with self._lock:
            if time.monotonic() >= self._next_try:
                self._bytes, self._failure, self._next_try = 0, None, float("inf")
                threading.Thread(target=self._run_and_note_failure, daemon=True).start()
        progress = f"{self._bytes / 1e6:.0f} of {MEGABYTES} MB"
        return self._failure or f"the model that groups stories is still being downloaded ({progress})"

    def _run_and_note_failure(self) -> None:
        try:
            self.run()
        except NoModelError as error:
            self._failure = str(error)
        self._next_try = time.monotonic() + RETRY_SECONDS


_download = _Download()

if __name__ == "__main__":
    try:
        model_folder()
    except NoModelError as failure:
        sys.exit(str(failure))
