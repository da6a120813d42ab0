"""One measure of progress for many trees, which are grown one after another."""

from puretree.engine.workspace import Progress

_STEP = 0.01  # of one tree, that is worth a report


class Meter:
    """Tells `progress`, if there is one, how much of about so many `trees` is done."""

    def __init__(self, trees: int, progress: Progress | None) -> None:
        self._trees, self._progress, self._started = trees, progress, 0

    def for_next_tree(self) -> Progress | None:
        """Return what to call with the share of one more tree that is done."""
        progress, before, reported = self._progress, self._started, -1.0
        self._started += 1
        if progress is None:
            return None

        def report(share: float) -> None:
            nonlocal reported
            if share > reported + _STEP:
                reported = share
                progress(min(1, (before + share) / self._trees))

        report(0)
        return report

    def finish(self) -> None:
        """Report that all is done, though some of the trees were never needed."""
        if self._progress:
            self._progress(1)
