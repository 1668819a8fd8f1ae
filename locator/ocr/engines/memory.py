"""What an engine made of some pixels, kept for when they come again: a series of screenshots repeats most of its lines.

Only the very same pixels count. So an answer never depends on what was read before.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from hashlib import sha256
from threading import Lock

from locator.model.image import Image


class Memory[Answer]:
    """Keeps the `size` answers that were last asked for. Threads that ask for the same one share the work.

    >>> import numpy as np
    >>> memory, black = Memory[int](size=9), np.zeros((2, 2, 3), np.uint8)
    >>> memory.recall([black], "count", lambda new: [1]), memory.recall([black, black + 1], "count", lambda new: [2])
    ([1], [1, 2])
    """

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._answers: OrderedDict[Hashable, Future[Answer]] = OrderedDict()

    def recall(
        self, images: Sequence[Image], settings: Hashable, work: Callable[[list[Image]], list[Answer]]
    ) -> list[Answer]:
        """The answer for each image. `work` gets those that were not seen before under these `settings`."""
        keys = [(settings, image.shape, sha256(image.tobytes()).digest()) for image in images]
        with self._lock:
            new = {key: image for key, image in zip(keys, images, strict=True) if key not in self._answers}
            answers = {key: self._answers.setdefault(key, Future()) for key in keys}
            for key in keys:
                self._answers.move_to_end(key)
            while len(self._answers) > self._size:
                self._answers.popitem(last=False)
        try:
            for key, answer in zip(new, work(list(new.values())) if new else [], strict=True):
                answers[key].set_result(answer)
        except BaseException as error:
            with self._lock:
                for key in new:
                    self._answers.pop(key, None)
                    answers[key].set_exception(error)
            raise
        return [answers[key].result() for key in keys]
