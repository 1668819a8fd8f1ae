"""What English headlines mean, as vectors from the sentence model all-MiniLM-L6-v2 (Apache 2.0, 23 MB).

`python -m locator.stories.meaning` downloads the model ahead of its first use.
"""

import logging
import os
import re
import sys
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np

from locator.errors import LocatorError
from locator.stories.linkage import THREADS, Floats

HUB_NAME = "Xenova/all-MiniLM-L6-v2"
HUB_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FOLDER_VARIABLE = "LOCATOR_STORY_MODEL"
TOKENIZER_FILE, WEIGHTS_FILE = "tokenizer.json", "onnx/model_quantized.onnx"
DIMENSIONS = 384
MAX_TOKENS = 48  # about 35 words; what follows adds time, and little else
BATCH_SIZE = 16
REMEMBERED = 40_000  # vectors, at 1.5 kB each: a dashboard asks about the same headlines again and again
_PUNCTUATION = re.compile(r"['’]s\b|\W")  # a tenth of a headline's tokens, and none of its subject

Batch = dict[str, list[int]]  # each text's tokens


class NoModelError(LocatorError):
    """The sentence model is not on this machine, and cannot be downloaded."""


class SentenceModel:
    """Turns texts into vectors, and remembers them. It is safe to share between threads."""

    def __init__(self, tokenizer_file: Path, weights_file: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.add_session_config_entry("optimization.enable_gelu_approximation", "1")  # an eighth faster
        options.log_severity_level = 4  # failures are raised, and need not be printed as well
        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._session = onnxruntime.InferenceSession(weights_file, options, providers=["CPUExecutionProvider"])
        self._known: dict[str, Floats] = {}
        self._lock = threading.Lock()

    def vectors(self, texts: Sequence[str]) -> Floats:
        """One row of length 1 for each text."""
        with self._lock, ThreadPoolExecutor(THREADS) as threads:
            if len(self._known) > REMEMBERED:
                self._known.clear()
            batches = list(self._batches(set(texts) - self._known.keys()))
            for batch, vectors in zip(batches, threads.map(self._run, batches), strict=True):
                self._known.update(zip(batch, vectors, strict=True))
            return np.array([self._known[text] for text in texts])

    def _batches(self, texts: Iterable[str]) -> Iterator[Batch]:
        """Of texts with the same number of tokens, so that no time goes into padding."""
        by_length = defaultdict(list)
        for text in sorted(texts):
            ids = self._tokenizer.encode(_PUNCTUATION.sub(" ", text)).ids
            by_length[len(ids)].append((text, ids))
        for alike in by_length.values():
            yield from (dict(alike[start : start + BATCH_SIZE]) for start in range(0, len(alike), BATCH_SIZE))

    def _run(self, batch: Batch) -> Floats:
        ids = np.array(list(batch.values()), np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        means = self._session.run(None, inputs)[0].mean(axis=1)
        vectors: Floats = means / np.linalg.norm(means, axis=1, keepdims=True)
        return vectors


def sentence_model() -> SentenceModel:
    """The model in the folder that LOCATOR_STORY_MODEL names, else the one from the Hugging Face hub or its cache."""
    return _load(os.environ.get(FOLDER_VARIABLE))


@cache
def _load(folder: str | None) -> SentenceModel:
    if folder:
        files = [_in_folder(folder, name) for name in (TOKENIZER_FILE, WEIGHTS_FILE)]
    else:
        files = [_from_hub(name) for name in (TOKENIZER_FILE, WEIGHTS_FILE)]
    try:
        return SentenceModel(*files)
    except Exception as error:  # both libraries raise plain exceptions for a damaged file
        raise NoModelError(f"the story model in {files[0].parent} cannot be read: {error}") from error


def _in_folder(folder: str, name: str) -> Path:
    path = Path(folder).expanduser() / name
    if not path.is_file():
        raise NoModelError(f"{FOLDER_VARIABLE} names {folder}, which lacks {name} of the model {HUB_NAME}")
    return path


def _from_hub(name: str) -> Path:
    import huggingface_hub as hub

    if isinstance(cached := hub.try_to_load_from_cache(HUB_NAME, name, revision=HUB_REVISION), str):
        return Path(cached)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it warns of each retry
    try:
        # Offline, this fails at once, where the download would keep trying for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(HUB_NAME, name, revision=HUB_REVISION))
        return Path(hub.hf_hub_download(HUB_NAME, name, revision=HUB_REVISION))
    except Exception as error:  # the hub's client passes on those of its HTTP and transfer libraries
        raise NoModelError(
            f"grouping English headlines needs the model {HUB_NAME} (23 MB), which could not be downloaded from "
            f"Hugging Face. Try again while online, or set {FOLDER_VARIABLE} to a folder with its "
            f"{TOKENIZER_FILE} and {WEIGHTS_FILE}"
        ) from error


if __name__ == "__main__":
    try:
        sentence_model()
    except NoModelError as failure:
        sys.exit(str(failure))
