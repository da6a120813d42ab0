"""Running jobs on threads, with one measure of progress and a prompt stop."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TypeVar

from puretree.learn.grow import Progress

T = TypeVar("T")


def run_all(
    jobs: Sequence[Callable[[Progress], T]], threads: int, progress: Progress | None
) -> list[T]:
    """Return the jobs' results in order. Each job reports its own progress as it goes."""
    done = [0.0] * len(jobs)
    abandoned = threading.Event()

    def run(index: int) -> T:
        def report(share: float) -> None:
            if abandoned.is_set():
                raise CancelledError
            if progress and share > done[index] + 0.01:
                done[index] = share
                progress(sum(done) / len(jobs))

        report(0)
        result = jobs[index](report)
        report(1)
        return result

    if threads == 1:
        return list(map(run, range(len(jobs))))
    with ThreadPoolExecutor(threads) as pool:
        try:
            return list(pool.map(run, range(len(jobs))))
        finally:
            abandoned.set()  # after Ctrl-C or an error, the others stop at their next node
