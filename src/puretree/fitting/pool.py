"""Running jobs on threads, with one measure of progress and a prompt stop."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any

from puretree.growing.grow import Progress

Job = Callable[[Progress], Any]


class FoldPool:
    """Runs so many jobs in all, in one or more rounds. Each job reports its progress as it goes."""

    def __init__(self, jobs: int, threads: int, progress: Progress | None) -> None:
        self._jobs, self._threads, self._progress = jobs, threads, progress
        self._done: dict[Job, float] = {}
        self._abandoned = threading.Event()

    def run(self, jobs: Sequence[Job]) -> list[Any]:
        """Return the jobs' results in order."""
        self._done |= dict.fromkeys(jobs, 0.0)
        if min(self._threads, len(jobs)) == 1:
            return list(map(self._do, jobs))
        with ThreadPoolExecutor(self._threads) as pool:
            try:
                return list(pool.map(self._do, jobs))
            except BaseException:
                self._abandoned.set()  # Ctrl-C too: the other jobs stop at their next report
                raise

    def _do(self, job: Job) -> Any:
        def report(share: float) -> None:
            if self._abandoned.is_set():
                raise CancelledError
            if self._progress and (share == 1 or share > self._done[job] + 0.01):
                self._done[job] = share
                self._progress(sum(self._done.values()) / self._jobs)

        report(0)
        result = job(report)
        report(1)
        return result
