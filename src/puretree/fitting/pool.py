"""Running jobs on threads, with one measure of progress and a prompt stop."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from puretree.core.limits import at_least
from puretree.core.threads import in_thread
from puretree.data.dataset import Dataset
from puretree.engine.workspace import Progress

Job = Callable[[Progress], Any]

_CELLS_PER_THREAD = 1_000_000  # below that, Python's own share of the work leaves nothing to gain
_MOST_THREADS = 4  # each holds a copy of the table


def threads_for(rows: Dataset, threads: int | None) -> int:
    """Check the `threads` option, or return as many as a table of this size repays."""
    if threads is not None:
        return at_least(1, "threads", threads)
    worthwhile = 1 + len(rows) * len(rows.schema.columns) // _CELLS_PER_THREAD
    return min(os.cpu_count() or 1, worthwhile, _MOST_THREADS)


class FoldPool:
    """Runs so many jobs in all, in one or more rounds. Each job reports its progress as it goes."""

    def __init__(self, jobs: int, threads: int, progress: Progress | None) -> None:
        self._jobs, self._threads, self._progress = jobs, threads, progress
        self._done: dict[Job, float] = {}
        self._abandoned = threading.Event()

    def run(self, jobs: Sequence[Job]) -> list[Any]:
        """Return the jobs' results in order."""
        self._done |= dict.fromkeys(jobs, 0.0)
        waiting, results = iter(enumerate(jobs)), [None] * len(jobs)

        def work() -> None:
            try:
                with suppress(CancelledError):
                    for place, job in waiting:
                        results[place] = self._do(job)
            except BaseException:
                self._abandoned.set()  # Ctrl-C too: the other jobs stop at their next report
                raise

        others = [in_thread(work) for _ in range(min(self._threads, len(jobs)) - 1)]
        work()
        for other in others:
            other.result()
        return results

    def finish(self) -> None:
        """Report that all is done, though some of the jobs were never needed."""
        if self._progress:
            self._progress(1)

    def _do(self, job: Job) -> Any:
        def report(share: float) -> None:
            if self._abandoned.is_set():
                raise CancelledError
            if self._progress and (share == 1 or share > self._done[job] + 0.01):
                self._done[job] = share
                self._progress(min(1, sum(self._done.values()) / self._jobs))

        report(0)
        result = job(report)
        report(1)
        return result
