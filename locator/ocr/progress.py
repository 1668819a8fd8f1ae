"""Long work, spread over the cores and reported as it goes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count

Progress = Callable[[str, int, int], None]  # is told what is being done, how many steps are done, and of how many

MAX_THREADS = 4  # each holds a network's working memory


def in_parallel[Item, Answer](
    work: Callable[[Item], Answer], items: Sequence[Item], task: str, progress: Progress | None
) -> list[Answer]:
    """`work` done on each item, in the items' order.

    >>> in_parallel(abs, [-1, 2], "Counting", print)
    Counting 1 2
    Counting 2 2
    [1, 2]
    """
    answers = []
    with ThreadPoolExecutor(min(MAX_THREADS, cpu_count() or 1)) as pool:
        for answer in pool.map(work, items):
            answers.append(answer)
            if progress:
                progress(task, len(answers), len(items))
    return answers
